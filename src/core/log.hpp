// Everything that Tandem prints.
#pragma once

#include <string>
#include <string_view>

#include "core/settings.hpp"

namespace tandem {

// A line on stderr.
void warn(const std::string& message);

// The same for a process that may have no memory left.
void warn_without_allocating(const char* subject, const char* event, const char* cause) noexcept;

// The same, unless this process has printed that message before.
void warn_once(const std::string& message);

inline bool logging(const Settings& settings) { return settings.log || !settings.log_file.empty(); }

// A line of the log, wherever that goes.
void log_line(const Settings& settings, const std::string& text);

// From now on, a call's line in the file ends with its thread and the time, which show whether calls overlap.
void stamp_calls_in_log_file() noexcept;

// `text` says what was called, and which path it took. CUDA may have started within the call.
void log_call(const Settings& settings, std::string text, double seconds, double start_seconds = 0);

}  // namespace tandem
