// How the blocks of a short LU panel hand their columns of L to the later blocks.
//
// Scratch is filled with ones beforehand, and no word that is sent has such an upper half. So a receiver sees from each
// word whether it has come, and a column needs no flag and no fence.
#pragma once

#include <cstring>

#include "common/warp.cuh"
#include "tuning.hpp"

namespace tandem::kernels::lu {

inline constexpr int threads = tuning::short_lu_threads;
inline constexpr unsigned absent = 0xffffffff;

// Thread t owns the rows t, t + threads, and so on: `depth` of them. A row is known by its origin, where it started.
template <typename E, int depth>
struct Relay {
    static constexpr int most_rows = threads * depth;
    static constexpr int packs = ceil_div(depth, pack_size<E>);  // in a thread's share of a column

    struct Header {
        unsigned pivot_origins[tuning::short_lu_most_blocks * tuning::short_lu_block_columns];
        unsigned short origin_at[most_rows];  // each position, in the end
    };
    using Column = uint4[packs][threads];

    // A thread's share of one step.
    struct Message {
        unsigned pivot_origin;
        uint4 multipliers[packs];

        __device__ bool has_come() const {
            unsigned highest = pivot_origin;
#pragma unroll
            for (const uint4& pack : multipliers) highest = max(highest, max(pack.y, pack.w));
            return __all_sync(all_lanes, highest != absent);
        }
    };

    static std::size_t bytes(Index cols) { return sizeof(Header) + cols * sizeof(Column); }

    __device__ void send_pivot(int j, unsigned origin) const {
        asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" ::"l"(&header->pivot_origins[j]), "r"(origin));
    }

    // A NaN that looks absent becomes another NaN.
    __device__ void send(int j, const Array<E, depth>& multipliers) const {
        uint4 words[packs]{};
        memcpy(words, &multipliers, sizeof multipliers);
#pragma unroll
        for (int p = 0; p < packs; ++p) {
            if (!holds_rows(p)) continue;
            asm volatile(
                "{ .reg .b64 a, b; mov.b64 a, {%1, %2}; mov.b64 b, {%3, %4};"
                "st.relaxed.gpu.global.v2.b64 [%0], {a, b}; }"
                :
                : "l"(&column(j)[p][threadIdx.x]), "r"(words[p].x), "r"(min(words[p].y, absent - 1)), "r"(words[p].z),
                  "r"(min(words[p].w, absent - 1)));
        }
    }

    // Packs below the matrix keep what they held.
    __device__ void poll(int j, Message& message) const {
        asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];"
                     : "=r"(message.pivot_origin)
                     : "l"(&header->pivot_origins[j]));
#pragma unroll
        for (int p = 0; p < packs; ++p) {
            if (!holds_rows(p)) continue;
            uint4& pack = message.multipliers[p];
            asm volatile(
                "{ .reg .b64 a, b; ld.relaxed.gpu.global.v2.b64 {a, b}, [%4];"
                "mov.b64 {%0, %1}, a; mov.b64 {%2, %3}, b; }"
                : "=r"(pack.x), "=r"(pack.y), "=r"(pack.z), "=r"(pack.w)
                : "l"(&column(j)[p][threadIdx.x]));
        }
    }

    // For a later kernel.
    __device__ E multiplier(int origin, int j) const {
        const int r = origin / threads;
        const uint4& pack = column(j)[r / pack_size<E>][origin % threads];
        return reinterpret_cast<const E*>(&pack)[r % pack_size<E>];
    }

    __device__ bool holds_rows(int pack) const { return pack * pack_size<E> * threads < rows; }
    __device__ Column& column(int j) const { return reinterpret_cast<Column*>(header + 1)[j]; }

    Header* header;
    int rows;
};

}  // namespace tandem::kernels::lu
