// Part of <tandem/tandem.hpp>, and private to it: what QR and LQ share.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {
namespace detail {

// The adjoint of a real matrix is its transpose, and these routines know it only by that letter.
template <class T>
char reflector_letter(Op op) {
    return op == Op::adjoint && std::is_floating_point_v<T> ? 'T' : char(op);
}

// A must hold at least so many reflectors of this length: QR's in its columns, and LQ's in its rows.
template <class T>
void require_tall_reflectors(const char* function, const Rectangle<T>& a, Index length, Index count) {
    Require(function).shape(3, "a", a, length, std::max(a.cols(), count));
}

template <class T>
void require_wide_reflectors(const char* function, const Rectangle<T>& a, Index length, Index count) {
    Require(function).shape(3, "a", a, std::max(a.rows(), count), length);
}

}  // namespace detail
}  // namespace v1
}  // namespace tandem

#define TANDEM_FACTOR(name)                                                                                          \
    template <class T>                                                                                               \
    void name(MatrixView<T> a, detail::Same<Span<T>> tau) {                                                          \
        detail::Require(#name).size(2, "tau", tau, std::min(a.rows(), a.cols()));                                    \
        detail::check(#name, TANDEM_FOR_T(name)(int(a.layout()), a.rows(), a.cols(), a.data(), a.ld(), tau.data())); \
    }                                                                                                                \
                                                                                                                     \
    template <class T>                                                                                               \
    void name(DeviceView<T> a, detail::Same<Span<T>> tau, Stream stream = nullptr) {                                 \
        detail::Require(#name).size(2, "tau", tau, std::min(a.rows(), a.cols()));                                    \
        detail::check(#name, TANDEM_FOR_T(name##_gpu)(a.rows(), a.cols(), a.data(), a.ld(), tau.data(), stream));    \
    }

// Q is the product of as many reflectors as tau has elements. Either name takes all four types.
#define TANDEM_FORM_Q(name, stem, form)                                                                            \
    template <class T>                                                                                             \
    void name(MatrixView<T> a, detail::Same<Span<const T>> tau) {                                                  \
        detail::Require(#name).form(1, "a", a);                                                                    \
        const int info = TANDEM_FOR_T2(org##stem, ung##stem)(int(a.layout()), a.rows(), a.cols(), tau.size(),      \
                                                             a.data(), a.ld(), tau.data());                        \
        detail::check(#name, info);                                                                                \
    }                                                                                                              \
                                                                                                                   \
    template <class T>                                                                                             \
    void name(DeviceView<T> a, detail::Same<Span<const T>> tau, Stream stream = nullptr) {                         \
        detail::Require(#name).form(1, "a", a);                                                                    \
        const int info = TANDEM_FOR_T2(org##stem##_gpu, ung##stem##_gpu)(a.rows(), a.cols(), tau.size(), a.data(), \
                                                                         a.ld(), tau.data(), stream);              \
        detail::check(#name, info);                                                                                \
    }

#define TANDEM_APPLY_Q(name, stem, form)                                                                               \
    template <class T>                                                                                                 \
    void name(Side side, Op op, detail::Same<MatrixView<const T>> a, detail::Same<Span<const T>> tau,                  \
              MatrixView<T> c) {                                                                                       \
        detail::require_##form##_reflectors(#name, a, side == Side::left ? c.rows() : c.cols(), tau.size());           \
        const int info = detail::in_layout(a.layout(), c, [&](T* c_data, Index ldc) {                                  \
            return TANDEM_FOR_T2(orm##stem, unm##stem)(int(a.layout()), char(side), detail::reflector_letter<T>(op),   \
                                                       c.rows(), c.cols(), tau.size(), a.data(), a.ld(), tau.data(),   \
                                                       c_data, ldc);                                                   \
        });                                                                                                            \
        detail::check(#name, info);                                                                                    \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void name(Side side, Op op, detail::Same<DeviceView<const T>> a, detail::Same<Span<const T>> tau, DeviceView<T> c, \
              Stream stream = nullptr) {                                                                               \
        detail::require_##form##_reflectors(#name, a, side == Side::left ? c.rows() : c.cols(), tau.size());           \
        const int info = TANDEM_FOR_T2(orm##stem##_gpu, unm##stem##_gpu)(                                              \
            char(side), detail::reflector_letter<T>(op), c.rows(), c.cols(), tau.size(), a.data(), a.ld(), tau.data(), \
            c.data(), c.ld(), stream);                                                                                 \
        detail::check(#name, info);                                                                                    \
    }
