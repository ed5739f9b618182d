// Under `tandem run --report`, the log has the routines that Tandem does not serve too. The steps of such a call that
// stay on the host count as its own time, and have no lines.
#pragma once

#include <functional>

#include "host/search.hpp"

namespace tandem::dispatch {

// Makes the call, and logs it.
void time_unserved(const host::Export& called, Index m, Index n, const std::function<void()>& call);

// Makes the call as if it were such a one, and returns its time less that of the steps with lines of their own.
double own_seconds_of(const std::function<void()>& call);

// Whether this thread is within one.
bool is_step_of_unserved();

// For a step that has a line of its own.
void deduct_from_unserved(double seconds);

}  // namespace tandem::dispatch
