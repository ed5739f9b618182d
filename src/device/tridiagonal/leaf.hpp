// The leaves of divide and conquer, by Jacobi's method, which keeps small eigenvalues however the rows are graded
// (Demmel and Veselic, 1992).
//
// Each row of the eigenvectors is a task of its own, which repeats the work on the matrix. That costs the lanes of a
// warp nothing, and they need not communicate. Every loop has a fixed length, so the matrix stays in registers.
#pragma once

#include "device/tridiagonal/tear.hpp"

namespace tandem::tridiagonal {

inline constexpr int widest_leaf = 4;
inline constexpr int most_jacobi_sweeps = 256;  // each makes a rotation and a few dozen suffice, so this is for NaN

template <typename Work>
TANDEM_HOST_DEVICE void for_each_pair(Work work) {
    TANDEM_UNROLL()
    for (int p = 0; p < widest_leaf; ++p) {
        TANDEM_UNROLL()
        for (int q = p + 1; q < widest_leaf; ++q) work(p, q);
    }
}

// Where rounding errors have moved it.
template <typename R, int size>
TANDEM_HOST_DEVICE void restore_unit_norm(R (&row)[size]) {
    R excess = -1;
    for (const R x : row) excess = fma(x, x, excess);
    for (R& x : row) x -= x * excess / 2;
}

template <typename R>
class Leaf {
public:
    // The rows from `begin` on, less what the tears at both ends have taken, and filled up with zeros.
    template <typename Vector>
    TANDEM_HOST_DEVICE Leaf(Vector d, Vector e, Index begin, int size, int row, R from_first, R from_last)
        : size_(size) {
        R largest = 0;
        TANDEM_UNROLL()
        for (int i = 0; i < order; ++i) {
            d_[i] = i < size ? d[begin + i] - (i == 0 ? from_first : 0) - (i == size - 1 ? from_last : 0) : 0;
            z_[i] = i == row ? 1 : 0;
            if (i > 0) off(i - 1, i) = i < size ? coupling_before<R>(d, e, begin + i) : 0;
            if (i > 0 && off(i - 1, i) != 0) largest = fmax(largest, fmax(fabs(d_[i - 1]), fabs(d_[i])));
            if (i > 0) largest = fmax(largest, fabs(off(i - 1, i)));
        }
        scale_ = merge_scale(largest);
    }

    // The largest entries go first. Before that, a large row's diagonal may be small, and would mix it with a small
    // row.
    TANDEM_HOST_DEVICE void solve() {
        for (int sweep = 0; sweep < most_jacobi_sweeps; ++sweep) {
            R largest = 0;
            for_each_pair([&](int p, int q) { largest = fmax(largest, remainder(p, q)); });
            if (largest == 0) break;
            for_each_pair([&](int p, int q) {
                if (remainder(p, q) >= largest / 4) annihilate(p, q);
            });
        }
        restore_unit_norm(z_);
    }

    TANDEM_HOST_DEVICE R value(int j) const { return d_[j]; }
    TANDEM_HOST_DEVICE R entry(int j) const { return z_[j]; }

    // The place of eigenvalue j in ascending order.
    TANDEM_HOST_DEVICE int rank(int j, Ties ties) const {
        int smaller = 0;
        TANDEM_UNROLL()
        for (int i = 0; i < order; ++i) {
            const bool wins_tie = ties == Ties::upper_first ? i < j : i > j;
            smaller += i < size_ && (d_[i] < d_[j] || (d_[i] == d_[j] && wins_tie));
        }
        return smaller;
    }

private:
    static constexpr int order = widest_leaf;

    TANDEM_HOST_DEVICE R& off(int i, int j) { return i < j ? off_[i][j] : off_[j][i]; }

    // The entry's scaled size, or zero if it is negligible beside its two diagonal entries.
    TANDEM_HOST_DEVICE R remainder(int p, int q) {
        const R x = off(p, q) * scale_;
        return x * x > fmax(tiny<R>, ulp<R> * ulp<R> / 4 * fabs(d_[p] * scale_ * (d_[q] * scale_))) ? fabs(x) : 0;
    }

    TANDEM_HOST_DEVICE void annihilate(int p, int q) {
        const R x = off(p, q) * scale_;
        const R half_gap = (d_[q] - d_[p]) * scale_ / 2;
        const R tangent = x / (half_gap + copysign(sqrt(half_gap * half_gap + x * x), half_gap));
        const R cosine = 1 / sqrt(1 + tangent * tangent);
        const R sine = tangent * cosine;
        const auto rotate = [&](R& first, R& second) {
            const R kept = first;
            first = cosine * kept - sine * second;
            second = sine * kept + cosine * second;
        };
        d_[p] -= tangent * off(p, q);
        d_[q] += tangent * off(p, q);
        off(p, q) = 0;
        rotate(z_[p], z_[q]);
        TANDEM_UNROLL()
        for (int i = 0; i < order; ++i) {
            if (i != p && i != q) rotate(off(i, p), off(i, q));
        }
    }

    int size_;
    R scale_;  // for squares
    R d_[order];
    R off_[order][order]{};  // above the diagonal
    R z_[order];
};

// One row of the leaf that starts at `begin`: its part of device::solve_leaves.
template <typename R, typename Vector, typename Matrix>
TANDEM_HOST_DEVICE void solve_leaf_row(Vector d, Vector e, Index begin, int size, int row, Ties ties, R* values,
                                       Tear<R>* tears, Matrix vectors) {
    const Tear<R> tear = tear_before<R>(d, e, begin);
    Leaf<R> leaf(d, e, begin, size, row, tear.below(), tear_before<R>(d, e, begin + size).above());
    leaf.solve();
    TANDEM_UNROLL()
    for (int j = 0; j < widest_leaf; ++j) {
        if (j < size) vectors(begin + row, leaf.rank(j, ties)) = leaf.entry(j);
        if (j == row) values[begin + leaf.rank(j, ties)] = leaf.value(j);
    }
    if (row == 0) tears[begin] = tear;
}

}  // namespace tandem::tridiagonal
