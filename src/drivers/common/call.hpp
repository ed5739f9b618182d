#pragma once

#include <cstddef>
#include <exception>
#include <vector>

#include "core/machine.hpp"
#include "core/phase_time.hpp"
#include "drivers/common/progress.hpp"
#include "host/lapack.hpp"

namespace tandem {

struct Statistics {
    bool cpu_panels = false;
    double cpu_panel_seconds = 0;
    std::size_t device_bytes = 0;
    std::size_t pinned_bytes = 0;
    Index fallbacks = 0;  // leaves of GPU panels that took the slower way
    std::vector<PhaseTime> phases = {};
};

// One call into a device library: what it is given, and what it leaves for the dispatcher.
struct Call {
    Resources resources;
    const host::Lapack* lapack = nullptr;  // for panels
    Space space = Space::host;             // of the caller's matrices
    CUstream_st* stream = nullptr;         // the caller's, if they are on the device
    bool host_may_take_over = false;       // until the first write
    Progress progress = {};

    Statistics statistics = {};
    bool wrote_to_host_matrix = false;
};

// A driver has looked at the data, has changed none of it, and expects a better answer from the host's LAPACK.
class Declined : public std::exception {
public:
    explicit Declined(const char* reason) : reason_(reason) {}
    const char* what() const noexcept override { return reason_; }

private:
    const char* reason_;  // a literal
};

}  // namespace tandem
