// Part of <tandem/tandem.hpp>: QR and least squares.
#pragma once

#include <tandem/cpp/reflectors.hpp>

namespace tandem {
inline namespace v1 {

TANDEM_FACTOR(geqrf)
TANDEM_FORM_Q(orgqr, qr, tall)
TANDEM_FORM_Q(ungqr, qr, tall)
TANDEM_APPLY_Q(ormqr, qr, tall)
TANDEM_APPLY_Q(unmqr, qr, tall)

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

}  // namespace v1
}  // namespace tandem
