#pragma once

#include "drivers/common/context.hpp"

namespace tandem {

// Names a scope of a driver: an NVTX range for profilers, and a span that is timed under TANDEM_PHASES=1. The name is a
// literal. Phases may nest, and any thread may open one.
class Phase {
public:
    // The work that `queue` gets within the scope. Its waits count too, so open the phase after them.
    Phase(Context& context, device::Queue& queue, const char* name) : span_(context.timeline, name, &queue) {}

    // This thread's time within the scope.
    Phase(Context& context, const char* name) : span_(context.timeline, name) {}

private:
    Timeline::Span span_;
};

}  // namespace tandem
