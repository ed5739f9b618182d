// Devices and their memory. kernels/ defines everything in src/device for CUDA, testing/simulator for the CPU.
//
// Any function here may be called from any thread. A failure throws Error, with TANDEM_ERROR_NO_DEVICE,
// TANDEM_ERROR_DEVICE_MEMORY or TANDEM_ERROR_DEVICE_FAILED.
#pragma once

#include <cstddef>
#include <cstdint>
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

// CUDA's context, which owns memory, queues and the kernels' attributes. They all end with it when the program resets
// the device, and then not even their release may be tried: their handles may be another's by now.
struct DriverContext {
    static constexpr std::uint64_t no_id = ~std::uint64_t{0};

    void* handle = nullptr;
    std::uint64_t id = no_id;  // never reused

    bool operator==(const DriverContext&) const = default;
};

// The calling thread's. If it has none, the current device's is started.
DriverContext current_context();
bool is_alive(const DriverContext& context) noexcept;

// The same as it is, which may be none or one that has ended. Binding a context selects its device.
DriverContext bound_context() noexcept;
void bind_context(const DriverContext& context) noexcept;

// The one on that device in which a call on host matrices waits least for the program's own work.
DriverContext context_for_host_matrices(int device);

// Leaves the thread bound as it was. CUDA's runtime binds a thread that has no context at nearly any call.
class KeptContext {
public:
    KeptContext() = default;
    KeptContext(const KeptContext&) = delete;
    KeptContext& operator=(const KeptContext&) = delete;
    ~KeptContext() { bind_context(previous_); }

private:
    DriverContext previous_ = bound_context();
};

// While the program captures a graph, an allocation or a wait on any thread would spoil it. One of these declares that
// this thread's work has no part in the graph.
class OutsideCapture {
public:
    OutsideCapture();
    OutsideCapture(const OutsideCapture&) = delete;
    OutsideCapture& operator=(const OutsideCapture&) = delete;
    ~OutsideCapture();

private:
    int previous_mode_ = 0;
};

struct Attributes {
    std::string name;
    std::size_t memory_bytes = 0;
    double fp32_flops = 0;  // peak rates per second, for the cost model
    double fp64_flops = 0;
    double emulated_fp64_flops = 0;  // 0 if the GPU or its cuBLAS has no guarded emulation
    bool runs_ptx = false;  // we have no machine code for it, so the driver compiles each kernel at its first use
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

// As allocate_pinned, in the current context, and quicker. Its release is due even if that context has ended.
void* allocate_pinned_workspace(std::size_t bytes);
void release_pinned_workspace(void* memory, std::size_t bytes, const DriverContext& owner) noexcept;

// Gives back idle memory that the operations keep for themselves.
void release_scratch();

}  // namespace tandem::device
