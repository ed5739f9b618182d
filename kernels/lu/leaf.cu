// Chooses how an LU leaf is launched: as one cluster if its registers hold the rows, or else as a cooperative grid, or
// else with a launch for each column. leaf_kernel.cuh has the mapping of the first two, and tall_leaf.cu that of the
// third.
#include "common/attributes.cuh"
#include "device/lu_leaf.hpp"
#include "lu/leaf_kernel.cuh"
#include "runtime/scratch.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int grid_depth = 2;
constexpr int deepest = 4;
constexpr int smallest_cluster = 2;  // asynchronous stores are undefined in a cluster of one

template <typename E>
using LeafKernel = void (*)(Leaf<E>, int, void*);

template <typename E>
LeafKernel<E> cluster_kernel(int depth) {
    if (depth == 1) return factor_leaf<E, 1, ClusterCollectives>;
    return depth == 2 ? factor_leaf<E, 2, ClusterCollectives> : factor_leaf<E, deepest, ClusterCollectives>;
}

// The largest cluster and cooperative grid that the current device keeps resident. Each is zero if it has none.
struct Capacity {
    int cluster_blocks = 0;
    int grid_blocks = 0;

    Index cluster_rows(int depth) const { return Index{cluster_blocks} * tuning::lu_max_threads * depth; }
    Index grid_rows() const { return Index{grid_blocks} * tuning::lu_max_threads * grid_depth; }
    Index rows() const { return std::max(cluster_rows(deepest), grid_rows()); }
};

template <typename E>
Capacity query_capacity(int device) {
    constexpr const char* action = "querying the GPU's room for a panel";
    Capacity capacity;
    int cooperative = 0;
    check(cudaDeviceGetAttribute(&cooperative, cudaDevAttrCooperativeLaunch, device), action);
    if (cooperative != 0) capacity.grid_blocks = current_gpu().multiprocessors;
    if (!has_cluster_kernels()) return capacity;

    capacity.cluster_blocks = tuning::lu_cluster_blocks;
    for (int depth = 1; depth <= deepest; depth *= 2) {
        const LeafKernel<E> kernel = cluster_kernel<E>(depth);
        allow_large_clusters(kernel);
        cudaLaunchConfig_t config{};
        config.gridDim = dim3(tuning::lu_cluster_blocks);
        config.blockDim = dim3(tuning::lu_max_threads);
        int blocks = 0;
        check(cudaOccupancyMaxPotentialClusterSize(&blocks, kernel, &config), action);
        capacity.cluster_blocks = std::min<int>(capacity.cluster_blocks, std::bit_floor<unsigned>(blocks));
    }
    if (capacity.cluster_blocks < smallest_cluster) capacity.cluster_blocks = 0;
    return capacity;
}

template <typename E>
const Capacity& current_capacity() {
    thread_local device::DriverContext known;  // the attributes that the query sets end with it
    thread_local Capacity capacity;
    if (const auto current = device::current_context(); current != known) {
        capacity = query_capacity<E>(device::current_device());
        known = current;
    }
    return capacity;
}

// Spreads the rows evenly, in whole warps.
template <typename E>
void launch_blocks(device::Queue& queue, LeafKernel<E> kernel, const Leaf<E>& leaf, Index blocks, int depth,
                   Residence residence, void* buffers) {
    const Index rows_per_block = round_up(ceil_div(leaf.a.rows, blocks), warp_size);
    const Index threads = std::max<Index>(round_up(ceil_div(rows_per_block, depth), warp_size), tuning::lu_min_threads);
    launch(queue, Grid::resident(residence, blocks, static_cast<int>(threads)), kernel, leaf,
           static_cast<int>(rows_per_block), buffers);
}

template <typename E>
void factor(device::Queue& queue, const Leaf<E>& leaf) {
    const Capacity& capacity = current_capacity<E>();
    const Index rows = leaf.a.rows;
    if (rows > capacity.rows()) return factor_tall_leaf(queue, leaf);
    if (rows <= capacity.cluster_rows(deepest)) {
        const int depth = power_of_two(ceil_div(rows, capacity.cluster_rows(1)), 1, deepest);
        const int blocks =
            power_of_two(ceil_div(rows, tuning::lu_cluster_rows_per_block), smallest_cluster, capacity.cluster_blocks);
        return launch_blocks(queue, cluster_kernel<E>(depth), leaf, blocks, depth, Residence::cluster, nullptr);
    }
    const Index blocks = std::min<Index>(ceil_div(rows, tuning::lu_grid_rows_per_block), capacity.grid_blocks);
    const Scratch scratch(
        queue, 2 * blocks * sizeof(typename LeafFactorization<E, grid_depth, GridCollectives>::CandidateRow));
    launch_blocks(queue, factor_leaf<E, grid_depth, GridCollectives>, leaf, blocks, grid_depth, Residence::cooperative,
                  scratch.data<void>());
}

}  // namespace
}  // namespace kernels

template <Scalar T>
Index device::widest_lu_leaf(Index rows) {
    using namespace kernels;
    return rows > current_capacity<Element<T>>().rows() ? tuning::lu_tall_leaf_columns : tuning::lu_leaf_columns;
}

template <Scalar T>
void device::factor_lu_leaf(Queue& queue, DeviceMatrix<T> panel, Range leaf, Index first_row,
                            DeviceVector<Pivot> pivots) {
    using namespace kernels;
    if (leaf.empty()) return;
    if (leaf.size() > std::min(panel.rows, widest_lu_leaf<T>(panel.rows))) {
        throw Error(TANDEM_ERROR_INTERNAL, "an LU leaf is too wide");
    }
    factor<Element<T>>(
        queue,
        {to_kernel(panel), to_kernel(panel.columns(leaf)), first_row, {pivots.data, pivots.size, pivots.stride}});
}

#define TANDEM_INSTANTIATE(T)                        \
    template Index device::widest_lu_leaf<T>(Index); \
    template void device::factor_lu_leaf<T>(Queue&, DeviceMatrix<T>, Range, Index, DeviceVector<Pivot>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
