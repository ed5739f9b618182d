#include "compat/lapack/routines.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace tandem::compat {
namespace {

using host::Symbol;

constexpr Index query = -1;

bool is_bad_argument(int code) { return code < 0 && code > TANDEM_ERROR_NO_DEVICE; }

// The host sees a row-major call only to refuse it or to answer a query, so any valid leading dimension will do.
Index host_ld(int layout, Index ld, Index rows) { return layout == TANDEM_COL_MAJOR ? ld : std::max<Index>(rows, 1); }

// Gives the call to Tandem, with `forward` as its host path if that can serve. The host reports a bad argument, once
// none of Tandem's frames is left for the program's xerbla to jump over.
template <typename Ours, typename Forward>
Index attempt(const Site& site, int layout, bool forward_serves, Ours ours, Forward forward) {
    forward_serves = forward_serves && layout == TANDEM_COL_MAJOR;
    bool forwarded = false;
    const auto note_and_forward = [&] {
        forwarded = true;
        return forward();
    };
    const std::function<int()> host_path = std::cref(note_and_forward);
    const int info = ours(
        api::Caller{.layout = layout, .lapack = &site.lapack(), .host_path = forward_serves ? &host_path : nullptr});
    if (forwarded) return info;
    return is_bad_argument(info) || (info == TANDEM_ERROR_TOO_LARGE && forward_serves) ? forward() : info;
}

// Raises work(1) to `least`. Single precision would round a large size down.
template <Scalar T>
void at_least(Work<T> work, Index least) {
    auto size = static_cast<Real<T>>(least);
    if (static_cast<long double>(size) < least) size = std::nextafter(size, std::numeric_limits<Real<T>>::infinity());
    work.data[0] = std::max(std::real(work.data[0]), size);
}

Index countable(const Site& site, Index size) {
    return site.lapack().can_count_to(size) ? size : std::numeric_limits<std::int32_t>::max();
}

template <Scalar T>
Index refuse(const Site& site, const char* stem, Index position) {
    site.report_bad_argument("SDCZ"[precision_index<T>] + std::string(stem), position);
    return -position;
}

// The least workspace that LAPACK 3.11's syevd and heevd accept.
template <Scalar T>
struct EigenMinimum {
    EigenMinimum(char jobz, Index n) {
        if (n <= 1) return;
        n = std::min(n, Index{1} << 30);  // no overflow, and no workspace is that large
        if (jobz == 'V' || jobz == 'v') {
            work = is_complex<T> ? 2 * n + n * n : 1 + 6 * n + 2 * n * n;
            reals = is_complex<T> ? 1 + 5 * n + 2 * n * n : 1;
            integers = 3 + 5 * n;
        } else {
            work = is_complex<T> ? n + 1 : 2 * n + 1;
            reals = is_complex<T> ? n : 1;
        }
    }

    // The position of the first size that is too small, or 0.
    Index fault(const EigenWork<T>& given) const {
        if (given.work.size < work) return 8;
        if (is_complex<T> && given.reals.size < reals) return 10;
        if (given.integers.size < integers) return is_complex<T> ? 12 : 10;
        return 0;
    }

    void raise(const EigenWork<T>& given) const {
        at_least(given.work, work);
        if constexpr (is_complex<T>) at_least(given.reals, reals);
    }

    void write(const Site& site, const EigenWork<T>& given) const {
        given.work.data[0] = 0;
        if constexpr (is_complex<T>) given.reals.data[0] = 0;
        raise(given);
        store_integer(given.integers.data, site.wide(), integers);
    }

    Index work = 1;
    Index reals = 1;
    Index integers = 1;
};

template <Scalar T>
int forward_heevd(const Site& site, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
                  const EigenWork<T>& given) {
    const auto call = [&](auto... reals) {
        IntegerOutput integers(site, given.integers.data, std::max<Index>(given.integers.size, 1));
        return static_cast<int>(integers.settle(site.lapack().call_for_info<T>(
            Symbol::heevd, jobz, uplo, n, a, lda, w, given.work.data, countable(site, given.work.size), reals...,
            integers.for_host(), countable(site, given.integers.size))));
    };
    return is_complex<T> ? call(given.reals.data, countable(site, given.reals.size)) : call();
}

}  // namespace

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
Index Lapack<T>::geqrf(const Site& site, int layout, Index m, Index n, T* a, Index lda, T* tau,
                       std::optional<Work<T>> work) {
    T own_answer{};
    const Work<T> given = work.value_or(Work<T>{&own_answer, query});
    const Index least = m > 0 ? std::max<Index>(n, 1) : 1;
    bool answered = !work;
    const auto forward = [&](Index lwork) {
        answered = true;
        return site.lapack().call_for_info<T>(Symbol::geqrf, m, n, a, host_ld(layout, lda, m), tau, given.data,
                                              countable(site, lwork));
    };
    const auto ours = [&](const api::Caller& caller) { return site.tandem<T>().geqrf(caller, m, n, a, lda, tau); };

    const Index info = work && work->size < least
                           ? forward(work->size)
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
Index Lapack<T>::heevd(const Site& site, int layout, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
                       std::optional<EigenWork<T>> work) {
    T answer{};
    Real<T> real_answer{};
    Index integer_answer = 0;
    const EigenWork<T> given =
        work.value_or(EigenWork<T>{{&answer, query}, {&real_answer, query}, {&integer_answer, query}});
    const EigenMinimum<T> least(jobz, n);
    const bool asks = work && (given.work.size == query || given.reals.size == query || given.integers.size == query);
    const Index fault = work ? least.fault(given) : 0;
    bool answered = !work;
    const auto forward = [&] {
        answered = true;
        return forward_heevd(site, jobz, uplo, n, a, host_ld(layout, lda, n), w, given);
    };
    const auto ours = [&](const api::Caller& caller) {
        return site.tandem<T>().heevd(caller, jobz, uplo, n, a, lda, w);
    };

    // A host whose integers overflow on the minimum would accept less, and write past it.
    const bool host_can_judge = site.lapack().can_count_to(std::max(least.work, least.reals));
    Index info = 0;
    if (fault == 0) {
        info = attempt(site, layout, work && host_can_judge, ours, forward);
    } else if (host_can_judge || is_bad_argument(ours({.layout = layout, .checks_only = true}))) {
        info = forward();
    } else if (!asks) {
        return refuse<T>(site, is_complex<T> ? "HEEVD" : "SYEVD", fault);
    }
    if (info < 0) return info;
    answered ? least.raise(given) : least.write(site, given);
    return info;
}

#define INSTANTIATE(T) template struct Lapack<T>;
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::compat
