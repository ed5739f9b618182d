// Finds the next pivots of a QR with greedy column pivoting, without changing the matrix.
//
// Those pivots are the ones of Cholesky's factorization of A^H A with diagonal pivoting, whose step needs only the
// pivot's row of A^H A. One pass over A gives the rows of many candidates, the columns that are longest at the time.
// Steps then follow, each of which shortens every column, until the longest is not a candidate.
//
// Every column counts as scaled to norm 1, so that no square leaves the range. Its length is then known to about
// eps (1 + |w|^2) in the square, where w holds its coefficients in the pivots so far. A search ends before a column for
// which that is too coarse could be the longest. The next one starts from the updated matrix, with fresh norms.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "device/element.hpp"

namespace tandem::pivoting {

using kernels::MatrixRef;
using kernels::RealOf;

// A squared length is trusted from so many times 1 + |w|^2. About 8 sqrt(eps), so that it keeps half of its digits, as
// in LAPACK (Drmac and Bujanovic, 2008).
template <typename R>
inline constexpr R least_trusted = sizeof(R) == sizeof(float) ? 0x1p-8 : 0x1p-23;

// The candidates are the best among the winners of so many groups of columns. It is a prime, so that the columns of a
// periodic structure spread over the groups.
inline constexpr int groups = 509;

inline constexpr std::int32_t no_column = -1;

template <typename E>
constexpr RealOf<E> square_of(E x) {
    return kernels::real_part(x * kernels::conj(x));
}

template <typename E>
struct Column {
    // A subnormal column cannot be scaled accurately. It is taken to be orthogonal to all others.
    constexpr bool is_negligible() const { return norm < std::numeric_limits<RealOf<E>>::min(); }

    constexpr RealOf<E> uncertainty() const { return least_trusted<RealOf<E>> * (1 + square_of(growth)); }

    E growth;               // a sum of w's entries, with signs that make it large, as in LINPACK's estimator
    RealOf<E> norm;         // at the search's start
    RealOf<E> left;         // the share of the squared norm that is orthogonal to the pivots so far
    RealOf<E> length;       // of that part, or if it is not trusted, the most that it could be
    std::int32_t position;  // after the swaps so far
    std::int32_t slot;      // among the candidates, if it is one
};

// A column's claim to be the next pivot. As in LAPACK, the first of equal columns wins.
struct alignas(16) Bid {
    static constexpr Bid none() { return {-1, no_column, no_column}; }

    // Without branches, which would keep a kernel's loads from overlapping.
    constexpr bool beats(Bid other) const {
        return (length > other.length) | ((length == other.length) & (position < other.position));
    }

    // The better of two, so that the reductions for sums serve.
    friend constexpr Bid operator+(Bid a, Bid b) {
        const bool second = b.beats(a);
        return {second ? b.length : a.length, second ? b.column : a.column, second ? b.position : a.position};
    }

    double length;
    std::int32_t column;
    std::int32_t position;
};

struct Status {
    std::int32_t pivots;
    std::int32_t has_ended;  // otherwise it waits for new candidates
};

enum class Next { step, new_candidates, end };

template <typename E>
struct Search {
    using R = RealOf<E>;

    TANDEM_HOST_DEVICE void begin(Index j, R norm) const {
        columns[j] = {E{}, norm, 1, norm, static_cast<std::int32_t>(j), 0};
        if (j == 0) *status = {0, 0};
    }

    // With k pivots chosen.
    TANDEM_HOST_DEVICE Bid bid(Index j, int k) const {
        const Column<E>& column = columns[j];
        return column.position < k ? Bid::none() : Bid{column.length, static_cast<std::int32_t>(j), column.position};
    }

    // `winners` has room for a bid from each group.
    template <typename Block>
    TANDEM_HOST_DEVICE void nominate(const Block& block, Bid* winners) const {
        const int k = status->pivots;
        const int used = r.rows < groups ? static_cast<int>(r.rows) : groups;
        block.for_each(used, [&](int group) {
            Bid best = Bid::none();
            TANDEM_UNROLL(4)
            for (Index j = group; j < r.rows; j += groups) best = best + bid(j, k);
            winners[group] = best;
            if (group < products.rows) candidates[group] = no_column;
        });
        block.for_each(used, [&](int group) {
            const Bid own = winners[group];
            int rank = 0;
            TANDEM_UNROLL(8)
            for (int other = 0; other < used; ++other) rank += winners[other].beats(own) ? 1 : 0;
            if (own.column == no_column || rank >= products.rows) return;
            candidates[rank] = own.column;
            columns[own.column].slot = rank;
        });
    }

    // Entry i of a candidate, scaled to norm 1.
    TANDEM_HOST_DEVICE E candidate_entry(MatrixRef<const E> a, Index i, Index slot) const {
        const std::int32_t j = candidates[slot];
        return j == no_column || columns[j].is_negligible() ? E{} : a(i, j) / columns[j].norm;
    }

    TANDEM_HOST_DEVICE Next judge(const Bid& best, int k) const {
        if (k == r.cols) return Next::end;
        const Column<E>& pivot = columns[best.column];
        if (!(pivot.left >= pivot.uncertainty())) return Next::end;
        return pivot.is_negligible() || candidates[pivot.slot] == best.column ? Next::step : Next::new_candidates;
    }

    // Column j's part in step k. It writes nothing that another column's part reads. `batch` loads go out together.
    template <int batch>
    TANDEM_HOST_DEVICE void step(Index j, const Bid& best, int k) const {
        Column<E>& column = columns[j];
        const Column<E>& pivot = columns[best.column];
        if (j == best.column) {
            column.position = k;
            swaps[k] = static_cast<Pivot>(first + best.position + 1);
        }
        if (j == best.column || column.position < k) return;
        if (column.position == k) column.position = best.position;
        if (column.is_negligible() || pivot.is_negligible()) {
            r(j, k) = E{};
            return;
        }

        const E cosine = products(pivot.slot, j) / column.norm;
        const R diagonal = std::sqrt(pivot.left);
        const E entry = (cosine - shared_part<batch>(best.column, j, k)) / diagonal;
        const R size = std::sqrt(square_of(pivot.growth));
        const E sign = size > least_trusted<R> ? pivot.growth / size : kernels::from_real<E>(1);
        column.growth = column.growth - (sign + pivot.growth) * entry / diagonal;
        column.left -= square_of(entry);
        column.length = column.norm * std::sqrt(std::fmax(column.left, column.uncertainty()));
        r(j, k) = entry;
    }

    // What the first k rows of R hold of the product of columns p and j.
    template <int batch>
    TANDEM_HOST_DEVICE E shared_part(Index p, Index j, int k) const {
        E sum{};
        for (int top = 0; top < k; top += batch) {
            E left[batch];
            E right[batch];
            TANDEM_UNROLL()
            for (int i = 0; i < batch; ++i) {
                const int row =
                    top + i < k ? top + i : k - 1;  // a load under a condition would wait for the one before
                left[i] = r(p, row);
                right[i] = r(j, row);
            }
            TANDEM_UNROLL()
            for (int i = 0; i < batch; ++i)
                kernels::add_product(sum, kernels::conj(left[i]) * R(top + i < k ? 1 : 0), right[i]);
        }
        return sum;
    }

    Column<E>* columns;
    std::int32_t* candidates;
    MatrixRef<E> products;  // C^H A, where C holds the scaled candidates
    MatrixRef<E> r;         // the transpose of the scaled columns' R, with a column for each pivot that is wanted
    Pivot* swaps;
    Status* status;
    Index first;  // the place of column 0 in the whole matrix
};

}  // namespace tandem::pivoting
