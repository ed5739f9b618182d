// The time that a call spent in each of its phases.
#pragma once

#include <string>
#include <vector>

namespace tandem::programs {

// From tandem_query("phases"): a line for each phase, with its spans, the time for which any of them ran, and the parts
// of that time that it shared with other phases.
std::vector<std::string> summarize_phases(const std::string& timeline);

}  // namespace tandem::programs
