// Part of <tandem/tandem.hpp>: QR with column pivoting. On entry, an element of jpvt that is not zero fixes its column.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {

template <class T>
void geqp3(MatrixView<T> a, Span<std::int32_t> jpvt, detail::Same<Span<T>> tau) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("geqp3").size(2, "jpvt", jpvt, n).size(3, "tau", tau, std::min(m, n));
    detail::check("geqp3", TANDEM_FOR_T(geqp3)(int(a.layout()), m, n, a.data(), a.ld(), jpvt.data(), tau.data()));
}

template <class T>
void geqp3(DeviceView<T> a, Span<std::int32_t> jpvt, detail::Same<Span<T>> tau, Stream stream = nullptr) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("geqp3").size(2, "jpvt", jpvt, n).size(3, "tau", tau, std::min(m, n));
    detail::check("geqp3", TANDEM_FOR_T(geqp3_gpu)(m, n, a.data(), a.ld(), jpvt.data(), tau.data(), stream));
}

// These return the rank.
template <class T>
Index gelsy(MatrixView<T> a, MatrixView<T> b, Span<std::int32_t> jpvt, detail::Real<T> rcond) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("gelsy").shape(2, "b", b, std::max(m, n), b.cols()).size(3, "jpvt", jpvt, n);
    std::int32_t rank = 0;
    const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {
        return TANDEM_FOR_T(gelsy)(int(a.layout()), m, n, b.cols(), a.data(), a.ld(), b_data, ldb, jpvt.data(), rcond,
                                   &rank);
    });
    detail::check("gelsy", info);
    return rank;
}

template <class T>
Index gelsy(DeviceView<T> a, DeviceView<T> b, Span<std::int32_t> jpvt, detail::Real<T> rcond, Stream stream = nullptr) {
    const Index m = a.rows(), n = a.cols();
    detail::Require("gelsy").shape(2, "b", b, std::max(m, n), b.cols()).size(3, "jpvt", jpvt, n);
    std::int32_t rank = 0;
    const int info =
        TANDEM_FOR_T(gelsy_gpu)(m, n, b.cols(), a.data(), a.ld(), b.data(), b.ld(), jpvt.data(), rcond, &rank, stream);
    detail::check("gelsy", info);
    return rank;
}

}  // namespace v1
}  // namespace tandem
