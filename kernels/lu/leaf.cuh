#pragma once

#include "common/element.cuh"
#include "device/queue.hpp"

namespace tandem::kernels {

// The arguments of device::factor_lu_leaf, or of device::factor_short_lu.
template <typename E>
struct Leaf {
    MatrixRef<E> panel;
    MatrixRef<E> a;  // the columns of the panel that are to be factored
    Index first_row;
    VectorRef<Pivot> pivots;

    __device__ void set_pivot(int j, unsigned row) const { pivots[j] = static_cast<Pivot>(first_row + row + 1); }
};

// For a leaf that is too tall for the GPU's registers.
template <typename E>
void factor_tall_leaf(device::Queue& queue, const Leaf<E>& leaf);

}  // namespace tandem::kernels
