// Launches a short LU panel (short_panel.cuh), and then moves its columns of L from the relay to their rows in A.
#include "common/attributes.cuh"
#include "device/lu_leaf.hpp"
#include "lu/short_panel.cuh"
#include "runtime/scratch.hpp"

namespace tandem {
namespace kernels::lu {
namespace {

// Columns go to the blocks in the order in which those start, so none waits for a block that is not resident.
template <typename E, int depth>
__global__ void __launch_bounds__(threads, 1)
    factor(const __grid_constant__ Leaf<E> leaf, Relay<E, depth> relay, Ticket* claimed) {
    using Panel = ShortPanel<E, depth>;
    extern __shared__ uint4 memory[];
    __shared__ int turn;
    await_earlier_kernels();
    if (threadIdx.x == 0) turn = static_cast<int>(atomicInc(claimed, gridDim.x - 1));
    __syncthreads();  // one thread has drawn for all
    Panel(leaf, relay, turn * Panel::width, *reinterpret_cast<typename Panel::Shared*>(memory)).run();
}

// A block takes a column, whose scattered reads then hit its L1 cache.
template <typename E, int depth>
__global__ void __launch_bounds__(threads) place_multipliers(MatrixRef<E> a, Relay<E, depth> relay) {
    await_earlier_kernels();
    const int j = blockIdx.x;
    Array<E, depth> moved;
    const auto for_each_row = [&](auto visit) {
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (const int i = threadIdx.x + r * threads; i > j && i < relay.rows) visit(i, moved[r]);
        }
    };
    for_each_row([&](int i, E& entry) { entry = relay.multiplier(relay.header->origin_at[i], j); });
    for_each_row([&](int i, E entry) { a(i, j) = entry; });
}

// visit(depth) with the least that holds the rows, as a constant. Nothing if there is none.
template <typename E, std::size_t choice = 0>
void with_depth(Index rows, const auto& visit) {
    if constexpr (choice < std::size(tuning::short_lu_depths)) {
        constexpr int depth = tuning::short_lu_depths[choice];
        if (rows > threads * depth) return with_depth<E, choice + 1>(rows, visit);
        if constexpr (depth * sizeof(E) <= tuning::short_lu_column_bytes_per_thread)
            visit(std::integral_constant<int, depth>{});
    }
}

template <typename E, int depth>
void launch_both(device::Queue& queue, const Leaf<E>& leaf) {
    using Relay = lu::Relay<E, depth>;
    constexpr int shared_bytes = sizeof(typename ShortPanel<E, depth>::Shared);
    const Scratch scratch(queue, Relay::bytes(leaf.a.cols));
    const Relay relay{scratch.data<typename Relay::Header>(), static_cast<int>(leaf.a.rows)};
    check_underway(cudaMemsetAsync(relay.header, 0xff, Relay::bytes(leaf.a.cols), queue.state().stream),
                   "clearing a kernel's scratch");
    allow_shared_bytes(factor<E, depth>, shared_bytes);
    launch(queue, {ceil_div(leaf.a.cols, ShortPanel<E, depth>::width), threads, 1, shared_bytes}, factor<E, depth>,
           leaf, relay, scratch.tickets());
    launch(queue, {leaf.a.cols, threads}, place_multipliers<E, depth>, leaf.a, relay);
}

}  // namespace
}  // namespace kernels::lu

// A block that had to wait for a multiprocessor would have every step to catch up on.
template <Scalar T>
Index device::widest_short_lu(Index rows) {
    using namespace kernels;
    const Gpu& gpu = current_gpu();
    Index widest = 0;
    lu::with_depth<Element<T>>(rows, [&](auto depth) {
        using Panel = lu::ShortPanel<Element<T>, depth>;
        if (Index{sizeof(typename Panel::Shared)} < gpu.shared_bytes)
            widest = std::min(gpu.multiprocessors, tuning::short_lu_most_blocks) * Panel::width;
    });
    return widest;
}

template <Scalar T>
void device::factor_short_lu(Queue& queue, DeviceMatrix<T> a, Index first_row, DeviceVector<Pivot> pivots) {
    using namespace kernels;
    if (a.cols == 0) return;
    if (a.cols > std::min(a.rows, widest_short_lu<T>(a.rows))) {
        throw Error(TANDEM_ERROR_INTERNAL, "a short LU panel is too large");
    }
    const Leaf<Element<T>> leaf{to_kernel(a), to_kernel(a), first_row, {pivots.data, pivots.size, pivots.stride}};
    lu::with_depth<Element<T>>(a.rows, [&](auto depth) { lu::launch_both<Element<T>, depth>(queue, leaf); });
}

#define TANDEM_INSTANTIATE(T)                         \
    template Index device::widest_short_lu<T>(Index); \
    template void device::factor_short_lu<T>(Queue&, DeviceMatrix<T>, Index, DeviceVector<Pivot>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
