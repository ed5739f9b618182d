// Sums across a warp, a block and a grid. The order of addition depends on the launch's shape alone, never on timing.
// Every thread of the warp or block must make the call. Counts of threads are powers of two.
#pragma once

#include <cstring>

#include "common/launch.cuh"
#include "runtime/scratch.hpp"

namespace tandem::kernels {

inline constexpr unsigned all_lanes = 0xffffffff;

template <typename V, typename Move>
__device__ V move_words(V value, Move move) {
    unsigned words[sizeof(V) / sizeof(unsigned)];
    memcpy(words, &value, sizeof(V));
#pragma unroll
    for (unsigned& word : words) word = move(word);
    memcpy(&value, words, sizeof(V));
    return value;
}

// The value held by the given lane.
template <typename V>
__device__ V from_lane(V value, int lane) {
    return move_words(value, [=](unsigned word) { return __shfl_sync(all_lanes, word, lane); });
}

// The value held by the lane whose number differs from ours in the given bit.
template <typename V>
__device__ V from_partner(V value, int bit) {
    return move_words(value, [=](unsigned word) { return __shfl_xor_sync(all_lanes, word, bit); });
}

// Sums within each run of `length` lanes, at most a warp.
template <typename V>
__device__ V sum_of_run(V value, int length) {
    for (int bit = length / 2; bit > 0; bit /= 2) value = value + from_partner(value, bit);
    return value;
}

// Sums over the threads whose numbers agree modulo `period`. Only the first `period` threads get the totals.
// `shared` has a value for each thread.
template <typename V>
__device__ V sum_across_block(V value, int period, V* shared) {
    for (int bit = warp_size / 2; bit >= period; bit /= 2) value = value + from_partner(value, bit);
    const int thread = threadIdx.x;
    const int step = max(period, warp_size);
    if (thread % warp_size < period) shared[thread] = value;
    __syncthreads();
    if (thread < period) {
#pragma unroll 4
        for (int other = thread + step; other < blockDim.x; other += step) value = value + shared[other];
    }
    return value;
}

// Scratch in which the layers of a grid add up their partial sums. It has a counter for each blockIdx.x, and room for
// `period` values from each block.
struct Meeting {
    Ticket* tickets;
    void* partial_sums;
};

// Whether this block is the last of its layers to get here. If so, it sees what the others wrote before.
__device__ inline bool arrives_last(Ticket* ticket) {
    __syncthreads();  // the first thread's release then covers the whole block's writes
    bool last = false;
    if (threadIdx.x == 0) {
        Ticket earlier;  // wraps to zero for the next kernel
        asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                     : "=r"(earlier)
                     : "l"(ticket), "r"(gridDim.y - 1)
                     : "memory");
        last = earlier == gridDim.y - 1;
    }
    return __syncthreads_or(last);
}

// As sum_across_block, over all blocks with this blockIdx.x. Returns whether this thread now holds a total.
// Whichever block finishes last adds up all the layers, its own among them, in the same order.
template <typename V>
__device__ bool sum_across_layers(V& value, int period, V* shared, Meeting meeting) {
    const int thread = threadIdx.x;
    value = sum_across_block(value, period, shared);
    if (gridDim.y == 1) return thread < period;

    const int count = gridDim.y * period;
    V* partial_sums = static_cast<V*>(meeting.partial_sums) + blockIdx.x * count;
    if (thread < period) partial_sums[blockIdx.y * period + thread] = value;
    if (!arrives_last(meeting.tickets + blockIdx.x)) return false;

    value = V{};
#pragma unroll 4
    for (int i = thread; i < count; i += blockDim.x) value = value + partial_sums[i];
    value = sum_across_block(value, period, shared);
    return thread < period;
}

// For int or unsigned.
template <typename Word>
__device__ Word warp_maximum(Word value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(all_lanes, value);
#else
    for (int bit = warp_size / 2; bit > 0; bit /= 2) value = max(value, from_partner(value, bit));
    return value;
#endif
}

}  // namespace tandem::kernels
