// A small triangular solve by substitution, which is backward stable. Shuffles bound it when B is wide, and the latency
// of the recurrence when it is narrow.
//
// Each block copies op(A) to shared memory as a lower triangle, reversing the order of an upper one. A warp holds a few
// columns of B in registers, each lane two of their rows. At each step one row is finished and shuffled to the others.
// A solve from the right is the same on the transposes.
#include "blas/substitution.hpp"
#include "common/divisor.cuh"
#include "common/pack.cuh"
#include "common/reduce.cuh"
#include "tuning.hpp"

namespace tandem::kernels {
namespace {

constexpr int order = max_substitution_order;
constexpr int threads = tuning::substitution_warps * warp_size;
constexpr int width = tuning::substitution_columns_per_warp;
constexpr int rows_per_lane = order / warp_size;

template <typename E>
struct System {
    MatrixRef<const E> a;
    E* b;
    Index rhs_count;
    Index row_step;
    Index rhs_step;
    bool transposed;
    bool conjugated;
    bool downwards;
    bool unit;

    __device__ int size() const { return static_cast<int>(a.rows); }

    __device__ E& right_hand_side(int i, Index rhs) const { return b[i * row_step + rhs * rhs_step]; }

    // The row that is solved at the given step, and the other way round.
    __device__ int reorder(int i) const { return downwards ? i : size() - 1 - i; }
};

template <typename E>
struct Triangle {
    E negated[order * (order - 1) / 2];  // the strict triangle, packed by columns
    Divisor<E> diagonal[order];

    __device__ E& below(int i, int j) { return negated[j * (2 * order - j - 3) / 2 + i - 1]; }

    __device__ void load(const System<E>& system) {
        constexpr int rounds = order * order / threads;
        const int stored_row = threadIdx.x % order;
        const auto for_each_element = [&](auto visit) {
#pragma unroll
            for (int round = 0; round < rounds; ++round) {
                const int stored_column = (round * threads + threadIdx.x) / order;
                const int i = system.reorder(system.transposed ? stored_column : stored_row);
                const int j = system.reorder(system.transposed ? stored_row : stored_column);
                if (max(stored_row, stored_column) < system.size() && i > j) visit(round, stored_column, i, j);
            }
        };
        const bool conjugated = system.conjugated;
        E values[rounds]{};
        for_each_element([&](int round, int column, int, int) { values[round] = system.a(stored_row, column); });
        if (!system.unit && threadIdx.x < system.size()) {
            const E entry = conjugate_if(conjugated, system.a(stored_row, stored_row));
            diagonal[system.reorder(stored_row)] = Divisor<E>::of(entry);
        }
        for_each_element([&](int round, int, int i, int j) { below(i, j) = -conjugate_if(conjugated, values[round]); });
    }
};

// x[h] is row h * warp_size + lane, in the order of solving.
template <typename E>
__device__ void eliminate(const System<E>& system, Triangle<E>& triangle, Array<E, width> (&x)[rows_per_lane]) {
    const int lane = threadIdx.x % warp_size;
#pragma unroll
    for (int h = 0; h < rows_per_lane; ++h) {
        const int steps = min(warp_size, system.size() - h * warp_size);
#pragma unroll 2
        for (int owner = 0; owner < steps; ++owner) {
            const int j = h * warp_size + owner;
            Array<E, width> solved = from_lane(x[h], owner);
            if (!system.unit) {
#pragma unroll
                for (int c = 0; c < width; ++c) solved[c] = triangle.diagonal[j].divide(solved[c]);
                if (lane == owner) x[h] = solved;
            }
#pragma unroll
            for (int g = h; g < rows_per_lane; ++g) {
                const int i = g * warp_size + lane;
                if (i <= j || i >= system.size()) continue;
                const E factor = triangle.below(i, j);
#pragma unroll
                for (int c = 0; c < width; ++c) add_product(x[g][c], factor, solved[c]);
            }
        }
    }
}

template <typename E>
__global__ void __launch_bounds__(threads) solve_columns(const System<E> system) {
    __shared__ Triangle<E> triangle;
    const Index left = (Index{blockIdx.x} * tuning::substitution_warps + threadIdx.x / warp_size) * width;
    Array<E, width> x[rows_per_lane]{};
    const auto for_each_element = [&](auto visit) {
#pragma unroll
        for (int h = 0; h < rows_per_lane; ++h) {
            const int i = h * warp_size + threadIdx.x % warp_size;
#pragma unroll
            for (int c = 0; c < width; ++c) {
                if (i < system.size() && left + c < system.rhs_count)
                    visit(x[h][c], system.right_hand_side(system.reorder(i), left + c));
            }
        }
    };

    await_earlier_kernels();
    for_each_element([](E& held, const E& stored) { held = stored; });
    triangle.load(system);
    __syncthreads();  // every warp needs the whole triangle
    if (left >= system.rhs_count) return;
    eliminate(system, triangle, x);
    for_each_element([](const E& held, E& stored) { stored = held; });
}

}  // namespace

template <Scalar T>
void substitute(device::Queue& queue, Side side, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a,
                DeviceMatrix<T> b) {
    const bool left = side == Side::left;
    const System<Element<T>> system{.a = to_kernel(a),
                                    .b = to_kernel(b.data),
                                    .rhs_count = left ? b.cols : b.rows,
                                    .row_step = left ? 1 : b.ld,
                                    .rhs_step = left ? b.ld : 1,
                                    .transposed = (op != Op::none) == left,
                                    .conjugated = op == Op::adjoint,
                                    .downwards = solves_downwards(triangle, op) == left,
                                    .unit = diagonal == Diagonal::unit};
    launch(queue, {ceil_div(system.rhs_count, tuning::substitution_warps * width), threads}, solve_columns<Element<T>>,
           system);
}

#define TANDEM_INSTANTIATE(T) \
    template void substitute<T>(device::Queue&, Side, Part, Op, Diagonal, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::kernels
