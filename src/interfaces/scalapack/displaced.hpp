// The ScaLAPACK that a caller would have reached without Tandem.
#pragma once

#include <cstddef>

namespace tandem::scalapack {

// How a matrix is dealt out to a grid of processes, in blocks.
struct Descriptor {
    static constexpr int block_cyclic = 1;

    int type, context;
    int rows, cols;
    int block_rows, block_cols;
    int first_process_row, first_process_col;
    int ld;
};

// In one precision: a library that was linked with a static ScaLAPACK has only the routines that it uses.
struct Scalapack {
    using Laswp = void (*)(const char* direction, const char* what, const int* n, void* a, const int* ia, const int* ja,
                           const Descriptor* descriptor, const int* k1, const int* k2, const int* pivots, std::size_t,
                           std::size_t);
    using Swap = void (*)(const int* n, void* x, const int* ix, const int* jx, const Descriptor* of_x, const int* incx,
                          void* y, const int* iy, const int* jy, const Descriptor* of_y, const int* incy);
    using GridInfo = void (*)(const int* context, int* rows, int* cols, int* row, int* col);

    Laswp laswp;
    Swap swap;
    GridInfo grid_info;

    // Whether laswp is ScaLAPACK's own, the other routines are there, and all take 32-bit integers.
    bool replaceable;
};

// Ends the process if there is none.
Scalapack displaced_scalapack(char precision, const void* caller) noexcept;

}  // namespace tandem::scalapack
