// A triangular solve of any order with one right-hand side, in one launch.
//
// A block owns a strip of 64 rows, and four lanes share each row. The block walks along the strip's tiles, and
// multiplies each by its part of x as soon as that is solved. One warp then substitutes (substitution.cuh). The chain
// from each strip's substitution to the next bounds the speed, so a tile is in registers before its part of x is ready.
#include <cuda/atomic>

#include "blas/substitution.cuh"
#include "runtime/scratch.hpp"

namespace tandem::kernels {
namespace substitution {
namespace {

constexpr int lanes_in_row = threads / order;
constexpr int tile_share = order / lanes_in_row;

// How far the grid has come. Both counters return to zero, as tickets must.
struct Chain {
    Ticket* claimed;
    Ticket* solved;

    // Strips go to the blocks in the order in which those start, so none waits for a block that is not resident.
    __device__ int claim_strip() const {
        __shared__ int strip;
        if (threadIdx.x == 0) strip = static_cast<int>(atomicInc(claimed, gridDim.x - 1));
        __syncthreads();
        return strip;
    }

    __device__ void await(int strip) const {
        while (threadIdx.x == 0 && Counter(*solved).load(cuda::memory_order_acquire) <= strip) continue;
        __syncthreads();  // the first thread's acquire then covers the whole block's reads
    }

    // For the warp that has stored the strip's part of x.
    __device__ void announce(int strip) const {
        __syncwarp();  // the first lane's release then covers the whole warp's writes
        if (lane() == 0) Counter(*solved).store((strip + 1) % gridDim.x, cuda::memory_order_release);
    }

    using Counter = cuda::atomic_ref<Ticket, cuda::thread_scope_device>;
};

// The square on the diagonal that has so many rows, from that step on.
template <typename E>
__device__ Coefficients<E> square_of(Coefficients<E> system, int first, int size) {
    const int corner = min(system.reorder(first), system.reorder(first + size - 1));
    system.a = {&system.a(corner, corner), size, size, system.a.ld};
    return system;
}

// The product of the row of op(A) that is solved at `step` with what the strips before `strip` have solved.
template <typename E>
__device__ E product_with_solved(const Coefficients<E>& system, const E* x, int step, int strip, const Chain& chain) {
    const int i = system.reorder(step);
    E sum{};
    for (int earlier = 0; earlier < strip; ++earlier) {
        const auto column = [&](int c) {
            return system.reorder(earlier * order + c * lanes_in_row + threadIdx.x % lanes_in_row);
        };
        E entries[tile_share];
#pragma unroll
        for (int c = 0; c < tile_share; ++c)
            entries[c] = system.transposed ? system.a(column(c), i) : system.a(i, column(c));
        chain.await(earlier);
        E part{};
#pragma unroll
        for (int c = 0; c < tile_share; ++c)
            add_product(part, conjugate_if(system.conjugated, entries[c]), x[column(c)]);
        sum = sum + part;
    }
    return sum_of_run(sum, lanes_in_row);
}

template <typename E>
__global__ void __launch_bounds__(threads) solve_strip(const Coefficients<E> system, E* const x, const Chain chain) {
    __shared__ Triangle<E> triangle;
    __shared__ E remainders[order];
    await_earlier_kernels();
    const int strip = chain.claim_strip();
    const int first = strip * order;
    const Coefficients<E> square = square_of(system, first, min(order, system.size() - first));
    triangle.load(square);

    // Beyond the matrix its last row repeats, and is never stored.
    const int own = threadIdx.x / lanes_in_row;
    const int step = min(first + own, system.size() - 1);
    const E given = x[system.reorder(step)];
    const E product = product_with_solved(system, x, step, strip, chain);
    if (threadIdx.x % lanes_in_row == 0) remainders[own] = given - product;
    __syncthreads();  // one warp needs all the remainders, and the triangle
    if (warp() > 0) return;

    Array<E, 1> solution[rows_per_lane];
#pragma unroll
    for (int h = 0; h < rows_per_lane; ++h) solution[h][0] = remainders[h * warp_size + lane()];
    triangle.solve(square, solution);
#pragma unroll
    for (int h = 0; h < rows_per_lane; ++h) {
        if (const int i = h * warp_size + lane(); i < square.size()) x[system.reorder(first + i)] = solution[h][0];
    }
    chain.announce(strip);
}

}  // namespace
}  // namespace substitution

template <Scalar T>
void trsv(device::Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a, T* x) {
    using namespace substitution;
    using E = Element<T>;
    const Scratch scratch(queue, 0);
    launch(queue, {ceil_div(a.rows, order), threads}, solve_strip<E>,
           Coefficients<E>::of(Side::left, triangle, op, diagonal, to_kernel(a)), to_kernel(x),
           {scratch.tickets(), scratch.tickets() + 1});
}

#define TANDEM_INSTANTIATE(T) template void trsv<T>(device::Queue&, Part, Op, Diagonal, DeviceMatrixIn<T>, T*);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::kernels
