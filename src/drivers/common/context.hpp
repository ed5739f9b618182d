#pragma once

#include <memory>

#include "device/queue.hpp"
#include "device/runtime.hpp"
#include "drivers/common/call.hpp"
#include "transfer/copy_threads.hpp"
#include "transfer/timeline.hpp"
#include "transfer/workspace.hpp"

namespace tandem {

// What one call works with, on the current device. Queues and threads come from a pool, and no two calls share them.
// However the call ends, its queues are drained before its workspace is given back.
class Context {
    struct Queues;  // and the copy threads, which have queues of their own
    struct QueuePool;
    device::OutsideCapture outside_capture_;
    std::unique_ptr<Queues> queues_;

public:
    // For a device matrix, the work starts after what is on the caller's stream.
    explicit Context(Call& of);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    const host::Lapack& lapack() const { return *call.lapack; }

    // A third queue, between the other two in priority. It never emulates. The first request allocates it.
    device::Queue& side();

    // For the urgent and the bulk queue, until the call ends.
    void emulate(Emulation emulation);

    // Blocks until all queues are done.
    void join();

    // Hands the call to the host's LAPACK, if that may still take over. Otherwise it returns, and the driver goes on.
    // The reason is one word, for the log.
    void prefer_host(const char* reason) const;

    // Ends the threads and queues that wait in the pool.
    static void release_idle();

    Call& call;
    const Resources& resources;
    device::Queue& urgent;  // the critical path: panels, and the update of the next one
    device::Queue& bulk;    // the rest of the trailing matrix
    CopyThreads& copy_threads;
    Workspace workspace;
    Timeline timeline;
};

}  // namespace tandem
