// Packs: the consecutive elements of a column that one 16-byte load fetches.
#pragma once

#include <cstring>

#include "common/element.cuh"
#include "runtime/gpu.hpp"
#include "tuning.hpp"

namespace tandem::kernels {

// Values in registers. Index it only in unrolled loops.
template <typename E, int size>
struct Array {
    E values[size];

    __device__ E& operator[](int i) { return values[i]; }
    __device__ E operator[](int i) const { return values[i]; }

    __device__ friend Array operator+(Array a, const Array& b) {
#pragma unroll
        for (int i = 0; i < size; ++i) a[i] = a[i] + b[i];
        return a;
    }
};

inline constexpr int pack_bytes = 16;

template <typename E>
inline constexpr int pack_size = pack_bytes / sizeof(E);

template <typename E>
using Pack = Array<E, pack_size<E>>;

// How a matrix's columns divide into packs.
struct Packing {
    bool aligned;  // every column has its 16-byte boundaries at the same rows
    int lead;      // the first pack starts this many rows above the matrix
};

// Starts the packs at a multiple of `boundary` bytes, or of as much of it as all columns share.
template <typename E>
Packing packing_of(MatrixRef<const E> a, std::size_t boundary = pack_bytes) {
    while (a.cols > 1 && a.ld * sizeof(E) % boundary != 0) boundary /= 2;
    if (boundary < pack_bytes) return {false, 0};
    return {true, static_cast<int>(reinterpret_cast<std::uintptr_t>(a.data) % boundary / sizeof(E))};
}

// A matrix that fits in the L2 cache is worth leaving there for the next call. A larger one is streamed: the caches
// drop its lines first, and so keep the vectors and the partial sums.
enum class Caching { keep, stream };

template <typename E>
Caching caching_for(Index elements) {
    const bool fits = static_cast<double>(elements * sizeof(E)) <= tuning::usable_cache * current_gpu().cache_bytes;
    return fits ? Caching::keep : Caching::stream;
}

template <Caching caching, typename E>
__device__ Pack<E> load_aligned(const E* address) {
    unsigned long long words[2];
    if constexpr (caching == Caching::keep) {
        asm volatile("ld.global.v2.b64 {%0, %1}, [%2];" : "=l"(words[0]), "=l"(words[1]) : "l"(address));
    } else {
        asm volatile("ld.global.L1::no_allocate.v2.b64 {%0, %1}, [%2];"
                     : "=l"(words[0]), "=l"(words[1])
                     : "l"(address));
    }
    Pack<E> pack;
    memcpy(&pack, words, pack_bytes);
    return pack;
}

// Element k is address[k] if wanted(k), and otherwise zero and not read.
template <typename E, typename Wanted>
__device__ Pack<E> load_elements(const E* address, Wanted wanted) {
    Pack<E> pack;
#pragma unroll
    for (int k = 0; k < pack_size<E>; ++k) pack[k] = wanted(k) ? address[k] : E{};
    return pack;
}

}  // namespace tandem::kernels
