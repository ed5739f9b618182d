// The libraries under other projects' names reach libtandem through one private symbol, so that the settings, the log
// and the host's tables exist once.
#pragma once

#include <sched.h>

#include <array>
#include <span>

#include "dispatch/caller.hpp"

namespace tandem::dispatch {

struct Gathering;

using ByAddress = int (*)(const Caller&, std::span<const void* const> addresses) noexcept;
using RoutineTable = std::array<std::array<ByAddress, all_precisions.size()>, symbols::all.size()>;

// By symbol and precision. It is generated.
extern const RoutineTable routine_table;

struct PrivateEntries {
    const RoutineTable& routines;

    // host::find_call_site under the settings in force.
    host::CallSite (*call_site)(const host::CallOrigin& origin, void* (*next)(const char*));

    // Whether a call that no GPU could speed up may go to the displaced routine unseen. The settings may ask to log it,
    // or to offload it all the same.
    bool (*skips_negligible_call)(const Symbol& symbol) noexcept;

    // The same while there are no settings, and otherwise false. A call that it does not skip is not counted.
    bool (*skips_by_default)(const Symbol& symbol) noexcept;

    // The depth to which PBLAS should cut its distributed products. All ranks must agree on it, so no device changes
    // it.
    Index (*pblas_block)(Precision precision) noexcept;

    // For ScaLAPACK's row swaps. With none they are left to ScaLAPACK.
    Index (*row_swap_threads)() noexcept;
    cpu_set_t (*process_mask)() noexcept;

    // For `tandem run --report`. After so many negligible calls, the others go unlogged.
    void (*limit_negligible_lines)(Index lines) noexcept;
    void (*stamp_calls_in_log_file)() noexcept;

    // Makes and logs a call that Tandem does not serve. Its time leaves out the logged calls within it.
    void (*time_unserved)(const host::Export& called, Index m, Index n, const std::function<void()>& call);

    // Whether the device library and a driver are installed.
    bool (*device_may_exist)();

    // For ScaLAPACK's eigensolvers.
    const Gathering& gathering;
};

}  // namespace tandem::dispatch

// Null if `version` is not the library's own.
extern "C" [[gnu::visibility("default")]] const tandem::dispatch::PrivateEntries* tandem_private_entries(
    const char* version);
