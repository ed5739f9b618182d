#include "support/nonsymmetric.hpp"

#include <algorithm>

#include "support/terms.hpp"

namespace tandem::support {
namespace {

using Complex = std::complex<double>;

template <Scalar T>
bool is_in_order(const Spectrum<T>& spectrum) {
    for (Index i = 0; i < spectrum.size(); ++i) {
        const Index other = spectrum.partner(i);
        if (!std::isfinite(magnitude(spectrum[i])) || other < 0 || other >= spectrum.size()) return false;
        if (other != i && spectrum[other] != std::conj(spectrum[i])) return false;
    }
    return true;
}

// A matrix that has been brought near 1, with the norm that its errors are measured against.
template <Scalar T>
struct Reference {
    explicit Reference(const Dense<T>& a)
        : n(a.rows()), scale(scale_for(largest(scaled(a, 1)))), matrix(scaled(a, scale)) {}

    double ratio_of(double error, double norm) const { return ratio(error, worse(norm, scale * tiny<T>), n, ulp<T>); }
    double norm(const Probes<Wide<T>>& probes) const { return worst_of(probes.column_norms(matrix)); }

    Index n;
    double scale;
    Implicit<Wide<T>> matrix;
};

template <Scalar W>
double frobenius_norm(const Implicit<W>& a) {
    return two_norm<double>(a.measure_columns(two_norm<W>));
}

// `adjoint_of_q` and `q` multiply their argument by Q^H and by Q.
template <Scalar T>
FactorRatios similarity(const Reference<T>& a, const Implicit<Wide<T>>& b, const auto& adjoint_of_q, const auto& q) {
    const Probes<Wide<T>> probes(a.n, a.n);
    const Dense<Wide<T>> y = adjoint_of_q(probes.vectors());
    const auto errors =
        probes.column_errors(adjoint_of_q(a.matrix.adjoint_times(probes.vectors())), b.adjoint_times(y));
    return {a.ratio_of(worst_of(errors), a.norm(probes)),
            ratio(worst_of(probes.column_errors(q(y), probes.vectors())), 1, a.n, ulp<T>)};
}

// The sizes that a normalization speaks of.
struct VectorSizes {
    void add(Complex entry) {
        const double square = std::norm(entry);
        sum_of_squares += square;
        largest_square = worse(largest_square, square);
        if (entry.imag() == 0) largest_real_square = worse(largest_real_square, square);
        largest_sum = worse(largest_sum, std::abs(entry.real()) + std::abs(entry.imag()));
    }

    double error(Normalization kind) const {
        if (kind == Normalization::trevc) return std::abs(largest_sum - 1);
        return worse(static_cast<double>(std::abs(std::sqrt(sum_of_squares) - 1)),
                     1 - std::sqrt(largest_real_square / largest_square));
    }

    long double sum_of_squares = 0;
    double largest_square = 0;
    double largest_real_square = 0;
    double largest_sum = 0;
};

}  // namespace

template <Scalar T>
double trace_ratio(const Dense<T>& a, const Spectrum<T>& spectrum) {
    using W = Wide<T>;
    expect_shapes(a.rows() == spectrum.size());
    if (!is_in_order(spectrum)) return infinity;
    const Reference<T> original(a);
    const double scale = original.scale;
    const Implicit<W> terms(a.rows(), a.rows(),
                            [&](Index i, Index j) { return (scale * W(a(i, j))) * (scale * W(a(j, i))); });
    std::vector<W> diagonal_of_square(a.rows());
    terms.for_each_column(1, [&](Index j, std::span<const W> column) {
        diagonal_of_square[j] = std::accumulate(column.begin(), column.end(), W(0));
    });
    Complex first = 0;
    Complex second = 0;
    for (Index i = 0; i < a.rows(); ++i) {
        const Complex value = scale * spectrum[i];
        first += value - scale * W(a(i, i));
        second += value * value - diagonal_of_square[i];
    }
    const double norm = frobenius_norm(original.matrix);
    return worse(original.ratio_of(std::abs(first), norm),
                 original.ratio_of(std::abs(second) / (norm > 0 ? norm : 1), norm));
}

template <Scalar T>
double eigenvector_ratio(Side side, const Dense<T>& a, const Spectrum<T>& spectrum, const Dense<T>& vectors) {
    using W = Wide<T>;
    const Index n = a.rows();
    expect_shapes(spectrum.size() == n && vectors.rows() == n && vectors.cols() == n);
    if (!is_in_order(spectrum)) return infinity;
    const Reference<T> original(a);
    const Probes<W> probes(n, n);
    const Implicit<W> v = scaled(vectors, 1);
    const Implicit<W> m = scaled(a, original.scale, side == Side::right ? Op::none : Op::adjoint);

    // A left vector is a right one of A^H, for the conjugate value. A pair's columns are the parts of its first vector.
    const Dense<W> probed = v.adjoint_times(probes.vectors());
    Dense<W> multiples(n, probed.cols());
    for_each_in_tiles({0, n}, {0, probed.cols()}, [&](Index j, Index p) {
        const Complex value = original.scale * (side == Side::right ? spectrum[j] : std::conj(spectrum[j]));
        if constexpr (is_complex<T>) {
            multiples(j, p) = std::conj(value) * probed(j, p);
        } else {
            multiples(j, p) = value.real() * probed(j, p) - value.imag() * probed(spectrum.partner(j), p);
        }
    });
    const auto errors = probes.column_errors(v.adjoint_times(m.adjoint_times(probes.vectors())), multiples);
    const auto lengths = probes.column_norms(v);
    const double norm = worst_of(probes.column_norms(m));
    double worst = 0;
    for (Index j = 0; j < n; ++j)
        worst = worse(worst, original.ratio_of(errors[j] / worse(lengths[j], lengths[spectrum.partner(j)]), norm));
    return worst;
}

template <Scalar T>
double normalization_ratio(Normalization kind, const Spectrum<T>& spectrum, const Dense<T>& vectors) {
    expect_shapes(vectors.cols() == spectrum.size());
    if (!is_in_order(spectrum)) return infinity;
    std::vector<double> errors(vectors.cols());
    parallel_for(vectors.cols(), vectors.rows(), [&](Range columns) {
        for (Index j = columns.begin; j < columns.end; ++j) {
            const Index other = spectrum.partner(j);
            if (other < j) continue;
            VectorSizes sizes;
            for (Index i = 0; i < vectors.rows(); ++i)
                sizes.add(
                    {std::real(vectors(i, j)), other > j ? std::real(vectors(i, other)) : std::imag(vectors(i, j))});
            errors[j] = sizes.error(kind);
        }
    });
    return worst_of(errors) / ulp<T>;
}

double matching_distance(std::vector<Complex> values, std::span<const Complex> reference) {
    expect_shapes(values.size() == reference.size());
    double worst = 0;
    for (const Complex wanted : reference) {
        const auto nearest = std::ranges::min_element(values, {}, [=](Complex x) { return magnitude(x - wanted); });
        worst = worse(worst, magnitude(*nearest - wanted));
        *nearest = values.back();
        values.pop_back();
    }
    return worst == 0 ? 0 : worst / max_norm(reference);
}

template <Scalar T>
FactorRatios similarity_ratios(const Dense<T>& a, const Dense<T>& q, const Dense<T>& b) {
    using W = Wide<T>;
    const Reference<T> original(a);
    const Implicit<W> similar = scaled(b, original.scale);
    if (q.cols() == 0) {
        const double norm = frobenius_norm(original.matrix);
        return {original.ratio_of(std::abs(frobenius_norm(similar) - norm), norm), 0};
    }
    return similarity(
        original, similar, [&](const Dense<W>& y) { return scaled(q, 1).adjoint_times(y); },
        [&](const Dense<W>& y) { return scaled(q, 1, Op::adjoint).adjoint_times(y); });
}

template <Scalar T>
FactorRatios hessenberg_ratios(const Dense<T>& a, const Dense<T>& factors, Same<std::span<const T>> tau) {
    using W = Wide<T>;
    const Index n = a.rows();
    if (n == 0) return {0, 0};
    expect_shapes(std::ssize(tau) == n - 1);
    const Reference<T> original(a);
    const Implicit<W> h(n, n, [&](Index i, Index j) { return i <= j + 1 ? original.scale * W(factors(i, j)) : W(0); });

    // Behind one that does nothing, the reflectors are those of a QR factorization.
    const Implicit<W> v(n, n,
                        [&](Index i, Index j) { return W(i > j && j > 0 ? factors(i, j - 1) : T(i == j ? 1 : 0)); });
    std::vector<W> weights(n);
    std::ranges::copy(tau, weights.begin() + 1);
    const auto multiply = [&](Op op) {
        return [&, op](Dense<W> y) {
            reflect(op, v, weights, y);
            return y;
        };
    };
    return similarity(original, h, multiply(Op::adjoint), multiply(Op::none));
}

template <Scalar T>
Dense<T> hessenberg_part(Dense<T> a) {
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = j + 2; i < a.rows(); ++i) a(i, j) = 0;
    }
    return a;
}

template <Scalar T>
bool is_schur_form(const Dense<T>& t, const Spectrum<T>& spectrum) {
    expect_shapes(t.rows() == spectrum.size());
    if (!is_in_order(spectrum)) return false;
    for (Index j = 0; j < t.cols(); ++j) {
        const Index other = spectrum.partner(j);
        for (Index i = std::max(j, other) + 1; i < t.rows(); ++i) {
            if (t(i, j) != T(0)) return false;
        }
        if (Complex(t(j, j)) != (other == j ? spectrum[j] : spectrum[j].real())) return false;
        if (other <= j) continue;
        const double above = std::real(t(j, other));
        const double below = std::real(t(other, j));
        const double imaginary = std::sqrt(std::abs(above)) * std::sqrt(std::abs(below));
        const double error = std::abs(spectrum[j].imag() - imaginary);
        if ((above < 0) == (below < 0) || !passes(ratio(error, worse(imaginary, tiny<T>), 1, ulp<T>))) return false;
    }
    return true;
}

template <Scalar T>
Dense<T> balanced(const Dense<T>& a, const Balancing<T>& balancing) {
    const Index n = a.rows();
    const Range active{balancing.ilo - 1, balancing.ihi};
    if (active.begin < 0 || active.end > n || active.end <= active.begin) return {};

    std::vector<Index> original(n);
    std::iota(original.begin(), original.end(), 0);
    std::vector<Real<T>> factors(n, 1);
    for (Index step = 0; step < n; ++step) {  // the last rows from the bottom up, and then the rest from the top down
        const Index i = step < n - active.end ? n - 1 - step : step - (n - active.end);
        const Real<T> entry = balancing.scale[i];
        if (i >= active.begin && i < active.end) {
            if (!(entry > 0 && std::isfinite(entry)) || entry != std::ldexp(Real<T>{1}, std::ilogb(entry))) return {};
            factors[i] = entry;
        } else {
            if (!(entry >= 1 && entry <= static_cast<Real<T>>(n)) || entry != std::floor(entry)) return {};
            std::swap(original[i], original[static_cast<Index>(entry) - 1]);
        }
    }
    Dense<T> b(n, n);
    bool is_triangular = true;
    for (Index j = 0; j < n; ++j) {
        for (Index i = 0; i < n; ++i) {
            b(i, j) = a(original[i], original[j]) * (factors[j] / factors[i]);
            if (i > j && (j < active.begin || i >= active.end) && b(i, j) != T(0)) is_triangular = false;
        }
    }
    if (!is_triangular) return {};
    return b;
}

template <Scalar T>
double imbalance(const Dense<T>& b, const Balancing<T>& balancing) {
    using W = Wide<T>;
    const Index first = balancing.ilo - 1;
    const Index order = balancing.ihi - first;
    const double scale = scale_for(largest(scaled(b, 1)));
    const auto norms = [&](bool of_rows) {
        const Implicit<W> lines(order, order, [&](Index i, Index j) {
            return scale * W(of_rows ? b(first + j, first + i) : b(first + i, first + j));
        });
        return lines.measure_columns(two_norm<W>);
    };
    const std::vector<double> rows = norms(true);
    const std::vector<double> columns = norms(false);
    double worst = 1;
    for (Index i = 0; i < order; ++i) {
        if (rows[i] != 0 && columns[i] != 0) worst = worse(worst, worse(rows[i] / columns[i], columns[i] / rows[i]));
    }
    return worst;
}

#define INSTANTIATE(T)                                                                             \
    template double trace_ratio(const Dense<T>&, const Spectrum<T>&);                              \
    template double eigenvector_ratio(Side, const Dense<T>&, const Spectrum<T>&, const Dense<T>&); \
    template double normalization_ratio(Normalization, const Spectrum<T>&, const Dense<T>&);       \
    template FactorRatios similarity_ratios(const Dense<T>&, const Dense<T>&, const Dense<T>&);    \
    template FactorRatios hessenberg_ratios(const Dense<T>&, const Dense<T>&, std::span<const T>); \
    template Dense<T> hessenberg_part(Dense<T>);                                                   \
    template bool is_schur_form(const Dense<T>&, const Spectrum<T>&);                              \
    template Dense<T> balanced(const Dense<T>&, const Balancing<T>&);                              \
    template double imbalance(const Dense<T>&, const Balancing<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
