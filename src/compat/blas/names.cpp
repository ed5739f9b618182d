// dgemm_ and its like, in each family's spelling, and PBLAS's block size.
//
// No export declares Fortran's hidden string lengths, which callers in C often omit. They are added on the way out.
#include <cctype>

#include "api/boundary.hpp"
#include "compat/blas/displaced.hpp"

using namespace tandem;
using namespace tandem::compat;

namespace {

using Letter = const char*;
using Integer = const void*;  // 32 or 64 bits wide

// Passes the caller's own arguments on.
template <Scalar T, typename... Arguments>
void hand_on(const Blas& blas, Routine routine, Arguments... arguments) {
    constexpr std::size_t length = 1;
    const auto entry = blas.entries[blas_position(routine)][precision_index<T>];
    if constexpr ((std::same_as<Arguments, Letter> + ...) == 4) {
        reinterpret_cast<void (*)(Arguments..., std::size_t, std::size_t, std::size_t, std::size_t)>(entry)(
            arguments..., length, length, length, length);
    } else {
        reinterpret_cast<void (*)(Arguments..., std::size_t, std::size_t)>(entry)(arguments..., length, length);
    }
}

bool is_negligible(const Blas& blas, Index m, Index n, Index k) {
    return static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k) <
               tuning::negligible_level3_volume &&
           !blas.tandem->small_calls_matter();
}

// The host reports a bad argument once none of Tandem's frames is left for the program's xerbla to jump over.
template <Scalar T>
bool offer(const Blas& blas, const api::BlasCall<T>& call, const std::function<int()>& host_path) {
    const api::BlasOutcome outcome = std::get<api::Entries<T>>(blas.tandem->routines).level3(call, host_path);
    if (outcome == api::BlasOutcome::failed) {
        give_up(Problem{call.routine, precision_letter<T>, 0, 0}.name().c_str(), tandem_last_error());
    }
    return outcome == api::BlasOutcome::done;
}

template <Scalar T, typename Forward>
[[gnu::noinline]] void serve(const Blas& blas, const api::BlasCall<T>& call, Forward forward) {
    const auto host_path = [&] { return forward(), 0; };
    if (!offer(blas, call, std::cref(host_path))) forward();
}

template <Scalar T>
void gemm(const Blas& s, Routine routine, Letter trans_a, Letter trans_b, Integer m, Integer n, Integer k,
          const T* alpha, const T* a, Integer lda, const T* b, Integer ldb, const T* beta, T* c, Integer ldc) {
    const auto forward = [=, &s] {
        hand_on<T>(s, routine, trans_a, trans_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    };
    if (is_negligible(s, s[m], s[n], s[k])) return forward();
    serve<T>(s,
             {routine, 0, 0, *trans_a, *trans_b, 0, s[m], s[n], s[k], *alpha, a, s[lda], b, s[ldb], *beta, c, s[ldc]},
             forward);
}

template <Scalar T>
void triangular(const Blas& s, Routine routine, Letter side, Letter uplo, Letter trans, Letter diag, Integer m,
                Integer n, const T* alpha, const T* a, Integer lda, T* b, Integer ldb) {
    const auto forward = [=, &s] { hand_on<T>(s, routine, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb); };
    if (is_negligible(s, s[m], s[n], *side == 'L' || *side == 'l' ? s[m] : s[n])) return forward();
    serve<T>(s, {routine, *side, *uplo, *trans, 0, *diag, s[m], s[n], 0, *alpha, a, s[lda], nullptr, 0, 0, b, s[ldb]},
             forward);
}

// The Hermitian routines have some real scalars.
template <Scalar T, typename Weight>
void rank_k(const Blas& s, Routine routine, Letter uplo, Letter trans, Integer n, Integer k, const Weight* alpha,
            const T* a, Integer lda, const Weight* beta, T* c, Integer ldc) {
    const auto forward = [=, &s] { hand_on<T>(s, routine, uplo, trans, n, k, alpha, a, lda, beta, c, ldc); };
    if (is_negligible(s, s[n], s[n], s[k])) return forward();
    serve<T>(s, {routine, 0, *uplo, *trans, 0, 0, 0, s[n], s[k], *alpha, a, s[lda], nullptr, 0, *beta, c, s[ldc]},
             forward);
}

template <Scalar T, typename Weight>
void rank_2k(const Blas& s, Routine routine, Letter uplo, Letter trans, Integer n, Integer k, const T* alpha,
             const T* a, Integer lda, const T* b, Integer ldb, const Weight* beta, T* c, Integer ldc) {
    const auto forward = [=, &s] { hand_on<T>(s, routine, uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc); };
    if (is_negligible(s, s[n], s[n], s[k])) return forward();
    serve<T>(s, {routine, 0, *uplo, *trans, 0, 0, 0, s[n], s[k], *alpha, a, s[lda], b, s[ldb], *beta, c, s[ldc]},
             forward);
}

}  // namespace

#define SPELLING(symbol, family, routine, form, PARAMETERS, ARGUMENTS)                            \
    extern "C" [[gnu::visibility("default")]] void symbol PARAMETERS {                            \
        form(displaced_blas(host::Family::family, __builtin_return_address(0)), Routine::routine, \
             TANDEM_UNWRAP ARGUMENTS);                                                            \
    }

#define EXPORT(x, routine, ...)                                  \
    SPELLING(x##routine##_, plain, routine, __VA_ARGS__)         \
    SPELLING(x##routine##_64_, ilp64, routine, __VA_ARGS__)      \
    SPELLING(scipy_##x##routine##_, scipy, routine, __VA_ARGS__) \
    SPELLING(scipy_##x##routine##_64_, scipy_ilp64, routine, __VA_ARGS__)

// clang-format off
#define EXPORT_TRIANGULAR(x, T, routine)                                                                               \
    EXPORT(x, routine, triangular, (Letter side, Letter uplo, Letter trans, Letter diag, Integer m, Integer n,         \
           const T* alpha, const T* a, Integer lda, T* b, Integer ldb),                                                \
           (side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb))

#define EXPORT_UPDATES(x, T, sy, Weight)                                                                               \
    EXPORT(x, sy##rk, rank_k, (Letter uplo, Letter trans, Integer n, Integer k, const Weight* alpha, const T* a,       \
           Integer lda, const Weight* beta, T* c, Integer ldc), (uplo, trans, n, k, alpha, a, lda, beta, c, ldc))      \
    EXPORT(x, sy##r2k, rank_2k, (Letter uplo, Letter trans, Integer n, Integer k, const T* alpha, const T* a,          \
           Integer lda, const T* b, Integer ldb, const Weight* beta, T* c, Integer ldc),                               \
           (uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))

#define EXPORT_ALL(x, T, sy_or_he, ortho)                                                                              \
    EXPORT(x, gemm, gemm, (Letter trans_a, Letter trans_b, Integer m, Integer n, Integer k, const T* alpha,            \
           const T* a, Integer lda, const T* b, Integer ldb, const T* beta, T* c, Integer ldc),                        \
           (trans_a, trans_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))                                           \
    EXPORT_TRIANGULAR(x, T, trsm)                                                                                      \
    EXPORT_TRIANGULAR(x, T, trmm)                                                                                      \
    EXPORT_UPDATES(x, T, sy, T)
// clang-format on
TANDEM_FOR_EACH_PRECISION(EXPORT_ALL)
EXPORT_UPDATES(c, std::complex<float>, he, float)
EXPORT_UPDATES(z, std::complex<double>, he, double)

// A caller with 32-bit integers reads the low half.
extern "C" [[gnu::visibility("default")]] Index pilaenv_(Integer /*context*/, Letter precision) {
    return tandem_private_entries(TANDEM_VERSION)->pblas_block(static_cast<char>(std::tolower(*precision)));
}
