// The narrowest piece of an LU panel, factored on the device. For urgent and bulk queues.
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

}  // namespace tandem::device
