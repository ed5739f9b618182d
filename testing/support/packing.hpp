// Between a triangle and its packed form, which is one column. The formulas are those of LAPACK's documentation.
#pragma once

#include "support/dense.hpp"

namespace tandem::support {

// Calls visit(i, j, place) for each entry of the triangle.
void for_each_packed(Index n, Part triangle, Layout layout, auto visit) {
    const bool lower = triangle == Part::lower;
    for (Index j = 0; j < n; ++j) {
        for (Index i = lower ? j : 0; i < (lower ? n : j + 1); ++i) {
            const auto [within, line] = layout == Layout::row_major ? std::pair(j, i) : std::pair(i, j);
            const bool short_lines_first = lower == (layout == Layout::row_major);
            visit(i, j, within + line * (short_lines_first ? line + 1 : 2 * n - line - 1) / 2);
        }
    }
}

template <Scalar T>
Dense<T> packed(const Dense<T>& a, Part triangle, Layout layout) {
    Dense<T> ap(a.rows() * (a.rows() + 1) / 2, 1);
    for_each_packed(a.rows(), triangle, layout, [&](Index i, Index j, Index place) { ap(place, 0) = a(i, j); });
    return ap;
}

// `a` gives the other triangle.
template <Scalar T>
Dense<T> unpacked(const Dense<T>& ap, Part triangle, Layout layout, Dense<T> a) {
    for_each_packed(a.rows(), triangle, layout, [&](Index i, Index j, Index place) { a(i, j) = ap(place, 0); });
    return a;
}

}  // namespace tandem::support
