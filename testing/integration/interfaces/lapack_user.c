/* A LAPACK program that knows nothing of Tandem. It calls dgels, which the drop-in leaves to the
 * host, and if CALL_DGETRF is defined also dgetrf, twice. */
#include <math.h>
#include <stddef.h>

void dgels_(const char* trans, const int* m, const int* n, const int* nrhs, double* a, const int* lda, double* b,
            const int* ldb, double* work, const int* lwork, int* info, size_t trans_length);
void dgetrf_(const int* m, const int* n, double* a, const int* lda, int* ipiv, int* info);

int main(void) {
    const int one = 1, two = 2, lwork = 64;
    double a[] = {1, 3, 2, 4}, b[] = {3, 7}, work[64];
    int info = 0;
    dgels_("N", &two, &two, &one, a, &two, b, &two, work, &lwork, &info, 1);
    if (info != 0 || !(fabs(b[0] - 1) + fabs(b[1] - 1) < 1e-13)) return 1;
#ifdef CALL_DGETRF
    for (int call = 0, ipiv[2]; call < 2 && info == 0; ++call) dgetrf_(&two, &two, a, &two, ipiv, &info);
#endif
    return info;
}
