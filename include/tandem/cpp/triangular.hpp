// Part of <tandem/tandem.hpp>: triangular matrices.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {

// A unit diagonal is taken to be ones, and is not touched.
enum class Diag : char { stored = 'N', unit = 'U' };

template <class T>
void trtri(Uplo uplo, Diag diag, MatrixView<T> a) {
    detail::Require("trtri").square(3, "a", a);
    const int info = TANDEM_FOR_T(trtri)(int(a.layout()), char(uplo), char(diag), a.rows(), a.data(), a.ld());
    detail::check("trtri", info, detail::zero_in_factor);
}

template <class T>
void trtri(Uplo uplo, Diag diag, DeviceView<T> a, Stream stream = nullptr) {
    detail::Require("trtri").square(3, "a", a);
    const int info = TANDEM_FOR_T(trtri_gpu)(char(uplo), char(diag), a.rows(), a.data(), a.ld(), stream);
    detail::check("trtri", info, detail::zero_in_factor);
}

template <class T>
void trtrs(Uplo uplo, Op op, Diag diag, detail::Same<MatrixView<const T>> a, MatrixView<T> b) {
    detail::Require("trtrs").square(4, "a", a).shape(5, "b", b, a.rows(), b.cols());
    const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {
        return TANDEM_FOR_T(trtrs)(int(a.layout()), char(uplo), char(op), char(diag), a.rows(), b.cols(), a.data(),
                                   a.ld(), b_data, ldb);
    });
    detail::check("trtrs", info, detail::zero_in_factor);
}

template <class T>
void trtrs(Uplo uplo, Op op, Diag diag, detail::Same<DeviceView<const T>> a, DeviceView<T> b, Stream stream = nullptr) {
    detail::Require("trtrs").square(4, "a", a).shape(5, "b", b, a.rows(), b.cols());
    const int info = TANDEM_FOR_T(trtrs_gpu)(char(uplo), char(op), char(diag), a.rows(), b.cols(), a.data(), a.ld(),
                                             b.data(), b.ld(), stream);
    detail::check("trtrs", info, detail::zero_in_factor);
}

}  // namespace v1
}  // namespace tandem
