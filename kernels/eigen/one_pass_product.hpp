#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::kernels {

// Whether the current GPU can run multiply_in_one_pass, and is quicker with it at this order.
bool prefers_one_pass(Index order);

// As device::hermitian_product, for a Y that is not empty.
void multiply_in_one_pass(device::Queue& queue, Part triangle, DeviceMatrix<const double> a,
                          DeviceMatrix<const double> u, DeviceMatrix<double> y);

}  // namespace tandem::kernels
