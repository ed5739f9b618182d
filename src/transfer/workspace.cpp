#include "transfer/workspace.hpp"

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include "core/error.hpp"
#include "core/huge_pages.hpp"

namespace tandem {

void Workspace::overlay(Overlay& shared, const std::function<void()>& make_stage) {
    stages_.push_back({&shared, shared.blocks_});
    const auto end = [](std::vector<Stage>* stages) { stages->pop_back(); };
    const std::unique_ptr<std::vector<Stage>, decltype(end)> ending(&stages_);
    make_stage();
}

void Workspace::overlay(const std::function<void()>& first, const std::function<void()>& second) {
    Overlay shared;
    overlay(shared, first);
    overlay(shared, second);
}

void Workspace::require_unsealed() const {
    if (sealed_) throw Error(TANDEM_ERROR_INTERNAL, "a driver asked for memory after it had begun to write");
}

void* Workspace::on_device(std::size_t bytes) {
    constexpr Index alignment = 256;  // that of CUDA's allocations, on which cuBLAS's choice of kernels depends
    if (bytes == 0) return nullptr;
    require_unsealed();
    return take(stages_, static_cast<std::size_t>(round_up(static_cast<Index>(bytes), alignment))).data();
}

// From the innermost stage's smallest block that has room.
std::span<std::byte> Workspace::take(std::span<Stage> stages, std::size_t bytes) {
    if (stages.empty()) return lease(bytes);
    Stage& stage = stages.back();
    std::ranges::stable_sort(stage.unused, {}, &std::span<std::byte>::size);
    const auto block = std::ranges::lower_bound(stage.unused, bytes, {}, &std::span<std::byte>::size);
    if (block != stage.unused.end()) return std::exchange(*block, block->subspan(bytes)).first(bytes);
    return stage.overlay->blocks_.emplace_back(take(stages.first(stages.size() - 1), bytes));
}

std::span<std::byte> Workspace::lease(std::size_t bytes) {
    Pool::Lease lease = device_pool().lease(bytes, resources_.gpu_memory);
    if (lease == nullptr) {
        const char* limit = resources_.gpu_memory == unlimited ? "is free" : "is free within TANDEM_GPU_MEMORY";
        throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the call needs at least " + std::to_string(device_bytes_ + bytes) +
                                                    " bytes of device memory, which is more than " + limit);
    }
    const std::size_t size = lease.get_deleter().bytes;
    device_bytes_ += size;
    return {static_cast<std::byte*>(device_leases_.emplace_back(std::move(lease)).get()), size};
}

void* Workspace::pinned(std::size_t bytes) {
    if (bytes == 0) return nullptr;
    require_unsealed();
    Pool::Lease lease = pinned_pool().lease(bytes, resources_.pinned_memory);
    if (lease == nullptr) return ordinary(bytes);
    pinned_bytes_ += lease.get_deleter().bytes;
    return pinned_leases_.emplace_back(std::move(lease)).get();
}

void* Workspace::ordinary(std::size_t bytes) {
    constexpr std::size_t cache_line = 64;
    if (bytes == 0) return nullptr;
    require_unsealed();
    void* memory = nullptr;
    if (posix_memalign(&memory, bytes < huge_page_bytes ? cache_line : huge_page_bytes, bytes) != 0)
        throw std::bad_alloc();
    std::unique_ptr<void, Free> owner(memory);
    advise_huge_pages(memory, bytes);
    return ordinary_.emplace_back(std::move(owner)).get();
}

}  // namespace tandem
