// A panel of Bunch and Kaufman's factorization, in one cooperative launch.
//
// Each block owns a strip of rows. It keeps their positions and their entries of the two candidate columns in shared
// memory, and as many columns of L as then fit. For a candidate it fetches that column of A and that row of W, four
// lanes multiply each row of L, and the blocks exchange their largest entries. All of them then make the same choice.
// So a candidate costs one trip to memory and one barrier across the grid, and those bound the speed.
#include "common/attributes.cuh"
#include "common/grid_collectives.cuh"
#include "common/pivot_search.cuh"
#include "common/warp.cuh"
#include "device/indefinite/bunch_kaufman.hpp"
#include "runtime/scratch.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels::indefinite {
namespace {

constexpr int threads = tuning::indefinite_threads;
constexpr int warps = threads / warp_size;
constexpr int lanes = tuning::indefinite_lanes;  // of one row
constexpr int rows_per_warp = warp_size / lanes;

template <typename E>
struct Problem {
    Symmetric<const E> a;
    Panel<E> panel;
    int strip_rows;  // a multiple of the warp's size
    int cached;      // columns of L
    PivotKey* messages;
    E* candidates;  // two columns for even steps, and two for odd ones

    // The gap puts the columns that a warp reads at once in different banks.
    constexpr int pitch() const { return strip_rows + rows_per_warp; }
    constexpr int elements_beside_cache() const { return 2 * strip_rows + panel.width; }
    constexpr int integers() const { return strip_rows + panel.width; }
};

// For every thread. `shared` has a key for each warp, and must be left alone until the block's next barrier.
__device__ const PivotKey& best_of_block(const PivotKey& key, PivotKey* shared) {
    if (lane() == best_lane(key)) shared[warp()] = key;
    __syncthreads();  // every warp then finds the best warp for itself
    return shared[best_lane(lane() < warps ? shared[lane()] : PivotKey{})];
}

template <typename R>
__device__ R magnitude_in(const PivotKey& key) {
    if constexpr (std::is_same_v<R, float>) {
        return fabsf(__uint_as_float(key.high));
    } else {
        return fabs(__hiloint2double(static_cast<int>(key.high), static_cast<int>(key.low)));
    }
}

// The rows of one block, for factor_panel.
template <typename E>
class Strip {
public:
    __device__ Strip(const Problem<E>& problem, E* shared, PivotKey* keys)
        : p_(problem),
          top_(blockIdx.x * p_.strip_rows),
          rows_(min(p_.strip_rows, p_.panel.rows - top_)),
          columns_(shared),
          weights_(columns_ + 2 * p_.strip_rows),
          cache_(shared + p_.elements_beside_cache()),
          positions_(reinterpret_cast<int*>(cache_ + p_.cached * p_.pitch())),
          origins_(positions_ + p_.strip_rows),
          keys_(keys) {
        for (int r = threadIdx.x; r < rows_; r += threads) positions_[r] = top_ + r;
        for (int j = threadIdx.x; j < p_.panel.width; j += threads) {
            origins_[j] = j;
            if (blockIdx.x == 0) p_.panel.swaps[j] = 0;
        }
        __syncthreads();  // every thread reads the origins
    }

    __device__ int origin_at(int position) const { return origins_[position]; }
    __device__ E entry(int origin) const { return published(0)[origin]; }

    __device__ Candidate<E> update(int which, int origin, int k) {
        fetch(which, origin, k);
        __syncthreads();  // each row needs all the weights
        const PivotKey& own = best_of_block(multiply(which, origin, k), keys_);

        typename GridCollectives<PivotKey>::Shared none;
        const PivotKey* all = GridCollectives<PivotKey>(none, p_.messages).all_gather(round_++, own, warp() == 0);
        const E diagonal = published(which)[origin];
        const PivotKey best = best_of_block(threadIdx.x < gridDim.x ? all[threadIdx.x] : PivotKey{}, keys_ + warps);
        return {diagonal, magnitude_in<RealOf<E>>(best), {static_cast<int>(best.origin), stored(best.position)}};
    }

    __device__ void eliminate(const Step<E>& step) {
        const E* second = step.choice == Choice::first ? columns_ : columns_ + p_.strip_rows;
        for (int r = threadIdx.x; r < rows_; r += threads) {
            if (positions_[r] < step.column) continue;
            positions_[r] =
                step.eliminate(p_.panel, {top_ + r, positions_[r]}, columns_[r], second[r], [&](int j, E l) {
                    if (j < p_.cached) cache_[j * p_.pitch() + r] = l;
                });
        }
        if (threadIdx.x == threads - 1) {
            if (step.partner < p_.panel.width) origins_[step.partner] = origins_[step.last()];
            if (blockIdx.x == 0) step.record(p_.panel.swaps);
        }
        latest_ = published(step.choice == Choice::second ? 1 : 0);
        latest_column_ = step.column;
        parity_ ^= 1;
        __syncthreads();  // every thread reads the origins
    }

    __device__ void finish() const {
        for (int r = threadIdx.x; r < rows_; r += threads) p_.panel.positions[top_ + r] = positions_[r];
    }

private:
    // A candidate, as all blocks see it after their exchange. It lasts through the next step.
    __device__ E* published(int which) const { return p_.candidates + Index{2 * parity_ + which} * p_.panel.rows; }

    // Keys hold stored positions, the least of which wins a tie.
    __device__ int stored(int position) const {
        return static_cast<int>(p_.panel.form.stored(position, p_.panel.rows));
    }

    // Different threads load from A and from W, so that the two wait together. No barrier across the grid has followed
    // the latest step's columns of W, but its candidates have the same numbers.
    __device__ void fetch(int which, int origin, int k) const {
        for (int task = threadIdx.x; task < p_.strip_rows + k; task += threads) {
            const int j = task - p_.strip_rows;
            if (j >= 0) {
                const E* weight = j < latest_column_ ? &p_.panel.w(origin, j)
                                                     : latest_ + Index{j - latest_column_} * p_.panel.rows + origin;
                weights_[j] = -p_.a.mirrored(*weight);
            } else if (task < rows_) {
                columns_[which * p_.strip_rows + task] = p_.a(top_ + task, origin);
            }
        }
    }

    // Returns the best key among this thread's rows. The lanes of a row lie rows_per_warp apart.
    __device__ PivotKey multiply(int which, int origin, int k) const {
        const int part = lane() / rows_per_warp;
        const int cached = min(k, p_.cached);
        PivotKey best{};
        for (int r = warp() * rows_per_warp + lane() % rows_per_warp; r < p_.strip_rows; r += warps * rows_per_warp) {
            const bool is_left = r < rows_ && positions_[r] >= k;
            E sum{};
            if (is_left) {
                int j = part;
#pragma unroll 8
                for (; j < cached; j += lanes) add_product(sum, cache_[j * p_.pitch() + r], weights_[j]);
#pragma unroll 4
                for (; j < k; j += lanes) add_product(sum, p_.panel.l(top_ + r, j), weights_[j]);
            }
#pragma unroll
            for (int bit = rows_per_warp; bit < warp_size; bit *= 2) sum = sum + from_partner(sum, bit);
            if (!is_left || part != 0) continue;

            E& entry = columns_[which * p_.strip_rows + r];
            const E value = top_ + r == origin ? p_.a.on_diagonal(entry + sum) : entry + sum;
            entry = published(which)[top_ + r] = value;
            const PivotKey key = PivotKey::of(value, stored(positions_[r]), top_ + r);
            if (top_ + r != origin && key.beats(best)) best = key;
        }
        return best;
    }

    const Problem<E>& p_;
    int top_;
    int rows_;
    E* columns_;
    E* weights_;  // a row of -W
    E* cache_;
    int* positions_;
    int* origins_;  // of the panel's positions
    PivotKey* keys_;
    unsigned round_ = 0;
    int parity_ = 0;
    const E* latest_ = nullptr;
    int latest_column_ = 0;
};

using Keys = PivotKey[2 * warps];

template <typename E>
__global__ void __launch_bounds__(threads, 1) factor_strips(const __grid_constant__ Problem<E> problem) {
    extern __shared__ uint4 shared[];
    __shared__ Keys keys;
    await_earlier_kernels();
    Strip<E> strip(problem, reinterpret_cast<E*>(shared), keys);
    factor_panel(problem.panel, strip);
    strip.finish();
}

template <typename E>
void launch_strips(device::Queue& queue, const Symmetric<const E>& a, const Panel<E>& panel) {
    const Gpu& gpu = current_gpu();
    const Index most_blocks = std::min(gpu.multiprocessors, threads);  // a thread reads each one's message
    const Index strip_rows = round_up(ceil_div(panel.rows, most_blocks), warp_size);
    Grid grid = Grid::resident(Residence::cooperative, ceil_div(panel.rows, strip_rows), threads);
    Problem<E> problem{a, panel, static_cast<int>(strip_rows), 0, nullptr, nullptr};

    const Index room = gpu.shared_bytes - Index{sizeof(Keys)};
    const Index beside_cache = problem.elements_beside_cache() * sizeof(E) + problem.integers() * sizeof(int);
    const Index column_bytes = problem.pitch() * sizeof(E);
    if (beside_cache > room) throw Error(TANDEM_ERROR_TOO_LARGE, "the GPU's shared memory cannot hold two columns");
    problem.cached = static_cast<int>(std::min<Index>(panel.width, (room - beside_cache) / column_bytes));
    grid.shared_bytes = beside_cache + problem.cached * column_bytes;

    const Scratch scratch(queue, 2 * grid.blocks * sizeof(PivotKey) + 4 * sizeof(E) * panel.rows);
    problem.messages = scratch.data<PivotKey>();
    problem.candidates = reinterpret_cast<E*>(problem.messages + 2 * grid.blocks);
    allow_shared_bytes(factor_strips<E>, room);
    launch(queue, grid, factor_strips<E>, problem);
}

}  // namespace
}  // namespace kernels::indefinite

template <Scalar T>
void device::factor_indefinite_panel(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> a,
                                     const IndefinitePanel<T>& panel) {
    using namespace kernels::indefinite;
    kernels::to_kernel(a.data);  // which refuses a misaligned matrix
    launch_strips<kernels::Element<T>>(queue, symmetric(form, a), {form, panel});
}

#define TANDEM_INSTANTIATE(T)                                                                  \
    template void device::factor_indefinite_panel<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, \
                                                     const IndefinitePanel<T>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
