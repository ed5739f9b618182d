// The steps between the large products of the reduction to band form (device/band.hpp). Latency bounds them all.
//
// A pair is completed in two launches. Both W and the next panel lose a product with [V L], so the first makes the two
// factors, two blocks for each column. The second forms both products in one pass over [V L], a block for a few rows.
// Its warps differ in their product, and in their rows or their half of the sum.
#include "common/fragment.cuh"
#include "common/pack.cuh"
#include "common/warp.cuh"
#include "device/band.hpp"
#include "runtime/scratch.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int widest = device::bulge_order;
constexpr int side = fragment_columns;
constexpr int across = widest / side;
constexpr int factor_threads = widest * warp_size;
constexpr int product_threads = 4 * warp_size;
static_assert(widest == warp_size);

template <typename E>
__global__ void __launch_bounds__(tuning::pass_threads)
    reverse(const int width, const MatrixRef<const E> l, const MatrixRef<E> r) {
    const Index i = Index{blockIdx.x} * tuning::pass_threads + threadIdx.x;
    const int j = blockIdx.y;
    await_earlier_kernels();
    if (i < r.rows) r(i, j) = l(i, device::partner_of(j, static_cast<int>(r.cols), width));
}

// 32 rows of a factor.
template <typename E>
struct Square {
    __device__ void set(int i, int j, E value) { at[i / side][j / side].set(i % side, j % side, value); }

    Factor<E> at[across][across];
};

// W = Y - [V L] for_w, and the next panel loses [V L] for_next + W last. Zeros fill the squares up.
template <typename E>
struct Pair {
    constexpr int width() const { return static_cast<int>(w.cols); }
    constexpr int depth() const { return static_cast<int>(l.cols); }
    constexpr int squares() const { return (depth() + widest - 1) / widest; }
    constexpr Square<E>* for_w() const { return factors; }
    constexpr Square<E>* for_next() const { return factors + squares(); }
    constexpr Square<E>* last() const { return factors + 2 * squares(); }

    MatrixRef<E> l;  // [V L]
    MatrixRef<E> w;
    MatrixRef<E> next;
    Square<E>* factors;
};

// Column j of the factors, but for their first panel of rows.
template <typename E>
__device__ void copy_known(MatrixRef<const E> products, const Pair<E>& pair, int j) {
    const int width = pair.width();
    const auto top = [&](int k) { return j < pair.next.cols ? conj(pair.l(j, k)) : E{}; };
    for (int k = threadIdx.x; k < pair.squares() * widest; k += factor_threads) {
        if (k < widest) pair.last()->set(k, j, k < width ? top(k) : E{});
        if (k < width) continue;
        const int partner = device::partner_of(k - width, pair.depth() - width, width);
        const E weight = k < pair.depth() && j < width ? products(partner, j) : E{};
        const E entry = k < pair.depth() ? top(width + partner) : E{};
        pair.for_w()[k / widest].set(k % widest, j, weight);
        pair.for_next()[k / widest].set(k % widest, j, entry);
    }
}

// V's weights in W's column j, and from the top of that column, row j of for_next. Warp i finds weight i, and sums a
// share of the top.
template <typename E>
__device__ void find_new(MatrixRef<const E> products, const Pair<E>& pair, int j) {
    constexpr int batch = tuning::pair_bytes_in_flight / (3 * sizeof(E));
    __shared__ E shares[widest][warp_size];
    const int width = pair.width();
    const int gathered = pair.depth() - width;
    const int i = min(warp(), width - 1);
    const int k = min(lane(), width - 1);
    const int row = min(Index{k}, pair.l.rows - 1);
    if (j >= width) {
        if (threadIdx.x < width) pair.for_w()->set(threadIdx.x, j, E{});
        return;
    }

    const E whole = conj(products(gathered + j, i));
    const E of_v = pair.l(row, i);
    const E of_y = pair.w(row, j);
    E correction{};
    E share{};
#pragma unroll 1
    for (int first = 0; first < gathered; first += batch * width) {
        Array<E, batch> weights, of_u, of_l;
#pragma unroll
        for (int b = 0; b < batch; ++b) {
            const int panel = min(first + b * width, gathered - width);
            weights[b] = products(gathered - width - panel + k, j);
            of_u[b] = products(panel + k, i);
            of_l[b] = pair.l(row, width + panel + i);
        }
#pragma unroll
        for (int b = 0; b < batch; ++b) {
            const E weight = lane() < width && first + b * width < gathered ? weights[b] : E{};
            add_product(correction, conj(of_u[b]), weight);
            add_product(share, of_l[b], from_lane(weight, i));
        }
    }
    const E weight = (whole - sum_of_run(correction, warp_size)) * RealOf<E>{0.5};
    add_product(share, of_v, weight);
    if (lane() == 0 && warp() < width) pair.for_w()->set(i, j, weight);
    shares[warp()][lane()] = warp() < width ? share : E{};
    __syncthreads();  // the first warp adds up the shares

    if (warp() > 0) return;
    E sum{};
#pragma unroll
    for (int other = 0; other < widest; ++other) sum = sum + shares[other][lane()];
    pair.for_next()->set(j, lane(), lane() < pair.next.cols ? conj(of_y - sum) : E{});
}

template <typename E>
__global__ void __launch_bounds__(factor_threads, 1)
    make_factors(const MatrixRef<const E> products, const Pair<E> pair) {
    await_earlier_kernels();
    blockIdx.y == 0 ? find_new(products, pair, blockIdx.x) : copy_known(products, pair, blockIdx.x);
}

// Beyond A it repeats the last row or column, which meet zeros or are not stored.
template <typename E>
__device__ StoredFragment<E> load(MatrixRef<E> a, int top, int left) {
    StoredFragment<E> x;
    for_each_entry<E>([&](int row, int col, int h, int e) {
        x.set(h, e, a(min(top + row, static_cast<int>(a.rows) - 1), min(left + col, static_cast<int>(a.cols) - 1)));
    });
    return x;
}

// Stores x - sum as that fragment of A, and returns it.
template <typename E, typename A>
__device__ StoredFragment<E> store_difference(StoredFragment<E> x, const Fragment<A>& sum, MatrixRef<E> a, int top,
                                              int left) {
    for_each_entry<E>([&](int row, int col, int h, int e) {
        const bool exists = top + row < a.rows && left + col < a.cols;
        const E entry = exists ? entry_of<E>(x.template widened<A>(), h, e) - entry_of<E>(sum, h, e) : E{};
        if (exists) a(top + row, left + col) = entry;
        x.set(h, e, entry);
    });
    return x;
}

template <typename E, typename A>
__device__ void add_square(Fragment<A> (&sums)[across], MatrixRef<E> l, int top, int left, const Square<E>& factor) {
    StoredFragment<E> x[across];
#pragma unroll
    for (int k = 0; k < across; ++k) x[k] = load(l, top, left + k * side);
#pragma unroll
    for (int k = 0; k < across; ++k) {
#pragma unroll
        for (int c = 0; c < across; ++c) add_product(sums[c], x[k].template widened<A>(), factor.at[k][c]);
    }
}

// A block has one fragment's rows and cuts its sums in two parts, or it has two fragments' rows.
template <typename E, typename A, int parts>
__global__ void __launch_bounds__(product_threads, sizeof(E) > 8 ? 2 : 3) subtract_products(const Pair<E> pair) {
    constexpr int down = 2 / parts;
    constexpr int each = across / (2 * parts);
    __shared__ Fragment<A> partial[down][2][parts][across][warp_size];
    const int rows = warp() % down;
    const int role = warp() / down;  // a product and a part at first, and then some of the columns
    const int top = (blockIdx.x * down + rows) * fragment_rows<E>;
    const bool has_next = pair.next.cols > 0;
    await_earlier_kernels();

    Fragment<A> sums[across]{};
    const Square<E>* const factor = role % 2 == 0 ? pair.for_w() : pair.for_next();
    const int squares = role % 2 == 0 || has_next ? pair.squares() : 0;
#pragma unroll 1
    for (int s = role / 2; s < squares; s += parts) add_square(sums, pair.l, top, s * widest, factor[s]);
    StoredFragment<E> y[each];
    StoredFragment<E> next[each];
#pragma unroll
    for (int c = 0; c < each; ++c) {
        y[c] = load(pair.w, top, (role * each + c) * side);
        next[c] = load(has_next ? pair.next : pair.l, top, (role * each + c) * side);
    }
#pragma unroll
    for (int c = 0; c < across; ++c) partial[rows][role % 2][role / 2][c][lane()] = sums[c];
    __syncthreads();  // a fragment's sums come from other warps

    const auto sum_of = [&](int product, int c) {
        const auto& of = partial[rows][product];
        return parts == 1 ? of[0][c][lane()] : of[0][c][lane()] + of[parts - 1][c][lane()];
    };
    auto& w = partial[rows][0][0];
#pragma unroll
    for (int c = 0; c < each; ++c) {
        const int own = role * each + c;
        w[own][lane()] = store_difference(y[c], sum_of(0, own), pair.w, top, own * side).template widened<A>();
    }
    __syncthreads();  // the next panel needs all of W's columns

#pragma unroll
    for (int c = 0; c < each; ++c) {
        const int own = role * each + c;
        Fragment<A> sum = sum_of(1, own);
#pragma unroll
        for (int k = 0; k < across; ++k) add_product(sum, w[k][lane()], pair.last()->at[k][own]);
        store_difference(next[c], sum, pair.next, top, own * side);
    }
}

template <typename A, typename E>
void launch_products(device::Queue& queue, const Pair<E>& pair) {
    const Index fragments = ceil_div(pair.l.rows, fragment_rows<E>);
    if (fragments <= tuning::pair_halved_blocks_per_multiprocessor * current_gpu().multiprocessors)
        return launch(queue, {fragments, product_threads}, subtract_products<E, A, 2>, pair);
    launch(queue, {ceil_div(fragments, 2), product_threads}, subtract_products<E, A, 1>, pair);
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::reverse_panels(Queue& queue, Index width, DeviceMatrixIn<T> l, DeviceMatrix<T> r) {
    using namespace kernels;
    if (r.empty()) return;
    launch(queue, {ceil_div(r.rows, kernels::tuning::pass_threads), kernels::tuning::pass_threads, r.cols},
           reverse<Element<T>>, static_cast<int>(width), to_kernel(l), to_kernel(r));
}

template <Scalar T>
void device::complete_pair(Queue& queue, DeviceMatrixIn<T> products, DeviceMatrix<T> l, DeviceMatrix<T> next) {
    using namespace kernels;
    using E = Element<T>;
    const Range known{0, products.rows};
    Pair<E> pair{to_kernel(l.columns(known)), to_kernel(l.columns({known.end, l.cols})), to_kernel(next), nullptr};
    const Scratch scratch(queue, (2 * pair.squares() + 1) * sizeof(Square<E>));
    pair.factors = scratch.data<Square<E>>();
    launch(queue, {widest, factor_threads, 2}, make_factors<E>, to_kernel(products), pair);
    current_gpu().sums_in_double ? launch_products<double>(queue, pair) : launch_products<RealOf<E>>(queue, pair);
}

#define TANDEM_INSTANTIATE(T)                                                                   \
    template void device::reverse_panels<T>(Queue&, Index, DeviceMatrixIn<T>, DeviceMatrix<T>); \
    template void device::complete_pair<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrix<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
