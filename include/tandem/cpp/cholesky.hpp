// Part of <tandem/tandem.hpp>: Cholesky's factorization.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {

template <class T>
void potrf(Uplo uplo, MatrixView<T> a) {
    detail::Require("potrf").square(2, "a", a);
    const int info = TANDEM_FOR_T(potrf)(int(a.layout()), char(uplo), a.rows(), a.data(), a.ld());
    detail::check("potrf", info, detail::indefinite);
}

template <class T>
void potrf(Uplo uplo, DeviceView<T> a, Stream stream = nullptr) {
    detail::Require("potrf").square(2, "a", a);
    const int info = TANDEM_FOR_T(potrf_gpu)(char(uplo), a.rows(), a.data(), a.ld(), stream);
    detail::check("potrf", info, detail::indefinite);
}

template <class T>
void potrs(Uplo uplo, detail::Same<MatrixView<const T>> a, MatrixView<T> b) {
    detail::Require("potrs").square(2, "a", a).shape(3, "b", b, a.rows(), b.cols());
    const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {
        return TANDEM_FOR_T(potrs)(int(a.layout()), char(uplo), a.rows(), b.cols(), a.data(), a.ld(), b_data, ldb);
    });
    detail::check("potrs", info);
}

template <class T>
void potrs(Uplo uplo, detail::Same<DeviceView<const T>> a, DeviceView<T> b, Stream stream = nullptr) {
    detail::Require("potrs").square(2, "a", a).shape(3, "b", b, a.rows(), b.cols());
    const int info =
        TANDEM_FOR_T(potrs_gpu)(char(uplo), a.rows(), b.cols(), a.data(), a.ld(), b.data(), b.ld(), stream);
    detail::check("potrs", info);
}

template <class T>
void posv(Uplo uplo, MatrixView<T> a, MatrixView<T> b) {
    detail::Require("posv").square(2, "a", a).shape(3, "b", b, a.rows(), b.cols());
    const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {
        return TANDEM_FOR_T(posv)(int(a.layout()), char(uplo), a.rows(), b.cols(), a.data(), a.ld(), b_data, ldb);
    });
    detail::check("posv", info, detail::indefinite);
}

template <class T>
void posv(Uplo uplo, DeviceView<T> a, DeviceView<T> b, Stream stream = nullptr) {
    detail::Require("posv").square(2, "a", a).shape(3, "b", b, a.rows(), b.cols());
    const int info = TANDEM_FOR_T(posv_gpu)(char(uplo), a.rows(), b.cols(), a.data(), a.ld(), b.data(), b.ld(), stream);
    detail::check("posv", info, detail::indefinite);
}

template <class T>
void potri(Uplo uplo, MatrixView<T> a) {
    detail::Require("potri").square(2, "a", a);
    const int info = TANDEM_FOR_T(potri)(int(a.layout()), char(uplo), a.rows(), a.data(), a.ld());
    detail::check("potri", info, detail::zero_in_factor);
}

template <class T>
void potri(Uplo uplo, DeviceView<T> a, Stream stream = nullptr) {
    detail::Require("potri").square(2, "a", a);
    const int info = TANDEM_FOR_T(potri_gpu)(char(uplo), a.rows(), a.data(), a.ld(), stream);
    detail::check("potri", info, detail::zero_in_factor);
}

}  // namespace v1
}  // namespace tandem
