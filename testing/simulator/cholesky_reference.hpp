// The plain twin of device::factor_cholesky_leaf.
#pragma once

#include <cmath>

#include "core/matrix.hpp"

namespace tandem::reference {

// The transpose of an upper triangle is the lower one of conj(A), whose L is the transpose of A's U.
template <Scalar T>
void factor_cholesky_leaf(Part triangle, HostMatrix<T> stored) {
    const auto a = [=](Index i, Index j) -> T& { return triangle == Part::lower ? stored(i, j) : stored(j, i); };
    for (Index j = 0; j < stored.cols; ++j) {
        for (Index k = 0; k < j; ++k) {
            const T weight = conjugate(a(j, k));
            for (Index i = j; i < stored.rows; ++i) a(i, j) -= a(i, k) * weight;
        }
        const Real<T> pivot = std::real(a(j, j));
        const Real<T> scale = pivot > 0 ? 1 / std::sqrt(pivot) : 0;
        a(j, j) = pivot > 0 ? std::sqrt(pivot) : pivot;
        for (Index i = j + 1; i < stored.rows; ++i) a(i, j) *= scale;
    }
}

}  // namespace tandem::reference
