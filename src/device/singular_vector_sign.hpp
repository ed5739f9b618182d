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
    Operand<T> deciding = vt.transposed();
    Operand<T> partners = u;
    if (u.rows > 0 && u.rows < vt.cols) std::swap(deciding, partners);
    const auto count = [](Operand<T> a) { return a.rows > 0 ? a.cols : 0; };
    const Index pairs = std::min(count(deciding), count(partners));
    const auto columns = [](Operand<T> a, Range cols) { return cols.empty() ? Operand<T>{} : a({0, a.rows}, cols); };
    choose_signs(columns(deciding, {0, pairs}), deciding_real_row, columns(partners, {0, pairs}), true);
    for (const Operand<T> a : {deciding, partners}) choose_signs(columns(a, {pairs, count(a)}), deciding_real_row);
}

}  // namespace tandem
