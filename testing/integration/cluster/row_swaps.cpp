// Usage: row_swaps SCALAPACK_LIBRARY global|local|bad_pivot, on four ranks and under `tandem run --blas`.
//        row_swaps LIBRARY once [SCALAPACK_LIBRARY], which calls pdlaswp and pdsyevd, with both in the global scope.
//
// Gives the preloaded p?laswp and ScaLAPACK's own the same seeded cases, and compares every byte. It opens the library
// itself, as Python would in the local scope.
#include <dlfcn.h>

#include <array>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>
#include <vector>

namespace {

void* scalapack = nullptr;
int rank = 0;
int cases = 0;
int strided_swaps = 0;
int refusals = 0;

constexpr int plenty = -1;
thread_local int allocations_left = plenty;

template <typename Result = void, typename... Arguments>
Result call(void* scope, const std::string& name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(scope, name.c_str()))(arguments...);
}

void require(bool condition, const char* complaint) {
    if (condition) return;
    std::fprintf(stderr, "rank %d, case %d: %s\n", rank, cases, complaint);
    std::exit(EXIT_FAILURE);
}

struct Grid {
    Grid(int process_rows, int process_cols) {
        call(scalapack, "Cblacs_get", -1, 0, &context);
        call(scalapack, "Cblacs_gridinit", &context, "Row", process_rows, process_cols);
        call(scalapack, "Cblacs_gridinfo", context, &rows, &cols, &row, &col);
    }

    int context = 0, rows = 0, cols = 0, row = 0, col = 0;
};

// The same on every rank, but for the local sizes.
struct Case {
    Case(const Grid& grid, int largest) {
        std::mt19937 random(++cases);
        const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
        const auto local = [](int size, int block, int own, int first, int processes) {
            return call<int>(scalapack, "numroc_", &size, &block, &own, &first, &processes);
        };
        const int rows = between(1, largest), cols = between(1, largest);
        const int mb = between(1, largest / 4), nb = between(1, largest / 4);
        const int first_row = between(0, grid.rows - 1), first_col = between(0, grid.cols - 1);
        const int ld = local(rows, mb, grid.row, first_row, grid.rows) + between(1, 3);
        descriptor = {1, grid.context, rows, cols, mb, nb, first_row, first_col, ld};
        elements = ld * (local(cols, nb, grid.col, first_col, grid.cols) + 1);

        direction = between(0, 7) == 0 ? 'B' : "Ff"[between(0, 1)];
        what = between(0, 7) == 0 ? 'C' : "Rr"[between(0, 1)];
        const bool of_rows = what != 'C';
        const int choices = of_rows ? rows : cols, length = of_rows ? cols : rows, block = of_rows ? mb : nb;
        start = between(1, length);
        n = between(0, length - start + 1);
        k1 = between(1, choices);
        k2 = between(k1 - 1, std::min(choices, (k1 + block - 1) / block * block));
        if (direction == 'B') k2 = k1;  // ScaLAPACK 2.2.1 would read the pivots of a longer run from the wrong place

        // From few rows, so that some travel more than once.
        const int high = between(1, choices), low = between(1, high);
        pivots.resize(of_rows ? local(k1 - 1, mb, grid.row, first_row, grid.rows)
                              : local(k1 - 1, nb, grid.col, first_col, grid.cols));
        for (int k = k1; k <= k2; ++k) pivots.push_back(between(0, 3) == 0 ? between(k1, k2) : between(low, high));
        without_tandem = between(0, 1) == 0 ? 0 : between(0, 15);
    }

    // 32 rows, wide enough for several threads, of which the first have these pivots.
    static Case wide(const Grid& grid, const std::vector<int>& pivots) {
        Case c(grid, 24);
        c.direction = 'F';
        c.what = 'R';
        c.start = c.k1 = 1;
        c.k2 = static_cast<int>(pivots.size());
        c.n = 32768;
        c.descriptor = {1, grid.context, 32, c.n, 16, 64, 0, 0, 32};
        c.elements = 32 * c.n / grid.cols;
        c.pivots = pivots;
        return c;
    }

    template <typename T>
    std::vector<T> run(void* scope, char precision, int allocations = plenty) const {
        std::vector<T> a(elements);
        for (int i = 0; i < elements; ++i) a[i] = static_cast<float>(4 * i + rank);
        if constexpr (!std::is_floating_point_v<T>) {
            for (T& x : a) x.imag(-x.real());
        }
        allocations_left = allocations;
        call(scope, std::string{'p', precision} + "laswp_", &direction, &what, &n, a.data(), &start, &start,
             descriptor.data(), &k1, &k2, pivots.data(), std::size_t{1}, std::size_t{1});
        allocations_left = plenty;
        return a;
    }

    std::array<int, 9> descriptor{};
    char direction, what;
    int elements, start, n, k1, k2;
    std::vector<int> pivots;
    int without_tandem;  // a bit for each rank that keeps to ScaLAPACK's own
};

template <typename T>
void compare(const Grid& grid, char precision, int largest) {
    const Case c(grid, largest);
    const std::vector<T> expected = c.run<T>(scalapack, precision);
    const bool ours = (c.without_tandem >> rank & 1) == 0;
    const int before = strided_swaps;
    require(c.run<T>(ours ? RTLD_DEFAULT : scalapack, precision) == expected, "the results differ");
    require(!ours || c.direction == 'B' || c.what == 'C' || strided_swaps == before, "the call was handed on");
}

// Each allocation in turn is the first to fail: on all ranks, or on rank 0 alone. The last ones start threads.
void starve(const Grid& grid, bool everywhere) {
    const Case c = Case::wide(grid, {17, 3, 18, 32, 9, 6, 20, 21, 12, 30, 17, 16, 25, 26, 27, 28});
    const std::vector<double> expected = c.run<double>(scalapack, 'd');
    for (int k = 0; k < 60; ++k) {
        require(c.run<double>(RTLD_DEFAULT, 'd', everywhere || rank == 0 ? k : plenty) == expected,
                "the results differ when memory is short");
    }
}

}  // namespace

void* glibcs_malloc(std::size_t bytes) asm("__libc_malloc");

// Tandem's libraries have an operator new of their own, which comes here. MPI and ScaLAPACK are never refused.
extern "C" [[gnu::visibility("default")]] void* malloc(std::size_t bytes) noexcept {
    Dl_info caller{};
    if (allocations_left != plenty && dladdr(__builtin_return_address(0), &caller) != 0 &&
        std::strstr(caller.dli_fname, "/libtandem") != nullptr) {
        if (allocations_left == 0) return ++refusals, nullptr;
        --allocations_left;
    }
    return glibcs_malloc(bytes);
}

// ScaLAPACK's own pdlaswp comes here for rows within one rank.
extern "C" [[gnu::visibility("default")]] void dswap_(const int* n, double* x, const int* incx, double* y,
                                                      const int* incy) {
    ++strided_swaps;
    call(scalapack, "dswap_", n, x, incx, y, incy);
}

int main(int argc, char** argv) {
    require(argc >= 3, "it takes a library and a scope");
    if (std::string(argv[2]) == "once") {
        void* first = dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL);
        require(first != nullptr && (argc == 3 || dlopen(argv[3], RTLD_NOW | RTLD_GLOBAL) != nullptr),
                "a library cannot be opened");
        call(first, "swap_rows");
        call(first, "find_eigenpairs");
        return EXIT_SUCCESS;
    }
    scalapack = dlopen(argv[1], RTLD_NOW | (std::string(argv[2]) == "global" ? RTLD_GLOBAL : RTLD_LOCAL));
    require(scalapack != nullptr, "the library cannot be opened");
    int ranks = 0;
    call(scalapack, "Cblacs_pinfo", &rank, &ranks);

    if (std::string(argv[2]) == "bad_pivot") {
        Case::wide(Grid(1, 1), {33}).run<double>(RTLD_DEFAULT, 'd');
        return EXIT_FAILURE;  // PBLAS ends the process before
    }
    // To search the local scopes does take memory, so only in the global one can the very first call be starved.
    if (std::string(argv[2]) == "global") {
        const Grid grid(2, 2);
        starve(grid, true);
        starve(grid, false);
        require(refusals > 0, "Tandem's allocations were not seen");
    }
    for (const auto [rows, cols] : {std::array{2, 2}, {4, 1}, {1, 4}, {3, 1}, {1, 1}}) {
        const Grid grid(rows, cols);
        cases = 1000 * (10 * rows + cols);
        for (int round = 0; round < 100 && grid.row >= 0; ++round) {
            const int largest = round % 10 == 0 ? 2000 : 24;  // the large ones take several threads
            compare<double>(grid, 'd', largest);
            compare<float>(grid, 's', largest);
            compare<std::complex<float>>(grid, 'c', largest);
            compare<std::complex<double>>(grid, 'z', largest);
        }
    }
    require(strided_swaps > 0, "ScaLAPACK's own swaps were not seen");
    std::printf("rank %d: all cases agree\n", rank);
    call(scalapack, "Cblacs_exit", 0);
}
