/* Solves a random system with ScaLAPACK, checks the residual, and says where the time went. It knows nothing of Tandem:
 *
 *   mpirun -np 4 example_pdgesv 16384 256
 *   mpirun -np 4 tandem run --blas -- example_pdgesv 16384 128,256,512
 *
 * It solves once with each block size.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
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
int numroc_(const int* n, const int* nb, const int* place, const int* first, const int* places);
void descinit_(int* descriptor, const int* m, const int* n, const int* mb, const int* nb, const int* first_row,
               const int* first_col, const int* context, const int* ld, int* info);
void pdgesv_(const int* n, const int* nrhs, double* a, const int* ia, const int* ja, const int* desca, int* ipiv,
             double* b, const int* ib, const int* jb, const int* descb, int* info);
void pdgemv_(const char* trans, const int* m, const int* n, const double* alpha, const double* a, const int* ia,
             const int* ja, const int* desca, const double* x, const int* ix, const int* jx, const int* descx,
             const int* incx, const double* beta, double* y, const int* iy, const int* jy, const int* descy,
             const int* incy);
double pdlange_(const char* norm, const int* m, const int* n, const double* a, const int* ia, const int* ja,
                const int* desca, double* work, size_t);

static const int zero = 0;
static const int one = 1;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* The phases are ScaLAPACK's own routines. A definition here displaces the shared library's, and times it. */
enum { panels, swaps, row_solves, updates, final_solve, phases };
static const char* const phase_names[phases] = {"panels (pdgetf2)", "row swaps (pdlaswp)", "rows of U (pdtrsm)",
                                                "updates (pdgemm)", "solve (pdgetrs)"};
static double seconds[phases];
static int nesting;

#define TIMED(phase, name, PARAMETERS, ARGUMENTS)                    \
    __attribute__((visibility("default"))) void name PARAMETERS {    \
        static void(*original) PARAMETERS;                           \
        if (!original) *(void**)&original = dlsym(RTLD_NEXT, #name); \
        const double start = now();                                  \
        ++nesting;                                                   \
        original ARGUMENTS;                                          \
        if (--nesting == 0) seconds[phase] += now() - start;         \
    }

typedef void* Any;
#define MATRIX(a) Any a, Any i##a, Any j##a, Any desc##a
#define PASS(a) a, i##a, j##a, desc##a

TIMED(panels, pdgetf2_, (Any m, Any n, MATRIX(a), Any ipiv, Any info), (m, n, PASS(a), ipiv, info))
TIMED(swaps, pdlaswp_, (Any way, Any what, Any n, MATRIX(a), Any k1, Any k2, Any ipiv, size_t l1, size_t l2),
      (way, what, n, PASS(a), k1, k2, ipiv, l1, l2))
TIMED(row_solves, pdtrsm_, (Any side, Any uplo, Any trans, Any diag, Any m, Any n, Any alpha, MATRIX(a), MATRIX(b)),
      (side, uplo, trans, diag, m, n, alpha, PASS(a), PASS(b)))
TIMED(updates, pdgemm_, (Any ta, Any tb, Any m, Any n, Any k, Any alpha, MATRIX(a), MATRIX(b), Any beta, MATRIX(c)),
      (ta, tb, m, n, k, alpha, PASS(a), PASS(b), beta, PASS(c)))
TIMED(final_solve, pdgetrs_, (Any trans, Any n, Any nrhs, MATRIX(a), Any ipiv, MATRIX(b), Any info, size_t l1),
      (trans, n, nrhs, PASS(a), ipiv, PASS(b), info, l1))

typedef struct {
    int context, rows, cols, row, col, block;
} Grid;

/* This rank's part of a block-cyclic matrix. */
typedef struct {
    int descriptor[9];
    int rows, cols, ld;
    double* data;
} Matrix;

/* In huge pages if the system allows, since a row swap visits a page for each element. */
static void* allocate(const Grid* grid, size_t count, size_t size) {
    const size_t huge_page = (size_t)2 << 20;
    void* memory = NULL;
    if (posix_memalign(&memory, huge_page, (count + 1) * size) == 0) {
        madvise(memory, count * size, MADV_HUGEPAGE);
        return memory;
    }
    fputs("There is not enough memory.\n", stderr);
    Cblacs_abort(grid->context, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

/* Columns a power of two apart would share a few cache sets, and slow the row swaps. So they are an odd number of cache
 * lines apart. */
static Matrix distribute(const Grid* grid, int m, int n) {
    Matrix a = {.rows = numroc_(&m, &grid->block, &grid->row, &zero, &grid->rows),
                .cols = numroc_(&n, &grid->block, &grid->col, &zero, &grid->cols)};
    a.ld = ((a.rows + 7) / 8 | 1) * 8;
    int info = 0;
    descinit_(a.descriptor, &m, &n, &grid->block, &grid->block, &zero, &zero, &grid->context, &a.ld, &info);
    a.data = allocate(grid, (size_t)a.ld * (size_t)a.cols, sizeof(double));
    return a;
}

/* Uniform in (-1, 1), by a hash (SplitMix64's) of the place in the whole matrix, so every grid gets the same system. */
static void fill(const Grid* grid, Matrix* a, uint64_t first_column) {
    const uint64_t nb = (uint64_t)grid->block;
    for (uint64_t j = 0; j < (uint64_t)a->cols; ++j) {
        const uint64_t column = first_column + (j / nb * grid->cols + grid->col) * nb + j % nb;
        for (uint64_t top = 0; top < (uint64_t)a->rows; top += nb) {
            for (uint64_t i = top; i < top + nb && i < (uint64_t)a->rows; ++i) {
                uint64_t x = ((column << 32) + top * grid->rows + grid->row * nb + i - top + 1) * 0x9e3779b97f4a7c15;
                x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
                x = (x ^ x >> 27) * 0x94d049bb133111eb;
                a->data[i + j * a->ld] = 0x1p-52 * (double)(int64_t)((x ^ x >> 31) >> 11) - 1;
            }
        }
    }
}

/* |b - A x| / (n |A| |x| eps), which LAPACK's tests hold below 30. It overwrites A with the original. */
static double residual_ratio(const Grid* grid, int n, Matrix* a, const Matrix* x) {
    const double minus = -1, plus = 1;
    Matrix r = distribute(grid, n, 1);
    double* work = allocate(grid, (size_t)n, sizeof(double));
    fill(grid, a, 0);
    fill(grid, &r, (uint64_t)n);
    pdgemv_("N", &n, &n, &minus, a->data, &one, &one, a->descriptor, x->data, &one, &one, x->descriptor, &one, &plus,
            r.data, &one, &one, r.descriptor, &one);
    const double a_norm = pdlange_("1", &n, &n, a->data, &one, &one, a->descriptor, work, 1);
    const double x_norm = pdlange_("1", &n, &one, x->data, &one, &one, x->descriptor, work, 1);
    double r_norm = 0; /* summed here, since pdlange's maximum may drop a NaN */
    for (int i = 0; i < r.rows * r.cols; ++i) r_norm += fabs(r.data[i]);
    Cdgsum2d(grid->context, "All", " ", 1, 1, &r_norm, 1, -1, -1);
    free(work);
    free(r.data);
    return r_norm / (n * a_norm * x_norm * (DBL_EPSILON / 2));
}

static int solve(const Grid* grid, int n) {
    Matrix a = distribute(grid, n, n);
    Matrix x = distribute(grid, n, 1);
    int* pivots = allocate(grid, (size_t)a.rows + (size_t)grid->block, sizeof(int));
    fill(grid, &a, 0);
    fill(grid, &x, (uint64_t)n);

    int info = 0;
    memset(seconds, 0, sizeof seconds);
    Cblacs_barrier(grid->context, "All");
    const double start = now();
    pdgesv_(&n, &one, a.data, &one, &one, a.descriptor, pivots, x.data, &one, &one, x.descriptor, &info);
    Cblacs_barrier(grid->context, "All");
    const double elapsed = now() - start;

    Cdgsum2d(grid->context, "All", " ", phases, 1, seconds, phases, -1, -1);
    const double ratio = residual_ratio(grid, n, &a, &x);
    const int solved = info == 0 && ratio < 30;
    if (grid->row == 0 && grid->col == 0) {
        printf("pdgesv, n = %d in blocks of %d on %d x %d ranks: %.3f s, %.1f GFlop/s\n", n, grid->block, grid->rows,
               grid->cols, elapsed, 2e-9 / 3 * pow(n, 3) / elapsed);
        for (int phase = 0; phase < phases; ++phase) { /* the ranks' mean, waits included */
            printf("  %-20s %8.3f s\n", phase_names[phase], seconds[phase] / (grid->rows * grid->cols));
        }
        printf("info = %d, |b - Ax| / (n |A| |x| eps) = %.2g: %s\n", info, ratio, solved ? "solved" : "FAILED");
        fflush(stdout);
    }
    free(pivots);
    free(x.data);
    free(a.data);
    return solved;
}

/* 0 unless the text is a number from 1 to a million. */
static int number(const char* text) {
    char* end = NULL;
    const long value = strtol(text, &end, 10);
    return *end == 0 && value >= 1 && value <= 1000000 ? (int)value : 0;
}

enum { most_blocks = 32 };

/* How many numbers the list has, or 0 if it holds anything else. */
static int numbers(char* list, int values[most_blocks]) {
    int count = 0;
    while (list) {
        if (count == most_blocks) return 0;
        values[count] = number(strsep(&list, ","));
        if (values[count++] == 0) return 0;
    }
    return count;
}

int main(int argc, char** argv) {
    int rank = 0, ranks = 0;
    Cblacs_pinfo(&rank, &ranks);
    int squarest = (int)sqrt(ranks);
    while (ranks % squarest != 0) --squarest;

    const int n = argc > 1 ? number(argv[1]) : 4096;
    Grid grid = {.rows = argc > 3 ? number(argv[3]) : squarest};
    int blocks[most_blocks] = {256};
    const int count = argc > 2 ? numbers(argv[2], blocks) : 1;
    int status = 2;
    if (argc <= 4 && n > 0 && count > 0 && grid.rows > 0 && ranks % grid.rows == 0) {
        Cblacs_get(-1, 0, &grid.context);
        Cblacs_gridinit(&grid.context, "Row", grid.rows, ranks / grid.rows);
        Cblacs_gridinfo(grid.context, &grid.rows, &grid.cols, &grid.row, &grid.col);
        status = EXIT_SUCCESS;
        for (int i = 0; i < count; ++i) {
            grid.block = blocks[i];
            if (!solve(&grid, n)) status = EXIT_FAILURE;
        }
    } else if (rank == 0) {
        fprintf(stderr,
                "Usage: %s [N [BLOCK,... [GRID_ROWS]]]\nEach is from 1 to a million, and GRID_ROWS divides %d.\n",
                argv[0], ranks);
    }
    Cblacs_exit(0);
    return status;
}
