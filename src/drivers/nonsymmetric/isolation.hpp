// The permutation of LAPACK's gebal, which moves the eigenvalues that can be read off the diagonal to its two ends. It
// needs only the pattern of nonzeros, and the CPU finds it.
#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "device/nonsymmetric.hpp"

namespace tandem::nonsymmetric {

class Isolation {
public:
    explicit Isolation(Index n) : original_(n), is_active_(n), row_witness_(n), column_witness_(n) {}

    // Returns the rows that are left. Each of the others, i, is swapped with swaps[i], first from the bottom up and
    // then from the top down. The search has the order of LAPACK 3.11, so that a triangular matrix stays as it is.
    Range find(HostMatrix<const device::PatternWord> pattern, HostVector<Pivot> swaps) {
        pattern_ = pattern;
        std::iota(original_.begin(), original_.end(), 0);
        std::ranges::fill(is_active_, true);
        Range active{0, pattern.cols};
        const auto isolate = [&](Index from, Index to) {
            swaps[to] = static_cast<Pivot>(from + 1);
            std::swap(original_[from], original_[to]);
            is_active_[original_[to]] = false;
        };
        while (active.size() > 1) {
            Index i = active.end - 1;
            while (i >= 0 && !is_empty(original_[i], true)) --i;
            if (i < 0) break;
            isolate(i, --active.end);
        }
        while (active.size() > 1) {
            Index j = active.begin;
            while (j < active.end && !is_empty(original_[j], false)) ++j;
            if (j == active.end) break;
            isolate(j, active.begin++);
        }
        return active;
    }

private:
    // Whether a row or column has no nonzero among the active ones. Its witness, the first that it had, only moves on,
    // so all calls together read the pattern at most twice.
    bool is_empty(Index line, bool is_row) {
        Index& k = (is_row ? row_witness_ : column_witness_)[line];
        while (k < pattern_.cols && !(is_active_[k] && (is_row ? is_nonzero(line, k) : is_nonzero(k, line)))) ++k;
        return k == pattern_.cols;
    }

    bool is_nonzero(Index i, Index j) const {
        return (pattern_(i / device::pattern_word_bits, j) >> i % device::pattern_word_bits & 1) != 0;
    }

    HostMatrix<const device::PatternWord> pattern_;
    std::vector<Index> original_;  // of each position; all other indices are original ones
    std::vector<char> is_active_;
    std::vector<Index> row_witness_;
    std::vector<Index> column_witness_;
};

}  // namespace tandem::nonsymmetric
