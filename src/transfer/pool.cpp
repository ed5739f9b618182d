#include "transfer/pool.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "core/lifetime.hpp"
#include "core/machine.hpp"
#include "core/tuning.hpp"

namespace tandem {
namespace {

// Few distinct sizes make reuse likely, and eight to an octave waste little.
std::size_t size_class(std::size_t bytes, std::size_t coarsest) {
    constexpr std::size_t finest = 256;
    const std::size_t step = std::clamp(std::bit_floor(bytes) / 8, finest, coarsest);
    return (std::max(bytes, finest) + step - 1) / step * step;
}

struct PinnedPool : Pool {
    PinnedPool()
        : Pool(device::allocate_pinned_workspace, device::release_pinned_workspace, tuning::pinned_size_step,
               tuning::idle_pinned_bytes) {}
};

void release_on_device(void* memory, std::size_t /*bytes*/, const device::DriverContext& owner) noexcept {
    if (device::is_alive(owner)) device::release(memory);
}

struct DevicePools {
    std::mutex mutex;
    std::map<int, Pool> by_device;
};

}  // namespace

Pool::Lease Pool::lease(std::size_t bytes, std::size_t cap) {
    bytes = size_class(bytes, size_step_);
    const device::DriverContext context = device::current_context();
    const std::lock_guard lock(mutex_);
    if (leased_bytes_ > cap || bytes > cap - leased_bytes_) return {nullptr, {this, 0}};
    const std::size_t room = cap - leased_bytes_;

    // A somewhat larger block serves too, unless it could make a later lease pass the cap.
    const std::size_t most = cap == unlimited ? bytes + bytes / 8 : bytes;
    const auto waste = [&](const Block& b) {
        return b.context == context && b.bytes >= bytes && b.bytes <= most ? b.bytes - bytes : unlimited;
    };
    auto block = std::ranges::min_element(idle_, {}, waste);
    if (block != idle_.end() && waste(*block) != unlimited) {
        leased_.splice(leased_.end(), idle_, block);
        idle_bytes_ -= block->bytes;
        shrink_idle_to(room - block->bytes);
    } else {
        // The node comes first, so that nothing throws with memory in hand.
        std::list<Block> fresh(1, {nullptr, bytes, context});
        block = fresh.begin();
        shrink_idle_to(room - bytes);
        block->memory = allocate_(bytes);
        if (block->memory == nullptr && !idle_.empty()) {
            shrink_idle_to(0);
            block->memory = allocate_(bytes);
        }
        if (block->memory == nullptr) return {nullptr, {this, 0}};
        leased_.splice(leased_.end(), fresh);
    }
    leased_bytes_ += block->bytes;
    return {block->memory, {this, bytes}};
}

void Pool::release_idle() {
    const std::lock_guard lock(mutex_);
    shrink_idle_to(0);
}

void Pool::give_back(void* memory) noexcept {
    const std::lock_guard lock(mutex_);
    const auto block = std::ranges::find(leased_, memory, &Block::memory);
    const std::size_t bytes = block->bytes;
    // A block that can never be kept goes first, and spares the others.
    idle_.splice(bytes > idle_limit_ ? idle_.begin() : idle_.end(), leased_, block);
    leased_bytes_ -= bytes;
    idle_bytes_ += bytes;
    shrink_idle_to(idle_limit_);
}

void Pool::shrink_idle_to(std::size_t bytes) noexcept {
    while (idle_bytes_ > bytes) {
        const Block& oldest = idle_.front();
        release_(oldest.memory, oldest.bytes, oldest.context);
        idle_bytes_ -= oldest.bytes;
        idle_.pop_front();
    }
}

Pool& pinned_pool() { return per_process<PinnedPool>(); }

Pool& device_pool() {
    const int current = device::current_device();
    auto& pools = per_process<DevicePools>();
    const std::lock_guard lock(pools.mutex);
    if (const auto pool = pools.by_device.find(current); pool != pools.by_device.end()) return pool->second;
    const std::size_t idle_limit = device::attributes(current).memory_bytes / tuning::idle_device_divisor;
    return pools.by_device
        .try_emplace(current, device::allocate_workspace, release_on_device, tuning::device_size_step, idle_limit)
        .first->second;
}

void release_idle_memory() {
    pinned_pool().release_idle();
    auto& pools = per_process<DevicePools>();
    const std::lock_guard lock(pools.mutex);
    for (auto& [device, pool] : pools.by_device) pool.release_idle();
}

}  // namespace tandem
