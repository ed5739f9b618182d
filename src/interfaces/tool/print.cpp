#include "print.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

namespace tandem::tool {
namespace {

std::string joined(const auto& items, const char* separator, const auto& text_of) {
    std::string text;
    for (const auto& item : items) text.append(text.empty() ? "" : separator).append(text_of(item));
    return text;
}

std::string as_text(const Sizes& sizes) {
    return joined(sizes, " ", [](const auto& size) { return size.first + '=' + std::to_string(size.second); });
}

void print_calls(const Report& report, std::FILE* out) {
    std::fprintf(out, "%-14s %-12s %10s %14s  %-14s %s\n", "routine", "path", "calls", "ms", "reason", "sizes");
    long long count = 0;
    for (const Calls& calls : report.calls) {
        std::string sizes = as_text(calls.smallest);
        if (calls.largest != calls.smallest) sizes.append(" to ").append(as_text(calls.largest));
        std::fprintf(out, "%-14s %-12s %10lld %14.3f  %-14s %s\n", calls.routine.c_str(), calls.path.c_str(),
                     calls.count, calls.ms, calls.reason.c_str(), sizes.c_str());
        count += calls.count;
    }
    std::fprintf(out, "%-27s %10lld %14.3f\n", "total", count, report.gpu_ms + report.host_ms + report.unserved_ms);
}

void print_times(const Report& report, std::FILE* out) {
    const auto line = [=](const char* what, double ms) { std::fprintf(out, "%-38s %14.3f\n", what, ms); };
    line("wall time", report.wall_ms);
    line("  calls on the GPU", report.gpu_ms);
    line("  calls that stayed on the host", report.host_ms);
    line("  routines that Tandem lacks", report.unserved_ms);
    if (const auto outside = report.outside_ms()) {
        line("  everything else", *outside);
    } else {
        std::fputs("  (the calls overlap, so their times are sums over the callers)\n", out);
    }
    line("CUDA's start, within the calls", report.start_ms);
}

// A path's conversion is the standard library's one check of UTF-8, and it lets surrogates pass.
bool is_utf8(const std::string& text) try {
    const auto is_surrogate = [](char32_t code) { return code >= 0xd800 && code <= 0xdfff; };
    return std::ranges::none_of(std::filesystem::path(text).u32string(), is_surrogate);
} catch (const std::filesystem::filesystem_error&) {
    return false;
}

// JSON cannot hold other bytes than UTF-8's, so those of such a text are taken as Latin-1.
std::string json_string(const std::string& text) {
    const bool keeps_high_bytes = is_utf8(text);
    std::string json = "\"";
    for (const unsigned char byte : text) {
        if (byte >= ' ' && byte != '"' && byte != '\\' && (byte < 0x80 || keeps_high_bytes)) {
            json += static_cast<char>(byte);
        } else {
            std::array<char, 8> escape{};
            std::snprintf(escape.data(), escape.size(), "\\u%04x", byte);
            json += escape.data();
        }
    }
    return json + '"';
}

using Members = std::vector<std::pair<std::string, std::string>>;  // whose values are JSON already

std::string object(const Members& members) {
    return '{' +
           joined(members, ", ", [](const auto& member) { return json_string(member.first) + ": " + member.second; }) +
           '}';
}

std::string as_json(const Sizes& sizes) {
    Members members;
    for (const auto& [name, size] : sizes) members.emplace_back(name, std::to_string(size));
    return object(members);
}

std::string calls_as_json(const Calls& calls) {
    return object({{"routine", json_string(calls.routine)},
                   {"path", json_string(calls.path)},
                   {"reason", calls.reason.empty() ? "null" : json_string(calls.reason)},
                   {"count", std::to_string(calls.count)},
                   {"ms", std::to_string(calls.ms)},
                   {"smallest", as_json(calls.smallest)},
                   {"largest", as_json(calls.largest)}});
}

}  // namespace

void print_text(const Report& report, std::FILE* out) {
    for (const std::string& note : report.notes) std::fprintf(out, "tandem: note: %s\n", note.c_str());
    if (report.no_calls) {
        std::fprintf(out, "tandem: no call reached Tandem. %s\n", report.no_calls->explanation);
        return;
    }
    print_calls(report, out);
    std::fputc('\n', out);
    print_times(report, out);
    const auto advice = advice_on(report);
    if (!advice.empty()) std::fputc('\n', out);
    for (const auto& [reason, text] : advice) std::fprintf(out, "%s: %s\n", reason.c_str(), text);
}

// The program may have left a line unfinished.
void print_json(const Report& report, std::FILE* out) {
    Members advice;
    for (const auto& [reason, text] : advice_on(report)) advice.emplace_back(reason, json_string(text));
    const auto outside = report.outside_ms();
    const auto& cause = report.no_calls;
    const std::string json = object(
        {{"wall_ms", std::to_string(report.wall_ms)},
         {"gpu_ms", std::to_string(report.gpu_ms)},
         {"host_ms", std::to_string(report.host_ms)},
         {"unserved_ms", std::to_string(report.unserved_ms)},
         {"outside_ms", outside ? std::to_string(*outside) : "null"},
         {"start_ms", std::to_string(report.start_ms)},
         {"calls", '[' + joined(report.calls, ", ", calls_as_json) + ']'},
         {"advice", object(advice)},
         {"notes", '[' + joined(report.notes, ", ", json_string) + ']'},
         {"no_calls",
          cause ? object({{"cause", json_string(cause->word)}, {"text", json_string(cause->explanation)}}) : "null"}});
    std::fprintf(out, "\n%s\n", json.c_str());
}

}  // namespace tandem::tool
