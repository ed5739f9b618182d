// Matrix-vector products, in one launch. Memory bandwidth bounds them, and latency when A is under some tens of MB.
//
// A block divides into groups of `lanes` consecutive threads. A group reads consecutive packs of one column, and each
// thread has several loads in flight before it uses the first.
//   A x:    a block owns `lanes` packs of rows. Its groups take the columns in turn, and add their sums at the end.
//   A^T x:  a group owns a few columns and goes down them, so that they share each load of x.
// When the outputs are too few to occupy the GPU, the grid gets layers, which take the summed dimension in turn.
#include <optional>

#include "common/pack.cuh"
#include "common/reduce.cuh"
#include "device/operations.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int max_threads = tuning::gemv_threads_per_multiprocessor;
constexpr int loads_in_flight = tuning::gemv_loads_in_flight;

// A round of the transposed product loads `depth` packs from each of `width` columns.
constexpr int width = tuning::gemvt_shared_columns;
constexpr int depth = loads_in_flight / width;

template <typename E>
struct Product {
    MatrixRef<const E> a;
    VectorRef<const E> x;
    Output<E> output;
    Packing packing;
    Caching caching;
    bool conjugate_x;
    bool conjugate_sum;  // conj(A)^T x = conj(A^T conj(x))
    int lanes;
    Meeting meeting;

    __device__ E x_at(Index i) const { return conjugate_if(conjugate_x, x[i]); }
};

template <typename V>
__device__ V* shared_values() {
    extern __shared__ uint4 dynamic_shared[];
    return reinterpret_cast<V*>(dynamic_shared);
}

// Calls use(load) with the best way to load a pack, so that no loop has to choose. `exists` masks a pack's elements.
template <typename E, typename Exists, typename Use>
__device__ void with_load(const Product<E>& p, bool whole_packs, Exists exists, Use use) {
    if (pack_size < E >> 1 && !whole_packs) {
        use([&](const E* at) { return load_elements(at, exists); });
    } else if (p.caching == Caching::keep) {
        use([](const E* at) { return load_aligned<Caching::keep>(at); });
    } else {
        use([](const E* at) { return load_aligned<Caching::stream>(at); });
    }
}

// This thread's share of A x in the pack that starts at `row`.
template <typename E, typename Load>
__device__ Pack<E> combine_columns(const Product<E>& p, Index row, Load load) {
    const int groups = blockDim.x / p.lanes;
    const Index step = groups * gridDim.y;
    Index j = blockIdx.y * groups + threadIdx.x / p.lanes;
    const E* column = &p.a(row, j);
    const E* weight = &p.x[j];

    Pack<E> sums{};
    while (j < p.a.cols) {
        Pack<E> packs[loads_in_flight];
        E weights[loads_in_flight];
#pragma unroll
        for (int b = 0; b < loads_in_flight; ++b) {
            packs[b] = j < p.a.cols ? load(column) : Pack<E>{};
            weights[b] = j < p.a.cols ? *weight : E{};
            j += step;
            column += step * p.a.ld;
            weight += step * p.x.stride;
        }
#pragma unroll
        for (int b = 0; b < loads_in_flight; ++b) {
#pragma unroll
            for (int k = 0; k < pack_size<E>; ++k) {
                add_product(sums[k], packs[b][k], conjugate_if(p.conjugate_x, weights[b]));
            }
        }
    }
    return sums;
}

template <typename E>
__global__ void __launch_bounds__(max_threads, 1) multiply(const Product<E> p) {
    const Index row = (Index{blockIdx.x} * p.lanes + threadIdx.x % p.lanes) * pack_size<E> - p.packing.lead;
    const auto exists = [&](int k) { return row + k >= 0 && row + k < p.a.rows; };
    const bool idle = row >= p.a.rows;
    const bool whole = p.packing.aligned && exists(0) && exists(pack_size<E> - 1);

    // A warp that took both branches would wait for memory twice as often.
    const bool all_whole = __all_sync(all_lanes, whole || idle);
    await_earlier_kernels();
    Pack<E> sums{};
    if (!idle) with_load(p, all_whole, exists, [&](auto load) { sums = combine_columns(p, row, load); });

    if (!sum_across_layers(sums, p.lanes, shared_values<Pack<E>>(), p.meeting)) return;
#pragma unroll
    for (int k = 0; k < pack_size<E>; ++k) {
        if (exists(k)) p.output.update(row + k, sums[k]);
    }
}

// The columns of one group, and one thread's place among all the threads that go down them.
struct Share {
    Index first_column;
    int column_step;
    int place;
    int threads;
};

// Adds this thread's share of A^T x over `rows`, which are whole packs.
template <typename E, typename Load>
__device__ void add_packs(const Product<E>& p, Share share, Range rows, Load load, Array<E, width>& sums) {
    const Index step = share.threads * pack_size<E>;
    Index i = rows.begin + share.place * pack_size<E>;
    const E* entry = &p.a(i, share.first_column);
    const E* weight = &p.x[i];

    while (i < rows.end) {
        Pack<E> packs[depth][width];
        Pack<E> weights[depth];
#pragma unroll
        for (int b = 0; b < depth; ++b) {
#pragma unroll
            for (int c = 0; c < width; ++c) {
                const bool exists = i < rows.end && share.first_column + c * share.column_step < p.a.cols;
                packs[b][c] = exists ? load(entry + c * share.column_step * p.a.ld) : Pack<E>{};
            }
#pragma unroll
            for (int k = 0; k < pack_size<E>; ++k) weights[b][k] = i < rows.end ? weight[k * p.x.stride] : E{};
            i += step;
            entry += step;
            weight += step * p.x.stride;
        }
#pragma unroll
        for (int b = 0; b < depth; ++b) {
#pragma unroll
            for (int k = 0; k < pack_size<E>; ++k) {
                const E x = conjugate_if(p.conjugate_x, weights[b][k]);
#pragma unroll
                for (int c = 0; c < width; ++c) add_product(sums[c], packs[b][c][k], x);
            }
        }
    }
}

// The same for the few rows above and below `rows`.
template <typename E>
__device__ void add_leftovers(const Product<E>& p, Share share, Range rows, Array<E, width>& sums) {
    for (Index leftover = share.place; leftover < p.a.rows - rows.size(); leftover += share.threads) {
        const Index i = leftover < rows.begin ? leftover : leftover + rows.size();
#pragma unroll
        for (int c = 0; c < width; ++c) {
            const Index j = share.first_column + c * share.column_step;
            if (j < p.a.cols) add_product(sums[c], p.a(i, j), p.x_at(i));
        }
    }
}

// A group is at most a warp, or else the whole block. Only in the second case may the grid have layers.
template <typename E>
__global__ void __launch_bounds__(max_threads, 1) multiply_transposed(const Product<E> p) {
    const int groups = blockDim.x / p.lanes;
    const int lane = threadIdx.x % p.lanes;
    const Share share{Index{blockIdx.x} * groups * width + threadIdx.x / p.lanes, groups,
                      static_cast<int>(blockIdx.y) * p.lanes + lane, static_cast<int>(gridDim.y) * p.lanes};
    const Index head = min(Index{(pack_size<E> - p.packing.lead) % pack_size<E>}, p.a.rows);
    const Range rows{head, head + (p.a.rows - head) / pack_size<E> * pack_size<E>};

    await_earlier_kernels();
    Array<E, width> sums{};
    const auto all_exist = [](int) { return true; };
    with_load(p, p.packing.aligned, all_exist, [&](auto load) { add_packs(p, share, rows, load, sums); });
    add_leftovers(p, share, rows, sums);

    if (groups > 1) {
        sums = sum_of_run(sums, p.lanes);
        if (lane != 0) return;
    } else if (!sum_across_layers(sums, 1, shared_values<Array<E, width>>(), p.meeting)) {
        return;
    }
#pragma unroll
    for (int c = 0; c < width; ++c) {
        const Index j = share.first_column + c * share.column_step;
        if (j < p.output.y.size) p.output.update(j, conjugate_if(p.conjugate_sum, sums[c]));
    }
}

// How a product is spread over the GPU.
struct Mapping {
    int threads;
    int lanes;
    Index blocks;
    Index layers;
};

Index threads_to_occupy_gpu() { return Index{max_threads} * current_gpu().multiprocessors; }

// Adds the layers that occupy the GPU, if one layer would need many `rounds` of loads.
Mapping with_layers(int threads, int lanes, Index blocks, Index rounds) {
    if (rounds <= tuning::gemv_rounds_without_layers || blocks > ticket_count) return {threads, lanes, blocks, 1};
    return {threads, lanes, blocks, std::clamp<Index>(threads_to_occupy_gpu() / (blocks * threads), 1, rounds)};
}

// The widest groups that still give enough blocks, and no more groups than the columns keep busy.
Mapping map_plain(Index packs, Index cols) {
    constexpr int threads = tuning::gemv_threads;
    const int least = cols > tuning::gemv_wide_columns ? tuning::gemv_min_lanes_when_wide : tuning::gemv_min_lanes;
    const int for_rows = power_of_two(ceil_div(packs * threads, threads_to_occupy_gpu()), least, threads);
    const int for_columns = threads / power_of_two(cols / loads_in_flight, 1, threads);
    const int lanes = power_of_two(packs, 1, std::max(for_rows, for_columns));
    return with_layers(threads, lanes, ceil_div(packs, lanes), ceil_div(cols, threads / lanes * loads_in_flight));
}

// Groups that grow with the columns' length, and more so when the columns are few.
Mapping map_transposed(Index packs, Index cols) {
    const Index groups = ceil_div(cols, width);
    const int least = power_of_two(packs / 2, 1, tuning::gemv_min_lanes);
    const int lanes = groups < current_gpu().multiprocessors
                          ? power_of_two(ceil_div(packs, depth), least, max_threads)
                          : power_of_two(ceil_div(packs, tuning::gemvt_packs_per_lane), least, tuning::gemv_threads);
    if (lanes > warp_size) return with_layers(lanes, lanes, groups, ceil_div(packs, lanes * depth));
    constexpr int threads = tuning::gemvt_threads_for_short_columns;
    return {threads, lanes, ceil_div(groups, threads / lanes), 1};
}

// Each thread ends with `sum_bytes` of sums, and each block with `sums_per_block` of those.
template <typename E>
void run(device::Queue& queue, void (*kernel)(Product<E>), Product<E> p, Mapping mapping, std::size_t sum_bytes,
         int sums_per_block) {
    std::optional<Scratch> scratch;
    if (mapping.layers > 1) {
        scratch.emplace(queue, mapping.blocks * mapping.layers * sums_per_block * sum_bytes);
        p.meeting = {scratch->tickets(), scratch->data<void>()};
    }
    p.lanes = mapping.lanes;
    launch(queue, {mapping.blocks, mapping.threads, mapping.layers, mapping.threads * sum_bytes}, kernel, p);
}

template <typename E>
void run_plain(device::Queue& queue, const Product<E>& p) {
    const Mapping mapping = map_plain(ceil_div(p.packing.lead + p.a.rows, pack_size<E>), p.a.cols);
    run(queue, multiply<E>, p, mapping, sizeof(Pack<E>), mapping.lanes);
}

template <typename E>
void run_transposed(device::Queue& queue, const Product<E>& p) {
    const Mapping mapping = map_transposed(p.a.rows / pack_size<E>, p.a.cols);
    run(queue, multiply_transposed<E>, p, mapping, sizeof(Array<E, width>), 1);
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::gemv(Queue& queue, Op op, Same<T> alpha, DeviceMatrixIn<T> a, DeviceVectorIn<T> x, Same<T> beta,
                  DeviceVector<T> y, Conjugate conjugate_x) {
    using namespace kernels;
    if (a.empty() || (alpha == T{0} && beta == T{1})) return;
    if (alpha == T{0}) (op == Op::none ? a.cols : a.rows) = 0;  // empty sums read nothing

    Product<Element<T>> p{};
    p.a = to_kernel(a);
    p.x = to_kernel(x);
    p.output = {to_kernel(y), to_kernel(alpha), to_kernel(beta)};
    p.packing = packing_of(p.a);
    // A x always streams, which is quicker from memory and still finds whatever is in the cache already.
    p.caching = op == Op::none ? Caching::stream : caching_for<T>(a.rows * a.cols);
    p.conjugate_sum = op == Op::adjoint;
    p.conjugate_x = (conjugate_x == Conjugate::yes) != p.conjugate_sum;
    op == Op::none ? run_plain(queue, p) : run_transposed(queue, p);
}

#define TANDEM_INSTANTIATE(T) \
    template void device::gemv<T>(Queue&, Op, T, DeviceMatrixIn<T>, DeviceVectorIn<T>, T, DeviceVector<T>, Conjugate);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
