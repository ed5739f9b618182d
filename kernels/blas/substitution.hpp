#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::kernels {

inline constexpr int plain_substitution_order = 64;
inline constexpr int tiled_substitution_order = 128;

// The one of those that the current GPU takes.
Index max_substitution_order();

// Whether op(A) is lower triangular, so that a solve starts at the first row.
constexpr bool solves_downwards(Part triangle, Op op) { return (triangle == Part::lower) == (op == Op::none); }

// device::trsm or trsm_from_right for a triangle of at most max_substitution_order() rows.
template <Scalar T>
void substitute(device::Queue& queue, Side side, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a,
                DeviceMatrix<T> b);

// device::trsm for a single column x, and a triangle of any order.
template <Scalar T>
void trsv(device::Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a, T* x);

}  // namespace tandem::kernels
