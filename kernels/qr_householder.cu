// Settles a QR leaf: moves an accepted proposal into place, or runs Householder's algorithm column by column.
//
// Each block of a cooperative grid owns a slab of rows, in shared memory if it fits there. The first has the top square.
// A column costs one pass over the slab and one exchange. In the pass a warp applies the last reflector to its columns,
// and forms their dot products with the next one, x. The norm is among these, and so is V^H V, from which T comes. Each
// block scales its part of x by a power of two of its own. After the exchange all add the parts in the same order, and
// so find the same reflector. The exchange's latency bounds the speed, or memory does if the slabs do not fit.
#include <cooperative_groups.h>

#include "qr_leaf.cuh"
#include "scaled_sum.cuh"

namespace tandem {
namespace kernels::qr {
namespace {

constexpr int teams = threads / widest;  // each adds up some of the blocks' parts
constexpr int batch = tuning::qr_rows_in_flight;

static_assert(tuning::qr_least_slab_rows >= widest);

// In scratch. Columns use the two halves of each array in turn, since a block may be one column ahead of another.
template <typename E>
struct Exchange {
    E gram[widest][widest];  // V^H V above the diagonal, by rows
    E row[2][widest];        // the row that crosses x on the diagonal
    E dots[2][tuning::qr_most_slabs][widest];
    int exponents[2][tuning::qr_most_slabs];
};

template <typename E>
struct Leaf {
    const device::Verdict* verdict;
    MatrixRef<E> top;
    MatrixRef<E> t;
    MatrixRef<E> a;
    VectorRef<E> tau;
    MatrixRef<E> v;
    Exchange<E>* exchange;
    int slab_rows;
    bool in_shared;
    int headroom;  // x is scaled down by so many more bits, which keeps its norm near 1 as a reflector's is
};

// Below the diagonal v = (x shrink) inverse_pivot, in that order, since the two factors' product may overflow.
template <typename E>
struct Reflector {
    E tau;
    E inverse_pivot;
    RealOf<E> beta;
    RealOf<E> shrink;
};

template <typename E>
struct Shared {
    ScaledSum<E> sums[teams][widest];
    E weights[widest];  // the reflector adds v times this to each later column
    Reflector<E> reflector;
    int exponents[warps];
};

// A block's rows. Those of the first block are numbered as in the leaf.
template <typename E>
struct Slab : MatrixRef<E> {
    // The row in which column j meets the diagonal, negative if that is above this slab.
    __device__ int diagonal(int j) const { return blockIdx.x == 0 ? j : -1; }
};

template <typename E>
__device__ Slab<E> slab_of(MatrixRef<E> a, int slab_rows) {
    const Index first = Index{blockIdx.x} * slab_rows;
    return {{a.data + first, min(Index{slab_rows}, a.rows - first), a.cols, a.ld}};
}

// store(i, l, load(i, l)) for the whole slab, with many loads in flight.
template <typename E, typename Load, typename Store>
__device__ void move(const Slab<E>& slab, Load load, Store store) {
#pragma unroll 1
    for (int first = lane(); first < slab.rows; first += batch * warp_size) {
        Array<E, batch * columns_per_warp> held;
        const auto for_each = [&](auto action) {
#pragma unroll
            for (int k = 0; k < batch * columns_per_warp; ++k) {
                const int i = first + k % batch * warp_size;
                const int l = warp() + k / batch * warps;
                if (i < slab.rows && l < slab.cols) action(i, l, held[k]);
            }
        };
        for_each([&](int i, int l, E& x) { x = load(i, l); });
        for_each(store);
    }
}

template <typename E>
__device__ E expanded(E entry, int i, int diagonal) {
    return i > diagonal ? entry : from_real<E>(i == diagonal ? 1 : 0);
}

template <typename E>
__device__ void commit(const Leaf<E>& leaf, const Slab<E>& a, const Slab<E>& v) {
    const int top_rows = blockIdx.x == 0 ? static_cast<int>(a.cols) : 0;
    move(
        a, [&](int i, int l) { return i < top_rows ? leaf.top(i, l) : v(i, l); },
        [&](int i, int l, E x) {
            a(i, l) = x;
            if (i < top_rows) v(i, l) = expanded(x, i, l);
        });
    if (threadIdx.x < top_rows) leaf.tau[threadIdx.x] = leaf.t(threadIdx.x, threadIdx.x);
}

// Turns column j - 1 into its reflector and applies that to column j. Returns the exponent of this slab's part of x.
template <typename E>
__device__ int advance(const Slab<E>& slab, int j, Shared<E>& shared) {
    const int diagonal = slab.diagonal(j - 1);
    int exponent = exponent_of(E{});
    for (int i = max(diagonal, 0) + threadIdx.x; i < slab.rows; i += threads) {
        E x = j < slab.cols ? slab(i, j) : E{};
        if (j > 0) {
            const Reflector<E>& h = shared.reflector;
            const E v = i == diagonal ? from_real<E>(1) : slab(i, j - 1) * h.shrink * h.inverse_pivot;
            slab(i, j - 1) = i == diagonal ? from_real<E>(h.beta) : v;
            if (j == slab.cols) continue;
            add_product(x, v, shared.weights[j]);
            slab(i, j) = x;
        }
        if (i > slab.diagonal(j)) exponent = max(exponent, exponent_of(x));
    }
    for (int bit = warp_size / 2; bit > 0; bit /= 2) exponent = max(exponent, from_partner(exponent, bit));
    if (lane() == 0) shared.exponents[warp()] = exponent;
    __syncthreads();
#pragma unroll
    for (const int other : shared.exponents) exponent = max(exponent, other);
    return exponent;
}

// Applies reflector j - 1 to the columns after j, and publishes this slab's part of x^H A.
template <typename E>
__device__ void sweep(const Leaf<E>& leaf, const Slab<E>& slab, int j, int exponent, const Shared<E>& shared) {
    using R = RealOf<E>;
    const R shrink = two_to_the<R>(-exponent);
    const R headroom = two_to_the<R>(-leaf.headroom);
    const int rows = static_cast<int>(slab.rows);
    const int last_diagonal = slab.diagonal(j - 1);
    const int diagonal = slab.diagonal(j);
    Array<E, columns_per_warp> dots{};
#pragma unroll 1
    for (int first = max(last_diagonal, 0) + lane(); first < rows; first += batch * warp_size) {
        Array<E, batch> v;
        Array<E, batch> x;
        Array<E, batch> entries[columns_per_warp];
#pragma unroll
        for (int r = 0; r < batch; ++r) {
            const int i = first + r * warp_size;
            v[r] = i < rows && j > 0 ? expanded(slab(i, j - 1), i, last_diagonal) : E{};
            x[r] = i < rows ? slab(i, j) * shrink * headroom : E{};
#pragma unroll
            for (int c = 0; c < columns_per_warp; ++c) {
                const int l = warp() + c * warps;
                entries[c][r] = i < rows && l < slab.cols ? slab(i, l) : E{};
            }
        }
#pragma unroll
        for (int c = 0; c < columns_per_warp; ++c) {
            const int l = warp() + c * warps;
            if (l >= slab.cols) break;
#pragma unroll
            for (int r = 0; r < batch; ++r) {
                const int i = first + r * warp_size;
                E entry = entries[c][r];
                if (l > j && j > 0 && i < rows) {
                    add_product(entry, v[r], shared.weights[l]);
                    slab(i, l) = entry;
                }
                if (i > diagonal) add_product(dots[c], conj(x[r]), l == j ? x[r] : entry);
                if (r == 0 && i == diagonal) leaf.exchange->row[j % 2][l] = entry;
            }
        }
    }
#pragma unroll
    for (int c = 0; c < columns_per_warp; ++c) dots[c] = sum_of_run(dots[c], warp_size);
#pragma unroll
    for (int c = 0; c < columns_per_warp; ++c) {
        if (lane() == c) leaf.exchange->dots[j % 2][blockIdx.x][warp() + c * warps] = dots[c];
    }
    if (threadIdx.x == 0) leaf.exchange->exponents[j % 2][blockIdx.x] = exponent;
}

// Adds up the slabs' parts, and finds reflector j as larfg does, and its weights.
template <typename E>
__device__ void reflect(const Leaf<E>& leaf, int j, Shared<E>& shared) {
    using R = RealOf<E>;
    Exchange<E>& exchange = *leaf.exchange;
    const int l = threadIdx.x % widest;
    const int team = threadIdx.x / widest;
    const bool concludes = team == 0 && l < leaf.a.cols;
    const E alpha = exchange.row[j % 2][j];
    const E crossing = concludes ? exchange.row[j % 2][l] : E{};

    auto dot = ScaledSum<E>::zero();
#pragma unroll 1
    for (int first = team; first < gridDim.x; first += batch * teams) {
        ScaledSum<E> parts[batch];
#pragma unroll
        for (int k = 0; k < batch; ++k) {
            const int block = first + k * teams;
            parts[k] = ScaledSum<E>::zero();
            if (block >= gridDim.x) continue;
            parts[k] = {exchange.dots[j % 2][block][l], exchange.exponents[j % 2][block] * (l == j ? 2 : 1)};
        }
#pragma unroll
        for (const ScaledSum<E>& part : parts) dot = dot + part;
    }
    shared.sums[team][l] = dot;
    __syncthreads();
    if (!concludes) return;

    ScaledSum<E> square = shared.sums[0][j];
#pragma unroll
    for (int other = 1; other < teams; ++other) {
        dot = dot + shared.sums[other][l];
        square = square + shared.sums[other][j];
    }

    // From here on, alpha and x are in units of 2^exponent.
    const int exponent = max(dot.exponent / (l == j ? 2 : 1), exponent_of(alpha));
    const R shrink = two_to_the<R>(-exponent);
    const R to_units = two_to_the<R>(square.exponent / 2 - exponent + leaf.headroom);
    const E head = alpha * shrink;
    const R beta = -copysign(sqrt(squared(head) + real_part(square.value) * to_units * to_units), real_part(head));
    const E pivot = head + from_real<E>(-beta);
    const bool identity = real_part(square.value) == 0 && imaginary_part(alpha) == 0;
    const Reflector<E> h = identity ? Reflector<E>{E{}, from_real<E>(1), real_part(alpha), 1}
                                    : Reflector<E>{-pivot * (1 / beta), reciprocal(pivot),
                                                   beta * two_to_the<R>(exponent), shrink};

    const E projection = crossing + conj(h.inverse_pivot) * to_units * dot.value;  // v^H A(:, l)
    shared.weights[l] = identity ? E{} : -conj(h.tau) * projection;
    if (l == j) shared.reflector = h;
    if (blockIdx.x != 0) return;
    if (l == j) leaf.tau[j] = h.tau;
    if (l < j) exchange.gram[l][j] = identity ? E{} : conj(projection);
}

// The recurrence of triangular_factor.cu, with a few rows of T for each warp.
template <typename E>
__device__ void form_t(const Leaf<E>& leaf) {
    const int order = static_cast<int>(leaf.t.rows);
    Array<E, rows_per_lane> sums[columns_per_warp] = {};
#pragma unroll
    for (int slot = 0; slot < rows_per_lane; ++slot) {
#pragma unroll 1
        for (int j = slot * warp_size; j < min((slot + 1) * warp_size, order); ++j) {
            const E tau = leaf.tau[j];
            Array<E, rows_per_lane> gram;
#pragma unroll
            for (int s = slot; s < rows_per_lane; ++s) {
                const int l = lane() + s * warp_size;
                gram[s] = l > j && l < order ? leaf.exchange->gram[j][l] : E{};
            }
#pragma unroll
            for (int c = 0; c < columns_per_warp; ++c) {
                const int i = warp() + c * warps;
                const E sum = from_lane(sums[c][slot], j % warp_size);
                const E entry = i < j ? -tau * sum : (i == j ? tau : E{});
#pragma unroll
                for (int s = slot; s < rows_per_lane; ++s) add_product(sums[c][s], entry, gram[s]);
                if (lane() == 0 && i < order) leaf.t(i, j) = entry;
            }
        }
    }
}

template <typename E>
__global__ void __launch_bounds__(threads, 1) settle(const __grid_constant__ Leaf<E> leaf) {
    extern __shared__ __align__(pack_bytes) std::byte room[];
    __shared__ Shared<E> shared;
    const Slab<E> a = slab_of(leaf.a, leaf.slab_rows);
    const Slab<E> v = slab_of(leaf.v, leaf.slab_rows);
    if (*leaf.verdict == device::accepted) return commit(leaf, a, v);

    const Slab<E> slab = leaf.in_shared ? Slab<E>{{reinterpret_cast<E*>(room), a.rows, a.cols, leaf.slab_rows}} : a;
    if (leaf.in_shared) {
        move(
            a, [&](int i, int l) { return a(i, l); }, [&](int i, int l, E x) { slab(i, l) = x; });
    }
    for (int j = 0;; ++j) {
        __syncthreads();
        const int exponent = advance(slab, j, shared);
        if (j == a.cols) break;
        sweep(leaf, slab, j, exponent, shared);
        if (gridDim.x == 1) {
            __syncthreads();
        } else {
            cooperative_groups::this_grid().sync();
        }
        reflect(leaf, j, shared);
    }
    move(
        a, [&](int i, int l) { return slab(i, l); },
        [&](int i, int l, E x) {
            if (leaf.in_shared) a(i, l) = x;
            v(i, l) = expanded(x, i, slab.diagonal(l));
        });
    if (blockIdx.x == 0) form_t(leaf);
}

// Lets the kernel have all the shared memory that a block can get on the current device, and returns the slab's share.
template <typename E>
std::size_t room_for_slab() {
    thread_local int known_device = -1;
    thread_local int bytes = 0;
    if (const int current = device::current_device(); current != known_device) {
        constexpr const char* action = "reserving shared memory";
        cudaFuncAttributes kernel{};
        check(cudaFuncGetAttributes(&kernel, settle<E>), action);
        check(cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, current), action);
        bytes -= static_cast<int>(kernel.sharedSizeBytes);
        check(cudaFuncSetAttribute(settle<E>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes), action);
        known_device = current;
    }
    return bytes;
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::settle_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau,
                       DeviceMatrix<T> v) {
    using namespace kernels;
    using E = Element<T>;
    const Index most_slabs = std::min(current_gpu().multiprocessors, tuning::qr_most_slabs);
    const Index slab_rows = round_up(ceil_div(a.rows, most_slabs), tuning::qr_least_slab_rows);
    const std::size_t slab_bytes = slab_rows * a.cols * sizeof(E);
    const Scratch scratch(queue, sizeof(qr::Exchange<E>));
    qr::Leaf<E> leaf{.verdict = proposal.verdict.data,
                     .top = to_kernel(proposal.top),
                     .t = to_kernel(proposal.t),
                     .a = to_kernel(a),
                     .tau = to_kernel(tau),
                     .v = to_kernel(v),
                     .exchange = scratch.data<qr::Exchange<E>>(),
                     .slab_rows = static_cast<int>(slab_rows),
                     .in_shared = slab_bytes <= qr::room_for_slab<E>(),
                     .headroom = static_cast<int>(std::bit_width(static_cast<std::size_t>(a.rows))) / 2 + 2};
    void* arguments[] = {&leaf};
    check(cudaLaunchCooperativeKernel(qr::settle<E>, static_cast<unsigned>(ceil_div(a.rows, slab_rows)), qr::threads,
                                      arguments, leaf.in_shared ? slab_bytes : 0, queue.state().stream),
          "launching a kernel");
}

#define TANDEM_INSTANTIATE(T) \
    template void device::settle_qr<T>(Queue&, const QrProposal<T>&, DeviceMatrix<T>, DeviceVector<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
