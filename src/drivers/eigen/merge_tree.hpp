// What tridiagonal and bidiagonal divide and conquer share: the levels, and the way from the pieces' vectors to the
// merges'. It works on the urgent queue.
//
// A merge gathers its pieces' vectors into a basis, and then builds its own in their stead, a panel at a time: their
// coordinates, one product for each of its two pieces, and a pass that sorts the results in among the deflated vectors.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/steps.hpp"
#include "device/copy.hpp"
#include "device/level3.hpp"
#include "device/operations.hpp"
#include "device/tridiagonal.hpp"
#include "device/tridiagonal/leaf.hpp"
#include "drivers/common/context.hpp"
#include "drivers/eigen/far_field.hpp"
#include "drivers/eigen/plan.hpp"

namespace tandem {

// The root merge only combines columns. So what multiplies its vectors from the left, and touches only the lower
// piece's rows, may instead multiply that piece's vectors, which are half as many.
template <typename R>
struct LowerPiece {
    DeviceMatrix<R> vectors;
    DeviceVector<R> spare;  // memory that is free meanwhile
};

template <std::floating_point R>
class MergeTree {
    static_assert(tuning::tridiagonal_piece <= tridiagonal::widest_leaf);
    using PoleCount = tridiagonal::PoleCount;
    using Place = tridiagonal::Place;

public:
    MergeTree(Context& context, const eigen::StedcPlan& plan, Index n, bool values_descend = false)
        : queue_(context.urgent),
          n_(n),
          leaf_(leaf_size(n_, plan.leaf)),
          counted_piece_(plan.counted_piece),
          far_field_(context, plan, n_, leaf_, values_descend),
          panels_(context.workspace.device_matrix<R>(n_, std::max(panel_columns(n_, plan), far_field_.least_room()))),
          level_{leaf_,
                 context.workspace.device_vector<R>(n_),
                 context.workspace.device_vector<PoleCount>(ceil_div(n_, 2 * leaf_)),
                 context.workspace.device_vector<Place>(n_),
                 context.workspace.device_vector<tridiagonal::Move<R>>(n_),
                 context.workspace.device_vector<std::byte>(tridiagonal::scratch_bytes<R>(n_))},
          pole_counts_(context.workspace.pinned_vector<PoleCount>(ceil_div(n_, 2 * counted_piece_))),
          places_(context.workspace.pinned_vector<Place>(n_)) {}

    const device::Level<R>& level() const { return level_; }
    bool is_at_root() const { return level_.merges() == 1; }
    void climb() { level_.piece *= 2; }

    // The strips in an n x n matrix.
    DeviceMatrix<R> of_pieces(DeviceMatrix<R> a) const { return a.columns({0, level_.widest_piece()}); }
    DeviceMatrix<R> of_merges(DeviceMatrix<R> a) const { return a.columns({0, level_.widest_merge()}); }

    // At the root, after its deflation and before its basis is gathered from Z.
    LowerPiece<R> lower_piece(DeviceMatrix<R> z) const {
        const Range rows{level_.widest_piece(), n_};
        return {z(rows, {0, rows.size()}), {panels_.data, panels_.rows * panels_.cols}};
    }

    // Goes to the leaves, before they are solved, for each matrix that will hold vectors. multiply_whole also reads
    // the coordinates that no root has. Nothing uses them, but they should not be undefined.
    void start(DeviceMatrix<R> z) {
        device::clear(queue_, suits_gemm(z) ? z.columns({0, std::min(n_, 2 * counted_piece_)}) : panels_);
        level_.piece = leaf_;
    }

    // Follows the secular equation. The host waits for the counts while the device gathers the basis.
    void count_roots() {
        if (!is_counted()) return;
        device::download(queue_, level_.pole_counts.first(level_.merges()), pole_counts_.first(level_.merges()));
        device::download(queue_, level_.places, places_);
        if (far_field_.serves(level_)) far_field_.find_clusters(level_);
        counted_ = queue_.record();
    }

    // Puts these vectors of each merge into the first columns of Z, from the basis in `work`.
    // form_coordinates(places, coordinates) is as device::form_coordinates, and `diagonal` as in
    // device::form_far_field.
    void build_vectors(Range wanted, DeviceMatrix<R> work, DeviceMatrix<R> z, DeviceVector<const R> diagonal,
                       auto form_coordinates) {
        if (wanted.empty()) return;
        if (is_counted()) counted_.synchronize();
        const bool in_place = suits_gemm(z);
        for (const Range panel : panels_of(wanted, in_place ? 1 : 2)) {
            const DeviceMatrix<R> target = z.columns({panel.begin - wanted.begin, panel.end - wanted.begin});
            const DeviceMatrix<R> products = panels_.columns({0, panel.size()});
            const DeviceMatrix<R> coordinates = in_place ? target : panels_.columns({panel.size(), 2 * panel.size()});
            form_coordinates(panel, coordinates);
            if (any_merge_interpolates()) far_field_.start_panel(level_, diagonal, panel, panels_);
            if (is_counted()) {
                multiply_counted(panel, work, coordinates, products);
            } else {
                multiply_whole(work, coordinates, products);
            }
            device::assemble_vectors(queue_, level_, panel, products, of_merges(work), target);
        }
    }

private:
    // Halving keeps the last merge balanced. Two rows have a closed form, which is more accurate than a merge.
    static Index leaf_size(Index n, Index widest) {
        while (n > std::max<Index>(widest, 2)) n = ceil_div(n, 2);
        return n;
    }

    static Index panel_columns(Index n, const eigen::StedcPlan& plan) {
        return round_up(ceil_div(n, tuning::merge_panels), 2 * plan.leaf);
    }

    static bool suits_gemm(DeviceMatrix<R> a) {
        const auto address = reinterpret_cast<std::uintptr_t>(a.data);
        return address % tuning::gemm_alignment_bytes == 0 && a.ld * sizeof(R) % tuning::gemm_alignment_bytes == 0;
    }

    // Whether the host learns how much has deflated.
    bool is_counted() const { return level_.piece >= counted_piece_; }

    bool interpolates(PoleCount count) const { return far_field_.serves(level_) && far_field_.serves(count); }

    bool any_merge_interpolates() const {
        return is_counted() && std::any_of(pole_counts_.data, pole_counts_.data + level_.merges(),
                                           [&](PoleCount count) { return interpolates(count); });
    }

    // Each fits so many times.
    std::vector<Range> panels_of(Range wanted, Index copies) const {
        if (any_merge_interpolates()) return far_field_.panels(wanted, panels_.cols, copies);
        return blocks(wanted, ceil_div(wanted.size(), ceil_div(wanted.size(), panels_.cols / copies)));
    }

    static PieceProduct<R> part_of_piece(Range rows, Index depth, DeviceMatrix<R> work, DeviceMatrix<R> coordinates,
                                         DeviceMatrix<R> products) {
        const Range cols = products.all_cols();
        return {work(rows, {0, depth}), coordinates({rows.begin, rows.begin + depth}, cols), products(rows, cols)};
    }

    void multiply(const PieceProduct<R>& piece) const {
        device::gemm(queue_, Op::none, Op::none, 1, piece.basis, piece.coordinates, 0, piece.products);
    }

    // As if nothing had deflated. Where something has, the coordinates are zero.
    void multiply_whole(DeviceMatrix<R> work, DeviceMatrix<R> coordinates, DeviceMatrix<R> products) const {
        const Range full{0, n_ - n_ % level_.piece};
        const Range cols = products.all_cols();
        device::multiply_stacked(queue_, work(full, {0, level_.piece}), coordinates(full, cols), products(full, cols));
        if (full.end < n_) multiply(part_of_piece({full.end, n_}, n_ - full.end, work, coordinates, products));
    }

    void multiply_counted(Range panel, DeviceMatrix<R> work, DeviceMatrix<R> coordinates,
                          DeviceMatrix<R> products) const {
        for (const Range merge : blocks({0, n_}, 2 * level_.piece)) {
            const Index number = merge.begin / (2 * level_.piece);
            const PoleCount pole_count = pole_counts_[number];
            const auto roots_before = [&](Index place) {
                return place < merge.size() ? places_[merge.begin + place].roots_before : pole_count.poles;
            };
            const Range roots{0, roots_before(panel.end) - roots_before(panel.begin)};
            for (const Range rows : blocks(merge, level_.piece)) {
                const Index count = std::max(rows.begin == merge.begin ? pole_count.upper : pole_count.lower, 1);
                const Index depth = std::min(round_up(count, tuning::gemm_alignment_bytes / sizeof(R)), rows.size());
                const PieceProduct<R> piece = part_of_piece(rows, depth, work, coordinates, products.columns(roots));
                interpolates(pole_count) ? far_field_.multiply(number, merge, rows, piece, roots_before)
                                         : multiply(piece);
            }
        }
    }

    device::Queue& queue_;
    Index n_;
    Index leaf_;
    Index counted_piece_;
    FarField<R> far_field_;
    DeviceMatrix<R> panels_;  // the products, then the coordinates if Z would slow gemm down, and last the far field
    device::Level<R> level_;
    HostVector<PoleCount> pole_counts_;
    HostVector<Place> places_;
    device::Event counted_;
};

}  // namespace tandem
