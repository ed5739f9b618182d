/* A program built for a LAPACK that has 64-bit integers under the plain names, as Debian's libopenblas64 and MKL's
 * ILP64 layer do. Taking them for 32 bits would spoil the pivots. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

void dgetrf_(const int64_t* m, const int64_t* n, double* a, const int64_t* lda, int64_t* ipiv, int64_t* info);

enum { order = 20 };

int main(void) {
    /* The largest entries lie on the antidiagonal, so the first half of the rows swap with the second. */
    static double a[order * order];
    int64_t ipiv[order];
    for (int j = 0; j < order; ++j) {
        for (int i = 0; i < order; ++i) a[i + j * order] = i + j == order - 1 ? 100 : sin(i + 2.0 * j);
        ipiv[j] = -1;
    }
    const int64_t n = order;
    int64_t info = -1;
    dgetrf_(&n, &n, a, &n, ipiv, &info);

    int wrong = info != 0;
    for (int i = 0; i < order; ++i) wrong += ipiv[i] != (i < order / 2 ? order - i : i + 1);
    if (wrong) printf("%d of info and the pivots are wrong\n", wrong);
    return wrong != 0;
}
