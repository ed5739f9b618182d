// The steps of Francis's QR iteration with two shifts at a time. Complex matrices take the same steps as real ones.
#pragma once

#include "device/nonsymmetric/arithmetic.hpp"

namespace tandem::kernels::nonsymmetric {

// The roots of (x - first)(x - second) + imaginary^2, so that a real matrix has real numbers for a conjugate pair.
template <typename E>
struct ShiftPair {
    static constexpr int elements = 3;

    E first;
    E second;
    E imaginary;
};

template <typename E>
struct Triple {
    E x0;
    E x1;
    E x2;
};

// A multiple of the first column of that polynomial in H(k:, k:), which has at least three rows.
template <typename E, typename Matrix>
TANDEM_HOST_DEVICE Triple<E> first_column(const Matrix& h, int k, const ShiftPair<E>& shifts) {
    const E a = h(k, k) - shifts.first;
    const E b = h(k, k) - shifts.second;
    const RealOf<E> scale = size_of(b) + size_of(shifts.imaginary) + size_of(h(k + 1, k));
    if (scale == 0) return {E{}, E{}, E{}};
    const E below = h(k + 1, k) / scale;
    return {a * (b / scale) + shifts.imaginary * (shifts.imaginary / scale) + h(k, k + 1) * below,
            below * (a + (h(k + 1, k + 1) - shifts.second)), below * h(k + 2, k + 1)};
}

// Q = I - v t, where v is the column (1, v1, v2) and t is the row tau v^H. All zeros are the identity.
template <typename E>
struct BulgeReflector {
    static constexpr int elements = 5;

    E v1;
    E v2;
    E t0;
    E t1;
    E t2;

    // Q^H takes x to (beta, 0, 0).
    TANDEM_HOST_DEVICE static BulgeReflector of(const Triple<E>& x, E& beta) {
        using Squares = SumOfSquares<RealOf<E>>;
        const RealOf<E> tail = squared_modulus(x.x1) + squared_modulus(x.x2);
        const RealOf<E> squares = tail + squared_modulus(x.x0);
        if (tail > 0 && Squares::is_ordinary(squares)) return of(x, Householder<E>::of(x.x0, squares, 1), beta);
        return of(x, Householder<E>::of(x.x0, Squares::of(x.x1) + Squares::of(x.x2)), beta);
    }

    TANDEM_HOST_DEVICE static BulgeReflector of(const Triple<E>& x) {
        E beta;
        return of(x, beta);
    }

    // x = x Q for a row x.
    constexpr void apply(E& x0, E& x1, E& x2) const {
        const E sum = x0 + x1 * v1 + x2 * v2;
        x0 = x0 - sum * t0;
        x1 = x1 - sum * t1;
        x2 = x2 - sum * t2;
    }

    // Its apply() is x = Q^H x for a column x.
    constexpr BulgeReflector conjugated() const { return {conj(v1), conj(v2), conj(t0), conj(t1), conj(t2)}; }

private:
    TANDEM_HOST_DEVICE static BulgeReflector of(const Triple<E>& x, const Householder<E>& h, E& beta) {
        const E v1 = h.entry(x.x1);
        const E v2 = h.entry(x.x2);
        beta = from_real<E>(h.beta);
        return {v1, v2, h.tau, h.tau * conj(v1), h.tau * conj(v2)};
    }
};

// Whether H(k, k - 1) can be set to zero. The second test spares the small eigenvalues of a graded matrix (Ahues and
// Tisseur, 1997).
template <typename E>
TANDEM_HOST_DEVICE bool is_negligible(MatrixRef<E> h, Index k) {
    using R = RealOf<std::remove_const_t<E>>;
    const R below = size_of(h(k, k - 1));
    if (below <= least_divisor<R>) return true;
    R nearby = size_of(h(k - 1, k - 1)) + size_of(h(k, k));
    if (nearby == 0) nearby = (k > 1 ? size_of(h(k - 1, k - 2)) : 0) + (k + 1 < h.rows ? size_of(h(k + 1, k)) : 0);
    if (!(below <= ulp<R> * nearby)) return false;

    const R above = size_of(h(k - 1, k));
    const R last = size_of(h(k, k));
    const R gap = size_of(h(k - 1, k - 1) - h(k, k));
    const R scale = larger(below, above) + larger(last, gap);
    const R coupling = smaller(below, above) * (larger(below, above) / scale);
    return coupling <= larger(least_divisor<R>, ulp<R> * smaller(last, gap) * (larger(last, gap) / scale));
}

}  // namespace tandem::kernels::nonsymmetric
