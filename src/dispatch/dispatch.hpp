#pragma once

#include "dispatch/caller.hpp"
#include "dispatch/request.hpp"

namespace tandem::dispatch {

// Sends a valid call down one path, falls back to the host where that is allowed, and reports what happened.
int execute(const Caller& caller, const Request& request);

// The log's word for an error after which the host may take over. Null for any other.
const char* reason_for_fallback(int code);

}  // namespace tandem::dispatch
