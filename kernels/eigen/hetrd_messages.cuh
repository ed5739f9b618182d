// The messages between the blocks that reduce a panel.
//
// A message is a scaled sum that is tagged with its column (common/tagged_sum.cuh), and it has a fixed slot in global
// memory. Even and odd columns have separate sets of slots. Two sets suffice: no block ends a column without a part of
// the quadratic form and of the norm from every other block, and those have then ended the column before.
#pragma once

#include "common/tagged_sum.cuh"
#include "common/warp.cuh"
#include "tuning.hpp"

namespace tandem::kernels::hetrd {

// It is aligned so that one instruction moves two words. Each word still has its own tag, since they may arrive apart.
template <typename E>
class alignas(sizeof(E) == 4 ? 8 : 16) Slot {
public:
    static constexpr int no_column = -1;

    __device__ void send(ScaledSum<E> sum, int column) {
        const TaggedSum<E> message = TaggedSum<E>::of(sum, column);
        if constexpr (TaggedSum<E>::length == 1) {
            asm volatile("st.relaxed.gpu.global.b64 [%0], %1;" ::"l"(message_.words), "l"(message.words[0]));
        } else {
#pragma unroll
            for (int k = 0; k < TaggedSum<E>::length; k += 2) {
                asm volatile("st.relaxed.gpu.global.v2.b64 [%0], {%1, %2};" ::"l"(message_.words + k),
                             "l"(message.words[k]), "l"(message.words[k + 1]));
            }
        }
    }

    __device__ TaggedSum<E> poll() const {
        TaggedSum<E> message;
        if constexpr (TaggedSum<E>::length == 1) {
            asm volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(message.words[0]) : "l"(message_.words));
        } else {
#pragma unroll
            for (int k = 0; k < TaggedSum<E>::length; k += 2) {
                asm volatile("ld.relaxed.gpu.global.v2.b64 {%0, %1}, [%2];"
                             : "=l"(message.words[k]), "=l"(message.words[k + 1])
                             : "l"(message_.words + k));
            }
        }
        return message;
    }

private:
    TaggedSum<E> message_;
};

// Messages that come from different blocks lie this many slots apart, so that each has a memory sector to itself.
template <typename E>
inline constexpr int spacing = std::max<int>(tuning::hetrd_slot_bytes / sizeof(Slot<E>), 1);

inline constexpr int no_slot = -1;

// The whole warp waits for `count` messages for each lane. Their loads overlap, so that takes no longer than one. The
// sum for no_slot is zero.
template <typename E, int count>
__device__ void receive(const Slot<E>* slots, const int (&offsets)[count], int column, ScaledSum<E> (&sums)[count]) {
    TaggedSum<E> messages[count];
    bool awaited[count];
#pragma unroll
    for (int k = 0; k < count; ++k) {
        messages[k] = TaggedSum<E>::of(ScaledSum<E>::zero(), column);
        awaited[k] = offsets[k] != no_slot;
    }
    for (bool waiting = true; waiting;) {
#pragma unroll
        for (int k = 0; k < count; ++k) {
            if (awaited[k]) messages[k] = slots[offsets[k]].poll();
        }
        waiting = false;
#pragma unroll
        for (int k = 0; k < count; ++k) {
            // A word's tag is in the low 16 bits of its high half.
            unsigned difference = 0;
#pragma unroll
            for (const auto word : messages[k].words) difference |= static_cast<unsigned>(word >> 32) ^ column;
            awaited[k] = (difference & 0xffff) != 0;
            waiting |= awaited[k];
        }
        waiting = __any_sync(all_lanes, waiting);
    }
#pragma unroll
    for (int k = 0; k < count; ++k) sums[k] = messages[k].decode();
}

// Each run of `lanes` lanes gets the sum of `count` messages, which lie `stride` slots apart from `first` on. The whole
// warp must make the call, with the same count.
template <int lanes, typename E>
__device__ ScaledSum<E> receive_sum(const Slot<E>* slots, int first, int count, int stride, int column) {
    constexpr int batch = tuning::hetrd_messages_in_flight;
    const auto receive_batch = [&](int done) {
        int offsets[batch];
#pragma unroll
        for (int b = 0; b < batch; ++b) {
            const int k = done + b * lanes + lane() % lanes;
            offsets[b] = k < count ? first + k * stride : no_slot;
        }
        ScaledSum<E> parts[batch];
        receive(slots, offsets, column, parts);
        return total(parts);
    };
    ScaledSum<E> sum = receive_batch(0);
#pragma unroll 1
    for (int done = batch * lanes; done < count; done += batch * lanes) sum = total<E, 2>({sum, receive_batch(done)});

    // The lanes' sums are brought to their largest exponent before they are added.
    int exponent = sum.exponent;
    if constexpr (lanes == warp_size) {
        exponent = warp_maximum(exponent);
    } else {
        for (int bit = lanes / 2; bit > 0; bit /= 2) exponent = max(exponent, from_partner(exponent, bit));
    }
    return {sum_of_run(sum.value * two_to_the<RealOf<E>>(sum.exponent - exponent), lanes), exponent};
}

// Where each kind of message starts in a set of slots. P is the panel so far, as in hetrd_strip.cuh.
struct SlotOffsets {
    int entries;   // x, by row
    int products;  // the tiles' parts of A x, by part and row
    int forms;     // the tiles' parts of x^H A x, by block
    int dots;      // the strips' parts of x^H P and x^H x, by column of P and block
    int totals;    // x^H P
    int head;      // P's row at the head of the reflector
    int size;
};

}  // namespace tandem::kernels::hetrd
