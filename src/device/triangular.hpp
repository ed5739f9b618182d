// Further operations that read or write one triangle, on the terms of level3.hpp.
#pragma once

#include "core/matrix.hpp"
#include "core/symmetric_form.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// B = B op(A)^-1 for the named triangle of the square matrix A, by a backward-stable method.
template <Scalar T>
void trsm_from_right(Queue& queue, Part triangle, Op op, DeviceMatrixIn<T> a, DeviceMatrix<T> b);

// B = op(A) B or B op(A), for the named triangle of the square matrix A.
template <Scalar T>
void trmm(Queue& queue, Side side, Part triangle, Op op, DeviceMatrixIn<T> a, DeviceMatrix<T> b);

// C = C + alpha op(A) op(A)^H within the named triangle of C, whose diagonal comes out real. op is no plain transpose.
template <Scalar T>
void herk(Queue& queue, Part triangle, Op op, Same<Real<T>> alpha, DeviceMatrixIn<T> a, DeviceMatrix<T> c);

// C = C + alpha A B^T or C + alpha A B^H within the form's triangle, for a product that has the form's symmetry.
template <Scalar T>
void add_symmetric_product(Queue& queue, SymmetricForm form, Same<Real<T>> alpha, DeviceMatrixIn<T> a,
                           DeviceMatrixIn<T> b, DeviceMatrix<T> c);

// Replaces the lower triangle of a matrix that is not wide by the first columns of Cholesky's L, or the upper one of a
// square matrix by U. A pivot that is not positive stays on the diagonal, and the columns from there on mean nothing.
template <Scalar T>
void factor_cholesky_leaf(Queue& queue, Part triangle, DeviceMatrix<T> a);

}  // namespace tandem::device
