// A reduction keeps the small eigenvalues of a graded matrix only if it starts at the large end. LAPACK starts from the
// first column of a lower triangle and from the last of an upper one, and its callers order their matrices to suit. Our
// reductions always start from the first, so a matrix in the upper triangle has its rows and columns reversed.
//
// With J for that reversal, LAPACK's reflectors of an upper triangle are those of J A J, reversed in the same way. So
// are their scalar factors, and the tridiagonal matrix.
#pragma once

#include "device/operations.hpp"
#include "device/reversal.hpp"

namespace tandem::eigen {

// Puts A, or J A J if it is in the upper triangle, into the target, which may be A itself. Only J A J can go to the
// target's upper triangle.
template <Scalar T>
void orient(device::Queue& queue, Part triangle, DeviceMatrixIn<T> a, DeviceMatrix<T> target, Part into = Part::lower) {
    if (triangle == Part::upper) return device::reverse_hermitian(queue, a, target, into);
    if (target.data != a.data) device::copy(queue, Op::none, a, target, Part::lower);
}

// Reverses what goes with an upper triangle, such as tau. To do that twice undoes it.
template <Scalar T>
void orient_rows(device::Queue& queue, Part triangle, DeviceMatrix<T> x) {
    if (triangle == Part::upper) device::reverse_rows(queue, x);
}

// From J A J in a lower triangle to A in an upper one, which does not overlap it.
template <Scalar T>
void restore_upper(device::Queue& queue, DeviceMatrixIn<T> oriented, DeviceMatrix<T> a) {
    device::copy(queue, Op::adjoint, oriented, a, Part::upper);
    device::reverse_hermitian(queue, a, a, Part::upper);
}

}  // namespace tandem::eigen
