// The steps of the solvers for an upper bidiagonal matrix, for float and double. Their logic is in bidiagonal/.
//
// Divide and conquer has the levels and strips of tridiagonal.hpp, with a strip for U and one for V, and the values in
// descending order. It also uses gather_basis, multiply_stacked and assemble_vectors.
#pragma once

#include "device/tridiagonal.hpp"

namespace tandem::device {

// What a bidiagonal level holds besides. Each has n entries.
template <std::floating_point R>
struct TwoSided {
    DeviceVector<tridiagonal::Move<R>> left_moves;  // which gather U's basis, as the level's own gather V's
    DeviceVector<R> diagonal;                       // the poles' square roots
    DeviceVector<int> sources;                      // of the deflated slots, which settle ties
};

// Solves each piece, of at most tridiagonal::widest_leaf rows. Sets the values, and both strips.
template <std::floating_point R>
void solve_bidiagonal_leaves(Queue& queue, const Level<R>& level, DeviceVectorIn<R> d, DeviceVectorIn<R> e,
                             DeviceMatrix<R> u, DeviceMatrix<R> v);

// Sets up each merge's secular equation from the strip of the pieces' right vectors, and counts its poles.
template <std::floating_point R>
void deflate_bidiagonal(Queue& queue, const Level<R>& level, const TwoSided<R>& sides, DeviceVectorIn<R> d,
                        DeviceVectorIn<R> e, DeviceMatrixIn<R> v);

// Finds the merges' singular values, and their places.
template <std::floating_point R>
void solve_secular_in_squares(Queue& queue, const Level<R>& level, const TwoSided<R>& sides);

// As form_coordinates, for the singular vectors on one side.
template <std::floating_point R>
void form_singular_coordinates(Queue& queue, const Level<R>& level, const TwoSided<R>& sides, Side side, Range wanted,
                               DeviceMatrix<R> coordinates);

// All singular values in descending order, by multisection. The table is scratch for an order of 2 n.
template <std::floating_point R>
void bisect_bidiagonal(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table,
                       DeviceVector<R> values);

}  // namespace tandem::device
