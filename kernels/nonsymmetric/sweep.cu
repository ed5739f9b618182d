// The sweeps that device/nonsymmetric/sweep.hpp describes. Latency bounds both kernels.
//
// chase: a block holds a chain's window in shared memory, and each warp has one bulge. Every lane makes the bulge's
// reflector for itself, so a step has only two barriers.
//
// reflect: a block brings 32 vectors that cross a window into shared memory, and then each lane of one warp slides down
// one vector, with the entries under the chain in registers. That takes fewer than half the flops of a product with the
// accumulated reflectors. Each vector's result is independent of the launch's shape.
#include <cuda_pipeline_primitives.h>

#include "common/attributes.cuh"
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

// On a multiprocessor, which caps the registers. The bulk queue's blocks stay for long, and must leave room.
template <typename E>
constexpr int reflect_blocks = sizeof(E) > sizeof(double) ? 3 : 5;

template <typename V>
__device__ V& shared_as() {
    extern __shared__ uint4 dynamic_shared[];
    return *reinterpret_cast<V*>(dynamic_shared);
}

// A rectangle of a matrix, and its copy in shared memory, which has no gaps and is zero beyond the matrix.
template <int rows, int cols, int threads, typename E>
struct Copy {
    MatrixRef<E> a;
    Index top;
    Index left;
    E* copy;

    // The copies are asynchronous, so all are in flight at once and need no registers.
    __device__ void start_loading() const {
        for_each([](E* in_copy, E* in_a) { __pipeline_memcpy_async(in_copy, in_a, sizeof(E)); },
                 [](E* in_copy) { *in_copy = E{}; });
    }

    __device__ void store() const {
        for_each([](E* in_copy, E* in_a) { *in_a = *in_copy; }, [](E* /*in_copy*/) {});
    }

private:
    // A thread keeps to one row.
    __device__ void for_each(auto within, auto beyond) const {
        constexpr int height = round_up(rows, warp_size);
        const int i = threadIdx.x % height;
        if (i >= rows) return;
        const bool has_row = top + i >= 0 && top + i < a.rows;
        const int first = has_row ? static_cast<int>(max(-left, Index{0})) : cols;
        const int end = static_cast<int>(min(a.cols - left, Index{cols}));
        E* in_a = &a(top + i, left + threadIdx.x / height);
#pragma unroll 4
        for (int j = threadIdx.x / height; j < cols; j += threads / height, in_a += threads / height * a.ld) {
            if (j >= first && j < end) {
                within(copy + i + j * rows, in_a);
            } else {
                beyond(copy + i + j * rows);
            }
        }
    }
};

__device__ void finish_loading() {
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

template <typename E>
using WindowEntries = E[window * window];

template <typename E>
__global__ void __launch_bounds__(chase_threads) chase(const Sweep sweep, const int round, const MatrixRef<E> h,
                                                       const MatrixRef<const E> shifts, BulgeReflector<E>* reflectors) {
    const int chain = blockIdx.x;
    const int start = Sweep::start(round, chain);
    const int bulge = chain * Sweep::chain_bulges + warp();
    E* const local = shared_as<WindowEntries<E>>();
    const Copy<window, window, chase_threads, E> copy{h, start, start, local};

    await_earlier_kernels();
    if (!sweep.meets_matrix(start)) return;
    const auto* own_shifts = bulge < sweep.bulges ? reinterpret_cast<const ShiftPair<E>*>(&shifts(0, bulge)) : nullptr;
    reflectors += sweep.first_reflector(round, chain) + warp();
    copy.start_loading();
    finish_loading();

    for (int s = 0; s < Sweep::round_steps; ++s) {
        const BulgeStep<E> step(sweep, local, start, Sweep::place(s, warp()), own_shifts);
        __syncwarp();  // every lane has read the bulge
        step.template reflect_rows<warp_size>(lane());
        if (lane() == warp_size - 1) reflectors[s * Sweep::chain_bulges] = step.reflector();
        __syncthreads();  // the columns cross the other bulges' rows
        step.template reflect_columns<warp_size>(lane());
        __syncthreads();  // and the next step's rows cross these columns
    }
    copy.store();
}

// The rows of a matrix that is multiplied by Q, or the columns of one that is multiplied by Q^H.
template <typename E>
struct Vectors {
    MatrixRef<E> matrix;
    bool are_columns;

    constexpr Index count() const { return are_columns ? matrix.cols : matrix.rows; }
};

template <typename E>
struct Tile {
    BulgeReflector<E> reflectors[Sweep::round_reflectors];
    E entries[window * warp_size];
};

// The window's first and last entries do not change. A column takes a row's steps as its adjoint.
template <bool is_column, typename E>
__device__ void slide_down(Tile<E>& tile) {
    constexpr int last = Sweep::chain_rows - 1;
    const auto entry = [&](int k) -> E& {
        return tile.entries[is_column ? 1 + k + lane() * window : lane() + (1 + k) * warp_size];
    };
    E x[Sweep::chain_rows];
#pragma unroll
    for (int k = 0; k < last; ++k) x[k] = conjugate_if(is_column, entry(k));
#pragma unroll 1
    for (int s = 0; s < Sweep::round_steps; ++s) {
        x[last] = conjugate_if(is_column, entry(s + last));
#pragma unroll
        for (int bulge = 0; bulge < Sweep::chain_bulges; ++bulge) {
            const int k = Sweep::place(0, bulge) - 1;
            tile.reflectors[s * Sweep::chain_bulges + bulge].apply(x[k], x[k + 1], x[k + 2]);
        }
        entry(s) = conjugate_if(is_column, x[0]);
#pragma unroll
        for (int k = 0; k < last; ++k) x[k] = x[k + 1];
    }
#pragma unroll
    for (int k = 0; k < last; ++k) entry(Sweep::round_steps + k) = conjugate_if(is_column, x[k]);
}

template <bool are_columns, typename E>
__device__ void reflect_tile(const BulgeReflector<E>* reflectors, MatrixRef<E> a, Index start, Index first_vector) {
    using Pack = uint4;
    Tile<E>& tile = shared_as<Tile<E>>();
    const Copy<are_columns ? window : warp_size, are_columns ? warp_size : window, reflect_threads, E> copy{
        a, are_columns ? start : first_vector, are_columns ? first_vector : start, tile.entries};

    copy.start_loading();
    for (int k = threadIdx.x; k < sizeof tile.reflectors / sizeof(Pack); k += reflect_threads) {
        __pipeline_memcpy_async(reinterpret_cast<Pack*>(tile.reflectors) + k,
                                reinterpret_cast<const Pack*>(reflectors) + k, sizeof(Pack));
    }
    finish_loading();
    if (warp() == 0) slide_down<are_columns>(tile);
    __syncthreads();
    copy.store();
    __syncthreads();  // another window may follow, in the same tile and in some of the same entries
}

// Applies one window's reflectors to 32 vectors, or as many as there are from the first on.
template <typename E>
__device__ void reflect(const Sweep& sweep, int round, int chain, const BulgeReflector<E>* reflectors,
                        const Vectors<E>& vectors, Index first) {
    const int start = Sweep::start(round, chain);
    if (!sweep.meets_matrix(start) || first >= vectors.count()) return;
    reflectors += sweep.first_reflector(round, chain);
    if (vectors.are_columns) {
        reflect_tile<true>(reflectors, vectors.matrix, start, first);
    } else {
        reflect_tile<false>(reflectors, vectors.matrix, start, first);
    }
}

// One round, in H's columns beyond each window or in its rows above. A layer of the grid has a chain.
template <typename E>
__global__ void __launch_bounds__(reflect_threads, reflect_blocks<E>)
    reflect_within(const Sweep sweep, const int round, const BulgeReflector<E>* reflectors, Vectors<E> h) {
    const int start = Sweep::start(round, blockIdx.y);
    if (!h.are_columns) h.matrix.rows = start;
    await_earlier_kernels();
    reflect(sweep, round, blockIdx.y, reflectors, h,
            (h.are_columns ? start + window : 0) + Index{blockIdx.x} * warp_size);
}

// All rounds. A layer of the grid has a matrix.
template <typename E>
__global__ void __launch_bounds__(reflect_threads, reflect_blocks<E>)
    reflect_around(const Sweep sweep, const BulgeReflector<E>* reflectors, const Vectors<E> above,
                   const Vectors<E> beyond, const Vectors<E> z) {
    const Vectors<E> vectors = blockIdx.y == 0 ? z : blockIdx.y == 1 ? beyond : above;
    const Index first = Index{blockIdx.x} * warp_size;
    await_earlier_kernels();
    if (first >= vectors.count()) return;
    for (int round = 0; round < sweep.rounds(); ++round) {
        for (int chain = 0; chain < sweep.chains(); ++chain) reflect(sweep, round, chain, reflectors, vectors, first);
    }
}

template <typename E>
void launch_rounds(device::Queue& queue, MatrixRef<E> h, MatrixRef<const E> shifts, BulgeReflector<E>* reflectors) {
    const Sweep sweep{static_cast<int>(h.rows), static_cast<int>(shifts.cols)};
    allow_shared_bytes(chase<E>, sizeof(WindowEntries<E>));
    allow_shared_bytes(reflect_within<E>, sizeof(Tile<E>));
    for (int round = 0; round < sweep.rounds(); ++round) {
        const auto reflect_round = [&](Index most_vectors, bool are_columns) {
            if (most_vectors <= 0) return;
            launch(queue, {ceil_div(most_vectors, warp_size), reflect_threads, sweep.chains(), sizeof(Tile<E>)},
                   reflect_within<E>, sweep, round, reflectors, {h, are_columns});
        };
        launch(queue, {sweep.chains(), chase_threads, 1, sizeof(WindowEntries<E>)}, chase<E>, sweep, round, h, shifts,
               reflectors);
        reflect_round(sweep.order - std::max(Sweep::start(round, sweep.chains() - 1) + window, 0), true);
        reflect_round(std::min(Sweep::start(round, 0), sweep.order), false);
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
    allow_shared_bytes(reflect_around<E>, sizeof(Tile<E>));
    launch(queue, {ceil_div(most_vectors, warp_size), reflect_threads, 3, sizeof(Tile<E>)}, reflect_around<E>, sweep,
           reinterpret_cast<const BulgeReflector<E>*>(reflectors.data), {to_kernel(targets.above), false},
           {to_kernel(targets.beyond), true}, {to_kernel(targets.z), false});
}

#define TANDEM_INSTANTIATE(T)                                                                           \
    template void device::chase_bulges<T>(Queue&, DeviceMatrix<T>, DeviceMatrixIn<T>, DeviceVector<T>); \
    template void device::apply_sweep<T>(Queue&, Sweep, DeviceVectorIn<T>, const Surroundings<T>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
