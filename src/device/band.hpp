// The operations of the two-stage reductions to tridiagonal and to bidiagonal form. For urgent and bulk queues.
//
// The second stage takes a band matrix to Q^H B Q = T. Its Q is the product of the reflectors H(r, k), in the order of
// r and then of k. H(r, k) acts on `bulge_order` rows from r + k bulge_order on, as far as they exist, and r runs
// from 1.
#pragma once

#include <algorithm>

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// The length of a reflector, and the widest band.
inline constexpr int bulge_order = 32;

// Y = A U for the Hermitian matrix in a triangle of A, and at most `bulge_order` columns. The diagonal's imaginary part
// is ignored.
template <Scalar T>
void hermitian_product(Queue& queue, Part triangle, DeviceMatrixIn<T> a, DeviceMatrixIn<T> u, DeviceMatrix<T> y);

// The first stage gathers its updates as L R^H, where R is L with its panels of `width` columns in reverse order. This
// is the column of L that is column j of R, where they have `count`.
template <std::integral I>
constexpr I partner_of(I j, I count, I width) {
    return count - (j / width + 1) * width + j % width;
}

// Makes some rows of R from those of L.
template <Scalar T>
void reverse_panels(Queue& queue, Index width, DeviceMatrixIn<T> l, DeviceMatrix<T> r);

// Adds a panel to L, whose columns are given as [V L Y], where V and Y are one panel wide. From products = [L Y]^H U,
// Y becomes W = Z - V U^H Z / 2, where Z = Y - L R^H U. Then `next`, which has at most a panel's columns and may have
// none, loses the first columns of the new L R^H.
template <Scalar T>
void complete_pair(Queue& queue, DeviceMatrixIn<T> products, DeviceMatrix<T> l, DeviceMatrix<T> next);

// Q's reflectors, in the strictly upper triangle of an n x n matrix. Column n - r holds those that start from row r,
// end to end, each with tau in place of its leading 1.
template <typename T>
struct BulgeReflectors {
    // The last sweeps act only on the last rows: Q = head(rows) diag(I, tail(rows)).
    BulgeReflectors head(Index rows) const { return {upper, rows}; }
    BulgeReflectors tail(Index rows) const { return {upper.corner(rows, rows)}; }

    Index end_of_sweeps() const { return upper.rows - std::max<Index>(omitted_rows - 1, 0); }

    DeviceMatrix<T> upper;  // empty if Q is not wanted
    Index omitted_rows = 0;
};

// The elements of workspace that the chases and the product need.
Index chase_work_size(Index n);
Index bulge_product_work_size(Index n);

// Reads the diagonal of A and `width` more in the named triangle. `q` may share A's memory if that is the lower one.
template <Scalar T>
void chase_bulges(Queue& queue, Part triangle, DeviceMatrixIn<T> a, Index width, DeviceVector<Real<T>> d,
                  DeviceVector<Real<T>> e, BulgeReflectors<T> q, DeviceVector<T> work);

// Q^H B P is upper bidiagonal, for the upper band matrix B of `width` diagonals above its real main one. A holds B in
// its upper triangle, or B^H in its lower one. Then `q` or `p` may share A's memory.
template <Scalar T>
void chase_to_bidiagonal(Queue& queue, Part triangle, DeviceMatrixIn<T> a, Index width, DeviceVector<Real<T>> d,
                         DeviceVector<Real<T>> e, BulgeReflectors<T> q, BulgeReflectors<T> p, DeviceVector<T> work);

// Z = Q Z, for any number of columns. More workspace than it needs saves launches.
template <Scalar T>
void apply_bulge_reflectors(Queue& queue, BulgeReflectors<T> q, DeviceMatrix<T> z, DeviceVector<T> work);

}  // namespace tandem::device
