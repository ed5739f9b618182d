#include "support/identities.hpp"

#include "support/terms.hpp"

namespace tandem::support {
namespace {

template <Scalar W>
using Product = std::vector<Implicit<W>>;

// The worst column of the difference between two products. An empty product is the identity.
template <Scalar W>
double distance(const Probes<W>& probes, const Product<W>& left, const Product<W>& right) {
    const auto probe = [&](const Product<W>& factors) {
        Dense<W> y = probes.vectors();
        for (const Implicit<W>& factor : factors) y = factor.adjoint_times(y);
        return y;
    };
    return worst_of(probes.column_errors(probe(left), probe(right)));
}

template <Scalar W>
double norm_of(const Probes<W>& probes, const Implicit<W>& a) {
    return worst_of(probes.column_norms(a));
}

template <Scalar T>
Implicit<Wide<T>> leading_reflectors(const Dense<T>& factors, Index count) {
    return {factors.rows(), count,
            [&factors](Index i, Index j) { return Wide<T>(i > j ? factors(i, j) : T(i == j ? 1 : 0)); }};
}

// |I - X^H X| for X = op(stored).
template <Scalar T>
double orthogonality_error(const Dense<T>& stored, Op op) {
    const Implicit<Wide<T>> x = scaled(stored, 1, op);
    const Probes<Wide<T>> probes(x.cols(), x.rows());
    return distance(probes, {scaled(stored, 1, op == Op::none ? Op::adjoint : Op::none), x}, {});
}

}  // namespace

template <Scalar T>
double cholesky_ratio(const Dense<T>& a, Part triangle, const Dense<T>& factor, Index order) {
    using W = Wide<T>;
    const auto below = [lower = triangle == Part::lower](const Dense<T>& x, Index i, Index j) {
        return W(lower ? x(i, j) : conjugate(x(j, i)));
    };
    const Implicit<W> original(order, order, [&](Index i, Index j) {
        if (i == j) return W(std::real(a(i, i)));
        return i > j ? below(a, i, j) : conjugate(below(a, j, i));
    });
    const Implicit<W> l(order, order, [&](Index i, Index j) { return i >= j ? below(factor, i, j) : W(0); });
    const Implicit<W> u(order, order, [&](Index i, Index j) { return i <= j ? conjugate(below(factor, j, i)) : W(0); });
    const Probes<W> probes(order, order);
    return ratio(distance<W>(probes, {original}, {l, u}), norm_of(probes, original), order, eps<T>);
}

template <Scalar T>
double inverse_ratio(const Dense<T>& a, Part part, const Dense<T>& x) {
    const auto whole = [part](const Dense<T>& stored) {
        return part == Part::all ? scaled(stored, 1) : hermitian(stored, part, 1);
    };
    const Probes<Wide<T>> probes(a.rows(), a.rows());
    return ratio(distance(probes, {whole(x), whole(a)}, {}), norm_of(probes, whole(x)) * norm_of(probes, whole(a)),
                 a.rows(), eps<T>);
}

template <Scalar T>
double reflection_ratio(Side side, Op op, const Dense<T>& factors, Same<std::span<const T>> tau, const Dense<T>& c,
                        const Dense<T>& product) {
    using W = Wide<T>;
    const Probes<W> probes(c.rows(), c.cols());
    Dense<W> y = probes.vectors();
    if (side == Side::right) y = scaled(c, 1).adjoint_times(y);
    reflect<W>(op == Op::none ? Op::adjoint : Op::none, leading_reflectors(factors, std::ssize(tau)),
               {tau.begin(), tau.end()}, y);
    if (side == Side::left) y = scaled(c, 1).adjoint_times(y);
    const double error = worst_of(probes.column_errors(y, scaled(product, 1).adjoint_times(probes.vectors())));
    return ratio(error, norm_of(probes, scaled(c, 1)), factors.rows(), eps<T>);
}

template <Scalar T>
double least_norm_ratio(const Dense<T>& factors, Same<std::span<const T>> tau, const Dense<T>& x) {
    using W = Wide<T>;
    const Index m = factors.rows();
    const double scale = scale_for(largest(scaled(x, 1)));
    Dense<W> y(m, 1);  // a random combination of the columns
    y.fill(0);
    for (Index j = 0; j < x.cols(); ++j) {
        for (Index i = 0; i < m; ++i) y(i, 0) += scale * Random(m).sign(j) * W(x(i, j));
    }
    reflect<W>(Op::adjoint, leading_reflectors(factors, std::ssize(tau)), {tau.begin(), tau.end()}, y);
    const double size = worst_of(scaled(x, scale).measure_columns(two_norm<W>)) * std::sqrt(x.cols());
    return ratio(two_norm(column(y, 0).subspan(tau.size())), size, m, eps<T>);
}

template <Scalar T>
FactorRatios eigenpair_ratios(const Pencil<T>& pencil, const Dense<T>& z, Same<std::span<const Real<T>>> values) {
    using W = Wide<T>;
    const Index n = pencil.a.rows();
    const Index count = std::ssize(values);
    expect_shapes(z.rows() == n && z.cols() >= count);
    if (!finite_and_ascending(values)) return {infinity, infinity};

    const Implicit<W> a = hermitian(pencil.a, pencil.triangle, 1);
    const Implicit<W> b = pencil.b != nullptr ? hermitian(*pencil.b, pencil.triangle, 1)
                                              : Implicit<W>(n, n, [](Index i, Index j) { return W(i == j ? 1 : 0); });
    const Implicit<W> x(n, count, [&](Index i, Index j) { return W(z(i, j)); });
    const Implicit<W> adjoint(count, n, [&](Index j, Index i) { return W(conjugate(z(i, j))); });
    const Implicit<W> w(count, count, [&](Index i, Index j) { return W(i == j ? values[i] : 0); });
    const Probes<W> probes(n, n);
    const Probes<W> inner(count, n);
    const double size_a = norm_of(probes, a);
    const double size_b = norm_of(probes, b);
    const double size_x = worst_of(x.measure_columns(two_norm<W>));

    const double error = pencil.type <= 1
                             ? distance<W>(probes, {a, x}, {b, x, w})
                             : distance<W>(probes, {pencil.type == 2 ? a : b, pencil.type == 2 ? b : a, x}, {x, w});
    const double residual = ratio(error, size_a * size_x * (pencil.type <= 1 ? 1 : size_b), n, ulp<T>);
    if (pencil.type == 3)
        return {residual, ratio(distance<W>(inner, {adjoint, a, x}, {w}), size_a * size_x * size_x, n, ulp<T>)};
    return {residual, ratio(distance<W>(inner, {adjoint, b, x}, {}), size_b * size_x * size_x, n, ulp<T>)};
}

template <Scalar T>
double standard_form_ratio(const Pencil<T>& factored, const Dense<T>& c) {
    using W = Wide<T>;
    const Index n = c.rows();
    const Dense<T>& factor = *factored.b;
    const auto entry_of_l = [&, lower = factored.triangle == Part::lower](Index i, Index j) {
        return i < j ? W(0) : W(lower ? factor(i, j) : conjugate(factor(j, i)));
    };
    const Implicit<W> l(n, n, entry_of_l);
    const Implicit<W> u(n, n, [&](Index i, Index j) { return conjugate(entry_of_l(j, i)); });
    const bool divides = factored.type == 1;
    const Implicit<W> inner = hermitian(divides ? c : factored.a, factored.triangle, 1);
    const Implicit<W> outer = hermitian(divides ? factored.a : c, factored.triangle, 1);
    const Probes<W> probes(n, n);
    return ratio(distance<W>(probes, {outer}, {divides ? l : u, inner, divides ? u : l}),
                 norm_of(probes, l) * norm_of(probes, inner) * norm_of(probes, u), n, eps<T>);
}

template <Scalar T>
FactorRatios tridiagonal_form_ratios(const Dense<T>& a, Part triangle, const Dense<T>& q, const Dense<T>& reduced) {
    using W = Wide<T>;
    const Index n = a.rows();
    const Implicit<W> original = hermitian(a, triangle, 1);
    const Implicit<W> t(n, n, [&](Index i, Index j) {
        if (std::abs(i - j) > 1) return W(0);
        return W(std::real((i > j) == (triangle == Part::lower) ? reduced(i, j) : reduced(j, i)));
    });
    const Probes<W> probes(n, n);
    return {
        ratio(distance<W>(probes, {original, scaled(q, 1)}, {scaled(q, 1), t}), norm_of(probes, original), n, ulp<T>),
        ratio(orthogonality_error(q, Op::none), 1, n, ulp<T>)};
}

template <Scalar T>
double rotation_ratio(Side side, Op op, const Dense<T>& q, const Dense<T>& c, const Dense<T>& product) {
    using W = Wide<T>;
    Product<W> factors{scaled(q, 1, op), scaled(c, 1)};
    if (side == Side::right) std::ranges::reverse(factors);
    const Probes<W> probes(c.rows(), c.cols());
    return ratio(distance(probes, factors, {scaled(product, 1)}), norm_of(probes, scaled(c, 1)), q.rows(), eps<T>);
}

template <Scalar T>
SvdRatios svd_ratios(const Dense<T>& a, const Dense<T>& u, Same<std::span<const Real<T>>> values, const Dense<T>& vt) {
    using W = Wide<T>;
    const Index m = a.rows();
    const Index n = a.cols();
    const Index k = std::min(m, n);
    expect_shapes(std::ssize(values) == k);
    if (k == 0) return {};
    const bool left = !u.stored().empty();
    const bool right = !vt.stored().empty();
    expect_shapes((!left || (u.rows() == m && u.cols() >= k)) && (!right || (vt.cols() == n && vt.rows() >= k)));
    const std::vector<Real<T>> ascending(values.rbegin(), values.rend());
    if (!finite_and_ascending<Real<T>>(ascending) || std::signbit(ascending[0]))
        return {infinity, infinity, infinity, infinity};

    const double scale = scale_for(largest(scaled(a, 1)));
    const auto over = [&](double error, double norm) { return ratio(error, norm, std::max(m, n), ulp<T>); };
    std::vector<double> s(k);
    std::ranges::transform(values, s.begin(), [&](double value) { return scale * value; });
    const Implicit<W> original = scaled(a, scale);
    const Implicit<W> adjoint = scaled(a, scale, Op::adjoint);
    const double least_norm = scale * tiny<T>;
    const double frobenius = two_norm<double>(original.measure_columns(two_norm<W>));

    SvdRatios ratios{over(std::abs(two_norm<double>(s) - frobenius), worse(frobenius, least_norm))};
    if (left) ratios.left = over(orthogonality_error(u, Op::none), 1);
    if (right) ratios.right = over(orthogonality_error(vt, Op::adjoint), 1);
    if (left && right) {
        const Probes<W> probes(m, n);
        const Implicit<W> thin_u(m, k, [&](Index i, Index j) { return s[j] * W(u(i, j)); });
        const Implicit<W> thin_vt(k, n, [&](Index i, Index j) { return W(vt(i, j)); });
        ratios.residual =
            over(distance<W>(probes, {original}, {thin_u, thin_vt}), worse(norm_of(probes, original), least_norm));
    } else if (left || right) {
        const Implicit<W> x = left ? scaled(u, 1) : scaled(vt, 1, Op::adjoint);
        const Probes<W> probes(x.rows(), std::max(m, n));
        const Implicit<W> squares(x.cols(), x.cols(),
                                  [&](Index i, Index j) { return W(i == j && i < k ? s[i] * s[i] : 0); });
        const double error =
            distance<W>(probes, {left ? original : adjoint, left ? adjoint : original, x}, {x, squares});
        ratios.residual = over(error, s[0] * worse(norm_of(probes, x) * s[0], least_norm));
    }
    return ratios;
}

#define INSTANTIATE(T)                                                                                                 \
    template double cholesky_ratio(const Dense<T>&, Part, const Dense<T>&, Index);                                     \
    template double inverse_ratio(const Dense<T>&, Part, const Dense<T>&);                                             \
    template double reflection_ratio(Side, Op, const Dense<T>&, std::span<const T>, const Dense<T>&, const Dense<T>&); \
    template double least_norm_ratio(const Dense<T>&, std::span<const T>, const Dense<T>&);                            \
    template double standard_form_ratio(const Pencil<T>&, const Dense<T>&);                                            \
    template FactorRatios tridiagonal_form_ratios(const Dense<T>&, Part, const Dense<T>&, const Dense<T>&);            \
    template double rotation_ratio(Side, Op, const Dense<T>&, const Dense<T>&, const Dense<T>&);                       \
    template SvdRatios svd_ratios(const Dense<T>&, const Dense<T>&, std::span<const Real<T>>, const Dense<T>&);        \
    template FactorRatios eigenpair_ratios(const Pencil<T>&, const Dense<T>&, std::span<const Real<T>>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
