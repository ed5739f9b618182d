// The leaves of bidiagonal divide and conquer, by two-sided Jacobi rotations (Kogbetliantz, 1955). Both sets of vectors
// are products of rotations, so they are orthogonal even where the leaf is singular.
//
// As in tridiagonal/leaf.hpp, each row of the vectors is a task that repeats the work on the matrix, in registers.
#pragma once

#include "device/tridiagonal/leaf.hpp"

namespace tandem::bidiagonal {

template <typename R>
struct Rotation {
    R cosine;
    R sine;

    // That turns (x, y) into (+-length, 0). The scaling keeps the digits of subnormal numbers.
    static TANDEM_HOST_DEVICE Rotation onto_first(R x, R y) {
        if (y == 0) return {1, 0};
        const R scale = tridiagonal::unit_scale(std::fmax(std::fabs(x), std::fabs(y)));
        x *= scale;
        y *= scale;
        const R length = std::copysign(std::sqrt(x * x + y * y), x);
        R unit[]{x / length, y / length};
        tridiagonal::restore_unit_norm(unit);
        return {unit[0], unit[1]};
    }

    TANDEM_HOST_DEVICE void apply(R& x, R& y) const {
        const R kept = x;
        x = cosine * kept + sine * y;
        y = cosine * y - sine * kept;
    }
};

template <typename R>
class Leaf {
public:
    // The rows from `begin` on, filled up with zeros. Unless the matrix ends here, the last row is left to a merge.
    template <typename Vector>
    TANDEM_HOST_DEVICE Leaf(Vector d, Vector e, Index begin, int size, int row)
        : rows_(begin + size == d.size ? size : size - 1) {
        TANDEM_UNROLL()
        for (int i = 0; i < order; ++i) {
            if (i < rows_) a_[i][i] = d[begin + i];
            if (i > 0 && i < rows_) a_[i - 1][i] = e[begin + i - 1];
            u_[i] = i == row ? 1 : 0;
            v_[i] = i == row && i < rows_ ? 1 : 0;
        }
        if (rows_ < size) clear_last_column(e[begin + rows_ - 1], row);
    }

    // The largest entries go first, as in the tridiagonal leaves.
    TANDEM_HOST_DEVICE void solve() {
        R norm = 0;
        TANDEM_UNROLL()
        for (int i = 0; i < order; ++i) {
            norm = std::fmax(norm, std::fabs(a_[i][i]));
            if (i > 0) norm = std::fmax(norm, std::fabs(a_[i - 1][i]));
        }
        scale_ = tridiagonal::merge_scale(norm);

        for (int sweep = 0; sweep < tridiagonal::most_jacobi_sweeps; ++sweep) {
            R largest = 0;
            tridiagonal::for_each_pair([&](int p, int q) { largest = std::fmax(largest, remainder(p, q)); });
            if (largest == 0) break;
            tridiagonal::for_each_pair([&](int p, int q) {
                if (remainder(p, q) >= largest / 4) annihilate(p, q);
            });
        }
        tridiagonal::restore_unit_norm(u_);
        tridiagonal::restore_unit_norm(v_);
    }

    TANDEM_HOST_DEVICE R value(int j) const { return std::fabs(a_[j][j]); }
    TANDEM_HOST_DEVICE R left(int j) const { return a_[j][j] < 0 ? -u_[j] : u_[j]; }
    TANDEM_HOST_DEVICE R right(int j) const { return v_[j]; }

    // The place of value j in descending order.
    TANDEM_HOST_DEVICE int rank(int j) const {
        int before = 0;
        TANDEM_UNROLL()
        for (int i = 0; i < order; ++i) before += i < j ? value(i) >= value(j) : value(i) > value(j);
        return before;
    }

private:
    static constexpr int order = tridiagonal::widest_leaf;

    // Chases that column's one entry up and out, which leaves a square bidiagonal matrix and a null vector.
    TANDEM_HOST_DEVICE void clear_last_column(R entry, int row) {
        R null = row == rows_ ? 1 : 0;
        TANDEM_UNROLL()
        for (int p = order - 2; p >= 0; --p) {
            if (p >= rows_) continue;
            const auto rotation = Rotation<R>::onto_first(a_[p][p], entry);
            rotation.apply(a_[p][p], entry);
            rotation.apply(v_[p], null);
            entry = 0;
            if (p > 0) rotation.apply(a_[p - 1][p], entry);
        }
        TANDEM_UNROLL()
        for (int i = 0; i < order; ++i) v_[i] = i == rows_ ? null : v_[i];
    }

    TANDEM_HOST_DEVICE R scaled(int i, int j) const { return a_[i][j] * scale_; }

    // The scaled size of a pair of entries, or zero if they are negligible beside their two diagonal entries.
    TANDEM_HOST_DEVICE R remainder(int p, int q) const {
        constexpr R ulp = tridiagonal::ulp<R>;
        const R x = std::fmax(std::fabs(scaled(p, q)), std::fabs(scaled(q, p)));
        return x * x > std::fmax(tridiagonal::tiny<R>, ulp * ulp / 4 * std::fabs(scaled(p, p) * scaled(q, q))) ? x : 0;
    }

    // One rotation makes the two columns of the 2 x 2 block orthogonal, and another lays the longer along its axis.
    TANDEM_HOST_DEVICE void annihilate(int p, int q) {
        const auto dot = [&](int i, int j) { return scaled(p, i) * scaled(p, j) + scaled(q, i) * scaled(q, j); };
        const R half_gap = (dot(p, p) - dot(q, q)) / 2;
        const R product = dot(p, q);
        const auto right =
            Rotation<R>::onto_first(half_gap + std::copysign(std::hypot(half_gap, product), half_gap), product);
        TANDEM_UNROLL()
        for (auto& row : a_) right.apply(row[p], row[q]);
        right.apply(v_[p], v_[q]);

        const bool first_is_longer = half_gap >= 0;
        const auto left =
            Rotation<R>::onto_first(first_is_longer ? a_[p][p] : a_[q][q], first_is_longer ? a_[q][p] : -a_[p][q]);
        TANDEM_UNROLL()
        for (int j = 0; j < order; ++j) left.apply(a_[p][j], a_[q][j]);
        left.apply(u_[p], u_[q]);
        a_[p][q] = a_[q][p] = 0;
    }

    int rows_;
    R scale_ = 1;  // for squares
    R a_[order][order]{};
    R u_[order];
    R v_[order];
};

// One row of the leaf that starts at `begin`: its part of device::solve_bidiagonal_leaves.
template <typename R, typename Vector, typename Matrix>
TANDEM_HOST_DEVICE void solve_leaf_row(Vector d, Vector e, Index begin, int size, int row, R* values, Matrix u,
                                       Matrix v) {
    Leaf<R> leaf(d, e, begin, size, row);
    leaf.solve();
    TANDEM_UNROLL()
    for (int j = 0; j < tridiagonal::widest_leaf; ++j) {
        if (j >= size) continue;
        const int rank = leaf.rank(j);
        u(begin + row, rank) = leaf.left(j);
        v(begin + row, rank) = leaf.right(j);
        if (j == row) values[begin + rank] = leaf.value(j);
    }
}

}  // namespace tandem::bidiagonal
