// Cholesky's factorization of a leaf of any size, in one launch.
//
// A block owns one square tile of L, and a warp 16 of its rows, or 8 complex ones, as tensor-core fragments. The block
// subtracts the products of the tiles on its left as they become final. It then finishes its own columns, eight at a
// time: a thread takes a row through the 8 x 8 corner on the diagonal, and the tensor cores update the later columns.
//
// In a narrow leaf the chain from one diagonal tile to the next bounds the speed, and most of that is the latency of
// the square roots. In a wide one the L2 cache's bandwidth does.
#include "common/fragment.cuh"
#include "common/warp.cuh"
#include "device/triangular.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int warps = tuning::cholesky_warps;
constexpr int width = fragment_columns;

template <typename E>
constexpr int tile = warps* fragment_rows<E>;
template <typename E>
constexpr int strips = tile<E> / width;

__device__ float inverse_root(float x) { return 1 / sqrtf(x); }
__device__ double inverse_root(double x) { return rsqrt(x); }

// An upper triangle is read as its transpose. That is the lower one of conj(A), whose L is the transpose of A's U.
template <typename E>
struct Leaf {
    __device__ E& operator()(int i, int j) const { return data[i * row_step + j * column_step]; }

    // A place outside the triangle reads a neighbour within its tile. What comes of that is never stored.
    __device__ E nearest(int i, int j) const { return (*this)(min(i, rows - 1), min(min(i, j), cols - 1)); }

    E* data;
    int rows;
    int cols;
    Index row_step;
    Index column_step;
    int* started;   // blocks
    int* finished;  // tiles, in each row of tiles
};

template <typename E>
struct Shared {
    // -conj(L(i, j)), in the tile that is staged
    __device__ E weight(int i, int j) {
        auto& part = weights[j / width][i / width].part;
        if constexpr (Factor<E>::parts == 1) {
            return part[0](j % width, i % width);
        } else {
            return {part[0](j % width, i % width), part[1](j % width, i % width)};
        }
    }

    __device__ void stage(int i, int j, E entry) {
        weights[j / width][i / width].set(j % width, i % width, -conj(entry));
    }

    Factor<E> weights[strips<E>][strips<E>];
    E given[width][tile<E> + 4];  // the padding puts a fragment's four columns in different banks
    E solved[width][tile<E> + 4];
    RealOf<E> scales[tile<E>];  // the reciprocals of the diagonal
    int ticket;
};

// A warp's rows of a tile.
template <typename E>
struct Rows {
    static __device__ int first() { return warp() * fragment_rows<E>; }

    __device__ Rows(const Leaf<E>& leaf, int top, int left) {
#pragma unroll
        for (int s = 0; s < strips<E>; ++s) {
            for_each_entry<E>([&](int i, int j, int h, int e) {
                strip[s].set(h, e, leaf.nearest(top + first() + i, left + s * width + j));
            });
        }
    }

    __device__ void stage(Shared<E>& shared) const {
#pragma unroll
        for (int s = 0; s < strips<E>; ++s) {
            const auto x = strip[s].template widened<RealOf<E>>();
            for_each_entry<E>(
                [&](int i, int j, int h, int e) { shared.stage(first() + i, s * width + j, entry_of<E>(x, h, e)); });
        }
    }

    StoredFragment<E> strip[strips<E>];
};

// Watches a row of tiles, which finish from left to right. One thread waits for its block.
class Watch {
public:
    __device__ explicit Watch(const int* finished) : finished_(finished) {}

    __device__ void await_tiles(int count) {
        while (threadIdx.x == 0 && seen_ < count)
            asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(seen_) : "l"(finished_) : "memory");
    }

private:
    const int* finished_;
    int seen_ = 0;
};

// Each thread factors the corner for itself, which is quicker than passing its columns round. Leaves the pivot of row
// `own` in `own_pivot`, if that row is one of the corner's.
template <typename E>
__device__ void factor_corner(const Shared<E>& shared, int first, Array<E, width>& x, int own, RealOf<E>& own_pivot) {
    E corner[width][width];
#pragma unroll
    for (int j = 0; j < width; ++j) {
#pragma unroll
        for (int i = j; i < width; ++i) corner[i][j] = shared.given[j][first + i];
    }
#pragma unroll
    for (int j = 0; j < width; ++j) {
        const RealOf<E> pivot = real_part(corner[j][j]);
        const RealOf<E> scale = pivot > 0 ? inverse_root(pivot) : 0;
        if (own == first + j) own_pivot = pivot;
        x[j] = x[j] * scale;
#pragma unroll
        for (int i = j + 1; i < width; ++i) corner[i][j] = corner[i][j] * scale;
#pragma unroll
        for (int k = j + 1; k < width; ++k) {
            const E weight = -conj(corner[k][j]);
#pragma unroll
            for (int i = k; i < width; ++i) add_product(corner[i][k], corner[i][j], weight);
            add_product(x[k], x[j], weight);
        }
    }
}

// The same where another block has factored it.
template <typename E>
__device__ void solve_with_corner(Shared<E>& shared, int first, Array<E, width>& x) {
#pragma unroll
    for (int j = 0; j < width; ++j) {
        x[j] = x[j] * shared.scales[first + j];
#pragma unroll
        for (int k = j + 1; k < width; ++k) add_product(x[k], x[j], shared.weight(first + k, first + j));
    }
}

template <typename E, typename A>
class Tile {
public:
    __device__ Tile(const Leaf<E>& leaf, Shared<E>& shared, int top, int left)
        : leaf_(leaf), shared_(shared), top_(top), left_(left) {
        const Rows<E> given(leaf, top, left);
#pragma unroll
        for (int s = 0; s < strips<E>; ++s) sums_[s] = given.strip[s].template widened<A>();
    }

    // The products of the two tiles that start in this column.
    __device__ void subtract(int column) {
        const Rows<E> above(leaf_, left_, column);
        const Rows<E> beside(leaf_, top_, column);
        above.stage(shared_);
        __syncthreads();  // every warp needs the whole staged tile
#pragma unroll
        for (int k = 0; k < strips<E>; ++k) {
            const Fragment<A> x = beside.strip[k].template widened<A>();
#pragma unroll
            for (int s = 0; s < strips<E>; ++s) add_product(sums_[s], x, shared_.weights[k][s]);
        }
    }

    // For a tile below it. The first barrier in finish() publishes it.
    __device__ void stage_diagonal_tile() {
        const int j = left_ + threadIdx.x % tile<E>;
        const RealOf<E> diagonal = real_part(leaf_.nearest(j, j));
        Rows<E>(leaf_, left_, left_).stage(shared_);
        if (threadIdx.x < tile<E>) shared_.scales[threadIdx.x] = diagonal > 0 ? 1 / diagonal : 0;
    }

    // The strip in hand is always the first of the sums, so that the loop stays small enough for the instruction cache.
    __device__ void finish() {
        RealOf<E> pivot = 0;
#pragma unroll 1
        for (int s = 0; s < strips<E> && left_ + s * width < leaf_.cols; ++s) {
            for_each_entry<E>([&](int i, int j, int h, int e) {
                shared_.given[j][Rows<E>::first() + i] = entry_of<E>(sums_[0], h, e);
            });
            __syncthreads();  // the threads change from fragments to rows, and all need the corner
            if (threadIdx.x < tile<E>) finish_row(s * width, pivot);
            __syncthreads();  // and back, and all need the rows that a diagonal tile has staged
            update_later_strips(s);
        }
        if (const int j = left_ + threadIdx.x; top_ == left_ && threadIdx.x < tile<E> && j < leaf_.cols)
            leaf_(j, j) = from_real<E>(pivot > 0 ? sqrt(pivot) : pivot);
    }

private:
    __device__ void finish_row(int first, RealOf<E>& pivot) {
        const int i = threadIdx.x;
        Array<E, width> x;
#pragma unroll
        for (int j = 0; j < width; ++j) x[j] = shared_.given[j][i];
        if (top_ == left_) {
            factor_corner(shared_, first, x, i, pivot);
#pragma unroll
            for (int j = 0; j < width; ++j) shared_.stage(i, first + j, x[j]);
        } else {
            solve_with_corner(shared_, first, x);
        }
        const int stored = top_ + i < leaf_.rows ? min(top_ + i, leaf_.cols) - left_ - first : 0;
#pragma unroll
        for (int j = 0; j < width; ++j) {
            shared_.solved[j][i] = x[j];
            if (j < stored) leaf_(top_ + i, left_ + first + j) = x[j];
        }
    }

    // Those beyond the tile get the last strip's weights, which costs less than a branch.
    __device__ void update_later_strips(int s) {
        StoredFragment<E> solved;
        for_each_entry<E>(
            [&](int i, int j, int h, int e) { solved.set(h, e, shared_.solved[j][Rows<E>::first() + i]); });
        const Fragment<A> x = solved.template widened<A>();
#pragma unroll
        for (int later = 1; later < strips<E>; ++later) {
            sums_[later - 1] = sums_[later];
            add_product(sums_[later - 1], x, shared_.weights[s][min(s + later, strips<E> - 1)]);
        }
    }

    const Leaf<E>& leaf_;
    Shared<E>& shared_;
    int top_;
    int left_;
    Fragment<A> sums_[strips<E>];
};

template <typename E, typename A>
__global__ void __launch_bounds__(warps* warp_size, tuning::cholesky_resident_blocks)
    factor_leaf(const __grid_constant__ Leaf<E> leaf) {
    __shared__ Shared<E> shared;
    await_earlier_kernels();
    // Blocks take the tiles by columns, in the order in which they start. So those that this one waits for are already
    // running, even if the grid does not fit on the GPU.
    if (threadIdx.x == 0) shared.ticket = atomicAdd(leaf.started, 1);
    __syncthreads();  // every thread needs the ticket
    int column = 0;
    int below = shared.ticket;
    for (int height = ceil_div(leaf.rows, tile<E>); below >= height; --height, ++column) below -= height;
    const int row = column + below;

    Tile<E, A> own(leaf, shared, row * tile<E>, column * tile<E>);
    Watch above(leaf.finished + column);
    Watch beside(leaf.finished + row);
    for (int k = 0; k < column; ++k) {
        above.await_tiles(k + 1);
        if (below > 0) beside.await_tiles(k + 1);
        __syncthreads();  // both tiles are final, and no warp still reads the staged one
        own.subtract(k * tile<E>);
    }
    if (below > 0) {
        above.await_tiles(column + 1);
        __syncthreads();  // likewise
        own.stage_diagonal_tile();
    }
    own.finish();
    __syncthreads();  // the release then covers the whole block's stores
    if (threadIdx.x == 0)
        asm volatile("st.release.gpu.s32 [%0], %1;" ::"l"(leaf.finished + row), "r"(column + 1) : "memory");
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::factor_cholesky_leaf(Queue& queue, Part triangle, DeviceMatrix<T> a) {
    using namespace kernels;
    using E = Element<T>;
    if (a.empty()) return;
    const bool lower = triangle == Part::lower;
    const auto rows = static_cast<int>(a.rows);
    const auto cols = static_cast<int>(a.cols);
    const Index down = ceil_div(rows, tile<E>);
    const Index across = ceil_div(cols, tile<E>);

    const std::size_t counter_bytes = (1 + down) * sizeof(int);
    const Scratch scratch(queue, counter_bytes);
    int* const counters = scratch.data<int>();
    check(cudaMemsetAsync(counters, 0, counter_bytes, queue.state().stream), "clearing counters");
    launch(queue, {across * down - across * (across - 1) / 2, warps * warp_size},
           current_gpu().sums_in_double ? factor_leaf<E, double> : factor_leaf<E, RealOf<E>>,
           {to_kernel(a.data), rows, cols, lower ? 1 : a.ld, lower ? a.ld : 1, counters, counters + 1});
}

#define TANDEM_INSTANTIATE(T) template void device::factor_cholesky_leaf<T>(Queue&, Part, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
