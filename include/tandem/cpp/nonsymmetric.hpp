// Part of <tandem/tandem.hpp>: nonsymmetric eigenproblems. The eigenvalues are complex whatever the matrix is, and they
// go to host memory. Pass {} for an argument that the options do not use.
#pragma once

#include <tandem/cpp/arguments.hpp>

#include <exception>
#include <functional>

namespace tandem {
inline namespace v1 {

enum class Balance : char { none = 'N', permute = 'P', scale = 'S', both = 'B' };

// Which condition numbers are wanted.
enum class Sense : char { none = 'N', values = 'E', vectors = 'V', both = 'B' };

// The rows and columns outside which a matrix is upper triangular. They count from 0, and leave out `end`.
struct Active {
    Index begin;
    Index end;
};

template <class Real>
struct Balanced {
    Active active;
    Real norm;
};

// The number of eigenvalues that were moved to the top, and the condition numbers that were wanted.
template <class Real>
struct Cluster {
    Index size;
    Real rconde;
    Real rcondv;
};

namespace detail {

template <class T>
using Eigenvalues = Span<std::complex<Real<T>>>;

template <class T>
using Selector = std::function<bool(std::complex<Real<T>>)>;

// The functions below serve both kinds of view, and differ only in these steps.
template <class T, class Host, class Device, class... Arguments>
int call_for(MatrixView<T> a, Stream /*stream*/, Host on_host, Device /*on_device*/, Arguments... arguments) {
    return on_host(int(a.layout()), arguments...);
}

template <class T, class Host, class Device, class... Arguments>
int call_for(DeviceView<T> /*a*/, Stream stream, Host /*on_host*/, Device on_device, Arguments... arguments) {
    return on_device(arguments..., stream);
}

template <class A, class T, class Solve>
int laid_out_as(MatrixView<A> a, MatrixView<T> b, Solve solve) {
    return in_layout(a.layout(), b, solve);
}

template <class A, class T, class Solve>
int laid_out_as(DeviceView<A> /*a*/, DeviceView<T> b, Solve solve) {
    return solve(b.data(), b.ld());
}

// Calls solve(w), or for a real matrix solve(wr, wi).
template <class T, class Solve>
int in_parts(Eigenvalues<T> w, Index n, Solve solve) {
    if constexpr (std::is_floating_point_v<T>) {
        std::vector<T> wr(static_cast<std::size_t>(n)), wi(wr);
        const int result = solve(wr.data(), wi.data());
        for (std::size_t i = 0; i < wr.size() && result >= 0; ++i) w.data()[i] = {wr[i], wi[i]};
        return result;
    } else {
        return solve(w.data());
    }
}

// The C callback has no argument for a closure, so the selector waits here. Its exception waits until the call is over.
template <class T>
class SelectorScope {
public:
    explicit SelectorScope(const Selector<T>& select) : select_(select), outer_(std::exchange(current, this)) {}
    SelectorScope(const SelectorScope&) = delete;
    SelectorScope& operator=(const SelectorScope&) = delete;
    ~SelectorScope() { current = outer_; }

    char sort() const { return select_ ? 'S' : 'N'; }

    template <class... Parts>
    static std::int32_t callback(const Parts*... parts) {
        try {
            return current->failure_ == nullptr && current->select_(std::complex<Real<T>>(*parts...)) ? 1 : 0;
        } catch (...) {
            current->failure_ = std::current_exception();
            return 0;
        }
    }

    void check(const char* function, int result, Index n) const {
        if (failure_ != nullptr) std::rethrow_exception(failure_);
        detail::check(function, result,
                      result <= n       ? no_convergence
                      : result == n + 1 ? "some eigenvalues are too close to be swapped"
                                        : "rounding has moved an eigenvalue across the edge of the selection");
    }

private:
    static inline thread_local SelectorScope* current = nullptr;
    const Selector<T>& select_;
    SelectorScope* outer_;
    std::exception_ptr failure_;
};

// `position` is that of A, which w and the vectors follow.
template <class T>
void require_geev(const char* function, int position, Job left, Job right, const Rectangle<T>& a, Eigenvalues<T> w,
                  const Rectangle<T>& vl, const Rectangle<T>& vr) {
    const Require require(function);
    require.square(position, "a", a).size(position + 1, "w", w, a.rows());
    if (left == Job::vectors) require.shape(position + 2, "vl", vl, a.rows(), a.rows());
    if (right == Job::vectors) require.shape(position + 3, "vr", vr, a.rows(), a.rows());
}

template <class T>
void require_gees(const char* function, int position, Job job, const Rectangle<T>& a, Eigenvalues<T> w,
                  const Rectangle<T>& vs) {
    Require(function).square(position, "a", a).size(position + 1, "w", w, a.rows());
    if (job == Job::vectors) Require(function).shape(position + 2, "vs", vs, a.rows(), a.rows());
}

template <class T, class View>
void geev(Job left, Job right, View a, Eigenvalues<T> w, View vl, View vr, Stream stream) {
    require_geev<T>("geev", 3, left, right, a, w, vl, vr);
    const int info = laid_out_as(a, vl, [&](T* vl_data, Index ldvl) {
        return laid_out_as(a, vr, [&](T* vr_data, Index ldvr) {
            return in_parts<T>(w, a.rows(), [&](auto*... parts) {
                return call_for(a, stream, TANDEM_FOR_T(geev), TANDEM_FOR_T(geev_gpu), char(left), char(right),
                                a.rows(), a.data(), a.ld(), parts..., vl_data, ldvl, vr_data, ldvr);
            });
        });
    });
    check("geev", info, no_convergence);
}

template <class T, class View>
Balanced<Real<T>> geevx(Balance balance, Job left, Job right, Sense sense, View a, Eigenvalues<T> w, View vl, View vr,
                        Span<Real<T>> scale, Span<Real<T>> rconde, Span<Real<T>> rcondv, Stream stream) {
    const Index n = a.rows();
    require_geev<T>("geevx", 5, left, right, a, w, vl, vr);
    Require("geevx")
        .size(9, "scale", scale, n)
        .size(10, "rconde", rconde, sense == Sense::values || sense == Sense::both ? n : 0)
        .size(11, "rcondv", rcondv, sense == Sense::vectors || sense == Sense::both ? n : 0);
    std::int32_t ilo = 0, ihi = 0;
    Real<T> norm = 0;
    const int info = laid_out_as(a, vl, [&](T* vl_data, Index ldvl) {
        return laid_out_as(a, vr, [&](T* vr_data, Index ldvr) {
            return in_parts<T>(w, n, [&](auto*... parts) {
                return call_for(a, stream, TANDEM_FOR_T(geevx), TANDEM_FOR_T(geevx_gpu), char(balance), char(left),
                                char(right), char(sense), n, a.data(), a.ld(), parts..., vl_data, ldvl, vr_data, ldvr,
                                &ilo, &ihi, scale.data(), &norm, rconde.data(), rcondv.data());
            });
        });
    });
    check("geevx", info, no_convergence);
    return {{ilo - 1, ihi}, norm};
}

template <class T, class View>
Index gees(Job job, const Selector<T>& select, View a, Eigenvalues<T> w, View vs, Stream stream) {
    require_gees<T>("gees", 3, job, a, w, vs);
    SelectorScope<T> scope(select);
    std::int32_t selected = 0;
    const int info = laid_out_as(a, vs, [&](T* vs_data, Index ldvs) {
        return in_parts<T>(w, a.rows(), [&](auto*... parts) {
            return call_for(a, stream, TANDEM_FOR_T(gees), TANDEM_FOR_T(gees_gpu), char(job), scope.sort(),
                            &SelectorScope<T>::template callback<std::decay_t<decltype(*parts)>...>, a.rows(), a.data(),
                            a.ld(), &selected, parts..., vs_data, ldvs);
        });
    });
    scope.check("gees", info, a.rows());
    return selected;
}

template <class T, class View>
Cluster<Real<T>> geesx(Job job, const Selector<T>& select, Sense sense, View a, Eigenvalues<T> w, View vs,
                       Stream stream) {
    require_gees<T>("geesx", 4, job, a, w, vs);
    SelectorScope<T> scope(select);
    std::int32_t selected = 0;
    Real<T> rconde = 0, rcondv = 0;
    const int info = laid_out_as(a, vs, [&](T* vs_data, Index ldvs) {
        return in_parts<T>(w, a.rows(), [&](auto*... parts) {
            return call_for(a, stream, TANDEM_FOR_T(geesx), TANDEM_FOR_T(geesx_gpu), char(job), scope.sort(),
                            &SelectorScope<T>::template callback<std::decay_t<decltype(*parts)>...>, char(sense),
                            a.rows(), a.data(), a.ld(), &selected, parts..., vs_data, ldvs, &rconde, &rcondv);
        });
    });
    scope.check("geesx", info, a.rows());
    return {selected, rconde, rcondv};
}

}  // namespace detail

template <class T>
void geev(Job left, Job right, MatrixView<T> a, detail::Eigenvalues<T> w, MatrixView<T> vl, MatrixView<T> vr) {
    detail::geev<T>(left, right, a, w, vl, vr, nullptr);
}

template <class T>
void geev(Job left, Job right, DeviceView<T> a, detail::Eigenvalues<T> w, DeviceView<T> vl, DeviceView<T> vr,
          Stream stream = nullptr) {
    detail::geev<T>(left, right, a, w, vl, vr, stream);
}

template <class T>
Balanced<detail::Real<T>> geevx(Balance balance, Job left, Job right, Sense sense, MatrixView<T> a,
                                detail::Eigenvalues<T> w, MatrixView<T> vl, MatrixView<T> vr,
                                Span<detail::Real<T>> scale, Span<detail::Real<T>> rconde = {},
                                Span<detail::Real<T>> rcondv = {}) {
    return detail::geevx<T>(balance, left, right, sense, a, w, vl, vr, scale, rconde, rcondv, nullptr);
}

template <class T>
Balanced<detail::Real<T>> geevx(Balance balance, Job left, Job right, Sense sense, DeviceView<T> a,
                                detail::Eigenvalues<T> w, DeviceView<T> vl, DeviceView<T> vr,
                                Span<detail::Real<T>> scale, Span<detail::Real<T>> rconde = {},
                                Span<detail::Real<T>> rcondv = {}, Stream stream = nullptr) {
    return detail::geevx<T>(balance, left, right, sense, a, w, vl, vr, scale, rconde, rcondv, stream);
}

// Returns the number of eigenvalues that `select` has moved to the top.
template <class T>
Index gees(Job job, const detail::Selector<T>& select, MatrixView<T> a, detail::Eigenvalues<T> w, MatrixView<T> vs) {
    return detail::gees<T>(job, select, a, w, vs, nullptr);
}

template <class T>
Index gees(Job job, const detail::Selector<T>& select, DeviceView<T> a, detail::Eigenvalues<T> w, DeviceView<T> vs,
           Stream stream = nullptr) {
    return detail::gees<T>(job, select, a, w, vs, stream);
}

template <class T>
Cluster<detail::Real<T>> geesx(Job job, const detail::Selector<T>& select, Sense sense, MatrixView<T> a,
                               detail::Eigenvalues<T> w, MatrixView<T> vs) {
    return detail::geesx<T>(job, select, sense, a, w, vs, nullptr);
}

template <class T>
Cluster<detail::Real<T>> geesx(Job job, const detail::Selector<T>& select, Sense sense, DeviceView<T> a,
                               detail::Eigenvalues<T> w, DeviceView<T> vs, Stream stream = nullptr) {
    return detail::geesx<T>(job, select, sense, a, w, vs, stream);
}

}  // namespace v1
}  // namespace tandem
