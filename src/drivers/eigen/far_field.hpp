// The products of a large merge, in about a fifth of the flops. A cluster of roots takes its own coordinates only for
// the poles near it. The far poles' share is formed at a few nodes, and interpolated
// (device/tridiagonal/far_field.hpp).
#pragma once

#include <algorithm>
#include <vector>

#include "core/steps.hpp"
#include "device/copy.hpp"
#include "device/far_field.hpp"
#include "device/level3.hpp"
#include "drivers/common/context.hpp"
#include "drivers/eigen/plan.hpp"

namespace tandem {

// One piece's part in a panel of a merge's vectors: products = basis coordinates.
template <typename R>
struct PieceProduct {
    DeviceMatrix<const R> basis;
    DeviceMatrix<const R> coordinates;
    DeviceMatrix<R> products;
};

// Works on the urgent queue.
template <std::floating_point R>
class FarField {
    using Cluster = tridiagonal::Cluster<R>;
    static constexpr Index nodes = tridiagonal::node_count<R>;

public:
    // For the levels of a tree with such leaves.
    FarField(Context& context, const eigen::StedcPlan& plan, Index n, Index leaf, bool descends)
        : queue_(context.urgent), least_piece_(plan.interpolated_piece), descends_(descends) {
        Index most = 0;
        for (Index piece = leaf; piece < n; piece *= 2) {
            if (piece < least_piece_) continue;
            most = std::max(most, ceil_div(n, 2 * piece) * ceil_div(2 * piece, width_for(piece)));
            least_room_ = 2 * width_for(piece) + 3 * nodes;
        }
        on_device_ = context.workspace.device_vector<Cluster>(most);
        on_host_ = context.workspace.pinned_vector<Cluster>(most);
    }

    // The columns of n rows that a panel of one cluster needs, with its products and coordinates.
    Index least_room() const { return least_room_; }

    bool serves(const device::Level<R>& level) const {
        return level.piece >= least_piece_ && level.piece < level.order();
    }

    // With fewer roots, a merge's own coordinates are quicker.
    bool serves(tridiagonal::PoleCount count) const { return count.poles >= least_piece_; }

    // Follows the secular equation, and starts the clusters on their way to the host.
    void find_clusters(const device::Level<R>& level) {
        const Index width = width_for(level.piece);
        const Index per_merge = ceil_div(level.widest_merge(), width);
        clusters_ = {width, per_merge, descends_, on_device_.first(per_merge * level.merges())};
        device::find_clusters(queue_, level, clusters_);
        device::download(queue_, clusters_.all, on_host_.first(clusters_.all.size));
    }

    // Panels of whole clusters, which fit in so many columns with so many `copies` of their own.
    std::vector<Range> panels(Range wanted, Index room, Index copies) const {
        const Range all = clusters_.of(wanted);
        const Index most = (room - nodes) / (copies * clusters_.width + 2 * nodes);
        std::vector<Range> panels = blocks(all, ceil_div(all.size(), ceil_div(all.size(), most)));
        for (Range& panel : panels) panel = places_of(panel, wanted);
        return panels;
    }

    // Follows a panel's coordinates, and takes the last columns of `room`. `diagonal` is as in device::form_far_field.
    void start_panel(const device::Level<R>& level, DeviceVector<const R> diagonal, Range panel, DeviceMatrix<R> room) {
        const Index cols = clusters_.of(panel).size() * nodes;
        const Index end = room.cols - nodes;
        panel_ = panel;
        at_nodes_ = room.columns({end - 2 * cols, end - cols});
        samples_ = room.columns({end - cols, end});
        weights_ = room.columns({end, room.cols}).packed(nodes, room.rows);
        device::form_far_field(queue_, level, clusters_, diagonal, panel, samples_, weights_);
    }

    // For the piece in these rows of a merge, once the clusters have arrived. roots_before(place) is the merge's.
    void multiply(Index merge_number, Range merge, Range rows, const PieceProduct<R>& piece, auto roots_before) const {
        const Range depth{rows.begin, rows.begin + piece.basis.cols};
        const DeviceMatrix<R> at_nodes = at_nodes_(rows, at_nodes_.all_cols());
        device::gemm(queue_, Op::none, Op::none, 1, piece.basis, samples_(depth, samples_.all_cols()), 0, at_nodes);

        const Range numbers = clusters_.of(panel_);
        const Index first_slot = roots_before(panel_.begin);
        for (Index number = numbers.begin; number < numbers.end; ++number) {
            const Range places = places_of({number, number + 1}, panel_);
            const Range slots{roots_before(places.begin), roots_before(places.end)};
            const Range cols{slots.begin - first_slot, slots.end - first_slot};
            const Range own{(number - numbers.begin) * nodes, (number - numbers.begin + 1) * nodes};
            const auto [upper, lower] = on_host_[merge_number * clusters_.per_merge + number].near;
            const tridiagonal::Span span = rows.begin == merge.begin ? upper : lower;
            const Range near{span.begin, std::min<Index>(span.end, depth.size())};
            const DeviceMatrix<R> products = piece.products.columns(cols);
            device::gemm(queue_, Op::none, Op::none, 1, piece.basis.columns(near), piece.coordinates(near, cols), 0,
                         products);
            device::gemm(queue_, Op::none, Op::none, 1, at_nodes.columns(own),
                         weights_.columns({merge.begin + slots.begin, merge.begin + slots.end}), 1, products);
        }
    }

private:
    static Index width_for(Index piece) {
        return std::clamp<Index>(piece / tuning::least_clusters_in_piece, 2, tuning::widest_cluster);
    }

    Range places_of(Range numbers, Range within) const {
        return {std::max(numbers.begin * clusters_.width, within.begin),
                std::min(numbers.end * clusters_.width, within.end)};
    }

    device::Queue& queue_;
    Index least_piece_;
    bool descends_;
    Index least_room_ = 0;
    DeviceVector<Cluster> on_device_;
    HostVector<Cluster> on_host_;
    device::Clusters<R> clusters_{};
    Range panel_;
    DeviceMatrix<R> samples_;
    DeviceMatrix<R> at_nodes_;  // the basis times the samples
    DeviceMatrix<R> weights_;
};

}  // namespace tandem
