// How the blocks of a grid agree on reflector j, with one exchange of messages.
//
// Let x be column j below the diagonal. Each block sends its part of x^H A, scaled by a power of two that the block
// chooses for itself. These sums hold all that the reflector needs: entry j is the squared norm of x, the later entries
// give the update of their columns, and the earlier ones give a column of V^H V. The first block also sends row j.
// Every block then adds up all the parts in the same order, so all find the same reflector. The messages are tagged
// with j (common/tagged_sum.cuh), and need no barrier or fence.
#pragma once

#include "common/tagged_sum.cuh"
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

// Room for one block's messages, one for each column. The same word of all the messages is contiguous, so that
// neighbouring lanes load neighbouring words.
template <typename E>
struct Slots {
    __device__ void send(int l, ScaledSum<E> sum, int tag) {
        const auto message = TaggedSum<E>::of(sum, tag);
#pragma unroll
        for (int k = 0; k < TaggedSum<E>::length; ++k) {
            asm volatile("st.relaxed.gpu.global.b64 [%0], %1;" ::"l"(&words[k][l]), "l"(message.words[k]));
        }
    }

    __device__ TaggedSum<E> poll(int l) const {
        TaggedSum<E> message;
#pragma unroll
        for (int k = 0; k < TaggedSum<E>::length; ++k) {
            asm volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(message.words[k]) : "l"(&words[k][l]));
        }
        return message;
    }

    typename TaggedSum<E>::Word words[TaggedSum<E>::length][widest];
};

// It lives in scratch. Even and odd columns have separate slots, since a block may send for column j + 1 while another
// still reads column j. It cannot get further ahead, because it needs that block's part to go on.
template <typename E>
struct Exchange {
    static constexpr int no_column = -1;

    // Row j of the matrix is sent as if by one more block, after the last.
    __device__ Slots<E>& slots(int j, int block) { return by_block[block][j % 2]; }

    // Scratch may hold the tags of an earlier launch. A barrier across the grid must follow.
    __device__ void clear() {
        if (threadIdx.x >= 2 * widest) return;
        slots(threadIdx.x / widest, blockIdx.x).send(threadIdx.x % widest, {}, no_column);
        if (blockIdx.x == 0) slots(threadIdx.x / widest, gridDim.x).send(threadIdx.x % widest, {}, no_column);
    }

    __device__ void send_row(int j, int l, E entry) { slots(j, gridDim.x).send(l, {entry, 0}, j); }

    // Sums the dot products of a warp's columns over its lanes. Each of the first two shuffles halves their number, as
    // in reduce_scatter, which leaves each sum in a run of 8 lanes. In x^H x both factors were scaled, so its exponent
    // is doubled.
    __device__ void send_dots(int j, Array<E, columns_per_warp> dots, int exponent) {
        static_assert(columns_per_warp == 4);
        const auto fold = [](E low, E high, int bit) {
            return (lane() & bit ? high : low) + from_partner(lane() & bit ? low : high, bit);
        };
        const E dot = sum_of_run(fold(fold(dots[0], dots[2], 16), fold(dots[1], dots[3], 16), 8), 8);
        const int l = warp() + lane() / 8 * warps;
        if (lane() % 8 == 0) slots(j, blockIdx.x).send(l, {dot, l == j ? 2 * exponent : exponent}, j);
    }

    Slots<E> by_block[tuning::qr_most_strips + 1][2];
    bool has_tail[tuning::qr_most_strips];
    E gram[widest][widest];  // V^H V above the diagonal, by rows
};

// It lives in shared memory. The threads form groups of one thread for each column. Group g adds up the parts of the
// blocks g, g + groups, and so on, and polls a batch of them at once, so that their latencies overlap.
template <typename E>
struct Received {
    static constexpr int groups = threads / widest;
    static constexpr int batch = tuning::qr_messages_in_flight;

    // Waits for all blocks. The barrier at the end lets any thread read every group's sums.
    __device__ void receive(Exchange<E>& exchange, int j, int cols) {
        const int l = threadIdx.x % widest;
        const int group = threadIdx.x / widest;
        ScaledSum<E> parts[1 + batch] = {ScaledSum<E>::zero()};
#pragma unroll 1
        for (int first = group; first <= gridDim.x && l < cols; first += batch * groups) {
            TaggedSum<E> messages[batch];
#pragma unroll
            for (TaggedSum<E>& message : messages) message = TaggedSum<E>::of(ScaledSum<E>::zero(), j);
            for (bool arrived = false; !arrived;) {
#pragma unroll
                for (int k = 0; k < batch; ++k) {
                    if (first + k * groups <= gridDim.x) messages[k] = exchange.slots(j, first + k * groups).poll(l);
                }
                arrived = true;
#pragma unroll
                for (const TaggedSum<E>& message : messages) arrived &= message.has_tag(j);
            }
#pragma unroll
            for (int k = 0; k < batch; ++k) {
                const bool is_row = first + k * groups == gridDim.x;
                if (is_row) row[l] = messages[k].decode().value;
                parts[1 + k] = is_row ? ScaledSum<E>::zero() : messages[k].decode();
            }
            parts[0] = total(parts);
        }
        sums[group][l] = parts[0];
        __syncthreads();
    }

    __device__ ScaledSum<E> dot(int l) const {
        ScaledSum<E> parts[groups];
#pragma unroll
        for (int group = 0; group < groups; ++group) parts[group] = sums[group][l];
        return total(parts);
    }

    ScaledSum<E> sums[groups][widest];
    E row[widest];
};

// Finds reflector j as larfg does, with a thread for each column l. The x in the messages was shrunk by `headroom` bits
// beyond its exponent. Returns v^H A(:, l).
template <typename E>
__device__ E reflect(const Received<E>& received, int j, int l, int headroom, Reflector<E>& h) {
    using R = RealOf<E>;
    const ScaledSum<E> square = received.dot(j);
    const E alpha = received.row[j];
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

    const E projection = identity ? E{} : received.row[l] + conj(inverse_pivot) * to_units * received.dot(l).value;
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
