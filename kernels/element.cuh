// Scalars and views as kernels see them.
#pragma once

#include <cstdint>
#include <type_traits>

#include "core/error.hpp"
#include "core/matrix.hpp"

namespace tandem::kernels {

// std::complex's layout, aligned so that one instruction loads it, with the textbook product.
template <typename R>
struct alignas(2 * sizeof(R)) Complex {
    R re;
    R im;

    friend constexpr bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
    friend constexpr Complex operator-(Complex a) { return {-a.re, -a.im}; }
    friend constexpr Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
    friend constexpr Complex operator*(Complex a, R b) { return {a.re * b, a.im * b}; }
    friend constexpr Complex operator*(Complex a, Complex b) {
        return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    }
};

// The kernels' type for T. E{} is zero.
template <Scalar T>
using Element = std::conditional_t<is_complex<T>, Complex<Real<T>>, T>;

template <typename E>
constexpr auto real_part(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        return x;
    } else {
        return x.re;
    }
}

template <typename E>
using RealOf = decltype(real_part(E{}));

// Use this and never E{x}, whose omitted member nvcc can leave uninitialized.
template <typename E>
constexpr E from_real(RealOf<E> x) {
    if constexpr (std::is_floating_point_v<E>) {
        return x;
    } else {
        return {x, 0};
    }
}

template <typename E>
constexpr RealOf<E> imaginary_part(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        return 0;
    } else {
        return x.im;
    }
}

template <typename E>
constexpr E conjugate_if(bool wanted, E x) {
    if constexpr (!std::is_floating_point_v<E>) x.im = wanted ? -x.im : x.im;
    return x;
}

template <typename E>
constexpr E conj(E x) {
    return conjugate_if(true, x);
}

// sum += a b, in fused multiply-adds alone.
template <typename E>
__device__ void add_product(E& sum, E a, E b) {
    if constexpr (std::is_floating_point_v<E>) {
        sum = fma(a, b, sum);
    } else {
        sum = {fma(a.re, b.re, fma(-a.im, b.im, sum.re)), fma(a.re, b.im, fma(a.im, b.re, sum.im))};
    }
}

template <typename E>
struct VectorRef {
    E* data;
    Index size;
    Index stride;

    __device__ E& operator[](Index i) const { return data[i * stride]; }
};

template <typename E>
struct MatrixRef {
    E* data;
    Index rows;
    Index cols;
    Index ld;

    __device__ E& operator()(Index i, Index j) const { return data[i + j * ld]; }
};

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
