// The small steps between the products of the reduction to band form (device/band.hpp). Latency bounds both.
//
// reverse_panels has a thread for each entry. find_update_weights has a warp for each entry of the top square, whose
// sum passes over a column of R^H U. A column's warps share the copying of it.
#include "common/element.cuh"
#include "common/reduce.cuh"
#include "device/band.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::pass_threads;
constexpr int warps = threads / warp_size;

template <typename E>
__global__ void __launch_bounds__(threads) reverse(const int width, const MatrixRef<const E> l, const MatrixRef<E> r) {
    const Index i = Index{blockIdx.x} * threads + threadIdx.x;
    const int j = blockIdx.y;
    await_earlier_kernels();
    if (i < r.rows) r(i, j) = l(i, device::partner_of(j, static_cast<int>(r.cols), width));
}

template <typename E>
__global__ void __launch_bounds__(threads) weigh(const MatrixRef<const E> products, const MatrixRef<E> weights) {
    const auto width = static_cast<int>(weights.cols);
    const int gathered = static_cast<int>(weights.rows) - width;
    const int lane = threadIdx.x % warp_size;
    const int i = blockIdx.x * warps + threadIdx.x / warp_size;
    const int j = blockIdx.y;
    await_earlier_kernels();
    if (i >= width) return;

    const E whole = conj(products(gathered + j, i));
    E correction{};
#pragma unroll 8
    for (int k = lane; k < gathered; k += warp_size)
        add_product(correction, conj(products(k, i)), products(device::partner_of(k, gathered, width), j));
    for (int k = i + lane * width; k < gathered; k += warp_size * width)
        weights(width + k, j) = products(device::partner_of(k, gathered, width), j);
    correction = sum_of_run(correction, warp_size);
    if (lane == 0) weights(i, j) = (whole - correction) * RealOf<E>{0.5};
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::reverse_panels(Queue& queue, Index width, DeviceMatrixIn<T> l, DeviceMatrix<T> r) {
    using namespace kernels;
    if (r.empty()) return;
    launch(queue, {ceil_div(r.rows, threads), threads, r.cols}, reverse<Element<T>>, static_cast<int>(width),
           to_kernel(l), to_kernel(r));
}

template <Scalar T>
void device::find_update_weights(Queue& queue, DeviceMatrixIn<T> products, DeviceMatrix<T> weights) {
    using namespace kernels;
    launch(queue, {ceil_div(weights.cols, warps), threads, weights.cols}, weigh<Element<T>>, to_kernel(products),
           to_kernel(weights));
}

#define TANDEM_INSTANTIATE(T)                                                                   \
    template void device::reverse_panels<T>(Queue&, Index, DeviceMatrixIn<T>, DeviceMatrix<T>); \
    template void device::find_update_weights<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
