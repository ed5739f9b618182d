// The terms that test ratios are written in.
#pragma once

#include <stdexcept>

#include "support/probe.hpp"

namespace tandem::support {

template <Scalar T>
constexpr double ulp = std::numeric_limits<Real<T>>::epsilon();
template <Scalar T>
constexpr double eps = ulp<T> / 2;
// Below this, numbers have an absolute error rather than a relative one.
template <Scalar T>
constexpr double tiny = std::numeric_limits<Real<T>>::min();

inline double ratio(double error, double norm, Index size, double unit) {
    if (!std::isfinite(error) || !std::isfinite(norm)) return infinity;
    return error == 0 ? 0 : error / norm / (static_cast<double>(size) * unit);
}

inline void expect_shapes(bool agree) {
    if (!agree) throw std::logic_error("the arguments of a check differ in shape");
}

template <Scalar T>
Implicit<Wide<T>> scaled(const Dense<T>& a, double scale, Op op = Op::none) {
    if (op == Op::none) return {a.rows(), a.cols(), [&a, scale](Index i, Index j) { return scale * Wide<T>(a(i, j)); }};
    return {a.cols(), a.rows(), [&a, scale, op](Index i, Index j) {
                return scale * Wide<T>(op == Op::adjoint ? conjugate(a(j, i)) : a(j, i));
            }};
}

template <Scalar T>
Implicit<Wide<T>> hermitian(const Dense<T>& a, Part triangle, double scale) {
    expect_shapes(a.rows() == a.cols());
    return {a.rows(), a.cols(), [&a, scale, lower = triangle != Part::upper](Index i, Index j) {
                if (i == j) return scale * Wide<T>(std::real(a(i, i)));
                return scale * Wide<T>((i > j) == lower ? a(i, j) : conjugate(a(j, i)));
            }};
}

template <Scalar W>
double largest(const Implicit<W>& a) {
    return worst_of(a.measure_columns(max_norm<W>));
}

template <Scalar W>
std::span<const W> column(const Dense<W>& a, Index j) {
    return std::span(&a(0, j), a.rows());
}

// y = Q y or Q^H y, where Q is the product of I - tau[j] v[j] v[j]^H.
template <Scalar W>
void reflect(Op op, const Implicit<W>& v, const std::vector<W>& tau, Dense<W>& y) {
    constexpr Index reflector_block = 128;
    const Index m = v.rows();
    const Index blocks = ceil_div(v.cols(), reflector_block);
    const bool forwards = op == Op::adjoint;
    Dense<W> panel(m, std::min(reflector_block, v.cols()));
    for (Index b = 0; b < blocks; ++b) {
        const Index first = (forwards ? b : blocks - 1 - b) * reflector_block;
        const Index width = std::min(reflector_block, v.cols() - first);
        parallel_for(m - first, width, [&](Range part) {
            const Range rows{first + part.begin, first + part.end};
            v.gather(rows, {first, first + width}, panel.stored()(rows, {0, width}));
        });
        parallel_for(y.cols(), (m - first) * width, [&](Range probes) {
            for (Index step = 0; step < width; ++step) {
                const Index j = first + (forwards ? step : width - 1 - step);
                const W* reflector = &panel(j, j - first);
                for (Index p = probes.begin; p < probes.end; ++p) {
                    W* x = &y(j, p);
                    const W weight = (forwards ? conjugate(tau[j]) : tau[j]) * dot(reflector, x, m - j);
                    for (Index i = 0; i < m - j; ++i) x[i] -= weight * reflector[i];
                }
            }
        });
    }
}

template <Scalar T>
Implicit<Wide<T>> unit_lower(const Dense<T>& factors) {
    return {factors.rows(), std::min(factors.rows(), factors.cols()),
            [&factors](Index i, Index j) { return Wide<T>(i > j ? factors(i, j) : T(i == j ? 1 : 0)); }};
}

template <typename R>
bool finite_and_ascending(std::span<const R> values) {
    return std::all_of(values.begin(), values.end(), [](R w) { return std::isfinite(w); }) &&
           std::is_sorted(values.begin(), values.end());
}

}  // namespace tandem::support
