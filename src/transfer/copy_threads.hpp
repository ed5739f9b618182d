// The threads that move memory while the calling thread factors panels. Idle ones sleep.
#pragma once

#include <sched.h>

#include <functional>
#include <future>
#include <memory>
#include <vector>

#include "core/scalar.hpp"
#include "device/queue.hpp"

namespace tandem {

// Stands for a job that is under way. Its destructor waits for the job.
class PendingCopy {
public:
    PendingCopy() = default;
    PendingCopy(PendingCopy&&) noexcept = default;
    PendingCopy& operator=(PendingCopy&&) = delete;
    ~PendingCopy();

    // Rethrows what the job threw.
    void wait();

private:
    friend class CopyThreads;

    std::vector<std::future<void>> threads_;
};

class CopyThreads {
public:
    // Runs once on each of a job's threads. A thread has its own copy queue, and takes its jobs in order.
    using Job = std::function<void(Index thread, device::Queue& queue)>;

    // `process_mask` gives the cores on which a new thread may run.
    explicit CopyThreads(cpu_set_t (*process_mask)());
    ~CopyThreads();

    // Makes sure of this many threads, in the current context.
    void reserve(Index threads);

    // The job is over, what it queued is done and what it held is destroyed, when the result says so.
    [[nodiscard]] PendingCopy start(Index threads, const Job& job);

    // Whether any copy thread in the process has a job.
    static bool any_is_busy();

private:
    class Thread;

    cpu_set_t (*process_mask_)();
    std::vector<std::unique_ptr<Thread>> threads_;
};

}  // namespace tandem
