// device/far_field.hpp for the simulator. It runs the kernels' own functions, one task after another.
#include "device/far_field.hpp"

#include "collectives.hpp"
#include "merges.hpp"

namespace tandem::device {
namespace {

using simulator::Changes;
using simulator::Engine;
using simulator::Launch;
using simulator::OneLane;

template <typename R>
tridiagonal::Clusters<R> open_clusters(Launch& launch, const Level<R>& level, const Clusters<R>& clusters,
                                       bool writes) {
    launch.require(clusters.per_merge * clusters.width >= level.widest_merge() &&
                       clusters.all.size == clusters.per_merge * level.merges(),
                   "has clusters whose sizes do not match");
    return {simulator::use(launch, clusters.all, writes), static_cast<int>(clusters.width),
            static_cast<int>(clusters.per_merge), clusters.descend};
}

}  // namespace

template <std::floating_point R>
void find_clusters(Queue& queue, const Level<R>& level, const Clusters<R>& clusters) {
    Launch launch(queue, "find_clusters", Engine::kernel);
    launch.submit([count = level.merges(), merges = open(launch, level, Changes::nothing),
                   clusters = open_clusters(launch, level, clusters, true)] {
        for (Index merge = 0; merge < count; ++merge) {
            for (int number = 0; number < clusters.per_merge; ++number)
                clusters(merge, number) = tridiagonal::find_cluster(OneLane{}, merges[merge], clusters, number);
        }
    });
}

template <std::floating_point R>
void form_far_field(Queue& queue, const Level<R>& level, const Clusters<R>& clusters, DeviceVectorIn<R> diagonal,
                    Range wanted, DeviceMatrix<R> samples, DeviceMatrix<R> weights) {
    constexpr int nodes = tridiagonal::node_count<R>;
    const Index parts = clusters.of(wanted).size();
    Launch launch(queue, "form_far_field", Engine::kernel);
    require_strips(launch, level.order(), parts * nodes, samples);
    require_strips(launch, nodes, level.order(), weights);
    launch.submit([parts, wanted, count = level.merges(), merges = open(launch, level, Changes::nothing),
                   clusters = open_clusters(launch, level, clusters, false),
                   diagonal = diagonal.size > 0 ? launch.reads(diagonal).data : nullptr,
                   samples = launch.writes(samples), weights = launch.writes(weights)] {
        for (Index merge = 0; merge < count; ++merge) {
            for (int part = 0; part < parts; ++part) {
                for (int task = 0; task < nodes + clusters.width; ++task)
                    tridiagonal::form_far_part(OneLane{}, merges, clusters, diagonal, wanted, merge, part, task,
                                               samples, weights);
            }
        }
    });
}

#define INSTANTIATE(R)                                                                                     \
    template void find_clusters<R>(Queue&, const Level<R>&, const Clusters<R>&);                           \
    template void form_far_field<R>(Queue&, const Level<R>&, const Clusters<R>&, DeviceVectorIn<R>, Range, \
                                    DeviceMatrix<R>, DeviceMatrix<R>);
INSTANTIATE(float)
INSTANTIATE(double)

}  // namespace tandem::device
