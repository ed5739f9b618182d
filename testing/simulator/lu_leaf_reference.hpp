// The plain twin of device/lu_leaf.hpp.
#pragma once

#include <cmath>
#include <utility>

#include "core/matrix.hpp"

namespace tandem::reference {

template <Scalar T>
void factor_lu_leaf(HostMatrix<T> panel, Range leaf, Index first_row, HostVector<Pivot> pivots) {
    const HostMatrix<T> a = panel.columns(leaf);
    const auto size = [](T x) { return std::abs(std::real(x)) + std::abs(std::imag(x)); };
    for (Index j = 0; j < a.cols; ++j) {
        Index best = j;
        for (Index i = j + 1; i < a.rows && !std::isnan(size(a(best, j))); ++i) {
            if (!(size(a(i, j)) <= size(a(best, j)))) best = i;
        }
        pivots[j] = static_cast<Pivot>(first_row + best + 1);
        for (Index k = 0; k < panel.cols; ++k) std::swap(panel(j, k), panel(best, k));
        for (Index i = j + 1; i < a.rows && a(j, j) != T{0}; ++i) a(i, j) /= a(j, j);
        for (Index k = j + 1; k < a.cols; ++k) {
            for (Index i = j + 1; i < a.rows; ++i) a(i, k) -= a(i, j) * a(j, k);
        }
    }
}

}  // namespace tandem::reference
