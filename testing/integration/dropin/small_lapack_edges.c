/* Jumps out of a solve, as a handler for Ctrl-C does, solves again, and then inverts a matrix. */
#include <setjmp.h>
#include <stdio.h>

extern void (*small_lapack_interruption)(void);
void dgesv_(const int* n, const int* nrhs, double* a, const int* lda, int* ipiv, double* b, const int* ldb, int* info);
void dgetri_(const int* n, double* a, const int* lda, const int* ipiv, double* work, const int* lwork, int* info);

static jmp_buf prompt;

static void interrupt(void) { longjmp(prompt, 1); }

int main(void) {
    static const int one = 1, two = 2;
    static double a[] = {4, 0, 0, 4}, b[] = {1, 1}, work[2];
    static int ipiv[2], info;

    small_lapack_interruption = interrupt;
    if (setjmp(prompt) == 0) dgesv_(&two, &one, a, &two, ipiv, b, &two, &info);
    small_lapack_interruption = NULL;
    dgesv_(&two, &one, a, &two, ipiv, b, &two, &info);

    dgetri_(&two, a, &two, ipiv, work, &two, &info);
    printf("inverse %g, work %g\n", a[0], work[0]);
    return info;
}
