// Streams of deferred tasks, ordered by vector clocks.
//
// A task runs only when the host waits for it, or for something that comes after it. So a task that has run is one
// that the host knows to be finished, and it is ordered before everything queued later: only the pending tasks can race
// with a new one, and no history is kept. A seeded schedule runs some tasks sooner, and a race with those can show only
// in the answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <vector>

#include "region.hpp"

namespace tandem::simulator {

using StreamId = std::int64_t;

// For each stream, how many of its tasks come before some moment. A stream that is not named has none pending.
using Clock = std::map<StreamId, Index>;

struct Access {
    Region region;
    bool writes;
};

inline bool conflict(const Access& a, const Access& b) { return (a.writes || b.writes) && overlap(a.region, b.region); }

struct Task {
    const char* name;
    std::vector<Access> accesses;
    std::function<void()> work;
    Clock after;
    bool fatal = false;  // stands for the loss of the device
};

struct Race {
    const Access* access = nullptr;  // of the new task
    const Task* rival = nullptr;
    const Access* rival_access = nullptr;
    StreamId rival_stream = 0;
};

class Schedule {
public:
    StreamId open();
    void close(StreamId id);  // its tasks stay pending

    // Finds a pending task that conflicts with `task` and would not be ordered before it. None: `rival` is null.
    Race find_race(StreamId id, const Task& task) const;
    void append(StreamId id, Task task);

    Clock now(StreamId id) const;
    void wait_for(StreamId id, const Clock& moment);

    // The moment at which no pending task uses `region` any more.
    Clock last_use(const Region& region) const;

    // The moment after one of the pending tasks, which `bits` picks. There must be one.
    Clock after_any_task(std::uint64_t bits) const;

    // Runs all the tasks before `moment`, even if one throws, and no others. Returns the first exception.
    std::exception_ptr run(const Clock& moment);

    // A fatal task has had its turn. Everything pending at that time was dropped.
    bool lost() const { return lost_; }
    void recover() { lost_ = false; }

    std::size_t pending() const;

private:
    struct Stream {
        std::deque<Task> pending;
        Index finished = 0;
        Clock after;  // what the next task waits for in other streams
        bool closed = false;

        Index length() const { return finished + static_cast<Index>(pending.size()); }
    };

    bool has_run(StreamId id, Index count) const;
    void run(const Clock& moment, std::exception_ptr& failure);
    void drop_everything();

    std::map<StreamId, Stream> streams_;
    StreamId latest_id_ = 0;
    bool lost_ = false;
};

}  // namespace tandem::simulator
