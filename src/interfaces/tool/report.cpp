#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include "interfaces/report/findings.hpp"

namespace tandem::tool {
namespace {

using Findings = std::multiset<std::string, std::less<>>;

// The word that follows `key`, or nothing.
std::string word_after(const std::string& line, const std::string& key) {
    const std::size_t found = line.find(key);
    if (found == std::string::npos) return {};
    const std::size_t start = found + key.size();
    return line.substr(start, line.find(' ', start) - start);
}

double time_after(const std::string& line, const std::string& key) {
    const double ms = std::strtod(word_after(line, key).c_str(), nullptr);
    return std::isfinite(ms) ? ms : 0;
}

Sizes sizes_in(const std::string& line) {
    Sizes sizes;
    for (const std::string name : {"m", "n", "k", "nrhs"}) {
        const std::string size = word_after(line, ' ' + name + '=');
        if (!size.empty()) sizes.emplace_back(name, std::strtoll(size.c_str(), nullptr, 10));
    }
    return sizes;
}

double volume(const Sizes& sizes) {
    double product = 1;
    for (const auto& [name, size] : sizes) product *= static_cast<double>(size);
    return product;
}

void add(Calls& calls, const Sizes& sizes, double ms) {
    if (calls.count == 0 || volume(sizes) < volume(calls.smallest)) calls.smallest = sizes;
    if (calls.count == 0 || volume(sizes) > volume(calls.largest)) calls.largest = sizes;
    ++calls.count;
    calls.ms += ms;
}

// Calls are logged as they end, so one that overlaps any earlier call overlaps the latest. A thread's own calls may be
// nested.
struct CallSpan {
    std::string thread;
    double end_ms = 0;
    double ms = 0;

    bool overlaps(const CallSpan& latest) const {
        return !latest.thread.empty() && thread != latest.thread && end_ms - ms < latest.end_ms;
    }
};

constexpr const char* missed_program =
    "The program starts another that the preload did not reach: that one is static or set-uid, or its environment was "
    "cleared.";

bool has_missed_a_program(const Findings& found) {
    using namespace findings;
    return found.contains(launch) && found.count(process) + found.count(failed_launch) <= found.count(launch);
}

// The findings are those of all processes together.
Cause cause_of_no_calls(const Findings& found, bool with_blas) {
    using namespace findings;
    if (!found.contains(process))
        return {"not-loaded",
                "The loader did not preload it: the program is static, set-uid or of another architecture."};
    if (found.contains(blas_import) && !with_blas)
        return {"no-blas", "The program links level-3 BLAS, which --no-blas leaves alone."};
    if (found.contains(bare_import))
        return {"spelling", "The program uses MKL's names without the underscore, which Tandem leaves alone."};
    if (found.contains(lapack_import) || found.contains(blas_import))
        return {"not-called", "The program links routines that Tandem serves, but this run called none of them."};
    if (found.contains(static_library))
        return {"static", "The program links its LAPACK or BLAS statically. Link a shared one instead."};
    if (found.contains(library)) {
        return {"not-linked",
                "The program loads a LAPACK or BLAS, but links no routine that Tandem serves. It uses others, or looks "
                "them up with dlsym."};
    }
    if (has_missed_a_program(found)) return {"not-loaded", missed_program};
    if (found.contains(end) && !found.contains(library_at_start))
        return {"no-lapack", "The program had no LAPACK or BLAS loaded in any process that reached exit()."};
    return {"unknown", "Tandem was preloaded, but the program ended without exit(), where Tandem looks for the cause."};
}

}  // namespace

Report read_report(std::istream& log, double wall_ms, bool with_blas) {
    const std::string note = "tandem: note: ";
    const std::string_view finding = findings::prefix;
    Report report;
    report.wall_ms = wall_ms;
    Findings found;
    CallSpan latest;
    std::map<std::tuple<std::string, std::string, std::string>, Calls> sums;
    for (std::string line; std::getline(log, line);) {
        if (line.starts_with(note)) {
            report.notes.insert(line.substr(note.size()));
        } else if (line.starts_with(finding)) {
            found.insert(line.substr(finding.size()));
        } else {
            const Calls like{word_after(line, "tandem: "), word_after(line, " path="), word_after(line, " reason=")};
            if (like.routine.empty() || like.path.empty()) continue;
            const double ms = time_after(line, " ms=");
            const CallSpan span{word_after(line, " thread="), time_after(line, " end_ms="), ms};
            report.calls_overlap |= span.overlaps(std::exchange(latest, span));
            add(sums.try_emplace({like.routine, like.path, like.reason}, like).first->second, sizes_in(line), ms);
            (like.path != "host"         ? report.gpu_ms
             : like.reason == "unserved" ? report.unserved_ms
                                         : report.host_ms) += ms;
            report.start_ms += time_after(line, " start_ms=");
        }
    }
    for (auto& [key, calls] : sums) report.calls.push_back(std::move(calls));
    std::ranges::stable_sort(report.calls, std::greater(), &Calls::ms);
    if (!report.calls.empty()) return report;

    report.no_calls = cause_of_no_calls(found, with_blas);
    if (has_missed_a_program(found) && report.no_calls->explanation != missed_program)
        report.notes.insert(missed_program);
    return report;
}

std::map<std::string, const char*> advice_on(const Report& report) {
    constexpr const char* as_accurate = "Only the host's routine gives the host's answer for this matrix.";
    const std::map<std::string_view, const char*> known{
        {"unserved", "Tandem does not have this routine. No setting helps."},
        {"small", "The GPU would not be quicker. TANDEM_MIN_SIZE sets a threshold of your own."},
        {"start-up", "The gain did not yet cover CUDA's start. TANDEM_MIN_SIZE offloads without that wait."},
        {"shared",
         "The GPU would be quicker for one caller, but not for many. If this one is alone, set TANDEM_CALLERS=1."},
        {"never", "TANDEM_OFFLOAD is never."},
        {"no-device", "There is no usable GPU. `tandem info` says why."},
        {"forked", "The process was forked after CUDA had started. Spawn the workers, or fork them earlier."},
        {"device-memory", "The problem does not fit on the GPU. Free some of its memory, or raise TANDEM_GPU_MEMORY."},
        {"host-memory", "The host ran out of memory or threads. Free some memory, or lower TANDEM_THREADS."},
        {"no-cpu-panels", "The host's LAPACK lacks a routine for the panels. Set TANDEM_PANEL=gpu."},
        {"too-large", "A size overflows the GPU path's integers."},
        {"device-failed", "The GPU failed, and the host took over."},
        {"device-lost", "CUDA has refused all work since an earlier failure."},
        {"exiting", "The process had begun to exit."},
        {"ends-early", "A glance at the matrix shows that the host will soon be done with it."},
        {"not-finite", "The matrix holds NaN or Inf."},
        {"no-convergence", "The GPU's QR iteration or its sorting of eigenvalues gave up, and the host took over."},
        {"host-option", "The call asks trevc for selected vectors, which only the host finds."},
        {"arguments", "The workspace is short of ScaLAPACK's documented size, or the matrices are not aligned."},
        {"graded", as_accurate},
        {"ties", as_accurate},
    };
    std::map<std::string, const char*> advice;
    for (const Calls& calls : report.calls) {
        const bool follows_model = calls.reason == "small" || calls.reason == "start-up" || calls.reason == "shared";
        const auto entry = known.find(follows_model && report.lacks_gpu ? std::string_view("no-device") : calls.reason);
        if (entry != known.end()) advice[calls.reason] = entry->second;
    }
    return advice;
}

}  // namespace tandem::tool
