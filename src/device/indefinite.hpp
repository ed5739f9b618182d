// The steps of the symmetric indefinite factorization, and of the solves with it. core/symmetric_form.hpp explains the
// order of elimination and the swaps. For urgent and bulk queues.
#pragma once

#include "core/symmetric_form.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// The factored columns of a matrix that has not changed yet. A row's origin is where it still lies, and its position is
// where the swaps take it. The three matrices have its height and at least two columns, and are reversed if it is.
template <Scalar T, Space space = Space::device>
struct IndefinitePanel {
    Matrix<T, space> l;              // the multipliers, by origin
    Matrix<T, space> w;              // L D, likewise
    Matrix<T, space> factors;        // D and L as LAPACK stores them
    Vector<Pivot, space> positions;  // by origin
    Vector<Pivot, space> swaps;      // for each column, and zero beyond those that were factored

    IndefinitePanel with_rows(SymmetricForm form, Index m) const {
        const Range rows{l.rows - m, l.rows};  // so that they are aligned as the trailing matrix is
        return {form.block(l, rows, l.all_cols()), form.block(w, rows, w.all_cols()),
                form.block(factors, rows, factors.all_cols()), positions.first(m), swaps};
    }
};

// A panel ends when it could not take a 2 x 2 pivot.
constexpr bool panel_goes_on(Index factored, Index rows, Index width) {
    return factored < rows && factored + 2 <= width;
}

// How many columns it has factored, from a copy of its swaps.
constexpr Index panel_columns(const Pivot* swaps, Index rows, Index width) {
    Index factored = 0;
    while (panel_goes_on(factored, rows, width)) factored += pivot_size(swaps[factored]);
    return factored;
}

// Bunch and Kaufman's pivoting, with the choices of LAPACK's lasyf. A is only read.
template <Scalar T>
void factor_indefinite_panel(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> a, const IndefinitePanel<T>& panel);

// Writes the `factored` columns to A, and makes the swaps in the rest of A, L and W. What remains to be factored is
// then the trailing block of A - L W^T, or of A - L W^H.
template <Scalar T>
void store_indefinite_panel(Queue& queue, SymmetricForm form, const IndefinitePanel<T>& panel, Index factored,
                            DeviceMatrix<T> a);

// Columns of the unit lower triangle from sytrf's factors, from the diagonal down and in the order of elimination.
// Unlike LAPACK's they have had all the swaps before `swaps.size`, which divides no 2 x 2 block.
template <Scalar T>
void expand_indefinite_factor(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> factors, DeviceVectorIn<Pivot> swaps,
                              Index first_column, DeviceMatrix<T> l);

// B = D^-1 B. D's first column is its diagonal, and its second has the entries below that.
template <Scalar T>
void divide_by_blocks(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> d, DeviceVectorIn<Pivot> swaps,
                      DeviceMatrix<T> b);

// Entry (i, j) of the target's triangle = entry (order[i], order[j]) of the matrix in the same triangle of the source.
// These indices are stored ones, counted from 0. No overlap.
template <Scalar T>
void permute_symmetric(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> source, DeviceVectorIn<Pivot> order,
                       DeviceMatrix<T> target);

}  // namespace tandem::device
