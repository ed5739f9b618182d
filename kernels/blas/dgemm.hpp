// Our own double-precision product, for the cases in which cuBLAS is slow on Hopper.
#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::kernels {

// Whether dgemm takes this product on the current GPU, and is the quicker.
bool prefers_own_dgemm(Op op_b, DeviceMatrix<const double> a, DeviceMatrix<const double> b,
                       DeviceMatrix<const double> c);

// device::gemm with op_b = Op::none.
void dgemm(device::Queue& queue, Op op_a, double alpha, DeviceMatrix<const double> a, DeviceMatrix<const double> b,
           double beta, DeviceMatrix<double> c);

}  // namespace tandem::kernels
