// LU with partial pivoting of a leaf, in one kernel. It is the right-looking blocked algorithm, and its panels are
// called subpanels here.
//
// A thread owns one, two or four rows from start to end. Its registers hold their entries in one subpanel, which has up
// to 32 columns. For each column, every block sends its best row to all the others, and all of them pick the same pivot
// row and eliminate with it. The latency of that all-gather bounds the speed. After a subpanel, each block solves for
// the subpanel's rows of U by itself, which saves another exchange, and then updates its own rows in the rest of the
// leaf.
//
// No row moves meanwhile. A row stays at its origin, and its thread only tracks its position, which is where LAPACK's
// swaps would have taken it. At the end, one gather permutes the whole panel.
#pragma once

#include "common/divisor.cuh"
#include "common/grid_collectives.cuh"
#include "common/pivot_search.cuh"
#include "lu/leaf.cuh"
#include "tuning.hpp"

namespace tandem::kernels {

// `depth` is the number of rows that a thread owns.
template <typename E, int depth, template <typename> class CollectivesOf>
class LeafFactorization {
    static constexpr int widest = tuning::lu_leaf_columns;
    static constexpr int subpanel = std::min<int>(warp_size, tuning::lu_bytes_per_thread / (depth * sizeof(E)));
    static constexpr int unrolled = 4;  // see factor_subpanel

public:
    struct CandidateRow {
        PivotKey key;
        E row[subpanel];
    };
    using Collectives = CollectivesOf<CandidateRow>;
    static_assert(packs_in<CandidateRow> <= warp_size);

    struct Shared {
        typename Collectives::Shared collectives;
        CandidateRow candidate;
        PivotKey of_warps[2][tuning::lu_max_threads / warp_size];
        alignas(16) E lower[subpanel][subpanel];           // the subpanel's pivot rows
        alignas(16) E upper[subpanel][widest - subpanel];  // the same rows, right of the subpanel
        unsigned origin[widest];                           // of each pivot row
        unsigned partner[widest];                          // its position before its swap, which is LAPACK's pivot
        unsigned destination[widest];                      // the last position of each row that starts at the top
    };

    __device__ LeafFactorization(const Leaf<E>& leaf, int rows_per_block, Shared& shared, void* buffers)
        : leaf_(leaf), shared_(shared), blocks_(shared.collectives, buffers), width_(static_cast<int>(leaf.a.cols)) {
        first_origin_ = blockIdx.x * rows_per_block + threadIdx.x;
        const int end = min(static_cast<int>(leaf.a.rows), static_cast<int>(blockIdx.x + 1) * rows_per_block);
#pragma unroll
        for (int r = 0; r < depth; ++r) position_[r] = origin(r) < end ? origin(r) : no_row;
    }

    __device__ void run() {
        for (int left = 0; left < width_; left += subpanel) {
            for_each_entry(left, [](E& held, const E& stored) { held = stored; });
            factor_subpanel(left);
            for_each_entry(left, [](const E& held, E& stored) { stored = held; });
            // U is stored a subpanel late. The all-gathers since then show that every block has read what it
            // overwrites.
            if (left > 0) store_upper(left - subpanel);
            // What follows reads rows that other blocks have written to memory.
            blocks_.synchronize();
            if (left + subpanel >= width_) break;
            solve_upper(left);
            update_rest(left);
        }
        permute_panel();
    }

private:
    static constexpr int no_row = -1;

    __device__ int origin(int r) const { return first_origin_ + r * blockDim.x; }

    // Visits the entries of a subpanel in the rows that were not pivots before it.
    template <typename Visit>
    __device__ void for_each_entry(int left, Visit visit) {
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (position_[r] < left) continue;
            E* entry = &leaf_.a(origin(r), left);
#pragma unroll
            for (int c = 0; c < subpanel; ++c, entry += leaf_.a.ld) {
                if (left + c < width_) visit(x_[r][c], *entry);
            }
        }
    }

    // Registers can be indexed only by constants, and unrolling a whole subpanel would overflow the instruction cache.
    // So only a few columns are unrolled, and then the columns rotate through the registers by as many places. Register
    // c holds column (done + c) % subpanel, and after the last rotation all are back in place.
    __device__ void factor_subpanel(int left) {
#pragma unroll 1
        for (int done = 0; done < subpanel; done += unrolled) {
#pragma unroll
            for (int c = 0; c < unrolled; ++c) {
                const int j = left + done + c;
                if (j >= width_) break;
                const CandidateRow& pivot = find_pivot(j, c);
                eliminate(pivot, j, c, subpanel - done);
                // The pivot row is kept for solve_upper, with the rotation undone.
                if (threadIdx.x < subpanel)
                    shared_.lower[done + c][(done + threadIdx.x) % subpanel] = pivot.row[threadIdx.x];
            }
#pragma unroll
            for (auto& row : x_) {
                E rotated[subpanel];
#pragma unroll
                for (int c = 0; c < subpanel; ++c) rotated[c] = row[(c + unrolled) % subpanel];
#pragma unroll
                for (int c = 0; c < subpanel; ++c) row[c] = rotated[c];
            }
        }
    }

    // Returns the pivot row for column j, which is in register c. Rows at positions before j are pivot rows already.
    __device__ const CandidateRow& find_pivot(int j, int c) {
        const int lane = threadIdx.x % warp_size;
        PivotKey key{};
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            const PivotKey other = PivotKey::of(x_[r][c], position_[r], origin(r));
            if (position_[r] >= j && (r == 0 || other.beats(key))) key = other;
        }
        // A cluster's all-gather is no barrier for the block, so one warp may be a column ahead of another. That is why
        // the warps' keys have two buffers.
        const int sender = best_lane_of_block(key, shared_.of_warps[j % 2]);
        if (sender >= 0) {
            if (lane == sender) write_candidate(key);
            __syncwarp();  // one lane has written the row, and the whole warp sends it
        }
        const CandidateRow* candidates = blocks_.all_gather(j, shared_.candidate, sender >= 0);

        // Every warp compares all the candidates for itself, with a lane for each block.
        int block = lane;
        key = lane < gridDim.x ? candidates[lane].key : PivotKey{};
        if constexpr (Collectives::most_blocks <= warp_size) {
            return candidates[best_lane(key)];
        } else {
            for (int other = lane + warp_size; other < gridDim.x; other += warp_size) {
                if (candidates[other].key.beats(key)) key = candidates[block = other].key;
            }
            return candidates[from_lane(block, best_lane(key))];
        }
    }

    // The loop tests each of the thread's rows, since the winner's number cannot index the registers.
    __device__ void write_candidate(const PivotKey& key) {
        shared_.candidate.key = key;
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (depth > 1 && key.origin != origin(r)) continue;
#pragma unroll
            for (int c = 0; c < subpanel; ++c) shared_.candidate.row[c] = x_[r][c];
        }
    }

    // Swaps the positions of the pivot row and row j, and updates the rows below them. The registers from `live` on
    // hold multipliers that have been rotated there.
    __device__ void eliminate(const CandidateRow& pivot, int j, int c, int live) {
        const int partner = static_cast<int>(pivot.key.position);
        if (threadIdx.x == blockDim.x - 1) {
            shared_.origin[j] = pivot.key.origin;
            shared_.partner[j] = partner;
        }
        bool any_below = false;
#pragma unroll
        for (int& position : position_) {
            position = position == partner ? j : (position == j ? partner : position);
            any_below |= position > j;
        }
        if (!any_below) return;

        const auto divisor = Divisor<E>::of_pivot(pivot.row[c]);
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (depth == 1 || position_[r] > j) x_[r][c] = divisor.divide(x_[r][c]);
        }
#pragma unroll
        for (int k = c + 1; k < subpanel; ++k) {
            if (k % unrolled == 0 && k >= live) break;  // `live` is a multiple of `unrolled`
            const E u = pivot.row[k];
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                if (depth == 1 || position_[r] > j) add_product(x_[r][k], -x_[r][c], u);
            }
        }
    }

    __device__ int columns_beyond(int left) const { return width_ - left - subpanel; }

    // Finds the subpanel's rows of U by forward substitution. A thread has a column, and holds a run of its rows in
    // registers at a time.
    __device__ void solve_upper(int left) {
        constexpr int run = std::min<int>(subpanel, 64 / sizeof(E));
        const int columns = columns_beyond(left);
#pragma unroll 4
        for (int e = threadIdx.x; e < subpanel * columns; e += blockDim.x) {
            shared_.upper[e % subpanel][e / subpanel] =
                leaf_.a(shared_.origin[left + e % subpanel], left + subpanel + e / subpanel);
        }
        __syncthreads();  // the threads loaded by rows, and now work by columns
        for (int c = threadIdx.x; c < columns; c += blockDim.x) {
#pragma unroll 1
            for (int top = 0; top < subpanel; top += run) {
                E u[run];
#pragma unroll
                for (int i = 0; i < run; ++i) u[i] = shared_.upper[top + i][c];
#pragma unroll 2
                for (int k = 0; k < top; ++k) {
                    const E solved = shared_.upper[k][c];
#pragma unroll
                    for (int i = 0; i < run; ++i) add_product(u[i], -shared_.lower[top + i][k], solved);
                }
#pragma unroll
                for (int i = 0; i < run; ++i) {
#pragma unroll
                    for (int k = 0; k < i; ++k) add_product(u[i], -shared_.lower[top + i][top + k], u[k]);
                }
#pragma unroll
                for (int i = 0; i < run; ++i) shared_.upper[top + i][c] = u[i];
            }
        }
        __syncthreads();  // every thread needs all of U for its update
    }

    // Every block has the same U, so each stores a share of it.
    __device__ void store_upper(int left) {
        for (int e = blockIdx.x * blockDim.x + threadIdx.x; e < subpanel * columns_beyond(left);
             e += gridDim.x * blockDim.x) {
            leaf_.a(shared_.origin[left + e % subpanel], left + subpanel + e / subpanel) =
                shared_.upper[e % subpanel][e / subpanel];
        }
    }

    // Subtracts L U from the thread's rows right of the subpanel, whose multipliers are still in the registers. The
    // products for a batch of columns are summed while the batch's entries are on their way from memory.
    __device__ void update_rest(int left) {
        constexpr int batch = std::max(subpanel / 4, 1);
        const int columns = columns_beyond(left);
        bool any_below = false;
#pragma unroll
        for (const int position : position_) any_below |= position >= left + subpanel;
        if (!any_below) return;
#pragma unroll 1
        for (int first = 0; first < columns; first += batch) {
            const auto for_each_in_batch = [&](auto visit) {
#pragma unroll
                for (int r = 0; r < depth; ++r) {
                    E* entry = &leaf_.a(origin(r), left + subpanel + first);
#pragma unroll
                    for (int c = 0; c < batch; ++c, entry += leaf_.a.ld) {
                        if (position_[r] >= left + subpanel && first + c < columns) visit(r, c, *entry);
                    }
                }
            };
            E entries[depth][batch]{};
            E sums[depth][batch]{};
            for_each_in_batch([&](int r, int c, const E& stored) { entries[r][c] = stored; });
#pragma unroll
            for (int k = 0; k < subpanel; ++k) {
#pragma unroll
                for (int c = 0; c < batch; ++c) {
                    const E u = shared_.upper[k][first + c];
#pragma unroll
                    for (int r = 0; r < depth; ++r) add_product(sums[r][c], -x_[r][k], u);
                }
            }
            for_each_in_batch([&](int r, int c, E& stored) { stored = entries[r][c] + sums[r][c]; });
        }
    }

    // Two kinds of rows move. Pivot row i goes from its origin to row i, and a row that started at the top without
    // becoming a pivot goes to where the swaps have taken it. The first loop finds those places by replaying the swaps.
    __device__ void permute_panel() {
        for (int i = threadIdx.x; i < width_; i += blockDim.x) {
            if (blockIdx.x == 0) leaf_.set_pivot(i, shared_.partner[i]);
            unsigned position = i;
#pragma unroll 8
            for (int j = 0; j < width_; ++j) {
                const unsigned partner = shared_.partner[j];
                position = position == partner ? j : (position == j ? partner : position);
            }
            shared_.destination[i] = position;
        }
        __syncthreads();  // every warp needs all the destinations

        constexpr int rounds = widest / warp_size;
        constexpr int batch = std::min<int>(4, 32 / sizeof(E));
        const MatrixRef<E> panel = leaf_.panel;
        const int warps = gridDim.x * blockDim.x / warp_size;
        // One warp moves all the rows of a column, for a few columns at a time. Consecutive columns go to different
        // blocks, so that even a narrow panel is spread over all of them.
        for (Index first = threadIdx.x / warp_size * gridDim.x + blockIdx.x; first < panel.cols;
             first += batch * warps) {
            const auto for_each_move = [&](auto visit) {
#pragma unroll
                for (int round = 0; round < rounds; ++round) {
                    const int i = round * warp_size + threadIdx.x % warp_size;
                    if (i >= width_) break;
                    const unsigned source = shared_.origin[i];
                    const unsigned destination = shared_.destination[i];
#pragma unroll
                    for (int c = 0; c < batch; ++c) {
                        if (first + c * warps >= panel.cols) break;
                        E* column = &panel(0, first + c * warps);
                        visit(2 * round, c, column[source], column[i]);
                        if (destination >= width_) visit(2 * round + 1, c, column[i], column[destination]);
                    }
                }
            };
            E held[2 * rounds][batch];
            for_each_move([&](int move, int c, const E& source, E&) { held[move][c] = source; });
            __syncwarp();  // one lane's target may be another's source
            for_each_move([&](int move, int c, const E&, E& target) { target = held[move][c]; });
        }
    }

    const Leaf<E>& leaf_;
    Shared& shared_;
    const Collectives blocks_;
    const int width_;
    int first_origin_;
    int position_[depth];
    E x_[depth][subpanel]{};
};

template <typename E, int depth, template <typename> class Collectives>
__global__ void __launch_bounds__(tuning::lu_max_threads, 1)
    factor_leaf(const __grid_constant__ Leaf<E> leaf, int rows_per_block, void* buffers) {
    using Factorization = LeafFactorization<E, depth, Collectives>;
    if constexpr (Factorization::Collectives::exists) {
        __shared__ typename Factorization::Shared shared;
        Factorization factorization(leaf, rows_per_block, shared, buffers);
        await_earlier_kernels();
        factorization.run();
    }
}

}  // namespace tandem::kernels
