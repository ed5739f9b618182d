/* A program that knows only BLAS. INTEGER is the type of its integers. */
#include <stdint.h>
#include <stdio.h>

#ifndef INTEGER
#define INTEGER int32_t
#endif

void dgemm_(const char*, const char*, const INTEGER* m, const INTEGER* n, const INTEGER* k, const double* alpha,
            const double* a, const INTEGER* lda, const double* b, const INTEGER* ldb, const double* beta, double* c,
            const INTEGER* ldc);

int main(void) {
    /* A wrong guess of the width makes a bad argument: of half this wide ldc, or of two narrow sizes read as one. */
    const INTEGER sizes[] = {2, 1, 2, (INTEGER)1 << (sizeof(INTEGER) == 8 ? 32 : 1)};
    const double a[] = {1, 2, 3, 4}, b[] = {5, 6}, alpha = 2, beta = -1;
    double c[] = {7, 8};
    dgemm_("n", "n", &sizes[0], &sizes[1], &sizes[2], &alpha, a, &sizes[0], b, &sizes[2], &beta, c, &sizes[3]);
    printf("%g %g\n", c[0], c[1]);
    return c[0] != 39 || c[1] != 60;
}
