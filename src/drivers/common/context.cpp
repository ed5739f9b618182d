#include "drivers/common/context.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <vector>

#include "core/error.hpp"
#include "core/lifetime.hpp"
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

// For both queues or for neither, since half of it would only fill the device.
void take_emulation_workspaces(device::Queue& urgent, device::Queue& bulk) {
    const auto take = [&] { return urgent.take_emulation_workspace() && bulk.take_emulation_workspace(); };
    if (take()) return;
    device_pool().release_idle();
    if (take()) return;
    urgent.drop_emulation_workspace();
    throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the GPU has no room for TANDEM_FP64_EMULATION's workspace");
}

}  // namespace

struct Context::Queues {
    explicit Queues(const Resources& allowed) : copy_threads(allowed.process_mask) {}

    device::DriverContext context = device::current_context();
    device::Queue urgent{device::Queue::Role::urgent};
    device::Queue bulk{device::Queue::Role::bulk};
    std::unique_ptr<device::Queue> side;
    CopyThreads copy_threads;
};

struct Context::QueuePool {
    QueuePool() { idle.reserve(tuning::idle_contexts); }

    std::unique_ptr<Queues> take(const Resources& allowed) {
        const device::DriverContext context = device::current_context();
        std::unique_lock lock(mutex);
        const auto found = std::ranges::find(idle, context, [](const auto& queues) { return queues->context; });
        if (found == idle.end()) {
            std::erase_if(idle, [](const auto& queues) { return !device::is_alive(queues->context); });
            lock.unlock();
            return std::make_unique<Queues>(allowed);
        }
        std::unique_ptr<Queues> queues = std::move(*found);
        idle.erase(found);
        return queues;
    }

    void give_back(std::unique_ptr<Queues>& queues) {
        const std::lock_guard lock(mutex);
        if (idle.size() == tuning::idle_contexts) idle.erase(idle.begin());  // the oldest may be of a context in disuse
        idle.push_back(std::move(queues));
    }

    std::mutex mutex;
    std::vector<std::unique_ptr<Queues>> idle;
};

Context::Context(Call& of)
    : queues_(per_process<QueuePool>().take(of.resources)),
      call(of),
      resources(of.resources),
      urgent(queues_->urgent),
      bulk(queues_->bulk),
      copy_threads(queues_->copy_threads),
      workspace(resources) {
    emulate(Emulation::off);
    keep_host_reserve();
    if (call.space == Space::host) require_room_for_code();
    if (call.space == Space::device) device::Queue(call.stream).synchronize();
    if (resources.times_phases) timeline.start(urgent);
}

Context::~Context() {
    bool sound = true;
    for (device::Queue* queue : {&urgent, &bulk, queues_->side.get()}) {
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
    if (sound) per_process<QueuePool>().give_back(queues_);
}

device::Queue& Context::side() {
    if (!queues_->side) queues_->side = std::make_unique<device::Queue>(device::Queue::Role::side);
    return *queues_->side;
}

void Context::emulate(Emulation emulation) {
    if (emulation != Emulation::off) take_emulation_workspaces(urgent, bulk);
    urgent.emulate(emulation);
    bulk.emulate(emulation);
}

void Context::join() {
    if (queues_->side) queues_->side->synchronize();
    urgent.synchronize();
    bulk.synchronize();
}

void Context::prefer_host(const char* reason) const {
    if (call.host_may_take_over && !workspace.is_sealed()) throw Declined(reason);
}

void Context::release_idle() {
    auto& pool = per_process<QueuePool>();
    const std::lock_guard lock(pool.mutex);
    pool.idle.clear();
}

}  // namespace tandem
