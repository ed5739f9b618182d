// Sums this process's calls by routine and path, for a program that wants a report without a log.
#pragma once

#include <string>

#include "dispatch/request.hpp"

namespace tandem::dispatch {

void start_tally();
bool is_tallying();

// The words are literals. `reason` is null after a device path.
void tally(const Request& request, const char* path, const char* reason, double seconds);

// A line "ROUTINE PATH REASON CALLS NANOSECONDS" for each sum. The reason may be empty.
std::string describe_tally();

}  // namespace tandem::dispatch
