// Long sums whose rounding errors must not pile up. In a matrix with many equal entries every addition rounds the same
// way, so the error of a plain gemm grows with the length of its sums, and not with the root of it.
#pragma once

#include <limits>

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// Products of numbers with so many binary places add up exactly, in any order, while the sum stays under 4.
template <Scalar T>
inline constexpr int leading_places = (std::numeric_limits<Real<T>>::digits - 2) / 2;

// Cuts each real and imaginary part in A after `leading_places`, and moves what is cut off to `rest`.
template <Scalar T>
void split_digits(Queue& queue, DeviceMatrix<T> a, DeviceMatrix<T> rest);

// The rows that inner_products sums in one run: about the root of their count.
constexpr Index run_length(Index rows) {
    Index length = 32;
    while (4 * length * length <= rows) length *= 2;
    return length;
}

// C = A^H B for a small C and at least one row of A, summed in runs. For urgent and bulk queues.
template <Scalar T>
void inner_products(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, DeviceMatrix<T> c);

}  // namespace tandem::device
