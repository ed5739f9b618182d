// Householder's algorithm for a QR leaf that is short enough for one block's registers (patch.cuh).
//
// The warp that holds column j makes its reflector, as larfg does, and puts it in shared memory. After one barrier,
// every warp takes its dot products with it. Those update the later columns, and those of the earlier ones are a
// column of V^H V. Two sums across a warp, a root and a division follow each other, and their latency bounds the speed.
#include "common/scaled_sum.cuh"
#include "qr/form_t.cuh"
#include "qr/patch.cuh"

namespace tandem {
namespace kernels::qr {
namespace {

template <typename E, int depth>
struct SharedReflector {
    E tau;
    E v[depth][warp_size];
};

// V^H V above the diagonal, by columns. The whole square would not fit in static shared memory.
template <typename E>
struct PackedGram {
    __device__ E& operator()(int j, int l) { return entries[l * (l - 1) / 2 + j]; }

    E entries[widest * (widest - 1) / 2];
};

// Overwrites x with beta and v's tail. Row j is in register `top` of the lanes, and the earlier registers are done. One
// warp runs this while the others wait, so it scales x only if it must.
template <typename E, int depth>
__device__ void make_reflector(int j, int top, Array<E, depth>& x, SharedReflector<E, depth>& h) {
    using R = RealOf<E>;
    const int head_lane = j % warp_size;
    const auto for_each_in_tail = [&](auto visit) {
#pragma unroll
        for (int r = top; r < depth; ++r) {
            if (r > top || lane() > head_lane) visit(r, x[r]);
        }
    };
    const auto tail_square = [&] {
        R squares[2] = {};  // two chains are half as long
        for_each_in_tail([&](int r, E entry) { squares[r % 2] += squared(entry); });
        return sum_of_run(squares[0] + squares[1], warp_size);
    };

    E alpha = from_lane(x[top], head_lane);
    R square = tail_square();
    R unit = 1;
    bool has_tail = true;
    if (!device::GramGuard<R>::in_range(square) || !device::GramGuard<R>::in_range(square + squared(alpha))) {
        int exponent = exponent_of(alpha);
        has_tail = imaginary_part(alpha) != 0;
        for_each_in_tail([&](int, E entry) {
            exponent = max(exponent, exponent_of(entry));
            has_tail |= entry != E{};
        });
        exponent = warp_maximum(exponent);
        has_tail = __any_sync(all_lanes, has_tail);
        unit = two_to_the<R>(exponent);
        for_each_in_tail([&](int, E& entry) { entry = entry * two_to_the<R>(-exponent); });
        alpha = alpha * two_to_the<R>(-exponent);
        square = tail_square();
    }

    E tau{};
    if (has_tail) {
        const R beta = -copysign(sqrt(squared(alpha) + square), real_part(alpha));
        const E pivot = alpha - from_real<E>(beta);
        const E inverse_pivot = reciprocal(pivot);
        tau = -pivot / beta;
        for_each_in_tail([&](int, E& entry) { entry = entry * inverse_pivot; });
        if (lane() == head_lane) x[top] = from_real<E>(beta * unit);
    }
    if (lane() == 0) h.tau = tau;
#pragma unroll
    for (int r = top; r < depth; ++r) h.v[r][lane()] = r > top ? x[r] : expanded(x[r], lane(), head_lane);
}

// Applies reflector j to the later columns, and notes its products with the earlier ones.
template <typename E, int depth>
__device__ void reflect(int j, int round, int top, const SharedReflector<E, depth>& h, Patch<E, depth>& patch,
                        PackedGram<E>& gram) {
    constexpr int run = warp_size / columns_per_warp;  // of lanes that get the same sum
    Array<E, depth> v;
    Array<E, columns_per_warp> dots{};
#pragma unroll
    for (int r = top; r < depth; ++r) {
        v[r] = h.v[r][lane()];
#pragma unroll
        for (int c = 0; c < columns_per_warp; ++c) add_product(dots[c], conj(v[r]), patch.entries[c][r]);
    }
    const E tau = h.tau;
    const E dot = reduce_scatter(dots);
    const E own_weight = tau == E{} ? E{} : -conj(tau) * dot;  // so that an Inf stays in its place
    Array<E, columns_per_warp> weights;
#pragma unroll
    for (int c = round; c < columns_per_warp; ++c) weights[c] = from_lane(own_weight, c * run);
#pragma unroll
    for (int c = round; c < columns_per_warp; ++c) {
        if (c == round && patch.column(c) <= j) continue;
#pragma unroll
        for (int r = top; r < depth; ++r) add_product(patch.entries[c][r], v[r], weights[c]);
    }
    if (const int l = patch.column(lane() / run); l < j && lane() % run == 0) gram(l, j) = conj(dot);
}

template <typename E, int depth>
__global__ void __launch_bounds__(threads, 1)
    factor(MatrixRef<E> a, VectorRef<E> tau, MatrixRef<E> v, MatrixRef<E> t, RealOf<E> negligible) {
    __shared__ SharedReflector<E, depth> reflectors[2];  // the next is made while slower warps still read this one
    __shared__ PackedGram<E> gram;
    await_earlier_kernels();
    Patch<E, depth> patch;
    patch.load(a);
    if (!patch.has_tail(a, negligible)) {
        patch.for_each(a, [](int i, int l, E& entry) {
            if (i >= l) entry = from_real<E>(i == l ? real_part(entry) : 0);
        });
    }

    // In a round each warp finishes one column. Unrolled, it has constant indices for the registers.
#pragma unroll
    for (int round = 0; round < columns_per_warp; ++round) {
        const int top = round * warps / warp_size;
#pragma unroll 1
        for (int j = round * warps; j < min((round + 1) * warps, static_cast<int>(a.cols)); ++j) {
            SharedReflector<E, depth>& h = reflectors[j % 2];
            if (__all_sync(all_lanes, patch.column(round) == j))  // a vote tells the compiler that no lane diverges
                make_reflector(j, top, patch.entries[round], h);
            __syncthreads();  // every warp needs the reflector
            reflect(j, round, top, h, patch, gram);
            if (threadIdx.x == j % warps * warp_size) tau[j] = h.tau;
        }
    }
    patch.for_each(a, [&](int i, int l, E entry) {
        a(i, l) = entry;
        v(i, l) = expanded(entry, i, l);
    });
    __syncthreads();  // for the last column of V^H V, and the last tau
    form_t([&](int j, int l) { return gram(j, l); }, tau, t);
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::factor_short_qr(Queue& queue, DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v, DeviceMatrix<T> t,
                             Same<Real<T>> negligible) {
    using namespace kernels;
    using E = Element<T>;
    constexpr int deepest = tallest_short_qr_leaf<T> / warp_size;
    const auto kernel = a.rows <= deepest / 2 * warp_size ? qr::factor<E, deepest / 2> : qr::factor<E, deepest>;
    launch(queue, {1, qr::threads}, kernel, to_kernel(a), to_kernel(tau), to_kernel(v), to_kernel(t), negligible);
}

#define TANDEM_INSTANTIATE(T)                                                                           \
    template void device::factor_short_qr<T>(Queue&, DeviceMatrix<T>, DeviceVector<T>, DeviceMatrix<T>, \
                                             DeviceMatrix<T>, Real<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
