// The scalar tools of the tridiagonal solvers, and the two groups of threads in which their functions run.
//
// A *block* works on one merge. Its collectives take a count and a function of an index, and end with a barrier:
//     for_each(count, work)            in any order
//     any(count, test)                 evaluates every test
//     maximum(count, value)            of values that are not negative
//     sum(count, value)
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

// A merge scales its norm to just under this, which leaves room for a square above and for a wide grading below.
template <typename R>
inline constexpr R merge_norm = std::is_same_v<R, float> ? 0x1p60 : 0x1p508;

// An eigenvalue that is smaller than the merge's norm by more than this factor is only as accurate as one of that size.
// It is 2e-25 in single precision, and 5e-278 in double.
template <typename R>
inline constexpr R merge_range = tiny<R> / (4 * ulp<R> * ulp<R>);

// The power of two that brings a norm there, or under another power of two, as far as it is a normal number.
template <typename R>
TANDEM_HOST_DEVICE R merge_scale(R norm, R target = merge_norm<R>) {
    return fmin(unit_scale(norm), 1 / (tiny<R> * target)) * target;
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

// Among equal eigenvalues, whose vectors lie in different blocks of a split matrix.
enum class Ties { upper_first, lower_first };

}  // namespace tandem::tridiagonal
