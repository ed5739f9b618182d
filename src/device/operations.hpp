// The operations that our own kernels provide. They take any shape, stride and alignment, touch nothing outside their
// views, and give the same bits every time. The views give the sizes; an empty output makes the call a no-op.
#pragma once

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

enum class Conjugate { no, yes };
enum class Direction { forward, backward };

// y = alpha op(A) x + beta y, with x conjugated on request. As in BLAS, an empty A leaves y alone, y is not read if
// beta = 0, and A and x are not read if alpha = 0.
template <Scalar T>
void gemv(Queue& queue, Op op, Same<T> alpha, DeviceMatrixIn<T> a, DeviceVectorIn<T> x, Same<T> beta, DeviceVector<T> y,
          Conjugate conjugate_x = Conjugate::no);

// The same for the symmetric or Hermitian matrix in one triangle of A. The diagonal's imaginary part is ignored.
template <Scalar T>
void hemv(Queue& queue, Part triangle, Same<T> alpha, DeviceMatrixIn<T> a, DeviceVectorIn<T> x, Same<T> beta,
          DeviceVector<T> y);

// For each i in turn, swaps rows first_row + i and pivots[i] - 1. A pivot may name any row of A, above or below; one
// that names none is skipped. Rows that no swap names are not touched, and need not exist.
template <Scalar T>
void swap_rows(Queue& queue, DeviceMatrix<T> a, Index first_row, DeviceVectorIn<Pivot> pivots,
               Direction direction = Direction::forward);

// target = op(source), within the named part of target; only the matching part of source is read. No overlap.
template <Scalar T>
void copy(Queue& queue, Op op, DeviceMatrixIn<T> source, DeviceMatrix<T> target, Part part = Part::all);

// Row i gets what row sources[i] held, counted from 0. For urgent and bulk queues, and columns of up to 16 MiB.
template <Scalar T>
void permute_rows(Queue& queue, DeviceMatrix<T> a, DeviceVectorIn<Pivot> sources);

// A = 0
template <Scalar T>
void clear(Queue& queue, DeviceMatrix<T> a);

// Within the named part: `diagonal` on the diagonal, and zero elsewhere.
template <Scalar T>
void set_diagonal_matrix(Queue& queue, Same<T> diagonal, DeviceMatrix<T> a, Part part = Part::all);

// A = factor A
template <Scalar T>
void scale_matrix(Queue& queue, Same<Real<T>> factor, DeviceMatrix<T> a);

// largest[j] = the largest real or imaginary part, in absolute value, in column j, with NaN counted as infinity.
template <Scalar T>
void column_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest);

// least[j] = the least real or imaginary part, in absolute value, in column j of a finite matrix, leaving out zeros. It
// is zero if they all are.
template <Scalar T>
void column_minima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> least);

// The largest in each row, as column_maxima. It is quick for a matrix that is not wide.
template <Scalar T>
void row_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest);

// Divides each row of A by its divisor.
template <Scalar T>
void divide_rows(Queue& queue, DeviceVectorIn<Real<T>> divisors, DeviceMatrix<T> a);

// A = A^T, or A^H, for a square matrix.
template <Scalar T>
void transpose_in_place(Queue& queue, DeviceMatrix<T> a, Op op = Op::transpose);

// A = (A + A^H) / 2 for a square matrix.
template <Scalar T>
void take_hermitian_part(Queue& queue, DeviceMatrix<T> a);

// target = source, with zero imaginary parts. For the complex types alone.
template <Scalar T>
void copy_real(Queue& queue, DeviceMatrixIn<Real<T>> source, DeviceMatrix<T> target);

// V = the part of A below the diagonal, with ones on the diagonal and zeros above. The rest of A is not read.
template <Scalar T>
void expand_reflectors(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrix<T> v);

// larft's T, zero below the diagonal, for which H(1) ... H(k) = I - V T V^H. `gram` is V^H V, all of it.
template <Scalar T>
void triangular_factor(Queue& queue, DeviceMatrixIn<T> gram, DeviceVectorIn<T> tau, DeviceMatrix<T> t);

// largest[j] = the largest real or imaginary part, in absolute value, in column j of a triangle of A, with NaN
// counted as infinity. The diagonal's imaginary part is ignored.
template <Scalar T>
void hermitian_column_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest,
                             Part triangle = Part::lower);

// Multiplies a triangle of A by a real factor, and sets the diagonal's imaginary part to zero.
template <Scalar T>
void scale_hermitian(Queue& queue, Real<T> factor, DeviceMatrix<T> a, Part triangle = Part::lower);

}  // namespace tandem::device
