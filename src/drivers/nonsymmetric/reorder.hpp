// Moves selected eigenvalues to the top of a Schur form (Kressner, 2006). They travel in groups that fill half a
// window. The CPU moves a group to the top of its window, the GPU applies that, and the window moves up.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "drivers/common/phase.hpp"
#include "drivers/nonsymmetric/schur_form.hpp"

namespace tandem::nonsymmetric {

// Both or neither of a pair are selected. The flags move with the eigenvalues. Returns false if two are too close to be
// swapped, which leaves a Schur form that is only partly sorted.
template <Scalar T>
bool reorder(Context& context, Windows<T>& windows, Index width, const SchurForm<T>& form,
             const Diagonals<T>& diagonals, std::span<char> selected) {
    const Phase phase(context, context.urgent, "reorder");
    const Index n = form.t.rows;
    std::vector<char> ends_pair(n + 1);
    for (Index i = 1; i < n; ++i) ends_pair[i] = diagonals.ends_pair(i);

    const auto end_of_group = [&](Index first) {
        Index end = first;
        for (Index i = first, count = 0; i < n && (count < width / 2 || ends_pair[i]); ++i) {
            if (selected[i]) end = i + 1, ++count;
        }
        return end;
    };

    // Returns the end of the group in its new place.
    bool is_sorted = true;
    const auto lift_within = [&](Range rows) {
        const std::span flags = selected.subspan(rows.begin, rows.size());
        const Window<T> window = windows.fetch(form, rows);
        is_sorted = move_to_top(window, flags);
        for (Index i = 1; i < rows.size(); ++i)
            ends_pair[rows.begin + i] = !is_complex<T> && window.t(i, i - 1) != T{0};
        windows.commit(form, {0, n});
        return rows.begin + std::ranges::count(flags, true);
    };

    for (Index placed = 0; is_sorted;) {
        while (placed < n && selected[placed]) ++placed;
        Index end = end_of_group(placed);
        if (end == placed) break;
        for (bool has_arrived = false; is_sorted && !has_arrived;) {
            const Index top = std::max(placed, end - width);
            has_arrived = top == placed;
            end = lift_within({ends_pair[top] ? top + 1 : top, end});
        }
    }
    context.urgent.wait_for(context.bulk);
    return is_sorted;
}

}  // namespace tandem::nonsymmetric
