// Our own double-precision product, for the cases in which cuBLAS is slow on Hopper.
#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::kernels {

// Whether dgemm takes this product on the current GPU, and is the quicker.
bool prefers_own_dgemm(Op op_a, Op op_b, DeviceMatrix<const double> a, DeviceMatrix<const double> b,
                       DeviceMatrix<const double> c, Part part = Part::all);

// device::gemm with at most one operand transposed. It reads and writes only the named part of C.
void dgemm(device::Queue& queue, Op op_a, Op op_b, double alpha, DeviceMatrix<const double> a,
           DeviceMatrix<const double> b, double beta, DeviceMatrix<double> c, Part part = Part::all);

}  // namespace tandem::kernels
