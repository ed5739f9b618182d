// Reversing the order of rows and columns, for which J is the identity with its columns reversed.
#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// The named triangle of the target becomes that of J A J, for the Hermitian matrix in A's upper triangle. The target is
// A itself, or does not overlap it.
template <Scalar T>
void reverse_hermitian(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrix<T> target, Part triangle);

// A = J A
template <Scalar T>
void reverse_rows(Queue& queue, DeviceMatrix<T> a);

}  // namespace tandem::device
