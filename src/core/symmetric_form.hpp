// How a symmetric indefinite matrix, its factors and its pivots are stored.
//
// LAPACK factors a lower triangle from the first column on, and an upper one from the last. The second is the first
// with the order of all rows and columns reversed. So the algorithms count in the order of elimination, in which every
// matrix is a lower triangle, and a SymmetricForm turns those indices into stored ones.
#pragma once

#include <cstdlib>

#include "core/matrix.hpp"

namespace tandem {

struct SymmetricForm {
    Part triangle;
    bool hermitian;

    // What gives the other triangle.
    constexpr Op mirror() const { return hermitian ? Op::adjoint : Op::transpose; }
    constexpr bool reversed() const { return triangle == Part::upper; }

    // Among n rows. Each of these is its own inverse.
    constexpr Index stored(Index i, Index n) const { return reversed() ? n - 1 - i : i; }
    constexpr Range stored(Range i, Index n) const { return reversed() ? Range{n - i.end, n - i.begin} : i; }

    template <typename T, Space space>
    constexpr Matrix<T, space> block(Matrix<T, space> a, Range rows, Range cols) const {
        return a(stored(rows, a.rows), stored(cols, a.cols));
    }
};

// The pivots are kept as swaps, in the order of elimination: step k exchanges rows k and swaps[k] - 1. The first row of
// a 2 x 2 block is never exchanged, and has this mark instead, which device::swap_rows skips.
inline constexpr Pivot opens_pair = 0;

constexpr Index pivot_size(Pivot swap) { return swap == opens_pair ? 2 : 1; }

// Whether sytrf could have returned these n pivots, which may have 32 or 64 bits.
template <std::signed_integral Integer>
bool are_block_pivots(SymmetricForm form, const Integer* ipiv, Index n) {
    for (Index k = 0; k < n; ++k) {
        const Index entry = ipiv[form.stored(k, n)];
        if (entry == 0 || entry > n || entry < -n) return false;
        if (entry < 0) ++k;
        if (k == n || ipiv[form.stored(k, n)] != entry) return false;
        if (form.stored(std::abs(entry) - 1, n) < k) return false;
    }
    return true;
}

inline constexpr const char* foreign_block_pivots = "cannot be the pivots from a factorization of that triangle";

inline void swaps_from_pivots(SymmetricForm form, const Pivot* ipiv, HostVector<Pivot> swaps) {
    const Index n = swaps.size;
    for (Index k = 0; k < n; ++k) {
        const Pivot entry = ipiv[form.stored(k, n)];
        if (entry < 0) swaps[k++] = opens_pair;
        swaps[k] = static_cast<Pivot>(form.stored(std::abs(entry) - 1, n) + 1);
    }
}

inline void pivots_from_swaps(SymmetricForm form, HostVector<const Pivot> swaps, Pivot* ipiv) {
    const Index n = swaps.size;
    for (Index k = 0; k < n; k += pivot_size(swaps[k])) {
        const Index last = k + pivot_size(swaps[k]) - 1;
        const auto row = static_cast<Pivot>(form.stored(swaps[last] - 1, n) + 1);
        ipiv[form.stored(k, n)] = ipiv[form.stored(last, n)] = last > k ? -row : row;
    }
}

}  // namespace tandem
