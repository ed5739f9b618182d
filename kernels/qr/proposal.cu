// Householder's steps on a leaf's Gram matrix G and top square B. With A = [R; 0] + V U, step j finds
//     R(j, :) = G(j, :) / beta,    U(j, :) = B(j, :) - R(j, :),
// and eliminates row j from both. The rows that this frees gather M = U^-1 in B's place and Y = -U R^-1 in G's, by the
// same rank-1 updates. A third one solves T V^H = Y.
//
// One block holds the three squares in registers: a warp has every sixteenth column and a lane every 32nd row. A step
// has one barrier, behind the warp that finishes column j. The latency of its square root and division bounds the
// speed.
#include "qr/leaf.cuh"

namespace tandem {
namespace kernels::qr {
namespace {

template <typename E>
struct Proposal {
    device::Verdict* verdict;
    MatrixRef<E> top;
    MatrixRef<E> multiplier;
    MatrixRef<E> t;
};

// A lane's share of one column of each square.
template <typename E>
struct Column {
    Array<E, rows_per_lane> g;
    Array<E, rows_per_lane> b;
    Array<E, rows_per_lane> t;
};

// A finished column, for all warps to read.
template <typename E>
struct Finished {
    E g[widest];
    E b[widest];
    E t[widest];
    RealOf<E> beta;
    RealOf<E> inverse_beta;
};

// Row j is in the lanes' slot `slot`. Returns whether the column has a tail.
template <typename E>
__device__ bool finish(const Column<E>& column, int j, int slot, Finished<E>& finished) {
    using R = RealOf<E>;
    const E alpha = from_lane(column.b[slot], j % warp_size);
    const R square = from_lane(real_part(column.g[slot]), j % warp_size);
    const R beta = -copysign(sqrt(square), real_part(alpha));
    const E pivot = alpha + from_real<E>(-beta);
    const E inverse_pivot = reciprocal(pivot);
    const R inverse_beta = 1 / beta;
#pragma unroll
    for (int r = 0; r < rows_per_lane; ++r) {
        const int i = lane() + r * warp_size;
        const E g = (i == j ? -pivot : column.g[r]) * inverse_beta;
        finished.g[i] = g;
        finished.b[i] = i == j ? inverse_pivot : column.b[r] * inverse_pivot;
        finished.t[i] = i <= j ? g + column.t[r] : E{};
    }
    if (lane() == 0) {
        finished.beta = beta;
        finished.inverse_beta = inverse_beta;
    }
    return device::GramGuard<R>::has_tail(squared(alpha), square);
}

// Writes column j of the results, all but R's part above the diagonal. Returns whether the reflector is stable.
template <typename E>
__device__ bool deliver(const Finished<E>& finished, int j, Array<RealOf<E>, rows_per_lane> norms,
                        const Proposal<E>& proposal) {
    RealOf<E> growth = 0;
#pragma unroll
    for (int r = 0; r < rows_per_lane; ++r) {
        const int i = lane() + r * warp_size;
        if (i >= proposal.t.rows) break;
        const E multiplier = i <= j ? finished.b[i] : E{};
        growth += squared(multiplier * norms[r]);
        proposal.multiplier(i, j) = multiplier;
        proposal.t(i, j) = finished.t[i];
        if (i >= j) proposal.top(i, j) = i == j ? from_real<E>(finished.beta) : finished.b[i];
    }
    return device::GramGuard<RealOf<E>>::is_stable(sum_of_run(growth, warp_size));
}

// The product with M is queued before the verdict is known, so M's columns from j on get a value too.
template <typename E>
__device__ void reject(const Proposal<E>& proposal, int j) {
    if (threadIdx.x == 0) *proposal.verdict = device::rejected;
    for (int l = j + warp(); l < proposal.t.rows; l += warps) {
        for (int i = lane(); i < proposal.t.rows; i += warp_size) proposal.multiplier(i, l) = E{};
    }
}

// Applies step j to column l, and returns R(j, l).
template <typename E>
__device__ E eliminate(Column<E>& column, int l, int j, int slot, const Finished<E>& finished) {
    const E r_entry = from_lane(column.g[slot], j % warp_size) * finished.inverse_beta;
    const E minus_u = r_entry + -from_lane(column.b[slot], j % warp_size);
    const E minus_v = -conj(finished.b[l]);
    if (lane() == j % warp_size) {
        column.g[slot] = minus_u;
        column.b[slot] = E{};
    }
#pragma unroll
    for (int r = 0; r < rows_per_lane; ++r) {
        const int i = lane() + r * warp_size;
        add_product(column.g[r], finished.g[i], -r_entry);
        add_product(column.b[r], finished.b[i], minus_u);
        if (r <= slot) add_product(column.t[r], finished.t[i], minus_v);
    }
    return r_entry;
}

template <typename E>
__global__ void __launch_bounds__(threads, 1)
    propose(const MatrixRef<const E> gram, const MatrixRef<const E> top, const Proposal<E> proposal) {
    using R = RealOf<E>;
    __shared__ Finished<E> turns[2];
    const int order = static_cast<int>(gram.rows);
    await_earlier_kernels();

    bool sound = true;
    Array<R, rows_per_lane> norms;
    Column<E> columns[columns_per_warp];
#pragma unroll
    for (int r = 0; r < rows_per_lane; ++r) {
        const int i = lane() + r * warp_size;
#pragma unroll
        for (int c = 0; c < columns_per_warp; ++c) {
            const int l = warp() + c * warps;
            const bool inside = i < order && l < order;
            columns[c].g[r] = inside ? gram(i, l) : E{};
            columns[c].b[r] = inside ? top(i, l) : E{};
            columns[c].t[r] = E{};
        }
        const R square = i < order ? real_part(gram(i, i)) : 1;
        sound &= device::GramGuard<R>::in_range(square);
        norms[r] = sqrt(square);
    }

#pragma unroll
    for (int round = 0; round < columns_per_warp; ++round) {
        const int slot = round * warps / warp_size;
#pragma unroll 1
        for (int j = round * warps; j < min((round + 1) * warps, order); ++j) {
            Finished<E>& finished = turns[j % 2];
            const bool owner = warp() == j % warps;
            if (owner) sound &= finish(columns[round], j, slot, finished);
            if (!__syncthreads_and(sound)) return reject(proposal, j);
#pragma unroll
            for (int c = round; c < columns_per_warp; ++c) {
                const int l = warp() + c * warps;
                if (c == round && l <= j) continue;
                const E r_entry = eliminate(columns[c], l, j, slot, finished);
                if (lane() == 0 && l < order) proposal.top(j, l) = r_entry;
            }
            if (owner) sound = deliver(finished, j, norms, proposal);
        }
    }
    sound = __syncthreads_and(sound);
    if (threadIdx.x == 0) *proposal.verdict = sound ? device::accepted : device::rejected;
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::propose_qr(Queue& queue, DeviceMatrixIn<T> gram, DeviceMatrixIn<T> top, const QrProposal<T>& proposal) {
    using namespace kernels;
    launch(queue, {1, qr::threads}, qr::propose<Element<T>>, to_kernel(gram), to_kernel(top),
           {proposal.verdict.data, to_kernel(proposal.top), to_kernel(proposal.multiplier), to_kernel(proposal.t)});
}

#define TANDEM_INSTANTIATE(T) \
    template void device::propose_qr<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, const QrProposal<T>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
