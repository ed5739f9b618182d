// The symmetric tridiagonal eigenproblem by divide and conquer, level by level on the urgent queue.
//
// Z holds the pieces' eigenvectors. A merge gathers them into the basis, in `work`, and then builds its own in Z, a
// panel at a time: their coordinates, one product for each of its two pieces, and a pass that sorts the results in
// among the deflated vectors.
#pragma once

#include <cstdint>

#include "core/steps.hpp"
#include "device/copy.hpp"
#include "device/level3.hpp"
#include "device/operations.hpp"
#include "device/tridiagonal.hpp"
#include "device/tridiagonal/leaf.hpp"
#include "drivers/common/context.hpp"
#include "drivers/eigen/plan.hpp"

namespace tandem {

template <std::floating_point R>
class Stedc {
    static_assert(tuning::tridiagonal_piece <= tridiagonal::widest_leaf);
    using PoleCount = tridiagonal::PoleCount;
    using Place = tridiagonal::Place;
    using Ties = tridiagonal::Ties;

public:
    // Both matrices are n x n, for n > 0, and ours from solve() on. The products are fastest if the columns of `work`
    // start at multiples of 16 bytes.
    Stedc(Context& context, const eigen::StedcPlan& plan, DeviceMatrix<R> z, DeviceMatrix<R> work)
        : queue_(context.urgent),
          n_(z.rows),
          leaf_(leaf_size(n_, plan.leaf)),
          counted_piece_(plan.counted_piece),
          z_(z),
          work_(work),
          panels_(context.workspace.device_matrix<R>(n_, panel_columns(n_, plan))),
          level_{leaf_,
                 Ties::upper_first,
                 context.workspace.device_vector<R>(n_),
                 context.workspace.device_vector<tridiagonal::Tear<R>>(n_),
                 context.workspace.device_vector<PoleCount>(ceil_div(n_, 2 * leaf_)),
                 context.workspace.device_vector<Place>(n_),
                 context.workspace.device_vector<std::byte>(tridiagonal::scratch_bytes<R>(n_))},
          pole_counts_(context.workspace.pinned_vector<PoleCount>(ceil_div(n_, 2 * counted_piece_))),
          places_(context.workspace.pinned_vector<Place>(n_)) {}

    // Returns the eigenvalues in ascending order. The entries are finite, and the norm is zero or lies between about
    // the square roots of the underflow and overflow thresholds.
    DeviceVector<const R> solve(DeviceVector<const R> d, DeviceVector<const R> e, Ties ties = Ties::upper_first) {
        // multiply_whole also reads the coordinates that no root has. Nothing uses them, but they should not be
        // undefined.
        device::clear(queue_, suits_gemm(z_) ? z_.columns({0, std::min(n_, 2 * counted_piece_)}) : panels_);
        level_.piece = leaf_;
        level_.ties = ties;
        device::solve_leaves(queue_, level_, d, e, piece_vectors());
        for (merge(); level_.merges() > 1; merge()) {
            vectors({0, level_.widest_merge()});
            level_.piece *= 2;
        }
        return level_.values;
    }

    // Puts these eigenvectors into the first columns of Z, and may be called again for others while `work` is intact.
    void vectors(Range wanted) {
        if (wanted.empty()) return;
        if (is_counted()) counted_.synchronize();
        const bool in_place = suits_gemm(z_);
        const Index room = in_place ? panels_.cols : panels_.cols / 2;
        const Index width = ceil_div(wanted.size(), ceil_div(wanted.size(), room));
        for (const Range panel : blocks(wanted, width)) {
            const DeviceMatrix<R> target = z_.columns({panel.begin - wanted.begin, panel.end - wanted.begin});
            const DeviceMatrix<R> products = panels_.columns({0, panel.size()});
            const DeviceMatrix<R> coordinates = in_place ? target : panels_.columns({room, room + panel.size()});
            device::form_coordinates(queue_, level_, panel, coordinates);
            if (is_counted()) {
                multiply_counted(panel, coordinates, products);
            } else {
                multiply_whole(coordinates, products);
            }
            device::assemble_vectors(queue_, level_, panel, products, basis(), target);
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

    DeviceMatrix<R> piece_vectors() const { return z_.columns({0, level_.widest_piece()}); }
    DeviceMatrix<R> basis() const { return work_.columns({0, level_.widest_merge()}); }

    // Whether the host learns how much has deflated. It waits for that while the device gathers the basis.
    bool is_counted() const { return level_.piece >= counted_piece_; }

    // All but the vectors.
    void merge() {
        device::deflate<R>(queue_, level_, piece_vectors());
        device::solve_secular(queue_, level_);
        if (is_counted()) {
            device::download(queue_, level_.pole_counts.first(level_.merges()), pole_counts_.first(level_.merges()));
            device::download(queue_, level_.places, places_);
            counted_ = queue_.record();
        }
        device::gather_basis(queue_, level_, piece_vectors(), basis());
    }

    void multiply_piece(Range rows, Index depth, DeviceMatrix<R> coordinates, DeviceMatrix<R> products) const {
        device::gemm(queue_, Op::none, Op::none, 1, work_(rows, {0, depth}),
                     coordinates({rows.begin, rows.begin + depth}, products.all_cols()), 0,
                     products(rows, products.all_cols()));
    }

    // As if nothing had deflated. Where something has, the coordinates are zero.
    void multiply_whole(DeviceMatrix<R> coordinates, DeviceMatrix<R> products) const {
        const Range full{0, n_ - n_ % level_.piece};
        const Range cols = products.all_cols();
        device::multiply_stacked(queue_, work_(full, {0, level_.piece}), coordinates(full, cols), products(full, cols));
        if (full.end < n_) multiply_piece({full.end, n_}, n_ - full.end, coordinates, products);
    }

    void multiply_counted(Range panel, DeviceMatrix<R> coordinates, DeviceMatrix<R> products) const {
        for (const Range merge : blocks({0, n_}, 2 * level_.piece)) {
            const PoleCount pole_count = pole_counts_[merge.begin / (2 * level_.piece)];
            const auto roots_before = [&](Index place) {
                return place < merge.size() ? places_[merge.begin + place].roots_before : pole_count.poles;
            };
            const Range roots{0, roots_before(panel.end) - roots_before(panel.begin)};
            for (const Range rows : blocks(merge, level_.piece)) {
                const Index count = std::max(rows.begin == merge.begin ? pole_count.upper : pole_count.lower, 1);
                const Index depth = std::min(round_up(count, tuning::gemm_alignment_bytes / sizeof(R)), rows.size());
                multiply_piece(rows, depth, coordinates, products.columns(roots));
            }
        }
    }

    device::Queue& queue_;
    Index n_;
    Index leaf_;
    Index counted_piece_;
    DeviceMatrix<R> z_;
    DeviceMatrix<R> work_;
    DeviceMatrix<R> panels_;  // the products, and beside them the coordinates if Z would slow gemm down
    device::Level<R> level_;
    HostVector<PoleCount> pole_counts_;
    HostVector<Place> places_;
    device::Event counted_;
};

}  // namespace tandem
