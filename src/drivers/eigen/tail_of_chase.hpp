#pragma once

#include "device/band.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/eigen/merge_tree.hpp"

namespace tandem {

// The later half of a chase's sweeps has a quarter of its reflectors, and they all lie in the lower piece's rows.
// Applying them there saves an eighth of the work. Returns the reflectors that are left for the merged vectors.
template <Scalar T>
device::BulgeReflectors<T> undo_tail_of_chase(Context& context, device::Queue& queue, device::BulgeReflectors<T> q,
                                              const LowerPiece<T>& piece) {
    const Index rows = piece.vectors.rows;
    if (piece.spare.size < device::bulge_product_work_size(rows)) return q;
    const Phase phase(context, queue, "undo chase");
    device::apply_bulge_reflectors(queue, q.tail(rows), piece.vectors, piece.spare);
    return q.head(rows);
}

}  // namespace tandem
