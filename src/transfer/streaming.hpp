// Copies into short runs that lie far apart, as a block of rows does in a large matrix. There memcpy spends its time on
// page walks, and on reading the lines that it is about to overwrite.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/matrix.hpp"

namespace tandem {

// memcpy, past the cache where the processor can do that.
inline void stream_bytes(const std::byte* source, std::byte* target, std::size_t bytes) {
    std::size_t done = 0;
#ifdef __SSE2__
    constexpr std::size_t pack = sizeof(__m128i);
    done = std::min(bytes, -reinterpret_cast<std::uintptr_t>(target) % pack);
    std::memcpy(target, source, done);
    for (; done + pack <= bytes; done += pack) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(target + done),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(source + done)));
    }
#endif
    std::memcpy(target + done, source + done, bytes - done);
}

template <typename T>
void stream_columns(HostMatrix<T> source, HostMatrix<T> target) {
    constexpr Index ahead = 2;  // columns whose pages are looked up early
    for (Index j = 0; j < source.cols; ++j) {
        if (j + ahead < source.cols) {
            __builtin_prefetch(&target(0, j + ahead), 1);
            __builtin_prefetch(&target(target.rows - 1, j + ahead), 1);
        }
        stream_bytes(reinterpret_cast<const std::byte*>(&source(0, j)), reinterpret_cast<std::byte*>(&target(0, j)),
                     static_cast<std::size_t>(source.rows) * sizeof(T));
    }
#ifdef __SSE2__
    _mm_sfence();  // no later signal to another thread would order these stores
#endif
}

}  // namespace tandem
