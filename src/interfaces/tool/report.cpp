#include "report.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace tandem::tool {
namespace {

struct Row {
    std::string routine;
    std::string path;
    long long calls = 0;
    double ms = 0;
};

// The word that follows `key`, or nothing.
std::string word_after(const std::string& line, const std::string& key) {
    const std::size_t found = line.find(key);
    if (found == std::string::npos) return {};
    const std::size_t start = found + key.size();
    return line.substr(start, line.find(' ', start) - start);
}

// Each different note is printed as it comes.
std::vector<Row> sum(std::istream& log, std::FILE* out) {
    std::set<std::string> notes;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    std::vector<Row> rows;
    for (std::string line; std::getline(log, line);) {
        if (line.starts_with("tandem: note: ") && notes.insert(line).second) std::fprintf(out, "%s\n", line.c_str());
        const std::string routine = word_after(line, "tandem: "), path = word_after(line, " path=");
        if (routine.empty() || path.empty()) continue;
        const auto [place, is_new] = places.try_emplace({routine, path}, rows.size());
        if (is_new) rows.push_back({routine, path});
        Row& row = rows[place->second];
        ++row.calls;
        row.ms += std::strtod(word_after(line, " ms=").c_str(), nullptr);
    }
    return rows;
}

void print(const Row& row, std::FILE* out) {
    std::fprintf(out, "%-14s %-12s %10lld %14.3f\n", row.routine.c_str(), row.path.c_str(), row.calls, row.ms);
}

}  // namespace

void print_report(std::istream& log, std::FILE* out) {
    std::vector<Row> rows = sum(log, out);
    if (rows.empty()) {
        std::fputs(
            "tandem: no call reached Tandem. The program used none of its routines, or links LAPACK statically.\n",
            out);
        return;
    }
    std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.ms > b.ms; });
    std::fprintf(out, "%-14s %-12s %10s %14s\n", "routine", "path", "calls", "ms");
    Row total{"total", ""};
    for (const Row& row : rows) {
        print(row, out);
        total.calls += row.calls;
        total.ms += row.ms;
    }
    print(total, out);
}

}  // namespace tandem::tool
