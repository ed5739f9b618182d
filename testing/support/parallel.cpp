#include "support/parallel.hpp"

#include <sched.h>

#include <atomic>
#include <thread>
#include <vector>

namespace tandem::support {
namespace {

constexpr Index elements_per_thread = Index{1} << 18;  // less than this does not pay for starting a thread
constexpr Index chunks_per_thread = 4;                 // evens out triangular work

Index available_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

void parallel_for(Index count, Index cost, const std::function<void(Range)>& body) {
    static const Index cores = available_cores();
    const Index threads = std::min({cores, count, count * cost / elements_per_thread});
    if (threads <= 1) return body({0, count});

    const Index chunk = ceil_div(count, threads * chunks_per_thread);
    std::atomic<Index> next = 0;
    const auto work = [&] {
        for (Index begin = next.fetch_add(chunk); begin < count; begin = next.fetch_add(chunk)) {
            body({begin, std::min(count, begin + chunk)});
        }
    };
    std::vector<std::jthread> helpers;
    for (Index t = 1; t < threads; ++t) helpers.emplace_back(work);
    work();
}

}  // namespace tandem::support
