// The leaves of divide and conquer, by the implicit QL method with Wilkinson's shift.
//
// Each row of the eigenvectors is a task of its own, which repeats the work on the tridiagonal matrix. That costs the
// lanes of a warp nothing, and they need not communicate.
#pragma once

#include "core/scalar.hpp"
#include "device/tridiagonal/arithmetic.hpp"

namespace tandem::tridiagonal {

inline constexpr int widest_leaf = 32;

template <typename R>
class Leaf {
public:
    // The rows from `begin` on, less the rank-one terms that join them to their neighbours.
    template <typename Vector>
    TANDEM_HOST_DEVICE Leaf(Vector d, Vector e, Index begin, int size, int row) : size_(size) {
        for (int i = 0; i < size; ++i) {
            d_[i] = d[begin + i];
            e_[i] = coupling(d, e, begin + i + 1);
            z_[i] = i == row ? 1 : 0;
        }
        d_[0] -= fabs(coupling(d, e, begin));
        d_[size - 1] -= fabs(e_[size - 1]);
        e_[size - 1] = 0;
    }

    // What joins rows i - 1 and i: zero at the ends, and where the matrix splits.
    template <typename Vector>
    static TANDEM_HOST_DEVICE R coupling(Vector d, Vector e, Index i) {
        return i == 0 || i == d.size || splits<R>(e[i - 1], d[i - 1], d[i]) ? 0 : e[i - 1];
    }

    TANDEM_HOST_DEVICE void solve() {
        for (int first = 0, last = 0; first < size_; first = ++last) {
            while (e_[last] != 0) ++last;
            if (last > first) solve_unreduced(first, last);
        }
        R excess = -1;  // of the row's squared norm, which the rotations' errors have moved
        for (int j = 0; j < size_; ++j) excess = fma(z_[j], z_[j], excess);
        for (int j = 0; j < size_; ++j) z_[j] -= z_[j] * excess / 2;
    }

    TANDEM_HOST_DEVICE R value(int j) const { return d_[j]; }
    TANDEM_HOST_DEVICE R entry(int j) const { return z_[j]; }

    // The place of eigenvalue j in ascending order.
    TANDEM_HOST_DEVICE int rank(int j) const {
        int smaller = 0;
        for (int i = 0; i < size_; ++i) smaller += d_[i] < d_[j] || (d_[i] == d_[j] && i < j);
        return smaller;
    }

private:
    // Convergence is global, and at worst linear (Hoffmann and Parlett, 1978). This bound is for NaN alone.
    static constexpr int most_sweeps = 16 * std::numeric_limits<R>::digits;

    struct Rotation {
        R cosine;
        R sine;
        R length;
    };

    // Of numbers that are not much above 1.
    static TANDEM_HOST_DEVICE Rotation rotation(R x, R y) {
        if (x * x + y * y < tiny<R> / ulp<R>) {
            if (y == 0) return {1, 0, x};
            const R scale = unit_scale(fmax(fabs(x), fabs(y)));
            const R length = sqrt(x * scale * (x * scale) + y * scale * (y * scale));
            return {x * scale / length, y * scale / length, length / scale};
        }
        const R length = sqrt(x * x + y * y);
        return {x / length, y / length, length};
    }

    TANDEM_HOST_DEVICE void solve_unreduced(int first, int last) {
        R largest = 0;
        for (int i = first; i <= last; ++i) largest = fmax(largest, fmax(fabs(d_[i]), fabs(e_[i])));
        const R scale = unit_scale(largest);
        for (int i = first; i <= last; ++i) {
            d_[i] *= scale;
            e_[i] *= scale;
        }
        if (fabs(d_[last]) < fabs(d_[first])) reverse(first, last);  // a graded matrix converges at its small end

        for (int top = first; top < last; ++top) {
            for (int count = 0; count < most_sweeps; ++count) {
                int bottom = top;
                while (bottom < last && !has_converged(bottom)) ++bottom;
                e_[bottom] = 0;
                if (bottom == top) break;
                if (bottom == top + 1) {
                    solve_pair(top);
                } else {
                    sweep(top, bottom);
                }
            }
        }
        for (int i = first; i <= last; ++i) d_[i] *= 1 / scale;
    }

    // The floor of ulp^2 keeps a sweep's bulge from underflowing.
    TANDEM_HOST_DEVICE bool has_converged(int i) const {
        constexpr R square = ulp<R> * ulp<R>;
        return e_[i] * e_[i] <= square / 4 * fabs(d_[i] * d_[i + 1]) + square * square;
    }

    TANDEM_HOST_DEVICE void reverse(int first, int last) {
        const auto mirror = [](R* x, int i, int j) {
            for (; i < j; ++i, --j) {
                const R kept = x[i];
                x[i] = x[j];
                x[j] = kept;
            }
        };
        mirror(d_, first, last);
        mirror(z_, first, last);
        mirror(e_, first, last - 1);
    }

    // Of the smaller angle that makes rows i and i + 1 diagonal.
    TANDEM_HOST_DEVICE R tangent(int i) const {
        const R half_gap = (d_[i + 1] - d_[i]) / 2;
        return e_[i] / (half_gap + copysign(sqrt(half_gap * half_gap + e_[i] * e_[i]), half_gap));
    }

    TANDEM_HOST_DEVICE void solve_pair(int i) {
        const R t = tangent(i);
        const Rotation givens = rotation(1, t);
        const R upper = z_[i];
        z_[i] = givens.cosine * upper - givens.sine * z_[i + 1];
        z_[i + 1] = givens.sine * upper + givens.cosine * z_[i + 1];
        d_[i] -= t * e_[i];
        d_[i + 1] += t * e_[i];
        e_[i] = 0;
    }

    TANDEM_HOST_DEVICE void sweep(int top, int bottom) {
        const R shift = d_[top] - tangent(top) * e_[top];
        Rotation givens{1, 1, 0};
        R pivot = d_[bottom] - shift;
        R moved = 0;  // from the diagonal entry in hand to the one below
        R carried = z_[bottom];
        for (int i = bottom - 1; i >= top; --i) {
            const R beside = givens.cosine * e_[i];
            givens = rotation(pivot, givens.sine * e_[i]);
            if (i + 1 < bottom) e_[i + 1] = givens.length;
            const R lower = d_[i + 1] - moved;
            const R mixed = (d_[i] - lower) * givens.sine + 2 * givens.cosine * beside;
            moved = givens.sine * mixed;
            d_[i + 1] = lower + moved;
            pivot = givens.cosine * mixed - beside;
            z_[i + 1] = givens.sine * z_[i] + givens.cosine * carried;
            carried = givens.cosine * z_[i] - givens.sine * carried;
        }
        d_[top] -= moved;
        e_[top] = pivot;
        z_[top] = carried;
    }

    int size_;
    R d_[widest_leaf];
    R e_[widest_leaf];
    R z_[widest_leaf];
};

// One row of the leaf that starts at `begin`: its part of device::solve_leaves.
template <typename R, typename Vector, typename Matrix>
TANDEM_HOST_DEVICE void solve_leaf_row(Vector d, Vector e, Index begin, int size, int row, R* values, R* couplings,
                                       Matrix vectors) {
    Leaf<R> leaf(d, e, begin, size, row);
    leaf.solve();
    for (int j = 0; j < size; ++j) vectors(begin + row, leaf.rank(j)) = leaf.entry(j);
    values[begin + leaf.rank(row)] = leaf.value(row);
    if (row == 0) couplings[begin] = Leaf<R>::coupling(d, e, begin);
}

}  // namespace tandem::tridiagonal
