// The Schur form of a 2 x 2 matrix (a, b; c, d).
#include <algorithm>
#include <bit>

#include "drivers/nonsymmetric/window/similarity.hpp"

namespace tandem::nonsymmetric {
namespace {

template <typename E>
Small<E, 2> product(Small<E, 2> a, const Small<E, 2>& b) {
    multiply_columns(a.view(), 2, 0, b);
    return a;
}

template <typename E>
Small<E, 2> transformed(const Small<E, 2>& a, const Small<E, 2>& q) {
    return product(product(Small<E, 2>{{conj(q(0, 0)), conj(q(0, 1)), conj(q(1, 0)), conj(q(1, 1))}}, a), q);
}

// With p = (a - d) / 2, the root z of z^2 - 2 p z - b c that does not cancel makes (z, c) an eigenvector. Each
// eigenvalue is found from its own diagonal entry, which keeps the smaller one accurate. `moved` is b c / z.
template <typename E>
Small<E, 2> split(Small<E, 2>& a, E z, E moved) {
    const Small<E, 2> q = rotation_towards(z, a(1, 0));
    a = {{a(0, 0) + moved, E{}, is_real<E> ? a(0, 1) - a(1, 0) : transformed(a, q)(0, 1), a(1, 1) - moved}};
    return q;
}

// For b = 0.
template <typename E>
Small<E, 2> exchange(Small<E, 2>& a) {
    a = {{a(1, 1), E{}, -a(1, 0), a(0, 0)}};
    return rotation(E{}, from_real<E>(1));
}

template <typename R>
Small<R, 2> equalize_diagonal(Small<R, 2>& a) {
    if (a(0, 0) == a(1, 1)) return Small<R, 2>::identity();
    const R sum = a(0, 1) + a(1, 0);
    const Small<R, 2> twice = rotation_towards(std::abs(sum), (a(1, 1) - a(0, 0)) * std::copysign(R{1}, sum));
    const R cosine = std::sqrt((1 + twice(0, 0)) / 2);
    const Small<R, 2> q = rotation(cosine, twice(1, 0) / (2 * cosine));
    a = transformed(a, q);
    a(0, 0) = a(1, 1) = (a(0, 0) + a(1, 1)) / 2;
    return q;
}

// Where the eigenvalues are complex or close, the decision waits until the diagonal's entries are equal.
template <std::floating_point R>
Small<R, 2> standardize_full(Small<R, 2>& a) {
    const R p = (a(0, 0) - a(1, 1)) / 2;
    const R mean = std::sqrt(std::abs(a(0, 1))) * std::sqrt(std::abs(a(1, 0)));
    const R sign = std::signbit(a(0, 1)) == std::signbit(a(1, 0)) ? 1 : -1;  // b c = sign mean^2
    const R scale = std::max(std::abs(p), mean);
    const R discriminant = (p / scale) * (p / scale) + sign * (mean / scale) * (mean / scale);
    if (discriminant >= 4 * ulp<R>) {
        const R z = p + std::copysign(scale * std::sqrt(discriminant), p);
        return split(a, z, sign * mean * (mean / z));
    }

    const Small<R, 2> q = equalize_diagonal(a);
    if (a(1, 0) == 0) return q;
    if (a(0, 1) == 0) return product(q, exchange(a));
    if (std::signbit(a(0, 1)) != std::signbit(a(1, 0))) return q;
    const R z = std::copysign(std::sqrt(std::abs(a(0, 1))) * std::sqrt(std::abs(a(1, 0))), a(1, 0));
    return product(q, split(a, z, z));
}

template <typename R>
Small<Complex<R>, 2> standardize_full(Small<Complex<R>, 2>& a) {
    using C = Complex<R>;
    const auto root_of = [](C x) { return std::bit_cast<C>(std::sqrt(std::complex(x.re, x.im))); };
    const C p = (a(0, 0) - a(1, 1)) / 2;
    const C mean = root_of(a(0, 1)) * root_of(a(1, 0));  // its square is b c
    const R scale = std::max({size_of(p), size_of(mean), std::numeric_limits<R>::min()});
    const C root = root_of((p / scale) * (p / scale) + (mean / scale) * (mean / scale));
    const C z = p + root * std::copysign(scale, (conj(p / scale) * root).re);
    return split(a, z, z == C{} ? z : mean * quotient(mean, z));
}

}  // namespace

template <typename E>
Small<E, 2> standardize(Small<E, 2>& a) {
    if (a(1, 0) == E{}) return Small<E, 2>::identity();
    return a(0, 1) == E{} ? exchange(a) : standardize_full(a);
}

template <Scalar T>
void standardize_pair(const Window<T>& window) {
    standardize_at(plain_window(window), 0);
}

#define INSTANTIATE_ELEMENT(E) template Small<E, 2> standardize(Small<E, 2>&);
#define INSTANTIATE(T) template void standardize_pair(const Window<T>&);
TANDEM_FOR_EACH_ELEMENT(INSTANTIATE_ELEMENT)
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::nonsymmetric
