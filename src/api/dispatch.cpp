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

// The thread's progress callback, for one call. It hears of long calls alone, and only of gains.
class Listener {
public:
    struct Callback {
        void (*function)(const char* routine, double fraction, void* data);
        void* data;
    };
    static inline thread_local Callback of_thread{};

    // Under TANDEM_BLOCK_SIZE a small call takes the ways of a large one.
    Listener(const Problem& problem, const Settings& settings) : problem_(problem) {
        if (callback_.function == nullptr || problem.empty()) return;
        if (settings.block_size || flops_of(problem) * (problem.complex() ? 4 : 1) >= tuning::long_call_flops) begin();
    }

    Progress follow(const Plan& plan) {
        if (plan.slabs.width > 0) begin();
        if (routine_.empty()) return {};
        return {[this](double share) { tell(share); }, flops_of(problem_)};
    }

    void end() { tell(1); }

private:
    void begin() {
        if (callback_.function != nullptr) routine_ = problem_.name();
        tell(0);
    }

    void tell(double share) {
        if (routine_.empty() || share <= told_) return;
        told_ = share;
        callback_.function(routine_.c_str(), share, callback_.data);
    }

    const Problem& problem_;
    Callback callback_ = of_thread;
    std::string routine_;  // empty while nothing is reported
    double told_ = -1;
};

const char* path_of(const Plan& plan) {
    if (plan.slabs.width > 0) return "out-of-core";
    return plan.gpu_panels ? "gpu" : "hybrid";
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
    Listener& listener;

    const host::Lapack& lapack() const {
        return caller.is_drop_in() ? *caller.lapack : host::find_lapack(settings.host_lapack);
    }

    Outcome on_host(const HostPath& host_path, const char* reason) const {
        if (caller.host_path != nullptr) return {(*caller.host_path)(), reason};
        return {problem.empty() ? 0 : host_path(lapack()), reason};
    }

    // In core if the memory allows, and otherwise in slabs. Drivers take their memory first, so each try that fails
    // for want of it has changed nothing.
    int fit_on_device(const DeviceLibrary& library, Call& call, const DevicePath& device_path) const {
        const bool streams = caller.space == Space::host && has_slabs(problem);
        const auto attempt = [&](const Plan& plan) -> std::optional<int> {
            call.plan = plan;
            call.progress = listener.follow(plan);
            try {
                return device_path(library, call);
            } catch (const Error& error) {
                if (!streams || error.code() != TANDEM_ERROR_DEVICE_MEMORY || call.wrote_to_host_matrix) throw;
                return std::nullopt;
            }
        };
        const double peak = device_flops(settings.backend, problem);
        if (!streams || !exceeds_slab_size(settings, problem)) {
            if (const auto info = attempt(plan_call(settings, problem, peak))) return *info;
        }
        const std::size_t bytes = library.usable_bytes(plan_transfer(settings).gpu_memory);
        for (std::size_t share = bytes; const auto plan = plan_slabs(settings, problem, peak, bytes, share);
             share /= 2) {
            if (settings.offload == Offload::automatic && !worth_streaming(settings, problem, *plan)) break;
            if (const auto info = attempt(*plan)) return *info;
        }
        throw Error(TANDEM_ERROR_DEVICE_MEMORY, "neither the matrix nor a slab of it fits, with its workspace, in " +
                                                    std::to_string(bytes) +
                                                    (bytes == settings.gpu_memory ? " bytes, which is TANDEM_GPU_MEMORY"
                                                                                  : " spare bytes of device memory"));
    }

    // With a reason instead of a result if the host should take over.
    Outcome on_device(std::initializer_list<Placement> matrices, const DevicePath& device_path) const {
        const bool may_fall_back = caller.space == Space::host && settings.offload == Offload::automatic;
        if (may_fall_back && device_lost(settings.backend)) return {0, "device-lost"};
        Call call{{}, &lapack(), caller.stream};
        try {
            const DeviceLibrary& library = device_library(settings.backend);
            const OnDevice device(library, owning_device(library, matrices));
            const int info = fit_on_device(library, call, device_path);
            return {info, nullptr, path_of(call.plan), std::move(call.statistics)};
        } catch (const std::exception& error) {
            const int code = code_of_current_exception();
            const char* reason = reason_for_fallback(code);
            if (code == TANDEM_ERROR_DEVICE_FAILED) note_failure(settings.backend);
            if (call.wrote_to_host_matrix) {
                warn(problem.name() + " failed after it had begun to overwrite the matrix: " + error.what());
                if (reason != nullptr) throw Error(TANDEM_ERROR_DEVICE_FAILED, error.what());  // others invite a retry
            }
            if (reason != nullptr && may_fall_back) return {0, reason};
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
    Listener listener(problem, *settings);
    const Request request{caller, problem, *settings, listener};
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
    listener.end();
    return info;
}

}  // namespace tandem::api

void tandem_set_progress(void (*callback)(const char* routine, double fraction, void* data), void* data) {
    tandem::api::Listener::of_thread = {callback, data};
}
