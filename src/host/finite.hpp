// On NaN or Inf, LAPACK's iterations may hang or call xerbla, so the host path looks first.
#pragma once

#include <cmath>

#include "core/matrix.hpp"

namespace tandem::host {

// A triangle is that of a Hermitian matrix, whose diagonal has no imaginary part.
template <Scalar T>
bool is_finite(HostMatrix<T> a, Part part = Part::all) {
    for (Index j = 0; j < a.cols; ++j) {
        if (part != Part::all && !std::isfinite(std::real(a(j, j)))) return false;
        const Range rows{part == Part::lower ? j + 1 : 0, part == Part::upper ? j : a.rows};
        for (Index i = rows.begin; i < rows.end; ++i) {
            if (!std::isfinite(std::real(a(i, j))) || !std::isfinite(std::imag(a(i, j)))) return false;
        }
    }
    return true;
}

}  // namespace tandem::host
