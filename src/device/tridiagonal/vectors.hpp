// A merge's eigenvectors: the two factors of its products, and the sorting of their results. The matrices are strips.
#pragma once

#include "device/tridiagonal/arithmetic.hpp"
#include "device/tridiagonal/merge.hpp"

namespace tandem::tridiagonal {

// The columns that one task takes of its row. It loads them all before it stores any.
inline constexpr int row_batch = 8;

// One row's part in the chains of rotations that start among a batch of moves.
template <typename R, typename In, typename Out>
TANDEM_HOST_DEVICE void gather_row(const Merge<R>& merge, Index row, int batch, In vectors, Out basis) {
    const bool upper = row - merge.begin < merge.upper_size;
    const int offset = upper ? 0 : merge.upper_size;
    const int own = upper ? merge.upper_size : merge.size - merge.upper_size;
    const auto joins = [&](int i) { return i < merge.size && merge.moves[i].joins; };

    int begin = batch * row_batch;
    int end = begin + row_batch < merge.size ? begin + row_batch : merge.size;
    const PoleCount pole_count = *merge.pole_count;
    for (int j = begin; j < end; ++j) {  // columns that no move fills, and that a product may read
        if (j >= (upper ? pole_count.upper : pole_count.lower) && j < pole_count.poles && j < own) basis(row, j) = 0;
    }
    while (begin < end && joins(begin)) ++begin;
    if (begin >= end) return;

    R held = 0;
    int target = Columns::none;
    for (bool open = true; open; begin += row_batch) {
        R entries[row_batch];
        TANDEM_UNROLL()
        for (int k = 0; k < row_batch; ++k) {
            const int source = begin + k < merge.size ? merge.moves[begin + k].source - offset : -1;
            entries[k] = source >= 0 && source < own ? vectors(row, source) : 0;
        }
        TANDEM_UNROLL()
        for (int k = 0; k < row_batch; ++k) {
            open = open && (begin + k < end || joins(begin + k));
            if (!open) continue;
            const Move<R> move = merge.moves[begin + k];  // without a rotation its cosine is 1
            if (target != Columns::none) basis(row, target) = move.cosine * held - move.sine * entries[k];
            held = move.sine * held + move.cosine * entries[k];
            target = upper ? move.target.upper : move.target.lower;
        }
        open = open && (begin + row_batch < end || joins(begin + row_batch));
    }
    if (target != Columns::none) basis(row, target) = held;
}

// Of a vector with an entry for each pole.
template <typename R, typename Lanes, typename Entry>
TANDEM_HOST_DEVICE R norm_over_poles(Lanes lanes, const Merge<R>& merge, Entry entry) {
    const int count = merge.pole_count->poles;
    R square = 0;
    TANDEM_UNROLL(4)
    for (int i = lanes.first(); i < count; i += lanes.stride()) {
        const R x = entry(i);
        square += x * x;
    }
    return sqrt(lanes.sum(square));
}

// Writes such a vector into a column, as the products need it, but with zeros in some rows.
template <typename R, typename Lanes, typename Entry, typename Out>
TANDEM_HOST_DEVICE void write_coordinates(Lanes lanes, const Merge<R>& merge, Entry entry, Out coordinates, int column,
                                          BasisColumns zeros = {}) {
    const PoleCount pole_count = *merge.pole_count;
    R* const upper = &coordinates(merge.begin, column);
    R* const lower = upper + merge.upper_size;
    constexpr int batch = 4;
    for (int start = lanes.first(); start < pole_count.poles; start += batch * lanes.stride()) {
        R entries[batch];
        Columns rows[batch];
        TANDEM_UNROLL()
        for (int k = 0; k < batch; ++k) {
            const int i = start + k * lanes.stride();
            entries[k] = i < pole_count.poles ? entry(i) : 0;
            rows[k] = i < pole_count.poles ? merge.components[i].columns : Columns{Columns::none, Columns::none};
        }
        TANDEM_UNROLL()
        for (int k = 0; k < batch; ++k) {
            if (rows[k].upper != Columns::none) upper[rows[k].upper] = zeros.upper.has(rows[k].upper) ? 0 : entries[k];
            if (rows[k].lower != Columns::none) lower[rows[k].lower] = zeros.lower.has(rows[k].lower) ? 0 : entries[k];
        }
    }
    for (int i = pole_count.upper + lanes.first(); i < merge.upper_size; i += lanes.stride()) upper[i] = 0;
    for (int i = pole_count.lower + lanes.first(); i < merge.size - merge.upper_size; i += lanes.stride()) lower[i] = 0;
}

// The eigenvector in this place, if it is a root's: z / (D - root), normalised. Its column counts the roots from the
// place `first`.
template <typename R, typename Lanes, typename Out>
TANDEM_HOST_DEVICE void form_column(Lanes lanes, const Merge<R>& merge, Index first, Index place, Out coordinates) {
    if (place >= merge.size || merge.places[place].slot >= merge.pole_count->poles) return;
    const int slot = merge.places[place].slot;
    const int column = slot - merge.places[first].roots_before;
    const Root<R> root = merge.roots[slot];
    const R scale = 1 / unit_scale(root.offset);  // which leaves no entry much above its z, and one near it
    const auto entry = [&](int i) {
        return merge.components[i].z * reciprocal(root.minus(merge.poles[i].value)) * scale;
    };
    const R factor = 1 / norm_over_poles(lanes, merge, entry);
    const auto normalised = [&](int i) { return entry(i) * factor; };
    write_coordinates(lanes, merge, normalised, coordinates, column);
    if (lanes.first() == 0) merge.normalisers[slot] = scale * factor;
}

// One row of a batch of the eigenvectors from the place `first` on.
template <typename R, typename In, typename Out>
TANDEM_HOST_DEVICE void assemble_row(const Merge<R>& merge, Index row, int batch, Index first, In products, In basis,
                                     Out vectors) {
    const Index begin = Index{batch} * row_batch;
    const Index end = merge.size - first < vectors.cols ? merge.size - first : vectors.cols;
    if (begin >= end) return;
    const int roots = merge.pole_count->poles;
    const int first_root = merge.places[first].roots_before;
    R entries[row_batch];
    TANDEM_UNROLL()
    for (int k = 0; k < row_batch; ++k) {
        const int slot = merge.places[first + (begin + k < end ? begin + k : begin)].slot;
        entries[k] = *(slot < roots ? &products(row, slot - first_root) : &basis(row, slot));
    }
    TANDEM_UNROLL()
    for (int k = 0; k < row_batch; ++k) {
        if (begin + k < end) vectors(row, begin + k) = entries[k];
    }
}

}  // namespace tandem::tridiagonal
