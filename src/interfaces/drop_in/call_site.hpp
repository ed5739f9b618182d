// What stands behind an export, for each place that calls it.
#pragma once

#include "host/search.hpp"

namespace tandem::drop_in {

// `caller` is the export's return address. Cheap after the first call from there.
host::CallSite call_site(const host::Export& called, const void* caller);

// The same if that is cheap, and otherwise null.
const host::CallSite* known_call_site(const host::Export& called, const void* caller) noexcept;

}  // namespace tandem::drop_in
