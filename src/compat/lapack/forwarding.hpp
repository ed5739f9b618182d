// How a call is shared between Tandem and the displaced library.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "compat/lapack/routines.hpp"

namespace tandem::compat {

using host::Symbol;

inline constexpr Index query = -1;

inline bool is_bad_argument(int code) { return code < 0 && code > TANDEM_ERROR_NO_DEVICE; }

// The host sees a row-major call only to refuse it or to answer a query, so any valid leading dimension will do.
inline Index host_ld(int layout, Index ld, Index rows) {
    return layout == TANDEM_COL_MAJOR ? ld : std::max<Index>(rows, 1);
}

// Gives the call to Tandem, with `forward` as its host path if that can serve. The host reports a bad argument, once
// none of Tandem's frames is left for the program's xerbla to jump over. It would not notice bad pivots.
template <typename Ours, typename Forward>
Index attempt(const Site& site, int layout, bool forward_serves, Ours ours, Forward forward, int pivots_position = 0) {
    forward_serves = forward_serves && layout == TANDEM_COL_MAJOR;
    bool forwarded = false;
    const auto note_and_forward = [&] {
        forwarded = true;
        return forward();
    };
    const std::function<int()> host_path = std::cref(note_and_forward);
    const int info = ours(api::Caller{.layout = layout,
                                      .lapack = &site.lapack(),
                                      .host_path = forward_serves ? &host_path : nullptr,
                                      .handed_on = &forwarded});
    if (forwarded || (!forward_serves && info == -pivots_position)) return info;
    if (forward_serves) return is_bad_argument(info) || info == TANDEM_ERROR_TOO_LARGE ? forward() : info;
    if (!is_bad_argument(info)) return info;
    const Index verdict = forward();  // may be a mere query, which overlooks a null array
    return verdict < 0 ? verdict : info;
}

// Raises work(1) to `least`. Single precision would round a large size down.
template <Scalar T>
void at_least(Work<T> work, Index least) {
    auto size = static_cast<Real<T>>(least);
    if (static_cast<long double>(size) < least) size = std::nextafter(size, std::numeric_limits<Real<T>>::infinity());
    work.data[0] = std::max(std::real(work.data[0]), size);
}

inline Index countable(const Site& site, Index size) {
    return site.lapack().can_count_to(size) ? size : std::numeric_limits<std::int32_t>::max();
}

template <Scalar T>
Index refuse(const Site& site, const char* stem, Index position) {
    site.report_bad_argument("SDCZ"[precision_index<T>] + std::string(stem), position);
    return -position;
}

// The least workspace that LAPACK 3.11 accepts. An array that is absent, or has no length argument, has 0.
template <Scalar T>
struct Minimum {
    Index work;
    Index reals = 0;
    Index integers = 0;

    // For a minimum that may overflow the host's integers: the routine's name, and the position of lwork.
    const char* stem = "";
    Index position = 0;

    bool suffices(const Workspaces<T>& given) const {
        return given.work.size >= work && given.reals.size >= reals && given.integers.size >= integers;
    }

    // The position of the first size that is too small.
    Index fault(const Workspaces<T>& given) const {
        if (given.work.size < work) return position;
        return position + (is_complex<T> && given.reals.size >= reals ? 4 : 2);
    }

    void raise(const Workspaces<T>& given) const {
        at_least(given.work, work);
        if (reals > 0) at_least(given.reals, reals);
    }

    void write(const Site& site, const Workspaces<T>& given) const {
        given.work.data[0] = 0;
        if (reals > 0) given.reals.data[0] = 0;
        if (integers > 0) store_integer(given.integers.data, site.wide(), integers);
        raise(given);
    }
};

// As attempt, for a routine with workspace. `forward` gets that as the host takes it. The host answers queries and
// refuses too little; a call without any comes from LAPACKE.
template <Scalar T, typename Ours, typename Forward>
Index attempt_with_workspace(const Site& site, int layout, const std::optional<Workspaces<T>>& work,
                             const Minimum<T>& least, Ours ours, Forward forward, int pivots_position = 0) {
    T answer{};
    Real<T> real_answer{};
    Index integer_answer = 0;
    const Workspaces<T> given =
        work.value_or(Workspaces<T>{{&answer, query}, {&real_answer, query}, {&integer_answer, query}});
    bool answered = !work;
    const auto hand_on = [&] {
        answered = true;
        const Index count = std::max<Index>(given.asks() ? 0 : given.integers.size, least.integers > 0 ? 1 : 0);
        IntegerOutput integers(site, given.integers.data, count);
        return static_cast<int>(
            integers.settle(forward(Workspaces<T>{{given.work.data, countable(site, given.work.size)},
                                                  {given.reals.data, countable(site, given.reals.size)},
                                                  {integers.for_host(), countable(site, given.integers.size)}})));
    };

    // A host whose integers overflow on the minimum would accept less, and write past it.
    const bool host_can_judge = least.position == 0 || site.lapack().can_count_to(std::max(least.work, least.reals));
    Index info = 0;
    if (!work || least.suffices(given)) {
        info = attempt(site, layout, work && host_can_judge, ours, hand_on, pivots_position);
    } else if (host_can_judge || is_bad_argument(ours({.layout = layout, .checks_only = true}))) {
        info = hand_on();
    } else if (!given.asks()) {
        return refuse<T>(site, least.stem, least.fault(given));
    }
    if (info < 0) return info;
    answered ? least.raise(given) : least.write(site, given);
    return info;
}

}  // namespace tandem::compat
