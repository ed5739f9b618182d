#include "dispatch/unserved.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/stopwatch.hpp"
#include "dispatch/boundary.hpp"
#include "dispatch/inside.hpp"
#include "dispatch/negligible_lines.hpp"
#include "dispatch/routing.hpp"

namespace tandem::dispatch {
namespace {

// A place on the stack, and not a flag, because xerbla or a signal's handler may jump out of the call and leave it set.
thread_local const void* mark = nullptr;
thread_local double deducted_seconds = 0;

}  // namespace

double own_seconds_of(const std::function<void()>& call) {
    const void* const frame = __builtin_frame_address(0);
    if (std::less()(frame, mark)) return seconds_of(call);
    mark = frame;
    deducted_seconds = 0;
    const double seconds = seconds_of(call);
    mark = nullptr;
    return std::max(seconds - deducted_seconds, 0.0);
}

void time_unserved(const host::Export& called, Index m, Index n, const std::function<void()>& call) {
    if (is_step_of_unserved() || Inside::holds_at(__builtin_frame_address(0))) return call();
    const double seconds = own_seconds_of(call);
    guarded([&] {
        const auto settings = current_settings(Environment::as_last_read);
        if (is_negligible(routines::Sizes::of_factorization(m, n)) && !NegligibleLines::take(*settings)) return;
        const std::string sizes = " m=" + std::to_string(m) + " n=" + std::to_string(n);
        log_call(*settings, called.symbol.name(called.precision) + sizes + " path=host reason=unserved", seconds);
    });
}

bool is_step_of_unserved() { return std::less<const void*>()(__builtin_frame_address(0), mark); }

void deduct_from_unserved(double seconds) { deducted_seconds += seconds; }

}  // namespace tandem::dispatch
