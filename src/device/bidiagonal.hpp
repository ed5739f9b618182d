// The steps of the solvers for an upper bidiagonal matrix, for float and double. Their logic is in bidiagonal/.
#pragma once

#include "device/tridiagonal.hpp"

namespace tandem::device {

// All singular values in descending order, by multisection. The table is scratch for an order of 2 n.
template <std::floating_point R>
void bisect_bidiagonal(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table,
                       DeviceVector<R> values);

}  // namespace tandem::device
