// The sign or phase of an eigenvector, which LAPACK leaves open. The rule looks at the vector alone, so it can be
// applied to the host's results as well as to the device's.
//
// A sum of the entries is made real and positive. Its weights are positive, so a vector without negative entries stays
// as it is, and they follow no pattern, so no symmetry of the vector makes the sum vanish.
//
// LAPACK's complex vectors are real in the row where its reduction starts, and programs have come to rely on that. So
// that entry takes the sum's place, unless it is so small that rounding errors would decide its phase.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "core/matrix.hpp"
#include "device/element.hpp"
#include "device/queue.hpp"

namespace tandem::kernels {

template <typename E>
struct SignEvidence {
    using R = RealOf<E>;

    E sum;
    R largest;

    static TANDEM_HOST_DEVICE SignEvidence of(Index row, E entry) { return {entry * weight(row), size(entry)}; }

    friend TANDEM_HOST_DEVICE SignEvidence operator+(SignEvidence a, SignEvidence b) {
        return {a.sum + b.sum, a.largest > b.largest ? a.largest : b.largest};
    }

    // Whether the entry in LAPACK's real row decides.
    TANDEM_HOST_DEVICE bool defers_to(E entry) const {
        return !std::is_same_v<E, R> && size(entry) > std::sqrt(std::numeric_limits<R>::epsilon()) * largest;
    }

    // By which the vector is multiplied. It is 1 for a vector that is not finite.
    TANDEM_HOST_DEVICE E factor(E in_real_row) const {
        const E decisive = defers_to(in_real_row) ? in_real_row : sum;
        const R scale = size(decisive);
        if (!(scale > 0 && size(sum) <= std::numeric_limits<R>::max())) return from_real<E>(1);
        if constexpr (std::is_same_v<E, R>) {
            return std::copysign(R{1}, decisive);
        } else {
            const E direction{decisive.re / scale, -decisive.im / scale};
            return direction * (1 / std::sqrt(direction.re * direction.re + direction.im * direction.im));
        }
    }

private:
    static TANDEM_HOST_DEVICE R size(E x) { return std::fabs(real_part(x)) + std::fabs(imaginary_part(x)); }

    // From 1 to 2, by a multiplicative hash.
    static TANDEM_HOST_DEVICE R weight(Index row) {
        constexpr std::uint32_t golden_ratio = 0x9e3779b9;
        std::uint32_t bits = static_cast<std::uint32_t>(row + 1) * golden_ratio;
        bits = (bits ^ bits >> 15U) * golden_ratio;
        bits = (bits ^ bits >> 15U) * golden_ratio;
        return 1 + static_cast<R>(bits >> 9U) * R{0x1p-23};
    }
};

}  // namespace tandem::kernels

namespace tandem {

// The row in which LAPACK's vectors are real.
constexpr Index real_row(Part triangle, Index n) { return triangle == Part::lower ? 0 : n - 1; }

// The rule for one vector in host memory. Returns the factor.
template <Scalar T>
T choose_sign(HostVector<T> x, Index real_row) {
    using E = kernels::Element<T>;
    const auto entry = [&](Index i) {
        if constexpr (is_complex<T>) {
            return E{x[i].real(), x[i].imag()};
        } else {
            return x[i];
        }
    };
    kernels::SignEvidence<E> evidence{};
    for (Index i = 0; i < x.size; ++i) evidence = evidence + evidence.of(i, entry(i));
    const E factor = evidence.factor(entry(real_row));
    if (factor == kernels::from_real<E>(1)) return 1;
    const bool stays_real = evidence.defers_to(entry(real_row));
    for (Index i = 0; i < x.size; ++i) {
        const E product = entry(i) * factor;
        if constexpr (is_complex<T>) {
            x[i] = {product.re, stays_real && i == real_row ? 0 : product.im};
        } else {
            x[i] = product;
        }
    }
    return std::bit_cast<T>(factor);
}

namespace device {

// The rule for each column of Z. If there are partners, each gets the factor of its column, as singular vectors must.
template <Scalar T>
void choose_signs(Queue& queue, DeviceMatrix<T> z, Index real_row, DeviceMatrix<T> partners = {});

}  // namespace device
}  // namespace tandem
