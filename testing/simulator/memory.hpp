// Simulated device and pinned memory. Fresh memory holds NaN, and the host crashes if it follows a device pointer: the
// addresses that callers see are inaccessible, and the contents lie elsewhere.
#pragma once

#include <cstddef>
#include <map>
#include <memory>

#include "device/runtime.hpp"
#include "region.hpp"

namespace tandem::simulator {

class Allocation {
public:
    // Throws std::bad_alloc if the host has no room.
    Allocation(device::Location location, std::size_t bytes);
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();

    device::Location location() const { return location_; }
    bool on_device() const { return location_.kind == device::MemoryKind::device; }
    void* pointer() const { return pointer_; }
    std::size_t bytes() const { return bytes_; }

    Region region() const;
    bool holds(const Region& part) const { return part.begin >= region().begin && part.end() <= region().end(); }

    // Where the contents of `address` really are.
    template <typename T>
    T* contents(T* address) const {
        return reinterpret_cast<T*>(contents_ + (address_of(address) - address_of(pointer_)));
    }

private:
    device::Location location_;
    std::size_t bytes_;
    std::byte* pointer_;
    std::byte* contents_;
};

// The live allocations.
class Memory {
public:
    void* allocate(device::Location location, std::size_t bytes);  // null if the host has no room
    void release(const Allocation& allocation);
    void release_all_of(int device);  // with what was pinned while that was current

    const Allocation* find(Address address) const;
    std::size_t device_bytes() const { return device_bytes_; }
    std::size_t pinned_bytes() const { return pinned_bytes_; }

private:
    std::map<Address, std::unique_ptr<Allocation>> allocations_;
    std::size_t device_bytes_ = 0;
    std::size_t pinned_bytes_ = 0;
};

}  // namespace tandem::simulator
