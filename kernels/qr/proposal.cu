// Householder's steps on a leaf's Gram matrix G = A^H A and its top square B. device/qr_leaf.hpp says why they suffice.
//
// Write A = [R; 0] + V U, with U upper triangular. Then R is the Cholesky factor of G, with larfg's signs, and the top
// square of V and U are the LU factors of B - R. Step j takes one step of both eliminations:
//     beta = -sign(B(j, j)) sqrt(G(j, j)),    R(j, :) = G(j, :) / beta,    U(j, :) = B(j, :) - R(j, :).
// Row j of G and of B is then free. As in Gauss-Jordan inversion, the same rank-1 updates go on to build M = U^-1 in
// the free rows of B, and Y = -U R^-1 in those of G. A third rank-1 update solves T V^H = Y for larft's T.
//
// One block holds the three squares in registers. A warp has every sixteenth column, and a lane has every 32nd row. In
// step j, the warp that owns column j finishes it and puts it in shared memory. After one barrier, all the warps update
// their later columns. The latency of the owner's square root and division bounds the speed. A band's leaves are half
// as wide as QR's, and have a kernel of their own, whose updates take a quarter of the instructions.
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
template <typename E, int height>
struct Column {
    Array<E, height> g;
    Array<E, height> b;
    Array<E, height> t;
};

// Column j once it is finished, in shared memory for all the warps to read.
//     rows up to j:    g is Y(:, j),          b is M(:, j),    t is T(:, j)
//     rows below j:    g is conj(R(j, :)),    b is V(:, j),    t is zero
template <typename E>
struct Finished {
    E g[widest];
    E b[widest];
    E t[widest];
    RealOf<E> beta;
    RealOf<E> inverse_beta;
};

// Row j is element `pivot_register` of lane j % 32. Returns whether the column is surely not zero below the diagonal.
template <typename E, int height>
__device__ bool finish(const Column<E, height>& column, int j, int pivot_register, Finished<E>& finished) {
    using R = RealOf<E>;
    const E alpha = from_lane(column.b[pivot_register], j % warp_size);
    const R square = from_lane(real_part(column.g[pivot_register]), j % warp_size);
    const R beta = -copysign(sqrt(square), real_part(alpha));
    const E pivot = alpha + from_real<E>(-beta);
    const E inverse_pivot = reciprocal(pivot);
    const R inverse_beta = 1 / beta;
#pragma unroll
    for (int r = 0; r < height; ++r) {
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
template <typename E, int height>
__device__ bool store(const Finished<E>& finished, int j, Array<RealOf<E>, height> norms, const Proposal<E>& proposal) {
    RealOf<E> growth = 0;
#pragma unroll
    for (int r = 0; r < height; ++r) {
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
template <typename E, int height>
__device__ E eliminate(Column<E, height>& column, int l, int j, int pivot_register, const Finished<E>& finished) {
    const E r_entry = from_lane(column.g[pivot_register], j % warp_size) * finished.inverse_beta;
    const E minus_u = r_entry + -from_lane(column.b[pivot_register], j % warp_size);
    const E minus_v = -conj(finished.b[l]);
    // Row j starts afresh, as a row of Y and of M. The updates below then include it.
    if (lane() == j % warp_size) {
        column.g[pivot_register] = minus_u;
        column.b[pivot_register] = E{};
    }
#pragma unroll
    for (int r = 0; r < height; ++r) {
        const int i = lane() + r * warp_size;
        add_product(column.g[r], finished.g[i], -r_entry);
        add_product(column.b[r], finished.b[i], minus_u);
        if (r <= pivot_register) add_product(column.t[r], finished.t[i], minus_v);  // T is triangular
    }
    return r_entry;
}

template <typename E, int height>
__global__ void __launch_bounds__(threads, 1)
    propose(const MatrixRef<const E> gram, const MatrixRef<const E> top, const Proposal<E> proposal) {
    using R = RealOf<E>;
    constexpr int rounds = height * warp_size / warps;  // and the columns of a warp
    // The owner of column j + 1 writes while the other warps still read column j, so there are two buffers.
    __shared__ Finished<E> buffers[2];
    const int order = static_cast<int>(gram.rows);
    await_earlier_kernels();

    bool acceptable = true;
    Array<R, height> norms;
    Column<E, height> columns[rounds];
#pragma unroll
    for (int r = 0; r < height; ++r) {
        const int i = lane() + r * warp_size;
#pragma unroll
        for (int c = 0; c < rounds; ++c) {
            const int l = warp() + c * warps;
            const bool inside = i < order && l < order;
            columns[c].g[r] = inside ? gram(i, l) : E{};
            columns[c].b[r] = inside ? top(i, l) : E{};
            columns[c].t[r] = E{};
        }
        const R square = i < order ? real_part(gram(i, i)) : 1;
        acceptable &= device::GramGuard<R>::in_range(square);
        norms[r] = sqrt(square);
    }

    // In each round every warp finishes one of its columns. The rounds are unrolled, since registers can be indexed
    // only by constants.
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
        const int pivot_register = round * warps / warp_size;
#pragma unroll 1
        for (int j = round * warps; j < min((round + 1) * warps, order); ++j) {
            Finished<E>& finished = buffers[j % 2];
            const bool owner = warp() == j % warps;
            if (owner) acceptable &= finish(columns[round], j, pivot_register, finished);
            // The barrier publishes the column, and collects the guard's tests so far.
            if (!__syncthreads_and(acceptable)) return reject(proposal, j);
#pragma unroll
            for (int c = round; c < rounds; ++c) {
                const int l = warp() + c * warps;
                if (c == round && l <= j) continue;
                const E r_entry = eliminate(columns[c], l, j, pivot_register, finished);
                if (lane() == 0 && l < order) proposal.top(j, l) = r_entry;
            }
            // This comes last, since no other warp waits for it.
            if (owner) acceptable = store(finished, j, norms, proposal);
        }
    }
    acceptable = __syncthreads_and(acceptable);  // the last column's stability has not been collected yet
    if (threadIdx.x == 0) *proposal.verdict = acceptable ? device::accepted : device::rejected;
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::propose_qr(Queue& queue, DeviceMatrixIn<T> gram, DeviceMatrixIn<T> top, const QrProposal<T>& proposal) {
    using namespace kernels;
    using E = Element<T>;
    const auto kernel = gram.rows <= warp_size ? qr::propose<E, 1> : qr::propose<E, qr::rows_per_lane>;
    launch(queue, {1, qr::threads}, kernel, to_kernel(gram), to_kernel(top),
           {proposal.verdict.data, to_kernel(proposal.top), to_kernel(proposal.multiplier), to_kernel(proposal.t)});
}

#define TANDEM_INSTANTIATE(T) \
    template void device::propose_qr<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, const QrProposal<T>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
