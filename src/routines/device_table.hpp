#pragma once

#include <array>

#include "drivers/common/call.hpp"
#include "drivers/common/plan.hpp"

namespace tandem::routines {

// Runs the description of its own symbol and precision, which is valid and not empty. Its memory is where it says, and
// the device that owns it is current. `slabs` is null in core.
using DeviceEntry = int (*)(Call& call, const void* routine, const Machine& machine, const SlabPlan* slabs);

// By symbol and precision.
using DeviceTable = std::array<std::array<DeviceEntry, all_precisions.size()>, symbols::all.size()>;

}  // namespace tandem::routines
