// One column of the reduction to tridiagonal form, as both kernels see it.
//
// The column's entry next to the diagonal is its head, and the rest is its tail, x. The reflector's vector is
// v = (1, sigma x). If B is the trailing matrix, c its first column and z = B x, then B v = c + sigma z. So the product
// need not wait for the norm of x. To keep both in range, x is in units of a power of two near its largest entry.
#pragma once

#include "common/scaled_sum.cuh"
#include "qr/leaf.cuh"

namespace tandem::kernels::hetrd {

using qr::lane;
using qr::squared;
using qr::warp;

// As larfg makes it.
template <typename E>
struct Reflector {
    using R = RealOf<E>;

    E tau;
    E sigma;
    R beta;
    int exponent;  // of the units of x

    // `square` is the tail's squared norm, in the units of its largest entry.
    __device__ static Reflector of(E alpha, ScaledSum<R> square) {
        const int exponent = square.exponent / 2;
        if (square.value == 0 && imaginary_part(alpha) == 0) return {E{}, E{}, real_part(alpha), exponent};

        const int common = max(exponent, exponent_of(alpha));
        const R to_common = two_to_the<R>(exponent - common);
        const E head = alpha * two_to_the<R>(-common);
        const R beta = -copysign(sqrt(squared(head) + square.value * to_common * to_common), real_part(head));
        const E pivot = head + from_real<E>(-beta);
        return {-pivot * (1 / beta), qr::reciprocal(pivot) * to_common, beta * two_to_the<R>(common), exponent};
    }
};

// B becomes B - v w^H - w v^H, where w = tau B v - |tau|^2 (v^H B v) v / 2.
template <typename E>
class Update {
    using R = RealOf<E>;

public:
    // c and z are given at the head, and `form` is x^H z.
    __device__ Update(const Reflector<E>& h, R c, E z, R form) : tau_(h.tau), sigma_(h.sigma) {
        shift_ = squared(tau_) / 2 * (c + 2 * real_part(sigma_ * z) + squared(sigma_) * form);
        w_head_ = w(from_real<E>(c), z, from_real<E>(1));
    }

    // Entries of v, of w, and of B's new first column.
    __device__ E v(E x, bool is_head) const { return is_head ? from_real<E>(1) : sigma_ * x; }
    __device__ E w(E c, E z, E v) const { return tau_ * (c + sigma_ * z) + v * -shift_; }
    __device__ E first_column(E c, E v, E w) const { return c + -(v * conj(w_head_) + w); }

private:
    E tau_;
    E sigma_;
    R shift_;
    E w_head_;
};

// Sums `count` values over a warp, halving their number with each shuffle. Lane l gets sum l * count / 32.
template <int count, int bit = warp_size / 2, typename E>
__device__ E fold(Array<E, count> values) {
    if constexpr (count == 1) {
        return sum_of_run(values[0], 2 * bit);
    } else {
        Array<E, count / 2> kept;
#pragma unroll
        for (int k = 0; k < count / 2; ++k) {
            const E low = values[k];
            const E high = values[k + count / 2];
            kept[k] = (lane() & bit ? high : low) + from_partner(lane() & bit ? low : high, bit);
        }
        return fold<count / 2, bit / 2>(kept);
    }
}

}  // namespace tandem::kernels::hetrd
