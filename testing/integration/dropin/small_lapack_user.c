/* Solves a system of the order that is given, and says who solved it and whether the answer is right. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef INTEGER
#define INTEGER int32_t
#endif

enum { most = 200 };

extern const void* small_lapack_arguments[8];
void dgesv_(const INTEGER* n, const INTEGER* nrhs, double* a, const INTEGER* lda, INTEGER* ipiv, double* b,
            const INTEGER* ldb, INTEGER* info);

int main(int argc, char** argv) {
    static double a[most * most], b[most];
    static INTEGER ipiv[most];
    const INTEGER n = argc > 1 ? (INTEGER)strtol(argv[1], NULL, 10) : 2, one = 1;
    INTEGER info = -1;

    /* Each column's largest entry lies on the antidiagonal, and the solution is all ones. */
    for (INTEGER j = 0; j < n; ++j) {
        ipiv[j] = -1;
        for (INTEGER i = 0; i < n; ++i)
            b[i] += a[i + j * n] = i + j == n - 1 ? 4.0 * (double)n : sin((double)(i + 2 * j));
    }
    dgesv_(&n, &one, a, &n, ipiv, b, &n, &info);

    int right = info == 0;
    for (INTEGER i = 0; i < n; ++i) right = right && fabs(b[i] - 1) < 1e-12 && ipiv[i] == (i < n / 2 ? n - i : i + 1);
    const void* const given[] = {&n, &one, a, &n, ipiv, b, &n, &info};
    const int own = memcmp(given, small_lapack_arguments, sizeof given) == 0;
    printf("%s, by %s\n", right ? "right" : "wrong", own ? "the program's LAPACK" : "another");
    return 0;
}
