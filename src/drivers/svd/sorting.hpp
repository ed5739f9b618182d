#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

#include "device/copy.hpp"
#include "drivers/common/context.hpp"

namespace tandem::svd {

// The swaps that bring a matrix's largest rows, or columns, to the front in descending order. A reflector that pivots
// on a small one among large ones mixes them, and the small one's digits are lost (Cox and Higham, 1998).
class Sorting {
public:
    // Of the first `count` places.
    Sorting(Context& context, Index count)
        : queue_(context.urgent),
          on_host_(context.workspace.pinned_vector<Pivot>(count)),
          on_device_(context.workspace.device_vector<Pivot>(count)) {}

    // So many at the front stay there.
    template <std::floating_point R>
    void choose(std::span<const R> sizes, Index fixed = 0) {
        std::vector<Pivot> place_of(sizes.size());
        std::iota(place_of.begin(), place_of.end(), 0);
        std::vector<Pivot> occupant = place_of;
        std::vector<Pivot> largest(on_host_.size);
        const auto rank_of = [&](Pivot i) { return std::tuple(i < fixed, sizes[i], -i); };
        std::ranges::partial_sort_copy(place_of, largest, std::greater(), rank_of, rank_of);
        for (Index front = 0; front < on_host_.size; ++front) {
            const Pivot from = place_of[largest[front]];
            on_host_[front] = from + 1;
            occupant[from] = occupant[front];
            place_of[occupant[from]] = from;
        }
        device::upload(queue_, on_host_, on_device_);
        swaps_ = on_device_;
    }

    // As getrf's pivots. There are none until they are chosen.
    DeviceVector<const Pivot> swaps() const { return swaps_; }

private:
    device::Queue& queue_;
    HostVector<Pivot> on_host_;
    DeviceVector<Pivot> on_device_;
    DeviceVector<const Pivot> swaps_;
};

}  // namespace tandem::svd
