// From the drivers' views to those of the code that the kernels share with the host.
#pragma once

#include "core/matrix.hpp"
#include "device/element.hpp"

namespace tandem::kernels::nonsymmetric {

template <typename T>
auto* plain(T* data) {
    if constexpr (Scalar<std::remove_const_t<T>>) {
        using E = Element<std::remove_const_t<T>>;
        return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const E, E>*>(data);
    } else {
        return data;
    }
}

template <typename T, Space space>
auto plain(Vector<T, space> x) {
    return VectorRef<std::remove_pointer_t<decltype(plain(x.data))>>{plain(x.data), x.size, x.stride};
}

template <typename T, Space space>
auto plain(Matrix<T, space> a) {
    return MatrixRef<std::remove_pointer_t<decltype(plain(a.data))>>{plain(a.data), a.rows, a.cols, a.ld};
}

}  // namespace tandem::kernels::nonsymmetric
