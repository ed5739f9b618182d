// Small problems with known answers. The drivers have suites of their own; these tests are about passing arguments.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <limits>
#include <random>
#include <vector>

namespace problems {

using Scalars = testing::Types<float, double, std::complex<float>, std::complex<double>>;

template <class T>
using Real = decltype(std::abs(T()));

template <class T>
T number(double real, double imaginary) {
    if constexpr (std::is_floating_point_v<T>) {
        return T(real);
    } else {
        return {Real<T>(real), Real<T>(imaginary)};
    }
}

// Column-major, with ld = rows.
template <class T>
struct Dense {
    int rows, cols;
    std::vector<T> values = std::vector<T>(static_cast<std::size_t>(rows) * cols);

    T* data() { return values.data(); }
    T& operator()(int i, int j) { return values[i + j * rows]; }
    T operator()(int i, int j) const { return values[i + j * rows]; }
};

template <class T, class Element>
Dense<T> tabulate(int rows, int cols, Element element) {
    Dense<T> a{rows, cols};
    for (int j = 0; j < cols; ++j) {
        for (int i = 0; i < rows; ++i) a(i, j) = element(i, j);
    }
    return a;
}

// Well-conditioned, and its heavy antidiagonal makes LU swap rows.
template <class T>
Dense<T> general(int rows, int cols) {
    std::minstd_rand engine(rows + 100 * cols);
    std::uniform_real_distribution<double> part(-0.5, 0.5);
    return tabulate<T>(
        rows, cols, [&](int i, int j) { return number<T>(part(engine) + (i + j == cols - 1) * cols, part(engine)); });
}

template <class T>
Dense<T> transpose(const Dense<T>& a) {
    return tabulate<T>(a.cols, a.rows, [&](int i, int j) { return a(j, i); });
}

template <class T>
Dense<T> adjoint(const Dense<T>& a) {
    return tabulate<T>(a.cols, a.rows,
                       [&](int i, int j) { return number<T>(std::real(a(j, i)), -std::imag(a(j, i))); });
}

template <class T>
Dense<T> operator*(const Dense<T>& a, const Dense<T>& b) {
    return tabulate<T>(a.rows, b.cols, [&](int i, int j) {
        T sum = 0;
        for (int k = 0; k < a.cols; ++k) sum += a(i, k) * b(k, j);
        return sum;
    });
}

template <class T>
Dense<T> hermitian(int n) {
    const Dense<T> a = general<T>(n, n), h = adjoint(a);
    return tabulate<T>(n, n, [&](int i, int j) { return a(i, j) + h(i, j); });
}

template <class T>
Dense<T> identity(int rows, int cols) {
    return tabulate<T>(rows, cols, [](int i, int j) { return T(i == j ? 1 : 0); });
}

template <class T>
Dense<T> definite(int n) {
    const Dense<T> a = general<T>(n + 1, n);
    return adjoint(a) * a;
}

// The whole Hermitian matrix of a lower triangle.
template <class T>
Dense<T> completed(const Dense<T>& a) {
    const Dense<T> h = adjoint(a);
    return tabulate<T>(a.rows, a.cols, [&](int i, int j) { return i >= j ? a(i, j) : h(i, j); });
}

// The lower triangle, under zeros.
template <class T>
Dense<T> triangular(const Dense<T>& a) {
    return tabulate<T>(a.rows, a.cols, [&](int i, int j) { return i >= j ? a(i, j) : T(0); });
}

// The lower triangle, under values that spoil the result of a routine which reads the wrong one.
template <class T>
Dense<T> lower(const Dense<T>& a) {
    return tabulate<T>(a.rows, a.cols, [&](int i, int j) { return i >= j ? a(i, j) : T(77); });
}

// Compares the leading block of `actual` with `expected`.
template <class T>
testing::AssertionResult near(const Dense<T>& actual, const Dense<T>& expected) {
    double error = 0, size = 0;
    for (int j = 0; j < expected.cols; ++j) {
        for (int i = 0; i < expected.rows; ++i) {
            error += std::abs(actual(i, j) - expected(i, j));
            size += std::abs(expected(i, j));
        }
    }
    const double ratio = error / (size * expected.rows * std::numeric_limits<Real<T>>::epsilon());
    return ratio < 30 ? testing::AssertionSuccess() : testing::AssertionFailure() << "the test ratio is " << ratio;
}

// Whether the columns of v are orthonormal eigenvectors of a, with the values w.
template <class T>
testing::AssertionResult diagonalises(const Dense<T>& a, const Dense<T>& v, const std::vector<Real<T>>& w) {
    return near(tabulate<T>(a.rows, a.rows, [&](int i, int j) { return v(i, j) * w[j]; }) * adjoint(v), a);
}

// Whether A = U S V^H. The vectors beyond the values' count are not looked at.
template <class T>
testing::AssertionResult decomposes(const Dense<T>& a, const Dense<T>& u, const std::vector<Real<T>>& s,
                                    const Dense<T>& vt) {
    return near(tabulate<T>(a.rows, int(s.size()), [&](int i, int j) { return u(i, j) * s[j]; }) * vt, a);
}

// Whether A Z = B Z W for the first `count` columns of z.
template <class T>
testing::AssertionResult has_eigenpairs(const Dense<T>& a, const Dense<T>& b, const Dense<T>& z,
                                        const std::vector<Real<T>>& w, int count) {
    return near(a * z, b * tabulate<T>(z.rows, count, [&](int i, int j) { return z(i, j) * w[j]; }));
}

// The matrix W for which A V = V W and A^H U = U W^H. If it is real, it has a 2 x 2 block for each conjugate pair.
template <class T>
Dense<T> spectrum(const std::vector<std::complex<Real<T>>>& w) {
    return tabulate<T>(int(w.size()), int(w.size()), [&](int i, int j) {
        if (i == j) return number<T>(w[i].real(), w[i].imag());
        return T(std::is_floating_point_v<T> && j == i + (w[i].imag() > 0 ? 1 : -1) ? w[i].imag() : 0);
    });
}

// Zero under so many subdiagonals.
template <class T>
Dense<T> upper_part(const Dense<T>& a, int subdiagonals) {
    return tabulate<T>(a.rows, a.cols, [&](int i, int j) { return i <= j + subdiagonals ? a(i, j) : T(0); });
}

}  // namespace problems
