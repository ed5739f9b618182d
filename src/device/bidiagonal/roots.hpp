// A bidiagonal merge's singular values, and the coordinates of their vectors.
#pragma once

#include "device/bidiagonal/merge.hpp"
#include "device/tridiagonal/secular.hpp"
#include "device/tridiagonal/vectors.hpp"

namespace tandem::bidiagonal {

using tridiagonal::Root;

// The roots ascend, and their slots descend as the values do.
template <typename R>
TANDEM_HOST_DEVICE int root_in_slot(const Merge<R>& merge, int slot) {
    return merge.pole_count->poles - 1 - slot;
}

// If the head is the only pole, the value is its z, exactly. All merges of a diagonal matrix are of that kind.
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE void find_root(Lanes lanes, const Merge<R>& merge, int slot) {
    const int count = merge.pole_count->poles;
    if (slot >= count) return;
    const int j = root_in_slot(merge, slot);
    const Root<R> root =
        count == 1 ? Root<R>{0, merge.poles[0].weight} : tridiagonal::secular_root(lanes, merge.poles, count, j);
    if (lanes.first() != 0) return;
    merge.roots[j] = root;
    merge.slot_values[slot] = SquareUnits<R>{*merge.scale}.value(root.origin + root.offset);
}

// Puts the value in this slot in its place. Ties keep the order of their sources, among which the roots count as the
// head. So the lower piece's last zero stays last, and a diagonal matrix's ties keep their order.
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE void place_value(Lanes lanes, const Merge<R>& merge, TwoSided<R> sides, int slot) {
    const int roots = merge.pole_count->poles;
    const int* const sources = sides.of(merge).sources;
    const auto source_of = [&](int i) { return i < roots ? merge.upper_size - 1 : sources[i]; };
    const R value = merge.slot_values[slot];
    const int source = source_of(slot);
    const auto count_before = [&](int begin, int end) {
        int count = 0;
        TANDEM_UNROLL(4)
        for (int i = begin + lanes.first(); i < end; i += lanes.stride()) {
            const R other = merge.slot_values[i];
            count += source_of(i) < source ? other >= value : other > value;
        }
        return lanes.sum(count);
    };
    const int roots_before = slot < roots ? slot : count_before(0, roots);
    const int rank = roots_before + count_before(roots, merge.size);
    if (lanes.first() != 0) return;
    merge.values[rank] = value;
    merge.places[rank] = {slot, roots_before};
}

// As tridiagonal::form_column. The right vector is z / (root - D^2). The left one is the merge's matrix times that: D
// times it, but 1 in the head's row, by the secular equation. Dividing by the value gives both the same norm, whose
// square is in range.
template <typename R, typename Lanes, typename Out>
TANDEM_HOST_DEVICE void form_column(Lanes lanes, const Merge<R>& merge, TwoSided<R> sides, Side side, Index first,
                                    Index place, Out coordinates) {
    if (place >= merge.size || merge.places[place].slot >= merge.pole_count->poles) return;
    const int slot = merge.places[place].slot;
    const int column = slot - merge.places[first].roots_before;
    const auto write = [&](R factor, auto entry) {  // a quotient leaves a lone entry at exactly 1
        const R norm = tridiagonal::norm_over_poles(lanes, merge, entry);
        const auto normalised = [&](int i) { return tridiagonal::quotient(entry(i), norm); };
        tridiagonal::write_coordinates(lanes, merge, normalised, coordinates, column);
        if (lanes.first() == 0) merge.normalisers[slot] = factor / norm;
    };
    const Root<R> root = merge.roots[root_in_slot(merge, slot)];
    const R scale = 1 / tridiagonal::unit_scale(root.offset);
    const auto right = [&](int i) {
        return merge.components[i].z * tridiagonal::reciprocal(root.minus(merge.poles[i].value));
    };

    if (side == Side::right) {
        write(scale, [&](int i) { return right(i) * scale; });
    } else {
        const R* const diagonal = sides.of(merge).diagonal;
        const R inverse = 1 / sqrt(root.origin + root.offset);
        write(inverse * scale, [&](int i) { return (i == 0 ? inverse : right(i) * (diagonal[i] * inverse)) * scale; });
    }
}

}  // namespace tandem::bidiagonal
