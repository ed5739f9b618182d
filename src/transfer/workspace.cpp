#include "transfer/workspace.hpp"

#include <sys/mman.h>

#include <new>
#include <string>

#include "core/error.hpp"

namespace tandem {

void* Workspace::on_device(std::size_t bytes) {
    if (bytes == 0) return nullptr;
    Pool::Lease lease = device_pool().lease(bytes, plan_.gpu_memory);
    if (lease == nullptr) {
        const char* limit = plan_.gpu_memory == unlimited ? "is free" : "is free within TANDEM_GPU_MEMORY";
        throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the call needs at least " + std::to_string(device_bytes_ + bytes) +
                                                    " bytes of device memory, which is more than " + limit);
    }
    device_bytes_ += lease.get_deleter().bytes;
    return leases_.emplace_back(std::move(lease)).get();
}

void* Workspace::pinned(std::size_t bytes) {
    if (bytes == 0) return nullptr;
    Pool::Lease lease = pinned_pool().lease(bytes, plan_.pinned_memory);
    if (lease == nullptr) return ordinary(bytes);
    pinned_bytes_ += lease.get_deleter().bytes;
    return leases_.emplace_back(std::move(lease)).get();
}

void* Workspace::ordinary(std::size_t bytes) {
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    void* memory = nullptr;
    if (posix_memalign(&memory, bytes < huge_page ? cache_line : huge_page, bytes) != 0) throw std::bad_alloc();
    std::unique_ptr<void, Free> owner(memory);
    if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);  // fewer faults at first touch; only advice
    return ordinary_.emplace_back(std::move(owner)).get();
}

}  // namespace tandem
