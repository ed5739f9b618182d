// Everything that Tandem prints.
#pragma once

#include <string>
#include <string_view>

#include "core/problem.hpp"
#include "core/settings.hpp"

namespace tandem {

// A line on stderr.
void warn(const std::string& message);

// The same, unless this process has printed that message before.
void warn_once(const std::string& message);

inline bool logging(const Settings& settings) { return settings.log || !settings.log_file.empty(); }

// `reason` is empty for a device path.
void log_call(const Settings& settings, const Problem& problem, std::string_view path, std::string_view reason,
              Index fallbacks, double seconds);

}  // namespace tandem
