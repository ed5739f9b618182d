// What a large merge of divide and conquer needs to interpolate its coordinates. The logic and the terms are in
// tridiagonal/far_field.hpp.
#pragma once

#include "device/tridiagonal.hpp"
#include "device/tridiagonal/far_field.hpp"

namespace tandem::device {

// Each merge's places are cut into runs of `width`, and the roots of a run are a cluster.
template <std::floating_point R>
struct Clusters {
    Index width;
    Index per_merge;
    bool descend;  // whether the level's values do
    DeviceVector<tridiagonal::Cluster<R>> all;

    // The clusters that reach into some places.
    Range of(Range places) const { return {places.begin / width, ceil_div(places.end, width)}; }
};

// Follows the secular equation.
template <std::floating_point R>
void find_clusters(Queue& queue, const Level<R>& level, const Clusters<R>& clusters);

// Follows the coordinates of the places `wanted`. In the rows of far poles, those are then samples times weights, and
// in the others the samples are zero. `samples` is a strip with a column for each node of each of those places'
// clusters. `weights` has a row for each node, and a column for each merge's slots. `diagonal` is empty, except for a
// bidiagonal level's left vectors.
template <std::floating_point R>
void form_far_field(Queue& queue, const Level<R>& level, const Clusters<R>& clusters, DeviceVectorIn<R> diagonal,
                    Range wanted, DeviceMatrix<R> samples, DeviceMatrix<R> weights);

}  // namespace tandem::device
