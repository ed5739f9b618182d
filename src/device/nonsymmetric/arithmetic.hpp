// Scalar arithmetic that neither overflows nor underflows on the way. A balanced matrix can have entries of any size.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "device/element.hpp"

namespace tandem::kernels::nonsymmetric {

template <typename E>
inline constexpr bool is_real = std::is_floating_point_v<E>;

template <typename R>
inline constexpr R ulp = std::numeric_limits<R>::epsilon();

// Anything smaller is treated as zero, so that its reciprocal leaves room for sums.
template <typename R>
inline constexpr R least_divisor = std::numeric_limits<R>::min() / ulp<R>;

template <typename R>
constexpr R larger(R a, R b) {
    return a < b ? b : a;
}

template <typename R>
constexpr R smaller(R a, R b) {
    return b < a ? b : a;
}

// LAPACK's cheap substitute for the modulus.
template <typename E>
TANDEM_HOST_DEVICE RealOf<E> size_of(E x) {
    if constexpr (is_real<E>) {
        return std::fabs(x);
    } else {
        return std::fabs(x.re) + std::fabs(x.im);
    }
}

template <typename E>
constexpr RealOf<E> squared_modulus(E x) {
    return real_part(x * conj(x));
}

template <typename E>
TANDEM_HOST_DEVICE E times_two_to(E x, int exponent) {
    if (exponent == 0) return x;
    if constexpr (is_real<E>) {
        return std::ldexp(x, exponent);
    } else {
        return {std::ldexp(x.re, exponent), std::ldexp(x.im, exponent)};
    }
}

// By Smith's method (1962).
template <typename R>
TANDEM_HOST_DEVICE Complex<R> quotient(Complex<R> a, Complex<R> b) {
    if (std::fabs(b.re) < std::fabs(b.im)) {
        a = {a.im, -a.re};
        b = {b.im, -b.re};
    }
    const R ratio = b.im / b.re;
    return Complex<R>{a.re + a.im * ratio, a.im - a.re * ratio} / (b.re + b.im * ratio);
}

// The squares of small, ordinary and big numbers are summed apart, each at a scale of its own (Blue, 1978).
template <typename R>
struct SumOfSquares {
    R small;
    R medium;
    R big;

    // The sum is value / scale^2.
    struct Scaled {
        R value;
        R scale;
    };

    template <typename E>
    TANDEM_HOST_DEVICE static SumOfSquares of(E x) {
        if constexpr (is_real<E>) {
            if (std::fabs(x) > big_from) return {0, 0, squared_modulus(x * big_scale)};
            if (std::fabs(x) < small_below) return {squared_modulus(x * small_scale), 0, 0};
            return {0, x * x, 0};
        } else {
            return of(x.re) + of(x.im);
        }
    }

    friend constexpr SumOfSquares operator+(SumOfSquares a, SumOfSquares b) {
        return {a.small + b.small, a.medium + b.medium, a.big + b.big};
    }

    // Whether a sum of a few squares has neither overflowed nor lost digits, though it was formed without this care.
    static constexpr bool is_ordinary(R sum) { return sum >= least_divisor<R> && sum <= 1 / least_divisor<R>; }

    constexpr bool is_zero() const { return small == 0 && medium == 0 && big == 0; }

    constexpr Scaled scaled() const {
        if (big != 0) return {big + medium * big_scale * big_scale, big_scale};
        if (medium != 0) return {medium + small * (1 / small_scale) * (1 / small_scale), 1};
        return {small, small_scale};
    }

    TANDEM_HOST_DEVICE R root() const { return std::sqrt(scaled().value) / scaled().scale; }

private:
    static constexpr bool is_double = std::is_same_v<R, double>;
    static constexpr R small_below = is_double ? 0x1p-511 : 0x1p-63;
    static constexpr R big_from = is_double ? 0x1p486 : 0x1p52;
    static constexpr R small_scale = is_double ? 0x1p537 : 0x1p75;
    static constexpr R big_scale = is_double ? 0x1p-538 : 0x1p-76;
};

// The reflector H = I - tau v v^H of LAPACK's larfg: H^H takes (alpha, tail) to (beta, 0), and v starts with 1.
template <typename E>
struct Householder {
    using R = RealOf<E>;

    R beta;
    E tau;
    R scale;
    E reciprocal;  // of (alpha - beta) scale

    TANDEM_HOST_DEVICE static Householder of(E alpha, SumOfSquares<R> tail) {
        if (tail.is_zero() && imaginary_part(alpha) == 0) return {real_part(alpha), E{}, 1, E{}};
        const auto [squares, scale] = (tail + SumOfSquares<R>::of(alpha)).scaled();
        return of(alpha, squares, scale);
    }

    // For a tail that is not zero. `squares` is the whole vector's squared norm, after it is multiplied by `scale`.
    TANDEM_HOST_DEVICE static Householder of(E alpha, R squares, R scale) {
        const R beta = -std::copysign(std::sqrt(squares), real_part(alpha));
        const E difference = alpha * scale - from_real<E>(beta);
        const E tau = -difference / beta;
        const R unscaled = scale == 1 ? beta : beta / scale;
        if constexpr (is_real<E>) {
            return {unscaled, tau, scale, 1 / difference};
        } else {  // the size of tau is between 1 and 2
            return {unscaled, tau, scale, conj(tau) / (-squared_modulus(tau) * beta)};
        }
    }

    // The entry of v for one of the tail.
    constexpr E entry(E x) const { return x * scale * reciprocal; }
};

}  // namespace tandem::kernels::nonsymmetric
