// Devices and their memory. kernels/ defines everything in src/device for CUDA, testing/simulator for the CPU.
//
// Any function here may be called from any thread. A failure throws Error, with TANDEM_ERROR_NO_DEVICE,
// TANDEM_ERROR_DEVICE_MEMORY or TANDEM_ERROR_DEVICE_FAILED.
#pragma once

#include <cstddef>
#include <string>

namespace tandem::host {
class Lapack;
}

namespace tandem::device {

// Called once, before anything else. Throws TANDEM_ERROR_NO_DEVICE, with the reason, if no device can run our code.
// The simulator computes with the host's BLAS.
void start(const host::Lapack& (*host_lapack)());

int device_count();

// Allocations and new queues belong to the calling thread's current device.
int current_device();
void select_device(int device);

struct Attributes {
    std::string name;
    std::size_t memory_bytes = 0;
    double fp32_flops = 0;  // peak rates per second, for the cost model
    double fp64_flops = 0;
};
Attributes attributes(int device);

enum class MemoryKind { ordinary, pinned, device, managed };

struct Location {
    MemoryKind kind = MemoryKind::ordinary;
    int device = 0;  // the owner of device or managed memory
};
Location locate(const void* address);

// On the current device, at this moment, less what the device itself may need before a call is over.
std::size_t free_bytes();

// Both return memory aligned to 256 bytes, or null if there is none to be had. Pinned memory serves every device.
void* allocate(std::size_t bytes);
void* allocate_pinned(std::size_t bytes);

// As allocate, but only from the free bytes.
void* allocate_workspace(std::size_t bytes);

// Both wait for queued work that may still use the memory.
void release(void* memory) noexcept;
void release_pinned(void* memory) noexcept;

// Gives back idle memory that the operations keep for themselves.
void release_scratch();

}  // namespace tandem::device
