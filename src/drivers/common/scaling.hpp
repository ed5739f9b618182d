// Scaling by a power of two, which is exact, so that a routine neither overflows nor underflows.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "device/copy.hpp"
#include "device/operations.hpp"
#include "drivers/common/context.hpp"

namespace tandem {

// A range of binary exponents, with both ends.
struct Exponents {
    int least;
    int most;
};

// LAPACK's limits for a factorization: the least normal number over eps, and its reciprocal.
template <std::floating_point R>
inline constexpr Exponents safe_for_sums{std::numeric_limits<R>::min_exponent + std::numeric_limits<R>::digits - 2,
                                         1 - std::numeric_limits<R>::min_exponent - std::numeric_limits<R>::digits};

// About their square roots, for a routine that multiplies two entries.
template <std::floating_point R>
inline constexpr Exponents safe_for_products{safe_for_sums<R>.least / 2 + 1, -safe_for_sums<R>.least / 2 - 1};

// The power of two that brings a size within the limits. As in LAPACK it goes only as far as needed, which spares the
// smallest entries.
template <std::floating_point R>
R safe_factor(R size, Exponents limits) {
    if (size == 0 || !std::isfinite(size)) return 1;
    const int exponent = std::ilogb(size);
    return std::ldexp(R{1}, std::clamp(exponent, limits.least, limits.most) - exponent);
}

template <Scalar T>
void rescale(device::Queue& queue, Real<T> factor, DeviceMatrix<T> a) {
    if (factor != 1) device::scale_matrix(queue, factor, a);
}

// The size of an entry, with NaN counted as infinity. Unlike the modulus, it cannot overflow.
template <Scalar T>
Real<T> largest_part(T x) {
    if (std::isnan(std::real(x)) || std::isnan(std::imag(x))) return std::numeric_limits<Real<T>>::infinity();
    return std::max(std::abs(std::real(x)), std::abs(std::imag(x)));
}

// Finds the size of a device matrix's largest entry, on the urgent queue, and waits for it.
template <Scalar T>
class Magnitude {
    using R = Real<T>;

public:
    // For matrices of up to `cols` columns, or for of_rows() as many rows.
    Magnitude(Context& context, Index cols)
        : queue_(context.urgent),
          maxima_(context.workspace.device_vector<R>(cols)),
          on_host_(context.workspace.pinned_vector<R>(cols)) {}

    R of(DeviceMatrixIn<T> a) const {
        if (a.empty()) return 0;
        device::column_maxima<T>(queue_, a, maxima_.first(a.cols));
        return largest(a.cols);
    }

    // The diagonal's imaginary part is ignored.
    R of_hermitian(Part triangle, DeviceMatrixIn<T> a) const {
        device::hermitian_column_maxima<T>(queue_, a, maxima_.first(a.cols), triangle);
        return largest(a.cols);
    }

    // The least entry that is not zero, or zero, of a finite matrix that is not empty.
    R of_least(DeviceMatrixIn<T> a) const {
        device::column_minima<T>(queue_, a, maxima_.first(a.cols));
        fetch(a.cols);
        return *std::min_element(on_host_.data, on_host_.data + a.cols,
                                 [](R x, R y) { return x > 0 && (y == 0 || x < y); });
    }

    // The largest in each row of a matrix that has just so many.
    std::span<const R> of_rows(DeviceMatrixIn<T> a) const {
        device::row_maxima<T>(queue_, a, maxima_);
        fetch(a.rows);
        return of_columns();
    }

    // What the last call found in each column.
    std::span<const R> of_columns() const { return {on_host_.data, static_cast<std::size_t>(on_host_.size)}; }

private:
    void fetch(Index count) const {
        device::download(queue_, maxima_.first(count), on_host_.first(count));
        queue_.synchronize();
    }

    R largest(Index cols) const {
        fetch(cols);
        return *std::max_element(on_host_.data, on_host_.data + cols);
    }

    device::Queue& queue_;
    DeviceVector<R> maxima_;
    HostVector<R> on_host_;
};

}  // namespace tandem
