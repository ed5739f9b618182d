// The sign or phase of a pair of singular vectors, which LAPACK leaves open. The shorter vector, or for a square matrix
// the right one, follows the rule of eigenvector_sign.hpp, and the other takes the same factor. A vector whose partner
// is not wanted, or that has none, decides for itself.
#pragma once

#include "core/operand.hpp"
#include "device/eigenvector_sign.hpp"

namespace tandem {

// LAPACK's shorter vectors are real in their first row.
inline constexpr Index deciding_real_row = 0;

// The rule for U and V^H in host memory, either of which may be empty. A row of V^H has the conjugate of its vector's
// factor.
template <Scalar T>
void choose_singular_signs(Operand<T> u, Operand<T> vt) {
    const auto column = [](Operand<T> a, Index j) {
        return a.row_major() ? a.storage().row(j) : a.storage().column(j);
    };
    const auto row = [](Operand<T> a, Index i) { return a.row_major() ? a.storage().column(i) : a.storage().row(i); };
    const Index lefts = u.rows > 0 ? u.cols : 0;
    const Index rights = vt.cols > 0 ? vt.rows : 0;
    for (Index j = 0; j < std::max(lefts, rights); ++j) {
        HostVector<T> deciding = j < rights ? row(vt, j) : HostVector<T>{};
        HostVector<T> partner = j < lefts ? column(u, j) : HostVector<T>{};
        if (j >= rights || (j < lefts && partner.size < deciding.size)) std::swap(deciding, partner);
        const T factor = conjugate(choose_sign(deciding, deciding_real_row));
        if (factor == T{1}) continue;
        for (Index i = 0; i < partner.size; ++i) partner[i] *= factor;
    }
}

}  // namespace tandem
