// Eigenvalues of a tridiagonal matrix, and so the singular values of a bidiagonal one, by multisection.
//
// A few lanes own an eigenvalue, and each counts at one point of its interval. A block takes the matrix through shared
// memory in tiles, once for each pass.
//
// A row costs three FP64 operations, one of which waits for the row before. More points mean fewer passes but more
// work, so an eigenvalue gets only as many as hide that wait. The lanes of a small eigenvalue then go on alone.
#include "common/block_collectives.cuh"
#include "common/element.cuh"
#include "device/bidiagonal.hpp"
#include "device/bidiagonal/golub_kahan.hpp"
#include "device/tridiagonal.hpp"
#include "device/tridiagonal/small_eigenvalues.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

using tridiagonal::sturm_run;
using tridiagonal::SturmRow;
using tridiagonal::SturmSummary;

constexpr int threads = tuning::bisection_threads;
constexpr int tile_rows = tuning::bisection_tile_rows;

template <typename Form>
__global__ void __launch_bounds__(tuning::deflation_threads)
    tabulate(const Form t, SturmRow* rows, SturmSummary* summary) {
    await_earlier_kernels();
    tridiagonal::tabulate(BlockCollectives<tuning::deflation_threads>{}, t, rows, summary);
}

struct Run {
    SturmRow rows[sturm_run];
};

// Each run is loaded while the one before is counted, since too few warps are at hand to hide the wait.
template <bool steep>
__device__ int count_below(double x, const SturmRow* __restrict__ rows, int row_count, Run* tile) {
    tridiagonal::SturmCount<steep> sturm(x);
    for (int start = 0; start < row_count; start += tile_rows) {
        const int size = min(tile_rows, row_count - start);
        __syncthreads();
#pragma unroll 8
        for (int i = threadIdx.x; i < size; i += threads) tile[i / sturm_run].rows[i % sturm_run] = rows[start + i];
        __syncthreads();
        Run ahead = tile[0];
#pragma unroll 2
        for (int run = 1; run <= size / sturm_run; ++run) {
            const Run rows_in_hand = ahead;
            ahead = tile[min(run, size / sturm_run - 1)];
            sturm.take_run(rows_in_hand.rows);
        }
    }
    return sturm.count();
}

template <typename R, typename Form>
__global__ void __launch_bounds__(threads, 1) multisect(const Form t, const SturmRow* rows, const SturmSummary* summary,
                                                        const int points, const VectorRef<R> values) {
    __shared__ Run tile[tile_rows / sturm_run];
    const Lanes lanes(points);
    const Index j = lanes.task();
    const Index below = t.order() - values.size + j;  // the eigenvalues before this one
    await_earlier_kernels();
    if (summary->is_diagonal) {
        if (j < values.size) tridiagonal::place_diagonal_entry(lanes, t, j, values);
        return;
    }
    const auto row_count = static_cast<int>(tridiagonal::sturm_rows(t.order()));
    tridiagonal::Bracket bracket(points);
    for (int pass = bracket.passes();; --pass) {
        // The whole block loads the tiles, so it counts for as long as any of its eigenvalues needs that.
        const bool goes_on = pass > 0 || (j < values.size && bracket.lacks_digits<R>(*summary));
        if (pass <= 0 && !__syncthreads_or(goes_on)) break;
        const double x = bracket.point(lanes.first() + 1);
        const int count = summary->is_steep ? count_below<true>(x, rows, row_count, tile)
                                            : count_below<false>(x, rows, row_count, tile);
        const int points_below = lanes.sum(count <= below ? 1 : 0);
        if (goes_on) bracket.narrow(points_below);
    }
    if (j >= values.size) return;

    const SturmSummary whole = *summary;
    double value = bracket.middle();
    if (const double bound = tridiagonal::refinement_bound<R>(whole); fabs(value) < bound) {
        const auto by_count = [&](double x) {
            return tridiagonal::count_negative_pivots(t.order(), rows, whole, x) <= below;
        };
        tridiagonal::FineBracket fine(points, value, bound);
        while (!fine.is_closed()) fine.narrow(lanes.sum(fine.is_below(lanes.first() + 1, by_count) ? 1 : 0));
        value = fine.result();
    }
    if (lanes.first() == 0) values[j] = static_cast<R>(Form::result(value, whole.scale));
}

template <typename R, typename Form>
void bisect_form(device::Queue& queue, Form t, const device::SturmTable& table, DeviceVector<R> values) {
    if (values.size == 0) return;
    const Index to_fill = Index{current_gpu().multiprocessors} * tuning::bisection_threads_per_multiprocessor;
    const int points = power_of_two(to_fill / values.size / 2 + 1, 1, warp_size);
    launch(queue, {1, tuning::deflation_threads}, tabulate<Form>, t, table.rows.data, table.summary.data);
    launch(queue, {ceil_div(values.size * points, threads), threads}, multisect<R, Form>, t, table.rows.data,
           table.summary.data, points, to_kernel(values));
}

}  // namespace
}  // namespace kernels

template <std::floating_point R>
void device::bisect(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table,
                    DeviceVector<R> values) {
    using namespace kernels;
    bisect_form(queue, tridiagonal::Symmetric<VectorRef<const R>>{to_kernel(d), to_kernel(e)}, table, values);
}

template <std::floating_point R>
void device::bisect_bidiagonal(Queue& queue, DeviceVectorIn<R> d, DeviceVectorIn<R> e, const SturmTable& table,
                               DeviceVector<R> values) {
    using namespace kernels;
    bisect_form(queue, bidiagonal::GolubKahan<VectorRef<const R>>{to_kernel(d), to_kernel(e)}, table,
                values.reversed());
}

#define TANDEM_INSTANTIATE(R)                                                                                          \
    template void device::bisect<R>(Queue&, DeviceVectorIn<R>, DeviceVectorIn<R>, const SturmTable&, DeviceVector<R>); \
    template void device::bisect_bidiagonal<R>(Queue&, DeviceVectorIn<R>, DeviceVectorIn<R>, const SturmTable&,        \
                                               DeviceVector<R>);
TANDEM_INSTANTIATE(float)
TANDEM_INSTANTIATE(double)

}  // namespace tandem
