// A call makes small records on the heap to its very end: events, lists of tiles, tasks for the copy threads. Their
// number depends on the schedule, so the memory for them is taken in one piece, before any result goes home. It is
// given to the heap when operator new fails in the device library (reserve.cpp).
#pragma once

#include <atomic>
#include <new>

#include "core/tuning.hpp"

namespace tandem {

inline std::atomic<void*> host_reserve = nullptr;

// The pages are never touched.
inline void keep_host_reserve() {
    if (host_reserve == nullptr) operator delete(host_reserve.exchange(operator new(tuning::host_reserve_bytes)));
}

}  // namespace tandem
