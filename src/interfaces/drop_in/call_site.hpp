// What stands behind an export, for each place that calls it.
#pragma once

#include "interfaces/drop_in/known_sites.hpp"

namespace tandem::drop_in {

inline constinit KnownSites known_sites;
inline constinit std::atomic<std::uint64_t> unloads = 0;

// `caller` is the export's return address. Cheap after the first call from there.
host::CallSite call_site(const host::Export& called, const void* caller);

// The same if that is cheap, and otherwise null.
inline const host::CallSite* known_call_site(const host::Export& called, const void* caller) {
    return known_sites.find({&called, caller, unloads});
}

}  // namespace tandem::drop_in
