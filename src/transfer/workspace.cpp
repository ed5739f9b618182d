#include "transfer/workspace.hpp"

#include <new>
#include <string>
#include <utility>

#include "core/error.hpp"
#include "core/huge_pages.hpp"

namespace tandem {

void Workspace::overlay(const std::function<void()>& first, const std::function<void()>& second) {
    const std::size_t earlier = device_leases_.size();
    first();
    for (const Pool::Lease& lease : std::span(device_leases_).subspan(earlier)) {
        reusable_.emplace_back(static_cast<std::byte*>(lease.get()), lease.get_deleter().bytes);
    }
    second();
    reusable_.clear();
}

void Workspace::require_unsealed() const {
    if (sealed_) throw Error(TANDEM_ERROR_INTERNAL, "a driver asked for memory after it had begun to write");
}

void* Workspace::on_device(std::size_t bytes) {
    constexpr Index alignment = 256;  // that of CUDA's allocations, on which cuBLAS's choice of kernels depends
    if (bytes == 0) return nullptr;
    require_unsealed();
    const auto padded = static_cast<std::size_t>(round_up(static_cast<Index>(bytes), alignment));
    for (std::span<std::byte>& block : reusable_) {
        if (block.size() >= padded) return std::exchange(block, block.subspan(padded)).data();
    }

    Pool::Lease lease = device_pool().lease(bytes, resources_.gpu_memory);
    if (lease == nullptr) {
        const char* limit = resources_.gpu_memory == unlimited ? "is free" : "is free within TANDEM_GPU_MEMORY";
        throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the call needs at least " + std::to_string(device_bytes_ + bytes) +
                                                    " bytes of device memory, which is more than " + limit);
    }
    device_bytes_ += lease.get_deleter().bytes;
    return device_leases_.emplace_back(std::move(lease)).get();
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
