// Slow eigensolvers in extended precision, which keep small eigenvalues however a matrix is graded.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "support/graded.hpp"

namespace tandem::support::extended {

template <Scalar T>
Extended<T> conj(Extended<T> x) {
    if constexpr (is_complex<T>) return std::conj(x);
    return x;
}

template <Scalar T>
struct Square {
    Square(Index order, auto entry) : n(order), entries(n * n) {
        for (Index k = 0; k < n * n; ++k) entries[k] = entry(k % n, k / n);
    }
    explicit Square(const Dense<T>& a) : Square(a.rows(), [&](Index i, Index j) { return Extended<T>(a(i, j)); }) {}

    Extended<T>& operator()(Index i, Index j) { return entries[i + j * n]; }
    Extended<T> operator()(Index i, Index j) const { return entries[i + j * n]; }

    Square adjoint() const {
        return {n, [&](Index i, Index j) { return conj<T>((*this)(j, i)); }};
    }

    Square operator*(const Square& other) const {
        return {n, [&](Index i, Index j) {
                    Extended<T> sum = 0;
                    for (Index k = 0; k < n; ++k) sum += (*this)(i, k) * other(k, j);
                    return sum;
                }};
    }

    Index n;
    std::vector<Extended<T>> entries;
};

// Replaces A = U^H U by U. Returns whether A is positive definite.
template <Scalar T>
bool factor(Square<T>& a) {
    for (Index j = 0; j < a.n; ++j) {
        for (Index i = 0; i <= j; ++i) {
            Extended<T> rest = a(i, j);
            for (Index k = 0; k < i; ++k) rest -= conj<T>(a(k, i)) * a(k, j);
            if (i == j && !(std::real(rest) > 0)) return false;
            a(j, i) = 0;
            a(i, j) = i == j ? std::sqrt(std::real(rest)) : rest / std::real(a(i, i));
        }
    }
    return true;
}

template <Scalar T>
Square<T> inverse_of_upper(const Square<T>& u) {
    Square<T> x(u.n, [](Index i, Index j) { return i == j ? 1.0L : 0.0L; });
    for (Index j = 0; j < u.n; ++j) {
        for (Index k = j; k >= 0; --k) {
            x(k, j) /= std::real(u(k, k));
            for (Index i = 0; i < k; ++i) x(i, j) -= u(i, k) * x(k, j);
        }
    }
    return x;
}

// Jacobi's method. Makes A diagonal, and applies the same rotations to the columns of V.
template <Scalar T>
void diagonalize(Square<T>& a, Square<T>& v) {
    const auto annihilate = [&](Index p, Index q) {
        const long double size = std::abs(a(p, q));
        const long double upper = std::real(a(p, p));
        const long double lower = std::real(a(q, q));
        if (size <= std::numeric_limits<long double>::epsilon() * std::sqrt(std::abs(upper * lower))) return false;
        const long double half_gap = (lower - upper) / 2;
        const long double tangent = size / (half_gap + std::copysign(std::hypot(half_gap, size), half_gap));
        const long double cosine = 1 / std::hypot(1.0L, tangent);
        const Extended<T> sine = a(p, q) * (tangent * cosine / size);
        for (Square<T>* m : {&a, &v}) {
            for (Index i = 0; i < a.n; ++i) {
                const Extended<T> first = (*m)(i, p);
                (*m)(i, p) = cosine * first - conj<T>(sine) * (*m)(i, q);
                (*m)(i, q) = sine * first + cosine * (*m)(i, q);
            }
        }
        a(p, q) = a(q, p) = 0;
        a(p, p) = upper - tangent * size;
        a(q, q) = lower + tangent * size;
        for (Index i = 0; i < a.n; ++i) {
            a(p, i) = conj<T>(a(i, p));
            a(q, i) = conj<T>(a(i, q));
        }
        return true;
    };
    for (bool rotated = true; std::exchange(rotated, false);) {
        for (Index p = 0; p < a.n; ++p) {
            for (Index q = p + 1; q < a.n; ++q) rotated |= annihilate(p, q);
        }
    }
}

// In no order. The inverse of B's factor would spread large first rows over all later ones, so type 1 is reversed.
template <Scalar T>
std::vector<ExactPair<T>> eigenpairs(const GradedProblem<T>& problem) {
    const bool backwards = problem.type == 1;
    Square<T> c(backwards ? reversed(problem.a) : problem.a);
    Square<T> v(c.n, [](Index i, Index j) { return i == j ? 1.0L : 0.0L; });
    if (problem.type != 0) {
        Square<T> u(backwards ? reversed(problem.b) : problem.b);
        factor(u);
        const Square<T> inverse = inverse_of_upper(u);
        const Square<T> product = problem.type == 1 ? inverse.adjoint() * c * inverse : u * c * u.adjoint();
        c = {c.n, [&](Index i, Index j) { return (product(i, j) + conj<T>(product(j, i))) / 2.0L; }};
        v = problem.type == 3 ? u.adjoint() : inverse;
    }
    diagonalize(c, v);
    std::vector<ExactPair<T>> pairs;
    for (Index j = 0; j < c.n; ++j) {
        pairs.push_back({std::real(c(j, j)), {&v(0, j), &v(0, j) + c.n}});
        if (backwards) std::ranges::reverse(pairs.back().vector);
    }
    return pairs;
}

// One eigenpair of a real tridiagonal matrix, by bisection and a twisted factorization (Parlett and Dhillon, 1997).
template <Scalar T>
ExactPair<T> tridiagonal_pair(const std::vector<long double>& d, const std::vector<long double>& e, Index place) {
    const Index n = std::ssize(d);
    const auto pivots = [&](long double x, bool downwards) {
        std::vector<long double> pivot(n);
        for (Index step = 0; step < n; ++step) {
            const Index i = downwards ? step : n - 1 - step;
            const Index before = downwards ? i - 1 : i + 1;
            pivot[i] = d[i] - x - (step == 0 ? 0 : e[std::min(i, before)] * e[std::min(i, before)] / pivot[before]);
            if (pivot[i] == 0) pivot[i] = std::numeric_limits<long double>::epsilon() * x;
        }
        return pivot;
    };
    long double high = 0;
    for (const auto* entries : {&d, &e}) {
        for (const long double entry : *entries) high = std::max(high, 4 * std::abs(entry));
    }
    long double low = -high;
    for (long double middle = high / 3; low < middle && middle < high; middle = (low + high) / 2) {
        const Index below = std::ranges::count_if(pivots(middle, true), [](long double pivot) { return pivot < 0; });
        (below > place ? high : low) = middle;
    }

    const std::vector<long double> down = pivots(low, true);
    const std::vector<long double> up = pivots(low, false);
    const auto residual = [&](Index i) { return std::abs(down[i] + up[i] - (d[i] - low)); };
    Index twist = 0;
    for (Index i = 1; i < n; ++i) twist = residual(i) < residual(twist) ? i : twist;
    ExactPair<T> pair{low, std::vector<Extended<T>>(n, 1)};
    for (Index i = twist - 1; i >= 0; --i) pair.vector[i] = pair.vector[i + 1] * (-e[i] / down[i]);
    for (Index i = twist + 1; i < n; ++i) pair.vector[i] = pair.vector[i - 1] * (-e[i - 1] / up[i]);
    return pair;
}

}  // namespace tandem::support::extended
