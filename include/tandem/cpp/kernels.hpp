// Part of <tandem/tandem.hpp>: the kernels, which are asynchronous on the stream. A vector is a view of one column or
// one row.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {

template <class T>
void gemv(Op op, detail::Same<T> alpha, detail::Same<DeviceView<const T>> a, detail::Same<DeviceView<const T>> x,
          detail::Same<T> beta, DeviceView<T> y, Stream stream = nullptr) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("gemv").vector(4, "x", x, op == Op::none ? n : m).vector(6, "y", y, op == Op::none ? m : n);
    detail::check("gemv", TANDEM_FOR_T(gemv_gpu)(char(op), m, n, alpha, a.data(), a.ld(), x.data(), detail::stride(x),
                                                 beta, y.data(), detail::stride(y), stream));
}

template <class T>
void gemvt(detail::Same<T> alpha, detail::Same<DeviceView<const T>> a, detail::Same<DeviceView<const T>> x,
           DeviceView<T> y, Stream stream = nullptr) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("gemvt").shape(3, "x", x, m, 1).shape(4, "y", y, n, 1);
    detail::check("gemvt", TANDEM_FOR_T(gemvt_gpu)(m, n, alpha, a.data(), a.ld(), x.data(), y.data(), stream));
}

template <class T>
void hemv(Uplo uplo, detail::Same<T> alpha, detail::Same<DeviceView<const T>> a, detail::Same<DeviceView<const T>> x,
          detail::Same<T> beta, DeviceView<T> y, Stream stream = nullptr) {
    const Index n = a.rows();
    detail::Require("hemv").square(3, "a", a).vector(4, "x", x, n).vector(6, "y", y, n);
    const int info = TANDEM_FOR_T2(symv_gpu, hemv_gpu)(char(uplo), n, alpha, a.data(), a.ld(), x.data(),
                                                       detail::stride(x), beta, y.data(), detail::stride(y), stream);
    detail::check("hemv", info);
}

template <class T>
void symv(Uplo uplo, detail::Same<T> alpha, detail::Same<DeviceView<const T>> a, detail::Same<DeviceView<const T>> x,
          detail::Same<T> beta, DeviceView<T> y, Stream stream = nullptr) {
    static_assert(std::is_floating_point_v<T>, "symv is for real matrices; hemv takes complex ones");
    hemv(uplo, alpha, a, x, beta, y, stream);
}

// Swaps rows k and ipiv(k) for k = k1..k2, counted from 1. The pivots are in device memory.
template <class T>
void laswp(DeviceView<T> a, Index k1, Index k2, Span<const std::int32_t> ipiv, Stream stream = nullptr) {
    if (k2 > a.rows()) detail::reject("laswp", 3, "k2 lies beyond the last row");
    detail::Require("laswp").size(4, "ipiv", ipiv, k2);
    detail::check("laswp", TANDEM_FOR_T(laswp_gpu)(a.cols(), a.data(), a.ld(), k1, k2, ipiv.data(), 1, stream));
}

template <class T>
void transpose(detail::Same<DeviceView<const T>> a, DeviceView<T> b, Stream stream = nullptr) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("transpose").shape(2, "b", b, n, m);
    detail::check("transpose", TANDEM_FOR_T(transpose_gpu)(m, n, a.data(), a.ld(), b.data(), b.ld(), stream));
}

}  // namespace v1
}  // namespace tandem
