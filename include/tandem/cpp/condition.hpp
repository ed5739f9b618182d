// Part of <tandem/tandem.hpp>: estimates of the reciprocal condition number, which each function returns.
#pragma once

#include <tandem/cpp/triangular.hpp>

namespace tandem {
inline namespace v1 {

enum class Norm : char { one = 'O', infinity = 'I' };

namespace detail {

// `position` is that of A, and estimate(&rcond) calls C.
template <class T, class Estimate>
auto condition(const char* function, int position, const Rectangle<T>& a, Estimate estimate) {
    Require(function).square(position, "a", a);
    Real<T> rcond = 0;
    check(function, estimate(&rcond), "the estimate is not finite");
    return rcond;
}

}  // namespace detail

// The views may be of const elements or not.
template <class E, class T = std::remove_const_t<E>>
detail::Real<T> gecon(Norm norm, MatrixView<E> a, detail::Real<T> anorm) {
    return detail::condition("gecon", 2, a, [&](auto* rcond) {
        return TANDEM_FOR_T(gecon)(int(a.layout()), char(norm), a.rows(), a.data(), a.ld(), anorm, rcond);
    });
}

template <class E, class T = std::remove_const_t<E>>
detail::Real<T> gecon(Norm norm, DeviceView<E> a, detail::Real<T> anorm, Stream stream = nullptr) {
    return detail::condition("gecon", 2, a, [&](auto* rcond) {
        return TANDEM_FOR_T(gecon_gpu)(char(norm), a.rows(), a.data(), a.ld(), anorm, rcond, stream);
    });
}

template <class E, class T = std::remove_const_t<E>>
detail::Real<T> pocon(Uplo uplo, MatrixView<E> a, detail::Real<T> anorm) {
    return detail::condition("pocon", 2, a, [&](auto* rcond) {
        return TANDEM_FOR_T(pocon)(int(a.layout()), char(uplo), a.rows(), a.data(), a.ld(), anorm, rcond);
    });
}

template <class E, class T = std::remove_const_t<E>>
detail::Real<T> pocon(Uplo uplo, DeviceView<E> a, detail::Real<T> anorm, Stream stream = nullptr) {
    return detail::condition("pocon", 2, a, [&](auto* rcond) {
        return TANDEM_FOR_T(pocon_gpu)(char(uplo), a.rows(), a.data(), a.ld(), anorm, rcond, stream);
    });
}

template <class E, class T = std::remove_const_t<E>>
detail::Real<T> trcon(Norm norm, Uplo uplo, Diag diag, MatrixView<E> a) {
    return detail::condition("trcon", 4, a, [&](auto* rcond) {
        return TANDEM_FOR_T(trcon)(int(a.layout()), char(norm), char(uplo), char(diag), a.rows(), a.data(), a.ld(),
                                   rcond);
    });
}

template <class E, class T = std::remove_const_t<E>>
detail::Real<T> trcon(Norm norm, Uplo uplo, Diag diag, DeviceView<E> a, Stream stream = nullptr) {
    return detail::condition("trcon", 4, a, [&](auto* rcond) {
        return TANDEM_FOR_T(trcon_gpu)(char(norm), char(uplo), char(diag), a.rows(), a.data(), a.ld(), rcond, stream);
    });
}

}  // namespace v1
}  // namespace tandem
