#pragma once

#include <sched.h>

namespace tandem {

// A new thread inherits its maker's cores, and the program may have bound the maker to one. So ours are started while
// one of these lives, which lets the calling thread run on the cores of the mask too.
class AffinityWidened {
public:
    explicit AffinityWidened(cpu_set_t mask) {
        if (sched_getaffinity(0, sizeof own_, &own_) != 0) return;
        CPU_OR(&mask, &mask, &own_);
        changed_ = !CPU_EQUAL(&mask, &own_) && sched_setaffinity(0, sizeof mask, &mask) == 0;
    }
    AffinityWidened(const AffinityWidened&) = delete;
    AffinityWidened& operator=(const AffinityWidened&) = delete;
    ~AffinityWidened() {
        if (changed_) sched_setaffinity(0, sizeof own_, &own_);
    }

private:
    cpu_set_t own_{};
    bool changed_ = false;
};

}  // namespace tandem
