// The sweeps that device/nonsymmetric/sweep.hpp describes. Latency bounds both kernels.
//
// chase: a block holds a chain's window in shared memory, and each warp has one bulge. Every lane makes the bulge's
// reflector for itself, so a step has only two barriers.
//
// reflect: a block brings 32 vectors that cross a window into shared memory, and then each lane of one warp slides down
// one vector, with the entries under the chain in registers. That takes fewer than half the flops of a product with the
// accumulated reflectors. Each vector's result is independent of the launch's shape.
#include "common/element.cuh"
#include "common/warp.cuh"
#include "device/nonsymmetric.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels::nonsymmetric {
namespace {

constexpr int window = Sweep::window;
constexpr int chase_threads = Sweep::chain_bulges * warp_size;
constexpr int reflect_threads = tuning::sweep_reflect_threads;

template <typename V>
__device__ V& shared_as() {
    extern __shared__ uint4 dynamic_shared[];
    return *reinterpret_cast<V*>(dynamic_shared);
}

// Calls store(k, load(k)) for each k below `count`, with all of a batch's loads in flight before its first store.
template <int count, int threads, typename Load, typename Store>
__device__ void move_elements(Load load, Store store) {
    constexpr int each = (count + threads - 1) / threads;
    decltype(load(0)) values[each];
#pragma unroll
    for (int b = 0; b < each; ++b) {
        const int k = b * threads + static_cast<int>(threadIdx.x);
        if (k < count) values[b] = load(k);
    }
#pragma unroll
    for (int b = 0; b < each; ++b) {
        const int k = b * threads + static_cast<int>(threadIdx.x);
        if (k < count) store(k, values[b]);
    }
}

template <typename E>
using Window = E[window * window];

template <typename E>
__global__ void __launch_bounds__(chase_threads) chase(const Sweep sweep, const int round, const MatrixRef<E> h,
                                                       const MatrixRef<const E> shifts, BulgeReflector<E>* reflectors) {
    const int chain = blockIdx.x;
    const int start = Sweep::start(round, chain);
    const int bulge = chain * Sweep::chain_bulges + warp();
    E* const local = shared_as<Window<E>>();
    const auto in_h = [&](int k) {  // null beyond H, and below the bulges
        const int i = start + k % window;
        const int j = start + k / window;
        return min(i, j) >= 0 && max(i, j) < sweep.order && i <= j + 3 ? &h(i, j) : nullptr;
    };

    await_earlier_kernels();
    if (!sweep.meets_matrix(start)) return;
    const auto* own_shifts = bulge < sweep.bulges ? reinterpret_cast<const ShiftPair<E>*>(&shifts(0, bulge)) : nullptr;
    move_elements<window * window, chase_threads>([&](int k) { return in_h(k) != nullptr ? *in_h(k) : E{}; },
                                                  [&](int k, E value) { local[k] = value; });
    reflectors += sweep.first_reflector(round, chain) + warp();
    __syncthreads();

    for (int s = 0; s < Sweep::round_steps; ++s) {
        const BulgeStep<E> step(sweep, local, start, Sweep::place(s, warp()), own_shifts);
        __syncwarp();  // every lane has read the bulge
        step.reflect_rows(lane(), warp_size);
        if (lane() == warp_size - 1) reflectors[s * Sweep::chain_bulges] = step.reflector();
        __syncthreads();  // the columns cross the other bulges' rows
        step.reflect_columns(lane(), warp_size);
        __syncthreads();  // and the next step's rows cross these columns
    }

    move_elements<window * window, chase_threads>([&](int k) { return local[k]; },
                                                  [&](int k, E value) {
                                                      if (in_h(k) != nullptr) *in_h(k) = value;
                                                  });
}

// The rows of a matrix that is multiplied by Q, or the columns of one that is multiplied by Q^H.
template <typename E>
struct Vectors {
    MatrixRef<E> matrix;
    bool are_columns;

    constexpr Index count() const { return are_columns ? matrix.cols : matrix.rows; }
    constexpr E& operator()(Index entry, Index vector) const {
        return are_columns ? matrix(entry, vector) : matrix(vector, entry);
    }
};

template <typename E>
struct Tile {
    BulgeReflector<E> reflectors[Sweep::round_reflectors];
    E entries[window][warp_size + 1];  // the gap keeps a column's entries in different banks
};

// The window's first and last entries do not change.
template <typename E>
__device__ void slide_down(Tile<E>& tile) {
    constexpr int last = Sweep::chain_rows - 1;
    E x[Sweep::chain_rows];
#pragma unroll
    for (int k = 0; k < last; ++k) x[k] = tile.entries[1 + k][lane()];
#pragma unroll 2
    for (int s = 0; s < Sweep::round_steps; ++s) {
        x[last] = tile.entries[1 + s + last][lane()];
#pragma unroll
        for (int bulge = 0; bulge < Sweep::chain_bulges; ++bulge) {
            const int k = Sweep::place(0, bulge) - 1;
            tile.reflectors[s * Sweep::chain_bulges + bulge].apply(x[k], x[k + 1], x[k + 2]);
        }
        tile.entries[1 + s][lane()] = x[0];
#pragma unroll
        for (int k = 0; k < last; ++k) x[k] = x[k + 1];
    }
#pragma unroll
    for (int k = 0; k < last; ++k) tile.entries[1 + Sweep::round_steps + k][lane()] = x[k];
}

// Applies one window's reflectors to the first 32 vectors of `which`.
template <typename E>
__device__ void reflect_tile(const Sweep& sweep, int round, int chain, const BulgeReflector<E>* reflectors,
                             const Vectors<E>& vectors, Range which) {
    const int start = Sweep::start(round, chain);
    if (!sweep.meets_matrix(start) || which.empty()) return;
    Tile<E>& tile = shared_as<Tile<E>>();
    const E* const kept = reinterpret_cast<const E*>(reflectors + sweep.first_reflector(round, chain));

    // Neighbouring threads take neighbours in memory.
    const auto entry_of = [&](int k) { return vectors.are_columns ? k % window : k / warp_size; };
    const auto vector_of = [&](int k) { return vectors.are_columns ? k / window : k % warp_size; };
    const auto in_tile = [&](int k) -> E& { return tile.entries[entry_of(k)][vector_of(k)]; };
    const auto in_matrix = [&](int k) {
        const int entry = start + entry_of(k);
        const Index vector = which.begin + vector_of(k);
        return entry >= 0 && entry < sweep.order && vector < which.end ? &vectors(entry, vector) : nullptr;
    };

    constexpr int reflector_elements = Sweep::round_reflectors * BulgeReflector<E>::elements;
    move_elements<reflector_elements, reflect_threads>(
        [&](int k) { return conjugate_if(vectors.are_columns, kept[k]); },
        [&](int k, E value) { reinterpret_cast<E*>(tile.reflectors)[k] = value; });
    move_elements<window * warp_size, reflect_threads>(
        [&](int k) { return in_matrix(k) != nullptr ? *in_matrix(k) : E{}; },
        [&](int k, E value) { in_tile(k) = value; });
    __syncthreads();
    if (warp() == 0) slide_down(tile);
    __syncthreads();
    move_elements<window * warp_size, reflect_threads>([&](int k) { return in_tile(k); },
                                                       [&](int k, E value) {
                                                           if (in_matrix(k) != nullptr) *in_matrix(k) = value;
                                                       });
    __syncthreads();  // another window may follow, in the same tile and in some of the same entries
}

// One round, in H's columns beyond each window or in its rows above. A layer of the grid has a chain.
template <typename E>
__global__ void __launch_bounds__(reflect_threads)
    reflect_within(const Sweep sweep, const int round, const BulgeReflector<E>* reflectors, const Vectors<E> h) {
    const int start = Sweep::start(round, blockIdx.y);
    const Range all = h.are_columns ? Range{start + window, sweep.order} : Range{0, start};
    await_earlier_kernels();
    reflect_tile(sweep, round, blockIdx.y, reflectors, h, {all.begin + Index{blockIdx.x} * warp_size, all.end});
}

// All rounds. A layer of the grid has a matrix.
template <typename E>
__global__ void __launch_bounds__(reflect_threads)
    reflect_around(const Sweep sweep, const BulgeReflector<E>* reflectors, const Vectors<E> above,
                   const Vectors<E> beyond, const Vectors<E> z) {
    const Vectors<E> vectors = blockIdx.y == 0 ? z : blockIdx.y == 1 ? beyond : above;
    const Range which{Index{blockIdx.x} * warp_size, vectors.count()};
    await_earlier_kernels();
    if (which.empty()) return;
    for (int round = 0; round < sweep.rounds(); ++round) {
        for (int chain = 0; chain < sweep.chains(); ++chain)
            reflect_tile(sweep, round, chain, reflectors, vectors, which);
    }
}

template <typename Shared, typename Kernel>
void allow_shared(Kernel kernel) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(sizeof(Shared))),
          "asking for shared memory");
}

template <typename E>
void launch_rounds(device::Queue& queue, MatrixRef<E> h, MatrixRef<const E> shifts, BulgeReflector<E>* reflectors) {
    const Sweep sweep{static_cast<int>(h.rows), static_cast<int>(shifts.cols)};
    allow_shared<Window<E>>(chase<E>);
    allow_shared<Tile<E>>(reflect_within<E>);
    for (int round = 0; round < sweep.rounds(); ++round) {
        const auto reflect = [&](Index most_vectors, bool are_columns) {
            if (most_vectors <= 0) return;
            launch(queue, {ceil_div(most_vectors, warp_size), reflect_threads, sweep.chains(), sizeof(Tile<E>)},
                   reflect_within<E>, sweep, round, reflectors, {h, are_columns});
        };
        launch(queue, {sweep.chains(), chase_threads, 1, sizeof(Window<E>)}, chase<E>, sweep, round, h, shifts,
               reflectors);
        reflect(sweep.order - std::max(Sweep::start(round, sweep.chains() - 1) + window, 0), true);
        reflect(std::min(Sweep::start(round, 0), sweep.order), false);
    }
}

}  // namespace
}  // namespace kernels::nonsymmetric

using namespace kernels;
using namespace kernels::nonsymmetric;

template <Scalar T>
void device::chase_bulges(Queue& queue, DeviceMatrix<T> h, DeviceMatrixIn<T> shifts, DeviceVector<T> reflectors) {
    using Reflector = BulgeReflector<Element<T>>;
    launch_rounds(queue, to_kernel(h), to_kernel(shifts), reinterpret_cast<Reflector*>(reflectors.data));
}

template <Scalar T>
void device::apply_sweep(Queue& queue, Sweep sweep, DeviceVectorIn<T> reflectors, const Surroundings<T>& targets) {
    using E = Element<T>;
    const Index most_vectors = std::max({targets.above.rows, targets.beyond.cols, targets.z.rows});
    if (most_vectors == 0) return;
    allow_shared<Tile<E>>(reflect_around<E>);
    launch(queue, {ceil_div(most_vectors, warp_size), reflect_threads, 3, sizeof(Tile<E>)}, reflect_around<E>, sweep,
           reinterpret_cast<const BulgeReflector<E>*>(reflectors.data), {to_kernel(targets.above), false},
           {to_kernel(targets.beyond), true}, {to_kernel(targets.z), false});
}

#define TANDEM_INSTANTIATE(T)                                                                           \
    template void device::chase_bulges<T>(Queue&, DeviceMatrix<T>, DeviceMatrixIn<T>, DeviceVector<T>); \
    template void device::apply_sweep<T>(Queue&, Sweep, DeviceVectorIn<T>, const Surroundings<T>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
