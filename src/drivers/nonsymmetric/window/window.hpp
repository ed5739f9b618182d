// The CPU's part of the QR iteration: the work within a small window on H's diagonal.
//
// The GPU waits for it, so it is our own code. The host's LAPACK takes several times as long at these sizes.
#pragma once

#include <complex>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "device/nonsymmetric/bulge.hpp"

namespace tandem::nonsymmetric {

// Each function below replaces T by Q^H T Q, and V by V Q. A Schur form is LAPACK's: if it is real, a conjugate pair
// has a 2 x 2 block with equal entries on its diagonal, and entries of opposite signs beside it.
template <Scalar T>
struct Window {
    HostMatrix<T> t;
    HostMatrix<T> v;
};

template <Scalar T>
using Shifts = std::vector<kernels::nonsymmetric::ShiftPair<kernels::Element<T>>>;

// From Hessenberg to Schur form. Returns false if the iteration does not converge.
template <Scalar T>
bool find_schur_form(const Window<T>& window);

// For a T of order 2, whatever its size.
template <Scalar T>
void standardize_pair(const Window<T>& window);

// Moves the selected eigenvalues of a Schur form to its top, in their order, and their flags with them. Returns false
// if two eigenvalues are too close to be swapped.
template <Scalar T>
bool move_to_top(const Window<T>& window, std::span<char> selected);

// Aggressive early deflation (Braman, Byers and Mathias, 2002), in a Schur form. `spike` is the entry of H to the left
// of the window's first row. Returns the number of eigenvalues that are split off at the bottom, and if there are any,
// leaves a Hessenberg matrix above them, and its new spike. The other eigenvalues go to `shifts`, the smallest first.
template <Scalar T>
Index deflate_early(const Window<T>& window, T& spike, Shifts<T>& shifts);

// For an iteration that has stalled: a pair from every second row of a Hessenberg matrix, from the bottom up.
template <Scalar T>
void choose_exceptional_shifts(HostMatrixIn<T> h, Shifts<T>& shifts);

}  // namespace tandem::nonsymmetric
