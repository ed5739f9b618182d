// What the checks are made of: O(mn) passes, in double precision, over matrices given entry by entry.
#pragma once

#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "support/dense.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"
#include "support/tiles.hpp"

namespace tandem::support {

template <Scalar T>
using Wide = std::conditional_t<is_complex<T>, std::complex<double>, double>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// The larger of two sizes, with NaN counted as infinity.
inline double worse(double a, double b) {
    if (std::isunordered(a, b)) return infinity;
    return std::max(a, b);
}

inline double worst_of(std::span<const double> sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), 0.0, worse);
}

// Within a factor of sqrt(2) of |x|, and it cannot overflow.
template <Scalar W>
double magnitude(W x) {
    return worse(std::abs(std::real(x)), std::abs(std::imag(x)));
}

// A power of two that brings `size` near 1.
inline double scale_for(double size) {
    constexpr int widest = std::numeric_limits<double>::max_exponent - 2;
    return size > 0 ? std::ldexp(1.0, -std::clamp(std::ilogb(size), -widest, widest)) : 1;
}

// x^H y, summed pairwise so that a check of a very tall matrix does not measure its own rounding.
template <Scalar W>
W dot(const W* x, const W* y, Index count) {
    constexpr Index leaf = 256;
    if (count > leaf) return dot(x, y, count / 2) + dot(x + count / 2, y + count / 2, count - count / 2);
    return std::transform_reduce(x, x + count, y, W{}, std::plus<>(), [](W u, W v) { return conjugate(u) * v; });
}

// A matrix that is never stored whole: a factor, a scaled or transposed view, or a difference.
template <Scalar W>
class Implicit {
public:
    template <typename Entry>
    Implicit(Index rows, Index cols, Entry entry)
        : rows_(rows), cols_(cols), gather_([=](Range i, Range j, HostMatrix<W> block) {
              for_each_in_tiles(i, j, [=](Index p, Index q) { block(p - i.begin, q - j.begin) = entry(p, q); });
          }) {}

    Index rows() const { return rows_; }
    Index cols() const { return cols_; }
    void gather(Range i, Range j, HostMatrix<W> block) const { gather_(i, j, block); }

    // Calls visit(j, column), from several threads.
    void for_each_column(Index passes, const std::function<void(Index, std::span<const W>)>& visit) const {
        parallel_for(cols_, rows_ * passes, [&](Range range) {
            Dense<W> block(rows_, std::min(tile_cols, range.size()));
            for (Index left = range.begin; left < range.end; left += tile_cols) {
                const Range columns{left, std::min(range.end, left + tile_cols)};
                gather({0, rows_}, columns, block.stored());
                for (Index j = left; j < columns.end; ++j) visit(j, std::span(&block(0, j - left), rows_));
            }
        });
    }

    std::vector<double> measure_columns(double (*measure)(std::span<const W>)) const {
        std::vector<double> sizes(cols_);
        for_each_column(1, [&](Index j, std::span<const W> column) { sizes[j] = measure(column); });
        return sizes;
    }

    // M^H y, for a column-major y.
    Dense<W> adjoint_times(const Dense<W>& y) const {
        Dense<W> product(cols_, y.cols());
        for_each_column(y.cols(), [&](Index j, std::span<const W> column) {
            for (Index p = 0; p < y.cols(); ++p) product(j, p) = dot(column.data(), &y(0, p), rows_);
        });
        return product;
    }

private:
    Index rows_;
    Index cols_;
    std::function<void(Range, Range, HostMatrix<W>)> gather_;
};

template <Scalar W>
double max_norm(std::span<const W> x) {
    double largest = 0;
    for (const W value : x) largest = std::max(largest, magnitude(value));
    return largest;
}

// This and two_norm expect entries that have been scaled.
template <Scalar W>
double one_norm(std::span<const W> x) {
    return std::transform_reduce(x.begin(), x.end(), 0.0, std::plus<>(), [](W value) {
        return is_complex<W> ? std::sqrt(std::norm(value)) : std::abs(std::real(value));
    });
}

template <Scalar W>
double two_norm(std::span<const W> x) {
    return std::sqrt(std::real(dot(x.data(), x.data(), std::ssize(x))));
}

// The vectors Y with which a rows x cols residual E is measured through E^H Y: the identity where that is cheap,
// otherwise random entries of variance 1, for which the mean of |e^H y|^2 is |e|^2.
template <Scalar W>
class Probes {
public:
    Probes(Index rows, Index cols)
        : exact_(rows * rows <= exact_work / std::max<Index>({rows, cols, 1})), y_(rows, exact_ ? rows : random_count) {
        const Random random(rows);
        for_each_in_tiles({0, rows}, {0, y_.cols()}, [&](Index i, Index p) {
            y_(i, p) = exact_ ? (i == p ? 1 : 0) : entry(random.centred(i, p));
        });
    }

    const Dense<W>& vectors() const { return y_; }

    std::vector<double> column_norms(const Implicit<W>& a) const {
        return a.measure_columns(exact_ ? one_norm<W> : two_norm<W>);
    }

    // The norms of the columns of F - G, given F^H Y and G^H Y.
    std::vector<double> column_errors(const Dense<W>& f, const Dense<W>& g) const {
        const double weight = exact_ ? 1 : 1 / std::sqrt(static_cast<double>(random_count));
        return column_norms({f.cols(), f.rows(), [&](Index p, Index j) { return weight * (f(j, p) - g(j, p)); }});
    }

private:
    static constexpr Index exact_work = Index{1} << 24;
    static constexpr Index random_count = 3;

    // Between 1/2 and about 3/2 in size: no row is overlooked, and two equal errors do not cancel as under plain signs.
    static double entry(double centred) { return (centred + std::copysign(0.5, centred)) / std::sqrt(13.0 / 12); }

    bool exact_;
    Dense<W> y_;
};

}  // namespace tandem::support
