#pragma once

#include "device/level3.hpp"
#include "device/operations.hpp"

namespace tandem {

// B = op(A)^-1 B, where P A = L U.
template <Scalar T>
void getrs(device::Queue& queue, Op op, DeviceMatrixIn<T> lu, DeviceVectorIn<Pivot> pivots, DeviceMatrix<T> b) {
    if (op == Op::none) {
        device::swap_rows(queue, b, 0, pivots);
        device::trsm(queue, Part::lower, op, Diagonal::unit, lu, b);
        device::trsm(queue, Part::upper, op, Diagonal::stored, lu, b);
    } else {
        device::trsm(queue, Part::upper, op, Diagonal::stored, lu, b);
        device::trsm(queue, Part::lower, op, Diagonal::unit, lu, b);
        device::swap_rows(queue, b, 0, pivots, device::Direction::backward);
    }
}

}  // namespace tandem
