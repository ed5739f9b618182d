// The Gram matrix of a short leaf, summed into the registers of the block that makes its proposal.
//
// A thread has every sixteenth row of every sixteenth column. Each layer of the grid takes a run of the leaf's rows
// through shared memory, a chunk ahead of its use. The last layer to finish adds up all the runs, in their order.
#pragma once

#include "common/pack.cuh"
#include "common/warp.cuh"

namespace tandem::kernels::qr {

inline constexpr int side = tuning::qr_proposal_side;
inline constexpr int square_threads = side * side;

__device__ inline int row(int r) { return threadIdx.x % side + r * side; }
__device__ inline int column(int c) { return threadIdx.x / side + c * side; }

// A thread's entries, in the squares of side x side that are not above the diagonal.
template <typename E, int size>
class Gram {
public:
    static constexpr int count = size * (size + 1) / 2;

    __device__ E operator()(int r, int c) const { return r >= c ? entries_[place(r, c)] : E{}; }

    __device__ void load(MatrixRef<const E> gram) {
        for_each([&](int r, int c, E& entry) {
            if (row(r) < gram.rows && column(c) < gram.rows) entry = gram(row(r), column(c));
        });
    }

    // Returns whether this block holds the totals.
    __device__ bool sum(MatrixRef<const E> a, Meeting meeting) {
        const int length = static_cast<int>(round_up(ceil_div(a.rows, gridDim.y), warp_size));
        const int first = blockIdx.y * length;
        sum_run({a.data + first, min(Index{length}, a.rows - first), a.cols, a.ld});
        return gridDim.y == 1 || add_layers(meeting);
    }

private:
    static constexpr int place(int r, int c) { return r * (r + 1) / 2 + c; }

    template <typename Visit>
    __device__ void for_each(Visit visit) {
#pragma unroll
        for (int r = 0; r < size; ++r) {
#pragma unroll
            for (int c = 0; c <= r; ++c) visit(r, c, entries_[place(r, c)]);
        }
    }

    __device__ void sum_run(MatrixRef<const E> a) {
        constexpr int warps = square_threads / warp_size;
        constexpr int loads = size * side / warps;
        __shared__ E chunk[size * side][warp_size + 1];  // the odd pitch spreads a row over the banks
        const auto request = [&](int top) {
            Array<E, loads> values;
#pragma unroll
            for (int k = 0; k < loads; ++k) {
                const int l = warp() + k * warps;
                values[k] = top + lane() < a.rows && l < a.cols ? a(top + lane(), l) : E{};
            }
            return values;
        };
        Array<E, loads> next = request(0);
#pragma unroll 1
        for (int top = 0; top < a.rows; top += warp_size) {
#pragma unroll
            for (int k = 0; k < loads; ++k) chunk[warp() + k * warps][lane()] = next[k];
            __syncthreads();  // every thread reads every row
            next = request(top + warp_size);
            Gram of_chunk;  // the errors of one long sum pile up if its terms are equal
#pragma unroll 8
            for (int i = 0; i < warp_size; ++i) {
                of_chunk.for_each(
                    [&](int r, int c, E& entry) { add_product(entry, conj(chunk[row(r)][i]), chunk[column(c)][i]); });
            }
            entries_ = entries_ + of_chunk.entries_;
            __syncthreads();  // before the next chunk takes this one's place
        }
    }

    __device__ bool add_layers(Meeting meeting) {
        E* const runs = static_cast<E*>(meeting.partial_sums) + threadIdx.x;
        const auto of = [&](int layer, int k) -> E& { return runs[(layer * count + k) * square_threads]; };
#pragma unroll
        for (int k = 0; k < count; ++k) of(blockIdx.y, k) = entries_[k];
        if (!arrives_last(meeting.tickets)) return false;
        entries_ = {};
        constexpr int in_flight = tuning::qr_gram_bytes_in_flight / (count * sizeof(E)) + 1;
#pragma unroll 1
        for (int first = 0; first < gridDim.y; first += in_flight) {
            Array<E, count> parts[in_flight];
#pragma unroll
            for (int p = 0; p < in_flight; ++p) {
#pragma unroll
                for (int k = 0; k < count; ++k) parts[p][k] = first + p < gridDim.y ? of(first + p, k) : E{};
            }
#pragma unroll
            for (int p = 0; p < in_flight; ++p) entries_ = entries_ + parts[p];
        }
        return true;
    }

    Array<E, count> entries_{};
};

}  // namespace tandem::kernels::qr
