// LU with partial pivoting of a panel so short that one block's registers hold a few of its columns, whole.
//
// The search for a pivot then needs no exchange between blocks. A block first follows the steps of those on its left,
// as their columns of L arrive (relay.cuh), and then leads for its own columns. Following is the quicker, so a block
// has caught up when its turn comes. The leader's two barriers and its arithmetic bound the speed, with one trip
// through the L2 cache for each change of leader.
//
// No row moves. A pivot row goes straight to its place in U, and its registers become zero. Its multipliers are then
// zero too, so no later step needs to know which rows remain.
#pragma once

#include <bit>

#include "common/divisor.cuh"
#include "common/pivot_search.cuh"
#include "lu/leaf.cuh"
#include "lu/relay.cuh"

namespace tandem::kernels::lu {

template <typename E, int depth>
class ShortPanel {
    using Message = typename Relay<E, depth>::Message;
    static constexpr int most_rows = Relay<E, depth>::most_rows;
    static constexpr int warps = threads / warp_size;

public:
    static constexpr int width =
        std::min<int>(tuning::short_lu_block_columns, tuning::short_lu_bytes_per_thread / (depth * sizeof(E)));

    struct Shared {
        alignas(16) E pivot_rows[2][width];  // a follower has one barrier for each step, and so needs two
        uint2 rough_keys[warps];
        PivotKey keys[warps];
        unsigned pivot_origin;
        unsigned short position_of[most_rows];  // where LAPACK's swaps would have taken each row
        unsigned short origin_at[most_rows];
        E originals[width][most_rows];
    };

    __device__ ShortPanel(const Leaf<E>& leaf, Relay<E, depth> relay, int first, Shared& shared)
        : leaf_(leaf),
          relay_(relay),
          shared_(shared),
          first_(first),
          end_(min(first + width, static_cast<int>(leaf.a.cols))) {}

    __device__ void run() {
        load();
        follow();
        lead();
        if (end_ < leaf_.a.cols) return;
        for (int i = threadIdx.x; i < relay_.rows; i += threads) relay_.header->origin_at[i] = shared_.origin_at[i];
    }

private:
    __device__ static int origin(int r) { return threadIdx.x + r * threads; }
    __device__ bool remains(int r) const { return (remaining_ >> r & 1) != 0; }

    __device__ void load() {
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            const int i = origin(r);
            remaining_ |= i < relay_.rows ? 1 << r : 0;
            shared_.position_of[i] = shared_.origin_at[i] = i;
#pragma unroll
            for (int k = 0; k < width; ++k)
                shared_.originals[k][i] = i < relay_.rows && first_ + k < end_ ? leaf_.a(i, first_ + k) : E{};
        }
        __syncthreads();  // any thread may read a pivot row's originals and positions
    }

    // The updates are summed apart from A, as gemm sums them. Otherwise each would round a dominant diagonal again. The
    // two are joined while there is still time to catch up.
    __device__ void follow() {
        const int joined_from = max(first_ - width, 0);
        Message message{};
#pragma unroll 1
        for (int j = 0;; ++j) {
            if (j == joined_from) join_originals();
            if (j == first_) return;
            await(j, message);
            apply(j, message, j < joined_from);
        }
    }

    // Blocks that are far from their turn leave the cache to those that are near.
    __device__ void await(int j, Message& message) const {
        for (relay_.poll(j, message); !message.has_come(); relay_.poll(j, message)) {
            const int blocks_between = (first_ - 1 - j) / width;
            if (blocks_between > 2) __nanosleep(blocks_between * tuning::short_lu_pause_nanoseconds);
        }
    }

    __device__ void join_originals() {
#pragma unroll
        for (int r = 0; r < depth; ++r) {
#pragma unroll
            for (int k = 0; k < width; ++k) {
                if (remains(r)) x_[r][k] = x_[r][k] + shared_.originals[k][origin(r)];
            }
        }
    }

    __device__ void apply(int j, const Message& message, bool is_apart) {
        Array<E, depth> l;
        memcpy(&l, message.multipliers, sizeof l);
        const Array<E, width> u = take_pivot_row(j, message.pivot_origin, is_apart);
#pragma unroll
        for (int k = 0; k < width; ++k) {
#pragma unroll
            for (int r = 0; r < depth; ++r) add_product(x_[r][k], -l[r], u[k]);
        }
    }

    // Each update also moves the columns down by one register, so that the current one is always in the first.
    __device__ void lead() {
        offer_rough_keys();
#pragma unroll 1
        for (int j = first_; j < end_; ++j) {
            const Array<E, width> u = take_pivot_row(j, find_pivot(), false);
            const auto divisor = Divisor<E>::of_pivot(u[0]);
            Array<E, depth> l;
#pragma unroll
            for (int r = 0; r < depth; ++r) l[r] = divisor.divide(x_[r][0]);
            relay_.send(j, l);
#pragma unroll
            for (int k = 1; k < width; ++k) {
#pragma unroll
                for (int r = 0; r < depth; ++r) add_product(x_[r][k - 1] = x_[r][k], -l[r], u[k]);
                if (k == 1) offer_rough_keys();
            }
        }
    }

    // A rough key has an entry's leading bits, and below them its row, in the second key counted from the end. So the
    // two maxima name the same row unless another has the same leading bits.
    __device__ void offer_rough_keys() {
        uint2 keys{};
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            const unsigned leading = PivotKey::of(x_[r][0], 0, 0).high & ~row_bits;
            keys = {max(keys.x, leading | r * threads), max(keys.y, leading | (r * threads ^ row_bits))};
        }
        keys = {warp_maximum(keys.x ^ threadIdx.x), warp_maximum(keys.y ^ threadIdx.x)};
        if (threadIdx.x % warp_size == 0) shared_.rough_keys[threadIdx.x / warp_size] = keys;
    }

    // Returns its origin. An old pivot row wins the rough search only if an Inf or a NaN has reached it.
    __device__ unsigned find_pivot() {
        constexpr unsigned finite_below = 0xff800000;  // in either precision
        __syncthreads();                               // every warp needs all the rough keys
        const uint2 keys = shared_.rough_keys[threadIdx.x % warps];
        const unsigned from_start = warp_maximum(keys.x);
        const unsigned from_end = warp_maximum(keys.y);
        if ((from_start ^ from_end) == row_bits && from_start < finite_below) return from_start & row_bits;

        PivotKey key{};
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            const PivotKey other = PivotKey::of(x_[r][0], shared_.position_of[origin(r)], origin(r));
            if (remains(r) && other.beats(key)) key = other;
        }
        if (best_lane_of_block(key, shared_.keys) == threadIdx.x % warp_size) shared_.pivot_origin = key.origin;
        __syncthreads();  // one thread knew it
        return shared_.pivot_origin;
    }

    // Returns the row of U that lies in the registers' columns, and stores it.
    __device__ Array<E, width> take_pivot_row(int j, unsigned pivot, bool is_apart) {
        E* const row = shared_.pivot_rows[j % 2];
        if (threadIdx.x == pivot % threads) give_up_row<0, depth>(pivot / threads, row);
        if (threadIdx.x == (pivot + warp_size) % threads) note_swap(j, pivot);  // in another warp, meanwhile
        __syncthreads();                                                        // every thread needs the row
        const auto entry = [&](int k) { return is_apart ? row[k] + shared_.originals[k][pivot] : row[k]; };
        Array<E, width> u;
#pragma unroll
        for (int k = 0; k < width; ++k) u[k] = entry(k);
        if (const int column = max(j, first_) + threadIdx.x; column < end_) leaf_.a(j, column) = entry(threadIdx.x);
        return u;
    }

    // By bisection, since the row's number cannot index the registers.
    template <int begin, int end>
    __device__ void give_up_row(int r, E* row) {
        if constexpr (constexpr int middle = (begin + end) / 2; middle > begin) {
            r < middle ? give_up_row<begin, middle>(r, row) : give_up_row<middle, end>(r, row);
        } else {
#pragma unroll
            for (int k = 0; k < width; ++k) {
                row[k] = x_[begin][k];
                x_[begin][k] = E{};
            }
            remaining_ &= ~(1U << begin);
            asm volatile("// row %0" ::"n"(begin) : "memory");  // keeps the branches from being merged into selections
        }
    }

    __device__ void note_swap(int j, unsigned pivot) {
        if (j >= first_) relay_.send_pivot(j, pivot);
        const unsigned partner = shared_.position_of[pivot];
        const unsigned displaced = shared_.origin_at[j];
        shared_.position_of[displaced] = partner;
        shared_.origin_at[partner] = displaced;
        if (j >= first_) leaf_.set_pivot(j, partner);
        shared_.origin_at[j] = pivot;
    }

    static constexpr unsigned row_bits = std::bit_ceil(unsigned{most_rows}) - 1;

    const Leaf<E>& leaf_;
    const Relay<E, depth> relay_;
    Shared& shared_;
    const int first_;  // of the block's columns
    const int end_;
    unsigned remaining_ = 0;  // a bit for each row that has not been a pivot
    E x_[depth][width]{};
};

}  // namespace tandem::kernels::lu
