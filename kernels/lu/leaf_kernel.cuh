// An LU leaf in one kernel. The latency of one exchange among its blocks, for each column, bounds its speed.
//
// A thread owns a few rows from start to end. The leaf passes through its registers in slices of up to 32 columns. For
// each column, every block sends its best row to all the others, and all pick the same winner and eliminate with it.
// After a slice, each block solves for the slice's rows of U by itself, and updates its rows in the rest of the leaf.
//
// Rows stay at home meanwhile, and only keep track of their position. At the end one gather permutes the whole panel.
#pragma once

#include "common/divisor.cuh"
#include "common/team.cuh"
#include "lu/leaf.cuh"
#include "lu/pivot_search.cuh"
#include "tuning.hpp"

namespace tandem::kernels {

// `depth` is the number of rows that a thread owns.
template <typename E, int depth, template <typename> class TeamOf>
class LeafFactorization {
    static constexpr int widest = tuning::lu_leaf_columns;
    static constexpr int slice = std::min<int>(warp_size, tuning::lu_bytes_per_thread / (depth * sizeof(E)));
    static constexpr int turn = 4;  // see factor_slice

public:
    struct Candidate {
        Bid bid;
        E row[slice];
    };
    using Team = TeamOf<Candidate>;
    static_assert(packs_in<Candidate> <= warp_size);

    struct Shared {
        typename Team::Shared team;
        Candidate candidate;
        Bid of_warps[2][tuning::lu_max_threads / warp_size];
        alignas(16) E lower[slice][slice];           // the slice's pivot rows
        alignas(16) E upper[slice][widest - slice];  // the same rows, right of the slice
        unsigned home[widest];                       // of each pivot row
        unsigned partner[widest];                    // its position before its swap
        unsigned destination[widest];                // of the rows whose home is at the top
    };

    __device__ LeafFactorization(const Leaf<E>& leaf, int rows_per_block, Shared& shared, void* mailboxes)
        : leaf_(leaf), shared_(shared), team_(shared.team, mailboxes), width_(static_cast<int>(leaf.a.cols)) {
        first_home_ = blockIdx.x * rows_per_block + threadIdx.x;
        const int end = min(static_cast<int>(leaf.a.rows), static_cast<int>(blockIdx.x + 1) * rows_per_block);
#pragma unroll
        for (int r = 0; r < depth; ++r) position_[r] = home(r) < end ? home(r) : no_row;
    }

    __device__ void run() {
        for (int left = 0; left < width_; left += slice) {
            for_each_entry(left, [](E& held, const E& stored) { held = stored; });
            factor_slice(left);
            for_each_entry(left, [](const E& held, E& stored) { stored = held; });
            if (left > 0) store_upper(left - slice);  // by now every block has read what this overwrites
            team_.synchronize();
            if (left + slice >= width_) break;
            solve_upper(left);
            update_rest(left);
        }
        permute_panel();
    }

private:
    static constexpr int no_row = -1;

    __device__ int home(int r) const { return first_home_ + r * blockDim.x; }

    // Visits the entries of a slice in the rows that were not pivots before it.
    template <typename Visit>
    __device__ void for_each_entry(int left, Visit visit) {
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (position_[r] < left) continue;
            E* entry = &leaf_.a(home(r), left);
#pragma unroll
            for (int c = 0; c < slice; ++c, entry += leaf_.a.ld) {
                if (left + c < width_) visit(x_[r][c], *entry);
            }
        }
    }

    // Registers cannot be indexed, and unrolling a whole slice would overflow the instruction cache. So the columns
    // rotate through the registers, a few at each turn, and after the last turn they are back in place.
    __device__ void factor_slice(int left) {
#pragma unroll 1
        for (int done = 0; done < slice; done += turn) {
#pragma unroll
            for (int c = 0; c < turn; ++c) {
                const int j = left + done + c;
                if (j >= width_) break;
                const Candidate& pivot = elect(j, c);
                eliminate(pivot, j, c, slice - done);
                if (threadIdx.x < slice) shared_.lower[done + c][(done + threadIdx.x) % slice] = pivot.row[threadIdx.x];
            }
#pragma unroll
            for (auto& row : x_) {
                E rotated[slice];
#pragma unroll
                for (int c = 0; c < slice; ++c) rotated[c] = row[(c + turn) % slice];
#pragma unroll
                for (int c = 0; c < slice; ++c) row[c] = rotated[c];
            }
        }
    }

    // The pivot row for column j, which is in register c.
    __device__ const Candidate& elect(int j, int c) {
        const int lane = threadIdx.x % warp_size;
        Bid bid{};
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            const Bid other = Bid::of(x_[r][c], position_[r], home(r));
            if (position_[r] >= j && (r == 0 || other.beats(bid))) bid = other;
        }
        const int sender = best_lane_of_block(bid, shared_.of_warps[j % 2]);
        if (sender >= 0) {
            if (lane == sender) nominate(bid);
            __syncwarp();
        }
        const Candidate* candidates = team_.exchange(j, shared_.candidate, sender >= 0);

        int block = lane;
        bid = lane < gridDim.x ? candidates[lane].bid : Bid{};
        if constexpr (Team::most_blocks <= warp_size) {
            return candidates[best_lane(bid)];
        } else {
            for (int other = lane + warp_size; other < gridDim.x; other += warp_size) {
                if (candidates[other].bid.beats(bid)) bid = candidates[block = other].bid;
            }
            return candidates[from_lane(block, best_lane(bid))];
        }
    }

    __device__ void nominate(const Bid& bid) {
        shared_.candidate.bid = bid;
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (depth > 1 && bid.home != home(r)) continue;
#pragma unroll
            for (int c = 0; c < slice; ++c) shared_.candidate.row[c] = x_[r][c];
        }
    }

    // The registers from `live` on hold multipliers.
    __device__ void eliminate(const Candidate& pivot, int j, int c, int live) {
        const int partner = static_cast<int>(pivot.bid.position);
        if (threadIdx.x == blockDim.x - 1) {
            shared_.home[j] = pivot.bid.home;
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
        for (int k = c + 1; k < slice; ++k) {
            if (k % turn == 0 && k >= live) break;
            const E u = pivot.row[k];
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                if (depth == 1 || position_[r] > j) add_product(x_[r][k], -x_[r][c], u);
            }
        }
    }

    __device__ int columns_beyond(int left) const { return width_ - left - slice; }

    // Forward substitution, a thread for each column.
    __device__ void solve_upper(int left) {
        constexpr int run = std::min<int>(slice, 64 / sizeof(E));
        const int columns = columns_beyond(left);
#pragma unroll 4
        for (int e = threadIdx.x; e < slice * columns; e += blockDim.x) {
            shared_.upper[e % slice][e / slice] = leaf_.a(shared_.home[left + e % slice], left + slice + e / slice);
        }
        __syncthreads();
        for (int c = threadIdx.x; c < columns; c += blockDim.x) {
#pragma unroll 1
            for (int top = 0; top < slice; top += run) {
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
        __syncthreads();
    }

    __device__ void store_upper(int left) {
        for (int e = blockIdx.x * blockDim.x + threadIdx.x; e < slice * columns_beyond(left);
             e += gridDim.x * blockDim.x) {
            leaf_.a(shared_.home[left + e % slice], left + slice + e / slice) = shared_.upper[e % slice][e / slice];
        }
    }

    // A batch's products are summed while its entries are on their way from memory.
    __device__ void update_rest(int left) {
        constexpr int batch = std::max(slice / 4, 1);
        const int columns = columns_beyond(left);
        bool any_below = false;
#pragma unroll
        for (const int position : position_) any_below |= position >= left + slice;
        if (!any_below) return;
#pragma unroll 1
        for (int first = 0; first < columns; first += batch) {
            const auto for_each_in_batch = [&](auto visit) {
#pragma unroll
                for (int r = 0; r < depth; ++r) {
                    E* entry = &leaf_.a(home(r), left + slice + first);
#pragma unroll
                    for (int c = 0; c < batch; ++c, entry += leaf_.a.ld) {
                        if (position_[r] >= left + slice && first + c < columns) visit(r, c, *entry);
                    }
                }
            };
            E entries[depth][batch]{};
            E sums[depth][batch]{};
            for_each_in_batch([&](int r, int c, const E& stored) { entries[r][c] = stored; });
#pragma unroll
            for (int k = 0; k < slice; ++k) {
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

    // The pivot rows go to the top, and the other rows from there to where the swaps have taken them. A warp has a few
    // columns in its registers at a time.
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
        __syncthreads();

        constexpr int passes = widest / warp_size;
        constexpr int batch = std::min<int>(4, 32 / sizeof(E));
        const MatrixRef<E> panel = leaf_.panel;
        const int warps = gridDim.x * blockDim.x / warp_size;
        for (Index first = threadIdx.x / warp_size * gridDim.x + blockIdx.x; first < panel.cols;
             first += batch * warps) {
            const auto for_each_move = [&](auto visit) {
#pragma unroll
                for (int pass = 0; pass < passes; ++pass) {
                    const int i = pass * warp_size + threadIdx.x % warp_size;
                    if (i >= width_) break;
                    const unsigned source = shared_.home[i];
                    const unsigned destination = shared_.destination[i];
#pragma unroll
                    for (int c = 0; c < batch; ++c) {
                        if (first + c * warps >= panel.cols) break;
                        E* column = &panel(0, first + c * warps);
                        visit(2 * pass, c, column[source], column[i]);
                        if (destination >= width_) visit(2 * pass + 1, c, column[i], column[destination]);
                    }
                }
            };
            E held[2 * passes][batch];
            for_each_move([&](int move, int c, const E& source, E&) { held[move][c] = source; });
            __syncwarp();
            for_each_move([&](int move, int c, const E&, E& target) { target = held[move][c]; });
        }
    }

    const Leaf<E>& leaf_;
    Shared& shared_;
    const Team team_;
    const int width_;
    int first_home_;
    int position_[depth];
    E x_[depth][slice]{};
};

template <typename E, int depth, template <typename> class Team>
__global__ void __launch_bounds__(tuning::lu_max_threads, 1)
    factor_leaf(const __grid_constant__ Leaf<E> leaf, int rows_per_block, void* mailboxes) {
    using Factorization = LeafFactorization<E, depth, Team>;
    if constexpr (Factorization::Team::exists) {
        __shared__ typename Factorization::Shared shared;
        Factorization factorization(leaf, rows_per_block, shared, mailboxes);
        await_earlier_kernels();
        factorization.run();
    }
}

}  // namespace tandem::kernels
