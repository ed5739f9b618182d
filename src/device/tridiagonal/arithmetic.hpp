// The scalar tools of the tridiagonal solvers, and the two groups of threads in which their functions run.
//
// A *block* works on one merge. Its collectives take a count and a function of an index, and end with a barrier:
//     for_each(count, work)            in any order
//     any(count, test)                 evaluates every test
//     maximum(count, value)            of values that are not negative
//     enumerate(count, weigh, work)    calls work(i, the sum of the weights before i), and returns the sum of all
// *Lanes* work on one root or vector. Each takes the indices first(), first() + stride(), ..., and sum() and product()
// give all of them the same bits.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "device/host_device.hpp"

namespace tandem::tridiagonal {

using std::copysign;
using std::fabs;
using std::fma;
using std::fmax;
using std::fmin;
using std::sqrt;

template <typename R>
inline constexpr R ulp = std::numeric_limits<R>::epsilon();
template <typename R>
inline constexpr R tiny = std::numeric_limits<R>::min();

// The power of two that brings x into [1/2, 1), as far as it and its reciprocal are normal numbers.
template <typename R>
TANDEM_HOST_DEVICE R unit_scale(R x) {
    constexpr int limit = std::numeric_limits<R>::max_exponent - 2;
    int exponent = 0;
    std::frexp(x, &exponent);
    return std::ldexp(R{1}, exponent < -limit ? limit : exponent > limit ? -limit : -exponent);
}

// 1 / x to an ulp, for an x that is far from overflow and underflow. A GPU's division spends most of its time on those.
template <typename R>
TANDEM_HOST_DEVICE R reciprocal(R x) {
#ifdef __CUDA_ARCH__
    R guess;
    if constexpr (std::is_same_v<R, float>) {
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(x));
        return guess;
    } else {
        asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
        const R error = fma(-x, guess, R{1});
        return fma(guess, fma(error, error, error), guess);
    }
#else
    return 1 / x;
#endif
}

// x / y on the same terms, and rounded without bias, so that long products of quotients stay accurate.
template <typename R>
TANDEM_HOST_DEVICE R quotient(R x, R y) {
#ifdef __CUDA_ARCH__
    const R inverse = reciprocal(y);
    const R guess = x * inverse;
    return fma(fma(-y, guess, x), inverse, guess);
#else
    return x / y;
#endif
}

// LAPACK's test for a matrix that splits at the entry e, between the diagonal entries above and below.
template <typename R>
TANDEM_HOST_DEVICE bool splits(R e, R above, R below) {
    return fabs(e) < tiny<R> || fabs(e) <= ulp<R> / 2 * sqrt(fabs(above)) * sqrt(fabs(below));
}

}  // namespace tandem::tridiagonal
