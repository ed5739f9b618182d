#include "api/arguments.hpp"
#include "api/dispatch.hpp"
#include "api/routines.hpp"
#include "host/path.hpp"

namespace tandem::api {

template <Scalar T>
int potrf(const Caller& caller, char uplo, Index n, T* a, Index lda) {
    return guarded([&] {
        const Arguments check(caller);
        const Part triangle = check.triangle(1, uplo);
        check.size(2, "n", n);
        const auto matrix = check.matrix(3, "a", a, n, n, lda);
        return dispatch(caller, {Routine::potrf, precision_letter<T>, n, n}, {placement(matrix)}, host::path::potrf<T>,
                        &Routines<T>::potrf, triangle, matrix);
    });
}

template <Scalar T>
int potrs(const Caller& caller, char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb) {
    return guarded([&] {
        const Arguments check(caller);
        const Part triangle = check.triangle(1, uplo);
        check.size(2, "n", n);
        check.size(3, "nrhs", nrhs);
        const auto factor = check.matrix(4, "a", a, n, n, lda);
        const auto sides = check.matrix(6, "b", b, n, nrhs, ldb);
        return dispatch(caller, {Routine::potrs, precision_letter<T>, n, n, nrhs},
                        {placement(factor), placement(sides)}, host::path::potrs<T>, &Routines<T>::potrs, triangle,
                        factor, sides);
    });
}

template <Scalar T>
int posv(const Caller& caller, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
    return guarded([&] {
        const Arguments check(caller);
        const Part triangle = check.triangle(1, uplo);
        check.size(2, "n", n);
        check.size(3, "nrhs", nrhs);
        const auto matrix = check.matrix(4, "a", a, n, n, lda);
        const auto sides = check.matrix(6, "b", b, n, nrhs, ldb);
        return dispatch(caller, {Routine::posv, precision_letter<T>, n, n, nrhs}, {placement(matrix), placement(sides)},
                        host::path::posv<T>, &Routines<T>::posv, triangle, matrix, sides);
    });
}

template <Scalar T>
int potri(const Caller& caller, char uplo, Index n, T* a, Index lda) {
    return guarded([&] {
        const Arguments check(caller);
        const Part triangle = check.triangle(1, uplo);
        check.size(2, "n", n);
        const auto matrix = check.matrix(3, "a", a, n, n, lda);
        return dispatch(caller, {Routine::potri, precision_letter<T>, n, n}, {placement(matrix)}, host::path::potri<T>,
                        &Routines<T>::potri, triangle, matrix);
    });
}

}  // namespace tandem::api

using namespace tandem;

#define DEFINE_ALL(x, T, sy, ortho)                                                                             \
    TANDEM_DEFINE(x##potrf, potrf, T, (char uplo, Index n, T* a, Index lda), (uplo, n, a, lda))                 \
    TANDEM_DEFINE(x##potrs, potrs, T, (char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb), \
                  (uplo, n, nrhs, a, lda, b, ldb))                                                              \
    TANDEM_DEFINE(x##posv, posv, T, (char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb),         \
                  (uplo, n, nrhs, a, lda, b, ldb))                                                              \
    TANDEM_DEFINE(x##potri, potri, T, (char uplo, Index n, T* a, Index lda), (uplo, n, a, lda))
TANDEM_FOR_EACH_PRECISION(DEFINE_ALL)
