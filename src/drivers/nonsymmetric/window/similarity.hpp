// Similarities of a few neighbouring rows and columns of a window.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "device/nonsymmetric/views.hpp"
#include "drivers/nonsymmetric/window/window.hpp"

namespace tandem::nonsymmetric {

using namespace kernels::nonsymmetric;
using kernels::Complex;
using kernels::conj;
using kernels::from_real;
using kernels::MatrixRef;
using kernels::RealOf;

// A window in the kernels' types, whose complex product has no checks to keep its loops from being vectorized.
template <typename E>
struct PlainWindow {
    MatrixRef<E> t;
    MatrixRef<E> v;

    int order() const { return static_cast<int>(t.rows); }

    // Of the diagonal block of a Schur form that starts in this row, and of the one that ends before it.
    int block_at(int row) const { return is_real<E> && row + 1 < order() && t(row + 1, row) != E{} ? 2 : 1; }
    int block_before(int row) const { return row >= 2 ? block_at(row - 2) : 1; }
};

template <Scalar T>
PlainWindow<kernels::Element<T>> plain_window(const Window<T>& window) {
    return {plain(window.t), plain(window.v)};
}

template <typename E, int n>
struct Small {
    std::array<E, std::size_t{n}* n> entries = {};

    static Small identity() {
        Small q;
        for (int i = 0; i < n; ++i) q(i, i) = from_real<E>(1);
        return q;
    }

    static Small copied_from(MatrixRef<E> a, int first) {
        Small block;
        for (int j = 0; j < n; ++j) {
            for (int i = 0; i < n; ++i) block(i, j) = a(first + i, first + j);
        }
        return block;
    }

    void copy_to(MatrixRef<E> a, int first) const {
        for (int j = 0; j < n; ++j) {
            for (int i = 0; i < n; ++i) a(first + i, first + j) = (*this)(i, j);
        }
    }

    E& operator()(int i, int j) { return entries[i + j * n]; }
    const E& operator()(int i, int j) const { return entries[i + j * n]; }
    MatrixRef<E> view() { return {entries.data(), n, n, n}; }
};

// The unitary matrix whose first column is (c, s).
template <typename E>
Small<E, 2> rotation(E c, E s) {
    return {{c, s, -conj(s), conj(c)}};
}

// The same for a multiple of (x, y), which is not zero.
template <typename E>
Small<E, 2> rotation_towards(E x, E y) {
    using Squares = SumOfSquares<RealOf<E>>;
    const auto [squares, scale] = (Squares::of(x) + Squares::of(y)).scaled();
    const RealOf<E> norm = std::sqrt(squares);
    return rotation(x * scale / norm, y * scale / norm);
}

// Multiplies so many rows of n columns by Q.
template <typename E, int n>
void multiply_columns(MatrixRef<E> a, Index rows, int first, const Small<E, n> q) {
    E* const columns = &a(0, first);
    for (Index i = 0; i < rows; ++i) {
        std::array<E, n> x;
        for (int k = 0; k < n; ++k) x[k] = columns[i + k * a.ld];
        for (int j = 0; j < n; ++j) {
            E sum = x[0] * q(0, j);
            for (int k = 1; k < n; ++k) sum = sum + x[k] * q(k, j);
            columns[i + j * a.ld] = sum;
        }
    }
}

// Multiplies n rows by Q^H, from a column on.
template <typename E, int n>
void multiply_rows(MatrixRef<E> a, int first, int first_column, const Small<E, n> q) {
    for (Index j = first_column; j < a.cols; ++j) {
        E* const column = &a(first, j);
        std::array<E, n> x;
        for (int k = 0; k < n; ++k) x[k] = column[k];
        for (int i = 0; i < n; ++i) {
            E sum = conj(q(0, i)) * x[0];
            for (int k = 1; k < n; ++k) sum = sum + conj(q(k, i)) * x[k];
            column[i] = sum;
        }
    }
}

// Everything that a similarity of a diagonal block of a Schur form changes, but for the block itself.
template <typename E, int n>
void transform_around(const PlainWindow<E>& window, int first, const Small<E, n>& q) {
    multiply_rows(window.t, first, first + n, q);
    multiply_columns(window.t, first, first, q);
    multiply_columns(window.v, window.v.rows, first, q);
}

// A = H^H A in the rows from `first` on, and A = A H in the columns from there on, where H = I - tau v v^H.
template <typename E>
void reflect_rows(std::span<const E> v, E tau, MatrixRef<E> a, int first, int first_column) {
    for (Index j = first_column; j < a.cols; ++j) {
        E* const column = &a(first, j);
        E sum{};
        for (std::size_t k = 0; k < v.size(); ++k) sum = sum + conj(v[k]) * column[k];
        sum = conj(tau) * sum;
        for (std::size_t k = 0; k < v.size(); ++k) column[k] = column[k] - v[k] * sum;
    }
}

// `sums` has room for each row that is to change.
template <typename E>
void reflect_columns(std::span<const E> v, E tau, MatrixRef<E> a, int first, std::span<E> sums) {
    std::ranges::fill(sums, E{});
    for (std::size_t k = 0; k < v.size(); ++k) {
        const E* const column = &a(0, first + k);
        const E weight = v[k];
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = sums[i] + column[i] * weight;
    }
    for (std::size_t k = 0; k < v.size(); ++k) {
        E* const column = &a(0, first + k);
        const E weight = tau * conj(v[k]);
        for (std::size_t i = 0; i < sums.size(); ++i) column[i] = column[i] - sums[i] * weight;
    }
}

// Replaces x by the v of the reflector whose adjoint takes x to a multiple of e1.
template <typename E>
Householder<E> make_reflector(std::span<E> x) {
    SumOfSquares<RealOf<E>> tail{};
    for (const E entry : x.subspan(1)) tail = tail + SumOfSquares<RealOf<E>>::of(entry);
    const auto h = Householder<E>::of(x[0], tail);
    for (E& entry : x) entry = h.entry(entry);
    x[0] = from_real<E>(1);
    return h;
}

// Replaces a 2 x 2 matrix by its Schur form Q^H A Q, and returns Q.
template <typename E>
Small<E, 2> standardize(Small<E, 2>& a);

template <typename E>
void standardize_at(const PlainWindow<E>& window, int first) {
    auto block = Small<E, 2>::copied_from(window.t, first);
    transform_around(window, first, standardize(block));
    block.copy_to(window.t, first);
}

// The eigenvalues of a 2 x 2 Schur form.
template <typename E>
ShiftPair<E> eigenvalues_of(const Small<E, 2>& a) {
    return {a(0, 0), a(1, 1), from_real<E>(std::sqrt(size_of(a(0, 1))) * std::sqrt(size_of(a(1, 0))))};
}

// Swaps the diagonal block that starts in this row with the one before it. A 2 x 2 block may come out as two real
// eigenvalues. Returns false, and changes nothing, if the result would not be accurate.
template <typename E>
bool swap_blocks(const PlainWindow<E>& window, int row);

// Wilkinson's ad hoc pair, around a diagonal entry and as far from it as two subdiagonal entries are large.
template <typename E>
ShiftPair<E> exceptional_shifts(E diagonal, E below, E next_below) {
    using R = RealOf<E>;
    const R distance = size_of(below) + size_of(next_below);
    const E centre = diagonal + from_real<E>(R{0.75} * distance);
    return {centre, centre, from_real<E>(std::sqrt(R{0.4375}) * distance)};
}

}  // namespace tandem::nonsymmetric

// Applies X to each of the kernels' element types.
#define TANDEM_FOR_EACH_ELEMENT(X) X(float) X(double) X(Complex<float>) X(Complex<double>)
