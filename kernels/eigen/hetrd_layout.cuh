// How a panel's work is divided among blocks and warps, and where a block keeps its part.
#pragma once

#include "eigen/hetrd_column.cuh"
#include "eigen/hetrd_messages.cuh"

namespace tandem::kernels::hetrd {

inline constexpr int tile_warps = tuning::hetrd_tile_warps;
inline constexpr int strip_warps = tuning::hetrd_strip_warps;
inline constexpr int tile_threads = tile_warps * warp_size;
inline constexpr int strip_threads = strip_warps * warp_size;
inline constexpr int threads = tile_threads + strip_threads;

inline constexpr int batch_columns = tuning::hetrd_batch_columns;

// The warps of each role have a named barrier of their own. Number 0 is that of __syncthreads.
enum class Role { tile = 1, strip };

template <Role role>
__device__ void synchronize() {
    __barrier_sync_count(static_cast<int>(role), role == Role::tile ? tile_threads : strip_threads);
}

// Where each of a block's arrays starts, in bytes.
struct ArrayOffsets {
    int x_at_rows;
    int x_at_columns;
    int row_sums;
    int column_sums;
    int strip;
    int corrections;
    int products;
    int cache;  // the last, since it takes what room is left
};

struct Layout {
    int order;
    int width;
    int tiles_down;
    int blocks;
    int tile_side;
    int strip_rows;
    int strip_pitch;     // the strip is stored by rows
    int cached_batches;  // of each tile
    ArrayOffsets arrays;
    SlotOffsets offsets;
};

// The kernel's argument.
template <typename E>
struct Panel : Layout {
    MatrixRef<E> a;
    MatrixRef<E> w;
    VectorRef<RealOf<E>> d;
    VectorRef<RealOf<E>> e;
    VectorRef<E> tau;
    Slot<E>* slots;
    std::byte* spill;  // holds the blocks' arrays when shared memory cannot

    __device__ Slot<E>* slots_for(int column) const { return slots + column % 2 * offsets.size; }

    // Sends this block's part of a sum over all the blocks. Any warp can get the total from sum_of_parts.
    __device__ void send_part(int column, int address, ScaledSum<E> part) const {
        slots_for(column)[address + static_cast<int>(blockIdx.x) * spacing<E>].send(part, column);
    }

    __device__ ScaledSum<E> sum_of_parts(int column, int address) const {
        return receive_sum<warp_size>(slots_for(column), address, blocks, spacing<E>, column);
    }
};

// The largest of the exponents that the tile warps find.
struct LargestExponent {
    __device__ void contribute(int exponent) {
        exponent = warp_maximum(exponent);
        if (lane() == 0) by_warp[warp()] = exponent;
    }

    // For whole warps, after a barrier.
    __device__ int value() const { return warp_maximum(by_warp[lane() % tile_warps]); }

    int by_warp[tile_warps];
};

}  // namespace tandem::kernels::hetrd
