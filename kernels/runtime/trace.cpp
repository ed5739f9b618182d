#include "device/trace.hpp"

#include <nvtx3/nvToolsExt.h>

namespace tandem::device {

void open_range(const char* name) noexcept { nvtxRangePushA(name); }
void close_range() noexcept { nvtxRangePop(); }

}  // namespace tandem::device
