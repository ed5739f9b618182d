// Part of <tandem/tandem.hpp>: the steps of a symmetric or Hermitian eigenproblem. Every name takes all four types.
#pragma once

#include <tandem/cpp/eigen.hpp>
#include <tandem/cpp/reflectors.hpp>

namespace tandem {
inline namespace v1 {

// Which eigenvectors stedc finds: none, the tridiagonal matrix's own, or those multiplied by what z holds.
enum class Compz : char { none = 'N', own = 'I', times_z = 'V' };

namespace detail {

template <class T>
void require_reduction(const char* function, const Rectangle<T>& a, Span<Real<T>> d, Span<Real<T>> e, Span<T> tau) {
    const Index n = a.rows();
    Require(function).square(2, "a", a).size(3, "d", d, n).size(4, "e", e, n - 1).size(5, "tau", tau, n - 1);
}

template <class T>
void require_tridiagonal(Compz compz, Span<Real<T>> d, Span<Real<T>> e, const Rectangle<T>& z) {
    Require("stedc").size(3, "e", e, d.size() - 1);
    if (compz != Compz::none) Require("stedc").shape(4, "z", z, d.size(), d.size());
}

template <class T>
void require_tridiagonal_q(const char* function, Index order, const Rectangle<const T>& a, Span<const T> tau) {
    Require(function).shape(4, "a", a, order, order).size(5, "tau", tau, order - 1);
}

}  // namespace detail

#define TANDEM_TO_STANDARD(name)                                                                                    \
    template <class T>                                                                                              \
    void name(Pencil pencil, Uplo uplo, MatrixView<T> a, detail::Same<MatrixView<const T>> b) {                     \
        detail::Require(#name).square(3, "a", a).shape(4, "b", b, a.rows(), a.rows());                              \
        const int info = detail::in_layout(b.layout(), a, [&](T* a_data, Index lda) {                               \
            return TANDEM_FOR_T2(sygst, hegst)(int(b.layout()), Index(pencil), char(uplo), a.rows(), a_data, lda,   \
                                               b.data(), b.ld());                                                   \
        });                                                                                                         \
        detail::check(#name, info);                                                                                 \
    }                                                                                                               \
                                                                                                                    \
    template <class T>                                                                                              \
    void name(Pencil pencil, Uplo uplo, DeviceView<T> a, detail::Same<DeviceView<const T>> b,                       \
              Stream stream = nullptr) {                                                                            \
        detail::Require(#name).square(3, "a", a).shape(4, "b", b, a.rows(), a.rows());                              \
        const int info = TANDEM_FOR_T2(sygst_gpu, hegst_gpu)(Index(pencil), char(uplo), a.rows(), a.data(), a.ld(), \
                                                             b.data(), b.ld(), stream);                             \
        detail::check(#name, info);                                                                                 \
    }
TANDEM_TO_STANDARD(hegst)
TANDEM_TO_STANDARD(sygst)
#undef TANDEM_TO_STANDARD

#define TANDEM_TO_TRIDIAGONAL(name)                                                                                    \
    template <class T>                                                                                                 \
    void name(Uplo uplo, MatrixView<T> a, Span<detail::Real<T>> d, Span<detail::Real<T>> e,                            \
              detail::Same<Span<T>> tau) {                                                                             \
        detail::require_reduction(#name, a, d, e, tau);                                                                \
        const int info = TANDEM_FOR_T2(sytrd, hetrd)(int(a.layout()), char(uplo), a.rows(), a.data(), a.ld(),          \
                                                     d.data(), e.data(), tau.data());                                  \
        detail::check(#name, info);                                                                                    \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void name(Uplo uplo, DeviceView<T> a, Span<detail::Real<T>> d, Span<detail::Real<T>> e, detail::Same<Span<T>> tau, \
              Stream stream = nullptr) {                                                                               \
        detail::require_reduction(#name, a, d, e, tau);                                                                \
        const int info = TANDEM_FOR_T2(sytrd_gpu, hetrd_gpu)(char(uplo), a.rows(), a.data(), a.ld(), d.data(),         \
                                                             e.data(), tau.data(), stream);                            \
        detail::check(#name, info);                                                                                    \
    }
TANDEM_TO_TRIDIAGONAL(hetrd)
TANDEM_TO_TRIDIAGONAL(sytrd)
#undef TANDEM_TO_TRIDIAGONAL

// The order is the size of d. With Compz::none, z may be empty.
template <class T>
void stedc(Compz compz, Span<detail::Real<T>> d, Span<detail::Real<T>> e, MatrixView<T> z) {
    detail::require_tridiagonal(compz, d, e, z);
    const int info = TANDEM_FOR_T(stedc)(int(z.layout()), char(compz), d.size(), d.data(), e.data(), z.data(), z.ld());
    detail::check("stedc", info, detail::no_convergence);
}

template <class T>
void stedc(Compz compz, Span<detail::Real<T>> d, Span<detail::Real<T>> e, DeviceView<T> z, Stream stream = nullptr) {
    detail::require_tridiagonal(compz, d, e, z);
    const int info = TANDEM_FOR_T(stedc_gpu)(char(compz), d.size(), d.data(), e.data(), z.data(), z.ld(), stream);
    detail::check("stedc", info, detail::no_convergence);
}

#define TANDEM_FORM_TRIDIAGONAL_Q(name)                                                                       \
    template <class T>                                                                                        \
    void name(Uplo uplo, MatrixView<T> a, detail::Same<Span<const T>> tau) {                                  \
        detail::Require(#name).square(2, "a", a).size(3, "tau", tau, a.rows() - 1);                           \
        const int info =                                                                                      \
            TANDEM_FOR_T2(orgtr, ungtr)(int(a.layout()), char(uplo), a.rows(), a.data(), a.ld(), tau.data()); \
        detail::check(#name, info);                                                                           \
    }                                                                                                         \
                                                                                                              \
    template <class T>                                                                                        \
    void name(Uplo uplo, DeviceView<T> a, detail::Same<Span<const T>> tau, Stream stream = nullptr) {         \
        detail::Require(#name).square(2, "a", a).size(3, "tau", tau, a.rows() - 1);                           \
        const int info =                                                                                      \
            TANDEM_FOR_T2(orgtr_gpu, ungtr_gpu)(char(uplo), a.rows(), a.data(), a.ld(), tau.data(), stream);  \
        detail::check(#name, info);                                                                           \
    }
TANDEM_FORM_TRIDIAGONAL_Q(orgtr)
TANDEM_FORM_TRIDIAGONAL_Q(ungtr)
#undef TANDEM_FORM_TRIDIAGONAL_Q

#define TANDEM_APPLY_TRIDIAGONAL_Q(name)                                                                              \
    template <class T>                                                                                                \
    void name(Side side, Uplo uplo, Op op, detail::Same<MatrixView<const T>> a, detail::Same<Span<const T>> tau,      \
              MatrixView<T> c) {                                                                                      \
        detail::require_tridiagonal_q<T>(#name, side == Side::left ? c.rows() : c.cols(), a, tau);                    \
        const int info = detail::in_layout(a.layout(), c, [&](T* c_data, Index ldc) {                                 \
            return TANDEM_FOR_T2(ormtr, unmtr)(int(a.layout()), char(side), char(uplo),                               \
                                               detail::reflector_letter<T>(op), c.rows(), c.cols(), a.data(), a.ld(), \
                                               tau.data(), c_data, ldc);                                              \
        });                                                                                                           \
        detail::check(#name, info);                                                                                   \
    }                                                                                                                 \
                                                                                                                      \
    template <class T>                                                                                                \
    void name(Side side, Uplo uplo, Op op, detail::Same<DeviceView<const T>> a, detail::Same<Span<const T>> tau,      \
              DeviceView<T> c, Stream stream = nullptr) {                                                             \
        detail::require_tridiagonal_q<T>(#name, side == Side::left ? c.rows() : c.cols(), a, tau);                    \
        const int info =                                                                                              \
            TANDEM_FOR_T2(ormtr_gpu, unmtr_gpu)(char(side), char(uplo), detail::reflector_letter<T>(op), c.rows(),    \
                                                c.cols(), a.data(), a.ld(), tau.data(), c.data(), c.ld(), stream);    \
        detail::check(#name, info);                                                                                   \
    }
TANDEM_APPLY_TRIDIAGONAL_Q(ormtr)
TANDEM_APPLY_TRIDIAGONAL_Q(unmtr)
#undef TANDEM_APPLY_TRIDIAGONAL_Q

}  // namespace v1
}  // namespace tandem
