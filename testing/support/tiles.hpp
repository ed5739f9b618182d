#pragma once

#include "core/matrix.hpp"

namespace tandem::support {

inline constexpr Index tile_rows = 64;
inline constexpr Index tile_cols = 16;

// Calls visit(i, j) over a block, in an order that suits column-major and row-major memory alike.
template <typename Visit>
void for_each_in_tiles(Range rows, Range columns, Visit visit) {
    for (Index left = columns.begin; left < columns.end; left += tile_cols) {
        const Index right = std::min(columns.end, left + tile_cols);
        for (Index top = rows.begin; top < rows.end; top += tile_rows) {
            const Index bottom = std::min(rows.end, top + tile_rows);
            for (Index j = left; j < right; ++j) {
                for (Index i = top; i < bottom; ++i) visit(i, j);
            }
        }
    }
}

}  // namespace tandem::support
