// Settles a QR leaf: moves an accepted proposal into place, or runs Householder's algorithm column by column.
//
// Each block of a cooperative grid owns a slab of rows (qr_slabs.cuh). A column costs one pass over the slabs and one
// exchange between the blocks (qr_exchange.cuh), whose latency bounds the speed while the slabs fit in registers.
// Beyond that, memory does.
#include <cooperative_groups.h>

#include "qr/slabs.cuh"

namespace tandem {
namespace kernels::qr {
namespace {

template <typename E>
struct Leaf {
    const device::Verdict* verdict;
    MatrixRef<E> top;
    MatrixRef<E> t;
    MatrixRef<E> a;
    VectorRef<E> tau;
    MatrixRef<E> v;
    Exchange<E>* exchange;
    Index slab_rows;
    int headroom;  // x is shrunk by so many more bits, so that its norm is at most 1 and x^H A cannot overflow

    __device__ MatrixRef<E> slab_of(MatrixRef<E> whole) const {
        const Index first = blockIdx.x * slab_rows;
        return {whole.data + first, min(slab_rows, whole.rows - first), whole.cols, whole.ld};
    }
};

template <typename E>
__device__ void commit(const Leaf<E>& leaf) {
    const MatrixRef<E> a = leaf.slab_of(leaf.a);
    const MatrixRef<E> v = leaf.slab_of(leaf.v);
    const int top_rows = blockIdx.x == 0 ? static_cast<int>(a.cols) : 0;
#pragma unroll 1
    for (int top = 0; top < a.rows; top += tuning::qr_patch_rows) {
        Patch<E> patch{top};
        patch.for_each(a, [&](int i, int l, E& entry) { entry = i < top_rows ? leaf.top(i, l) : v(i, l); });
        patch.for_each(a, [&](int i, int l, E entry) {
            a(i, l) = entry;
            if (i < top_rows) v(i, l) = expanded(entry, i, l);
        });
    }
    if (threadIdx.x < top_rows) leaf.tau[threadIdx.x] = leaf.t(threadIdx.x, threadIdx.x);
}

// The recurrence of triangular_factor.cu, with a few rows of T for each warp. Loads run a step ahead of their use.
template <typename E>
__device__ void form_t(const Leaf<E>& leaf) {
    const int order = static_cast<int>(leaf.t.rows);
    const auto gram_row = [&](int j) {
        Array<E, rows_per_lane> row;
#pragma unroll
        for (int r = 0; r < rows_per_lane; ++r) {
            const int l = lane() + r * warp_size;
            row[r] = l > j && l < order ? leaf.exchange->gram[j][l] : E{};
        }
        return row;
    };
    Array<E, rows_per_lane> sums[columns_per_warp] = {};
    Array<E, rows_per_lane> next = gram_row(0);
#pragma unroll
    for (int slot = 0; slot < rows_per_lane; ++slot) {
        const int own = lane() + slot * warp_size;
        const E own_tau = own < order ? leaf.tau[own] : E{};
#pragma unroll 1
        for (int j = slot * warp_size; j < min((slot + 1) * warp_size, order); ++j) {
            const Array<E, rows_per_lane> gram = next;
            next = gram_row(j + 1);
            const E tau = from_lane(own_tau, j % warp_size);
#pragma unroll
            for (int c = 0; c < columns_per_warp; ++c) {
                const int i = warp() + c * warps;
                const E entry = i < j ? -tau * from_lane(sums[c][slot], j % warp_size) : (i == j ? tau : E{});
#pragma unroll
                for (int r = slot; r < rows_per_lane; ++r) add_product(sums[c][r], entry, gram[r]);
                if (lane() == 0 && i < order) leaf.t(i, j) = entry;
            }
        }
    }
}

template <typename E, typename Slab>
__global__ void __launch_bounds__(threads, 1) settle(const Leaf<E> leaf) {
    __shared__ Inbox<E> inbox;
    __shared__ Reflector<E> h;
    if (*leaf.verdict == device::accepted) return commit(leaf);

    const int cols = static_cast<int>(leaf.a.cols);
    Exchange<E>& exchange = *leaf.exchange;
    exchange.empty();
    if (threadIdx.x < widest) h.weights[threadIdx.x] = E{};
    Slab slab(leaf.slab_of(leaf.a));
    cooperative_groups::this_grid().sync();

    for (int j = 0;; ++j) {
        slab.pass(j, h, two_to_the<RealOf<E>>(-leaf.headroom), exchange);
        if (j == cols) break;
        inbox.collect(exchange, j, cols);
        if (const int l = threadIdx.x; l < cols) {
            const E projection = reflect(inbox, j, l, leaf.headroom, h);
            if (blockIdx.x == 0 && l < j) exchange.gram[l][j] = conj(projection);
            if (blockIdx.x == 0 && l == j) leaf.tau[j] = h.tau;
        }
        __syncthreads();
    }
    slab.deliver(leaf.slab_of(leaf.v));
    if (blockIdx.x == 0) form_t(leaf);
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::settle_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau,
                       DeviceMatrix<T> v) {
    using namespace kernels;
    using E = Element<T>;
    const Index most_slabs = std::min(current_gpu().multiprocessors, tuning::qr_most_slabs);
    const Scratch scratch(queue, sizeof(qr::Exchange<E>));
    qr::Leaf<E> leaf{.verdict = proposal.verdict.data,
                     .top = to_kernel(proposal.top),
                     .t = to_kernel(proposal.t),
                     .a = to_kernel(a),
                     .tau = to_kernel(tau),
                     .v = to_kernel(v),
                     .exchange = scratch.data<qr::Exchange<E>>(),
                     .slab_rows = round_up(ceil_div(a.rows, most_slabs), tuning::qr_patch_rows),
                     .headroom = static_cast<int>(std::bit_width(static_cast<std::size_t>(a.rows))) / 2 + 2};
    const auto kernel = leaf.slab_rows == tuning::qr_patch_rows ? qr::settle<E, qr::SlabInRegisters<E>>
                                                                : qr::settle<E, qr::SlabInMemory<E>>;
    const Index slabs = ceil_div(a.rows, leaf.slab_rows);
    launch(queue, Grid::resident(Residence::cooperative, slabs, qr::threads), kernel, leaf);
}

#define TANDEM_INSTANTIATE(T) \
    template void device::settle_qr<T>(Queue&, const QrProposal<T>&, DeviceMatrix<T>, DeviceVector<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
