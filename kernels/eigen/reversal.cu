// Reverses the order of rows and columns. A thread takes two entries that may land on each other's places, and reads
// both before it writes either, so the work can be done in place. Memory bandwidth bounds it.
//
// In a Hermitian matrix the two are mirror images across the antidiagonal. A warp takes a patch of 8 x 4, so that it
// uses whole memory sectors on both sides of that mirror.
#include "common/element.cuh"
#include "common/launch.cuh"
#include "device/reversal.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::pass_threads;
constexpr int patch_rows = 8;
constexpr int patch_cols = threads / patch_rows;

// Thread (i, j) lies in the upper triangle, on or above the antidiagonal, and so in the upper half of the rows.
template <typename E>
__global__ void __launch_bounds__(threads)
    reverse_triangle(const MatrixRef<const E> a, const MatrixRef<E> target, const Part triangle) {
    const Index i = Index{blockIdx.x} * patch_rows + threadIdx.x % patch_rows;
    const Index j = Index{blockIdx.y} * patch_cols + threadIdx.x / patch_rows;
    const Index last = a.rows - 1;
    await_earlier_kernels();
    if (i > j || i + j > last) return;
    const E own = a(i, j);
    const E image = a(last - j, last - i);
    if (triangle == Part::lower) {
        target(last - i, last - j) = own;
        target(j, i) = image;
    } else {
        target(last - j, last - i) = conj(own);
        target(i, j) = conj(image);
    }
}

template <typename E>
__global__ void __launch_bounds__(threads) reverse_column(const MatrixRef<E> a) {
    E* const column = &a(0, blockIdx.x);
    await_earlier_kernels();
#pragma unroll 4
    for (Index i = threadIdx.x; i < a.rows / 2; i += threads) {
        const E upper = column[i];
        const E lower = column[a.rows - 1 - i];
        column[i] = lower;
        column[a.rows - 1 - i] = upper;
    }
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::reverse_hermitian(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrix<T> target, Part triangle) {
    using namespace kernels;
    if (a.empty()) return;
    const Grid grid{ceil_div(ceil_div(a.rows, 2), patch_rows), threads, ceil_div(a.cols, patch_cols)};
    launch(queue, grid, reverse_triangle<Element<T>>, to_kernel(a), to_kernel(target), triangle);
}

template <Scalar T>
void device::reverse_rows(Queue& queue, DeviceMatrix<T> a) {
    using namespace kernels;
    if (!a.empty()) launch(queue, {a.cols, threads}, reverse_column<Element<T>>, to_kernel(a));
}

#define TANDEM_INSTANTIATE(T)                                                                     \
    template void device::reverse_hermitian<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrix<T>, Part); \
    template void device::reverse_rows<T>(Queue&, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
