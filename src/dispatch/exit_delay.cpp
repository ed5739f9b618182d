#include "dispatch/exit_delay.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <thread>

#include "dispatch/devices.hpp"

namespace tandem::dispatch {
namespace {

using Clock = std::chrono::steady_clock;

// The wait has an end, because a call's progress callback may itself be waiting for the thread that exits.
constexpr std::chrono::seconds longest_wait{30};
constexpr std::chrono::microseconds pause{200};

// exit takes the host's LAPACK apart too, so the other threads' next calls stand still. If the process outlasts this, a
// destructor is presumably waiting for them.
constexpr std::chrono::seconds standstill{2};

std::atomic<bool> exiting = false;
thread_local bool exits = false;
std::atomic<Clock::time_point> end_of_standstill = Clock::time_point::max();
std::atomic<int> delays = 0;
thread_local int own_delays = 0;

// A call that exits, from a callback or a signal's handler, goes no further. Its copy threads still do.
bool is_quiet() {
    const auto is_copying = [](Backend backend) {
        return device_state(backend) == DeviceState::running && device_library(backend).is_copying();
    };
    return delays == own_delays && (own_delays == 0 || !(is_copying(Backend::cuda) || is_copying(Backend::sim)));
}

void leave_the_device() {
    if (exiting.exchange(true)) return;
    exits = true;
    const Clock::time_point deadline = Clock::now() + longest_wait;
    while (!is_quiet() && Clock::now() < deadline) std::this_thread::sleep_for(pause);
    end_of_standstill = Clock::now() + standstill;
}

// The main thread's thread-local objects end only in exit, and before any of its handlers.
[[gnu::constructor]] void watch_for_exit() {
    pthread_atfork(nullptr, nullptr, [] {
        delays = own_delays;
        exiting = exits;
    });
    if (gettid() != getpid()) return;
    static thread_local const struct Watch {
        ~Watch() { leave_the_device(); }
    } watch;
}

// For an exit on another thread. The latest handler runs first, and CUDA and cuBLAS add theirs as their parts are first
// used, so ours is added again at doubling intervals.
void get_ahead_of_cudas_handlers() {
    static std::atomic<std::uint64_t> uses = 0;
    if (std::has_single_bit(++uses)) std::atexit(leave_the_device);
}

}  // namespace

ExitDelay::ExitDelay() {
    ++delays;  // first, so that either exit sees this call or this call sees exit
    too_late_ = exiting;
    if (!too_late_) {
        ++own_delays;
        return;
    }
    --delays;
    while (!exits && own_delays == 0 && Clock::now() < end_of_standstill.load()) std::this_thread::sleep_for(pause);
}

ExitDelay::~ExitDelay() {
    if (too_late_) return;
    get_ahead_of_cudas_handlers();
    --delays;
    --own_delays;
}

}  // namespace tandem::dispatch
