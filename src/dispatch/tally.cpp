#include "dispatch/tally.hpp"

#include <atomic>
#include <cmath>
#include <map>
#include <string_view>
#include <tuple>

#include "core/lifetime.hpp"

namespace tandem::dispatch {
namespace {

struct Sum {
    Index calls = 0;
    double seconds = 0;
};

using Tally = std::map<std::tuple<std::string, std::string_view, std::string_view>, Sum>;

std::atomic<bool> tallying = false;

}  // namespace

void start_tally() { tallying = true; }
bool is_tallying() { return tallying; }

void tally(const Request& request, const char* path, const char* reason, double seconds) {
    const Tally::key_type key{request.name(), path, reason != nullptr ? reason : ""};
    const std::lock_guard lock(table_mutex());
    Sum& sum = per_process<Tally>()[key];
    sum = {sum.calls + 1, sum.seconds + seconds};
}

std::string describe_tally() {
    std::string text;
    const std::lock_guard lock(table_mutex());
    for (const auto& [key, sum] : per_process<Tally>()) {
        const auto& [routine, path, reason] = key;
        text.append(routine).append(" ").append(path).append(" ").append(reason).append(" ");
        text.append(std::to_string(sum.calls)).append(" ").append(std::to_string(std::llround(1e9 * sum.seconds)));
        text.append("\n");
    }
    return text;
}

}  // namespace tandem::dispatch
