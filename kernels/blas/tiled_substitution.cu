// Substitution with a triangle of up to 128 rows, with nearly all its work on Hopper's FP64 tensor cores. It is
// backward stable, since it inverts nothing.
//
// A block copies op(A) to shared memory as a lower triangle of 8 x 8 tiles, reversing the order of an upper one. A warp
// holds some right-hand sides in registers, as the rows of a line of fragments. At each step, the four lanes of a row
// substitute within the first fragment, and the other fragments lose its products with a column of tiles and move up.
// The latency of those steps bounds the speed.
#include <cuda_pipeline.h>

#include "blas/triangular_system.cuh"
#include "common/attributes.cuh"
#include "common/divisor.cuh"
#include "common/fragment.cuh"
#include "common/warp.cuh"
#include "tuning.hpp"

namespace tandem::kernels {
namespace substitution {
namespace {

constexpr int side = fragment_columns;
constexpr int most_tiles = tiled_substitution_order / side;
constexpr int threads = tiled_substitution_order;
constexpr int warps = threads / warp_size;

// The tiles before column k of a triangle with so many columns.
constexpr int tiles_before(int k, int tiles) { return k * tiles - k * (k - 1) / 2; }

// Each tile is transposed, and none is conjugated. What lies beyond the strict triangle is undefined.
template <typename E>
struct TiledTriangle {
    Divisor<E> diagonal[tiled_substitution_order];
    Factor<E> tile[tiles_before(most_tiles, most_tiles)];  // by columns
};

#if __CUDA_ARCH__ >= 900

constexpr int lanes_in_row = 4;

// The whole block calls this. The warps share each column of tiles, and a lane copies two entries of a tile. Eight
// lanes read neighbours in memory. With one warp to a scheduler each instruction counts, so the addresses go by steps.
template <typename E>
__device__ void load(const Coefficients<E>& system, int tiles, TiledTriangle<E>& triangle) {
    using R = RealOf<E>;
    const int sign = system.downwards ? 1 : -1;
    const Index down = sign * (system.transposed ? system.a.ld : 1);
    const Index across = sign * (system.transposed ? 1 : system.a.ld);
    const E* const corner = &system.a(system.reorder(0), system.reorder(0));
#pragma unroll
    for (int half = 0; half < 2; ++half) {
        const int line = lane() / side + half * lanes_in_row;
        const int i = system.transposed ? line : lane() % side;
        const int j = system.transposed ? lane() % side : line;
        const E* source = corner + (warp() * side + i) * down + j * across;
        Factor<E>* column = triangle.tile + warp();
#pragma unroll 1
        for (int k = 0; k + warp() < tiles; ++k) {
            const int rows = system.size() - (k + warp()) * side - i;  // from the lane's first one down
#pragma unroll
            for (int t = 0; t < most_tiles; t += warps) {
                if (t * side >= rows || (t + warp()) * side + i <= j) continue;
                const auto* const parts = reinterpret_cast<const R*>(source + t * side * down);
#pragma unroll
                for (int p = 0; p < Factor<E>::parts; ++p)
                    __pipeline_memcpy_async(&column[t].part[p](j, i), parts + p, sizeof(R));
            }
            column += tiles - k;
            source += side * (down + across);
        }
    }
    __pipeline_commit();
    if (const int i = threadIdx.x; !system.unit && i < system.size())
        triangle.diagonal[system.reorder(i)] = Divisor<E>::of(system.a(i, i));
    __pipeline_wait_prior(0);
    __syncthreads();  // every warp needs the whole triangle
}

// A lane's entries in its warp's right-hand sides, from the first unknown that is not yet solved.
template <typename E>
class Unknowns {
public:
    __device__ Unknowns(const Coefficients<E>& system, const RightHandSides<E>& b, Index first)
        : step_((system.downwards ? lanes_in_row : -lanes_in_row) * b.row_step), conjugated_(system.conjugated) {
#pragma unroll
        for (int h = 0; h < 2; ++h) {
            const Index rhs = first + lane() / lanes_in_row + h * side;
            next_[h] = &b(system.reorder(lane() % lanes_in_row), rhs);
            left_[h] = rhs < b.count ? system.size() - lane() % lanes_in_row : 0;
        }
    }

    __device__ Fragment<double> load(int t) const {
        StoredFragment<E> x;
        for_each_entry<E>([&](int, int, int h, int e) {
            const int k = 2 * t + e;
            x.set(h, e, conjugate_if(conjugated_, k * lanes_in_row < left_[h] ? next_[h][k * step_] : E{}));
        });
        return x.template widened<double>();
    }

    __device__ void store_and_advance(const Fragment<double>& x) {
        for_each_entry<E>([&](int, int, int h, int e) {
            const E entry = conjugate_if(conjugated_, entry_of<E>(x, h, e));
            if (left_[h] > 0) *next_[h] = entry;
            next_[h] += step_;
            left_[h] -= lanes_in_row;
        });
    }

private:
    E* next_[2];
    int left_[2];
    Index step_;
    bool conjugated_;
};

template <typename E>
__device__ E coefficient(Factor<E>& tile, int i, int j) {
    if constexpr (Factor<E>::parts == 1) {
        return tile.part[0](i, j);
    } else {
        return {tile.part[0](i, j), tile.part[1](i, j)};
    }
}

// With a tile on the diagonal, in the precision of memory.
template <bool unit, typename E>
__device__ Fragment<double> solve_fragment(const Fragment<double>& b, Factor<E>& tile, const Divisor<E>* diagonal) {
    constexpr int lanes = lanes_in_row;
    const int own = lane() % lanes;
    const Divisor<E> divisors[2] = {diagonal[own], diagonal[own + lanes]};
    E x[2][2];
    for_each_entry<E>([&](int, int, int h, int e) { x[h][e] = entry_of<E>(b, h, e); });
#pragma unroll
    for (int j = 0; j < side; ++j) {
#pragma unroll
        for (int h = 0; h < fragment_rows<E> / side; ++h) {
            E& candidate = x[h][j / lanes];
            const E quotient = unit ? candidate : divisors[j / lanes].divide(candidate);
            if (own == j % lanes) candidate = quotient;
            if (j + 1 == side) continue;
            const E solved = from_lane(quotient, lane() - own + j % lanes);
#pragma unroll
            for (int e = (j + 1) / lanes; e < 2; ++e) {
                E reduced = x[h][e];
                add_product(reduced, coefficient(tile, j, own + e * lanes), -solved);
                x[h][e] = own + e * lanes > j ? reduced : x[h][e];
            }
        }
    }
    StoredFragment<E> solution;
    for_each_entry<E>([&](int, int, int h, int e) { solution.set(h, e, x[h][e]); });
    return solution.template widened<double>();
}

#endif

// conj(A) x = b is solved as A conj(x) = conj(b).
template <typename E, bool unit>
__global__ void __launch_bounds__(threads, 1)
    solve_tiles([[maybe_unused]] const Coefficients<E> system, [[maybe_unused]] const RightHandSides<E> b) {
#if __CUDA_ARCH__ >= 900
    extern __shared__ uint4 memory[];
    auto& triangle = *reinterpret_cast<TiledTriangle<E>*>(memory);
    const int tiles = (system.size() + side - 1) / side;
    const Index first = (Index{blockIdx.x} * warps + warp()) * fragment_rows<E>;
    Unknowns<E> unknowns(system, b, first);

    await_earlier_kernels();
    Fragment<double> x[most_tiles];
#pragma unroll
    for (int t = 0; t < most_tiles; ++t) x[t] = unknowns.load(t);
    load(system, tiles, triangle);
    if (first >= b.count) return;

    Factor<E>* column = triangle.tile;
    Fragment<double> solved = solve_fragment<unit>(x[0], *column, triangle.diagonal);
#pragma unroll 1
    for (int k = 1; k < tiles; ++k) {
        unknowns.store_and_advance(solved);
        const Fragment<double> negated{{{-solved.at[0][0], -solved.at[0][1]}, {-solved.at[1][0], -solved.at[1][1]}}};
#pragma unroll
        for (int t = 1; t < most_tiles; ++t) {
            if (t % tuning::substitution_products_at_once == 0 && k + t > tiles) break;
            x[t - 1] = x[t];
            add_product(x[t - 1], negated, column[min(t, tiles - k)]);  // beyond the last tile, it goes unused
        }
        column += tiles - k + 1;
        solved = solve_fragment<unit>(x[0], *column, triangle.diagonal + k * side);
    }
    unknowns.store_and_advance(solved);
#endif
}

}  // namespace
}  // namespace substitution

template <typename E>
void substitution::solve_in_tiles(device::Queue& queue, const Coefficients<E>& system, const RightHandSides<E>& b) {
    const auto tiles = static_cast<int>(ceil_div(system.a.rows, side));
    const std::size_t bytes = offsetof(TiledTriangle<E>, tile) + tiles_before(tiles, tiles) * sizeof(Factor<E>);
    const auto kernel = system.unit ? solve_tiles<E, true> : solve_tiles<E, false>;
    allow_shared_bytes(kernel, sizeof(TiledTriangle<E>));
    launch(queue, {ceil_div(b.count, warps * fragment_rows<E>), threads, 1, bytes}, kernel, system, b);
}

#define TANDEM_INSTANTIATE(T)                                                                   \
    template void substitution::solve_in_tiles(device::Queue&, const Coefficients<Element<T>>&, \
                                               const RightHandSides<Element<T>>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::kernels
