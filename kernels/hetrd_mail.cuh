// The messages between the blocks that reduce a panel.
//
// A letter is a scaled value whose every word is stamped with its column, so readers wait on the data itself, with no
// barrier or fence. Columns use two sets of mailboxes in turn. That suffices, since no block ends a column without a
// form and a dot product from every other, which has therefore ended the column before.
#pragma once

#include "hetrd_reflector.cuh"
#include "qr_exchange.cuh"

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

    __device__ ScaledSum<E> receive(int column) const {
        Letter letter = peek();
        while (!letter.bears(column)) letter = peek();
        return letter.open();
    }

private:
    Letter letter_;
};

// Waits for several letters at once, which takes no longer than for one. A null `box(k)` counts as zero.
template <typename E, int count, typename Box>
__device__ void receive_all(ScaledSum<E> (&sums)[count], int column, Box box) {
    qr::Letter<E> letters[count];
#pragma unroll
    for (auto& letter : letters) letter = qr::Letter<E>::of(ScaledSum<E>::zero(), column);
    for (bool arrived = false; !arrived;) {
#pragma unroll
        for (int k = 0; k < count; ++k) {
            if (const Mailbox<E>* mailbox = box(k)) letters[k] = mailbox->peek();
        }
        arrived = true;
#pragma unroll
        for (const auto& letter : letters) arrived &= letter.bears(column);
    }
#pragma unroll
    for (int k = 0; k < count; ++k) sums[k] = letters[k].open();
}

// The sum of `count` letters, for each of a run of lanes. The whole warp must make the call.
template <int lanes, typename E>
__device__ ScaledSum<E> receive_sum(const Mailbox<E>* first, int count, int stride, int column) {
    constexpr int batch = tuning::hetrd_letters_in_flight;
    auto sum = ScaledSum<E>::zero();
#pragma unroll 1
    for (int k = lane() % lanes; k < count; k += batch * lanes) {
        ScaledSum<E> parts[batch];
        receive_all(parts, column,
                    [&](int b) { return k + b * lanes < count ? first + (k + b * lanes) * stride : nullptr; });
        sum = k < lanes ? total(parts) : total<E, 2>({sum, total(parts)});
    }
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
