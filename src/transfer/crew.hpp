// The threads that move memory while the calling thread factors panels. Idle ones sleep.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <vector>

#include "core/scalar.hpp"
#include "device/queue.hpp"

namespace tandem {

// Stands for a job that is under way. Its destructor waits for the job.
class Ticket {
public:
    Ticket() = default;
    Ticket(Ticket&&) noexcept = default;
    Ticket& operator=(Ticket&&) = delete;
    ~Ticket();

    // Rethrows what the job threw.
    void wait();

private:
    friend class Crew;

    std::vector<std::future<void>> lanes_;
};

class Crew {
public:
    // Runs once on each of a job's lanes. A lane is a thread with its own copy queue, and takes its jobs in order.
    using Job = std::function<void(Index lane, device::Queue& queue)>;

    Crew();
    ~Crew();

    // Makes sure of this many lanes, on the current device.
    void hire(Index lanes);

    // The job is over, and what it queued is done, when the ticket says so.
    [[nodiscard]] Ticket start(Index lanes, const Job& job);

private:
    class Lane;

    std::vector<std::unique_ptr<Lane>> lanes_;
};

}  // namespace tandem
