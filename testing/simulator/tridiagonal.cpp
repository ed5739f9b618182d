// Tridiagonal divide and conquer for the simulator. It runs the kernels' own functions, one task after another.
#include "device/tridiagonal.hpp"

#include "collectives.hpp"
#include "device/level3.hpp"
#include "device/tridiagonal/leaf.hpp"
#include "device/tridiagonal/rank_one.hpp"
#include "device/tridiagonal/secular.hpp"
#include "device/tridiagonal/vectors.hpp"
#include "merges.hpp"

namespace tandem::device {
namespace {

using simulator::Changes;
using simulator::Engine;
using simulator::for_each_merge;
using simulator::Launch;
using simulator::OneLane;
using simulator::SerialBlock;
using tridiagonal::Merge;
using tridiagonal::Merges;

template <typename R>
void for_each_batch(const Merges<R>& merges, Index cols, auto work) {
    for_each_merge(merges, [&](const Merge<R>& merge) {
        for (int batch = 0; batch < ceil_div(cols, tridiagonal::row_batch); ++batch) {
            for (int i = 0; i < merge.size; ++i) work(merge, merge.begin + i, batch);
        }
    });
}

}  // namespace

template <std::floating_point R>
void solve_leaves(Queue& queue, const Level<R>& level, const Couplings<R>& couplings, DeviceVectorIn<R> d,
                  DeviceVectorIn<R> e, DeviceMatrix<R> vectors) {
    Launch launch(queue, "solve_leaves", Engine::kernel);
    launch.require(level.piece <= tridiagonal::widest_leaf, "has leaves that are too wide");
    launch.require(d.size == level.order() && e.size == d.size - 1 && couplings.tears.size == d.size,
                   "has sizes that do not match");
    require_strips(launch, d.size, level.widest_piece(), vectors);
    launch.submit([piece = level.piece, ties = couplings.ties, d = launch.reads(d), e = launch.reads(e),
                   values = launch.writes(level.values), tears = launch.writes(couplings.tears),
                   vectors = launch.writes(vectors)] {
        for (Index i = 0; i < d.size; ++i) {
            const Index begin = i - i % piece;
            tridiagonal::solve_leaf_row(d, e, begin, static_cast<int>(std::min(piece, d.size - begin)),
                                        static_cast<int>(i - begin), ties, values.data, tears.data, vectors);
        }
    });
}

template <std::floating_point R>
void deflate(Queue& queue, const Level<R>& level, const Couplings<R>& couplings, DeviceMatrixIn<R> vectors) {
    Launch launch(queue, "deflate", Engine::kernel);
    require_strips(launch, level.order(), level.widest_piece(), vectors);
    launch.submit([merges = open(launch, level, Changes::pole_counts), ties = couplings.ties,
                   tears = launch.reads<tridiagonal::Tear<R>>(couplings.tears), vectors = launch.reads(vectors)] {
        for_each_merge(merges, [&](const Merge<R>& merge) {
            tridiagonal::deflate_merge(SerialBlock{}, merge, tears.data, ties, vectors);
        });
    });
}

template <std::floating_point R>
void solve_secular(Queue& queue, const Level<R>& level) {
    Launch launch(queue, "solve_secular", Engine::kernel);
    launch.submit([merges = open(launch, level, Changes::places)] {
        for_each_merge(merges, [](const Merge<R>& merge) {
            for (int i = 0; i < merge.size; ++i) tridiagonal::find_root(OneLane{}, merge, i);
            for (int i = 0; i < merge.size; ++i) {
                tridiagonal::refit_component(OneLane{}, merge, i);
                tridiagonal::place_value(OneLane{}, merge, i);
            }
        });
    });
}

template <std::floating_point R>
void gather_basis(Queue& queue, const Level<R>& level, DeviceMatrixIn<R> vectors, DeviceMatrix<R> basis) {
    Launch launch(queue, "gather_basis", Engine::kernel);
    require_strips(launch, level.order(), level.widest_piece(), vectors);
    require_strips(launch, level.order(), level.widest_merge(), basis);
    launch.submit([merges = open(launch, level, Changes::nothing), vectors = launch.reads(vectors),
                   basis = launch.writes(basis)] {
        for_each_batch(merges, basis.cols, [&](const Merge<R>& merge, Index row, int batch) {
            tridiagonal::gather_row(merge, row, batch, vectors, basis);
        });
    });
}

template <std::floating_point R>
void form_coordinates(Queue& queue, const Level<R>& level, Range wanted, DeviceMatrix<R> coordinates) {
    Launch launch(queue, "form_coordinates", Engine::kernel);
    require_strips(launch, level.order(), wanted.size(), coordinates);
    launch.submit([wanted, merges = open(launch, level, Changes::scratch), coordinates = launch.writes(coordinates)] {
        for_each_merge(merges, [&](const Merge<R>& merge) {
            for (Index place = wanted.begin; place < wanted.end; ++place) {
                tridiagonal::form_column(OneLane{}, merge, wanted.begin, place, coordinates);
            }
        });
    });
}

template <std::floating_point R>
void assemble_vectors(Queue& queue, const Level<R>& level, Range wanted, DeviceMatrixIn<R> products,
                      DeviceMatrixIn<R> basis, DeviceMatrix<R> vectors) {
    Launch launch(queue, "assemble_vectors", Engine::kernel);
    require_strips(launch, level.order(), wanted.size(), products, vectors);
    require_strips(launch, level.order(), level.widest_merge(), basis);
    launch.submit([wanted, merges = open(launch, level, Changes::nothing), products = launch.reads(products),
                   basis = launch.reads(basis), vectors = launch.writes(vectors)] {
        for_each_batch(merges, vectors.cols, [&](const Merge<R>& merge, Index row, int batch) {
            tridiagonal::assemble_row(merge, row, batch, wanted.begin, products, basis, vectors);
        });
    });
}

template <std::floating_point R>
void multiply_stacked(Queue& queue, DeviceMatrixIn<R> a, DeviceMatrixIn<R> b, DeviceMatrix<R> c) {
    for (Range rows{0, a.cols}; rows.begin < c.rows; rows = {rows.end, rows.end + a.cols}) {
        gemm(queue, Op::none, Op::none, 1, a(rows, a.all_cols()), b(rows, b.all_cols()), 0, c(rows, c.all_cols()));
    }
}

#define INSTANTIATE(R)                                                                                                \
    template void solve_leaves<R>(Queue&, const Level<R>&, const Couplings<R>&, DeviceVectorIn<R>, DeviceVectorIn<R>, \
                                  DeviceMatrix<R>);                                                                   \
    template void deflate<R>(Queue&, const Level<R>&, const Couplings<R>&, DeviceMatrixIn<R>);                        \
    template void solve_secular<R>(Queue&, const Level<R>&);                                                          \
    template void gather_basis<R>(Queue&, const Level<R>&, DeviceMatrixIn<R>, DeviceMatrix<R>);                       \
    template void form_coordinates<R>(Queue&, const Level<R>&, Range, DeviceMatrix<R>);                               \
    template void assemble_vectors<R>(Queue&, const Level<R>&, Range, DeviceMatrixIn<R>, DeviceMatrixIn<R>,           \
                                      DeviceMatrix<R>);                                                               \
    template void multiply_stacked<R>(Queue&, DeviceMatrixIn<R>, DeviceMatrixIn<R>, DeviceMatrix<R>);
INSTANTIATE(float)
INSTANTIATE(double)

}  // namespace tandem::device
