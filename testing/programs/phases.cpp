#include "programs/phases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace tandem::programs {
namespace {

constexpr double least_shown_overlap = 0.01;  // of a phase's time

struct Interval {
    double begin;
    double end;
};

struct Phase {
    std::string name;
    int spans = 0;
    std::vector<Interval> busy = {};  // disjoint and ascending

    // Spans come in the order of their beginnings.
    void add(Interval span) {
        ++spans;
        if (busy.empty() || span.begin > busy.back().end) return busy.push_back(span);
        busy.back().end = std::max(busy.back().end, span.end);
    }
};

double shared_ms(const Phase& one, const Phase& other) {
    double ms = 0;
    auto a = one.busy.begin();
    auto b = other.busy.begin();
    while (a != one.busy.end() && b != other.busy.end()) {
        ms += std::max(std::min(a->end, b->end) - std::max(a->begin, b->begin), 0.0);
        ++(a->end < b->end ? a : b);
    }
    return ms;
}

std::vector<Phase> parse(const std::string& timeline) {
    std::vector<Phase> phases;
    std::istringstream lines(timeline);
    Interval span{};
    for (std::string name; lines >> span.begin >> span.end >> std::ws && std::getline(lines, name);) {
        const auto known = std::ranges::find(phases, name, &Phase::name);
        (known != phases.end() ? *known : phases.emplace_back(Phase{name})).add(span);
    }
    return phases;
}

}  // namespace

std::vector<std::string> summarize_phases(const std::string& timeline) {
    const std::vector<Phase> phases = parse(timeline);
    std::vector<std::string> lines;
    for (const Phase& phase : phases) {
        const double ms = shared_ms(phase, phase);
        std::string line = fmt::format("{:<20} {:9.3f} ms in {:5} spans, from {:9.3f} to {:9.3f}", phase.name, ms,
                                       phase.spans, phase.busy.front().begin, phase.busy.back().end);
        const char* separator = "; beside ";
        for (const Phase& other : phases) {
            const double shared = shared_ms(phase, other);
            if (&other == &phase || shared <= least_shown_overlap * ms) continue;
            line += fmt::format("{}{} {:.0f}%", separator, other.name, 100 * shared / ms);
            separator = ", ";
        }
        lines.push_back(line);
    }
    return lines;
}

}  // namespace tandem::programs
