// What stands behind an export, for each place that calls it.
#pragma once

#include "host/search.hpp"

namespace tandem::drop_in {

// `caller` is the export's return address. Cheap after a thread's first call from there.
host::CallSite call_site(const host::Export& called, const void* caller);

}  // namespace tandem::drop_in
