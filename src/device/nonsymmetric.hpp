// The operations of the nonsymmetric eigenproblem, on the terms of operations.hpp.
#pragma once

#include <cstdint>

#include "core/matrix.hpp"
#include "device/nonsymmetric/arithmetic.hpp"
#include "device/nonsymmetric/sweep.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// Balancing replaces A by B = D^-1 A D, where D has the powers of two with these exponents.
using Exponent = std::int32_t;

// Bit i % 32 of pattern(i / 32, j) says whether A(i, j) is nonzero and off the diagonal.
using PatternWord = std::uint32_t;
inline constexpr Index pattern_word_bits = 32;

template <Scalar T>
void mark_nonzeros(Queue& queue, DeviceMatrix<const T> a, DeviceMatrix<PatternWord> pattern);

// Of the rows and then the columns of B in `lines`, without the entries in which those meet. `sums` has a row for each,
// along which its partial sums lie.
template <Scalar T>
void sum_lines(Queue& queue, DeviceMatrix<const T> a, DeviceVectorIn<Exponent> exponents, Range lines,
               DeviceMatrix<kernels::nonsymmetric::SumOfSquares<Real<T>>> sums);

// A = B
template <Scalar T>
void scale_similarly(Queue& queue, DeviceVectorIn<Exponent> exponents, DeviceMatrix<T> a);

// sums[j] = the sum of the moduli in column j.
template <Scalar T>
void column_sums(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> sums);

// LAPACK's larfg: x becomes beta and then v(2:). The reflector is also written out, as v and as tau v.
template <Scalar T>
void make_reflector(Queue& queue, DeviceVector<T> x, DeviceVector<T> tau, DeviceVector<T> v, DeviceVector<T> scaled_v);

// splits[k] = whether k is 0, or the Hessenberg matrix has a negligible H(k, k - 1).
template <Scalar T>
void mark_splits(Queue& queue, DeviceMatrix<const T> h, DeviceVector<std::int32_t> splits);

// A sweep of the QR iteration, H = Q^H H Q, with a bulge for each column of `shifts`, which holds a ShiftPair. Q's
// reflectors go to `reflectors`, which has Sweep::stored_elements().
template <Scalar T>
void chase_bulges(Queue& queue, DeviceMatrix<T> h, DeviceMatrixIn<T> shifts, DeviceVector<T> reflectors);

// What a similarity of a block on H's diagonal changes beside that block. Any of them may be empty.
template <Scalar T>
struct Surroundings {
    DeviceMatrix<T> above;   // times Q
    DeviceMatrix<T> beyond;  // Q^H times it
    DeviceMatrix<T> z;       // times Q
};

template <Scalar T>
void apply_sweep(Queue& queue, kernels::nonsymmetric::Sweep sweep, DeviceVectorIn<T> reflectors,
                 const Surroundings<T>& targets);

// One block of the back-substitution for the eigenvectors of a Schur form T, which are the columns of a triangular X.
// In `rows`, which cut no 2 x 2 block, right-hand sides become solutions. A vector is scaled down as a whole whenever
// an entry would exceed the bound. Left vectors go from the top down.
inline constexpr Index most_substituted_rows = 65;

template <typename R>
struct SubstitutionScales {
    R bound;
    R of_rounding;  // no eigenvalue has less rounding error than one of this size
};

template <Scalar T>
void substitute_shifted(Queue& queue, Side side, DeviceMatrixIn<T> t, Range rows, SubstitutionScales<Real<T>> scales,
                        DeviceMatrix<T> x);

// LAPACK's geev gives a vector the 2-norm 1, and makes a complex one's largest entry real. Its trevc gives the largest
// entry the size 1.
enum class Normalization { two_norm, largest_entry };

// target = the normalized columns of D source for right vectors, and of D^-1 source for left ones. `exponents` may be
// empty. Two real columns are one complex vector where the Schur form T has a 2 x 2 block. The two matrices may be one.
template <Scalar T>
void normalize_eigenvectors(Queue& queue, Side side, Normalization normalization, DeviceMatrixIn<T> t,
                            DeviceVectorIn<Exponent> exponents, DeviceMatrixIn<T> source, DeviceMatrix<T> target);

}  // namespace tandem::device
