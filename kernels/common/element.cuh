// From the drivers' scalars and views to the kernels'.
#pragma once

#include <cstdint>
#include <type_traits>

#include "core/error.hpp"
#include "core/matrix.hpp"
#include "device/element.hpp"

namespace tandem::kernels {

constexpr bool lies_in(Part part, Index i, Index j) {
    return part == Part::all || (part == Part::lower ? i >= j : i <= j);
}

// The y of y = alpha (a sum) + beta y.
template <typename E>
struct Output {
    VectorRef<E> y;
    E alpha;
    E beta;

    __device__ void update(Index i, E sum) const {
        E result = alpha * sum;
        if (beta != E{}) add_product(result, beta, y[i]);
        y[i] = result;
    }
};

template <Scalar T>
Element<T> to_kernel(T x) {
    if constexpr (is_complex<T>) {
        return {x.real(), x.imag()};
    } else {
        return x;
    }
}

// A misaligned access would make the device unusable for the rest of the process, so it is refused here.
template <typename T>
auto* to_kernel(T* data) {
    if (reinterpret_cast<std::uintptr_t>(data) % sizeof(T) != 0) {
        throw Error(TANDEM_ERROR_DEVICE_FAILED, "a device pointer is not a multiple of its element's size");
    }
    using E = Element<std::remove_const_t<T>>;
    return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const E, E>*>(data);
}

template <typename T>
auto to_kernel(DeviceVector<T> x) {
    auto* data = to_kernel(x.data);
    return VectorRef<std::remove_pointer_t<decltype(data)>>{data, x.size, x.stride};
}

template <typename T>
auto to_kernel(DeviceMatrix<T> a) {
    auto* data = to_kernel(a.data);
    return MatrixRef<std::remove_pointer_t<decltype(data)>>{data, a.rows, a.cols, a.ld};
}

}  // namespace tandem::kernels
