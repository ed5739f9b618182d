// Tandem for C++17 and later: the routines of <tandem/tandem.h>, which says what each computes, overloaded on host
// and device views. Sizes come from the views, and every failure is a tandem::Error. docs/cpp.md is the manual.
#pragma once

#include <tandem/cpp/arguments.hpp>
#include <tandem/cpp/error.hpp>
#include <tandem/cpp/memory.hpp>
#include <tandem/cpp/views.hpp>

namespace tandem {
inline namespace v1 {

enum class Op : char { none = 'N', transpose = 'T', adjoint = 'C' };
enum class Uplo : char { lower = 'L', upper = 'U' };
enum class Job : char { values = 'N', vectors = 'V' };

namespace detail {

inline constexpr const char* zero_pivot = "the matrix is singular: U(info, info) is zero";
inline constexpr const char* zero_in_r = "the matrix is rank-deficient: R(info, info) is zero";
inline constexpr const char* no_eigenvalues = "the matrix holds a NaN or Inf, or the iteration did not converge";

}  // namespace detail

// ---- LU. The factors are complete even if a zero pivot is reported. ----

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

// ---- QR and least squares ----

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

// ---- The symmetric or Hermitian eigenproblem. Either name takes all four types. ----

template <class T>
void heevd(Job job, Uplo uplo, MatrixView<T> a, Span<detail::Real<T>> w) {
    detail::Require("heevd").square(3, "a", a).size(4, "w", w, a.rows());
    const int info =
        TANDEM_FOR_T2(syevd, heevd)(int(a.layout()), char(job), char(uplo), a.rows(), a.data(), a.ld(), w.data());
    detail::check("heevd", info, detail::no_eigenvalues);
}

template <class T>
void heevd(Job job, Uplo uplo, DeviceView<T> a, Span<detail::Real<T>> w, Stream stream = nullptr) {
    detail::Require("heevd").square(3, "a", a).size(4, "w", w, a.rows());
    const int info =
        TANDEM_FOR_T2(syevd_gpu, heevd_gpu)(char(job), char(uplo), a.rows(), a.data(), a.ld(), w.data(), stream);
    detail::check("heevd", info, detail::no_eigenvalues);
}

template <class T>
void syevd(Job job, Uplo uplo, MatrixView<T> a, Span<detail::Real<T>> w) {
    heevd(job, uplo, a, w);
}

template <class T>
void syevd(Job job, Uplo uplo, DeviceView<T> a, Span<detail::Real<T>> w, Stream stream = nullptr) {
    heevd(job, uplo, a, w, stream);
}

// ---- Kernels, asynchronous on the stream. A vector is a view of one column or one row. ----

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

#undef TANDEM_FOR_T
#undef TANDEM_FOR_T2
