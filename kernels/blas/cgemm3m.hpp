// Our own single-precision complex product, for Hopper's FP64 tensor cores.
#pragma once

#include <complex>

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::kernels {

// Whether cgemm3m runs on the current GPU, and is quicker than cuBLAS's cgemm.
bool prefers_cgemm3m(DeviceMatrix<const std::complex<float>> c, Index depth);

// device::gemm3m. It reads and writes only the named part of C, and leaves a triangle with a real diagonal.
void cgemm3m(device::Queue& queue, Op op_a, Op op_b, float alpha, DeviceMatrix<const std::complex<float>> a,
             DeviceMatrix<const std::complex<float>> b, float beta, DeviceMatrix<std::complex<float>> c,
             Part part = Part::all);

}  // namespace tandem::kernels
