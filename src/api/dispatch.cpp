#include "api/dispatch.hpp"

#include <new>
#include <optional>
#include <string>
#include <utility>

#include "api/boundary.hpp"
#include "api/routing.hpp"
#include "core/lifetime.hpp"
#include "core/log.hpp"
#include "core/stopwatch.hpp"
#include "host/search.hpp"

namespace tandem::api {
namespace {

// The host's LAPACK may call the drop-in's exports. While it works for us, such calls go straight back to it.
class Inside {
public:
    Inside() { flag = true; }
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;
    ~Inside() { flag = false; }

    static inline thread_local bool flag = false;
};

const char* reason_for_fallback(int code) {
    switch (code) {
        case TANDEM_ERROR_NO_DEVICE: return "no-device";
        case TANDEM_ERROR_DEVICE_MEMORY: return "device-memory";
        case TANDEM_ERROR_HOST_MEMORY: return "host-memory";
        case TANDEM_ERROR_TOO_LARGE: return "too-large";
        case TANDEM_ERROR_DEVICE_FAILED: return "device-failed";
        default: return nullptr;
    }
}

struct Outcome {
    int info = 0;
    const char* host_reason = nullptr;  // null after a device path
    const char* path = "host";
    Statistics statistics = {};
};

struct Request {
    const Caller& caller;
    const Problem& problem;
    const Settings& settings;

    const host::Lapack& lapack() const {
        return caller.is_drop_in() ? *caller.lapack : host::find_lapack(settings.host_lapack);
    }

    Outcome on_host(const HostPath& host_path, const char* reason) const {
        if (caller.host_path != nullptr) return {(*caller.host_path)(), reason};
        return {problem.empty() ? 0 : host_path(lapack()), reason};
    }

    // With a reason instead of a result if the host should take over.
    Outcome on_device(std::initializer_list<Placement> matrices, const DevicePath& device_path) const {
        const bool may_fall_back = caller.space == Space::host && settings.offload == Offload::automatic;
        if (may_fall_back && device_lost(settings.backend)) return {0, "device-lost"};
        Call call{{}, &lapack(), caller.stream};
        try {
            const DeviceLibrary& library = device_library(settings.backend);
            const OnDevice device(library, owning_device(library, matrices));
            call.plan = plan_call(settings, problem, device_flops(settings.backend, problem));
            const int info = device_path(library, call);
            return {info, nullptr, call.plan.gpu_panels ? "gpu" : "hybrid", std::move(call.statistics)};
        } catch (const std::exception& error) {
            const int code = code_of_current_exception();
            const char* reason = reason_for_fallback(code);
            if (code == TANDEM_ERROR_DEVICE_FAILED) note_failure(settings.backend);
            if (call.wrote_to_host_matrix) {
                warn(problem.name() + " failed after it had begun to overwrite the matrix: " + error.what());
            } else if (reason != nullptr && may_fall_back) {
                return {0, reason};
            }
            throw;
        }
    }

    Outcome run(std::initializer_list<Placement> matrices, const DevicePath& device_path,
                const HostPath& host_path) const {
        const bool routed = caller.space == Space::host || problem.empty();
        if (const char* reason = routed ? reason_for_host(settings, problem) : nullptr)
            return on_host(host_path, reason);
        Outcome outcome = on_device(matrices, device_path);
        if (outcome.host_reason != nullptr) return on_host(host_path, outcome.host_reason);
        return outcome;
    }
};

}  // namespace

int dispatch(const Caller& caller, const Problem& problem, std::initializer_list<Placement> matrices,
             const DevicePath& device_path, const HostPath& host_path) {
    if (caller.checks_only) return 0;
    if (Inside::flag && caller.host_path != nullptr) return (*caller.host_path)();

    const std::shared_ptr<const Settings> settings =
        current_settings(caller.is_drop_in() ? Environment::as_last_read : Environment::as_it_is);
    const Request request{caller, problem, *settings};
    auto& reports = per_thread<Reports>();  // may allocate, so it comes before the work

    const Inside inside;
    double seconds = 0;
    std::optional<Stopwatch> watch;
    if (logging(*settings)) watch.emplace(seconds);
    auto [info, host_reason, path, statistics] = request.run(matrices, device_path, host_path);
    watch.reset();

    reports.path = path;
    reports.statistics = std::move(statistics);
    try {
        if (logging(*settings)) {
            log_call(*settings, problem, path, host_reason != nullptr ? host_reason : "", reports.statistics.fallbacks,
                     seconds);
        }
    } catch (const std::bad_alloc&) {  // the result stands without its line
    }
    return info;
}

}  // namespace tandem::api
