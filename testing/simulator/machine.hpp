// The state of the simulated machine. One mutex guards all of it, and tasks run while it is held.
#pragma once

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "controls.hpp"
#include "core/error.hpp"
#include "device/queue.hpp"
#include "memory.hpp"
#include "schedule.hpp"

struct tandem::device::Queue::State {
    simulator::StreamId stream;
    int device;
    DriverContext context;
    std::optional<Role> role;  // none for a borrowed stream
    bool has_emulation_workspace = false;
};

namespace tandem::simulator {

class MachineMutex {
public:
    void lock() {
        mutex_.lock();
        held_ = true;
    }
    void unlock() {
        held_ = false;
        mutex_.unlock();
    }
    static bool held_by_this_thread() { return held_; }

private:
    std::mutex mutex_;
    static inline thread_local bool held_ = false;
};

struct Machine {
    MachineMutex mutex;
    Memory memory;
    Schedule schedule;
    std::map<std::pair<int, CUstream_st*>, StreamId> callers_streams;  // by device and handle
    std::array<std::uint64_t, device_count> resets{};
    std::atomic<std::int64_t> events = 0;
    std::atomic<std::size_t> emulation_workspaces = 0;
    bool shut_down = false;
    static inline thread_local int outside_capture = 0;
    Faults faults;
    Counters counters;
    const host::Lapack& (*host_lapack)() = nullptr;  // asked when work is queued, since it reads that thread's settings

    // Records a breach of src/device's rules, so that a test sees it even if the caller swallows the error.
    Error violation(const std::string& what) {
        if (counters.violations++ == 0) counters.first_violation = what;
        return {TANDEM_ERROR_INTERNAL, "simulator: " + what};
    }

    device::DriverContext context_of(int device) {
        return {&resets.at(device), resets[device] * device_count + device};
    }

    bool is_alive(const device::DriverContext& context) {
        return context == context_of(static_cast<int>(context.id % device_count));
    }

    void check_alive(const device::Queue::State& queue) {
        if (!is_alive(queue.context)) throw violation("a queue is used after the reset of its device");
    }

    void note_if_capturing(const char* action) {
        if (faults.capturing && outside_capture == 0) violation(std::string(action) + " spoils the program's capture");
    }

    void check_not_lost() const {
        if (shut_down) {
            std::fputs("simulator: the device is used after exit has shut it down\n", stderr);
            std::abort();
        }
        if (schedule.lost()) throw Error(TANDEM_ERROR_DEVICE_FAILED, "simulator: the device is lost");
    }

    // Takes the mutex, and throws if the device is lost.
    [[nodiscard]] std::unique_lock<MachineMutex> enter() {
        std::unique_lock lock(mutex);
        check_not_lost();
        return lock;
    }
};

// Never destroyed: pools give their memory back while the process exits.
inline Machine& machine() {
    static auto* const instance = new Machine;
    return *instance;
}

}  // namespace tandem::simulator
