// Matrix-matrix operations, with BLAS's meaning. The views give the sizes; an empty output makes the call a no-op.
#pragma once

#include <complex>

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// C = alpha op_a(A) op_b(B) + beta C. With beta = 0, C is not read.
template <Scalar T>
void gemm(Queue& queue, Op op_a, Op op_b, Same<T> alpha, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, Same<T> beta,
          DeviceMatrix<T> c);

// C = alpha op(A) B + beta C, where op is none or the adjoint. It may take three real products in double precision,
// which is as accurate as gemm, and quicker unless both operands have entries on or very near an axis.
void gemm3m(Queue& queue, Op op, float alpha, DeviceMatrix<const std::complex<float>> a,
            DeviceMatrix<const std::complex<float>> b, float beta, DeviceMatrix<std::complex<float>> c);

// B = op(A)^-1 B for the named triangle of the square matrix A, by a backward-stable method.
template <Scalar T>
void trsm(Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a, DeviceMatrix<T> b);

// C = C - V W^H - W V^H. Only the lower triangle of C is read or written.
template <Scalar T>
void subtract_rank_2k(Queue& queue, DeviceMatrixIn<T> v, DeviceMatrixIn<T> w, DeviceMatrix<T> c);

}  // namespace tandem::device
