/* A program's own LAPACK: two routines, in double precision, with no BLAS and no ilaver. */
#include <math.h>
#include <stdint.h>

#ifndef INTEGER
#define INTEGER int32_t
#endif

const void* small_lapack_arguments[8];
void (*small_lapack_interruption)(void);

/* For diagonal matrices. It needs no workspace, and knows nothing of queries. */
void dgetri_(const INTEGER* n, double* a, const INTEGER* lda, const INTEGER* ipiv, const double* work,
             const INTEGER* lwork, INTEGER* info) {
    (void)ipiv, (void)work, (void)lwork;
    for (INTEGER k = 0; k < *n; ++k) a[k + k * *lda] = 1 / a[k + k * *lda];
    *info = 0;
}

/* For one right-hand side. It notes what it was given. */
void dgesv_(const INTEGER* n, const INTEGER* nrhs, double* a, const INTEGER* lda, INTEGER* ipiv, double* b,
            const INTEGER* ldb, INTEGER* info) {
    const void* const given[] = {n, nrhs, a, lda, ipiv, b, ldb, info};
    for (int i = 0; i < 8; ++i) small_lapack_arguments[i] = given[i];
    *info = 0;
    if (*n > 0 && small_lapack_interruption) small_lapack_interruption();

    for (INTEGER k = 0; k < *n; ++k) {
        double* const column = a + k * *lda;
        INTEGER row = k;
        for (INTEGER i = k; i < *n; ++i) row = fabs(column[i]) > fabs(column[row]) ? i : row;
        ipiv[k] = row + 1;
        for (INTEGER j = 0; j <= *n; ++j) {
            double* const x = j < *n ? a + j * *lda : b;
            const double pivot_row = x[row];
            x[row] = x[k];
            x[k] = pivot_row;
            for (INTEGER i = k + 1; i < *n && j >= k; ++i)
                x[i] = j == k ? x[i] / pivot_row : x[i] - column[i] * pivot_row;
        }
    }
    for (INTEGER k = *n - 1; k >= 0; --k) {
        b[k] /= a[k + k * *lda];
        for (INTEGER i = 0; i < k; ++i) b[i] -= a[i + k * *lda] * b[k];
    }
}
