#include <tuple>

#include "compat/lapack/forwarding.hpp"

namespace tandem::compat {
namespace {

// The arguments come in runs, some of which only the complex routines have.
template <Scalar T, typename... Runs>
int call_host(const Site& site, Symbol symbol, Runs... runs) {
    return std::apply([&](auto... arguments) { return site.lapack().call_for_info<T>(symbol, arguments...); },
                      std::tuple_cat(runs...));
}

template <Scalar T, typename... Arguments>
auto if_complex([[maybe_unused]] Arguments... arguments) {
    if constexpr (is_complex<T>) {
        return std::tuple(arguments...);
    } else {
        return std::tuple();
    }
}

// work, lwork and rwork
template <Scalar T>
auto without_integers(const Workspaces<T>& w) {
    return std::tuple_cat(std::tuple(w.work.data, w.work.size), if_complex<T>(w.reals.data));
}

template <Scalar T>
auto all_with_lengths(const Workspaces<T>& w) {
    return std::tuple_cat(std::tuple(w.work.data, w.work.size), if_complex<T>(w.reals.data, w.reals.size),
                          std::tuple(w.integers.data, w.integers.size));
}

template <Scalar T>
Minimum<T> divide_and_conquer_minimum(char jobz, Index n, const char* stem, Index position) {
    n = std::min(n, Index{1} << 30);  // no overflow, and no workspace is that large
    const Index if_reals = is_complex<T> ? 1 : 0;
    if (n <= 1) return {1, if_reals, 1};
    if (!is_letter(jobz, 'V')) return {is_complex<T> ? n + 1 : 2 * n + 1, if_reals * n, 1};
    return {is_complex<T> ? 2 * n + n * n : 1 + 6 * n + 2 * n * n, if_reals * (1 + 5 * n + 2 * n * n), 3 + 5 * n, stem,
            position};
}

template <Scalar T>
Minimum<T> qr_iteration_minimum(Index n) {
    return {std::max<Index>((is_complex<T> ? 2 : 3) * n - 1, 1)};
}

template <Scalar T>
Minimum<T> bisection_minimum(Index n) {
    return {std::max<Index>((is_complex<T> ? 2 : 8) * n, 1)};
}

template <Scalar T>
Minimum<T> relatively_robust_minimum(Index n) {
    const auto times_n = [n](Index count) { return std::max<Index>(count * n, 1); };
    return {times_n(is_complex<T> ? 2 : 26), is_complex<T> ? times_n(24) : 0, times_n(10)};
}

Index support_size(char jobz, char range, Index n, Index il, Index iu) {
    const bool whole = n == 1 || is_letter(range, 'A') || (is_letter(range, 'I') && il == 1 && iu == n);
    return is_letter(jobz, 'V') && whole ? 2 * n : 0;
}

// m, and isuppz or ifail. A query writes neither.
struct SelectionOutputs {
    template <Scalar T>
    SelectionOutputs(const Site& site, const Given<T>& work, void* m, void* array, Index size)
        : found(site, m, work && work->asks() ? 0 : 1), indices(site, array, work && work->asks() ? 0 : size) {}

    Index settle(Index info) const { return indices.settle(found.settle(info)); }

    IntegerOutput found;
    IntegerOutput indices;
};

}  // namespace

template <Scalar T>
Index Eigen<T>::heevd(const Site& site, int layout, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
                      const Given<T>& work) {
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().heevd(caller, jobz, uplo, n, a, lda, w);
    };
    const auto forward = [&](const Workspaces<T>& given) {
        return call_host<T>(site, Symbol::heevd, std::tuple(jobz, uplo, n, a, host_ld(layout, lda, n), w),
                            all_with_lengths(given));
    };
    return attempt_with_workspace<T>(site, layout, work,
                                     divide_and_conquer_minimum<T>(jobz, n, is_complex<T> ? "HEEVD" : "SYEVD", 8), ours,
                                     forward);
}

template <Scalar T>
Index Eigen<T>::heev(const Site& site, int layout, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
                     const Given<T>& work) {
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().heev(caller, jobz, uplo, n, a, lda, w);
    };
    const auto forward = [&](const Workspaces<T>& given) {
        return call_host<T>(site, Symbol::heev, std::tuple(jobz, uplo, n, a, host_ld(layout, lda, n), w),
                            without_integers(given));
    };
    return attempt_with_workspace<T>(site, layout, work, qr_iteration_minimum<T>(n), ours, forward);
}

template <Scalar T>
Index Eigen<T>::heevr(const Site& site, int layout, char jobz, char range, char uplo, Index n, T* a, Index lda,
                      Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z,
                      Index ldz, void* isuppz, const Given<T>& work) {
    SelectionOutputs out(site, work, found, isuppz, support_size(jobz, range, n, il, iu));
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().heevr(caller, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol,
                                      out.found.for_tandem(), w, z, ldz, out.indices.for_tandem());
    };
    const auto forward = [&](const Workspaces<T>& given) {
        return call_host<T>(site, Symbol::heevr,
                            std::tuple(jobz, range, uplo, n, a, host_ld(layout, lda, n), vl, vu, il, iu, abstol,
                                       out.found.for_host(), w, z, host_ld(layout, ldz, n), out.indices.for_host()),
                            all_with_lengths(given));
    };
    return out.settle(attempt_with_workspace<T>(site, layout, work, relatively_robust_minimum<T>(n), ours, forward));
}

template <Scalar T>
Index Eigen<T>::heevx(const Site& site, int layout, char jobz, char range, char uplo, Index n, T* a, Index lda,
                      Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z,
                      Index ldz, void* ifail, const Given<T>& work) {
    SelectionOutputs out(site, work, found, ifail, is_letter(jobz, 'V') ? n : 0);
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().heevx(caller, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol,
                                      out.found.for_tandem(), w, z, ldz, out.indices.for_tandem());
    };
    const auto forward = [&](const Workspaces<T>& given) {
        return call_host<T>(site, Symbol::heevx,
                            std::tuple(jobz, range, uplo, n, a, host_ld(layout, lda, n), vl, vu, il, iu, abstol,
                                       out.found.for_host(), w, z, host_ld(layout, ldz, n)),
                            without_integers(given), std::tuple(given.integers.data),
                            std::tuple(out.indices.for_host()));
    };
    return out.settle(
        attempt_with_workspace<T>(site, layout, work, bisection_minimum<T>(n > 1 ? n : 0), ours, forward));
}

template <Scalar T>
Index Eigen<T>::hegvd(const Site& site, int layout, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b,
                      Index ldb, Real<T>* w, const Given<T>& work) {
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().hegvd(caller, itype, jobz, uplo, n, a, lda, b, ldb, w);
    };
    const auto forward = [&](const Workspaces<T>& given) {
        return call_host<T>(site, Symbol::hegvd,
                            std::tuple(itype, jobz, uplo, n, a, host_ld(layout, lda, n), b, host_ld(layout, ldb, n), w),
                            all_with_lengths(given));
    };
    return attempt_with_workspace<T>(site, layout, work,
                                     divide_and_conquer_minimum<T>(jobz, n, is_complex<T> ? "HEGVD" : "SYGVD", 11),
                                     ours, forward);
}

template <Scalar T>
Index Eigen<T>::hegv(const Site& site, int layout, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b,
                     Index ldb, Real<T>* w, const Given<T>& work) {
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().hegv(caller, itype, jobz, uplo, n, a, lda, b, ldb, w);
    };
    const auto forward = [&](const Workspaces<T>& given) {
        return call_host<T>(site, Symbol::hegv,
                            std::tuple(itype, jobz, uplo, n, a, host_ld(layout, lda, n), b, host_ld(layout, ldb, n), w),
                            without_integers(given));
    };
    return attempt_with_workspace<T>(site, layout, work, qr_iteration_minimum<T>(n), ours, forward);
}

template <Scalar T>
Index Eigen<T>::hegvx(const Site& site, int layout, Index itype, char jobz, char range, char uplo, Index n, T* a,
                      Index lda, T* b, Index ldb, Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol,
                      void* found, Real<T>* w, T* z, Index ldz, void* ifail, const Given<T>& work) {
    SelectionOutputs out(site, work, found, ifail, is_letter(jobz, 'V') ? n : 0);
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().hegvx(caller, itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, abstol,
                                      out.found.for_tandem(), w, z, ldz, out.indices.for_tandem());
    };
    const auto forward = [&](const Workspaces<T>& given) {
        return call_host<T>(
            site, Symbol::hegvx,
            std::tuple(itype, jobz, range, uplo, n, a, host_ld(layout, lda, n), b, host_ld(layout, ldb, n), vl, vu, il,
                       iu, abstol, out.found.for_host(), w, z, host_ld(layout, ldz, n)),
            without_integers(given), std::tuple(given.integers.data), std::tuple(out.indices.for_host()));
    };
    return out.settle(attempt_with_workspace<T>(site, layout, work, bisection_minimum<T>(n), ours, forward));
}

#define INSTANTIATE(T) template struct Eigen<T>;
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::compat
