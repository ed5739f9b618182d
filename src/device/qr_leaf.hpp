// Householder QR of a leaf, a tall matrix of a few columns, wholly on the device.
//
// Householder's algorithm needs only two things from the rows below the leaf's top square: their dot products, and
// linear combinations of their columns. So all its steps can be taken on the top square and the Gram matrix A^H A, and
// the other rows follow by one product. This is CholeskyQR with Householder reconstruction (Ballard et al., 2014) in a
// single sweep. It magnifies the Gram matrix's rounding errors, so a guard accepts it only where they stay as small as
// Householder's own. Any other leaf is factored column by column.
#pragma once

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

inline constexpr Index widest_qr_leaf = 64;

// Each test fails for NaN.
template <typename R>
struct GramGuard {
    static constexpr R epsilon = std::numeric_limits<R>::epsilon();

    // Nothing that matters underflowed in this squared norm of a column, and nothing made from it will overflow.
    static constexpr bool in_range(R square) {
        return square >= std::numeric_limits<R>::min() / (epsilon * epsilon) &&
               square <= std::numeric_limits<R>::max() * epsilon;
    }

    // The column is surely not zero below the diagonal, where larfg would give tau = 0.
    static constexpr bool has_tail(R diagonal_square, R square) {
        return diagonal_square < (1 - 1024 * epsilon) * square;
    }

    // `growth` is the sum of |M(i, j)|^2 |A(:, i)|^2 over i: the factor by which errors in A^H A reach reflector j.
    static constexpr bool is_stable(R growth) { return growth <= 2; }
};

using Verdict = std::int32_t;
inline constexpr Verdict rejected = 0;
inline constexpr Verdict accepted = 1;

// The factors of a leaf as its Gram matrix gives them, and the guard's verdict on them. The matrices are square, and
// mean nothing unless the verdict is `accepted`.
template <Scalar T>
struct QrProposal {
    DeviceVector<Verdict> verdict;  // of size 1
    DeviceMatrix<T> top;            // the top square as geqrf leaves it
    DeviceMatrix<T> multiplier;     // M: below the top square, V = A M
    DeviceMatrix<T> t;              // larft's T, zero below the diagonal
};

// This and the next two are for urgent and bulk queues.
template <Scalar T>
void propose_qr(Queue& queue, DeviceMatrixIn<T> a, const QrProposal<T>& proposal);

// Leaves A and tau as geqrf does, V as expand_reflectors does, and T in the proposal. If that was rejected,
// Householder's algorithm starts afresh from A, after drop_tails.
template <Scalar T>
void complete_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v,
                 Same<Real<T>> negligible = 0);

// The same for a proposal that is known to be accepted. It disturbs other queues' work less.
template <Scalar T>
void accept_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v);

// One block of threads holds a leaf of so many rows in its registers.
template <Scalar T>
inline constexpr Index tallest_short_qr_leaf = sizeof(T) > sizeof(double) ? 128 : 256;

// For such a leaf, with no proposal: what complete_qr gives after a rejected one.
template <Scalar T>
void factor_short_qr(Queue& queue, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v, DeviceMatrix<T> t,
                     Same<Real<T>> negligible = 0);

// Makes a leaf an upper triangle with a real diagonal, if that drops no real or imaginary part above `negligible`.
template <Scalar T>
void drop_tails(HostMatrix<T> a, Same<Real<T>> negligible) {
    const auto kept = [&](Index i, Index j) { return T{i == j ? std::real(a(i, j)) : 0}; };
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = j; i < a.rows; ++i) {
            const T dropped = a(i, j) - kept(i, j);
            if (!(std::abs(std::real(dropped)) <= negligible && std::abs(std::imag(dropped)) <= negligible)) return;
        }
    }
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = j; i < a.rows; ++i) a(i, j) = kept(i, j);
    }
}

}  // namespace tandem::device
