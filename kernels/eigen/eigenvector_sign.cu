// The rule of device/eigenvector_sign.hpp. A block sums a column, and then multiplies it unless the factor is 1. Memory
// bandwidth bounds it, and the second reading comes from the L2 cache.
#include <cub/block/block_reduce.cuh>

#include "common/element.cuh"
#include "common/launch.cuh"
#include "device/eigenvector_sign.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::pass_threads;

template <typename E>
__global__ void __launch_bounds__(threads)
    choose_column_sign(const MatrixRef<E> z, const Index real_row, const MatrixRef<E> partners) {
    using Evidence = SignEvidence<E>;
    using Reduce = cub::BlockReduce<Evidence, threads>;
    __shared__ typename Reduce::TempStorage storage;
    __shared__ E shared_factor;
    __shared__ bool stays_real;
    E* const column = &z(0, blockIdx.x);
    await_earlier_kernels();

    Evidence evidence{from_real<E>(0), 0};
#pragma unroll 8
    for (Index i = threadIdx.x; i < z.rows; i += threads) evidence = evidence + Evidence::of(i, column[i]);
    evidence = Reduce(storage).Reduce(evidence, [](Evidence a, Evidence b) { return a + b; });
    if (threadIdx.x == 0) {
        shared_factor = evidence.factor(column[real_row]);
        stays_real = evidence.defers_to(column[real_row]);
    }
    __syncthreads();  // which also lets thread 0 read that row before its owner writes it

    const E factor = shared_factor;
    if (factor == from_real<E>(1)) return;
#pragma unroll 8
    for (Index i = threadIdx.x; i < z.rows; i += threads) {
        const E product = column[i] * factor;
        column[i] = i == real_row && stays_real ? from_real<E>(real_part(product)) : product;
    }
#pragma unroll 8
    for (Index i = threadIdx.x; i < partners.rows; i += threads)
        partners(i, blockIdx.x) = partners(i, blockIdx.x) * factor;
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::choose_signs(Queue& queue, DeviceMatrix<T> z, Index real_row, DeviceMatrix<T> partners) {
    using namespace kernels;
    if (z.empty()) return;
    launch(queue, {z.cols, threads}, choose_column_sign<Element<T>>, to_kernel(z), real_row, to_kernel(partners));
}

#define TANDEM_INSTANTIATE(T) template void device::choose_signs<T>(Queue&, DeviceMatrix<T>, Index, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
