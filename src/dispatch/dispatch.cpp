#include "dispatch/dispatch.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "core/lifetime.hpp"
#include "core/log.hpp"
#include "core/stopwatch.hpp"
#include "dispatch/background_start.hpp"
#include "dispatch/boundary.hpp"
#include "dispatch/devices.hpp"
#include "dispatch/exit_delay.hpp"
#include "dispatch/inside.hpp"
#include "dispatch/listener.hpp"
#include "dispatch/nan_scan.hpp"
#include "dispatch/negligible_lines.hpp"
#include "dispatch/routing.hpp"
#include "dispatch/tally.hpp"
#include "dispatch/unserved.hpp"
#include "host/resources.hpp"

namespace tandem::dispatch {
namespace {

using Stage = DropIn::Stage;

struct Outcome {
    int info = 0;
    const char* host_reason = nullptr;  // null after a device path
    const char* path = "host";
    Statistics statistics = {};
};

std::string log_text(const Request& request, const Outcome& outcome) {
    const routines::Sizes& sizes = request.sizes;
    std::string text = request.name() + " m=" + std::to_string(sizes.m) + " n=" + std::to_string(sizes.n);
    if (sizes.depth > 0) text.append(" k=").append(std::to_string(sizes.depth));
    if (sizes.nrhs > 0) text.append(" nrhs=").append(std::to_string(sizes.nrhs));
    text.append(" path=").append(outcome.path);
    if (outcome.host_reason != nullptr) text.append(" reason=").append(outcome.host_reason);
    if (outcome.statistics.fallbacks > 0)
        text.append(" fallbacks=").append(std::to_string(outcome.statistics.fallbacks));
    return text;
}

bool logs_on_host(const Settings& settings, const Request& request) {
    return !is_step_of_unserved() && (!is_negligible(request.sizes) || NegligibleLines::take(settings));
}

int forward(DropIn& drop_in) {
    drop_in.stage = Stage::forwarded;
    return (*drop_in.forward)();
}

// LAPACK's routines do not read their steps' info, so the failures after a first write are counted.
thread_local Index spoilt_matrices = 0;

// Of this thread's calls so far. A call whose steps come back through the drop-in leaves their time to them.
thread_local double timed_seconds = 0;

// One call on its way.
class Execution {
public:
    Execution(const Caller& caller, const Request& request, const Settings& settings, Listener& listener)
        : caller_(caller), drop_in_(caller.drop_in), request_(request), settings_(settings), listener_(listener) {}

    Outcome run() const {
        const Route route = in_host_memory() || request_.sizes.empty ? choose_route(settings_, request_) : Route{};
        const char* reason = route.host_reason;
        if (reason == nullptr || !can_forward()) refuse_nan();
        if (reason == nullptr) {
            Outcome outcome = on_device();
            if (outcome.host_reason == nullptr) return outcome;
            reason = outcome.host_reason;
            if (std::string_view(reason) == reason_for_fallback(TANDEM_ERROR_DEVICE_MEMORY))
                return {on_host_in_steps(), reason};
        }
        std::optional<BackgroundStart> start;
        if (route.starts_device) start.emplace(settings_.backend);
        return {on_host(), reason};
    }

private:
    bool in_host_memory() const { return caller_.convention.space == Space::host; }
    bool can_forward() const { return drop_in_ != nullptr && drop_in_->forward != nullptr; }

    void reach(Stage stage) const {
        if (drop_in_ != nullptr) drop_in_->stage = stage;
    }

    const host::Lapack* lapack() const {
        return drop_in_ != nullptr ? drop_in_->site.lapack : &host::find_lapack(settings_.host_lapack);
    }

    void refuse_nan() const {
        const int position = drop_in_ != nullptr && drop_in_->scans_for_nan ? position_of_nan(request_.arguments) : 0;
        if (position == 0) return;
        reach(Stage::holds_nan);
        throw bad_argument(position, "holds NaN");
    }

    int served(int info) const {
        request_.arguments.widen_outputs();
        reach(Stage::served);
        return info;
    }

    int on_host() const {
        if (!in_host_memory()) require_host_outputs(settings_.backend, request_.arguments);
        const bool imitates = request_.can_imitate_device && might_be_offloaded(settings_, request_);
        const int info = can_forward() ? forward(*drop_in_) : served(request_.on_host(*lapack()));
        if (imitates && info == 0) request_.imitate_device();
        return info;
    }

    // The steps of the displaced routine may fit where the whole did not, such as the QR that starts a tall SVD. So
    // they may come back through the drop-in, unless the call has been tried in slabs already.
    int on_host_in_steps() const {
        std::optional<Inside> lifted;
        if (can_forward() && !request_.streaming()) lifted.emplace(nullptr);
        const Index spoilt_before = spoilt_matrices;
        const int info = on_host();
        if (spoilt_matrices == spoilt_before) return info;
        reach(Stage::committed);
        throw FailedAfterWriting();
    }

    // With a reason instead of a result if the host should take over.
    Outcome on_device() const {
        std::optional<ExitDelay> exit_delay;
        if (in_host_memory() && exit_delay.emplace().too_late()) return {0, "exiting"};
        const bool may_fall_back = in_host_memory() && settings_.offload == Offload::automatic;
        if (may_fall_back && device_lost(settings_.backend)) return {0, "device-lost"};
        if (!may_fall_back) reach(Stage::committed);
        Call call{{}, lapack(), caller_.convention.space, caller_.stream, may_fall_back};
        try {
            const DeviceLibrary& library = device_library(settings_.backend);
            const int owner = owning_device(library, request_.arguments);
            call.resources = host::resources_under(settings_);  // a rank learns its share of the GPU when that starts
            if (!in_host_memory()) {
                const OnDevice device(library, owner);
                return fit_on_device(library, call);
            }
            listener_.keep_callers_context(library);
            const InContext context(library, library.context_for_host_matrices(owner));
            return fit_on_device(library, call);
        } catch (const Declined& declined) {
            return {0, declined.what()};
        } catch (const std::exception& error) {
            const int code = code_of_current_exception();
            const char* reason = reason_for_fallback(code);
            if (code == TANDEM_ERROR_DEVICE_FAILED) note_failure(settings_.backend);
            if (call.wrote_to_host_matrix) {
                ++spoilt_matrices;
                reach(Stage::committed);
                warn_without_allocating(request_.name().c_str(), "failed after it had begun to overwrite the matrix",
                                        error.what());
                if (reason != nullptr) throw FailedAfterWriting();
            }
            if (reason != nullptr && may_fall_back) return {0, reason};
            throw;
        }
    }

    // In core if the memory allows, and otherwise in slabs. Drivers take their memory first, so each try that fails
    // for want of it has changed nothing.
    Outcome fit_on_device(const DeviceLibrary& library, Call& call) const {
        const Machine machine = machine_for(settings_, request_);
        const auto matrix = in_host_memory() ? request_.streaming() : std::nullopt;
        const Index nrhs = request_.sizes.nrhs;
        const auto attempt = [&](const SlabPlan* slabs) -> std::optional<Outcome> {
            call.progress = listener_.follow(slabs != nullptr);
            try {
                const int info = served(request_.on_device(library, call, machine, slabs));
                const char* in_core = call.statistics.cpu_panels ? "hybrid" : "gpu";
                return Outcome{info, nullptr, slabs != nullptr ? "out-of-core" : in_core, std::move(call.statistics)};
            } catch (const Error& error) {
                if (!matrix || error.code() != TANDEM_ERROR_DEVICE_MEMORY || call.wrote_to_host_matrix) throw;
                return std::nullopt;
            }
        };

        if (!matrix || !settings_.slab_size || std::max(matrix->cols, nrhs) <= *settings_.slab_size) {
            if (auto outcome = attempt(nullptr)) return *std::move(outcome);
        }
        const std::size_t bytes = library.usable_bytes(call.resources.gpu_memory);
        for (std::size_t share = bytes;
             const auto slabs = plan_slabs(machine, matrix->rows, matrix->cols, nrhs, bytes, share); share /= 2) {
            if (settings_.offload == Offload::automatic && !worth_streaming(machine, request_, *slabs)) break;
            if (auto outcome = attempt(&*slabs)) return *std::move(outcome);
        }
        throw Error(TANDEM_ERROR_DEVICE_MEMORY,
                    "neither the matrix nor a slab of it fits, with its workspace, in " + std::to_string(bytes) +
                        (bytes == settings_.gpu_memory ? " bytes, which is TANDEM_GPU_MEMORY"
                                                       : " spare bytes of device memory"));
    }

    const Caller& caller_;
    DropIn* drop_in_;
    const Request& request_;
    const Settings& settings_;
    Listener& listener_;
};

}  // namespace

const char* reason_for_fallback(int code) {
    switch (code) {
        case TANDEM_ERROR_NO_DEVICE: return "no-device";
        case TANDEM_ERROR_DEVICE_MEMORY: return "device-memory";
        case TANDEM_ERROR_HOST_MEMORY: return "host-memory";
        case TANDEM_ERROR_TOO_LARGE: return "too-large";
        case TANDEM_ERROR_DEVICE_FAILED: return "device-failed";
        case TANDEM_ERROR_NO_HOST_LAPACK: return "no-cpu-panels";
        default: return nullptr;
    }
}

int Request::on_device(const DeviceLibrary& library, Call& call, const Machine& machine, const SlabPlan* slabs) const {
    return library.routines[symbol.index][precision.index](call, description, machine, slabs);
}

int execute(const Caller& caller, const Request& request) {
    DropIn* const drop_in = caller.drop_in;
    const void* const frame = __builtin_frame_address(0);
    if (Inside::holds_at(frame) && drop_in != nullptr && drop_in->forward != nullptr) return forward(*drop_in);

    const std::shared_ptr<const Settings> settings =
        current_settings(drop_in != nullptr ? Environment::as_last_read : Environment::as_it_is);
    Listener listener(*settings, request);
    auto& reports = per_thread<Reports>();  // may allocate, so it comes before the work
    const Inside inside(frame);

    const bool may_start = logging(*settings) && device_state(settings->backend) == DeviceState::not_started;
    double seconds = 0;
    std::optional<Stopwatch> watch;
    if (logging(*settings) || is_tallying()) watch.emplace(seconds);
    const double earlier = timed_seconds;
    Outcome outcome = Execution(caller, request, *settings, listener).run();
    watch.reset();
    seconds = std::max(seconds - (timed_seconds - earlier), 0.0);
    timed_seconds += seconds;

    try {
        const double start_seconds = may_start ? take_start_seconds(settings->backend) : 0;
        if (logging(*settings) &&
            (outcome.host_reason == nullptr || start_seconds > 0 || logs_on_host(*settings, request))) {
            deduct_from_unserved(seconds);
            log_call(*settings, log_text(request, outcome), seconds, start_seconds);
        }
        if (is_tallying()) tally(request, outcome.path, outcome.host_reason, seconds);
    } catch (const std::bad_alloc&) {  // the result stands without its line
    }
    reports.note(outcome.path, std::move(outcome.statistics));
    listener.end();
    return outcome.info;
}

}  // namespace tandem::dispatch

void tandem_set_progress(void (*callback)(const char* routine, double fraction, void* data), void* data) {
    tandem::dispatch::Listener::of_thread = {callback, data};
}
