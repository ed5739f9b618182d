// Y = A U for a Hermitian A in one triangle, and a U of at most 32 columns. Reading A twice bounds the speed, so
// one_pass_product.cu takes the cases that it can.
//
// A block owns a strip of Y's rows, a fragment's height for each warp, and walks along A's square tiles in that strip.
// A goes from memory straight into fragments, a chunk of columns ahead of its use, and U into factors in shared memory.
// Two blocks share a multiprocessor, so that one loads while the other multiplies.
//
// Every stored tile is needed twice, by strip i as (i, j) and by strip j as (j, i). At step s, strip i takes the tile
// in column s - i, modulo their count. So the two ask at about the same time, and the second finds it in the L2 cache.
// If the strips are too few to occupy the GPU, layers of blocks divide the steps.
#include <cuda_pipeline_primitives.h>

#include <utility>

#include "common/fragment.cuh"
#include "device/band.hpp"
#include "eigen/one_pass_product.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int warps = tuning::hermitian_product_warps;
constexpr int threads = warps * warp_size;
constexpr int side = fragment_columns;
constexpr int across = device::bulge_order / side;  // fragments in a row of Y
constexpr int sum_count = 4 * across;               // in a thread

template <typename E>
constexpr int tile_size = warps* fragment_rows<E>;

// Some of a tile's columns, and the matching rows of U.
template <typename E>
struct Chunk {
    using R = RealOf<E>;
    static constexpr int columns = tuning::hermitian_product_chunk / Factor<E>::parts;
    static constexpr int fragments = columns / side;
    using Factors = Factor<E>[fragments][across];

    // Beyond the matrix its last row and column repeat, which only meets zeros in U.
    __device__ void request(MatrixRef<const E> a, bool lower, int top, int first) {
        left = first;
        const int last = static_cast<int>(a.rows) - 1;
        const bool below = top >= left + columns;
        if (max(top + fragment_rows<E>, left + columns) <= last + 1 && (below || top + fragment_rows<E> <= left)) {
            const Index down_step = below == lower ? 1 : a.ld;
            const Index right_step = below == lower ? a.ld : 1;
            for_each_entry<E>([&](int down, int right, int h, int e) {
                const E* entry = a.data + (top + down) * down_step + (left + right) * right_step;
#pragma unroll
                for (int f = 0; f < fragments; ++f, entry += side * right_step) entries[f].set(h, e, *entry);
            });
            return;
        }
#pragma unroll
        for (int f = 0; f < fragments; ++f) {
            for_each_entry<E>([&](int down, int right, int h, int e) {
                const int i = min(top + down, last);
                const int j = min(left + f * side + right, last);
                entries[f].set(h, e, a(lower ? max(i, j) : min(i, j), lower ? min(i, j) : max(i, j)));
            });
        }
    }

    // Columns beyond U's repeat its last, and are never stored.
    __device__ void request(MatrixRef<const E> u, Factors& factors) const {
        const int i = threadIdx.x % side;
        const int j = threadIdx.x / side;
        static_assert(threads == side * side * across);
        const E* const source = &u(left + i, min(j, static_cast<int>(u.cols) - 1));
        const int rows = static_cast<int>(u.rows) - left - i;
#pragma unroll
        for (int f = 0; f < fragments; ++f) {
#pragma unroll
            for (int p = 0; p < Factor<E>::parts; ++p) {
                R* const target = &factors[f][j / side].part[p](i, j % side);
                if (f * side < rows)
                    __pipeline_memcpy_async(target, reinterpret_cast<const R*>(source + f * side) + p, sizeof(R));
                if (f * side >= rows) *target = 0;
            }
        }
        __pipeline_commit();
    }

    template <typename A>
    __device__ void multiply(bool lower, int top, const Factors& factors, Fragment<A> (&sums)[across]) const {
#pragma unroll
        for (int f = 0; f < fragments; ++f) {
            Fragment<A> x = entries[f].template widened<A>();
            if constexpr (Factor<E>::parts == 2) {
                for_each_entry<E>([&](int down, int right, int /*h*/, int e) {
                    const int below = top + down - (left + f * side + right);
                    x.at[1][e] = below == 0 ? 0 : ((below > 0) == lower ? x.at[1][e] : -x.at[1][e]);
                });
            }
#pragma unroll
            for (int c = 0; c < across; ++c) add_product(sums[c], x, factors[f][c]);
        }
    }

    StoredFragment<E> entries[fragments];
    int left;
};

template <typename A>
__device__ A& entry(Fragment<A> (&sums)[across], int v) {
    return sums[v / 4].at[v / 2 % 2][v % 2];
}

// Errors pile up in one long sum of equal terms, so the sums start afresh after each run of columns.
template <typename A>
struct EarlierRuns {
    __device__ void clear() {
#pragma unroll
        for (int v = 0; v < sum_count; ++v) totals[v][threadIdx.x] = 0;
    }

    __device__ void take(Fragment<A> (&sums)[across]) {
#pragma unroll
        for (int v = 0; v < sum_count; ++v) totals[v][threadIdx.x] += std::exchange(entry(sums, v), 0);
    }

    __device__ void add_to(Fragment<A> (&sums)[across]) const {
#pragma unroll
        for (int v = 0; v < sum_count; ++v) entry(sums, v) += totals[v][threadIdx.x];
    }

    A totals[sum_count][threads];
};

// Returns whether this block now holds the totals. Whichever comes last adds the layers, in their order.
template <typename R, typename A>
__device__ bool add_layers(Fragment<A> (&sums)[across], Meeting meeting) {
    if (gridDim.y == 1) return true;
    R* const parts = static_cast<R*>(meeting.partial_sums) + blockIdx.x * gridDim.y * sum_count * threads + threadIdx.x;
#pragma unroll
    for (int v = 0; v < sum_count; ++v)
        parts[(blockIdx.y * sum_count + v) * threads] = std::exchange(entry(sums, v), 0);
    if (!arrives_last(meeting.tickets + blockIdx.x)) return false;
#pragma unroll 2
    for (int layer = 0; layer < gridDim.y; ++layer) {
#pragma unroll
        for (int v = 0; v < sum_count; ++v) entry(sums, v) += parts[(layer * sum_count + v) * threads];
    }
    return true;
}

template <typename E, typename A>
__global__ void __launch_bounds__(threads, tuning::hermitian_product_resident_blocks)
    multiply_strip(const MatrixRef<const E> a, const bool lower, const MatrixRef<const E> u, const MatrixRef<E> y,
                   const Meeting meeting) {
    __shared__ typename Chunk<E>::Factors factors[2];
    __shared__ EarlierRuns<A> earlier;
    const int strips = gridDim.x;
    const int top = blockIdx.x * tile_size<E> + threadIdx.x / warp_size * fragment_rows<E>;
    constexpr int per_tile = tile_size<E> / Chunk<E>::columns;
    static_assert(per_tile % 2 == 0);
    const int begin = blockIdx.y * strips / gridDim.y;
    const int count = ((blockIdx.y + 1) * strips / gridDim.y - begin) * per_tile;

    Chunk<E> chunks[2];
    int left = (begin + strips - static_cast<int>(blockIdx.x)) % strips * tile_size<E>;
    const auto request = [&](int buffer) {
        chunks[buffer].request(a, lower, top, left);
        chunks[buffer].request(u, factors[buffer]);
        left += Chunk<E>::columns;
        if (left == strips * tile_size<E>) left = 0;
    };

    earlier.clear();
    await_earlier_kernels();
    Fragment<A> sums[across]{};
    request(0);
#pragma unroll 1
    for (int done = 0; done < count; done += 2) {
#pragma unroll
        for (int buffer = 0; buffer < 2; ++buffer) {
            __pipeline_wait_prior(0);
            __syncthreads();  // this buffer has every thread's copies, and no warp still reads the other
            if (done + buffer + 1 < count) request(1 - buffer);
            chunks[buffer].multiply(lower, top, factors[buffer], sums);
        }
        if ((done + 2) * Chunk<E>::columns % tuning::hermitian_product_run == 0) earlier.take(sums);
    }
    earlier.add_to(sums);

    if (!add_layers<RealOf<E>>(sums, meeting)) return;
#pragma unroll
    for (int c = 0; c < across; ++c) {
        for_each_entry<E>([&](int down, int right, int h, int e) {
            const int j = c * side + right;
            if (top + down < y.rows && j < y.cols) y(top + down, j) = entry_of<E>(sums[c], h, e);
        });
    }
}

// The count that ends soonest, if each block also pays for its start.
Index layer_count(Index strips, Index bytes_per_layer) {
    const auto steps = [&](Index layers) {
        const Index waves =
            ceil_div(strips * layers, current_gpu().multiprocessors * tuning::hermitian_product_resident_blocks);
        return static_cast<double>(waves) * (ceil_div(strips, layers) + tuning::hermitian_product_start_steps);
    };
    const Index room = tuning::scratch_bytes / bytes_per_layer;
    Index best = 1;
    for (Index layers = 2; layers <= std::min(strips, room) && strips <= ticket_count; ++layers) {
        if (steps(layers) < steps(best)) best = layers;
    }
    return best;
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::hermitian_product(Queue& queue, Part triangle, DeviceMatrixIn<T> a, DeviceMatrixIn<T> u,
                               DeviceMatrix<T> y) {
    using namespace kernels;
    using E = Element<T>;
    if (y.empty()) return;
    if constexpr (std::is_same_v<T, double>) {
        if (prefers_one_pass(a.rows)) return multiply_in_one_pass(queue, triangle, a, u, y);
    }
    const Index strips = ceil_div(a.rows, tile_size<E>);
    const Index bytes_per_layer = strips * tile_size<E> * bulge_order * Index{sizeof(T)};
    const Index layers = layer_count(strips, bytes_per_layer);
    const Scratch scratch(queue, layers > 1 ? layers * bytes_per_layer : 0);
    const auto kernel = current_gpu().sums_in_double ? multiply_strip<E, double> : multiply_strip<E, RealOf<E>>;
    launch(queue, {strips, threads, layers}, kernel, to_kernel(a), triangle == Part::lower, to_kernel(u), to_kernel(y),
           {scratch.tickets(), scratch.data<void>()});
}

#define TANDEM_INSTANTIATE(T) \
    template void device::hermitian_product<T>(Queue&, Part, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
