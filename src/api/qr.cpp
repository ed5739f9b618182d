#include <algorithm>

#include "api/arguments.hpp"
#include "api/dispatch.hpp"
#include "api/routines.hpp"
#include "host/path.hpp"

namespace tandem::api {

template <Scalar T>
int geqrf(const Caller& caller, Index m, Index n, T* a, Index lda, T* tau) {
    return guarded([&] {
        const Arguments check(caller);
        check.size(1, "m", m);
        check.size(2, "n", n);
        const auto matrix = check.matrix(3, "a", a, m, n, lda);
        check.array(5, "tau", tau, std::min(m, n));
        return dispatch(caller, {Routine::geqrf, precision_letter<T>, m, n}, {placement(matrix)}, host::path::geqrf<T>,
                        &Routines<T>::geqrf, matrix, tau);
    });
}

template <Scalar T>
int geqrs(const Caller& caller, Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b, Index ldb) {
    return guarded([&] {
        const Arguments check(caller);
        check.size(1, "m", m);
        check.size(2, "n", n);
        check.require(2, n <= m, "n", "is greater than m");
        check.size(3, "nrhs", nrhs);
        const auto factors = check.matrix(4, "a", a, m, n, lda);
        check.array(6, "tau", tau, n);
        const auto sides = check.matrix(7, "b", b, m, nrhs, ldb);
        return dispatch(caller, {Routine::geqrs, precision_letter<T>, m, n, nrhs},
                        {placement(factors), placement(sides)}, host::path::geqrs<T>, &Routines<T>::geqrs, factors, tau,
                        sides);
    });
}

template <Scalar T>
int orgqr(const Caller& caller, Index m, Index n, Index k, T* a, Index lda, const T* tau) {
    return guarded([&] {
        const Arguments check(caller);
        check.size(1, "m", m);
        check.size(2, "n", n);
        check.require(2, n <= m, "n", "is greater than m");
        check.size(3, "k", k);
        check.require(3, k <= n, "k", "is greater than n");
        const auto matrix = check.matrix(4, "a", a, m, n, lda);
        check.array(6, "tau", tau, k);
        return dispatch(caller, {Routine::orgqr, precision_letter<T>, m, n, 0, false, k}, {placement(matrix)},
                        host::path::orgqr<T>, &Routines<T>::orgqr, matrix, k, tau);
    });
}

template <Scalar T>
int ormqr(const Caller& caller, char side, char trans, Index m, Index n, Index k, const T* a, Index lda, const T* tau,
          T* c, Index ldc) {
    return guarded([&] {
        const Arguments check(caller);
        const Side from = check.side(1, side);
        const Op op = check.adjoint_or_none<T>(2, trans);
        const Index order = from == Side::left ? m : n;
        check.size(3, "m", m);
        check.size(4, "n", n);
        check.size(5, "k", k);
        check.require(5, k <= order, "k", "is greater than the order of Q");
        const auto reflectors = check.matrix(6, "a", a, order, k, lda);
        check.array(8, "tau", tau, k);
        const auto matrix = check.matrix(9, "c", c, m, n, ldc);
        return dispatch(caller, {Routine::ormqr, precision_letter<T>, order, k, from == Side::left ? n : m},
                        {placement(reflectors), placement(matrix)}, host::path::ormqr<T>, &Routines<T>::ormqr, from, op,
                        reflectors, tau, matrix);
    });
}

template <Scalar T>
int gels(const Caller& caller, char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
    return guarded([&] {
        const Arguments check(caller);
        const Op op = check.adjoint_or_none<T>(1, trans);
        check.size(2, "m", m);
        check.size(3, "n", n);
        check.size(4, "nrhs", nrhs);
        const auto matrix = check.matrix(5, "a", a, m, n, lda);
        const auto sides = check.matrix(7, "b", b, std::max(m, n), nrhs, ldb);
        return dispatch(caller, {Routine::gels, precision_letter<T>, m, n, nrhs}, {placement(matrix), placement(sides)},
                        host::path::gels<T>, &Routines<T>::gels, op, matrix, sides);
    });
}

}  // namespace tandem::api

using namespace tandem;

#define DEFINE_ALL(x, T, sy, ortho)                                                                               \
    TANDEM_DEFINE(x##geqrf, geqrf, T, (Index m, Index n, T * a, Index lda, T * tau), (m, n, a, lda, tau))         \
    TANDEM_DEFINE(x##geqrs, geqrs, T,                                                                             \
                  (Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b, Index ldb),           \
                  (m, n, nrhs, a, lda, tau, b, ldb))                                                              \
    TANDEM_DEFINE(x##ortho##gqr, orgqr, T, (Index m, Index n, Index k, T * a, Index lda, const T* tau),           \
                  (m, n, k, a, lda, tau))                                                                         \
    TANDEM_DEFINE(                                                                                                \
        x##ortho##mqr, ormqr, T,                                                                                  \
        (char side, char trans, Index m, Index n, Index k, const T* a, Index lda, const T* tau, T* c, Index ldc), \
        (side, trans, m, n, k, a, lda, tau, c, ldc))                                                              \
    TANDEM_DEFINE(x##gels, gels, T, (char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb), \
                  (trans, m, n, nrhs, a, lda, b, ldb))
TANDEM_FOR_EACH_PRECISION(DEFINE_ALL)
