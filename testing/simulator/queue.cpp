// device/queue.hpp and device/trace.hpp for the simulator.
#include "device/queue.hpp"

#include <chrono>

#include "device/emulation.hpp"
#include "device/runtime.hpp"
#include "device/trace.hpp"
#include "machine.hpp"

namespace tandem::device {

using simulator::machine;

struct Event::State {
    explicit State(simulator::Clock when = {}) : moment(std::move(when)) { ++machine().events; }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { --machine().events; }

    simulator::Clock moment;
    std::optional<std::chrono::steady_clock::time_point> time;
};

void Event::synchronize() const {
    if (!state_) return;
    const auto lock = machine().enter();
    machine().note_if_capturing("a wait");
    if (const auto failure = machine().schedule.run(state_->moment)) std::rethrow_exception(failure);
    machine().check_not_lost();
}

double Event::seconds_since(const Event& earlier) const {
    const auto lock = machine().enter();
    if (!state_->time || !earlier.state_->time) throw machine().violation("an event is asked for a time that it lacks");
    return std::chrono::duration<double>(*state_->time - *earlier.state_->time).count();
}

Queue::Queue(Role role) {
    const auto lock = machine().enter();
    if (role != Role::copy && ++machine().counters.allocations == machine().faults.failing_allocation) {
        throw Error(TANDEM_ERROR_DEVICE_MEMORY, "simulator: no memory for a new queue");
    }
    machine().note_if_capturing("a new queue");
    const int device = current_device();
    state_ = std::make_unique<State>(State{machine().schedule.open(), device, machine().context_of(device), role});
}

Queue::Queue(CUstream_st* stream) {
    const auto lock = machine().enter();
    if (stream == nullptr && machine().faults.capturing)
        machine().violation("the default stream spoils the program's capture");
    const int device = current_device();
    const auto [entry, is_new] = machine().callers_streams.try_emplace({device, stream});
    if (is_new) entry->second = machine().schedule.open();
    state_ = std::make_unique<State>(State{entry->second, device, machine().context_of(device), std::nullopt});
}

Queue::~Queue() {
    drop_emulation_workspace();
    const std::lock_guard lock(machine().mutex);
    if (state_->role) machine().schedule.close(state_->stream);
}

Event Queue::record() {
    const auto lock = machine().enter();
    machine().check_alive(*state_);
    return Event(std::make_shared<Event::State>(machine().schedule.now(state_->stream)));
}

Event Queue::record_time() {
    const auto lock = machine().enter();
    const auto point = std::make_shared<Event::State>();
    machine().schedule.append(state_->stream,
                              {"record_time", {}, [point] { point->time = std::chrono::steady_clock::now(); }, {}});
    point->moment = machine().schedule.now(state_->stream);
    return Event(point);
}

void Queue::wait_for(const Event& event) {
    if (event.state() == nullptr) return;
    const auto lock = machine().enter();
    if (++machine().counters.waits == machine().faults.dropped_wait) return;
    machine().schedule.wait_for(state_->stream, event.state()->moment);
}

// Nothing uses the workspace, so it is only counted.
bool Queue::take_emulation_workspace() {
    if (state_->has_emulation_workspace) return true;
    const std::size_t room = free_bytes();
    const auto lock = machine().enter();
    if (++machine().counters.allocations == machine().faults.failing_allocation) return false;
    if (room < (machine().emulation_workspaces + 1) * emulation_bytes) return false;
    ++machine().emulation_workspaces;
    state_->has_emulation_workspace = true;
    return true;
}

void Queue::drop_emulation_workspace() {
    if (std::exchange(state_->has_emulation_workspace, false)) --machine().emulation_workspaces;
}

void Queue::synchronize() { record().synchronize(); }

void open_range(const char* /*name*/) noexcept {}
void close_range() noexcept {}

}  // namespace tandem::device
