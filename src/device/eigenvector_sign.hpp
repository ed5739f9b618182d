// The sign or phase of an eigenvector, which LAPACK leaves open. The rule looks at the vector alone, so it can be
// applied to the host's results as well as to the device's.
//
// A sum of the entries is made real and positive. Its weights are positive, so a vector without negative entries stays
// as it is, and they follow no pattern, so no symmetry of the vector makes the sum vanish.
//
// LAPACK's complex vectors are real in the row where its reduction starts, and programs have come to rely on that. So
// that entry takes the sum's place, unless it is so small that rounding errors would decide its phase.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "core/matrix.hpp"
#include "core/operand.hpp"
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

// visit(i, j, entry) for a host matrix, row by row.
template <Scalar T>
void for_each_entry(Operand<T> a, const auto& visit) {
    for (Index i = 0; i < a.rows; ++i) {
        const HostVector<T> row = a.row_major() ? a.storage().column(i) : a.storage().row(i);
        for (Index j = 0; j < a.cols; ++j) visit(i, j, row[j]);
    }
}

// The rule for each column of Z in host memory. A partner gets the factor of its column, or the conjugate if
// `conjugated`. The columns go in strips, which share each row's weight, and use whole cache lines in either layout.
template <Scalar T>
void choose_signs(Operand<T> z, Index real_row, Operand<T> partners = {}, bool conjugated = false) {
    using E = kernels::Element<T>;
    constexpr Index strip_width = 8;
    const auto element = [](T x) { return std::bit_cast<E>(x); };
    for (Index left = 0; left < z.cols && z.rows > 0; left += strip_width) {
        const Range cols{left, std::min(left + strip_width, z.cols)};
        const Operand<T> strip = z({0, z.rows}, cols);
        std::array<kernels::SignEvidence<E>, strip_width> evidence{};
        for_each_entry(strip,
                       [&](Index i, Index j, T x) { evidence[j] = evidence[j] + evidence[j].of(i, element(x)); });

        std::array<E, strip_width> factors{};
        std::array<bool, strip_width> stays_real{};
        const Operand<T> in_real_row = strip({real_row, real_row + 1}, {0, strip.cols});
        for_each_entry(in_real_row, [&](Index, Index j, T x) {
            factors[j] = evidence[j].factor(element(x));
            stays_real[j] = evidence[j].defers_to(element(x));
        });
        const auto scale = [&](bool by_conjugate) {
            return [&, by_conjugate](Index, Index j, T& x) {
                if (is_complex<T> && factors[j] == kernels::from_real<E>(1)) return;  // Inf would turn into NaN
                x = std::bit_cast<T>(element(x) * kernels::conjugate_if(by_conjugate, factors[j]));
            };
        };
        for_each_entry(strip, scale(false));
        for_each_entry(in_real_row, [&](Index, Index j, T& x) {
            if (stays_real[j] && factors[j] != kernels::from_real<E>(1)) x = std::real(x);
        });
        if (partners.rows > 0) for_each_entry(partners({0, partners.rows}, cols), scale(conjugated));
    }
}

namespace device {

// The rule for each column of Z. If there are partners, each gets the factor of its column, as singular vectors must.
template <Scalar T>
void choose_signs(Queue& queue, DeviceMatrix<T> z, Index real_row, DeviceMatrix<T> partners = {});

}  // namespace device
}  // namespace tandem
