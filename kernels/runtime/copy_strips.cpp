#include <algorithm>

#include "device/copy.hpp"
#include "device/operations.hpp"
#include "runtime/gpu.hpp"
#include "runtime/queue_state.hpp"

namespace tandem::device {

void copy_strips(Queue& queue, const Strips& strips) {
    constexpr const char* action = "a copy to or from the GPU";
    const auto [source, source_pitch, target, target_pitch, bytes, count] = strips;
    if (bytes == 0 || count == 0) return;
    cudaStream_t stream = queue.state().stream;

    if (count == 1 || (source_pitch == bytes && target_pitch == bytes)) {
        kernels::check(cudaMemcpyAsync(target, source, bytes * count, cudaMemcpyDefault, stream), action);
    } else if (std::max(source_pitch, target_pitch) <= kernels::current_gpu().max_pitch) {
        kernels::check(
            cudaMemcpy2DAsync(target, target_pitch, source, source_pitch, bytes, count, cudaMemcpyDefault, stream),
            action);
    } else {  // strips that lie gigabytes apart are few
        for (std::size_t i = 0; i < count; ++i) {
            copy_strips(queue, {static_cast<const std::byte*>(source) + i * source_pitch, bytes,
                                static_cast<std::byte*>(target) + i * target_pitch, bytes, bytes, 1});
        }
    }
}

template <Scalar T>
void clear(Queue& queue, DeviceMatrix<T> a) {
    if (a.empty()) return;
    if (a.ld * sizeof(T) > kernels::current_gpu().max_pitch) return set_diagonal_matrix(queue, T{0}, a);
    kernels::check(cudaMemset2DAsync(a.data, a.ld * sizeof(T), 0, a.rows * sizeof(T), a.cols, queue.state().stream),
                   "clearing a matrix");
}

#define TANDEM_INSTANTIATE(T) template void clear<T>(Queue&, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::device
