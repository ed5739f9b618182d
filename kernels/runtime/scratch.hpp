// Device memory in which the blocks of one operation pass results to each other.
//
// Scratch belongs to a stream, whose order keeps its users apart. It starts with tickets, counters that are zero
// between kernels; the data behind them holds whatever the last user left.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <mutex>
#include <span>

#include "device/queue.hpp"

namespace tandem::kernels {

using Ticket = unsigned;
inline constexpr int ticket_count = 1024;
inline constexpr std::size_t ticket_bytes = std::size_t{128}
                                            << 10;  // all zero between kernels; the one-pass product uses them all
static_assert(ticket_count * sizeof(Ticket) <= ticket_bytes);

void clear_tickets(std::byte* scratch, cudaStream_t stream);

// What a matrix product may use on an urgent or a bulk queue: all its scratch, unless a Scratch holds the first part.
std::span<std::byte> product_workspace(device::Queue& queue);

// The right to use a queue's scratch in the kernels that are queued while this object lives.
class Scratch {
public:
    // `data_bytes` is at most tuning::scratch_bytes. An urgent or a bulk queue allocates nothing, and has more for
    // whoever queues no matrix product meanwhile.
    Scratch(device::Queue& queue, std::size_t data_bytes);
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { --users_; }

    Ticket* tickets() const { return reinterpret_cast<Ticket*>(memory_); }

    template <typename T>
    T* data() const {
        return reinterpret_cast<T*>(memory_ + ticket_bytes);
    }

    // Frees in stream order, behind the kernels that use the memory.
    struct Free {
        cudaStream_t stream;
        void operator()(std::byte* memory) const;
    };
    using Allocation = std::unique_ptr<std::byte, Free>;

private:
    void borrow(cudaStream_t stream, std::size_t data_bytes);

    int& users_;
    std::byte* memory_;
    std::unique_lock<std::mutex> lock_;  // on a kept allocation, since threads may share a stream
    Allocation single_use_;
};

}  // namespace tandem::kernels
