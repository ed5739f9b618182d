#pragma once

namespace tandem::suites {

// While one of these lives, the simulator's Faults decide whether Tandem gets the host memory and the threads that it
// asks for. The tests' own memory is never refused.
class ScarceHostMemory {
public:
    ScarceHostMemory();
    ScarceHostMemory(const ScarceHostMemory&) = delete;
    ScarceHostMemory& operator=(const ScarceHostMemory&) = delete;
    ~ScarceHostMemory();
};

}  // namespace tandem::suites
