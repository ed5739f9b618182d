// When each phase of one call ran, on the host's threads and on the device's queues, by one clock.
#pragma once

#include <chrono>
#include <mutex>
#include <vector>

#include "core/phase_time.hpp"
#include "device/queue.hpp"

namespace tandem {

class Timeline {
public:
    // Names its lifetime for profilers and, if the timeline has started, times it. `name` is a literal.
    class Span {
    public:
        // With a queue, what counts is the work that the queue gets meanwhile. Without, it is this thread's time.
        Span(Timeline& timeline, const char* name, device::Queue* queue = nullptr);
        Span(const Span&) = delete;
        Span& operator=(const Span&) = delete;
        ~Span();

    private:
        Timeline& timeline_;
        device::Queue* queue_;
        PhaseTime time_;
        device::Event begin_;
    };

    // Sets the clock to zero, with `queue` idle.
    void start(device::Queue& queue);

    // In the order of their beginnings. Call it once all threads and queues are done.
    std::vector<PhaseTime> times() const;

private:
    using Clock = std::chrono::steady_clock;

    // Work on a queue has events, which give its times later.
    struct Entry {
        PhaseTime time;
        device::Event begin;
        device::Event end;
    };

    bool started() const { return origin_.state() != nullptr; }
    double now() const { return std::chrono::duration<double>(Clock::now() - host_origin_).count(); }

    device::Event origin_;
    Clock::time_point host_origin_;
    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace tandem
