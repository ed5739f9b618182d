// LAPACK's packed storage: a triangle's columns one after another, without gaps. LAPACKE's row-major form has the rows
// instead, and so is the packed transpose.
#pragma once

#include "core/operand.hpp"

namespace tandem {

constexpr Index packed_size(Index n) { return n * (n + 1) / 2; }

// Calls visit(j, entries, places) for each column of the named triangle, or each row if A is row-major. `entries` are
// the indices within that line, and `places` those in the packed array.
template <typename T>
void for_each_packed_line(Operand<T> a, Part triangle, auto visit) {
    const bool starts_on_diagonal = (triangle == Part::lower) != a.row_major();
    Range places;
    for (Index j = 0; j < a.rows; ++j) {
        const Range entries = starts_on_diagonal ? Range{j, a.rows} : Range{0, j + 1};
        places = {places.end, places.end + entries.size()};
        visit(j, entries, places);
    }
}

}  // namespace tandem
