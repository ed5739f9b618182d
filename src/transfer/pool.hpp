// Device and pinned memory cost milliseconds to allocate, so both are kept between calls.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>

#include "device/runtime.hpp"

namespace tandem {

class Pool {
public:
    struct GiveBack {
        Pool* pool;
        std::size_t bytes;  // that may be used, which depends on the request alone
        void operator()(void* memory) const noexcept { pool->give_back(memory); }
    };
    // No queued work may use the memory once its lease has ended.
    using Lease = std::unique_ptr<void, GiveBack>;

    // The context that the memory came from may have ended.
    using Release = void (*)(void* memory, std::size_t bytes, const device::DriverContext& owner) noexcept;

    // Sizes are rounded up by at most `size_step`.
    Pool(void* (*allocate)(std::size_t), Release release, std::size_t size_step, std::size_t idle_limit)
        : allocate_(allocate), release_(release), size_step_(size_step), idle_limit_(idle_limit) {}

    // From the current context. Null if the memory cannot be had, or if the pool would hold more than `cap` bytes with
    // it.
    Lease lease(std::size_t bytes, std::size_t cap);

    void release_idle();

private:
    struct Block {
        void* memory;
        std::size_t bytes;
        device::DriverContext context;
    };

    void give_back(void* memory) noexcept;
    void shrink_idle_to(std::size_t bytes) noexcept;

    void* (*allocate_)(std::size_t);
    Release release_;
    std::size_t size_step_;
    std::size_t idle_limit_;

    std::mutex mutex_;
    std::list<Block> idle_;  // oldest first
    std::list<Block> leased_;
    std::size_t idle_bytes_ = 0;
    std::size_t leased_bytes_ = 0;
};

// One pinned pool serves every driver and device.
Pool& pinned_pool();

// The pool of the current device.
Pool& device_pool();

void release_idle_memory();

}  // namespace tandem
