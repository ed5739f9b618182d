#include "compat/lapack/forwarding.hpp"

namespace tandem::compat {

template <Scalar T>
Index Lapack<T>::getrf(const Site& site, int layout, Index m, Index n, T* a, Index lda, void* ipiv) {
    IntegerOutput pivots(site, ipiv, std::min(m, n));
    return pivots.settle(attempt(
        site, layout, true,
        [&](const api::Caller& caller) { return site.tandem<T>().getrf(caller, m, n, a, lda, pivots.for_tandem()); },
        [&] {
            return site.lapack().call_for_info<T>(Symbol::getrf, m, n, a, host_ld(layout, lda, m), pivots.for_host());
        }));
}

template <Scalar T>
Index Lapack<T>::getrs(const Site& site, int layout, char trans, Index n, Index nrhs, const T* a, Index lda,
                       const void* ipiv, T* b, Index ldb) {
    PivotInput pivots(site, ipiv, n);
    return attempt(
        site, layout, true,
        [&](const api::Caller& caller) {
            return site.tandem<T>().getrs(caller, trans, n, nrhs, a, lda, pivots.for_tandem(), b, ldb);
        },
        [&] {
            return site.lapack().call_for_info<T>(Symbol::getrs, trans, n, nrhs, a, host_ld(layout, lda, n),
                                                  pivots.for_host(), b, host_ld(layout, ldb, n));
        },
        6);
}

template <Scalar T>
Index Lapack<T>::gesv(const Site& site, int layout, Index n, Index nrhs, T* a, Index lda, void* ipiv, T* b, Index ldb) {
    IntegerOutput pivots(site, ipiv, n);
    return pivots.settle(attempt(
        site, layout, true,
        [&](const api::Caller& caller) {
            return site.tandem<T>().gesv(caller, n, nrhs, a, lda, pivots.for_tandem(), b, ldb);
        },
        [&] {
            return site.lapack().call_for_info<T>(Symbol::gesv, n, nrhs, a, host_ld(layout, lda, n), pivots.for_host(),
                                                  b, host_ld(layout, ldb, n));
        }));
}

template <Scalar T>
Index Lapack<T>::getri(const Site& site, int layout, Index n, T* a, Index lda, const void* ipiv, const Given<T>& work) {
    PivotInput pivots(site, ipiv, n);
    return attempt_with_workspace<T>(
        site, layout, work, {std::max<Index>(n, 1)},
        [&](const api::Caller& caller) { return site.tandem<T>().getri(caller, n, a, lda, pivots.for_tandem()); },
        [&](const Workspaces<T>& w) {
            return site.lapack().call_for_info<T>(Symbol::getri, n, a, host_ld(layout, lda, n), pivots.for_host(),
                                                  w.work.data, w.work.size);
        },
        4);
}

template <Scalar T>
Index Lapack<T>::potrf(const Site& site, int layout, char uplo, Index n, T* a, Index lda) {
    return attempt(
        site, layout, true, [&](const api::Caller& caller) { return site.tandem<T>().potrf(caller, uplo, n, a, lda); },
        [&] { return site.lapack().call_for_info<T>(Symbol::potrf, uplo, n, a, host_ld(layout, lda, n)); });
}

template <Scalar T>
Index Lapack<T>::potrs(const Site& site, int layout, char uplo, Index n, Index nrhs, const T* a, Index lda, T* b,
                       Index ldb) {
    return attempt(
        site, layout, true,
        [&](const api::Caller& caller) { return site.tandem<T>().potrs(caller, uplo, n, nrhs, a, lda, b, ldb); },
        [&] {
            return site.lapack().call_for_info<T>(Symbol::potrs, uplo, n, nrhs, a, host_ld(layout, lda, n), b,
                                                  host_ld(layout, ldb, n));
        });
}

template <Scalar T>
Index Lapack<T>::posv(const Site& site, int layout, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
    return attempt(
        site, layout, true,
        [&](const api::Caller& caller) { return site.tandem<T>().posv(caller, uplo, n, nrhs, a, lda, b, ldb); },
        [&] {
            return site.lapack().call_for_info<T>(Symbol::posv, uplo, n, nrhs, a, host_ld(layout, lda, n), b,
                                                  host_ld(layout, ldb, n));
        });
}

template <Scalar T>
Index Lapack<T>::potri(const Site& site, int layout, char uplo, Index n, T* a, Index lda) {
    return attempt(
        site, layout, true, [&](const api::Caller& caller) { return site.tandem<T>().potri(caller, uplo, n, a, lda); },
        [&] { return site.lapack().call_for_info<T>(Symbol::potri, uplo, n, a, host_ld(layout, lda, n)); });
}

template <Scalar T>
Index Lapack<T>::geqrf(const Site& site, int layout, Index m, Index n, T* a, Index lda, T* tau, const Given<T>& work) {
    T own_answer{};
    const Work<T> given = work ? work->work : Work<T>{&own_answer, query};
    const Index least = m > 0 ? std::max<Index>(n, 1) : 1;
    bool answered = !work;
    const auto forward = [&](Index lwork) {
        answered = true;
        return site.lapack().call_for_info<T>(Symbol::geqrf, m, n, a, host_ld(layout, lda, m), tau, given.data,
                                              countable(site, lwork));
    };
    const auto ours = [&](const api::Caller& caller) { return site.tandem<T>().geqrf(caller, m, n, a, lda, tau); };

    const Index info = work && given.size < least
                           ? forward(given.size)
                           : attempt(site, layout, work.has_value(), ours, [&] { return forward(given.size); });
    if (info < 0) return info;
    if (!answered) forward(query);
    at_least(given, least);
    return info;
}

// Few LAPACKs have geqrs, so it is all ours. It needs no workspace, but asks for what LAPACK's does.
template <Scalar T>
Index Lapack<T>::geqrs(const Site& site, Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b,
                       Index ldb, Work<T> work) {
    const auto run = [&](bool checks_only) {
        const api::Caller caller{.checks_only = checks_only, .lapack = &site.lapack()};
        return site.tandem<T>().geqrs(caller, m, n, nrhs, a, lda, tau, b, ldb);
    };
    const Index least = m > 0 && n > 0 ? std::max<Index>(nrhs, 1) : 1;
    const int info = run(work.size < least);
    if (is_bad_argument(info)) return refuse<T>(site, "GEQRS", -info);
    if (work.size < least && work.size != query) return refuse<T>(site, "GEQRS", 10);
    work.data[0] = 0;
    at_least(work, least);
    return info;
}

template <Scalar T>
Index Lapack<T>::orgqr(const Site& site, int layout, Index m, Index n, Index k, T* a, Index lda, const T* tau,
                       const Given<T>& work) {
    return attempt_with_workspace<T>(
        site, layout, work, {std::max<Index>(n, 1)},
        [&](const api::Caller& caller) { return site.tandem<T>().orgqr(caller, m, n, k, a, lda, tau); },
        [&](const Workspaces<T>& w) {
            return site.lapack().call_for_info<T>(Symbol::orgqr, m, n, k, a, host_ld(layout, lda, m), tau, w.work.data,
                                                  w.work.size);
        });
}

template <Scalar T>
Index Lapack<T>::ormqr(const Site& site, int layout, char side, char trans, Index m, Index n, Index k, const T* a,
                       Index lda, const T* tau, T* c, Index ldc, const Given<T>& work) {
    const bool left = is_letter(side, 'L');
    return attempt_with_workspace<T>(
        site, layout, work, {std::max<Index>(left ? n : m, 1)},
        [&](const api::Caller& caller) {
            return site.tandem<T>().ormqr(caller, side, trans, m, n, k, a, lda, tau, c, ldc);
        },
        [&](const Workspaces<T>& w) {
            return site.lapack().call_for_info<T>(Symbol::ormqr, side, trans, m, n, k, a,
                                                  host_ld(layout, lda, left ? m : n), tau, c, host_ld(layout, ldc, m),
                                                  w.work.data, w.work.size);
        });
}

template <Scalar T>
Index Lapack<T>::gels(const Site& site, int layout, char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b,
                      Index ldb, const Given<T>& work) {
    const Index k = std::min(m, n);
    return attempt_with_workspace<T>(
        site, layout, work, {std::max<Index>(k + std::max(k, nrhs), 1)},
        [&](const api::Caller& caller) { return site.tandem<T>().gels(caller, trans, m, n, nrhs, a, lda, b, ldb); },
        [&](const Workspaces<T>& w) {
            return site.lapack().call_for_info<T>(Symbol::gels, trans, m, n, nrhs, a, host_ld(layout, lda, m), b,
                                                  host_ld(layout, ldb, std::max(m, n)), w.work.data, w.work.size);
        });
}

#define INSTANTIATE(T) template struct Lapack<T>;
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::compat
