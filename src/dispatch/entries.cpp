#include "dispatch/entries.hpp"

#include <new>
#include <string_view>

#include "core/lifetime.hpp"
#include "core/log.hpp"
#include "core/machine.hpp"
#include "dispatch/boundary.hpp"
#include "dispatch/devices.hpp"
#include "dispatch/gathering.hpp"
#include "dispatch/inside.hpp"
#include "dispatch/negligible_lines.hpp"
#include "dispatch/routing.hpp"
#include "dispatch/unserved.hpp"
#include "host/resources.hpp"

namespace tandem::dispatch {
namespace {

template <typename Result>
Result from_settings(Result without_memory, auto read) noexcept {
    try {
        return read(*current_settings(Environment::as_last_read));
    } catch (const std::bad_alloc&) {
        return without_memory;
    }
}

host::CallSite call_site(const host::CallOrigin& origin, void* (*next)(const char*)) {
    return host::find_call_site(origin, next, current_settings(Environment::as_last_read)->host_lapack);
}

bool logs_negligible_call(const Settings& settings) {
    if (Inside::holds_at(__builtin_frame_address(0))) return false;  // a step of a call that has its own line
    return NegligibleLines::are_wanted(settings) && !is_step_of_unserved();
}

// Returns true.
bool skip(const Symbol& symbol) noexcept {
    if (symbol.kind != Symbol::Kind::blas) Reports::ends_with_tiny_call = true;
    return true;
}

bool skips_by_default(const Symbol& symbol) noexcept { return settings_are_default() && skip(symbol); }

bool skips_negligible_call(const Symbol& symbol) noexcept {
    const auto allow = [](const Settings& settings) {
        return follows_model(settings) && !logs_negligible_call(settings);
    };
    return (settings_are_default() || from_settings(true, allow)) && skip(symbol);
}

Index pblas_block(Precision precision) noexcept {
    const Index usual = tuning::pblas_row_bytes / precision.element_bytes();
    return from_settings(usual, [=](const Settings& settings) { return settings.pblas_block.value_or(usual); });
}

Index row_swap_threads() noexcept {
    return from_settings(Index{1}, [](const Settings& settings) {
        return settings.offload == Offload::never ? 0 : host::resources_under(settings).copy_threads;
    });
}

constexpr PrivateEntries private_entries{
    .routines = routine_table,
    .call_site = call_site,
    .skips_negligible_call = skips_negligible_call,
    .skips_by_default = skips_by_default,
    .pblas_block = pblas_block,
    .row_swap_threads = row_swap_threads,
    .process_mask = host::process_mask,
    .limit_negligible_lines = NegligibleLines::limit,
    .stamp_calls_in_log_file = stamp_calls_in_log_file,
    .time_unserved = time_unserved,
    .device_may_exist = [] { return device_may_exist(current_settings()->backend); },
    .gathering = gathering,
};

}  // namespace
}  // namespace tandem::dispatch

const tandem::dispatch::PrivateEntries* tandem_private_entries(const char* version) {
    return std::string_view(version) == TANDEM_VERSION ? &tandem::dispatch::private_entries : nullptr;
}
