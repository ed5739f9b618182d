// Substitution with a triangle that stays on the host.
#pragma once

#include <algorithm>
#include <vector>

#include "drivers/common/slabs.hpp"

namespace tandem::out_of_core {

// One panel's part in B = op(A)^-1 B. The panel is a trapezoid of A, and B has A's rows.
template <Scalar T>
void substitute(Context& context, Op op, Diagonal diagonal, const Tile& tile, DeviceMatrix<T> panel,
                DeviceMatrix<T> b) {
    const auto of_panel = [&](Range rows) {
        return panel({rows.begin - tile.rows.begin, rows.end - tile.rows.begin}, panel.all_cols());
    };
    const Range beside = beside_triangle(tile);
    const DeviceMatrix<T> solved = b(tile.cols, b.all_cols());
    const DeviceMatrix<T> others = b(beside, b.all_cols());
    if (op != Op::none && !beside.empty()) multiply(context.bulk, op, -1, of_panel(beside), others, 1, solved);
    device::trsm(context.bulk, tile.part, op, diagonal, of_panel(tile.cols), solved);
    if (op == Op::none) multiply(context.bulk, op, -1, of_panel(beside), solved, 1, others);
    context.call.progress.add(context.bulk, beside.size() + panel.cols / 2, b.cols, panel.cols);
}

// B = op(A)^-1 B in the first a.cols rows of the slab B, for the named triangle of as many rows of A.
template <Scalar T>
void solve_triangular(Context& context, Slabs<T>& slabs, Part triangle, Op op, OperandIn<T> a, DeviceMatrix<T> b) {
    const bool lower = triangle == Part::lower;
    std::vector<Tile> panels;
    for (const Range cols : blocks({0, a.cols}, slabs.panel_width())) {
        panels.push_back({lower ? Range{cols.begin, a.cols} : Range{0, cols.end}, cols, triangle});
    }
    if (lower != (op == Op::none)) std::ranges::reverse(panels);
    slabs.stream(a, panels, [&](const Tile& tile, DeviceMatrix<T> panel) {
        substitute(context, op, Diagonal::stored, tile, panel, b);
    });
}

}  // namespace tandem::out_of_core
