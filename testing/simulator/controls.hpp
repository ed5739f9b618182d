// What a test may ask of the simulated device. libtandem_sim.so exports tandem_simulator_controls for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>

namespace tandem::simulator {

// An ordinal counts from 1, starting at the call of Controls::arrange; 0 means never.
struct Faults {
    std::int64_t failing_allocation = 0;  // a new queue that can run level-3 operations counts as one
    std::int64_t failing_pinned_allocation = 0;
    std::int64_t failing_host_allocation = 0;  // of those that Controls::grants_host_allocation is asked about
    std::int64_t host_shortage = 0;            // fails three in a row, which outlasts the reserve
    std::int64_t failing_operation = 0;        // is refused when it is queued; copies count
    std::int64_t fatal_operation = 0;          // loses the device when its turn comes, until the next arrange
    std::int64_t dropped_wait = 0;             // this Queue::wait_for does nothing
    std::uint64_t schedule_seed = 0;  // unless 0, queued work also runs before any wait, in an order drawn from it
    bool refuse_pinning = false;
    bool capturing = false;     // the program captures a graph, and what would spoil it is a violation
    bool fragile_exit = false;  // exit shuts the device down as it does CUDA, and a later use aborts
    bool runs_ptx = false;      // as a GPU for which the build has no machine code; it is read when Tandem starts
    std::size_t device_bytes = std::numeric_limits<std::size_t>::max();  // of all live allocations together
};

struct Counters {
    // Since the latest arrange.
    std::int64_t allocations = 0;
    std::int64_t pinned_allocations = 0;
    std::int64_t host_allocations = 0;
    std::int64_t operations = 0;        // copies included
    std::int64_t early_operations = 0;  // that ran before a wait needed them
    std::int64_t emulated_tiles = 0;
    std::int64_t waits = 0;
    std::int64_t violations = 0;  // races and other breaches of src/device's rules
    std::size_t uploaded_bytes = 0;
    std::size_t downloaded_bytes = 0;
    std::size_t pageable_bytes = 0;  // copied straight from or to memory that is not pinned
    std::size_t peak_device_bytes = 0;
    std::string first_violation;

    // At this moment.
    std::size_t device_bytes = 0;
    std::size_t pinned_bytes = 0;
    std::size_t pending_operations = 0;
    std::int64_t events = 0;
    std::size_t emulation_workspaces = 0;
};

struct Controls {
    void (*arrange)(const Faults& faults);
    Counters (*counters)();
    int (*current_device)();
    void (*select_device)(int device);

    // As cudaDeviceReset: the current device's memory and queues are gone, and any use of them is a violation.
    void (*reset_device)();

    // For a program's own allocator to ask. What the simulator itself needs is granted, and not counted.
    bool (*grants_host_allocation)();
};

inline constexpr int device_count = 2;

}  // namespace tandem::simulator

extern "C" [[gnu::visibility("default")]] const tandem::simulator::Controls* tandem_simulator_controls();
