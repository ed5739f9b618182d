// The symmetric tridiagonal eigenproblem on the host's LAPACK.
#pragma once

#include <algorithm>
#include <cmath>
#include <future>
#include <limits>
#include <numeric>
#include <vector>

#include "core/matrix.hpp"
#include "host/lapack.hpp"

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

// Cuppen's divide and conquer. LAPACK's stedc visits its tree on one thread, and spends most of its time in the secular
// equations, which are serial. Here the top levels of the tree run side by side: stedc solves the pieces, and laed1
// merges them.
template <Scalar R>
class DivideAndConquer {
public:
    static constexpr Index work_size(Index n) { return 1 + 4 * n + n * n; }

    // Pieces are halved until there are `threads` of them, or until they are no larger than `piece`.
    DivideAndConquer(const Lapack& lapack, Index threads, Index piece)
        : lapack_(lapack), threads_(threads), piece_(piece) {}

    // The eigenvalues replace the diagonal, and the n x n eigenvectors fill the start of `work`. `zeros` is an n x n
    // matrix of zeros, which is used up. Returns info.
    int solve(Tridiagonal<R> t, HostMatrix<R> zeros, HostVector<R> work) const {
        const Index n = t.order();
        const bool divided = threads_ > 1 && n > piece_ && !falls_apart(t);
        const int exponent = divided ? norm_exponent(t) : 0;  // laed1's tolerances presume a norm near 1
        for (Index i = 0; i < n; ++i) t.diagonal[i] = std::ldexp(t.diagonal[i], -exponent);
        for (Index i = 0; i < n - 1; ++i) t.off_diagonal[i] = std::ldexp(t.off_diagonal[i], -exponent);

        std::vector<Index> ascending(n);
        if (const int info = conquer(t, zeros, work, {ascending.data(), n}, divided ? threads_ : 1)) return info;

        const std::vector<R> values(t.diagonal.data, t.diagonal.data + n);
        for (Index j = 0; j < n; ++j) t.diagonal[j] = std::ldexp(values[ascending[j] - 1], exponent);
        gather_columns(zeros, {ascending.data(), n}, as_column(work).packed(n, n), threads_);
        return 0;
    }

private:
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

    // The eigenpairs end up unsorted. `ascending` lists them in order, counted from 1.
    int conquer(Tridiagonal<R> t, HostMatrix<R> z, HostVector<R> work, HostVector<Index> ascending,
                Index threads) const {
        const Index n = t.order();
        std::vector<Index> integers(3 + 5 * n);
        if (threads < 2 || n <= piece_) {
            std::iota(ascending.data, ascending.data + n, 1);
            return lapack_.call_for_info<R>(Symbol::stedc, 'I', n, t.diagonal.data, t.off_diagonal.data, z.data, z.ld,
                                            work.data, work.size, integers.data(), std::ssize(integers));
        }
        const Range top{0, n / 2};
        const Range bottom{top.end, n};
        const R tie = t.off_diagonal[top.end - 1];
        t.diagonal[top.end - 1] -= std::abs(tie);
        t.diagonal[top.end] -= std::abs(tie);

        const Index cut = work_size(top.size());
        auto upper =
            std::async([&] { return conquer(t(top), z(top, top), work.first(cut), ascending(top), threads / 2); });
        const int lower = conquer(t(bottom), z(bottom, bottom), work({cut, work.size}), ascending(bottom), threads / 2);
        if (const int info = std::max(upper.get(), lower)) return info;

        std::vector<std::int32_t> narrow(ascending.data, ascending.data + n);
        void* permutation = lapack_.wide() ? static_cast<void*>(ascending.data) : narrow.data();
        const int info = lapack_.call_for_info<R>(Symbol::laed1, n, t.diagonal.data, z.data, z.ld, permutation, tie,
                                                  top.size(), work.data, integers.data());
        if (!lapack_.wide()) std::ranges::copy(narrow, ascending.data);
        return info;
    }

    void gather_columns(HostMatrix<R> source, HostVector<Index> columns, HostMatrix<R> target, Index threads) const {
        if (threads < 2 || target.cols <= piece_) {
            for (Index j = 0; j < target.cols; ++j) std::copy_n(&source(0, columns[j] - 1), source.rows, &target(0, j));
            return;
        }
        const auto half = [&](Range j) { gather_columns(source, columns(j), target.columns(j), threads / 2); };
        auto left = std::async(half, Range{0, target.cols / 2});
        half({target.cols / 2, target.cols});
        left.get();
    }

    const Lapack& lapack_;
    Index threads_;
    Index piece_;
};

}  // namespace tandem::host
