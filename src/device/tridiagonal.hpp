// The steps of the symmetric tridiagonal eigensolvers, for float and double. Their logic is in tridiagonal/.
//
// Divide and conquer works on whole levels of its tree. At a level the rows are cut into pieces of one size, the last
// of which may be shorter, and each pair of pieces is merged. A *strip* is a matrix of n rows that holds a square for
// each piece or merge, in that one's own rows and in the first columns.
#pragma once

#include <concepts>
#include <cstddef>

#include "core/matrix.hpp"
#include "device/queue.hpp"
#include "device/tridiagonal/merge.hpp"
#include "device/tridiagonal/sturm.hpp"
#include "device/tridiagonal/tear.hpp"

namespace tandem::device {

template <std::floating_point R>
struct Level {
    Index piece;
    DeviceVector<R> values;  // sorted within each piece; after solve_secular, within each merge
    DeviceVector<tridiagonal::PoleCount> pole_counts;  // for each merge
    DeviceVector<tridiagonal::Place> places;           // for each of `values`
    DeviceVector<tridiagonal::Move<R>> moves;          // as many
    DeviceVector<std::byte> scratch;                   // of tridiagonal::scratch_bytes<R>(n)

    Index order() const { return values.size; }
    Index merges() const { return ceil_div(order(), 2 * piece); }
    Index widest_piece() const { return std::min(piece, order()); }
    Index widest_merge() const { return std::min(2 * piece, order()); }
};

// How the pieces of a tridiagonal matrix hang together.
template <std::floating_point R>
struct Couplings {
    DeviceVector<tridiagonal::Tear<R>> tears;  // tears[i] parts rows i - 1 and i. Only those between pieces are set.
    tridiagonal::Ties ties;
};

// Tears the matrix into pieces of at most tridiagonal::widest_leaf rows, and solves each. Sets the values, which
// ascend, the tears, and the strip of eigenvectors.
template <std::floating_point R>
void solve_leaves(Queue& queue, const Level<R>& level, const Couplings<R>& couplings, DeviceVectorIn<R> d,
                  DeviceVectorIn<R> e, DeviceMatrix<R> vectors);

// Sets up each merge's secular equation from the strip of the pieces' eigenvectors, and counts its poles.
template <std::floating_point R>
void deflate(Queue& queue, const Level<R>& level, const Couplings<R>& couplings, DeviceMatrixIn<R> vectors);

// Finds the merges' eigenvalues, and their places.
template <std::floating_point R>
void solve_secular(Queue& queue, const Level<R>& level);

// Rotates and sorts the pieces' eigenvectors into a strip for the merges. In each piece's rows, the columns that take
// part in the products come first, and all columns of the piece's square are finite.
template <std::floating_point R>
void gather_basis(Queue& queue, const Level<R>& level, DeviceMatrixIn<R> vectors, DeviceMatrix<R> basis);

// For the roots among each merge's eigenvalues `wanted`, in turn: the eigenvector's coordinates in the basis, as one
// square for each piece would multiply them. `coordinates` has wanted.size() columns, of which the last may stay unset.
template <std::floating_point R>
void form_coordinates(Queue& queue, const Level<R>& level, Range wanted, DeviceMatrix<R> coordinates);

// The eigenvectors `wanted` of each merge: those of roots from `products`, and the deflated ones from the basis.
template <std::floating_point R>
void assemble_vectors(Queue& queue, const Level<R>& level, Range wanted, DeviceMatrixIn<R> products,
                      DeviceMatrixIn<R> basis, DeviceMatrix<R> vectors);

// C = A B within each run of a.cols rows. The matrices have the same number of rows, which is a multiple of that.
template <std::floating_point R>
void multiply_stacked(Queue& queue, DeviceMatrixIn<R> a, DeviceMatrixIn<R> b, DeviceMatrix<R> c);

struct SturmTable {
    DeviceVector<tridiagonal::SturmRow> rows;         // tridiagonal::sturm_table_size(n) of them
    DeviceVector<tridiagonal::SturmSummary> summary;  // one
};

// All eigenvalues in ascending order, by multisection. The table is scratch.
template <std::floating_point R>
void bisect(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table, DeviceVector<R> values);

}  // namespace tandem::device
