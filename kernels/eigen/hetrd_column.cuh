// The arithmetic of one column of the reduction to tridiagonal form, for hetrd_panel.cu and hetrd_end.cu.
//
// The column's entry just below the diagonal is its head, alpha, and the rest is its tail, x. The reflector's vector is
// v = (1, sigma x), where sigma depends on the norm of x. Let B be the trailing matrix, c its first column, and z = B
// (0, x). Then B v = c + sigma z, so the product with B need not wait for the norm. To keep both z and the norm in
// range, x is measured in units of a power of two near its largest entry.
#pragma once

#include "common/arithmetic.cuh"
#include "common/scaled_sum.cuh"

namespace tandem::kernels::hetrd {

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
        return {-pivot * (1 / beta), reciprocal(pivot) * to_common, beta * two_to_the<R>(common), exponent};
    }
};

// B becomes B - v w^H - w v^H, where w = tau B v - |tau|^2 (v^H B v) v / 2.
template <typename E>
class Update {
    using R = RealOf<E>;

public:
    // c and z are their entries in the head's row, and `form` is the quadratic form x^H B x. Together they give v^H B
    // v.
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

}  // namespace tandem::kernels::hetrd
