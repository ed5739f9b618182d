// Part of <tandem/tandem.hpp>: symmetric and Hermitian indefinite matrices. The factors are complete even if a zero
// pivot is reported.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {
namespace detail {

inline constexpr const char* zero_in_d = "the matrix is singular: D(#, #) is zero or NaN";

template <class T>
Require require_factors(const char* function, const Rectangle<T>& a, Span<const std::int32_t> ipiv) {
    return Require(function).square(2, "a", a).size(3, "ipiv", ipiv, a.rows());
}

}  // namespace detail

// Defines sytrf, sytrs, sysv, sytri and sycon, or their Hermitian twins, which for a real matrix are the same.
#define TANDEM_INDEFINITE(prefix)                                                                                      \
    template <class T>                                                                                                 \
    void prefix##trf(Uplo uplo, MatrixView<T> a, Span<std::int32_t> ipiv) {                                            \
        detail::require_factors(#prefix "trf", a, ipiv);                                                               \
        const int info =                                                                                               \
            TANDEM_FOR_T2(sytrf, prefix##trf)(int(a.layout()), char(uplo), a.rows(), a.data(), a.ld(), ipiv.data());   \
        detail::check(#prefix "trf", info, detail::zero_in_d);                                                         \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void prefix##trf(Uplo uplo, DeviceView<T> a, Span<std::int32_t> ipiv, Stream stream = nullptr) {                   \
        detail::require_factors(#prefix "trf", a, ipiv);                                                               \
        const int info =                                                                                               \
            TANDEM_FOR_T2(sytrf_gpu, prefix##trf_gpu)(char(uplo), a.rows(), a.data(), a.ld(), ipiv.data(), stream);    \
        detail::check(#prefix "trf", info, detail::zero_in_d);                                                         \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void prefix##trs(Uplo uplo, detail::Same<MatrixView<const T>> a, Span<const std::int32_t> ipiv, MatrixView<T> b) { \
        detail::require_factors(#prefix "trs", a, ipiv).shape(4, "b", b, a.rows(), b.cols());                          \
        const int info = detail::in_layout(a.layout(), b, [&](T* x, Index ldx) {                                       \
            return TANDEM_FOR_T2(sytrs, prefix##trs)(int(a.layout()), char(uplo), a.rows(), b.cols(), a.data(),        \
                                                     a.ld(), ipiv.data(), x, ldx);                                     \
        });                                                                                                            \
        detail::check(#prefix "trs", info);                                                                            \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void prefix##trs(Uplo uplo, detail::Same<DeviceView<const T>> a, Span<const std::int32_t> ipiv, DeviceView<T> b,   \
                     Stream stream = nullptr) {                                                                        \
        detail::require_factors(#prefix "trs", a, ipiv).shape(4, "b", b, a.rows(), b.cols());                          \
        const int info = TANDEM_FOR_T2(sytrs_gpu, prefix##trs_gpu)(char(uplo), a.rows(), b.cols(), a.data(), a.ld(),   \
                                                                   ipiv.data(), b.data(), b.ld(), stream);             \
        detail::check(#prefix "trs", info);                                                                            \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void prefix##sv(Uplo uplo, MatrixView<T> a, Span<std::int32_t> ipiv, MatrixView<T> b) {                            \
        detail::require_factors(#prefix "sv", a, ipiv).shape(4, "b", b, a.rows(), b.cols());                           \
        const int info = detail::in_layout(a.layout(), b, [&](T* x, Index ldx) {                                       \
            return TANDEM_FOR_T2(sysv, prefix##sv)(int(a.layout()), char(uplo), a.rows(), b.cols(), a.data(), a.ld(),  \
                                                   ipiv.data(), x, ldx);                                               \
        });                                                                                                            \
        detail::check(#prefix "sv", info, detail::zero_in_d);                                                          \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void prefix##sv(Uplo uplo, DeviceView<T> a, Span<std::int32_t> ipiv, DeviceView<T> b, Stream stream = nullptr) {   \
        detail::require_factors(#prefix "sv", a, ipiv).shape(4, "b", b, a.rows(), b.cols());                           \
        const int info = TANDEM_FOR_T2(sysv_gpu, prefix##sv_gpu)(char(uplo), a.rows(), b.cols(), a.data(), a.ld(),     \
                                                                 ipiv.data(), b.data(), b.ld(), stream);               \
        detail::check(#prefix "sv", info, detail::zero_in_d);                                                          \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void prefix##tri(Uplo uplo, MatrixView<T> a, Span<const std::int32_t> ipiv) {                                      \
        detail::require_factors(#prefix "tri", a, ipiv);                                                               \
        const int info =                                                                                               \
            TANDEM_FOR_T2(sytri, prefix##tri)(int(a.layout()), char(uplo), a.rows(), a.data(), a.ld(), ipiv.data());   \
        detail::check(#prefix "tri", info, detail::zero_in_factor);                                                    \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void prefix##tri(Uplo uplo, DeviceView<T> a, Span<const std::int32_t> ipiv, Stream stream = nullptr) {             \
        detail::require_factors(#prefix "tri", a, ipiv);                                                               \
        const int info =                                                                                               \
            TANDEM_FOR_T2(sytri_gpu, prefix##tri_gpu)(char(uplo), a.rows(), a.data(), a.ld(), ipiv.data(), stream);    \
        detail::check(#prefix "tri", info, detail::zero_in_factor);                                                    \
    }                                                                                                                  \
                                                                                                                       \
    template <class Element, class T = std::remove_const_t<Element>>                                                   \
    detail::Real<T> prefix##con(Uplo uplo, MatrixView<Element> a, Span<const std::int32_t> ipiv,                       \
                                detail::Real<T> anorm) {                                                               \
        detail::require_factors(#prefix "con", a, ipiv);                                                               \
        detail::Real<T> rcond = 0;                                                                                     \
        detail::check(#prefix "con", TANDEM_FOR_T2(sycon, prefix##con)(int(a.layout()), char(uplo), a.rows(),          \
                                                                       a.data(), a.ld(), ipiv.data(), anorm, &rcond)); \
        return rcond;                                                                                                  \
    }                                                                                                                  \
                                                                                                                       \
    template <class Element, class T = std::remove_const_t<Element>>                                                   \
    detail::Real<T> prefix##con(Uplo uplo, DeviceView<Element> a, Span<const std::int32_t> ipiv,                       \
                                detail::Real<T> anorm, Stream stream = nullptr) {                                      \
        detail::require_factors(#prefix "con", a, ipiv);                                                               \
        detail::Real<T> rcond = 0;                                                                                     \
        detail::check(#prefix "con", TANDEM_FOR_T2(sycon_gpu, prefix##con_gpu)(char(uplo), a.rows(), a.data(), a.ld(), \
                                                                               ipiv.data(), anorm, &rcond, stream));   \
        return rcond;                                                                                                  \
    }

TANDEM_INDEFINITE(sy)
TANDEM_INDEFINITE(he)
#undef TANDEM_INDEFINITE

}  // namespace v1
}  // namespace tandem
