#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// sums[j] = the sum of the moduli in column j of op(A), for the named triangle of the square matrix A.
template <Scalar T>
void triangle_sums(Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrix<const T> a,
                   DeviceVector<Real<T>> sums);

}  // namespace tandem::device
