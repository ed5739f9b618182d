// The plain twin of device::factor_cholesky_leaf.
#pragma once

#include <cmath>

#include "core/matrix.hpp"

namespace tandem::reference {

template <Scalar T>
void factor_cholesky_leaf(HostMatrix<T> a) {
    for (Index j = 0; j < a.cols; ++j) {
        const Real<T> pivot = std::real(a(j, j));
        const Real<T> scale = pivot > 0 ? 1 / std::sqrt(pivot) : 0;
        a(j, j) = pivot > 0 ? std::sqrt(pivot) : pivot;
        for (Index i = j + 1; i < a.rows; ++i) a(i, j) *= scale;
        for (Index k = j + 1; k < a.cols; ++k) {
            for (Index i = k; i < a.rows; ++i) a(i, k) -= a(i, j) * conjugate(a(k, j));
        }
    }
}

}  // namespace tandem::reference
