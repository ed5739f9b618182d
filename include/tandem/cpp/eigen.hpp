// Part of <tandem/tandem.hpp>: symmetric and Hermitian eigenproblems. Every name takes all four types.
#pragma once

#include <tandem/cpp/arguments.hpp>

namespace tandem {
inline namespace v1 {

// A z = w B z, A B z = w z and B A z = w z.
enum class Pencil { a_minus_b = 1, a_times_b = 2, b_times_a = 3 };

// Which eigenvalues are wanted.
struct Selection {
    static Selection all() { return {'A', 0, 0, 0, 0}; }
    // Counted from 0 in ascending order, up to and without `end`.
    static Selection by_index(Index begin, Index end) { return {'I', begin, end, 0, 0}; }
    // Those above `low`, up to and with `high`.
    static Selection by_value(double low, double high) { return {'V', 0, 0, low, high}; }

    Index most(Index n) const { return range == 'I' ? end - begin : n; }

    char range;
    Index begin;
    Index end;
    double low;
    double high;
};

#define TANDEM_STANDARD(name, stem)                                                                                    \
    template <class T>                                                                                                 \
    void name(Job job, Uplo uplo, MatrixView<T> a, Span<detail::Real<T>> w) {                                          \
        detail::Require(#name).square(3, "a", a).size(4, "w", w, a.rows());                                            \
        const int info = TANDEM_FOR_T2(sy##stem, he##stem)(int(a.layout()), char(job), char(uplo), a.rows(), a.data(), \
                                                           a.ld(), w.data());                                          \
        detail::check(#name, info, detail::no_convergence);                                                            \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void name(Job job, Uplo uplo, DeviceView<T> a, Span<detail::Real<T>> w, Stream stream = nullptr) {                 \
        detail::Require(#name).square(3, "a", a).size(4, "w", w, a.rows());                                            \
        const int info = TANDEM_FOR_T2(sy##stem##_gpu, he##stem##_gpu)(char(job), char(uplo), a.rows(), a.data(),      \
                                                                       a.ld(), w.data(), stream);                      \
        detail::check(#name, info, detail::no_convergence);                                                            \
    }
TANDEM_STANDARD(heevd, evd)
TANDEM_STANDARD(syevd, evd)
TANDEM_STANDARD(heev, ev)
TANDEM_STANDARD(syev, ev)
#undef TANDEM_STANDARD

#define TANDEM_GENERALIZED(name, stem)                                                                                \
    template <class T>                                                                                                \
    void name(Pencil pencil, Job job, Uplo uplo, MatrixView<T> a, MatrixView<T> b, Span<detail::Real<T>> w) {         \
        detail::Require(#name).square(4, "a", a).shape(5, "b", b, a.rows(), a.rows()).size(6, "w", w, a.rows());      \
        const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {                                 \
            return TANDEM_FOR_T2(sy##stem, he##stem)(int(a.layout()), Index(pencil), char(job), char(uplo), a.rows(), \
                                                     a.data(), a.ld(), b_data, ldb, w.data());                        \
        });                                                                                                           \
        detail::check_pencil(#name, info, a.rows());                                                                  \
    }                                                                                                                 \
                                                                                                                      \
    template <class T>                                                                                                \
    void name(Pencil pencil, Job job, Uplo uplo, DeviceView<T> a, DeviceView<T> b, Span<detail::Real<T>> w,           \
              Stream stream = nullptr) {                                                                              \
        detail::Require(#name).square(4, "a", a).shape(5, "b", b, a.rows(), a.rows()).size(6, "w", w, a.rows());      \
        const int info = TANDEM_FOR_T2(sy##stem##_gpu, he##stem##_gpu)(                                               \
            Index(pencil), char(job), char(uplo), a.rows(), a.data(), a.ld(), b.data(), b.ld(), w.data(), stream);    \
        detail::check_pencil(#name, info, a.rows());                                                                  \
    }
TANDEM_GENERALIZED(hegvd, gvd)
TANDEM_GENERALIZED(sygvd, gvd)
TANDEM_GENERALIZED(hegv, gv)
TANDEM_GENERALIZED(sygv, gv)
#undef TANDEM_GENERALIZED

// These return the number of eigenvalues that they found. With Job::values, z may be empty.
#define TANDEM_SELECTED(name, stem)                                                                                 \
    template <class T>                                                                                              \
    Index name(Job job, Selection wanted, Uplo uplo, MatrixView<T> a, Span<detail::Real<T>> w, MatrixView<T> z) {   \
        const Index n = a.rows();                                                                                   \
        detail::Require(#name).square(4, "a", a).size(5, "w", w, n);                                                \
        if (job == Job::vectors) detail::Require(#name).shape(6, "z", z, n, std::max(z.cols(), wanted.most(n)));    \
        std::vector<std::int32_t> indices(static_cast<std::size_t>(2 * n));                                         \
        std::int32_t found = 0;                                                                                     \
        const int info = detail::in_layout(a.layout(), z, [&](T* z_data, Index ldz) {                               \
            return TANDEM_FOR_T2(sy##stem, he##stem)(int(a.layout()), char(job), wanted.range, char(uplo), n,       \
                                                     a.data(), a.ld(), detail::Real<T>(wanted.low),                 \
                                                     detail::Real<T>(wanted.high), wanted.begin + 1, wanted.end, 0, \
                                                     &found, w.data(), z_data, ldz, indices.data());                \
        });                                                                                                         \
        detail::check(#name, info, detail::no_convergence);                                                         \
        return found;                                                                                               \
    }                                                                                                               \
                                                                                                                    \
    template <class T>                                                                                              \
    Index name(Job job, Selection wanted, Uplo uplo, DeviceView<T> a, Span<detail::Real<T>> w, DeviceView<T> z,     \
               Stream stream = nullptr) {                                                                           \
        const Index n = a.rows();                                                                                   \
        detail::Require(#name).square(4, "a", a).size(5, "w", w, n);                                                \
        if (job == Job::vectors) detail::Require(#name).shape(6, "z", z, n, std::max(z.cols(), wanted.most(n)));    \
        std::vector<std::int32_t> indices(static_cast<std::size_t>(2 * n));                                         \
        std::int32_t found = 0;                                                                                     \
        const int info = TANDEM_FOR_T2(sy##stem##_gpu, he##stem##_gpu)(                                             \
            char(job), wanted.range, char(uplo), n, a.data(), a.ld(), detail::Real<T>(wanted.low),                  \
            detail::Real<T>(wanted.high), wanted.begin + 1, wanted.end, 0, &found, w.data(), z.data(), z.ld(),      \
            indices.data(), stream);                                                                                \
        detail::check(#name, info, detail::no_convergence);                                                         \
        return found;                                                                                               \
    }
TANDEM_SELECTED(heevr, evr)
TANDEM_SELECTED(syevr, evr)
TANDEM_SELECTED(heevx, evx)
TANDEM_SELECTED(syevx, evx)
#undef TANDEM_SELECTED

#define TANDEM_SELECTED_GENERALIZED(name)                                                                             \
    template <class T>                                                                                                \
    Index name(Pencil pencil, Job job, Selection wanted, Uplo uplo, MatrixView<T> a, MatrixView<T> b,                 \
               Span<detail::Real<T>> w, MatrixView<T> z) {                                                            \
        const Index n = a.rows();                                                                                     \
        detail::Require(#name).square(5, "a", a).shape(6, "b", b, n, n).size(7, "w", w, n);                           \
        if (job == Job::vectors) detail::Require(#name).shape(8, "z", z, n, std::max(z.cols(), wanted.most(n)));      \
        std::vector<std::int32_t> indices(static_cast<std::size_t>(2 * n));                                           \
        std::int32_t found = 0;                                                                                       \
        const int info = detail::in_layout(a.layout(), b, [&](T* b_data, Index ldb) {                                 \
            return detail::in_layout(a.layout(), z, [&](T* z_data, Index ldz) {                                       \
                return TANDEM_FOR_T2(sygvx, hegvx)(                                                                   \
                    int(a.layout()), Index(pencil), char(job), wanted.range, char(uplo), n, a.data(), a.ld(), b_data, \
                    ldb, detail::Real<T>(wanted.low), detail::Real<T>(wanted.high), wanted.begin + 1, wanted.end, 0,  \
                    &found, w.data(), z_data, ldz, indices.data());                                                   \
            });                                                                                                       \
        });                                                                                                           \
        detail::check_pencil(#name, info, a.rows());                                                                  \
        return found;                                                                                                 \
    }                                                                                                                 \
                                                                                                                      \
    template <class T>                                                                                                \
    Index name(Pencil pencil, Job job, Selection wanted, Uplo uplo, DeviceView<T> a, DeviceView<T> b,                 \
               Span<detail::Real<T>> w, DeviceView<T> z, Stream stream = nullptr) {                                   \
        const Index n = a.rows();                                                                                     \
        detail::Require(#name).square(5, "a", a).shape(6, "b", b, n, n).size(7, "w", w, n);                           \
        if (job == Job::vectors) detail::Require(#name).shape(8, "z", z, n, std::max(z.cols(), wanted.most(n)));      \
        std::vector<std::int32_t> indices(static_cast<std::size_t>(2 * n));                                           \
        std::int32_t found = 0;                                                                                       \
        const int info = TANDEM_FOR_T2(sygvx_gpu, hegvx_gpu)(                                                         \
            Index(pencil), char(job), wanted.range, char(uplo), n, a.data(), a.ld(), b.data(), b.ld(),                \
            detail::Real<T>(wanted.low), detail::Real<T>(wanted.high), wanted.begin + 1, wanted.end, 0, &found,       \
            w.data(), z.data(), z.ld(), indices.data(), stream);                                                      \
        detail::check_pencil(#name, info, a.rows());                                                                  \
        return found;                                                                                                 \
    }
TANDEM_SELECTED_GENERALIZED(hegvx)
TANDEM_SELECTED_GENERALIZED(sygvx)
#undef TANDEM_SELECTED_GENERALIZED

}  // namespace v1
}  // namespace tandem
