// Which process of a grid gathers its problem, and where that grid stands among the others on its node.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "core/lifetime.hpp"
#include "core/ranks.hpp"
#include "dispatch/gathering.hpp"
#include "interfaces/scalapack/grid.hpp"

namespace tandem::scalapack {

struct Root {
    int number;  // in the grid
    dispatch::GridPlace place;
};

// By the processes' numbers in the grid. The root is on the node of the first.
//
// A grid knows nothing of the others. But programs split their ranks evenly, into runs or in strides, so a grid's own
// local ranks tell which of the node's grids it is. That ordinal chooses the GPU. It chooses the member too, which
// spreads the grids where each rank sees only one GPU.
inline Root choose_root(std::span<const int> nodes, std::span<const int> local_ranks) {
    Index members = 0;
    Index lowest = local_ranks[0];
    Index highest = local_ranks[0];
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i] != nodes[0]) continue;
        ++members;
        lowest = std::min<Index>(lowest, local_ranks[i]);
        highest = std::max<Index>(highest, local_ranks[i]);
    }
    const Index stride = std::max<Index>((highest - lowest) / std::max<Index>(members - 1, 1), 1);
    const Index ordinal = lowest / (stride * members) * stride + lowest % stride;
    const auto distance = [&](std::size_t i) { return std::abs(lowest + ordinal % members * stride - local_ranks[i]); };
    std::size_t root = 0;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        if (nodes[i] == nodes[0] && distance(i) < distance(root)) root = i;
    }
    return {static_cast<int>(root), {std::ssize(nodes), members, ordinal}};
}

// It takes its memory beforehand, since no process may fail once the others count on it.
class Election {
public:
    explicit Election(const Grid& grid) : grid_(grid), census_(2 * static_cast<std::size_t>(grid.size())) {}

    // Every process calls it.
    Root hold() {
        const std::span nodes = std::span(census_).first(grid_.size());
        const std::span local_ranks = std::span(census_).last(grid_.size());
        nodes[grid_.own_number()] = node();
        local_ranks[grid_.own_number()] = static_cast<int>(local_rank_);
        grid_.keep_largest(census_);
        return choose_root(nodes, local_ranks);
    }

private:
    static int node() {
        std::array<char, 256> name{};
        gethostname(name.data(), name.size() - 1);
        return static_cast<int>(std::hash<std::string_view>()(name.data()) % std::numeric_limits<int>::max());
    }

    const Grid& grid_;
    std::vector<int> census_;
    Index local_rank_ = per_process<LocalRank>().rank();
};

}  // namespace tandem::scalapack
