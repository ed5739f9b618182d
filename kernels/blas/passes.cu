// Single passes over a matrix: copies, transposes, scaling and extremes. Memory bandwidth bounds them all.
//
// Consecutive threads always touch consecutive rows. An element-wise pass gives each block a patch whose shape follows
// the matrix's; a transpose takes square tiles through shared memory; a column's extreme takes one block.
#include <limits>

#include "common/element.cuh"
#include "common/reduce.cuh"
#include "device/operations.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::pass_threads;

// A block takes its patch in rounds of one element for each thread.
constexpr int rounds = tuning::pass_elements_per_thread;
constexpr int patch_size = threads * rounds;

// target(i, j) = value(i, j) within the part. A patch is 2^height_log2 rows high.
template <typename E, typename Value>
__global__ void __launch_bounds__(threads)
    fill_patch(const MatrixRef<E> target, const Part part, const Value value, const int height_log2) {
    const int height = 1 << height_log2;
    const auto patches_down = static_cast<unsigned>((target.rows + height - 1) >> height_log2);
    const Index top = Index{blockIdx.x % patches_down} << height_log2;
    const Index left = Index{blockIdx.x / patches_down} * (patch_size >> height_log2);
    const auto for_each_element = [&](auto visit) {
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const int place = round * threads + threadIdx.x;
            const Index i = top + (place & (height - 1));
            const Index j = left + (place >> height_log2);
            if (i < target.rows && j < target.cols && lies_in(part, i, j)) visit(round, i, j);
        }
    };

    await_earlier_kernels();
    E values[rounds]{};
    for_each_element([&](int round, Index i, Index j) { values[round] = value(i, j); });
    for_each_element([&](int round, Index i, Index j) { target(i, j) = values[round]; });
}

template <typename E, typename Value>
void fill(device::Queue& queue, MatrixRef<E> target, Part part, Value value) {
    if (target.rows <= 0 || target.cols <= 0) return;
    const int height = power_of_two(target.rows, 1, patch_size);
    const Index patches = ceil_div(target.rows, height) * ceil_div(target.cols, patch_size / height);
    launch(queue, {patches, threads}, fill_patch<E, Value>, target, part, value,
           std::countr_zero(static_cast<unsigned>(height)));
}

template <typename E>
struct Copied {
    MatrixRef<const E> source;

    __device__ E operator()(Index i, Index j) const { return source(i, j); }
};

template <typename E>
struct FromReal {
    MatrixRef<const RealOf<E>> source;

    __device__ E operator()(Index i, Index j) const { return from_real<E>(source(i, j)); }
};

template <typename E>
struct Reflectors {
    MatrixRef<const E> a;

    __device__ E operator()(Index i, Index j) const { return i > j ? a(i, j) : from_real<E>(i == j ? 1 : 0); }
};

template <typename E>
struct DiagonalMatrix {
    E diagonal;

    __device__ E operator()(Index i, Index j) const { return i == j ? diagonal : from_real<E>(0); }
};

template <typename E>
struct Scaled {
    MatrixRef<E> a;
    RealOf<E> factor;

    __device__ E operator()(Index i, Index j) const { return a(i, j) * factor; }
};

template <typename E>
struct DividedRows {
    MatrixRef<E> a;
    VectorRef<const RealOf<E>> divisors;

    __device__ E operator()(Index i, Index j) const { return a(i, j) / divisors[i]; }
};

template <typename E>
struct ScaledHermitian {
    MatrixRef<E> a;
    RealOf<E> factor;

    __device__ E operator()(Index i, Index j) const {
        return (i == j ? from_real<E>(real_part(a(i, j))) : a(i, j)) * factor;
    }
};

// A square tile in shared memory. The padding puts a row's elements, like a column's, in different banks.
template <typename E>
struct Tile {
    static constexpr int size = warp_size;
    E columns[size][size + 1];

    // Calls visit(r, c) for this thread's share of the tile at (top, left) that lies in A's named part.
    template <typename Visit>
    __device__ static void for_each(Index rows, Index cols, Part part, Index top, Index left, Visit visit) {
        const int r = threadIdx.x % size;
#pragma unroll
        for (int first = 0; first < size; first += threads / size) {
            const int c = first + threadIdx.x / size;
            if (top + r < rows && left + c < cols && lies_in(part, top + r, left + c)) visit(r, c);
        }
    }

    template <typename Source>
    __device__ void load(MatrixRef<Source> a, Part part, Index top, Index left) {
        for_each(a.rows, a.cols, part, top, left, [&](int r, int c) { columns[c][r] = a(top + r, left + c); });
    }

    __device__ void store_transposed(MatrixRef<E> a, Part part, Index top, Index left, bool conjugated) const {
        for_each(a.rows, a.cols, part, top, left,
                 [&](int r, int c) { a(top + r, left + c) = conjugate_if(conjugated, columns[r][c]); });
    }

    // Each entry of this tile becomes combine(itself, its mirror image).
    template <typename Combine>
    __device__ void store_combined(MatrixRef<E> a, Index top, Index left, const Tile& mirror, Combine combine) const {
        for_each(a.rows, a.cols, Part::all, top, left,
                 [&](int r, int c) { a(top + r, left + c) = combine(columns[c][r], mirror.columns[r][c]); });
    }
};

template <bool conjugated>
struct Transposed {
    template <typename E>
    __device__ E operator()(E /*own*/, E mirror) const {
        return conjugated ? conj(mirror) : mirror;
    }
};

// The sum could overflow, so the halves are added.
struct HermitianPart {
    template <typename E>
    __device__ E operator()(E own, E mirror) const {
        return own * RealOf<E>{0.5} + conj(mirror) * RealOf<E>{0.5};
    }
};

template <typename E>
__global__ void __launch_bounds__(threads)
    transpose_tile(const MatrixRef<const E> source, const MatrixRef<E> target, const Part part, const bool conjugated) {
    __shared__ Tile<E> tile;
    const auto tiles_down = static_cast<unsigned>(ceil_div(target.rows, Tile<E>::size));
    const Index top = Index{blockIdx.x % tiles_down} * Tile<E>::size;
    const Index left = Index{blockIdx.x / tiles_down} * Tile<E>::size;
    await_earlier_kernels();
    tile.load(source, mirrored(part), left, top);
    __syncthreads();
    tile.store_transposed(target, part, top, left, conjugated);
}

// Block (i, d) combines tile (i, i + d), wrapped around, with its mirror image. With d up to half the count of tiles
// that meets every pair, and at exactly half it meets each twice.
template <typename E, typename Combine>
__global__ void __launch_bounds__(threads) combine_tiles(const MatrixRef<E> a) {
    __shared__ Tile<E> first;
    __shared__ Tile<E> second;
    const Index top = Index{blockIdx.x} * Tile<E>::size;
    const Index left = Index{(blockIdx.x + blockIdx.y) % gridDim.x} * Tile<E>::size;
    await_earlier_kernels();
    if (2 * blockIdx.y == gridDim.x && top > left) return;
    first.load(a, Part::all, top, left);
    second.load(a, Part::all, left, top);
    __syncthreads();
    first.store_combined(a, top, left, second, Combine{});
    if (top != left) second.store_combined(a, left, top, first, Combine{});
}

template <typename Combine, typename E>
void combine_with_mirror(device::Queue& queue, MatrixRef<E> a) {
    if (a.rows <= 0) return;
    const Index tiles = ceil_div(a.rows, Tile<E>::size);
    launch(queue, {tiles, threads, tiles / 2 + 1}, combine_tiles<E, Combine>, a);
}

// A magnitude, for which "adding" takes the larger.
template <typename R>
struct Largest {
    R size;

    __device__ static Largest of(R x) { return {isnan(x) ? std::numeric_limits<R>::infinity() : fabs(x)}; }
    __device__ friend Largest operator+(Largest a, Largest b) { return {fmax(a.size, b.size)}; }
};

// One for which "adding" takes the smaller, unless that is zero.
template <typename R>
struct Least {
    R size;

    __device__ static Least of(R x) { return {fabs(x)}; }
    __device__ friend Least operator+(Least a, Least b) {
        return {a.size == 0 || b.size == 0 ? a.size + b.size : fmin(a.size, b.size)};
    }
};

template <typename E, typename Size = Largest<RealOf<E>>>
__global__ void __launch_bounds__(threads)
    column_extreme(const MatrixRef<const E> a, const VectorRef<RealOf<E>> extremes, const Part part) {
    __shared__ Size shared[threads];
    const Index j = blockIdx.x;
    await_earlier_kernels();
    Size extreme{};
#pragma unroll 4
    for (Index i = (part == Part::lower ? j : 0) + threadIdx.x; i < (part == Part::upper ? j + 1 : a.rows);
         i += threads) {
        const E entry = a(i, j);
        extreme =
            extreme + Size::of(real_part(entry)) + Size::of(part != Part::all && i == j ? 0 : imaginary_part(entry));
    }
    extreme = sum_across_block(extreme, 1, shared);
    if (threadIdx.x == 0) extremes[j] = extreme.size;
}

// A block takes `height` rows, at most a warp's width, and its threads share the columns.
template <typename E>
__global__ void __launch_bounds__(threads)
    row_maximum(const MatrixRef<const E> a, const VectorRef<RealOf<E>> maxima, const int height) {
    using Size = Largest<RealOf<E>>;
    __shared__ Size shared[threads];
    const Index i = Index{blockIdx.x} * height + threadIdx.x % height;
    const Index cols = i < a.rows ? a.cols : 0;
    await_earlier_kernels();
    Size largest{};
#pragma unroll 8
    for (Index j = threadIdx.x / height; j < cols; j += threads / height)
        largest = largest + Size::of(real_part(a(i, j))) + Size::of(imaginary_part(a(i, j)));
    largest = sum_across_block(largest, height, shared);
    if (threadIdx.x < height && i < a.rows) maxima[i] = largest.size;
}

}  // namespace
}  // namespace kernels

namespace device {

using namespace kernels;

template <Scalar T>
void copy(Queue& queue, Op op, DeviceMatrixIn<T> source, DeviceMatrix<T> target, Part part) {
    using E = Element<T>;
    if (target.empty()) return;
    if (op == Op::none) return fill(queue, to_kernel(target), part, Copied<E>{to_kernel(source)});
    const Index tiles = ceil_div(target.rows, Tile<E>::size) * ceil_div(target.cols, Tile<E>::size);
    launch(queue, {tiles, threads}, transpose_tile<E>, to_kernel(source.corner(target.cols, target.rows)),
           to_kernel(target), part, op == Op::adjoint);
}

template <Scalar T>
void transpose_in_place(Queue& queue, DeviceMatrix<T> a, Op op) {
    op == Op::adjoint ? combine_with_mirror<Transposed<is_complex<T>>>(queue, to_kernel(a))
                      : combine_with_mirror<Transposed<false>>(queue, to_kernel(a));
}

template <Scalar T>
void take_hermitian_part(Queue& queue, DeviceMatrix<T> a) {
    combine_with_mirror<HermitianPart>(queue, to_kernel(a));
}

template <Scalar T>
void copy_real(Queue& queue, DeviceMatrixIn<Real<T>> source, DeviceMatrix<T> target) {
    fill(queue, to_kernel(target), Part::all, FromReal<Element<T>>{to_kernel(source)});
}

template <Scalar T>
void expand_reflectors(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrix<T> v) {
    fill(queue, to_kernel(v), Part::all, Reflectors<Element<T>>{to_kernel(a)});
}

template <Scalar T>
void hermitian_column_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest, Part triangle) {
    if (a.empty()) return;
    launch(queue, {a.cols, threads}, column_extreme<Element<T>>, to_kernel(a), to_kernel(largest), triangle);
}

template <Scalar T>
void column_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest) {
    if (a.empty()) return;
    launch(queue, {a.cols, threads}, column_extreme<Element<T>>, to_kernel(a), to_kernel(largest), Part::all);
}

template <Scalar T>
void column_minima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> least) {
    if (a.empty()) return;
    launch(queue, {a.cols, threads}, column_extreme<Element<T>, Least<Real<T>>>, to_kernel(a), to_kernel(least),
           Part::all);
}

template <Scalar T>
void row_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest) {
    if (a.empty()) return;
    // Where rows are few, a block takes only a memory sector of each column, so that the blocks still fill the GPU.
    const int height = power_of_two(a.rows / (4 * current_gpu().multiprocessors), 4, warp_size);
    launch(queue, {ceil_div(a.rows, height), threads}, row_maximum<Element<T>>, to_kernel(a), to_kernel(largest),
           height);
}

template <Scalar T>
void divide_rows(Queue& queue, DeviceVectorIn<Real<T>> divisors, DeviceMatrix<T> a) {
    fill(queue, to_kernel(a), Part::all, DividedRows<Element<T>>{to_kernel(a), to_kernel(divisors)});
}

template <Scalar T>
void set_diagonal_matrix(Queue& queue, Same<T> diagonal, DeviceMatrix<T> a, Part part) {
    fill(queue, to_kernel(a), part, DiagonalMatrix<Element<T>>{to_kernel(diagonal)});
}

template <Scalar T>
void scale_matrix(Queue& queue, Same<Real<T>> factor, DeviceMatrix<T> a) {
    fill(queue, to_kernel(a), Part::all, Scaled<Element<T>>{to_kernel(a), factor});
}

template <Scalar T>
void scale_hermitian(Queue& queue, Real<T> factor, DeviceMatrix<T> a, Part triangle) {
    fill(queue, to_kernel(a), triangle, ScaledHermitian<Element<T>>{to_kernel(a), factor});
}

#define TANDEM_INSTANTIATE(T)                                                                             \
    template void copy<T>(Queue&, Op, DeviceMatrixIn<T>, DeviceMatrix<T>, Part);                          \
    template void set_diagonal_matrix<T>(Queue&, T, DeviceMatrix<T>, Part);                               \
    template void scale_matrix<T>(Queue&, Real<T>, DeviceMatrix<T>);                                      \
    template void column_maxima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);                 \
    template void column_minima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);                 \
    template void row_maxima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);                    \
    template void divide_rows<T>(Queue&, DeviceVectorIn<Real<T>>, DeviceMatrix<T>);                       \
    template void transpose_in_place<T>(Queue&, DeviceMatrix<T>, Op);                                     \
    template void take_hermitian_part<T>(Queue&, DeviceMatrix<T>);                                        \
    template void copy_real<T>(Queue&, DeviceMatrixIn<Real<T>>, DeviceMatrix<T>);                         \
    template void expand_reflectors<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrix<T>);                       \
    template void hermitian_column_maxima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>, Part); \
    template void scale_hermitian<T>(Queue&, Real<T>, DeviceMatrix<T>, Part);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace device
}  // namespace tandem
