// device/far_field.hpp. A warp takes a cluster, a column of samples, or a root's weights. The first two go over all the
// poles, so the latency of their loads bounds them.
#include "common/block_collectives.cuh"
#include "common/element.cuh"
#include "common/merge_grids.cuh"
#include "device/far_field.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

using tridiagonal::Merges;

constexpr int threads = tuning::merge_threads;

// blockIdx.x is the cluster, and blockIdx.y the merge.
template <typename R>
__global__ void __launch_bounds__(warp_size)
    bound_clusters(const Merges<R> merges, const tridiagonal::Clusters<R> clusters) {
    const Lanes lanes(warp_size);
    await_earlier_kernels();
    const auto cluster = tridiagonal::find_cluster(lanes, merges[blockIdx.y], clusters, blockIdx.x);
    if (lanes.first() == 0) clusters(blockIdx.y, blockIdx.x) = cluster;
}

template <typename R>
__global__ void __launch_bounds__(threads)
    form_far_parts(const Merges<R> merges, const tridiagonal::Clusters<R> clusters, const R* diagonal,
                   const Range wanted, const MatrixRef<R> samples, const MatrixRef<R> weights) {
    const Lanes lanes(warp_size);
    const int tasks = tridiagonal::node_count<R> + clusters.width;
    const auto task = static_cast<int>(lanes.task());
    await_earlier_kernels();
    if (task / tasks * tridiagonal::node_count<R> >= samples.cols) return;
    tridiagonal::form_far_part(lanes, merges, clusters, diagonal, wanted, blockIdx.y, task / tasks, task % tasks,
                               samples, weights);
}

template <typename R>
tridiagonal::Clusters<R> clusters_of(const device::Clusters<R>& clusters) {
    return {clusters.all.data, static_cast<int>(clusters.width), static_cast<int>(clusters.per_merge),
            clusters.descend};
}

}  // namespace
}  // namespace kernels

template <std::floating_point R>
void device::find_clusters(Queue& queue, const Level<R>& level, const Clusters<R>& clusters) {
    using namespace kernels;
    launch(queue, {clusters.per_merge, warp_size, level.merges()}, bound_clusters<R>, merges_of(level),
           clusters_of(clusters));
}

template <std::floating_point R>
void device::form_far_field(Queue& queue, const Level<R>& level, const Clusters<R>& clusters,
                            DeviceVectorIn<R> diagonal, Range wanted, DeviceMatrix<R> samples,
                            DeviceMatrix<R> weights) {
    using namespace kernels;
    const Index tasks = clusters.of(wanted).size() * (tridiagonal::node_count<R> + clusters.width);
    launch(queue, {ceil_div(tasks * warp_size, threads), threads, level.merges()}, form_far_parts<R>, merges_of(level),
           clusters_of(clusters), diagonal.data, wanted, to_kernel(samples), to_kernel(weights));
}

namespace device {

#define TANDEM_INSTANTIATE(R)                                                                              \
    template void find_clusters<R>(Queue&, const Level<R>&, const Clusters<R>&);                           \
    template void form_far_field<R>(Queue&, const Level<R>&, const Clusters<R>&, DeviceVectorIn<R>, Range, \
                                    DeviceMatrix<R>, DeviceMatrix<R>);
TANDEM_INSTANTIATE(float)
TANDEM_INSTANTIATE(double)

}  // namespace device
}  // namespace tandem
