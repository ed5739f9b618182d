// Sends a block of a symmetric or Hermitian matrix whole, though only one triangle of the matrix may be read.
#pragma once

#include <algorithm>

#include "drivers/level3/problem.hpp"

namespace tandem {

// A copier's HostCopy for blocks of A. Where a block lies in A follows from its address.
template <Scalar T>
struct Mirror {
    HostMatrix<const T> a;
    Symmetry symmetry;

    // In bands of rows, so that the reads across columns stay in the cache.
    void operator()(HostMatrix<const T> source, HostMatrix<T> target, Part /*part*/) const {
        constexpr Index band = 32;
        const Index top = (source.data - a.data) % a.ld;
        const Index left = (source.data - a.data) / a.ld;
        for (Index first = 0; first < target.rows; first += band) {
            for (Index j = 0; j < target.cols; ++j) {
                for (Index i = first; i < std::min(first + band, target.rows); ++i)
                    target(i, j) = entry(top + i, left + j);
            }
        }
    }

private:
    T entry(Index i, Index j) const {
        if (i == j) return symmetry.hermitian ? std::real(a(i, i)) : a(i, i);
        if ((i > j) == (symmetry.triangle == Part::lower)) return a(i, j);
        return symmetry.hermitian ? conjugate(a(j, i)) : a(j, i);
    }
};

}  // namespace tandem
