// Our own double-precision product, for the cases in which it beats cuBLAS on Hopper.
#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::kernels {

// device::gemm, which reads and writes only the named part of C. Where cuBLAS is the quicker on the current GPU, it
// does nothing and returns false.
[[nodiscard]] bool try_own_dgemm(device::Queue& queue, Op op_a, Op op_b, double alpha, DeviceMatrix<const double> a,
                                 DeviceMatrix<const double> b, double beta, DeviceMatrix<double> c,
                                 Part part = Part::all);

}  // namespace tandem::kernels
