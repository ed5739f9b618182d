#pragma once

#include "core/signals.hpp"

namespace tandem {

// Marks the time that a thread spends in the dynamic loader. A fork waits for it to end, because the child would
// inherit a half-loaded library. Threads never wait for each other here: one of them may hold the loader's own lock.
class Loading {
public:
    Loading();
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;
    ~Loading();

private:
    SignalsBlocked blocked_;  // a library may start threads as it is loaded, as OpenBLAS does
};

}  // namespace tandem
