// cudaHostAlloc takes 25 ms for the copy threads' ring, and holds up every other thread's CUDA calls meanwhile. Huge
// pages that a few threads have touched are registered in a fifth of that time.
#include <sys/mman.h>

#include <exception>
#include <thread>
#include <vector>

#include "core/huge_pages.hpp"
#include "core/signals.hpp"
#include "device/runtime.hpp"
#include "runtime/check.hpp"
#include "tuning.hpp"

namespace tandem::device {
namespace {

bool is_registered(std::size_t bytes) { return bytes >= kernels::tuning::registered_from_bytes; }

// Whatever no thread can be had for is left to the registration.
void touch_side_by_side(std::byte* memory, std::size_t bytes) noexcept {
    constexpr std::size_t threads = kernels::tuning::touching_threads;
    const auto touch = [=](std::size_t first) {
        for (std::size_t at = first * huge_page_bytes; at < bytes; at += threads * huge_page_bytes) memory[at] = {};
    };
    try {
        const SignalsBlocked blocked;
        std::vector<std::jthread> others;
        for (std::size_t thread = 1; thread < threads; ++thread) others.emplace_back(touch, thread);
        touch(0);
    } catch (const std::exception&) {
    }
}

}  // namespace

void* allocate_pinned_workspace(std::size_t bytes) {
    if (!is_registered(bytes)) return allocate_pinned(bytes);
    void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    // After a fork, a write to a shared page could move it away from under the GPU.
    if (madvise(memory, bytes, MADV_DONTFORK) == 0) {
        advise_huge_pages(memory, bytes);
        touch_side_by_side(static_cast<std::byte*>(memory), bytes);
        if (kernels::succeeded(cudaHostRegister(memory, bytes, cudaHostRegisterPortable))) return memory;
    }
    munmap(memory, bytes);
    return nullptr;
}

void release_pinned_workspace(void* memory, std::size_t bytes, const DriverContext& owner) noexcept {
    if (!is_registered(bytes)) {
        if (is_alive(owner)) release_pinned(memory);
        return;
    }
    if (is_alive(owner)) {
        const KeptContext kept;
        bind_context(owner);
        // A range that CUDA still has must not come back as somebody's matrix.
        if (!kernels::succeeded(cudaHostUnregister(memory))) return;
    }
    munmap(memory, bytes);
}

}  // namespace tandem::device
