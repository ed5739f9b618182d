// The symmetric tridiagonal eigenproblem on the host's LAPACK.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

#include "core/matrix.hpp"
#include "host/rank_one_merge.hpp"

namespace tandem::host {

// The off-diagonal has a spare last element.
template <Scalar R>
struct Tridiagonal {
    HostVector<R> diagonal;
    HostVector<R> off_diagonal;

    Index order() const { return diagonal.size; }
    Tridiagonal operator()(Range range) const { return {diagonal(range), off_diagonal(range)}; }
};

// The eigenvalues replace the diagonal. Returns info.
template <Scalar R>
int sterf(const Lapack& lapack, Tridiagonal<R> t) {
    return lapack.call_for_info<R>(Symbol::sterf, t.order(), t.diagonal.data, t.off_diagonal.data);
}

// Cuppen's divide and conquer. LAPACK's stedc visits its tree on one thread, and its secular equations are serial. Here
// it solves only the pieces, side by side. The merges above them share the threads, and leave their products to the
// caller.
template <Scalar R>
class DivideAndConquer {
public:
    using Rotate = std::function<void(const Rotation<R>&)>;

    static constexpr Index work_size(Index n) { return 1 + 4 * n + n * n; }

    // Pieces are halved until there is one for each thread, or until they are no larger than `piece`.
    DivideAndConquer(const Lapack& lapack, Index threads, Index piece, Rotate rotate)
        : lapack_(lapack), threads_(threads), piece_(piece), rotate_(std::move(rotate)) {}

    // The eigenvalues replace the diagonal, and the n x n eigenvectors fill the start of `work`. Z is an n x n matrix
    // of zeros, which is used up. Returns info.
    int solve(Tridiagonal<R> t, HostMatrix<R> z, HostVector<R> work) const {
        const Index n = t.order();
        Tree tree;
        divide({0, n}, falls_apart(t) ? 1 : threads_, tree);

        const int exponent = tree.merges.empty() ? 0 : norm_exponent(t);  // deflation presumes a norm near 1
        for (Index i = 0; i < n; ++i) t.diagonal[i] = std::ldexp(t.diagonal[i], -exponent);
        for (Index i = 0; i < n - 1; ++i) t.off_diagonal[i] = std::ldexp(t.off_diagonal[i], -exponent);

        std::vector<Index> ascending(n);
        if (const int info = conquer(tree, t, z, work, {ascending.data(), n})) return info;

        const std::vector<R> values(t.diagonal.data, t.diagonal.data + n);
        in_parallel({0, n}, threads_, piece_, [&](Range cols) {
            for (Index j = cols.begin; j < cols.end; ++j) {
                t.diagonal[j] = std::ldexp(values[ascending[j] - 1], exponent);
                std::copy_n(&z(0, ascending[j] - 1), n, &work[j * n]);
            }
        });
        return 0;
    }

private:
    struct Tree {
        std::vector<Range> pieces;
        std::vector<Range> merges;  // children first
    };

    // stedc then scales each part for itself, which keeps the small eigenvalues of a graded matrix.
    static bool falls_apart(Tridiagonal<R> t) {
        for (Index i = 0; i < t.order() - 1; ++i) {
            const R scale = std::sqrt(std::abs(t.diagonal[i])) * std::sqrt(std::abs(t.diagonal[i + 1]));
            if (std::abs(t.off_diagonal[i]) <= std::numeric_limits<R>::epsilon() / 2 * scale) return true;
        }
        return false;
    }

    static int norm_exponent(Tridiagonal<R> t) {
        R largest = std::abs(t.diagonal[0]);
        for (Index i = 1; i < t.order(); ++i) {
            largest = std::max({largest, std::abs(t.diagonal[i]), std::abs(t.off_diagonal[i - 1])});
        }
        return std::ilogb(largest);
    }

    static Index middle(Range range) { return range.begin + range.size() / 2; }

    void divide(Range range, Index threads, Tree& tree) const {
        if (threads < 2 || range.size() <= piece_) return tree.pieces.push_back(range);
        divide({range.begin, middle(range)}, threads / 2, tree);
        divide({middle(range), range.end}, threads / 2, tree);
        tree.merges.push_back(range);
    }

    // The eigenpairs end up unsorted. `ascending` lists them in order, counted from 1.
    int conquer(const Tree& tree, Tridiagonal<R> t, HostMatrix<R> z, HostVector<R> work,
                HostVector<Index> ascending) const {
        for (const Range merge : tree.merges) {
            const Index cut = middle(merge);
            for (const Index i : {cut - 1, cut}) t.diagonal[i] -= std::abs(t.off_diagonal[cut - 1]);
        }
        std::atomic<int> failure = 0;
        in_parallel({0, std::ssize(tree.pieces)}, threads_, 1, [&](Range share) {
            for (Index k = share.begin; k < share.end; ++k) {
                const Range piece = tree.pieces[k];
                const HostVector<R> own = work({work_size(piece.begin) - (k == 0), work_size(piece.end)});
                std::iota(&ascending[piece.begin], &ascending[piece.begin] + piece.size(), 1);
                if (const int info = stedc(t(piece), z(piece, piece), own)) failure = info;
            }
        });
        for (const Range merge : tree.merges) {
            if (failure != 0) break;
            RankOneMerge<R> halves(lapack_, threads_, t.diagonal(merge), z(merge, merge), merge.size() / 2, work);
            failure = halves.run(t.off_diagonal[middle(merge) - 1], ascending(merge), rotate_);
        }
        return failure;
    }

    int stedc(Tridiagonal<R> t, HostMatrix<R> z, HostVector<R> work) const {
        std::vector<Index> integers(3 + 5 * t.order());
        return lapack_.call_for_info<R>(Symbol::stedc, 'I', t.order(), t.diagonal.data, t.off_diagonal.data, z.data,
                                        z.ld, work.data, work.size, integers.data(), std::ssize(integers));
    }

    const Lapack& lapack_;
    Index threads_;
    Index piece_;
    Rotate rotate_;
};

}  // namespace tandem::host
