// What `tandem run --report` makes of a run's log.
#pragma once

#include <istream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace tandem::tool {

using Sizes = std::vector<std::pair<std::string, long long>>;  // as the log names them, such as m and n

// The calls of one routine that took one path for one reason.
struct Calls {
    std::string routine;
    std::string path;
    std::string reason;  // empty unless the path is the host's
    long long count = 0;
    double ms = 0;
    Sizes smallest = {};  // by their product
    Sizes largest = {};
};

// Why no call reached Tandem.
struct Cause {
    const char* word;
    const char* explanation;
};

struct Report {
    std::vector<Calls> calls;  // slowest first
    std::set<std::string> notes;
    std::optional<Cause> no_calls;
    bool lacks_gpu = false;  // so no setting would offload a call
    bool calls_overlap = false;
    double wall_ms = 0;
    double start_ms = 0;  // CUDA's, over all processes; a part of the calls' times
    double gpu_ms = 0;
    double host_ms = 0;
    double unserved_ms = 0;

    // Nothing if several threads or processes were in calls at the same time.
    std::optional<double> outside_ms() const {
        const double rest = wall_ms - gpu_ms - host_ms - unserved_ms;
        return rest >= 0 && !calls_overlap ? std::optional(rest) : std::nullopt;
    }
};

// The log has lines like "tandem: dgetrf m=8 n=8 path=host reason=small ms=0.002", notes and findings.
Report read_report(std::istream& log, double wall_ms, bool with_blas);

// For each reason among the calls that has one: what it means, and which setting would change it.
std::map<std::string, const char*> advice_on(const Report& report);

}  // namespace tandem::tool
