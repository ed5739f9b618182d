// Part of <tandem/tandem.hpp>: LU. The factors are complete even if a zero pivot is reported.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {

template <class T>
void getrf(MatrixView<T> a, Span<std::int32_t> ipiv) {
    detail::Require("getrf").size(2, "ipiv", ipiv, std::min(a.rows(), a.cols()));
    const int info = TANDEM_FOR_T(getrf)(int(a.layout()), a.rows(), a.cols(), a.data(), a.ld(), ipiv.data());
    detail::check("getrf", info, detail::zero_pivot);
}

template <class T>
void getrf(DeviceView<T> a, Span<std::int32_t> ipiv, Stream stream = nullptr) {
    detail::Require("getrf").size(2, "ipiv", ipiv, std::min(a.rows(), a.cols()));
    const int info = TANDEM_FOR_T(getrf_gpu)(a.rows(), a.cols(), a.data(), a.ld(), ipiv.data(), stream);
    detail::check("getrf", info, detail::zero_pivot);
}

template <class T>
void getrs(Op op, detail::Same<MatrixView<const T>> a, Span<const std::int32_t> ipiv, MatrixView<T> b) {
    const Index n = a.rows();
    detail::Require("getrs").square(2, "a", a).size(3, "ipiv", ipiv, n).shape(4, "b", b, n, b.cols());
    const int info = detail::in_layout(a.layout(), b, [&](T* x, Index ldx) {
        return TANDEM_FOR_T(getrs)(int(a.layout()), char(op), n, b.cols(), a.data(), a.ld(), ipiv.data(), x, ldx);
    });
    detail::check("getrs", info);
}

template <class T>
void getrs(Op op, detail::Same<DeviceView<const T>> a, Span<const std::int32_t> ipiv, DeviceView<T> b,
           Stream stream = nullptr) {
    const Index n = a.rows();
    detail::Require("getrs").square(2, "a", a).size(3, "ipiv", ipiv, n).shape(4, "b", b, n, b.cols());
    const int info =
        TANDEM_FOR_T(getrs_gpu)(char(op), n, b.cols(), a.data(), a.ld(), ipiv.data(), b.data(), b.ld(), stream);
    detail::check("getrs", info);
}

template <class T>
void gesv(MatrixView<T> a, Span<std::int32_t> ipiv, MatrixView<T> b) {
    const Index n = a.rows();
    detail::Require("gesv").square(1, "a", a).size(2, "ipiv", ipiv, n).shape(3, "b", b, n, b.cols());
    const int info = detail::in_layout(a.layout(), b, [&](T* x, Index ldx) {
        return TANDEM_FOR_T(gesv)(int(a.layout()), n, b.cols(), a.data(), a.ld(), ipiv.data(), x, ldx);
    });
    detail::check("gesv", info, detail::zero_pivot);
}

template <class T>
void gesv(DeviceView<T> a, Span<std::int32_t> ipiv, DeviceView<T> b, Stream stream = nullptr) {
    const Index n = a.rows();
    detail::Require("gesv").square(1, "a", a).size(2, "ipiv", ipiv, n).shape(3, "b", b, n, b.cols());
    const int info = TANDEM_FOR_T(gesv_gpu)(n, b.cols(), a.data(), a.ld(), ipiv.data(), b.data(), b.ld(), stream);
    detail::check("gesv", info, detail::zero_pivot);
}

template <class T>
void getri(MatrixView<T> a, Span<const std::int32_t> ipiv) {
    detail::Require("getri").square(1, "a", a).size(2, "ipiv", ipiv, a.rows());
    const int info = TANDEM_FOR_T(getri)(int(a.layout()), a.rows(), a.data(), a.ld(), ipiv.data());
    detail::check("getri", info, detail::zero_pivot);
}

template <class T>
void getri(DeviceView<T> a, Span<const std::int32_t> ipiv, Stream stream = nullptr) {
    detail::Require("getri").square(1, "a", a).size(2, "ipiv", ipiv, a.rows());
    const int info = TANDEM_FOR_T(getri_gpu)(a.rows(), a.data(), a.ld(), ipiv.data(), stream);
    detail::check("getri", info, detail::zero_pivot);
}

}  // namespace v1
}  // namespace tandem
