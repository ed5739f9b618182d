// Queues run their work in order, later. Work on two queues is unordered unless an event orders it.
#pragma once

#include <memory>
#include <utility>

#include "core/emulation.hpp"

struct CUstream_st;

namespace tandem::device {

// A point in a queue. A default-constructed event has already happened.
class Event {
public:
    struct State;

    Event() = default;
    explicit Event(std::shared_ptr<State> state) : state_(std::move(state)) {}

    // Blocks the calling thread until the work before this point is done.
    void synchronize() const;

    // For two events from record_time that have happened.
    double seconds_since(const Event& earlier) const;

    State* state() const { return state_.get(); }

private:
    std::shared_ptr<State> state_;
};

// One thread uses a queue at a time.
class Queue {
public:
    struct State;

    enum class Role {
        urgent,  // any operation; goes ahead of all other work
        side,    // as urgent in all that it may do, but goes ahead only of bulk work
        bulk,    // any operation
        copy,    // copies and transposes; as urgent
    };

    // A new queue on the current device, independent of the default stream. It takes here whatever its level-3
    // operations will need, so that a full device is noticed before the caller's data changes.
    explicit Queue(Role role);

    // The caller's stream, borrowed. Cheap to make, and serves every operation but those of level3.hpp.
    explicit Queue(CUstream_st* stream);

    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue();  // need not wait for queued work, and may come after the end of its context

    Event record();
    Event record_time();  // dearer, and notes when it happens
    void wait_for(const Event& event);
    void wait_for(Queue& other) { wait_for(other.record()); }

    // Blocks the calling thread until everything queued is done.
    void synchronize();

    // The queue keeps those emulation_bytes until it is told to drop them, when it must be idle. False if the device
    // has no room for them.
    bool take_emulation_workspace();
    void drop_emulation_workspace();

    // For the level-3 operations that are queued from now on. Any emulation needs that workspace, and a device whose
    // attributes say that it can emulate.
    void emulate(Emulation emulation) { emulation_ = emulation; }
    Emulation emulation() const { return emulation_; }

    State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
    Emulation emulation_ = Emulation::off;
};

}  // namespace tandem::device
