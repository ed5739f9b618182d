#pragma once

#include <algorithm>
#include <future>
#include <vector>

#include "core/steps.hpp"

namespace tandem {

// Runs body(share) for up to `threads` shares of a range that is not empty, each of at least `grain` indices.
// A share that can get no thread runs on this one.
template <typename Body>
void in_parallel(Range range, Index threads, Index grain, const Body& body) {
    const std::vector<Range> shares = blocks(range, std::max(grain, ceil_div(range.size(), threads)));
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < shares.size(); ++i) others.push_back(std::async([&, i] { body(shares[i]); }));
    body(shares.front());
    for (std::future<void>& other : others) other.get();
}

}  // namespace tandem
