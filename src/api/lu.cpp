#include <algorithm>

#include "api/arguments.hpp"
#include "api/dispatch.hpp"
#include "api/routines.hpp"
#include "host/path.hpp"

namespace tandem::api {

template <Scalar T>
int getrf(const Caller& caller, Index m, Index n, T* a, Index lda, Pivot* ipiv) {
    return guarded([&] {
        const Arguments check(caller);
        check.size(1, "m", m);
        check.size(2, "n", n);
        const auto matrix = check.matrix(3, "a", a, m, n, lda);
        check.array(5, "ipiv", ipiv, std::min(m, n));
        if (n > 0) Arguments::pivots_can_name(m);
        return dispatch(caller, {Routine::getrf, precision_letter<T>, m, n}, {placement(matrix)}, host::path::getrf<T>,
                        &Routines<T>::getrf, matrix, ipiv);
    });
}

template <Scalar T>
int getrs(const Caller& caller, char trans, Index n, Index nrhs, const T* a, Index lda, const Pivot* ipiv, T* b,
          Index ldb) {
    return guarded([&] {
        const Arguments check(caller);
        const Op op = check.op(1, trans);
        check.size(2, "n", n);
        check.size(3, "nrhs", nrhs);
        const auto factors = check.matrix(4, "a", a, n, n, lda);
        check.array(6, "ipiv", ipiv, n);
        const auto sides = check.matrix(7, "b", b, n, nrhs, ldb);
        if (nrhs > 0) check.pivots_in_range(6, ipiv, n);
        return dispatch(caller, {Routine::getrs, precision_letter<T>, n, n, nrhs},
                        {placement(factors), placement(sides)}, host::path::getrs<T>, &Routines<T>::getrs, op, factors,
                        ipiv, sides);
    });
}

template <Scalar T>
int gesv(const Caller& caller, Index n, Index nrhs, T* a, Index lda, Pivot* ipiv, T* b, Index ldb) {
    return guarded([&] {
        const Arguments check(caller);
        check.size(1, "n", n);
        check.size(2, "nrhs", nrhs);
        const auto matrix = check.matrix(3, "a", a, n, n, lda);
        check.array(5, "ipiv", ipiv, n);
        const auto sides = check.matrix(6, "b", b, n, nrhs, ldb);
        return dispatch(caller, {Routine::gesv, precision_letter<T>, n, n, nrhs}, {placement(matrix), placement(sides)},
                        host::path::gesv<T>, &Routines<T>::gesv, matrix, ipiv, sides);
    });
}

template <Scalar T>
int getri(const Caller& caller, Index n, T* a, Index lda, const Pivot* ipiv) {
    return guarded([&] {
        const Arguments check(caller);
        check.size(1, "n", n);
        const auto matrix = check.matrix(2, "a", a, n, n, lda);
        check.array(4, "ipiv", ipiv, n);
        check.pivots_in_range(4, ipiv, n);
        return dispatch(caller, {Routine::getri, precision_letter<T>, n, n}, {placement(matrix)}, host::path::getri<T>,
                        &Routines<T>::getri, matrix, ipiv);
    });
}

}  // namespace tandem::api

using namespace tandem;

#define DEFINE_ALL(x, T, sy, ortho)                                                                             \
    TANDEM_DEFINE(x##getrf, getrf, T, (Index m, Index n, T * a, Index lda, Pivot * ipiv), (m, n, a, lda, ipiv)) \
    TANDEM_DEFINE(x##getrs, getrs, T,                                                                           \
                  (char trans, Index n, Index nrhs, const T* a, Index lda, const Pivot* ipiv, T* b, Index ldb), \
                  (trans, n, nrhs, a, lda, ipiv, b, ldb))                                                       \
    TANDEM_DEFINE(x##gesv, gesv, T, (Index n, Index nrhs, T * a, Index lda, Pivot * ipiv, T * b, Index ldb),    \
                  (n, nrhs, a, lda, ipiv, b, ldb))                                                              \
    TANDEM_DEFINE(x##getri, getri, T, (Index n, T * a, Index lda, const Pivot* ipiv), (n, a, lda, ipiv))
TANDEM_FOR_EACH_PRECISION(DEFINE_ALL)
