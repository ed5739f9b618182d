// Small steps that several drivers share.
#pragma once

#include <algorithm>

#include "device/copy.hpp"
#include "device/level3.hpp"
#include "device/operations.hpp"
#include "drivers/common/context.hpp"

namespace tandem {

// C = alpha op(A) B + beta C, by our gemv when B is a single column.
template <Scalar T>
void multiply(device::Queue& queue, Op op, Same<T> alpha, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, Same<T> beta,
              DeviceMatrix<T> c) {
    if (c.cols == 1) return device::gemv(queue, op, alpha, a, b.column(0), beta, c.column(0));
    device::gemm(queue, op, Op::none, alpha, a, b, beta, c);
}

// Copies between arrays that may each be in host or device memory, such as the caller's ipiv, tau and w.
template <typename T>
void copy_array(device::Queue& queue, const T* source, T* target, Index size) {
    const std::size_t bytes = static_cast<std::size_t>(size) * sizeof(T);
    device::copy_strips(queue, {source, bytes, target, bytes, bytes, 1});
}

// A copy of such an array on the device.
template <typename T>
DeviceVector<T> load_array(Context& context, const T* source, Index size) {
    const DeviceVector<T> copy = context.workspace.device_vector<T>(size);
    if (size > 0) copy_array(context.urgent, source, copy.data, size);
    return copy;
}

// Looks for a wrong entry on the diagonal of a triangular factor, which is what a positive info reports.
template <Scalar T>
class DiagonalCheck {
public:
    // For diagonals of up to `size` entries.
    DiagonalCheck(Context& context, Index size)
        : gathered_(context.workspace.device_vector<T>(size)), on_host_(context.workspace.pinned_vector<T>(size)) {}

    // Counted from 1, and 0 if there is none.
    template <typename Wrong>
    int first(device::Queue& queue, DeviceMatrixIn<T> a, Wrong wrong) {
        const Index size = a.diagonal().size;
        device::copy(queue, Op::none, as_row(a.diagonal()), as_row(gathered_.first(size)));
        device::download(queue, gathered_.first(size), on_host_.first(size));
        queue.synchronize();
        const Index place = std::find_if(on_host_.data, on_host_.data + size, wrong) - on_host_.data;
        return place < size ? static_cast<int>(place + 1) : 0;
    }

    int first_zero(device::Queue& queue, DeviceMatrixIn<T> a) {
        return first(queue, a, [](T entry) { return entry == T{0}; });
    }

private:
    DeviceVector<T> gathered_;
    HostVector<T> on_host_;
};

}  // namespace tandem
