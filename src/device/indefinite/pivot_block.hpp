// Division by a block of D. No reciprocal is formed, since that of a subnormal pivot overflows.
#pragma once

#include "device/element.hpp"

namespace tandem::kernels::indefinite {

// What pivots are compared by.
template <typename E>
TANDEM_HOST_DEVICE RealOf<E> magnitude(E x) {
    return std::fabs(real_part(x)) + std::fabs(imaginary_part(x));
}

template <typename E>
TANDEM_HOST_DEVICE E quotient(E x, E y) {
    if constexpr (std::is_floating_point_v<E>) {
        return x / y;
    } else {
        const RealOf<E> scale = std::fmax(std::fabs(y.re), std::fabs(y.im));
        if (std::isinf(scale)) return x / scale;
        const E unit = y / scale;
        return x / scale * (conj(unit) / (unit.re * unit.re + unit.im * unit.im));
    }
}

// A 2 x 2 pivot. Each row is divided by its entry off the diagonal, which leaves a determinant of at least 1 - alpha^2
// in a real or a Hermitian matrix.
template <typename E>
struct PivotPair {
    E d00;
    E d01;
    E d10;
    E d11;

    TANDEM_HOST_DEVICE void solve(E& x0, E& x1) const {
        const E first = quotient(d00, d01);
        const E second = quotient(d11, d10);
        const E determinant = first * second - from_real<E>(1);
        const E b0 = quotient(x0, d01);
        const E b1 = quotient(x1, d10);
        x0 = quotient(second * b0 - b1, determinant);
        x1 = quotient(first * b1 - b0, determinant);
    }
};

}  // namespace tandem::kernels::indefinite
