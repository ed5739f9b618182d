#pragma once

#include <memory>

#include "device/queue.hpp"
#include "drivers/seam.hpp"
#include "transfer/crew.hpp"
#include "transfer/timeline.hpp"
#include "transfer/workspace.hpp"

namespace tandem {

// What one call works with, on the current device. Queues and threads come from a pool, and no two calls share them.
// However the call ends, its queues are drained before its workspace is given back.
class Context {
    struct Team;
    struct TeamPool;
    std::unique_ptr<Team> team_;

public:
    // For a device matrix, the work starts after what is on the caller's stream.
    Context(Call& of, Space space);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    const host::Lapack& lapack() const { return *call.lapack; }

    // A second urgent queue, for short work beside the other two. The first request allocates it.
    device::Queue& side();

    // Blocks until all queues are done.
    void join();

    // Ends the threads and queues that wait in the pool.
    static void release_idle();

    Call& call;
    const Plan& plan;
    device::Queue& urgent;  // the critical path: panels, and the update of the next one
    device::Queue& bulk;    // the rest of the trailing matrix
    Crew& crew;
    Workspace workspace;
    Timeline timeline;
};

}  // namespace tandem
