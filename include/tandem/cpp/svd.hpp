// Part of <tandem/tandem.hpp>: singular values, and least squares of any rank.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {

// Which singular vectors are wanted: none, the first min(m, n), all, or the first min(m, n) in place of A.
enum class Vectors : char { none = 'N', thin = 'S', all = 'A', overwrite = 'O' };

namespace detail {

// `position` is that of A, which s, u and vt follow.
template <class T>
void require_svd(const char* function, int position, Vectors left, Vectors right, const Rectangle<T>& a,
                 Span<Real<T>> s, const Rectangle<T>& u, const Rectangle<T>& vt) {
    const Index m = a.rows(), n = a.cols(), k = std::min(m, n);
    const Require require(function);
    require.size(position + 1, "s", s, k);
    if (left == Vectors::thin || left == Vectors::all)
        require.shape(position + 2, "u", u, m, left == Vectors::all ? m : k);
    if (right == Vectors::thin || right == Vectors::all)
        require.shape(position + 3, "vt", vt, right == Vectors::all ? n : k, n);
}

// In gesdd only the longer vectors can replace A.
template <class T>
void require_gesdd(Vectors job, const Rectangle<T>& a, Span<Real<T>> s, const Rectangle<T>& u, const Rectangle<T>& vt) {
    const Vectors shorter = job == Vectors::overwrite ? Vectors::thin : job;
    const bool tall = a.rows() >= a.cols();
    require_svd("gesdd", 2, tall ? job : shorter, tall ? shorter : job, a, s, u, vt);
}

}  // namespace detail

// Pass {} for a u or vt that the job does not use.
template <class T>
void gesdd(Vectors job, MatrixView<T> a, Span<detail::Real<T>> s, MatrixView<T> u, MatrixView<T> vt) {
    detail::require_gesdd(job, a, s, u, vt);
    const int info = detail::in_layout(a.layout(), u, [&](T* u_data, Index ldu) {
        return detail::in_layout(a.layout(), vt, [&](T* vt_data, Index ldvt) {
            return TANDEM_FOR_T(gesdd)(int(a.layout()), char(job), a.rows(), a.cols(), a.data(), a.ld(), s.data(),
                                       u_data, ldu, vt_data, ldvt);
        });
    });
    detail::check("gesdd", info, detail::no_convergence);
}

template <class T>
void gesdd(Vectors job, DeviceView<T> a, Span<detail::Real<T>> s, DeviceView<T> u, DeviceView<T> vt,
           Stream stream = nullptr) {
    detail::require_gesdd(job, a, s, u, vt);
    const int info = TANDEM_FOR_T(gesdd_gpu)(char(job), a.rows(), a.cols(), a.data(), a.ld(), s.data(), u.data(),
                                             u.ld(), vt.data(), vt.ld(), stream);
    detail::check("gesdd", info, detail::no_convergence);
}

template <class T>
void gesvd(Vectors left, Vectors right, MatrixView<T> a, Span<detail::Real<T>> s, MatrixView<T> u, MatrixView<T> vt) {
    detail::require_svd("gesvd", 3, left, right, a, s, u, vt);
    const int info = detail::in_layout(a.layout(), u, [&](T* u_data, Index ldu) {
        return detail::in_layout(a.layout(), vt, [&](T* vt_data, Index ldvt) {
            return TANDEM_FOR_T(gesvd)(int(a.layout()), char(left), char(right), a.rows(), a.cols(), a.data(), a.ld(),
                                       s.data(), u_data, ldu, vt_data, ldvt, nullptr);
        });
    });
    detail::check("gesvd", info, detail::no_convergence);
}

template <class T>
void gesvd(Vectors left, Vectors right, DeviceView<T> a, Span<detail::Real<T>> s, DeviceView<T> u, DeviceView<T> vt,
           Stream stream = nullptr) {
    detail::require_svd("gesvd", 3, left, right, a, s, u, vt);
    const int info = TANDEM_FOR_T(gesvd_gpu)(char(left), char(right), a.rows(), a.cols(), a.data(), a.ld(), s.data(),
                                             u.data(), u.ld(), vt.data(), vt.ld(), nullptr, stream);
    detail::check("gesvd", info, detail::no_convergence);
}

// These return the rank. A negative rcond stands for the machine's precision.
#define TANDEM_FIT(name)                                                                                               \
    template <class T>                                                                                                 \
    Index name(MatrixView<T> a, MatrixView<T> b, Span<detail::Real<T>> s, detail::Real<T> rcond = -1) {                \
        const Index m = a.rows(), n = a.cols();                                                                        \
        detail::Require(#name).shape(2, "b", b, std::max(m, n), b.cols()).size(3, "s", s, std::min(m, n));             \
        std::int32_t rank = 0;                                                                                         \
        const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {                                  \
            return TANDEM_FOR_T(name)(int(a.layout()), m, n, b.cols(), a.data(), a.ld(), b_data, ldb, s.data(), rcond, \
                                      &rank);                                                                          \
        });                                                                                                            \
        detail::check(#name, info, detail::no_convergence);                                                            \
        return rank;                                                                                                   \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    Index name(DeviceView<T> a, DeviceView<T> b, Span<detail::Real<T>> s, detail::Real<T> rcond = -1,                  \
               Stream stream = nullptr) {                                                                              \
        const Index m = a.rows(), n = a.cols();                                                                        \
        detail::Require(#name).shape(2, "b", b, std::max(m, n), b.cols()).size(3, "s", s, std::min(m, n));             \
        std::int32_t rank = 0;                                                                                         \
        const int info = TANDEM_FOR_T(name##_gpu)(m, n, b.cols(), a.data(), a.ld(), b.data(), b.ld(), s.data(), rcond, \
                                                  &rank, stream);                                                      \
        detail::check(#name, info, detail::no_convergence);                                                            \
        return rank;                                                                                                   \
    }
TANDEM_FIT(gelsd)
TANDEM_FIT(gelss)
#undef TANDEM_FIT

}  // namespace v1
}  // namespace tandem
