// Urgent and bulk queues own their scratch. For any other stream we keep an allocation under the stream's id, which
// CUDA never reuses, so that a call costs its launch and no more. Nothing tells us when a caller's stream is gone, so
// only the first few get one. The others, and streams being captured into a graph, allocate and free at each call.
#include "runtime/scratch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <limits>

#include "core/error.hpp"
#include "runtime/queue_state.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

using StreamId = unsigned long long;
constexpr StreamId no_stream = std::numeric_limits<StreamId>::max();

struct Slot {
    std::mutex mutex;
    std::atomic<StreamId> owner = no_stream;  // changes only under the mutex
    device::DriverContext context;
    std::byte* memory = nullptr;  // not freed at exit, when CUDA may be gone already
    std::size_t data_bytes = 0;
};

std::array<Slot, tuning::streams_with_kept_scratch> slots;

bool is_capturing(cudaStream_t stream) {
    cudaStreamCaptureStatus status{};
    check(cudaStreamIsCapturing(stream, &status), "querying the stream");
    return status != cudaStreamCaptureStatusNone;
}

void forget_if_ended(Slot& slot) {
    if (slot.owner == no_stream || device::is_alive(slot.context)) return;
    slot.memory = nullptr;
    slot.owner = no_stream;
}

// The stream's slot, or else a free one, locked. Null if there is neither.
Slot* claim_slot(cudaStream_t stream, std::unique_lock<std::mutex>& lock) {
    StreamId id = 0;
    check(cudaStreamGetId(stream, &id), "querying the stream");
    const device::DriverContext current = device::current_context();
    for (const StreamId wanted : {id, no_stream}) {
        for (Slot& slot : slots) {
            if (slot.owner != wanted) continue;
            std::unique_lock candidate(slot.mutex);
            if (slot.owner != wanted || (wanted == id && slot.context != current)) continue;
            slot.owner = id;
            slot.context = current;
            lock = std::move(candidate);
            return &slot;
        }
    }
    for (Slot& slot : slots) {  // for the next call
        if (const std::unique_lock idle(slot.mutex, std::try_to_lock); idle) forget_if_ended(slot);
    }
    return nullptr;
}

Scratch::Allocation allocate_on(cudaStream_t stream, std::size_t data_bytes) {
    void* memory = nullptr;
    check(cudaMallocAsync(&memory, ticket_bytes + data_bytes, stream), "allocating a kernel's scratch");
    Scratch::Allocation allocation(static_cast<std::byte*>(memory), {stream});
    clear_tickets(allocation.get(), stream);
    return allocation;
}

void grow(Slot& slot, cudaStream_t stream, std::size_t data_bytes) {
    const std::size_t rounded = std::bit_ceil(data_bytes);
    const Scratch::Allocation outgrown(std::exchange(slot.memory, allocate_on(stream, rounded).release()), {stream});
    slot.data_bytes = rounded;
}

// The slot's stream may have been destroyed with work still on it, so this waits for the whole device.
void empty(Slot& slot) {
    constexpr const char* action = "releasing the kernels' scratch";
    const device::KeptContext kept;
    device::bind_context(slot.context);
    cudaError_t status = cudaDeviceSynchronize();
    if (status == cudaSuccess) status = cudaFreeAsync(std::exchange(slot.memory, nullptr), cudaStreamPerThread);
    if (status == cudaSuccess) status = cudaStreamSynchronize(cudaStreamPerThread);  // now the pool lets go of it
    slot.data_bytes = 0;
    check(status, action);
}

}  // namespace

void clear_tickets(std::byte* scratch, cudaStream_t stream) {
    check(cudaMemsetAsync(scratch, 0, ticket_bytes, stream), "clearing a kernel's scratch");
}

void Scratch::Free::operator()(std::byte* memory) const { succeeded(cudaFreeAsync(memory, stream)); }

std::span<std::byte> product_workspace(device::Queue& queue) {
    const device::Queue::State& state = queue.state();
    if (!state.cublas) throw Error(TANDEM_ERROR_INTERNAL, "this kind of queue has no level-3 operations");
    const std::size_t taken = state.scratch_users > 0 ? tuning::scratch_bytes : 0;
    return {state.scratch.get() + ticket_bytes + taken, tuning::queue_bytes - taken};
}

Scratch::Scratch(device::Queue& queue, std::size_t data_bytes)
    : users_(queue.state().scratch_users), memory_(queue.state().scratch.get()) {
    const std::size_t limit = memory_ == nullptr ? tuning::scratch_bytes : tuning::queue_bytes;
    if (data_bytes > limit) throw Error(TANDEM_ERROR_INTERNAL, "a kernel needs more than its scratch");
    if (memory_ == nullptr) borrow(queue.state().stream, data_bytes);
    ++users_;
}

void Scratch::borrow(cudaStream_t stream, std::size_t data_bytes) {
    if (Slot* slot = is_capturing(stream) ? nullptr : claim_slot(stream, lock_)) {
        if (slot->memory == nullptr || slot->data_bytes < data_bytes) grow(*slot, stream, data_bytes);
        memory_ = slot->memory;
    } else {
        single_use_ = allocate_on(stream, data_bytes);
        memory_ = single_use_.get();
    }
}

}  // namespace kernels

void device::release_scratch() {
    kernels::release_idle_cublas_handles();
    for (kernels::Slot& slot : kernels::slots) {
        const std::lock_guard lock(slot.mutex);
        kernels::forget_if_ended(slot);
        if (slot.memory != nullptr) kernels::empty(slot);
        slot.owner = kernels::no_stream;
    }
}

}  // namespace tandem
