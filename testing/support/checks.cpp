#include "support/checks.hpp"

#include "support/terms.hpp"

namespace tandem::support {
namespace {

constexpr Index most_solutions = 4;        // more columns than this are mixed at random...
constexpr double solution_work = 1 << 26;  // ...if checking each would take more products than this

// A system op(A) X = B scaled so that A and each column of X are near 1, and its residual.
template <Scalar T>
struct ScaledSystem {
    using W = Wide<T>;

    ScaledSystem(const Dense<T>& a, Op op, const Dense<T>& solutions, const Dense<T>& sides)
        : scale(scale_for(largest(scaled(a, 1)))) {
        const Index m = op == Op::none ? a.rows() : a.cols();
        const Index n = op == Op::none ? a.cols() : a.rows();
        const Index count = solutions.cols();
        expect_shapes(solutions.rows() >= n && sides.rows() >= m && sides.cols() == count);
        const bool mixed =
            count > most_solutions && static_cast<double>(m * n) * static_cast<double>(count) > solution_work;
        x = Dense<W>(n, mixed ? most_solutions : count);
        b = Dense<W>(m, x.cols());
        x.fill(0);
        b.fill(0);
        for (Index j = 0; j < count; ++j) {
            double size = 0;
            for (Index i = 0; i < n; ++i) size = worse(size, magnitude(solutions(i, j)));
            for (Index i = 0; i < m; ++i) size = worse(size, scale * magnitude(sides(i, j)));
            const double weight = scale_for(size) * Random(count).sign(j);
            for (Index i = 0; i < n; ++i) x(i, j % x.cols()) += weight * W(solutions(i, j));
            for (Index i = 0; i < m; ++i) b(i, j % x.cols()) += weight * (scale * W(sides(i, j)));
        }
        const Implicit<W> adjoint(n, m, [&a, op, s = scale](Index j, Index i) {
            if (op == Op::none) return s * W(conjugate(a(i, j)));
            return s * W(op == Op::adjoint ? a(j, i) : conjugate(a(j, i)));
        });
        residual = adjoint.adjoint_times(x);
        for_each_in_tiles({0, m}, {0, x.cols()}, [&](Index i, Index j) { residual(i, j) -= b(i, j); });
    }

    double scale;
    Dense<W> x;
    Dense<W> b;
    Dense<W> residual;
};

}  // namespace

template <Scalar T>
double lu_ratio(const Dense<T>& a, const Dense<T>& factors, std::span<const Pivot> pivots) {
    using W = Wide<T>;
    const Index m = a.rows();
    const Index n = a.cols();
    const Index k = std::min(m, n);
    expect_shapes(factors.rows() == m && factors.cols() == n && std::ssize(pivots) >= k);

    const Probes<W> probes(m, n);
    Dense<W> swapped = probes.vectors();
    for (Index i = 0; i < k; ++i) {
        if (pivots[i] <= i || pivots[i] > m) return infinity;
        for (Index p = 0; p < swapped.cols(); ++p) std::swap(swapped(i, p), swapped(pivots[i] - 1, p));
    }
    const double scale = scale_for(largest(scaled(a, 1)));
    const Implicit<W> original = scaled(a, scale);
    const Implicit<W> upper(k, n, [&](Index i, Index j) { return i <= j ? scale * W(factors(i, j)) : W(0); });
    const auto errors = probes.column_errors(original.adjoint_times(probes.vectors()),
                                             upper.adjoint_times(unit_lower(factors).adjoint_times(swapped)));
    return ratio(worst_of(errors), worse(worst_of(probes.column_norms(original)), scale * tiny<T>), n, eps<T>);
}

template <Scalar T>
bool multipliers_bounded(const Dense<T>& factors) {
    // A complex pivot is the largest in abs(re) + abs(im), which can be short of the largest modulus by sqrt(2).
    return largest(unit_lower(factors)) <= (is_complex<T> ? std::sqrt(2.0) : 1) * (1 + 4 * ulp<T>);
}

template <Scalar T>
FactorRatios qr_ratios(const Dense<T>& a, const Dense<T>& factors, Same<std::span<const T>> tau) {
    using W = Wide<T>;
    const Index m = a.rows();
    const Index n = a.cols();
    expect_shapes(factors.rows() == m && factors.cols() == n && std::ssize(tau) >= std::min(m, n));

    std::vector<double> scale = scaled(a, 1).measure_columns(max_norm<W>);
    for (double& s : scale) s = scale_for(s);
    const Implicit<W> original(m, n, [&](Index i, Index j) { return scale[j] * W(a(i, j)); });
    const Implicit<W> upper(m, n, [&](Index i, Index j) { return i <= j ? scale[j] * W(factors(i, j)) : W(0); });
    const std::vector<W> wide_tau(tau.begin(), tau.end());

    const Probes<W> probes(m, n);
    Dense<W> y = probes.vectors();
    reflect(Op::adjoint, unit_lower(factors), wide_tau, y);
    const auto errors = probes.column_errors(original.adjoint_times(probes.vectors()), upper.adjoint_times(y));
    const auto norms = probes.column_norms(original);
    double residual = 0;
    for (Index j = 0; j < n; ++j) {
        residual = worse(residual, ratio(errors[j], worse(norms[j], scale[j] * tiny<T>), m, eps<T>));
    }
    reflect(Op::none, unit_lower(factors), wide_tau, y);
    return {residual, ratio(worst_of(probes.column_errors(y, probes.vectors())), 1, m, eps<T>)};
}

template <Scalar T>
double solve_ratio(const Dense<T>& a, const Dense<T>& x, const Dense<T>& b, Op op) {
    const ScaledSystem<T> system(a, op, x, b);
    const double norm = worst_of(scaled(a, system.scale, op).measure_columns(one_norm<Wide<T>>));
    double worst = 0;
    for (Index j = 0; j < system.x.cols(); ++j) {
        worst = worse(worst, ratio(one_norm(column(system.residual, j)), norm * one_norm(column(system.x, j)),
                                   std::max(a.rows(), a.cols()), eps<T>));
    }
    return worst;
}

template <Scalar T>
double least_squares_ratio(const Dense<T>& a, const Dense<T>& x, const Dense<T>& b) {
    using W = Wide<T>;
    const ScaledSystem<T> system(a, Op::none, x, b);
    const Implicit<W> original = scaled(a, system.scale);
    const double norm = worst_of(original.measure_columns(two_norm<W>));
    const Dense<W> gradient = original.adjoint_times(system.residual);
    double worst = 0;
    for (Index j = 0; j < system.x.cols(); ++j) {
        // The largest column stands for |A|, so the gradient is measured by its largest entry.
        const double size = norm * (norm * two_norm(column(system.x, j)) + two_norm(column(system.b, j)));
        worst = worse(worst, ratio(max_norm(column(gradient, j)), size, std::max(a.rows(), a.cols()), eps<T>));
    }
    return worst;
}

template <Scalar T>
FactorRatios eigen_ratios(const Dense<T>& a, Part triangle, const Dense<T>& vectors,
                          Same<std::span<const Real<T>>> values) {
    using W = Wide<T>;
    const Index n = a.rows();
    expect_shapes(vectors.rows() == n && vectors.cols() == n && std::ssize(values) >= n);

    const double scale = scale_for(largest(hermitian(a, triangle, 1)));
    const Implicit<W> original = hermitian(a, triangle, scale);
    const Implicit<W> z = scaled(vectors, 1);
    const Probes<W> probes(n, n);
    const Dense<W>& y = probes.vectors();

    const Dense<W> round_trip = z.adjoint_times(scaled(vectors, 1, Op::adjoint).adjoint_times(y));
    const double orthogonality = ratio(worst_of(probes.column_errors(round_trip, y)), 1, n, ulp<T>);
    if (!finite_and_ascending(values.first(n))) return {infinity, orthogonality};

    Dense<W> stretched = z.adjoint_times(y);
    for_each_in_tiles({0, n}, {0, y.cols()}, [&](Index j, Index p) { stretched(j, p) *= scale * values[j]; });
    const double error = worst_of(probes.column_errors(z.adjoint_times(original.adjoint_times(y)), stretched));
    const double norm = worse(worst_of(probes.column_norms(original)), scale * tiny<T>);
    return {ratio(error, norm, n, ulp<T>), orthogonality};
}

template <Scalar T>
double spectrum_ratio(const Dense<T>& a, Part triangle, Same<std::span<const Real<T>>> values) {
    const Index n = a.rows();
    expect_shapes(std::ssize(values) >= n);
    if (!finite_and_ascending(values.first(n))) return infinity;

    const double scale = scale_for(largest(hermitian(a, triangle, 1)));
    const double norm = two_norm<double>(hermitian(a, triangle, scale).measure_columns(two_norm<Wide<T>>));
    std::vector<double> w(n);
    long double excess = 0;
    for (Index i = 0; i < n; ++i) {
        w[i] = scale * values[i];
        excess += w[i] - scale * std::real(a(i, i));
    }
    const double error = worse(std::abs(static_cast<double>(excess)), std::abs(two_norm<double>(w) - norm));
    return ratio(error, worse(norm, scale * tiny<T>), n, ulp<T>);
}

template <Scalar T>
double eigenvalue_ratio(Same<std::span<const Real<T>>> values, Same<std::span<const Real<T>>> reference) {
    expect_shapes(values.size() == reference.size());
    double error = 0;
    for (std::size_t i = 0; i < values.size(); ++i) error = worse(error, std::abs(values[i] - reference[i]));
    return ratio(error, worse(max_norm(reference), tiny<T>), std::ssize(values), ulp<T>);
}

template <Scalar T>
double product_ratio(Op op, Part part, Same<T> alpha, const Dense<T>& a, const Dense<T>& x, Same<T> beta,
                     const Dense<T>& y0, const Dense<T>& y) {
    using W = Wide<T>;
    // Column j of `adjoint` is the conjugate of row j of op(A); for a plain transpose, x and y are conjugated instead.
    const Implicit<W> adjoint =
        part != Part::all ? hermitian(a, part, 1) : scaled(a, 1, op == Op::none ? Op::adjoint : Op::none);
    const Index terms = adjoint.rows();
    expect_shapes(x.rows() == terms && y.rows() == adjoint.cols() && y0.rows() == y.rows());
    const auto turned = [&](W value) { return op == Op::transpose ? conjugate(value) : value; };
    std::vector<W> wide_x(terms);
    for (Index i = 0; i < terms; ++i) wide_x[i] = turned(x(i, 0));

    std::vector<double> ratios(y.rows());
    adjoint.for_each_column(2, [&](Index j, std::span<const W> row) {
        const W kept = beta == T(0) ? W(0) : W(beta) * W(y0(j, 0));
        const W expected = W(alpha) * turned(dot(row.data(), wide_x.data(), terms)) + kept;
        const double sum = std::transform_reduce(row.begin(), row.end(), wide_x.begin(), 0.0, std::plus<>(),
                                                 [](W u, W v) { return magnitude(u) * magnitude(v); });
        ratios[j] = ratio(std::abs(W(y(j, 0)) - expected), worse(std::abs(alpha) * sum + std::abs(kept), tiny<T>), 1,
                          std::sqrt(static_cast<double>(terms + 1)) * eps<T>);
    });
    return worst_of(ratios);
}

template <Scalar T>
bool is_hermitian(const Dense<T>& a) {
    using W = Wide<T>;
    if (a.rows() != a.cols()) return false;
    // An entry that is not finite is another kind of fault, so it only has to be matched by one.
    const Implicit<W> size(a.rows(), a.cols(),
                           [&](Index i, Index j) { return std::isfinite(magnitude(a(i, j))) ? W(a(i, j)) : W(0); });
    const Implicit<W> skew(a.rows(), a.cols(), [&](Index i, Index j) {
        return std::isinf(std::min(magnitude(a(i, j)), magnitude(a(j, i)))) ? W(0) : W(a(i, j)) - W(conjugate(a(j, i)));
    });
    return passes(ratio(largest(skew), largest(size), 1, eps<T>));
}

template <Scalar T>
double relative_difference(const Dense<T>& a, const Dense<T>& reference) {
    using W = Wide<T>;
    expect_shapes(a.rows() == reference.rows() && a.cols() == reference.cols());
    const Implicit<W> difference(a.rows(), a.cols(), [&](Index i, Index j) { return W(a(i, j)) - W(reference(i, j)); });
    return ratio(largest(difference), largest(scaled(reference, 1)), 1, 1);
}

#define INSTANTIATE(T)                                                                                                 \
    template double lu_ratio(const Dense<T>&, const Dense<T>&, std::span<const Pivot>);                                \
    template bool multipliers_bounded(const Dense<T>&);                                                                \
    template FactorRatios qr_ratios(const Dense<T>&, const Dense<T>&, std::span<const T>);                             \
    template double solve_ratio(const Dense<T>&, const Dense<T>&, const Dense<T>&, Op);                                \
    template double least_squares_ratio(const Dense<T>&, const Dense<T>&, const Dense<T>&);                            \
    template FactorRatios eigen_ratios(const Dense<T>&, Part, const Dense<T>&, std::span<const Real<T>>);              \
    template double spectrum_ratio(const Dense<T>&, Part, std::span<const Real<T>>);                                   \
    template double eigenvalue_ratio<T>(std::span<const Real<T>>, std::span<const Real<T>>);                           \
    template double product_ratio(Op, Part, T, const Dense<T>&, const Dense<T>&, T, const Dense<T>&, const Dense<T>&); \
    template bool is_hermitian(const Dense<T>&);                                                                       \
    template double relative_difference(const Dense<T>&, const Dense<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
