// On NaN or Inf, LAPACK's iterations may hang or call xerbla, so the host path looks first.
#pragma once

#include <cmath>

#include "core/operand.hpp"

namespace tandem::host {

template <Scalar T>
bool is_finite(T x) {
    return std::isfinite(std::real(x)) && std::isfinite(std::imag(x));
}

// A triangle is that of a Hermitian matrix, whose diagonal has no imaginary part.
template <Scalar T>
bool is_finite(HostMatrix<T> a, Part part = Part::all) {
    for (Index j = 0; j < a.cols; ++j) {
        if (part != Part::all && !std::isfinite(std::real(a(j, j)))) return false;
        const Range rows{part == Part::lower ? j + 1 : 0, part == Part::upper ? j : a.rows};
        for (Index i = rows.begin; i < rows.end; ++i) {
            if (!is_finite(a(i, j))) return false;
        }
    }
    return true;
}

// Of a square matrix's upper triangle, with so many diagonals below it.
template <typename T>
bool is_finite_above(Operand<T> a, Index subdiagonals) {
    for (Index j = 0; j < a.cols; ++j) {
        const Range line = a.row_major() ? Range{std::max<Index>(j - subdiagonals, 0), a.rows}
                                         : Range{0, std::min(j + 1 + subdiagonals, a.rows)};
        for (Index i = line.begin; i < line.end; ++i) {
            if (!is_finite(a.storage()(i, j))) return false;
        }
    }
    return true;
}

}  // namespace tandem::host
