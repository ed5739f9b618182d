// Part of <tandem/tandem.hpp>: eigenproblems in packed storage. Every name takes all four types.
//
// A packed matrix is a view of one column, with n (n + 1) / 2 rows. Its layout says whether it holds the triangle's
// columns or its rows. With Job::values, z may be empty.
#pragma once

#include <tandem/cpp/eigen.hpp>

#include <cmath>

namespace tandem {
inline namespace v1 {
namespace detail {

template <class T>
Layout layout_of(const MatrixView<T>& a) {
    return a.layout();
}

template <class T>
Layout layout_of(const DeviceView<T>& /*a*/) {
    return Layout::col_major;
}

template <class View>
Index packed_order(const char* function, int position, const std::string& name, const View& ap) {
    const auto n = static_cast<Index>(std::sqrt(2 * static_cast<double>(ap.rows())));
    const bool adjacent = layout_of(ap) == Layout::col_major || ap.ld() == 1;
    if (n * (n + 1) / 2 == ap.rows() && (n == 0 || (ap.cols() == 1 && adjacent))) return n;
    reject(function, position,
           name + " is " + shape(ap.rows(), ap.cols()) + ", and must be a column of n (n + 1) / 2 adjacent elements");
}

// Checks the arguments from ap on, which has that position, and returns n. `bp` is null for a standard problem.
template <class View, class R>
Index require_packed(const char* function, int position, Job job, Selection wanted, const View& ap,
                     const Same<View>* bp, Span<R> w, const View& z) {
    const Index n = packed_order(function, position, "ap", ap);
    if (bp != nullptr && (packed_order(function, ++position, "bp", *bp) != n || layout_of(*bp) != layout_of(ap)))
        reject(function, position, "bp must have the size and the layout of ap");
    Require(function).size(position + 1, "w", w, n);
    if (job == Job::vectors) Require(function).shape(position + 2, "z", z, n, std::max(z.cols(), wanted.most(n)));
    return n;
}

}  // namespace detail

#define TANDEM_PACKED(name, stem)                                                                                     \
    template <class T>                                                                                                \
    void name(Job job, Uplo uplo, MatrixView<T> ap, Span<detail::Real<T>> w, detail::Same<MatrixView<T>> z) {         \
        const Index n = detail::require_packed(#name, 3, job, Selection::all(), ap, nullptr, w, z);                   \
        const int info = detail::in_layout(ap.layout(), z, [&](T* z_data, Index ldz) {                                \
            return TANDEM_FOR_T2(sp##stem, hp##stem)(int(ap.layout()), char(job), char(uplo), n, ap.data(), w.data(), \
                                                     z_data, ldz);                                                    \
        });                                                                                                           \
        detail::check(#name, info, detail::no_convergence);                                                           \
    }                                                                                                                 \
                                                                                                                      \
    template <class T>                                                                                                \
    void name(Job job, Uplo uplo, DeviceView<T> ap, Span<detail::Real<T>> w, detail::Same<DeviceView<T>> z,           \
              Stream stream = nullptr) {                                                                              \
        const Index n = detail::require_packed(#name, 3, job, Selection::all(), ap, nullptr, w, z);                   \
        const int info = TANDEM_FOR_T2(sp##stem##_gpu, hp##stem##_gpu)(char(job), char(uplo), n, ap.data(), w.data(), \
                                                                       z.data(), z.ld(), stream);                     \
        detail::check(#name, info, detail::no_convergence);                                                           \
    }
TANDEM_PACKED(hpevd, evd)
TANDEM_PACKED(spevd, evd)
TANDEM_PACKED(hpev, ev)
TANDEM_PACKED(spev, ev)
#undef TANDEM_PACKED

#define TANDEM_PACKED_GENERALIZED(name, stem)                                                                   \
    template <class T>                                                                                          \
    void name(Pencil pencil, Job job, Uplo uplo, MatrixView<T> ap, MatrixView<T> bp, Span<detail::Real<T>> w,   \
              detail::Same<MatrixView<T>> z) {                                                                  \
        const Index n = detail::require_packed(#name, 4, job, Selection::all(), ap, &bp, w, z);                 \
        const int info = detail::in_layout(ap.layout(), z, [&](T* z_data, Index ldz) {                          \
            return TANDEM_FOR_T2(sp##stem, hp##stem)(int(ap.layout()), Index(pencil), char(job), char(uplo), n, \
                                                     ap.data(), bp.data(), w.data(), z_data, ldz);              \
        });                                                                                                     \
        detail::check_pencil(#name, info, n);                                                                   \
    }                                                                                                           \
                                                                                                                \
    template <class T>                                                                                          \
    void name(Pencil pencil, Job job, Uplo uplo, DeviceView<T> ap, DeviceView<T> bp, Span<detail::Real<T>> w,   \
              detail::Same<DeviceView<T>> z, Stream stream = nullptr) {                                         \
        const Index n = detail::require_packed(#name, 4, job, Selection::all(), ap, &bp, w, z);                 \
        const int info = TANDEM_FOR_T2(sp##stem##_gpu, hp##stem##_gpu)(                                         \
            Index(pencil), char(job), char(uplo), n, ap.data(), bp.data(), w.data(), z.data(), z.ld(), stream); \
        detail::check_pencil(#name, info, n);                                                                   \
    }
TANDEM_PACKED_GENERALIZED(hpgvd, gvd)
TANDEM_PACKED_GENERALIZED(spgvd, gvd)
TANDEM_PACKED_GENERALIZED(hpgv, gv)
TANDEM_PACKED_GENERALIZED(spgv, gv)
#undef TANDEM_PACKED_GENERALIZED

// From vl to w, with 0 for abstol.
#define TANDEM_SELECTION \
    detail::Real<T>(wanted.low), detail::Real<T>(wanted.high), wanted.begin + 1, wanted.end, 0, &found, w.data()

// These return the number of eigenvalues that they found.
#define TANDEM_PACKED_SELECTED(name)                                                                                 \
    template <class T>                                                                                               \
    Index name(Job job, Selection wanted, Uplo uplo, MatrixView<T> ap, Span<detail::Real<T>> w,                      \
               detail::Same<MatrixView<T>> z) {                                                                      \
        const Index n = detail::require_packed(#name, 4, job, wanted, ap, nullptr, w, z);                            \
        std::vector<std::int32_t> ifail(static_cast<std::size_t>(n));                                                \
        std::int32_t found = 0;                                                                                      \
        const int info = detail::in_layout(ap.layout(), z, [&](T* z_data, Index ldz) {                               \
            return TANDEM_FOR_T2(spevx, hpevx)(int(ap.layout()), char(job), wanted.range, char(uplo), n, ap.data(),  \
                                               TANDEM_SELECTION, z_data, ldz, ifail.data());                         \
        });                                                                                                          \
        detail::check(#name, info, detail::no_convergence);                                                          \
        return found;                                                                                                \
    }                                                                                                                \
                                                                                                                     \
    template <class T>                                                                                               \
    Index name(Job job, Selection wanted, Uplo uplo, DeviceView<T> ap, Span<detail::Real<T>> w,                      \
               detail::Same<DeviceView<T>> z, Stream stream = nullptr) {                                             \
        const Index n = detail::require_packed(#name, 4, job, wanted, ap, nullptr, w, z);                            \
        std::vector<std::int32_t> ifail(static_cast<std::size_t>(n));                                                \
        std::int32_t found = 0;                                                                                      \
        const int info =                                                                                             \
            TANDEM_FOR_T2(spevx_gpu, hpevx_gpu)(char(job), wanted.range, char(uplo), n, ap.data(), TANDEM_SELECTION, \
                                                z.data(), z.ld(), ifail.data(), stream);                             \
        detail::check(#name, info, detail::no_convergence);                                                          \
        return found;                                                                                                \
    }
TANDEM_PACKED_SELECTED(hpevx)
TANDEM_PACKED_SELECTED(spevx)
#undef TANDEM_PACKED_SELECTED

#define TANDEM_PACKED_SELECTED_GENERALIZED(name)                                                                      \
    template <class T>                                                                                                \
    Index name(Pencil pencil, Job job, Selection wanted, Uplo uplo, MatrixView<T> ap, MatrixView<T> bp,               \
               Span<detail::Real<T>> w, detail::Same<MatrixView<T>> z) {                                              \
        const Index n = detail::require_packed(#name, 5, job, wanted, ap, &bp, w, z);                                 \
        std::vector<std::int32_t> ifail(static_cast<std::size_t>(n));                                                 \
        std::int32_t found = 0;                                                                                       \
        const int info = detail::in_layout(ap.layout(), z, [&](T* z_data, Index ldz) {                                \
            return TANDEM_FOR_T2(spgvx, hpgvx)(int(ap.layout()), Index(pencil), char(job), wanted.range, char(uplo),  \
                                               n, ap.data(), bp.data(), TANDEM_SELECTION, z_data, ldz, ifail.data()); \
        });                                                                                                           \
        detail::check_pencil(#name, info, n);                                                                         \
        return found;                                                                                                 \
    }                                                                                                                 \
                                                                                                                      \
    template <class T>                                                                                                \
    Index name(Pencil pencil, Job job, Selection wanted, Uplo uplo, DeviceView<T> ap, DeviceView<T> bp,               \
               Span<detail::Real<T>> w, detail::Same<DeviceView<T>> z, Stream stream = nullptr) {                     \
        const Index n = detail::require_packed(#name, 5, job, wanted, ap, &bp, w, z);                                 \
        std::vector<std::int32_t> ifail(static_cast<std::size_t>(n));                                                 \
        std::int32_t found = 0;                                                                                       \
        const int info =                                                                                              \
            TANDEM_FOR_T2(spgvx_gpu, hpgvx_gpu)(Index(pencil), char(job), wanted.range, char(uplo), n, ap.data(),     \
                                                bp.data(), TANDEM_SELECTION, z.data(), z.ld(), ifail.data(), stream); \
        detail::check_pencil(#name, info, n);                                                                         \
        return found;                                                                                                 \
    }
TANDEM_PACKED_SELECTED_GENERALIZED(hpgvx)
TANDEM_PACKED_SELECTED_GENERALIZED(spgvx)
#undef TANDEM_PACKED_SELECTED_GENERALIZED
#undef TANDEM_SELECTION

}  // namespace v1
}  // namespace tandem
