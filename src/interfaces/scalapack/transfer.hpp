// Gathers a distributed matrix on the root, and scatters one from there.
//
// p?gemr2d would take a buffer as large as the matrix, which it counts in 32 bits, and it knows no triangle. Here the
// matrix goes in strips, of which each process has a *tile*: a rectangle of its local array, which BLACS sends or
// receives as it lies. Only the root repacks. A sender waits for each tile's receipt before it sends the next, or BLACS
// would pile up copies of them all.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "interfaces/scalapack/grid.hpp"

namespace tandem::scalapack {

// Every process calls gather and scatter. Only the root has a `whole` matrix, and a `buffer` for one tile.
//
// Of a triangle, some elements beyond the diagonal travel too. They are the same ones in both directions.
template <Scalar T>
class Transfer {
public:
    Transfer(const Grid& grid, Process root, Index tile_elements, T* buffer)
        : grid_(grid), root_(root), tile_elements_(tile_elements), buffer_(buffer) {}

    void gather(const Submatrix<T>& a, Part part, HostMatrix<T> whole) const {
        for_each_tile(a, part, [&](const Tile& tile) {
            if (!is_root()) {
                grid_.send(place_of(tile, a), root_);
                return grid_.await_receipt(root_);
            }
            if (tile.owner != root_) {
                grid_.receive(place_of(tile, a), tile.owner);
                grid_.send_receipt(tile.owner);
            }
            for_each_run(tile, a, whole, [](T* in_tile, T* in_whole, Index n) { std::copy_n(in_tile, n, in_whole); });
        });
    }

    // The root packs a tile while the one before is on its way.
    void scatter(HostMatrix<T> whole, Part part, const Submatrix<T>& a) const {
        std::optional<Process> owes_receipt;
        for_each_tile(a, part, [&](const Tile& tile) {
            if (!is_root()) {
                grid_.receive(place_of(tile, a), root_);
                return grid_.send_receipt(root_);
            }
            for_each_run(tile, a, whole, [](T* in_tile, T* in_whole, Index n) { std::copy_n(in_whole, n, in_tile); });
            if (tile.owner == root_) return;
            if (const auto previous = std::exchange(owes_receipt, tile.owner)) grid_.await_receipt(*previous);
            grid_.send(place_of(tile, a), tile.owner);
        });
        if (owes_receipt) grid_.await_receipt(*owes_receipt);
    }

private:
    // In the local indices of its owner.
    struct Tile {
        Process owner;
        Range rows;
        Range cols;
    };

    bool is_root() const { return grid_.own() == root_; }

    static Range slice(Range range, Index first, Index count) {
        return {range.begin + first, std::min(range.begin + first + count, range.end)};
    }

    // The rows in which those columns of the submatrix meet the part.
    static Range rows_in(Part part, Range all, Range cols) {
        return {all.begin + (part == Part::lower ? cols.begin : 0),
                part == Part::upper ? all.begin + cols.end : all.end};
    }

    // On the root it visits everyone's tiles, and elsewhere the process's own, in the same order.
    void for_each_tile(const Submatrix<T>& a, Part part, const auto& visit) const {
        const Index most_rows = a.rows.largest_share();
        const Index most_cols = a.cols.largest_share();
        const Index height = std::clamp<Index>(most_rows, 1, tile_elements_);
        const Index width = tile_elements_ / height;
        const auto visit_if_any = [&](Process owner, Index top, Index left) {
            const Axis across = a.cols.axis.seen_by(owner.col);
            const Range cols = slice(across.local(a.cols.range), left, width);
            if (cols.empty()) return;
            const Index origin = a.cols.range.begin;
            const Range spanned{across.global(cols.begin) - origin, across.global(cols.end - 1) + 1 - origin};
            const Range wanted = a.rows.axis.seen_by(owner.row).local(rows_in(part, a.rows.range, spanned));
            if (const Range rows = slice(wanted, top, height); !rows.empty()) visit(Tile{owner, rows, cols});
        };
        const int first = is_root() ? 0 : grid_.own_number();
        const int end = is_root() ? grid_.size() : first + 1;
        for (Index left = 0; left < most_cols; left += width) {
            for (Index top = 0; top < most_rows; top += height) {
                for (int number = first; number < end; ++number) visit_if_any(grid_.process(number), top, left);
            }
        }
    }

    HostMatrix<T> place_of(const Tile& tile, const Submatrix<T>& a) const {
        if (tile.owner == grid_.own()) return a.local(tile.rows, tile.cols);
        return {buffer_, tile.rows.size(), tile.cols.size(), tile.rows.size()};
    }

    // A run is the piece of a column that lies in one block. It is contiguous both in the tile and in the whole matrix.
    void for_each_run(const Tile& tile, const Submatrix<T>& a, HostMatrix<T> whole, const auto& visit) const {
        const HostMatrix<T> place = place_of(tile, a);
        const Axis down = a.rows.axis.seen_by(tile.owner.row);
        const Axis across = a.cols.axis.seen_by(tile.owner.col);
        const Index first_row = down.global(tile.rows.begin) - a.rows.range.begin;
        const Index first_length = down.block - tile.rows.begin % down.block;
        const Index gap = (down.processes - 1) * down.block;
        for (Index j = 0; j < place.cols; ++j) {
            const Index col = across.global(tile.cols.begin + j) - a.cols.range.begin;
            for (Index i = 0, row = first_row; i < place.rows;) {
                const Index length = std::min(i == 0 ? first_length : down.block, place.rows - i);
                visit(&place(i, j), &whole(row, col), length);
                i += length;
                row += length + gap;
            }
        }
    }

    const Grid& grid_;
    Process root_;
    Index tile_elements_;
    T* buffer_;
};

}  // namespace tandem::scalapack
