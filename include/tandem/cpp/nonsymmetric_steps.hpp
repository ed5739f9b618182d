// Part of <tandem/tandem.hpp>: the steps of a nonsymmetric eigenproblem. Every name takes all four types.
#pragma once

#include <tandem/cpp/eigen_steps.hpp>
#include <tandem/cpp/nonsymmetric.hpp>

namespace tandem {
inline namespace v1 {

// What hseqr finds: the eigenvalues alone, or the Schur form too.
enum class Schur : char { values = 'E', form = 'S' };

enum class Sides : char { left = 'L', right = 'R', both = 'B' };

// Which eigenvectors trevc finds: all of T's, those multiplied by what the output holds, or, on the host, some of T's.
enum class Howmny : char { all = 'A', times_z = 'B', selected = 'S' };

namespace detail {

template <class T, class View>
Active gebal(Balance job, View a, Span<Real<T>> scale, Stream stream) {
    Require("gebal").square(2, "a", a).size(3, "scale", scale, a.rows());
    std::int32_t ilo = 0, ihi = 0;
    const int info = call_for(a, stream, TANDEM_FOR_T(gebal), TANDEM_FOR_T(gebal_gpu), char(job), a.rows(), a.data(),
                              a.ld(), &ilo, &ihi, scale.data());
    check("gebal", info, "the matrix holds a NaN or Inf");
    return {ilo - 1, ihi};
}

// gehrd and orghr have the same arguments.
template <class Host, class Device, class View, class Tau>
void hessenberg_step(const char* function, Host on_host, Device on_device, Active active, View a, Span<Tau> tau,
                     Stream stream) {
    Require(function).square(2, "a", a).size(3, "tau", tau, a.rows() - 1);
    check(function, call_for(a, stream, on_host, on_device, a.rows(), active.begin + 1, active.end, a.data(), a.ld(),
                             tau.data()));
}

template <class T, class View>
void hseqr(Schur job, Compz compz, Active active, View h, Eigenvalues<T> w, View z, Stream stream) {
    const Index n = h.rows();
    Require("hseqr").square(4, "h", h).size(5, "w", w, n);
    if (compz != Compz::none) Require("hseqr").shape(6, "z", z, n, n);
    const int info = laid_out_as(h, z, [&](T* z_data, Index ldz) {
        return in_parts<T>(w, n, [&](auto*... parts) {
            return call_for(h, stream, TANDEM_FOR_T(hseqr), TANDEM_FOR_T(hseqr_gpu), char(job), char(compz), n,
                            active.begin + 1, active.end, h.data(), h.ld(), parts..., z_data, ldz);
        });
    });
    check("hseqr", info, no_convergence);
}

template <class T, class Input, class View>
Index trevc(Sides sides, Howmny howmny, Span<std::int32_t> select, Input t, View vl, View vr, Stream stream) {
    const Index n = t.rows();
    const Index columns = sides == Sides::left ? vl.cols() : vr.cols();
    const Require require("trevc");
    require.size(3, "select", select, howmny == Howmny::selected ? n : 0).square(4, "t", t);
    if (sides != Sides::right) require.shape(5, "vl", vl, n, columns);
    if (sides != Sides::left) require.shape(6, "vr", vr, n, columns);
    std::int32_t found = 0;
    const int info = laid_out_as(t, vl, [&](T* vl_data, Index ldvl) {
        return laid_out_as(t, vr, [&](T* vr_data, Index ldvr) {
            return call_for(t, stream, TANDEM_FOR_T(trevc), TANDEM_FOR_T(trevc_gpu), char(sides), char(howmny),
                            select.data(), n, t.data(), t.ld(), vl_data, ldvl, vr_data, ldvr, columns, &found);
        });
    });
    check("trevc", info, "the matrix holds a NaN or Inf");
    return found;
}

}  // namespace detail

template <class T>
Active gebal(Balance job, MatrixView<T> a, Span<detail::Real<T>> scale) {
    return detail::gebal<T>(job, a, scale, nullptr);
}

template <class T>
Active gebal(Balance job, DeviceView<T> a, Span<detail::Real<T>> scale, Stream stream = nullptr) {
    return detail::gebal<T>(job, a, scale, stream);
}

#define TANDEM_HESSENBERG_STEP(name, real, complex, Tau)                                                               \
    template <class T>                                                                                                 \
    void name(Active active, MatrixView<T> a, detail::Same<Span<Tau>> tau) {                                           \
        detail::hessenberg_step(#name, TANDEM_FOR_T2(real, complex), TANDEM_FOR_T2(real##_gpu, complex##_gpu), active, \
                                a, tau, nullptr);                                                                      \
    }                                                                                                                  \
                                                                                                                       \
    template <class T>                                                                                                 \
    void name(Active active, DeviceView<T> a, detail::Same<Span<Tau>> tau, Stream stream = nullptr) {                  \
        detail::hessenberg_step(#name, TANDEM_FOR_T2(real, complex), TANDEM_FOR_T2(real##_gpu, complex##_gpu), active, \
                                a, tau, stream);                                                                       \
    }
TANDEM_HESSENBERG_STEP(gehrd, gehrd, gehrd, T)
TANDEM_HESSENBERG_STEP(orghr, orghr, unghr, const T)
TANDEM_HESSENBERG_STEP(unghr, orghr, unghr, const T)
#undef TANDEM_HESSENBERG_STEP

template <class T>
void hseqr(Schur job, Compz compz, Active active, MatrixView<T> h, detail::Eigenvalues<T> w, MatrixView<T> z) {
    detail::hseqr<T>(job, compz, active, h, w, z, nullptr);
}

template <class T>
void hseqr(Schur job, Compz compz, Active active, DeviceView<T> h, detail::Eigenvalues<T> w, DeviceView<T> z,
           Stream stream = nullptr) {
    detail::hseqr<T>(job, compz, active, h, w, z, stream);
}

// Returns the number of columns that the vectors take.
template <class T>
Index trevc(Sides sides, Howmny howmny, Span<std::int32_t> select, detail::Same<MatrixView<const T>> t,
            MatrixView<T> vl, MatrixView<T> vr) {
    return detail::trevc<T>(sides, howmny, select, t, vl, vr, nullptr);
}

template <class T>
Index trevc(Sides sides, Howmny howmny, Span<std::int32_t> select, detail::Same<DeviceView<const T>> t,
            DeviceView<T> vl, DeviceView<T> vr, Stream stream = nullptr) {
    return detail::trevc<T>(sides, howmny, select, t, vl, vr, stream);
}

}  // namespace v1
}  // namespace tandem
