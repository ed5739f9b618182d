// The narrowest piece of an LU panel, or a whole short one, factored on the device. For urgent and bulk queues.
#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// The most columns that factor_lu_leaf takes at this height.
template <Scalar T>
Index widest_lu_leaf(Index rows);

// LU with partial pivoting of the columns `leaf` of `panel`, whose diagonal starts in the first row and ends above the
// last or in it. The rows are swapped across the whole panel. The pivots count as if `first_row` rows lay above it.
//
// A pivot is the first of the entries with the largest abs(re) + abs(im), where NaN is larger than any number. A zero
// pivot leaves its column as it is.
template <Scalar T>
void factor_lu_leaf(Queue& queue, DeviceMatrix<T> panel, Range leaf, Index first_row, DeviceVector<Pivot> pivots);

// The most columns that factor_short_lu takes at this height, which are many more. Zero if the panel is not short.
template <Scalar T>
Index widest_short_lu(Index rows);

// The same LU, of all the columns of A.
template <Scalar T>
void factor_short_lu(Queue& queue, DeviceMatrix<T> a, Index first_row, DeviceVector<Pivot> pivots);

}  // namespace tandem::device
