// The messages between the blocks that reduce a panel.
//
// A letter is a scaled value whose every word is stamped with its column, so readers wait on the data itself, with no
// barrier or fence. Columns use two sets of mailboxes in turn. That suffices, since no block ends a column without a
// form and a dot product from every other, which has therefore ended the column before.
#pragma once

#include "eigen/hetrd_column.cuh"
#include "qr/exchange.cuh"

namespace tandem::kernels::hetrd {

template <typename E>
class alignas(sizeof(E) == 4 ? 8 : 16) Mailbox {
public:
    using Letter = qr::Letter<E>;
    static constexpr int no_column = -1;

    __device__ void post(ScaledSum<E> sum, int column) {
        const Letter letter = Letter::of(sum, column);
        if constexpr (Letter::length == 1) {
            asm volatile("st.relaxed.gpu.global.b64 [%0], %1;" ::"l"(letter_.words), "l"(letter.words[0]));
        } else {
#pragma unroll
            for (int k = 0; k < Letter::length; k += 2) {
                asm volatile("st.relaxed.gpu.global.v2.b64 [%0], {%1, %2};" ::"l"(letter_.words + k),
                             "l"(letter.words[k]), "l"(letter.words[k + 1]));
            }
        }
    }

    __device__ Letter peek() const {
        Letter letter;
        if constexpr (Letter::length == 1) {
            asm volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(letter.words[0]) : "l"(letter_.words));
        } else {
#pragma unroll
            for (int k = 0; k < Letter::length; k += 2) {
                asm volatile("ld.relaxed.gpu.global.v2.b64 {%0, %1}, [%2];"
                             : "=l"(letter.words[k]), "=l"(letter.words[k + 1])
                             : "l"(letter_.words + k));
            }
        }
        return letter;
    }

private:
    Letter letter_;
};

// Neighbouring letters from different blocks lie this many mailboxes apart.
template <typename E>
inline constexpr int spacing = std::max<int>(tuning::hetrd_letter_bytes / sizeof(Mailbox<E>), 1);

inline constexpr int no_letter = -1;

// The whole warp waits for `count` letters for each lane, which takes no longer than for one. A missing one is zero.
template <typename E, int count>
__device__ void receive(const Mailbox<E>* mailboxes, const int (&addresses)[count], int column,
                        ScaledSum<E> (&sums)[count]) {
    qr::Letter<E> letters[count];
    bool awaited[count];
#pragma unroll
    for (int k = 0; k < count; ++k) {
        letters[k] = qr::Letter<E>::of(ScaledSum<E>::zero(), column);
        awaited[k] = addresses[k] != no_letter;
    }
    for (bool waiting = true; waiting;) {
#pragma unroll
        for (int k = 0; k < count; ++k) {
            if (awaited[k]) letters[k] = mailboxes[addresses[k]].peek();
        }
        waiting = false;
#pragma unroll
        for (int k = 0; k < count; ++k) {
            unsigned difference = 0;
#pragma unroll
            for (const auto word : letters[k].words) difference |= static_cast<unsigned>(word >> 32) ^ column;
            awaited[k] = (difference & 0xffff) != 0;
            waiting |= awaited[k];
        }
        waiting = __any_sync(all_lanes, waiting);
    }
#pragma unroll
    for (int k = 0; k < count; ++k) sums[k] = letters[k].open();
}

// The sum of `count` letters, for each run of lanes. The whole warp must make the call, with the same count.
template <int lanes, typename E>
__device__ ScaledSum<E> receive_sum(const Mailbox<E>* mailboxes, int first, int count, int stride, int column) {
    constexpr int batch = tuning::hetrd_letters_in_flight;
    const auto receive_batch = [&](int done) {
        int addresses[batch];
#pragma unroll
        for (int b = 0; b < batch; ++b) {
            const int k = done + b * lanes + lane() % lanes;
            addresses[b] = k < count ? first + k * stride : no_letter;
        }
        ScaledSum<E> parts[batch];
        receive(mailboxes, addresses, column, parts);
        return total(parts);
    };
    ScaledSum<E> sum = receive_batch(0);
#pragma unroll 1
    for (int done = batch * lanes; done < count; done += batch * lanes) sum = total<E, 2>({sum, receive_batch(done)});

    int exponent = sum.exponent;
    if constexpr (lanes == warp_size) {
        exponent = warp_maximum(exponent);
    } else {
        for (int bit = lanes / 2; bit > 0; bit /= 2) exponent = max(exponent, from_partner(exponent, bit));
    }
    return {sum_of_run(sum.value * two_to_the<RealOf<E>>(sum.exponent - exponent), lanes), exponent};
}

// Where each kind of letter starts in a set of mailboxes.
struct Addresses {
    int entries;   // x, by row
    int products;  // the tiles' parts of A x, by part and row
    int forms;     // the tiles' parts of x^H A x, by block
    int dots;      // the strips' parts of x^H P and x^H x, by column of P and block
    int totals;    // x^H P
    int head;      // P's row at the head of the reflector
    int size;
};

}  // namespace tandem::kernels::hetrd
