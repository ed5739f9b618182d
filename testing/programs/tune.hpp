#pragma once

#include "programs/options.hpp"
#include "programs/table.hpp"

namespace tandem::programs {

// testing_tune: times the other drivers under each candidate setting, and prints the best ones as shell commands.
void tune(const Options& options, Table& table);

}  // namespace tandem::programs
