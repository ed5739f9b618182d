// Steps of the reduction to tridiagonal form, wholly on the device.
#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// Where a reduction of k columns leaves T, and its reflectors' scalars.
template <Scalar T>
struct Reduced {
    DeviceVector<Real<T>> d;  // k + 1
    DeviceVector<Real<T>> e;  // k
    DeviceVector<T> tau;      // k

    Reduced operator()(Range columns) const { return {d({columns.begin, columns.end + 1}), e(columns), tau(columns)}; }
};

// The elements of work space that serve every panel of up to this order and width.
template <Scalar T>
Index hetrd_panel_work(Index order, Index width);

// LAPACK's latrd on the lower triangle of A, for as many columns as W has, which are fewer than its order. Below A's
// diagonal they become V, with its ones. The trailing matrix is left alone, and stands for A - V W^H - W V^H. Neither
// A's diagonal nor W's upper triangle is written. A's entries must be scaled as for heevd.
template <Scalar T>
void hetrd_panel(Queue& queue, DeviceMatrix<T> a, DeviceMatrix<T> w, const Reduced<T>& reduced, DeviceVector<T> work);

// The largest order that hetrd_end takes on the current device, which may be zero.
template <Scalar T>
Index hetrd_end_order();

// Reduces all of a small matrix, and leaves V in it as hetrd_panel does.
template <Scalar T>
void hetrd_end(Queue& queue, DeviceMatrix<T> a, const Reduced<T>& reduced);

}  // namespace tandem::device
