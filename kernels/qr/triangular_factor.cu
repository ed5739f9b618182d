// The triangular factor of a block reflector. With G = V^H V,
//     T(r, r) = tau(r),    T(r, j) = -tau(j) (T(r, r) G(r, j) + ... + T(r, j - 1) G(j - 1, j)),
// so the rows are independent and nothing is divided. The latency of one row's recurrence bounds the speed.
//
// A warp owns a row and takes 32 columns at a time, a lane for each. It holds a 32 x 32 block of G in registers, and
// passes the entries of T around by shuffles.
#include "common/pack.cuh"
#include "common/reduce.cuh"
#include "device/operations.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::factor_warps * warp_size;

// G(top + l, j) for the rows from r up to, and without, j, and zero for the others. Reads the mirror image, in which
// the lanes' elements are adjacent.
template <typename E>
__device__ Array<E, warp_size> load_column(MatrixRef<const E> gram, Index r, Index top, Index j) {
    Array<E, warp_size> column;
#pragma unroll
    for (int l = 0; l < warp_size; ++l) {
        column[l] = top + l >= r && top + l < j && j < gram.rows ? conj(gram(j, top + l)) : E{};
    }
    return column;
}

template <typename E>
__global__ void __launch_bounds__(threads, 1)
    factor_rows(const MatrixRef<const E> gram, const VectorRef<const E> tau, const MatrixRef<E> t) {
    const int lane = threadIdx.x % warp_size;
    const Index r = Index{blockIdx.x} * tuning::factor_warps + threadIdx.x / warp_size;
    await_earlier_kernels();
    if (r >= t.rows) return;

    const Index start = r - r % warp_size;
    for (Index j = lane; j < start; j += warp_size) t(r, j) = E{};

    for (Index left = start; left < t.cols; left += warp_size) {
        const Index j = left + lane;
        const E scale = j >= r && j < t.cols ? -tau[j] : E{};
        E sum = from_real<E>(j == r ? -1 : 0);
        for (Index top = start; top <= left; top += warp_size) {
            const Array<E, warp_size> column = load_column(gram, r, top, j);
            if (top < left) {
                const E finished = t(r, top + lane);  // written by this very thread
#pragma unroll
                for (int l = 0; l < warp_size; ++l) add_product(sum, from_lane(finished, l), column[l]);
            } else {
#pragma unroll
                for (int l = 0; l < warp_size - 1; ++l) {
                    const E entry = from_lane(scale * sum, l);
                    if (lane > l) add_product(sum, entry, column[l]);
                }
            }
        }
        if (j < t.cols) t(r, j) = j < r ? E{} : scale * sum;
    }
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::triangular_factor(Queue& queue, DeviceMatrixIn<T> gram, DeviceVectorIn<T> tau, DeviceMatrix<T> t) {
    using namespace kernels;
    if (t.empty()) return;
    launch(queue, {ceil_div(t.rows, tuning::factor_warps), threads}, factor_rows<Element<T>>, to_kernel(gram),
           to_kernel(tau), to_kernel(t));
}

#define TANDEM_INSTANTIATE(T) \
    template void device::triangular_factor<T>(Queue&, DeviceMatrixIn<T>, DeviceVectorIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
