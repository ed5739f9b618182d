/* Solves A x = b through the C API. The call is LAPACKE_dgesv's, under another name. */
#include <math.h>
#include <stdio.h>
#include <tandem/tandem.h>

enum { n = 200 };

static double a[n][n], b[n];
static int32_t ipiv[n];

int main(void) {
    /* b holds the sums of the rows, so that x is all ones. */
    for (int i = 0; i < n; ++i) {
        for (int j = 0; j < n; ++j) {
            a[i][j] = sin(i + 2.0 * j) + (i + j == n - 1 ? n : 0);
            b[i] += a[i][j];
        }
    }

    const int info = tandem_dgesv(TANDEM_ROW_MAJOR, n, 1, &a[0][0], n, ipiv, b, 1);
    if (info != 0) {
        fprintf(stderr, "dgesv: %s\n", info < 0 ? tandem_last_error() : "the matrix is singular");
        return 1;
    }

    double squares = 0;
    for (int i = 0; i < n; ++i) squares += (b[i] - 1) * (b[i] - 1);
    printf("dgesv took the %s path; the error in x is %.1e\n", tandem_last_path(), sqrt(squares));
    return sqrt(squares) < 1e-12 ? 0 : 1;
}
