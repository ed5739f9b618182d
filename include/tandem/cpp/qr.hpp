// Part of <tandem/tandem.hpp>: QR and least squares.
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

}  // namespace detail

template <class T>
void geqrf(MatrixView<T> a, detail::Same<Span<T>> tau) {
    detail::Require("geqrf").size(2, "tau", tau, std::min(a.rows(), a.cols()));
    detail::check("geqrf", TANDEM_FOR_T(geqrf)(int(a.layout()), a.rows(), a.cols(), a.data(), a.ld(), tau.data()));
}

template <class T>
void geqrf(DeviceView<T> a, detail::Same<Span<T>> tau, Stream stream = nullptr) {
    detail::Require("geqrf").size(2, "tau", tau, std::min(a.rows(), a.cols()));
    detail::check("geqrf", TANDEM_FOR_T(geqrf_gpu)(a.rows(), a.cols(), a.data(), a.ld(), tau.data(), stream));
}

template <class T>
void geqrs(detail::Same<MatrixView<const T>> a, detail::Same<Span<const T>> tau, MatrixView<T> b) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("geqrs").tall(1, "a", a).size(2, "tau", tau, n).shape(3, "b", b, m, b.cols());
    const int info = detail::in_layout(a.layout(), b, [&](T* x, Index ldx) {
        return TANDEM_FOR_T(geqrs)(int(a.layout()), m, n, b.cols(), a.data(), a.ld(), tau.data(), x, ldx);
    });
    detail::check("geqrs", info, detail::zero_in_r);
}

template <class T>
void geqrs(detail::Same<DeviceView<const T>> a, detail::Same<Span<const T>> tau, DeviceView<T> b,
           Stream stream = nullptr) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("geqrs").tall(1, "a", a).size(2, "tau", tau, n).shape(3, "b", b, m, b.cols());
    const int info = TANDEM_FOR_T(geqrs_gpu)(m, n, b.cols(), a.data(), a.ld(), tau.data(), b.data(), b.ld(), stream);
    detail::check("geqrs", info, detail::zero_in_r);
}

template <class T>
void gels(Op op, MatrixView<T> a, MatrixView<T> b) {
    detail::Require("gels").shape(3, "b", b, std::max(a.rows(), a.cols()), b.cols());
    const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {
        return TANDEM_FOR_T(gels)(int(a.layout()), detail::reflector_letter<T>(op), a.rows(), a.cols(), b.cols(),
                                  a.data(), a.ld(), b_data, ldb);
    });
    detail::check("gels", info, detail::zero_in_r);
}

template <class T>
void gels(Op op, DeviceView<T> a, DeviceView<T> b, Stream stream = nullptr) {
    detail::Require("gels").shape(3, "b", b, std::max(a.rows(), a.cols()), b.cols());
    const int info = TANDEM_FOR_T(gels_gpu)(detail::reflector_letter<T>(op), a.rows(), a.cols(), b.cols(), a.data(),
                                            a.ld(), b.data(), b.ld(), stream);
    detail::check("gels", info, detail::zero_in_r);
}

// Q is the product of as many reflectors as tau has elements. Either name takes all four types.
#define TANDEM_FORM_Q(name)                                                                                            \
    template <class T>                                                                                                 \
    void name(MatrixView<T> a, detail::Same<Span<const T>> tau) {                                                      \
        detail::Require(#name).tall(1, "a", a);                                                                        \
        const int info = TANDEM_FOR_T2(orgqr, ungqr)(int(a.layout()), a.rows(), a.cols(), tau.size(), a.data(),        \
                                                     a.ld(), tau.data());                                              \
        detail::check(#name, info);                                                                                    \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void name(DeviceView<T> a, detail::Same<Span<const T>> tau, Stream stream = nullptr) {                             \
        detail::Require(#name).tall(1, "a", a);                                                                        \
        const int info =                                                                                               \
            TANDEM_FOR_T2(orgqr_gpu, ungqr_gpu)(a.rows(), a.cols(), tau.size(), a.data(), a.ld(), tau.data(), stream); \
        detail::check(#name, info);                                                                                    \
    }
TANDEM_FORM_Q(orgqr)
TANDEM_FORM_Q(ungqr)
#undef TANDEM_FORM_Q

#define TANDEM_APPLY_Q(name)                                                                                           \
    template <class T>                                                                                                 \
    void name(Side side, Op op, detail::Same<MatrixView<const T>> a, detail::Same<Span<const T>> tau,                  \
              MatrixView<T> c) {                                                                                       \
        detail::Require(#name).shape(3, "a", a, side == Side::left ? c.rows() : c.cols(),                              \
                                     std::max(a.cols(), tau.size()));                                                  \
        const int info = detail::in_layout(a.layout(), c, [&](T* c_data, Index ldc) {                                  \
            return TANDEM_FOR_T2(ormqr, unmqr)(int(a.layout()), char(side), detail::reflector_letter<T>(op), c.rows(), \
                                               c.cols(), tau.size(), a.data(), a.ld(), tau.data(), c_data, ldc);       \
        });                                                                                                            \
        detail::check(#name, info);                                                                                    \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void name(Side side, Op op, detail::Same<DeviceView<const T>> a, detail::Same<Span<const T>> tau, DeviceView<T> c, \
              Stream stream = nullptr) {                                                                               \
        detail::Require(#name).shape(3, "a", a, side == Side::left ? c.rows() : c.cols(),                              \
                                     std::max(a.cols(), tau.size()));                                                  \
        const int info =                                                                                               \
            TANDEM_FOR_T2(ormqr_gpu, unmqr_gpu)(char(side), detail::reflector_letter<T>(op), c.rows(), c.cols(),       \
                                                tau.size(), a.data(), a.ld(), tau.data(), c.data(), c.ld(), stream);   \
        detail::check(#name, info);                                                                                    \
    }
TANDEM_APPLY_Q(ormqr)
TANDEM_APPLY_Q(unmqr)
#undef TANDEM_APPLY_Q

}  // namespace v1
}  // namespace tandem
