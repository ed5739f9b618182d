#include "drivers/context.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <vector>

#include "core/error.hpp"
#include "core/lifetime.hpp"
#include "device/runtime.hpp"
#include "transfer/pool.hpp"
#include "transfer/reserve.hpp"

namespace tandem {
namespace {

// The pools may serve the whole call, though the program has filled the device since the last one.
void require_room_for_code() {
    if (device::free_bytes() > 0) return;
    device_pool().release_idle();
    if (device::free_bytes() == 0) throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the GPU is full");
}

}  // namespace

struct Context::Team {
    int device = device::current_device();
    device::Queue urgent{device::Queue::Role::urgent};
    device::Queue bulk{device::Queue::Role::bulk};
    std::unique_ptr<device::Queue> side;
    Crew crew;
};

struct Context::TeamPool {
    TeamPool() { idle.reserve(tuning::idle_contexts); }

    std::unique_ptr<Team> take() {
        const int device = device::current_device();
        std::unique_lock lock(mutex);
        const auto found = std::ranges::find(idle, device, [](const auto& team) { return team->device; });
        if (found == idle.end()) {
            lock.unlock();
            return std::make_unique<Team>();
        }
        std::unique_ptr<Team> team = std::move(*found);
        idle.erase(found);
        return team;
    }

    void give_back(std::unique_ptr<Team>& team) {
        const std::lock_guard lock(mutex);
        if (idle.size() < tuning::idle_contexts) idle.push_back(std::move(team));
    }

    std::mutex mutex;
    std::vector<std::unique_ptr<Team>> idle;
};

Context::Context(Call& of, Space space)
    : team_(per_process<TeamPool>().take()),
      call(of),
      plan(of.plan),
      urgent(team_->urgent),
      bulk(team_->bulk),
      crew(team_->crew),
      workspace(plan) {
    keep_host_reserve();
    if (space == Space::host) require_room_for_code();
    if (space == Space::device) device::Queue(call.stream).synchronize();
    if (plan.times_phases) timeline.start(urgent);
}

Context::~Context() {
    bool sound = true;
    for (device::Queue* queue : {&urgent, &bulk, team_->side.get()}) {
        try {
            if (queue != nullptr) queue->synchronize();
        } catch (const std::exception&) {  // only while an earlier failure is on its way to the caller
            sound = false;
        }
    }
    try {
        if (sound) call.statistics.phases = timeline.times();
    } catch (const std::exception&) {  // the result stands without its times
    }
    call.statistics.device_bytes = workspace.device_bytes();
    call.statistics.pinned_bytes = workspace.pinned_bytes();
    if (sound) per_process<TeamPool>().give_back(team_);
}

device::Queue& Context::side() {
    if (!team_->side) team_->side = std::make_unique<device::Queue>(device::Queue::Role::urgent);
    return *team_->side;
}

void Context::join() {
    if (team_->side) team_->side->synchronize();
    urgent.synchronize();
    bulk.synchronize();
}

void Context::release_idle() {
    auto& pool = per_process<TeamPool>();
    const std::lock_guard lock(pool.mutex);
    pool.idle.clear();
}

}  // namespace tandem
