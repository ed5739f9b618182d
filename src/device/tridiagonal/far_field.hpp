// Interpolation of a merge's coordinates, as in one level of a fast multipole method (Gu and Eisenstat, 1995).
//
// Up to its normaliser, a root's coordinate i is z(i) / (root - pole(i)). Across a *cluster* of neighbouring roots,
// that is smooth for every pole that lies over twice the cluster's radius from its centre. So its *samples* at a few
// Chebyshev nodes give it to a few ulps of itself, however small it is.
#pragma once

#include "core/matrix.hpp"
#include "device/tridiagonal/vectors.hpp"

namespace tandem::tridiagonal {

// At twice the radius, each node divides the error by 2 + sqrt(3).
template <typename R>
inline constexpr int node_count = std::is_same_v<R, float> ? 16 : 32;

template <typename R>
struct Cluster {
    R centre;
    R radius;  // zero if no pole counts as far
    BasisColumns near;
};

// How a level's places are cut into clusters.
template <typename R>
struct Clusters {
    Cluster<R>* all;
    int width;
    int per_merge;
    bool descend;  // whether the roots' slots do

    TANDEM_HOST_DEVICE Cluster<R>& operator()(Index merge, Index number) const {
        return all[merge * per_merge + number];
    }
};

template <typename R>
TANDEM_HOST_DEVICE int roots_before(const Merge<R>& merge, Index place) {
    return place < merge.size ? merge.places[place].roots_before : merge.pole_count->poles;
}

// Widens a span of a piece's columns to multiples of four, which keeps gemm's operands aligned in either precision.
TANDEM_HOST_DEVICE inline Span aligned(Span span, int size) {
    const int end = (span.end + 3) / 4 * 4;
    return {span.begin / 4 * 4, end < size ? end : size};
}

// Root j lies between the poles j and j + 1, and the last beyond all poles.
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE Cluster<R> find_cluster(Lanes lanes, const Merge<R>& merge, const Clusters<R>& clusters,
                                           int number) {
    const int count = merge.pole_count->poles;
    const Span slots{roots_before(merge, number * clusters.width), roots_before(merge, (number + 1) * clusters.width)};
    const Span roots = clusters.descend ? Span{count - slots.end, count - slots.begin} : slots;
    const int lower_size = merge.size - merge.upper_size;
    if (roots.end - roots.begin < 2) return {0, 0, {{0, merge.upper_size}, {0, lower_size}}};

    const R low = merge.poles[roots.begin].value;
    const Root<R> high = roots.end < count ? Root<R>{merge.poles[roots.end].value, 0} : merge.roots[count - 1];
    const R centre = low + high.minus(low) / 2;
    const R radius = fmax(centre - low, high.minus(centre));

    // In each piece, the columns are in the order of their poles.
    const auto span_of = [&](int Columns::*piece, int size) {
        Span span{};
        TANDEM_UNROLL(8)
        for (int i = lanes.first(); i < count; i += lanes.stride()) {
            const bool has_column = merge.components[i].columns.*piece != Columns::none;
            const R distance = merge.poles[i].value - centre;
            span.begin += has_column && distance < -2 * radius;
            span.end += has_column && distance <= 2 * radius;
        }
        return aligned({lanes.sum(span.begin), lanes.sum(span.end)}, size);
    };
    return {centre, radius, {span_of(&Columns::upper, merge.upper_size), span_of(&Columns::lower, lower_size)}};
}

// Chebyshev's points of the second kind in [-1, 1].
template <typename R>
TANDEM_HOST_DEVICE R node(int q) {
    return static_cast<R>(std::cos(q * (3.14159265358979323846 / (node_count<R> - 1))));
}

// The far coordinates at a node, times the radius, which keeps them in range. `diagonal` is null, except for a
// bidiagonal merge's left vectors (bidiagonal/roots.hpp).
template <typename R, typename Lanes, typename Out>
TANDEM_HOST_DEVICE void form_sample(Lanes lanes, const Merge<R>& merge, const Cluster<R>& cluster, const R* diagonal,
                                    int q, Out samples, int column) {
    const Root<R> at{cluster.centre, cluster.radius * node<R>(q)};
    const auto entry = [&](int i) {
        const R right = merge.components[i].z * quotient(cluster.radius, at.minus(merge.poles[i].value));
        if (diagonal == nullptr) return right;
        return i == 0 ? cluster.radius : right * diagonal[merge.begin + i];
    };
    write_coordinates(lanes, merge, entry, samples, column, cluster.near);
}

// What multiplies the samples for the root in this slot, by the barycentric formula (Berrut and Trefethen, 2004).
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE void form_weights(Lanes lanes, const Merge<R>& merge, const Cluster<R>& cluster, bool descend,
                                     int slot, R* weights) {
    const bool has_far_field = cluster.radius > 0;
    const Root<R> root = merge.roots[descend ? merge.pole_count->poles - 1 - slot : slot];
    const R x = has_far_field ? root.minus(cluster.centre) / cluster.radius : 0;
    const auto term = [&](int q) {
        const R weight = static_cast<R>((q % 2 == 0 ? 1 : -1) * (q == 0 || q == node_count<R> - 1 ? 0.5 : 1));
        const R gap = x - node<R>(q);
        return weight / (gap != 0 ? gap : ulp<R> * ulp<R>);  // a node that is hit outweighs all others
    };
    R sum = 0;
    for (int q = lanes.first(); q < node_count<R>; q += lanes.stride()) sum += term(q);
    sum = lanes.sum(sum);
    const R factor = has_far_field ? merge.normalisers[slot] / cluster.radius : 0;
    for (int q = lanes.first(); q < node_count<R>; q += lanes.stride()) weights[q] = term(q) / sum * factor;
}

// One cluster's share of device::form_far_field, for the places `wanted`. Its tasks are its nodes, and then its places.
template <typename R, typename Lanes, typename Out>
TANDEM_HOST_DEVICE void form_far_part(Lanes lanes, const Merges<R>& merges, const Clusters<R>& clusters,
                                      const R* diagonal, Range wanted, Index merge_number, int part, int task,
                                      Out samples, Out weights) {
    const Merge<R> merge = merges[merge_number];
    const Index number = wanted.begin / clusters.width + part;
    const Cluster<R> cluster = clusters(merge_number, number);
    if (task < node_count<R>)
        return form_sample(lanes, merge, cluster, diagonal, task, samples, part * node_count<R> + task);

    const Index place = number * clusters.width + task - node_count<R>;
    if (place < wanted.begin || place >= wanted.end || place >= merge.size) return;
    const int slot = merge.places[place].slot;
    if (slot < merge.pole_count->poles)
        form_weights(lanes, merge, cluster, clusters.descend, slot, &weights(0, merge.begin + slot));
}

}  // namespace tandem::tridiagonal
