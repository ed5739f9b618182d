// A container or a batch job may see all the cores and memory of its machine, and still be allowed only a part.
#pragma once

#include <optional>
#include <string>

#include "core/scalar.hpp"

namespace tandem {

// The tightest quota of this process's control group and its ancestors, in cores and rounded up. Both versions of
// cgroups are read, from /proc and /sys under `root`.
std::optional<Index> cpu_quota(const std::string& root = "");

// The bytes that this process can still fill before the machine, or one of those groups, runs out. An allocation would
// not tell: Linux grants more, and kills the process that uses it.
std::optional<Index> spare_memory(const std::string& root = "");

}  // namespace tandem
