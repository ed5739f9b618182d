// A container may see every core of its machine, and still be allowed the time of only a few.
#pragma once

#include <optional>
#include <string>

#include "core/scalar.hpp"

namespace tandem {

// The tightest quota of this process's control group and its ancestors, in cores and rounded up. Both versions of
// cgroups are read, from /proc and /sys under `root`.
std::optional<Index> cpu_quota(const std::string& root = "");

}  // namespace tandem
