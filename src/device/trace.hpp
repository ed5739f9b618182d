// Named ranges for profilers (NVTX). They nest within a thread, and cost nothing unless a profiler listens.
#pragma once

namespace tandem::device {

void open_range(const char* name) noexcept;
void close_range() noexcept;

}  // namespace tandem::device
