// Scalars and views as kernels see them. The simulator uses them too, for the code that it shares with the kernels.
#pragma once

#include <cmath>
#include <type_traits>

#include "core/scalar.hpp"
#include "device/host_device.hpp"

namespace tandem::kernels {

// std::complex's layout, aligned so that one instruction loads it, with the textbook product.
template <typename R>
struct alignas(2 * sizeof(R)) Complex {
    R re;
    R im;

    friend constexpr bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
    friend constexpr Complex operator-(Complex a) { return {-a.re, -a.im}; }
    friend constexpr Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
    friend constexpr Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
    friend constexpr Complex operator*(Complex a, R b) { return {a.re * b, a.im * b}; }
    friend constexpr Complex operator/(Complex a, R b) { return {a.re / b, a.im / b}; }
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
TANDEM_HOST_DEVICE void add_product(E& sum, E a, E b) {
    if constexpr (std::is_floating_point_v<E>) {
        sum = std::fma(a, b, sum);
    } else {
        sum = {std::fma(a.re, b.re, std::fma(-a.im, b.im, sum.re)), std::fma(a.re, b.im, std::fma(a.im, b.re, sum.im))};
    }
}

template <typename E>
struct VectorRef {
    E* data;
    Index size;
    Index stride;

    constexpr E& operator[](Index i) const { return data[i * stride]; }
};

template <typename E>
struct MatrixRef {
    E* data;
    Index rows;
    Index cols;
    Index ld;

    constexpr E& operator()(Index i, Index j) const { return data[i + j * ld]; }
};

}  // namespace tandem::kernels
