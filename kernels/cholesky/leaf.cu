// A leaf of Cholesky's factorization in one launch. The latency of a barrier and a square root for each column bounds
// it.
//
// A block holds a patch of rows in registers: the lanes take the rows in turn, and the warps the columns. The warp that
// owns a column finishes it and passes it on through shared memory. Every patch starts with the top square, which each
// block factors for itself, so that no block waits for another. The last block to finish writes that square, which all
// the others have read by then.
#include "common/pack.cuh"
#include "common/reduce.cuh"
#include "device/triangular.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int warps = tuning::cholesky_warps;
constexpr int rows_per_lane = tuning::cholesky_rows_per_lane;
constexpr int patch_rows = rows_per_lane * warp_size;

__device__ float inverse_root(float x) { return 1 / sqrtf(x); }
__device__ double inverse_root(double x) { return rsqrt(x); }

// Element r is row r * warp_size + lane of the patch.
template <typename E>
using Column = Array<E, rows_per_lane>;

// The pivot is element `r` of the lane `owner`, and stays there without its root.
template <typename E>
__device__ void finish(Column<E>& column, int r, int owner, E* published) {
    const int lane = threadIdx.x % warp_size;
    const RealOf<E> pivot = from_lane(real_part(column[r]), owner);
    const RealOf<E> scale = pivot > 0 ? inverse_root(pivot) : 0;
#pragma unroll
    for (int s = 0; s < rows_per_lane; ++s) published[s * warp_size + lane] = column[s] = column[s] * scale;
    if (lane == owner) column[r] = from_real<E>(pivot);
}

// x[g] is column g * warps + warp. What lies above the diagonal is computed too, and never used.
template <typename E, int groups>
__device__ void eliminate(Column<E> (&x)[groups], int columns) {
    __shared__ E buffers[2][patch_rows];  // the next owner writes while the other warps still read
    const int warp = threadIdx.x / warp_size;
#pragma unroll
    for (int g = 0; g < groups; ++g) {
#pragma unroll 1
        for (int owner = 0; owner < min(warps, columns - g * warps); ++owner) {
            E* const published = buffers[owner % 2];
            if (warp == owner) finish(x[g], g * warps / warp_size, (g * warps + owner) % warp_size, published);
            __syncthreads();  // every warp needs the finished column
            Column<E> l;
#pragma unroll
            for (int r = 0; r < rows_per_lane; ++r) l[r] = published[r * warp_size + threadIdx.x % warp_size];
#pragma unroll
            for (int h = g; h < groups; ++h) {
                if (h == g && warp <= owner) continue;
                const E weight = -conj(published[h * warps + warp]);
#pragma unroll
                for (int r = g * warps / warp_size; r < rows_per_lane; ++r) add_product(x[h][r], l[r], weight);
            }
        }
    }
}

template <typename E, int groups>
__global__ void __launch_bounds__(warps* warp_size, 1) factor_leaf(const MatrixRef<E> a, Ticket* const ticket) {
    const int columns = static_cast<int>(a.cols);
    const Index skipped = Index{blockIdx.y} * (patch_rows - columns);
    Column<E> x[groups];
    const auto for_each_element = [&](bool with_square, auto visit) {
#pragma unroll
        for (int r = 0; r < rows_per_lane; ++r) {
            const int place = r * warp_size + threadIdx.x % warp_size;
            const Index i = place < columns ? place : skipped + place;
            const int length = i < a.rows && (with_square || place >= columns) ? min(place + 1, columns) : 0;
#pragma unroll
            for (int g = 0; g < groups; ++g) {
                const int j = g * warps + threadIdx.x / warp_size;
                visit(x[g][r], j < length, i, j);
            }
        }
    };

    await_earlier_kernels();
    for_each_element(true, [&](E& held, bool exists, Index i, int j) { held = exists ? a(i, j) : from_real<E>(0); });
    eliminate(x, columns);
    const bool last = arrives_last(ticket);
    for_each_element(last, [&](const E& held, bool exists, Index i, int j) {
        if (exists) a(i, j) = held;
    });
    __syncthreads();  // other threads take the roots of the pivots that were just stored
    if (last && threadIdx.x < columns) {
        E& entry = a(threadIdx.x, threadIdx.x);
        if (real_part(entry) > 0) entry = from_real<E>(sqrt(real_part(entry)));
    }
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::factor_cholesky_leaf(Queue& queue, DeviceMatrix<T> a) {
    using namespace kernels;
    if (a.empty()) return;
    const Scratch scratch(queue, 0);
    const Index layers = std::max<Index>(ceil_div(a.rows - a.cols, patch_rows - a.cols), 1);
    launch(queue, {1, warps * warp_size, layers}, factor_leaf<Element<T>, widest_cholesky_leaf<T> / warps>,
           to_kernel(a), scratch.tickets());
}

#define TANDEM_INSTANTIATE(T) template void device::factor_cholesky_leaf<T>(Queue&, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
