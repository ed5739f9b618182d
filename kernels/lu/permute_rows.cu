// A permutation of rows, in place. A block copies a column to a buffer, and gathers it back from there, so A is read
// and written once, in order, and memory bandwidth bounds the speed. The buffer is shared memory if the column fits.
// Otherwise it is scratch, which stays in the L2 cache.
#include "common/attributes.cuh"
#include "common/element.cuh"
#include "common/launch.cuh"
#include "device/operations.hpp"
#include "runtime/scratch.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::permutation_threads;

template <typename E>
__global__ void __launch_bounds__(threads) permute_columns(MatrixRef<E> a, VectorRef<const Pivot> sources, E* scratch) {
    extern __shared__ uint4 shared[];
    E* const buffer = scratch == nullptr ? reinterpret_cast<E*>(shared) : scratch + blockIdx.x * a.rows;
    const auto move = [&](auto from, E* to) {
        constexpr int batch = 32 / sizeof(E);  // loads in flight
        for (int first = threadIdx.x; first < a.rows; first += batch * threads) {
            E held[batch];
#pragma unroll
            for (int k = 0; k < batch; ++k) held[k] = first + k * threads < a.rows ? from(first + k * threads) : E{};
#pragma unroll
            for (int k = 0; k < batch; ++k) {
                if (first + k * threads < a.rows) to[first + k * threads] = held[k];
            }
        }
        __syncthreads();  // one thread's source is another's target
    };
    await_earlier_kernels();
    for (Index j = blockIdx.x; j < a.cols; j += gridDim.x) {
        move([&](int i) { return a(i, j); }, buffer);
        move([&](int i) { return buffer[sources[i]]; }, &a(0, j));
    }
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::permute_rows(Queue& queue, DeviceMatrix<T> a, DeviceVectorIn<Pivot> sources) {
    using namespace kernels;
    using E = Element<T>;
    if (a.empty()) return;
    const int room = current_gpu().shared_bytes;
    const std::size_t column_bytes = a.rows * sizeof(E);
    const bool fits = column_bytes <= static_cast<std::size_t>(room);
    const Index blocks = fits ? a.cols : std::clamp<Index>(tuning::scratch_bytes / column_bytes, 1, a.cols);
    const Scratch scratch(queue, fits ? 0 : blocks * column_bytes);
    allow_shared_bytes(permute_columns<E>, room);
    launch(queue, {blocks, threads, 1, fits ? column_bytes : 0}, permute_columns<E>, to_kernel(a),
           {sources.data, sources.size, sources.stride}, fits ? nullptr : scratch.data<E>());
}

#define TANDEM_INSTANTIATE(T) template void device::permute_rows<T>(Queue&, DeviceMatrix<T>, DeviceVectorIn<Pivot>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
