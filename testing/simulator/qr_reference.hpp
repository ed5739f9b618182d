// Plain host twins of the operations in device/qr_leaf.hpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <vector>

#include "device/qr_leaf.hpp"
#include "reference.hpp"

namespace tandem::reference {

// A square of scratch that starts as a copy.
template <Scalar T>
struct Square : HostMatrix<T> {
    explicit Square(HostMatrix<const T> source) : storage(source.rows * source.cols) {
        HostMatrix<T>::operator=({storage.data(), source.rows, source.cols, source.rows});
        copy<T>(Op::none, source, *this);
    }
    Square(const Square&) = delete;
    Square& operator=(const Square&) = delete;

    std::vector<T> storage;
};

// Leaves R and V in `top`, and U in `u`, where A = [R; 0] + V U. Returns whether every column has a tail.
template <Scalar T>
bool eliminate(HostMatrix<T> gram, HostMatrix<T> top, HostMatrix<T> u) {
    for (Index j = 0; j < top.cols; ++j) {
        const Real<T> square = std::real(gram(j, j));
        if (!device::GramGuard<Real<T>>::has_tail(std::norm(top(j, j)), square)) return false;
        const Real<T> beta = -std::copysign(std::sqrt(square), std::real(top(j, j)));
        for (Index l = j; l < top.cols; ++l) {
            const T r = l == j ? beta : gram(j, l) / beta;
            u(j, l) = top(j, l) - r;
            top(j, l) = r;
            for (Index i = j + 1; i < top.rows; ++i) {
                top(i, l) = l == j ? top(i, j) / u(j, j) : top(i, l) - top(i, j) * u(j, l);
                if (l > j) gram(i, l) -= gram(i, j) / beta * r;
            }
        }
    }
    return true;
}

// Its range makes scaling needless, and its plain sums are at least as accurate as the kernels' runs and trees.
template <Scalar T>
using Wide = std::conditional_t<is_complex<T>, std::complex<long double>, long double>;

template <Scalar T>
void form_gram(HostMatrixIn<T> a, HostMatrix<T> gram) {
    for (Index j = 0; j < a.cols; ++j) {
        for (Index l = 0; l <= j; ++l) {
            Wide<T> sum = 0;
            for (Index i = 0; i < a.rows; ++i) sum += conjugate(a(i, l)) * a(i, j);
            gram(l, j) = static_cast<T>(sum);
            gram(j, l) = conjugate(gram(l, j));
        }
    }
}

template <Scalar T>
device::Verdict propose_qr(HostMatrixIn<T> a, HostMatrix<T> top, HostMatrix<T> multiplier, HostMatrix<T> t) {
    using Guard = device::GramGuard<Real<T>>;
    const Index order = top.cols;
    const Square<T> room(t);
    const HostMatrix<T>& gram = room;
    form_gram<T>(a, gram);
    const Square<T> downdated(gram);
    const Square<T> u(gram);
    copy<T>(Op::none, a.corner(order, order), top);
    if (!eliminate<T>(downdated, top, u)) return device::rejected;

    for (Index j = 0; j < order; ++j) {
        for (Index i = 0; i < order; ++i) multiplier(i, j) = T(i == j ? 1 : 0);
        trsm<T>(Part::upper, Op::none, Diagonal::stored, u.corner(j + 1, j + 1), multiplier({0, j + 1}, {j, j + 1}));
        Real<T> growth = 0;
        for (Index i = 0; i <= j; ++i) growth += std::norm(multiplier(i, j) * std::sqrt(std::real(gram(i, i))));
        if (!Guard::in_range(std::real(gram(j, j))) || !Guard::is_stable(growth)) return device::rejected;
    }

    // T V^H R = -U, solved as R^H V T^H = -U^H.
    const Square<T> adjoint(gram);
    for (Index j = 0; j < order; ++j) {
        for (Index i = 0; i < order; ++i) adjoint(i, j) = i >= j ? -conjugate(u(j, i)) : T{0};
    }
    trsm<T>(Part::upper, Op::adjoint, Diagonal::stored, top, adjoint);
    trsm<T>(Part::lower, Op::none, Diagonal::unit, top, adjoint);
    copy<T>(Op::adjoint, adjoint, t);
    return device::accepted;
}

// Overwrites x with beta and v, and returns tau, as larfg does.
template <Scalar T>
T make_reflector(HostVector<T> x) {
    long double square = 0;
    for (Index i = 1; i < x.size; ++i) square += std::norm(Wide<T>(x[i]));
    if (square == 0 && std::imag(x[0]) == 0) return 0;

    // The kernels round beta and the pivot, as larfg does, in units that keep both in range.
    const long double norm = std::sqrt(std::norm(Wide<T>(x[0])) + square);
    const long double unit = std::isfinite(norm) ? std::exp2(std::logb(norm)) : 1;
    const auto in_units = [=](Wide<T> entry) { return static_cast<T>(entry / unit); };
    const Real<T> beta = -std::copysign(std::real(in_units(norm)), std::real(x[0]));
    const T pivot = in_units(x[0]) - beta;
    const T inverse_pivot = Real<T>{1} / pivot;
    for (Index i = 1; i < x.size; ++i) x[i] = in_units(x[i]) * inverse_pivot;
    x[0] = static_cast<Real<T>>(beta * unit);
    return -pivot / beta;
}

template <Scalar T>
void householder_qr(HostMatrix<T> a, HostVector<T> tau) {
    for (Index j = 0; j < a.cols; ++j) {
        tau[j] = make_reflector(a.column(j)({j, a.rows}));
        for (Index l = j + 1; l < a.cols && tau[j] != T{0}; ++l) {
            Wide<T> projection = a(j, l);
            for (Index i = j + 1; i < a.rows; ++i) projection += conjugate(a(i, j)) * a(i, l);
            const T weight = conjugate(tau[j]) * static_cast<T>(projection);
            a(j, l) -= weight;
            for (Index i = j + 1; i < a.rows; ++i) a(i, l) -= a(i, j) * weight;
        }
    }
}

template <Scalar T>
void factor_leaf(HostMatrix<T> a, HostVector<T> tau, HostMatrix<T> v, HostMatrix<T> t, Same<Real<T>> negligible) {
    device::drop_tails(a, negligible);
    householder_qr(a, tau);
    expand_reflectors<T>(a, v);
    const Square<T> gram(t);
    form_gram<T>(v, gram);
    triangular_factor<T>(gram, tau, t);
}

template <Scalar T>
void accept_qr(HostMatrixIn<T> top, HostMatrixIn<T> multiplier, HostMatrixIn<T> t, HostMatrix<T> a, HostVector<T> tau,
               HostMatrix<T> v) {
    for (Index j = 0; j < a.cols; ++j) {
        std::fill_n(&v(0, j), v.rows, T{0});
        for (Index k = 0; k <= j; ++k) {
            for (Index i = 0; i < a.rows; ++i) v(i, j) += a(i, k) * multiplier(k, j);
        }
    }
    copy<T>(Op::none, v, a);
    copy<T>(Op::none, top, a.corner(a.cols, a.cols));
    for (Index j = 0; j < a.cols; ++j) tau[j] = t(j, j);
    expand_reflectors<T>(a, v);
}

template <Scalar T>
void complete_qr(device::Verdict verdict, HostMatrixIn<T> top, HostMatrixIn<T> multiplier, HostMatrix<T> t,
                 HostMatrix<T> a, HostVector<T> tau, HostMatrix<T> v, Same<Real<T>> negligible) {
    verdict == device::accepted ? accept_qr<T>(top, multiplier, t, a, tau, v) : factor_leaf(a, tau, v, t, negligible);
}

}  // namespace tandem::reference
