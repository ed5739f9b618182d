#pragma once

#include <functional>

#include "core/matrix.hpp"

namespace tandem::support {

// Calls body on disjoint ranges that cover 0..count, on as many threads as the work deserves. `cost` is the number of
// elements that one index stands for. body must not throw.
void parallel_for(Index count, Index cost, const std::function<void(Range)>& body);

}  // namespace tandem::support
