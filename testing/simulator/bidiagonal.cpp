// Bidiagonal divide and conquer for the simulator. It runs the kernels' own functions, one task after another.
#include "device/bidiagonal.hpp"

#include "collectives.hpp"
#include "device/bidiagonal/leaf.hpp"
#include "device/bidiagonal/roots.hpp"
#include "merges.hpp"

namespace tandem::device {
namespace {

using simulator::Changes;
using simulator::Engine;
using simulator::for_each_merge;
using simulator::Launch;
using simulator::OneLane;
using tridiagonal::Merge;

template <typename R>
bidiagonal::TwoSided<R> open_sides(Launch& launch, const TwoSided<R>& sides, Index n, bool writes) {
    launch.require(sides.left_moves.size == n && sides.diagonal.size == n && sides.sources.size == n,
                   "has a level whose sizes do not match");
    return {use(launch, sides.left_moves, writes), use(launch, sides.diagonal, writes),
            use(launch, sides.sources, writes)};
}

}  // namespace

template <std::floating_point R>
void solve_bidiagonal_leaves(Queue& queue, const Level<R>& level, DeviceVectorIn<R> d, DeviceVectorIn<R> e,
                             DeviceMatrix<R> u, DeviceMatrix<R> v) {
    Launch launch(queue, "solve_bidiagonal_leaves", Engine::kernel);
    launch.require(level.piece <= tridiagonal::widest_leaf, "has leaves that are too wide");
    launch.require(d.size == level.order() && e.size == d.size - 1, "has sizes that do not match");
    require_strips(launch, d.size, level.widest_piece(), u, v);
    launch.submit([piece = level.piece, d = launch.reads(d), e = launch.reads(e), values = launch.writes(level.values),
                   u = launch.writes(u), v = launch.writes(v)] {
        for (Index i = 0; i < d.size; ++i) {
            const Index begin = i - i % piece;
            bidiagonal::solve_leaf_row(d, e, begin, static_cast<int>(std::min(piece, d.size - begin)),
                                       static_cast<int>(i - begin), values.data, u, v);
        }
    });
}

template <std::floating_point R>
void deflate_bidiagonal(Queue& queue, const Level<R>& level, const TwoSided<R>& sides, DeviceVectorIn<R> d,
                        DeviceVectorIn<R> e, DeviceMatrixIn<R> v) {
    Launch launch(queue, "deflate_bidiagonal", Engine::kernel);
    launch.require(d.size == level.order() && e.size == d.size - 1, "has sizes that do not match");
    require_strips(launch, level.order(), level.widest_piece(), v);
    launch.submit([merges = open(launch, level, Changes::pole_counts), sides = open_sides(launch, sides, d.size, true),
                   d = launch.reads(d), e = launch.reads(e), v = launch.reads(v)] {
        for_each_merge(merges, [&](const Merge<R>& merge) {
            bidiagonal::deflate_merge(simulator::SerialBlock{}, merge, sides, d, e, v);
        });
    });
}

template <std::floating_point R>
void solve_secular_in_squares(Queue& queue, const Level<R>& level, const TwoSided<R>& sides) {
    Launch launch(queue, "solve_secular_in_squares", Engine::kernel);
    launch.submit(
        [merges = open(launch, level, Changes::places), sides = open_sides(launch, sides, level.order(), false)] {
            for_each_merge(merges, [&](const Merge<R>& merge) {
                for (int i = 0; i < merge.size; ++i) bidiagonal::find_root(OneLane{}, merge, i);
                for (int i = 0; i < merge.size; ++i) {
                    tridiagonal::refit_component(OneLane{}, merge, i);
                    bidiagonal::place_value(OneLane{}, merge, sides, i);
                }
            });
        });
}

template <std::floating_point R>
void form_singular_coordinates(Queue& queue, const Level<R>& level, const TwoSided<R>& sides, Side side, Range wanted,
                               DeviceMatrix<R> coordinates) {
    Launch launch(queue, "form_singular_coordinates", Engine::kernel);
    require_strips(launch, level.order(), wanted.size(), coordinates);
    launch.submit([side, wanted, merges = open(launch, level, Changes::scratch),
                   sides = open_sides(launch, sides, level.order(), false), coordinates = launch.writes(coordinates)] {
        for_each_merge(merges, [&](const Merge<R>& merge) {
            for (Index place = wanted.begin; place < wanted.end; ++place) {
                bidiagonal::form_column(OneLane{}, merge, sides, side, wanted.begin, place, coordinates);
            }
        });
    });
}

#define INSTANTIATE(R)                                                                                      \
    template void solve_bidiagonal_leaves<R>(Queue&, const Level<R>&, DeviceVectorIn<R>, DeviceVectorIn<R>, \
                                             DeviceMatrix<R>, DeviceMatrix<R>);                             \
    template void deflate_bidiagonal<R>(Queue&, const Level<R>&, const TwoSided<R>&, DeviceVectorIn<R>,     \
                                        DeviceVectorIn<R>, DeviceMatrixIn<R>);                              \
    template void solve_secular_in_squares<R>(Queue&, const Level<R>&, const TwoSided<R>&);                 \
    template void form_singular_coordinates<R>(Queue&, const Level<R>&, const TwoSided<R>&, Side, Range,    \
                                               DeviceMatrix<R>);
INSTANTIATE(float)
INSTANTIATE(double)

}  // namespace tandem::device
