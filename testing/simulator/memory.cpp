#include "memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <new>

namespace tandem::simulator {
namespace {

constexpr std::align_val_t alignment{256};
constexpr int nan_byte = 0xff;  // all ones is a NaN in every precision, and -1 as a pivot

// The rest of a larger allocation stays untouched, so that a matrix with a huge leading dimension costs no memory.
constexpr std::size_t most_poisoned_bytes = std::size_t{256} << 20;

std::size_t whole_pages(std::size_t bytes) {
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    return (bytes / page + 1) * page;
}

}  // namespace

Allocation::Allocation(device::Location location, std::size_t bytes) : location_(location), bytes_(bytes) {
    if (on_device()) {
        const std::size_t half = whole_pages(bytes);
        void* mapping = mmap(nullptr, 2 * half, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (mapping == MAP_FAILED) throw std::bad_alloc();
        pointer_ = static_cast<std::byte*>(mapping);
        contents_ = pointer_ + half;
        if (mprotect(contents_, half, PROT_READ | PROT_WRITE) != 0) {
            munmap(mapping, 2 * half);
            throw std::bad_alloc();
        }
    } else {
        pointer_ = contents_ = static_cast<std::byte*>(operator new(bytes, alignment));
    }
    std::memset(contents_, nan_byte, std::min(bytes, most_poisoned_bytes));
}

Allocation::~Allocation() {
    if (on_device()) {
        munmap(pointer_, 2 * whole_pages(bytes_));
    } else {
        operator delete(pointer_, alignment);
    }
}

Region Allocation::region() const {
    const Index size = std::max<Index>(static_cast<Index>(bytes_), 1);
    return {address_of(pointer_), 1, size, 1, size};
}

void* Memory::allocate(device::Location location, std::size_t bytes) try {
    auto allocation = std::make_unique<Allocation>(location, bytes);
    const Allocation& entry = *allocation;
    allocations_.emplace(address_of(entry.pointer()), std::move(allocation));
    (entry.on_device() ? device_bytes_ : pinned_bytes_) += bytes;
    return entry.pointer();
} catch (const std::bad_alloc&) {
    return nullptr;
}

void Memory::release(const Allocation& allocation) {
    (allocation.on_device() ? device_bytes_ : pinned_bytes_) -= allocation.bytes();
    allocations_.erase(address_of(allocation.pointer()));
}

void Memory::release_all_of(int device) {
    for (auto next = allocations_.begin(); next != allocations_.end();) {
        const Allocation& allocation = *next++->second;
        if (allocation.location().device == device) release(allocation);
    }
}

const Allocation* Memory::find(Address address) const {
    const auto next = allocations_.upper_bound(address);
    if (next == allocations_.begin()) return nullptr;
    const Allocation& candidate = *std::prev(next)->second;
    return address < candidate.region().end() ? &candidate : nullptr;
}

}  // namespace tandem::simulator
