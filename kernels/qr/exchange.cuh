// How the blocks of a grid agree on reflector j, in one exchange.
//
// Each block posts its part of x^H A, where x is column j below the diagonal, scaled by a power of two of the block's
// own. The norm of x is among these sums, and so is a column of V^H V. The first block also posts row j. All blocks
// then add the parts in the same order. Every 8-byte word of a message is stamped with its column, so the readers wait
// on the data itself, with no barrier or fence.
#pragma once

#include "common/scaled_sum.cuh"
#include "qr/leaf.cuh"

namespace tandem::kernels::qr {

// Below the diagonal v = (x shrink) inverse_pivot, in that order, since the two factors' product may overflow.
template <typename E>
struct Reflector {
    E tau;
    E inverse_pivot;
    RealOf<E> beta;
    RealOf<E> shrink;
    E weights[widest];  // each later column gains v times its weight

    __device__ E tail(E x) const { return x * shrink * inverse_pivot; }
};

// A scaled value in transit. A word has four bytes of the value, the exponent and the stamp.
template <typename E>
struct Letter {
    using Word = unsigned long long;
    static constexpr int length = sizeof(E) / sizeof(unsigned);

    __device__ static Letter of(ScaledSum<E> sum, int stamp) {
        unsigned payload[length];
        memcpy(payload, &sum.value, sizeof(E));
        const Word label = static_cast<unsigned>(sum.exponent) << 16 | static_cast<unsigned short>(stamp);
        Letter letter;
#pragma unroll
        for (int k = 0; k < length; ++k) letter.words[k] = label << 32 | payload[k];
        return letter;
    }

    __device__ bool bears(int stamp) const {
        bool all = true;
#pragma unroll
        for (const Word word : words) all &= static_cast<short>(word >> 32) == stamp;
        return all;
    }

    __device__ ScaledSum<E> open() const {
        unsigned payload[length];
#pragma unroll
        for (int k = 0; k < length; ++k) payload[k] = static_cast<unsigned>(words[k]);
        ScaledSum<E> sum{E{}, static_cast<short>(words[0] >> 48)};
        memcpy(&sum.value, payload, sizeof(E));
        return sum;
    }

    Word words[length];
};

// Room for a letter from each column.
template <typename E>
struct Mailbox {
    __device__ void post(int l, ScaledSum<E> sum, int stamp) {
        const auto letter = Letter<E>::of(sum, stamp);
#pragma unroll
        for (int k = 0; k < Letter<E>::length; ++k) {
            asm volatile("st.relaxed.gpu.global.b64 [%0], %1;" ::"l"(&words[k][l]), "l"(letter.words[k]));
        }
    }

    __device__ Letter<E> peek(int l) const {
        Letter<E> letter;
#pragma unroll
        for (int k = 0; k < Letter<E>::length; ++k) {
            asm volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(letter.words[k]) : "l"(&words[k][l]));
        }
        return letter;
    }

    typename Letter<E>::Word words[Letter<E>::length][widest];
};

// In scratch. Columns use two sets of mailboxes in turn, since a block may be one column ahead of another.
template <typename E>
struct Exchange {
    static constexpr int no_column = -1;

    // The mailbox after the last block's holds the row.
    __device__ Mailbox<E>& mailbox(int j, int block) { return mailboxes[block][j % 2]; }

    // A barrier across the grid must follow.
    __device__ void empty() {
        if (threadIdx.x >= 2 * widest) return;
        mailbox(threadIdx.x / widest, blockIdx.x).post(threadIdx.x % widest, {}, no_column);
        if (blockIdx.x == 0) mailbox(threadIdx.x / widest, gridDim.x).post(threadIdx.x % widest, {}, no_column);
    }

    __device__ void post_row(int j, int l, E entry) { mailbox(j, gridDim.x).post(l, {entry, 0}, j); }

    // Sums a warp's dot products, halving their number with each of the first two shuffles.
    __device__ void post_dots(int j, Array<E, columns_per_warp> dots, int exponent) {
        static_assert(columns_per_warp == 4);
        const auto fold = [](E low, E high, int bit) {
            return (lane() & bit ? high : low) + from_partner(lane() & bit ? low : high, bit);
        };
        const E dot = sum_of_run(fold(fold(dots[0], dots[2], 16), fold(dots[1], dots[3], 16), 8), 8);
        const int l = warp() + lane() / 8 * warps;
        if (lane() % 8 == 0) mailbox(j, blockIdx.x).post(l, {dot, l == j ? 2 * exponent : exponent}, j);
    }

    Mailbox<E> mailboxes[tuning::qr_most_slabs + 1][2];
    E gram[widest][widest];  // V^H V above the diagonal, by rows
};

// In shared memory. Each team of threads adds up the parts of some blocks.
template <typename E>
struct Inbox {
    static constexpr int teams = threads / widest;
    static constexpr int batch = tuning::qr_mailboxes_in_flight;

    // Waits for all blocks. Ends with a barrier.
    __device__ void collect(Exchange<E>& exchange, int j, int cols) {
        const int l = threadIdx.x % widest;
        const int team = threadIdx.x / widest;
        ScaledSum<E> parts[1 + batch] = {ScaledSum<E>::zero()};
#pragma unroll 1
        for (int first = team; first <= gridDim.x && l < cols; first += batch * teams) {
            Letter<E> letters[batch];
#pragma unroll
            for (Letter<E>& letter : letters) letter = Letter<E>::of(ScaledSum<E>::zero(), j);
            for (bool arrived = false; !arrived;) {
#pragma unroll
                for (int k = 0; k < batch; ++k) {
                    if (first + k * teams <= gridDim.x) letters[k] = exchange.mailbox(j, first + k * teams).peek(l);
                }
                arrived = true;
#pragma unroll
                for (const Letter<E>& letter : letters) arrived &= letter.bears(j);
            }
#pragma unroll
            for (int k = 0; k < batch; ++k) {
                const bool is_row = first + k * teams == gridDim.x;
                if (is_row) row[l] = letters[k].open().value;
                parts[1 + k] = is_row ? ScaledSum<E>::zero() : letters[k].open();
            }
            parts[0] = total(parts);
        }
        sums[team][l] = parts[0];
        __syncthreads();
    }

    __device__ ScaledSum<E> dot(int l) const {
        ScaledSum<E> parts[teams];
#pragma unroll
        for (int team = 0; team < teams; ++team) parts[team] = sums[team][l];
        return total(parts);
    }

    ScaledSum<E> sums[teams][widest];
    E row[widest];
};

// Finds reflector j as larfg does, with a thread for each column l. The posted x was shrunk by `headroom` bits beyond
// its exponent. Returns v^H A(:, l).
template <typename E>
__device__ E reflect(const Inbox<E>& inbox, int j, int l, int headroom, Reflector<E>& h) {
    using R = RealOf<E>;
    const ScaledSum<E> square = inbox.dot(j);
    const E alpha = inbox.row[j];
    const bool identity = real_part(square.value) == 0 && imaginary_part(alpha) == 0;

    // From here on, alpha and x are in units of 2^exponent.
    const int exponent = max(square.exponent / 2, exponent_of(alpha));
    const R shrink = two_to_the<R>(-exponent);
    const R to_units = two_to_the<R>(square.exponent / 2 - exponent + headroom);
    const E head = alpha * shrink;
    const R norm = identity ? 1 : sqrt(squared(head) + real_part(square.value) * to_units * to_units);
    const R beta = -copysign(norm, real_part(head));
    const E pivot = head + from_real<E>(-beta);
    const E inverse_pivot = reciprocal(pivot);
    const E tau = identity ? E{} : -pivot * (1 / beta);

    const E projection = identity ? E{} : inbox.row[l] + conj(inverse_pivot) * to_units * inbox.dot(l).value;
    h.weights[l] = -conj(tau) * projection;
    if (l == j) {
        h.tau = tau;
        h.inverse_pivot = inverse_pivot;
        h.beta = identity ? real_part(alpha) : beta * two_to_the<R>(exponent);
        h.shrink = shrink;
    }
    return projection;
}

}  // namespace tandem::kernels::qr
