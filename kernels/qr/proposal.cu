// Householder's steps on a leaf's Gram matrix G = A^H A and its top square B. device/qr_leaf.hpp says why they suffice.
//
// Write A = [R; 0] + V U, with U upper triangular. Then R is the Cholesky factor of G, with larfg's signs, and the top
// square of V and U are the LU factors of B - R. Step j takes one step of both eliminations:
//     beta = -sign(B(j, j)) sqrt(G(j, j)),    R(j, :) = G(j, :) / beta,    U(j, :) = B(j, :) - R(j, :).
// Row j of G and of B is then free. As in Gauss-Jordan inversion, the same rank-1 updates go on to build M = U^-1 in
// the free rows of B, and Y = -U R^-1 in those of G. A third rank-1 update solves T V^H = Y for larft's T.
//
// One block holds the three squares in registers, in the layout of gram.cuh. In step j, the owners of row j and of
// column j put them in shared memory as they stand. After one barrier, every thread finds the pivots for itself and
// updates its entries. The latency of that square root and division bounds the speed, so whatever can wait is left for
// the end: the scaling of the finished columns, their guard, and every store.
#include "common/arithmetic.cuh"
#include "device/level3.hpp"
#include "device/qr_leaf.hpp"
#include "qr/gram.cuh"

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

// One place in all three squares.
template <typename E>
struct Entries {
    E g;
    E b;
    E t;
};

// Of step j.
template <typename E>
struct Pivots {
    using R = RealOf<E>;
    R beta;
    R inverse_beta;
    E u;  // U(j, j)
    E inverse_u;

    // The hardware's estimates have a third of the digits or more, and one step of third order gives the rest. That of
    // 1 / u starts from the rough root, so it does not wait for the exact one.
    __device__ static Pivots of(R square, E alpha) {
        const R rough_inverse = -copysign(rough_inverse_root(square), real_part(alpha));
        const R rough_beta = square * rough_inverse;
        const R error = fma(-rough_beta, rough_inverse, R{1});
        const R correction = error * fma(error, R{3} / 8, R{1} / 2);
        const R beta = fma(rough_beta, correction, rough_beta);

        const E u = alpha + from_real<E>(-beta);
        E inverse_u = rough_reciprocal(alpha + from_real<E>(-rough_beta));
        E residual = from_real<E>(1);
        add_product(residual, -u, inverse_u);
        add_product(residual, residual, residual);
        add_product(inverse_u, inverse_u, residual);
        return {beta, fma(rough_inverse, correction, rough_inverse), u, inverse_u};
    }

    // Scales row i of column j, which then means:
    //     up to the diagonal:    g is Y(i, j),          b is M(i, j),    t is T(i, j)
    //     below it:              g is conj(R(j, i)),    b is V(i, j),    t is zero
    __device__ Entries<E> finish(Entries<E> entries, int i, int j) const {
        const E g = (i == j ? -u : entries.g) * inverse_beta;
        return {g, i == j ? inverse_u : entries.b * inverse_u, i <= j ? g + entries.t : E{}};
    }
};

// Column j and row j before step j. G's row is the conjugate of its column, and T's is zero.
template <typename E, int order>
struct Cross {
    E g[order];
    E b[order];
    E t[order];
    E row_of_b[order];
};

// A thread's entries. Step j belongs to round j / side, which says which registers hold its row and its column.
template <typename E, int size>
class Share {
    using R = RealOf<E>;

public:
    // G is read only on and below its diagonal.
    __device__ Share(const Gram<E, size>& gram, MatrixRef<const E> a) {
        for_each([&](int r, int c) {
            const bool inside = row(r) < a.cols && column(c) < a.cols;
            at_[r][c] = {gram(r, c), inside ? a(row(r), column(c)) : E{}, E{}};
        });
    }

    // Of the columns whose diagonal entries this thread has. Returns whether they are in range.
    __device__ bool find_norms(int order, R* norms) const {
        bool in_range = true;
#pragma unroll
        for (int r = 0; r < size; ++r) {
            if (row(r) != column(r) || row(r) >= order) continue;
            in_range &= device::GramGuard<R>::in_range(real_part(at_[r][r].g));
            norms[row(r)] = sqrt(real_part(at_[r][r].g));
        }
        return in_range;
    }

    __device__ void publish(int j, int round, Cross<E, size * side>& cross) const {
        if (column(round) == j) {
#pragma unroll
            for (int r = 0; r < size; ++r) {
                cross.g[row(r)] = at_[r][round].g;
                cross.b[row(r)] = at_[r][round].b;
                if (r <= round) cross.t[row(r)] = at_[r][round].t;
            }
        }
        if (row(round) == j) {
#pragma unroll
            for (int c = round; c < size; ++c) cross.row_of_b[column(c)] = at_[round][c].b;
        }
    }

    // Applies step j to the later columns.
    __device__ void eliminate(int j, int round, const Cross<E, size * side>& cross, const Pivots<E>& pivots) {
        Entries<E> finished[size];
#pragma unroll
        for (int r = 0; r < size; ++r) {
            const int i = row(r);
            finished[r] = pivots.finish({cross.g[i], cross.b[i], r <= round ? cross.t[i] : E{}}, i, j);
        }
#pragma unroll
        for (int c = round; c < size; ++c) {
            const int l = column(c);
            const E r_entry = conj(cross.g[l]) * pivots.inverse_beta;
            const E minus_u = r_entry + -cross.row_of_b[l];
            const E minus_v = -conj(cross.b[l] * pivots.inverse_u);
            if (c == round && l <= j) continue;
            // Row j starts afresh, as a row of Y and of M. The updates below then include it.
            if (row(round) == j) at_[round][c] = {minus_u, E{}, E{}};
#pragma unroll
            for (int r = 0; r < size; ++r) {
                add_product(at_[r][c].g, finished[r].g, -r_entry);
                add_product(at_[r][c].b, finished[r].b, minus_u);
                if (r <= round) add_product(at_[r][c].t, finished[r].t, minus_v);  // T is triangular
            }
        }
    }

    // Returns whether the reflectors of this thread's columns are stable.
    __device__ bool store(const Pivots<E>* pivots, const R* norms, const Proposal<E>& proposal) const {
        const int order = static_cast<int>(proposal.t.rows);
        Array<R, size> growth{};
        for_each([&](int r, int c) {
            const int i = row(r);
            const int l = column(c);
            if (i >= order || l >= order) return;
            const auto [g, b, t] = pivots[l].finish(at_[r][c], i, l);
            proposal.multiplier(i, l) = i <= l ? b : E{};
            proposal.t(i, l) = t;
            if (i <= l) growth[c] += squared(b * norms[i]);
            if (i >= l) proposal.top(i, l) = i == l ? from_real<E>(pivots[l].beta) : b;
            if (i > l) proposal.top(l, i) = conj(g);
        });
        growth = sum_of_run(growth, side);
        bool stable = true;
#pragma unroll
        for (int c = 0; c < size; ++c) stable &= device::GramGuard<R>::is_stable(growth[c]);
        return stable;
    }

private:
    template <typename Visit>
    __device__ static void for_each(Visit visit) {
#pragma unroll
        for (int c = 0; c < size; ++c) {
#pragma unroll
            for (int r = 0; r < size; ++r) visit(r, c);
        }
    }

    Entries<E> at_[size][size];
};

// A tall leaf's product with M is queued before the verdict is known, so M gets a value too.
template <typename E>
__device__ void reject(const Proposal<E>& proposal) {
    if (threadIdx.x == 0) *proposal.verdict = device::rejected;
    for (int l = column(0); l < proposal.t.rows; l += side) {
        for (int i = row(0); i < proposal.t.rows; i += side) proposal.multiplier(i, l) = E{};
    }
}

// `given` is empty if the Gram matrix is to be summed here.
template <typename E, int size>
__global__ void __launch_bounds__(square_threads, 1) propose(const MatrixRef<const E> a, const MatrixRef<const E> given,
                                                             const Proposal<E> proposal, const Meeting meeting) {
    using R = RealOf<E>;
    using Guard = device::GramGuard<R>;
    // The owners of the next cross write while other threads still read this one, so there are two.
    __shared__ Cross<E, size * side> crosses[2];
    __shared__ Pivots<E> all_pivots[size * side];
    __shared__ R norms[size * side];
    const int order = static_cast<int>(a.cols);
    await_earlier_kernels();

    Gram<E, size> gram;
    if (given.rows > 0) {
        gram.load(given);
    } else if (!gram.sum(a, meeting)) {
        return;
    }
    Share<E, size> share(gram, a);
    if (!__syncthreads_and(share.find_norms(order, norms))) return reject(proposal);

        // The rounds are unrolled, since registers can be indexed only by constants.
#pragma unroll
    for (int round = 0; round < size; ++round) {
#pragma unroll 1
        for (int j = round * side; j < min((round + 1) * side, order); ++j) {
            auto& cross = crosses[j % 2];
            share.publish(j, round, cross);
            __syncthreads();  // every thread needs a part of the cross
            const R square = real_part(cross.g[j]);
            const E alpha = cross.b[j];
            const auto pivots = Pivots<E>::of(square, alpha);
            share.eliminate(j, round, cross, pivots);
            if (threadIdx.x == 0) all_pivots[j] = pivots;
            if (!Guard::has_tail(squared(alpha), square)) return reject(proposal);  // in all threads or in none
        }
    }
    __syncthreads();  // for the last pivots
    const bool stable = __syncthreads_and(share.store(all_pivots, norms, proposal));
    if (threadIdx.x == 0) *proposal.verdict = stable ? device::accepted : device::rejected;
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::propose_qr(Queue& queue, DeviceMatrixIn<T> a, const QrProposal<T>& proposal) {
    using namespace kernels;
    using E = Element<T>;
    const bool is_short = a.rows * round_up(a.cols, widest_qr_leaf / 2) <= tuning::qr_short_leaf_elements;
    const DeviceMatrix<const T> given = is_short ? DeviceMatrix<T>{} : proposal.t;
    if (!is_short) gemm(queue, Op::adjoint, Op::none, 1, a, a, 0, proposal.t);

    // A band's leaves are half as wide as QR's, and their updates take a quarter of the instructions.
    constexpr int size = widest_qr_leaf / qr::side;
    const auto kernel = a.cols <= widest_qr_leaf / 2 ? qr::propose<E, size / 2> : qr::propose<E, size>;
    const Index layers =
        is_short ? std::min<Index>(ceil_div(a.rows, tuning::qr_least_gram_run), tuning::qr_most_gram_runs) : 1;
    const Scratch scratch(queue, layers * qr::Gram<E, size>::count * qr::square_threads * sizeof(E));
    launch(queue, {1, qr::square_threads, layers}, kernel, to_kernel(a), to_kernel(given),
           {proposal.verdict.data, to_kernel(proposal.top), to_kernel(proposal.multiplier), to_kernel(proposal.t)},
           {scratch.tickets(), scratch.data<void>()});
}

#define TANDEM_INSTANTIATE(T) template void device::propose_qr<T>(Queue&, DeviceMatrixIn<T>, const QrProposal<T>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
