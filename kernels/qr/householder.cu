// Completes a QR leaf: puts an accepted proposal into place, or runs Householder's algorithm column by column.
//
// Each block of a cooperative grid owns a strip of rows (strips.cuh). A column costs one pass over the strips and one
// exchange between the blocks (exchange.cuh). The latency of that exchange bounds the speed while the strips fit in
// registers. For a taller leaf, memory bandwidth does.
#include <cooperative_groups.h>

#include "device/level3.hpp"
#include "qr/accepted.cuh"
#include "qr/form_t.cuh"

namespace tandem {
namespace kernels::qr {
namespace {

template <typename E>
struct Leaf {
    const device::Verdict* verdict;
    MatrixRef<const E> top;
    MatrixRef<const E> multiplier;
    MatrixRef<E> t;
    MatrixRef<E> a;
    VectorRef<E> tau;
    MatrixRef<E> v;
    Exchange<E>* exchange;
    Index strip_rows;
    int headroom;  // x is shrunk by so many more bits, so that its norm is at most 1 and x^H A cannot overflow
    RealOf<E> negligible;

    __device__ MatrixRef<E> strip_of(MatrixRef<E> whole) const { return qr::strip_of(whole, strip_rows); }
};

template <typename Strip, typename E>
__device__ void accept(const Leaf<E>& leaf, Multiplier<E>& multiplier) {
    const bool has_tau = blockIdx.x == 0 && threadIdx.x < leaf.a.cols;
    const E tau = has_tau ? leaf.t(threadIdx.x, threadIdx.x) : E{};
    if constexpr (std::is_same_v<Strip, StripInRegisters<E>>) {
        static_assert(warps * fragment_rows<E> >= tuning::qr_patch_rows);
        multiply_into_place<threads>(leaf.top, leaf.multiplier, leaf.strip_of(leaf.a), leaf.strip_of(leaf.v),
                                     multiplier);
    } else {
        copy_into_place(leaf.top, leaf.strip_of(leaf.a), leaf.strip_of(leaf.v));
    }
    if (has_tau) leaf.tau[threadIdx.x] = tau;
}

// Whether the block's strip has anything for a reflector to remove.
template <typename E>
__device__ bool has_tail(MatrixRef<E> strip, RealOf<E> negligible) {
#pragma unroll 1
    for (int top = 0; top < strip.rows; top += tuning::qr_patch_rows) {
        Patch<E> patch{top};
        patch.load(strip);
        if (patch.has_tail(strip, negligible)) return true;
    }
    return false;
}

// For a leaf that is as good as upper triangular already, as is all that follows the rank of some matrices.
template <typename E>
__device__ void write_identity(const Leaf<E>& leaf) {
    const MatrixRef<E> a = leaf.strip_of(leaf.a);
    const MatrixRef<E> v = leaf.strip_of(leaf.v);
#pragma unroll 1
    for (int top = 0; top < v.rows; top += tuning::qr_patch_rows) {
        Patch<E>{top}.for_each(v, [&](int i, int l, E zero) {
            v(i, l) = expanded(zero, i, l);
            if (i >= diagonal(l)) a(i, l) = i == diagonal(l) ? from_real<E>(real_part(a(i, l))) : zero;
        });
    }
    if (blockIdx.x > 0) return;
    Patch<E>{}.for_each(leaf.t, [&](int i, int l, E zero) { leaf.t(i, l) = zero; });
    if (threadIdx.x < v.cols) leaf.tau[threadIdx.x] = E{};
}

template <typename E, typename Strip>
__global__ void __launch_bounds__(threads, 1) complete(const Leaf<E> leaf) {
    __shared__ union {
        Multiplier<E> multiplier;
        Received<E> received;
    } shared;
    __shared__ Reflector<E> h;
    if (*leaf.verdict == device::accepted) return accept<Strip>(leaf, shared.multiplier);

    const int cols = static_cast<int>(leaf.a.cols);
    Exchange<E>& exchange = *leaf.exchange;
    exchange.clear();
    if (threadIdx.x < widest) h.weights[threadIdx.x] = E{};
    const bool found = has_tail(leaf.strip_of(leaf.a), leaf.negligible);
    if (threadIdx.x == 0) exchange.has_tail[blockIdx.x] = found;
    Strip strip(leaf.strip_of(leaf.a));
    cooperative_groups::this_grid().sync();  // no block may poll a slot before it is cleared
    static_assert(threads >= tuning::qr_most_strips);
    if (!__syncthreads_or(threadIdx.x < gridDim.x && exchange.has_tail[threadIdx.x])) return write_identity(leaf);

    for (int j = 0;; ++j) {
        strip.pass(j, h, two_to_the<RealOf<E>>(-leaf.headroom), exchange);
        if (j == cols) break;
        shared.received.receive(exchange, j, cols);
        if (const int l = threadIdx.x; l < cols) {
            const E projection = reflect(shared.received, j, l, leaf.headroom, h);
            if (blockIdx.x == 0 && l < j) exchange.gram[l][j] = conj(projection);
            if (blockIdx.x == 0 && l == j) leaf.tau[j] = h.tau;
        }
        __syncthreads();  // every warp needs the reflector for its next pass
    }
    strip.store(leaf.strip_of(leaf.v));
    if (blockIdx.x == 0) form_t([&](int j, int l) { return exchange.gram[j][l]; }, leaf.tau, leaf.t);
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::complete_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau,
                         DeviceMatrix<T> v, Same<Real<T>> negligible) {
    using namespace kernels;
    using E = Element<T>;
    const Index most_strips = std::min(current_gpu().multiprocessors, tuning::qr_most_strips);
    const Index strip_rows = round_up(ceil_div(a.rows, most_strips), tuning::qr_patch_rows);
    const bool in_registers = strip_rows == tuning::qr_patch_rows;
    if (const Range below{a.cols, a.rows}; !in_registers)
        gemm(queue, Op::none, Op::none, 1, a(below, a.all_cols()), proposal.multiplier, 0, v(below, a.all_cols()));

    const Scratch scratch(queue, sizeof(qr::Exchange<E>));
    qr::Leaf<E> leaf{.verdict = proposal.verdict.data,
                     .top = to_kernel(DeviceMatrix<const T>(proposal.top)),
                     .multiplier = to_kernel(DeviceMatrix<const T>(proposal.multiplier)),
                     .t = to_kernel(proposal.t),
                     .a = to_kernel(a),
                     .tau = to_kernel(tau),
                     .v = to_kernel(v),
                     .exchange = scratch.data<qr::Exchange<E>>(),
                     .strip_rows = strip_rows,
                     .headroom = static_cast<int>(std::bit_width(static_cast<std::size_t>(a.rows))) / 2 + 2,
                     .negligible = negligible};
    const auto kernel = in_registers ? qr::complete<E, qr::StripInRegisters<E>> : qr::complete<E, qr::StripInMemory<E>>;
    const Index strips = ceil_div(a.rows, strip_rows);
    launch(queue, Grid::resident(Residence::cooperative, strips, qr::threads), kernel, leaf);
}

#define TANDEM_INSTANTIATE(T)                                                                            \
    template void device::complete_qr<T>(Queue&, const QrProposal<T>&, DeviceMatrix<T>, DeviceVector<T>, \
                                         DeviceMatrix<T>, Real<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
