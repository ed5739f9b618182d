/* Finds all eigenpairs of a random symmetric matrix with ScaLAPACK, checks them, and prints the time. It knows nothing
 * of Tandem:
 *
 *   mpirun -np 16 example_pdsyevd 8192 64 4
 *   mpirun -np 16 tandem run --blas -- example_pdsyevd 8192 64 4 2
 *
 * The arguments are the order, the block size, the grid's rows and the number of calls.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for clock_gettime */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* ScaLAPACK has no header. Fortran takes everything by address, and each letter's length last. */
void Cblacs_pinfo(int* rank, int* ranks);
void Cblacs_get(int context, int what, int* value);
void Cblacs_gridinit(int* context, const char* order, int rows, int cols);
void Cblacs_gridinfo(int context, int* rows, int* cols, int* row, int* col);
void Cblacs_barrier(int context, const char* scope);
void Cblacs_abort(int context, int status);
void Cblacs_exit(int keep_mpi);
void Cdgsum2d(int context, const char* scope, const char* topology, int m, int n, double* a, int lda, int row, int col);
void Cdgamx2d(int context, const char* scope, const char* topology, int m, int n, double* a, int lda, int* from_row,
              int* from_col, int ld_from, int row, int col);
int numroc_(const int* n, const int* nb, const int* place, const int* first, const int* places);
void descinit_(int* descriptor, const int* m, const int* n, const int* mb, const int* nb, const int* first_row,
               const int* first_col, const int* context, const int* ld, int* info);
void pdsyevd_(const char* jobz, const char* uplo, const int* n, double* a, const int* ia, const int* ja,
              const int* desca, double* w, double* z, const int* iz, const int* jz, const int* descz, double* work,
              const int* lwork, int* iwork, const int* liwork, int* info, size_t, size_t);

static const int zero = 0;
static const int one = 1;

/* The grid, and this rank's part of an n x n matrix on it. */
typedef struct {
    int context, rows, cols, row, col;
    int n, block, local_rows, local_cols, ld;
    int descriptor[9];
} Layout;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void give_up(const Layout* layout, const char* complaint) {
    fprintf(stderr, "%s\n", complaint);
    Cblacs_abort(layout->context, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static void* zeros(const Layout* layout, size_t count, size_t size) {
    void* memory = calloc(count + 1, size);
    if (!memory) give_up(layout, "There is not enough memory.");
    return memory;
}

static int global_index(int local, int block, int place, int places) {
    return (local / block * places + place) * block + local % block;
}

/* Uniform in (-1, 1), by a hash (SplitMix64's) of the place, so every grid gets the same symmetric matrix. */
static double entry(uint64_t i, uint64_t j) {
    uint64_t x = ((i < j ? i << 32 | j : j << 32 | i) + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return 0x1p-52 * (double)(int64_t)((x ^ x >> 31) >> 11) - 1;
}

static void fill(const Layout* l, double* a) {
    for (int j = 0; j < l->local_cols; ++j) {
        const int col = global_index(j, l->block, l->col, l->cols);
        for (int i = 0; i < l->local_rows; ++i)
            a[i + (size_t)j * l->ld] = entry(global_index(i, l->block, l->row, l->rows), col);
    }
}

/* A x or its transpose's, for a vector that every rank has whole. The caller frees the result. */
static double* product(const Layout* l, const double* a, int transposed, const double* x) {
    double* y = zeros(l, l->n, sizeof(double));
    for (int j = 0; j < l->local_cols; ++j) {
        const int col = global_index(j, l->block, l->col, l->cols);
        for (int i = 0; i < l->local_rows; ++i) {
            const int row = global_index(i, l->block, l->row, l->rows);
            y[transposed ? col : row] += a[i + (size_t)j * l->ld] * x[transposed ? row : col];
        }
    }
    Cdgsum2d(l->context, "All", " ", l->n, 1, y, l->n, -1, -1);
    return y;
}

/* For a random x, |A Z x - Z W x| / (n |A| |x| eps) and |Z' Z x - x| / (n |x| eps), which LAPACK's tests would hold
 * below 30. */
static void measure_errors(const Layout* l, const double* a, const double* w, const double* z, double ratios[2]) {
    const int n = l->n;
    double* x = zeros(l, n, sizeof(double));
    double* wx = zeros(l, n, sizeof(double));
    for (int i = 0; i < n; ++i) x[i] = entry(i, n), wx[i] = w[i] * x[i];
    double* zx = product(l, z, 0, x);
    double* azx = product(l, a, 0, zx);
    double* zwx = product(l, z, 0, wx);
    double* zzx = product(l, z, 1, zx);
    double length = 0, residual = 0, loss = 0;
    for (int i = 0; i < n; ++i) {
        length += x[i] * x[i];
        residual += pow(azx[i] - zwx[i], 2);
        loss += pow(zzx[i] - x[i], 2);
    }
    ratios[0] = sqrt(residual / length) / (n * fmax(-w[0], w[n - 1]) * (DBL_EPSILON / 2));
    ratios[1] = sqrt(loss / length) / (n * (DBL_EPSILON / 2));
    free(x), free(wx), free(zx), free(azx), free(zwx), free(zzx);
}

static double largest_resident_mebibytes(const Layout* l) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double mebibytes = (double)usage.ru_maxrss / 1024;
    Cdgamx2d(l->context, "All", " ", 1, 1, &mebibytes, 1, NULL, NULL, -1, -1, -1);
    return mebibytes;
}

static int solve(const Layout* l) {
    const size_t elements = (size_t)l->ld * (size_t)l->local_cols;
    double* a = zeros(l, elements, sizeof(double));
    double* z = zeros(l, elements, sizeof(double));
    double* w = zeros(l, l->n, sizeof(double));
    fill(l, a);
    fill(l, z); /* so that its pages are not first touched within the call */

    int lwork = -1, liwork = -1, integers = 0, info = 0;
    double reals = 0;
    pdsyevd_("V", "L", &l->n, a, &one, &one, l->descriptor, w, z, &one, &one, l->descriptor, &reals, &lwork, &integers,
             &liwork, &info, 1, 1);
    /* The query forgets pdormtr, which needs more if a rank has few blocks. */
    reals += l->block * (2.0 * l->block + l->local_rows + l->local_cols + l->n);
    if (fmax(reals, 2.0 * (double)elements) > INT_MAX) give_up(l, "The workspace overflows 32 bits. Use more ranks.");
    lwork = (int)reals, liwork = integers;
    double* work = zeros(l, lwork, sizeof(double));
    int* iwork = zeros(l, liwork, sizeof(int));

    Cblacs_barrier(l->context, "All");
    const double start = now();
    pdsyevd_("V", "L", &l->n, a, &one, &one, l->descriptor, w, z, &one, &one, l->descriptor, work, &lwork, iwork,
             &liwork, &info, 1, 1);
    Cblacs_barrier(l->context, "All");
    const double elapsed = now() - start;

    double ratios[2];
    fill(l, a);
    measure_errors(l, a, w, z, ratios);
    const double mebibytes = largest_resident_mebibytes(l);
    const int solved = info == 0 && ratios[0] < 30 && ratios[1] < 30;
    if (l->row == 0 && l->col == 0) {
        printf("pdsyevd, n = %d in blocks of %d on %d x %d ranks: %.3f s, at most %.0f MiB on a rank\n", l->n, l->block,
               l->rows, l->cols, elapsed, mebibytes);
        printf("info = %d, residual = %.2g, orthogonality = %.2g: %s\n", info, ratios[0], ratios[1],
               solved ? "solved" : "FAILED");
        fflush(stdout);
    }
    free(a), free(z), free(w), free(work), free(iwork);
    return solved;
}

/* 0 unless the text is a number from 1 to a million. */
static int number(const char* text) {
    char* end = NULL;
    const long value = strtol(text, &end, 10);
    return *end == 0 && value >= 1 && value <= 1000000 ? (int)value : 0;
}

int main(int argc, char** argv) {
    int rank = 0, ranks = 0;
    Cblacs_pinfo(&rank, &ranks);
    int squarest = (int)sqrt(ranks);
    while (ranks % squarest != 0) --squarest;

    Layout l = {.n = argc > 1 ? number(argv[1]) : 4096,
                .block = argc > 2 ? number(argv[2]) : 64,
                .rows = argc > 3 ? number(argv[3]) : squarest};
    const int calls = argc > 4 ? number(argv[4]) : 1;
    int status = 2;
    if (argc <= 5 && l.n > 0 && l.block > 0 && l.rows > 0 && ranks % l.rows == 0 && calls > 0) {
        Cblacs_get(-1, 0, &l.context);
        Cblacs_gridinit(&l.context, "Row", l.rows, ranks / l.rows);
        Cblacs_gridinfo(l.context, &l.rows, &l.cols, &l.row, &l.col);
        l.local_rows = numroc_(&l.n, &l.block, &l.row, &zero, &l.rows);
        l.local_cols = numroc_(&l.n, &l.block, &l.col, &zero, &l.cols);
        l.ld = l.local_rows > 0 ? l.local_rows : 1;
        int info = 0;
        descinit_(l.descriptor, &l.n, &l.n, &l.block, &l.block, &zero, &zero, &l.context, &l.ld, &info);
        status = EXIT_SUCCESS;
        for (int call = 0; call < calls; ++call) {
            if (!solve(&l)) status = EXIT_FAILURE;
        }
    } else if (rank == 0) {
        fprintf(stderr,
                "Usage: %s [N [BLOCK [GRID_ROWS [CALLS]]]]\nEach is from 1 to a million, and GRID_ROWS divides %d.\n",
                argv[0], ranks);
    }
    Cblacs_exit(0);
    return status;
}
