#include "core/log.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <set>
#include <system_error>

#include "core/lifetime.hpp"

namespace tandem {
namespace {

struct PrintedWarnings {
    std::set<std::string> messages;
};

std::atomic<bool> stamps_calls = false;

std::string as_line(const std::string& message) { return "tandem: " + message + '\n'; }

// With a point whatever the program's locale.
std::string milliseconds(double seconds) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.begin(), text.end(), 1e3 * seconds, std::chars_format::fixed, 3).ptr};
}

// One write keeps the lines of several processes whole, and we hold no descriptor that the program might close.
void append(const std::string& path, const std::string& line) {
    const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || write(file, line.data(), line.size()) < 0) {
        const std::string cause = std::generic_category().message(errno);
        warn_once("TANDEM_LOG_FILE: cannot write to " + path + ": " + cause);
    }
    if (file >= 0) close(file);
}

void write_line(const Settings& settings, const std::string& text, const std::string& only_in_file) {
    if (settings.log) warn(text);
    if (!settings.log_file.empty()) append(settings.log_file, as_line(text + only_in_file));
}

// All processes share this clock.
std::string stamp() {
    const std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
    return " thread=" + std::to_string(gettid()) + " end_ms=" + milliseconds(now.count());
}

}  // namespace

void warn(const std::string& message) { std::fputs(as_line(message).c_str(), stderr); }

void warn_without_allocating(const char* subject, const char* event, const char* cause) noexcept {
    std::fprintf(stderr, "tandem: %s %s: %s\n", subject, event, cause);
}

void warn_once(const std::string& message) {
    auto& printed = per_process<PrintedWarnings>();
    const std::lock_guard lock(table_mutex());
    if (printed.messages.insert(message).second) warn(message);
}

void log_line(const Settings& settings, const std::string& text) { write_line(settings, text, {}); }

void stamp_calls_in_log_file() noexcept { stamps_calls = true; }

void log_call(const Settings& settings, std::string text, double seconds, double start_seconds) {
    if (start_seconds > 0) text.append(" start_ms=").append(milliseconds(start_seconds));
    write_line(settings, text.append(" ms=").append(milliseconds(seconds)), stamps_calls ? stamp() : "");
}

}  // namespace tandem
