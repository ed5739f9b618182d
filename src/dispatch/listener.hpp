#pragma once

#include <optional>
#include <string>

#include "dispatch/device_library.hpp"
#include "dispatch/request.hpp"
#include "dispatch/routing.hpp"
#include "drivers/common/progress.hpp"

namespace tandem::dispatch {

// The thread's progress callback, for one call. It hears of long calls alone, and only of gains.
class Listener {
public:
    struct Callback {
        void (*function)(const char* routine, double fraction, void* data);
        void* data;
    };
    static inline thread_local Callback of_thread{};

    // Under TANDEM_BLOCK_SIZE a small call takes the ways of a large one.
    Listener(const Settings& settings, const Request& request) : request_(request) {
        if (callback_.function == nullptr || request.sizes.empty) return;
        const routines::Cost cost = request.cost(machine_for(settings, request));
        flops_ = std::max(cost.flops, cost.device_flops);
        if (settings.block_size || cost.flops * (request.precision.is_complex() ? 4 : 1) >= tuning::long_call_flops)
            begin();
    }

    // The callback may use CUDA, and must not find itself in the call's context.
    void keep_callers_context(const DeviceLibrary& library) {
        library_ = &library;
        callers_context_ = library.bound_context();
    }

    // Out of core, every call counts as long.
    Progress follow(bool out_of_core) {
        if (out_of_core) begin();
        if (routine_.empty()) return {};
        return {[this](double share) { tell(share); }, flops_};
    }

    void end() { tell(1); }

private:
    void begin() {
        if (callback_.function != nullptr) routine_ = request_.name();
        tell(0);
    }

    void tell(double share) {
        if (routine_.empty() || share <= told_) return;
        told_ = share;
        std::optional<InContext> context;
        if (library_ != nullptr) context.emplace(*library_, callers_context_);
        callback_.function(routine_.c_str(), share, callback_.data);
    }

    const Request& request_;
    Callback callback_ = of_thread;
    const DeviceLibrary* library_ = nullptr;
    device::DriverContext callers_context_;
    double flops_ = 0;
    std::string routine_;  // empty while nothing is reported
    double told_ = -1;
};

}  // namespace tandem::dispatch
