// The triangular factor of a block reflector. With G = V^H V,
//     T(r, r) = tau(r),    T(r, j) = -tau(j) (T(r, r) G(r, j) + ... + T(r, j - 1) G(j - 1, j)),
// so the rows are independent and nothing is divided. The latency of one row's recurrence bounds the speed.
//
// A block owns a few rows, and takes 32 columns at a time. A warp for each row finishes those columns, a lane for each.
// Then a thread for each later column adds their terms to its sums, which wait in T.
#include "common/pack.cuh"
#include "common/warp.cuh"
#include "device/operations.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int rows = tuning::factor_rows;
constexpr int batch = tuning::factor_batch;

// G(top + l, j) for a batch of rows. Reads the mirror image, in which the lanes' elements are adjacent, and beyond it
// repeats the last row or column.
template <typename E>
__device__ Array<E, batch> load_batch(MatrixRef<const E> gram, Index top, Index j) {
    Array<E, batch> column;
#pragma unroll
    for (int l = 0; l < batch; ++l) column[l] = gram(min(j, gram.rows - 1), min(top + l, gram.rows - 1));
    return column;
}

// A warp calls this. Returns T(r, j) for the lane's column j, from its sum over the columns before `left`.
template <typename E>
__device__ E finish_entry(MatrixRef<const E> gram, VectorRef<const E> tau, Index r, Index left, E sum) {
    const Index j = left + lane();
    const E scale = j >= r && j < gram.rows ? -tau[j] : E{};
#pragma unroll
    for (int first = 0; first < warp_size; first += batch) {
        const Array<E, batch> column = load_batch(gram, left + first, j);
#pragma unroll
        for (int l = 0; l < batch; ++l) {
            E grown = sum;
            add_product(grown, from_lane(scale * sum, first + l), conj(column[l]));
            sum = lane() > first + l && left + first + l >= r ? grown : sum;
        }
    }
    return j < r ? E{} : scale * sum;
}

template <typename E>
__global__ void __launch_bounds__(tuning::factor_most_threads, 1)
    factor_rows(const MatrixRef<const E> gram, const VectorRef<const E> tau, const MatrixRef<E> t) {
    __shared__ E finished[warp_size][rows];
    const Index top = Index{blockIdx.x} * rows;
    const auto count = static_cast<int>(min(Index{rows}, t.rows - top));
    await_earlier_kernels();
    for (Index j = threadIdx.x; j < t.cols; j += blockDim.x) {
        for (int i = 0; i < count; ++i) t(top + i, j) = from_real<E>(j == top + i ? -1 : 0);
    }

    for (Index left = top - top % warp_size; left < t.cols; left += warp_size) {
        __syncthreads();  // the sums come from other warps, which are also done with `finished`
        if (const Index r = top + warp(), j = left + lane(); warp() < count) {
            const E entry = finish_entry(gram, tau, r, left, j < t.cols ? t(r, j) : E{});
            if (j < t.cols) t(r, j) = entry;
            finished[lane()][warp()] = entry;
        }
        __syncthreads();  // every later column needs those entries

        for (Index j = left + warp_size + threadIdx.x; j < t.cols; j += blockDim.x) {
            Array<E, rows> sums;  // there are later columns, so all the rows exist
#pragma unroll
            for (int i = 0; i < rows; ++i) sums[i] = t(top + i, j);
#pragma unroll 1
            for (int first = 0; first < warp_size; first += batch) {
                const Array<E, batch> column = load_batch(gram, left + first, j);
#pragma unroll
                for (int l = 0; l < batch; ++l) {
#pragma unroll
                    for (int i = 0; i < rows; ++i) add_product(sums[i], finished[first + l][i], conj(column[l]));
                }
            }
#pragma unroll
            for (int i = 0; i < rows; ++i) t(top + i, j) = sums[i];
        }
    }
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::triangular_factor(Queue& queue, DeviceMatrixIn<T> gram, DeviceVectorIn<T> tau, DeviceMatrix<T> t) {
    using namespace kernels;
    if (t.empty()) return;
    const int threads = power_of_two(t.cols / 2, rows * warp_size, kernels::tuning::factor_most_threads);
    launch(queue, {ceil_div(t.rows, rows), threads}, factor_rows<Element<T>>, to_kernel(gram), to_kernel(tau),
           to_kernel(t));
}

#define TANDEM_INSTANTIATE(T) \
    template void device::triangular_factor<T>(Queue&, DeviceMatrixIn<T>, DeviceVectorIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
