// The LAPACK routines: each checks its arguments and names its two paths, once for every interface and precision.
#include <algorithm>
#include <string_view>

#include "api/arguments.hpp"
#include "api/boundary.hpp"
#include "api/dispatch.hpp"
#include "api/entries.hpp"
#include "host/path.hpp"

namespace tandem::api {
namespace {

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
        if (caller.space == Space::host && nrhs > 0) {
            const bool in_range = std::all_of(ipiv, ipiv + n, [n](Pivot row) { return row >= 1 && row <= n; });
            check.require(6, in_range, "ipiv", "names a row outside 1 to n");
        }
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
int heevd(const Caller& caller, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w) {
    return guarded([&] {
        const Arguments check(caller);
        const bool vectors = check.wants_vectors(1, jobz);
        const Part triangle = check.triangle(2, uplo);
        check.size(3, "n", n);
        const auto matrix = check.matrix(4, "a", a, n, n, lda);
        check.array(6, "w", w, n);
        return dispatch(caller, {Routine::heevd, precision_letter<T>, n, n, 0, vectors}, {placement(matrix)},
                        caller.is_drop_in() ? host::path::heevd<T> : host::path::heevd_if_finite<T>,
                        &Routines<T>::heevd, vectors, triangle, matrix, w);
    });
}

template <Scalar T>
constexpr Entries<T> entries{getrf<T>, gesv<T>, geqrf<T>, geqrs<T>, heevd<T>};

// The names say how wide the caller's integers are, except for the plain ones, where only the displaced library knows.
PrivateEntries::Host host_for(host::Family family, const void* caller) {
    const std::string setting = current_settings(Environment::as_last_read)->host_lapack;
    const host::Lapack* chosen =
        setting.empty() ? nullptr : &host::find_lapack(setting);  // loaded before we look around
    const host::Lapack* displaced = host::find_displaced_lapack(family, caller);
    const bool wide = displaced != nullptr ? displaced->wide() : host::is_ilp64(family);
    if (chosen == nullptr) chosen = displaced != nullptr ? displaced : &host::find_lapack(setting);
    return {chosen, wide};
}

constexpr PrivateEntries private_entries{
    {entries<float>, entries<double>, entries<std::complex<float>>, entries<std::complex<double>>}, host_for};

}  // namespace
}  // namespace tandem::api

const tandem::api::PrivateEntries* tandem_private_entries(const char* version) {
    return std::string_view(version) == TANDEM_VERSION ? &tandem::api::private_entries : nullptr;
}

// A routine's two C entries. PARAMETERS and ARGUMENTS come in parentheses.
#define DEFINE(name, routine, PARAMETERS, ARGUMENTS)                                                     \
    int tandem_##name(int layout, TANDEM_UNWRAP PARAMETERS) {                                            \
        return tandem::api::routine(tandem::api::with_host_matrices(layout), TANDEM_UNWRAP ARGUMENTS);   \
    }                                                                                                    \
    int tandem_##name##_gpu(TANDEM_UNWRAP PARAMETERS, CUstream_st* stream) {                             \
        return tandem::api::routine(tandem::api::with_device_matrices(stream), TANDEM_UNWRAP ARGUMENTS); \
    }

// clang-format off
#define DEFINE_ALL(x, T, sy)                                                                                           \
    DEFINE(x##getrf, getrf, (int64_t m, int64_t n, T* a, int64_t lda, int32_t* ipiv), (m, n, a, lda, ipiv))            \
    DEFINE(x##getrs, getrs, (char trans, int64_t n, int64_t nrhs, const T* a, int64_t lda, const int32_t* ipiv, T* b,  \
                             int64_t ldb), (trans, n, nrhs, a, lda, ipiv, b, ldb))                                     \
    DEFINE(x##gesv, gesv, (int64_t n, int64_t nrhs, T* a, int64_t lda, int32_t* ipiv, T* b, int64_t ldb),              \
           (n, nrhs, a, lda, ipiv, b, ldb))                                                                            \
    DEFINE(x##geqrf, geqrf, (int64_t m, int64_t n, T* a, int64_t lda, T* tau), (m, n, a, lda, tau))                    \
    DEFINE(x##geqrs, geqrs, (int64_t m, int64_t n, int64_t nrhs, const T* a, int64_t lda, const T* tau, T* b,          \
                             int64_t ldb), (m, n, nrhs, a, lda, tau, b, ldb))                                          \
    DEFINE(x##sy##evd, heevd, (char jobz, char uplo, int64_t n, T* a, int64_t lda, tandem::Real<T>* w),                \
           (jobz, uplo, n, a, lda, w))
// clang-format on
TANDEM_FOR_EACH_PRECISION(DEFINE_ALL)
