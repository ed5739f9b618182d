// A scaled sum as a message from one block to another, through global memory.
//
// An aligned 8-byte word is stored and loaded whole. Each word of a message holds a tag, such as the number of the
// column, beside four bytes of the value. So the receiver polls the message itself until all its words have the tag
// that it expects. A flag would need a fence and a second trip through the L2 cache.
#pragma once

#include <cstring>

#include "common/scaled_sum.cuh"

namespace tandem::kernels {

// From its highest bit down, a word holds the exponent in 16 bits, the tag in 16, and 32 bits of the value.
template <typename E>
struct TaggedSum {
    using Word = unsigned long long;
    static constexpr int length = sizeof(E) / sizeof(unsigned);

    __device__ static TaggedSum of(ScaledSum<E> sum, int tag) {
        unsigned payload[length];
        memcpy(payload, &sum.value, sizeof(E));
        const Word label = static_cast<unsigned>(sum.exponent) << 16 | static_cast<unsigned short>(tag);
        TaggedSum message;
#pragma unroll
        for (int k = 0; k < length; ++k) message.words[k] = label << 32 | payload[k];
        return message;
    }

    __device__ bool has_tag(int tag) const {
        bool all = true;
#pragma unroll
        for (const Word word : words) all &= static_cast<short>(word >> 32) == tag;
        return all;
    }

    __device__ ScaledSum<E> decode() const {
        unsigned payload[length];
#pragma unroll
        for (int k = 0; k < length; ++k) payload[k] = static_cast<unsigned>(words[k]);
        ScaledSum<E> sum{E{}, static_cast<short>(words[0] >> 48)};
        memcpy(&sum.value, payload, sizeof(E));
        return sum;
    }

    Word words[length];
};

}  // namespace tandem::kernels
