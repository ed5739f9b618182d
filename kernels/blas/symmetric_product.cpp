// cuBLAS's syrkx is slower than its gemm, so a large triangle is halved, as in herk.
#include <cstdint>
#include <numeric>
#include <utility>

#include "blas/cgemm3m.hpp"
#include "blas/cublas.hpp"
#include "blas/dgemm.hpp"
#include "device/level3.hpp"
#include "device/triangular.hpp"
#include "tuning.hpp"

namespace tandem::device {
namespace {

// How many rows come before the first that starts a cache line, or as much of one as the leading dimension keeps
// aligned.
template <Scalar T>
Index rows_before_line(DeviceMatrix<T> c) {
    const Index line = std::gcd(c.ld, Index{128 / sizeof(T)});
    return (line - static_cast<Index>(reinterpret_cast<std::uintptr_t>(c.data) / sizeof(T) % line)) % line;
}

// gemm is quickest if the columns start on a cache line and end on 16 bytes, which the panels' uneven widths spoil. So
// the rows that stick out are cut off first.
template <Scalar T>
Index rows_of_top(DeviceMatrix<T> c) {
    const Index pack = std::gcd(c.ld, Index{16 / sizeof(T)});
    if (rows_before_line(c) != 0) return rows_before_line(c);
    if (c.rows % pack != 0) return c.rows - c.rows % pack;
    return round_up(c.rows / 2, kernels::tuning::herk_tile);
}

}  // namespace

template <Scalar T>
void add_symmetric_product(Queue& queue, SymmetricForm form, Same<Real<T>> alpha, DeviceMatrixIn<T> a,
                           DeviceMatrixIn<T> b, DeviceMatrix<T> c) {
    if (c.empty() || a.empty()) return;
    const Range depth = a.all_cols();
    const bool emulates = is_halved_for_emulation(queue, c, a.cols);
    if constexpr (std::is_same_v<T, double>) {
        if (rows_before_line(c) == 0 && !emulates &&
            kernels::try_own_dgemm(queue, Op::none, Op::transpose, alpha, a, b, 1, c, form.triangle))
            return;
    }
    if constexpr (std::is_same_v<T, std::complex<float>>) {
        if (form.hermitian && kernels::prefers_cgemm3m(c, a.cols))
            return kernels::cgemm3m(queue, Op::none, Op::adjoint, alpha, a, b, 1, c, form.triangle);
    }
    if (c.rows > kernels::tuning::largest_whole_herk || emulates) {
        const Range top{0, rows_of_top(c)};
        const Range bottom{top.end, c.rows};
        const auto [i, j] = form.triangle == Part::lower ? std::pair(bottom, top) : std::pair(top, bottom);
        add_symmetric_product(queue, form, alpha, a(top, depth), b(top, depth), c(top, top));
        gemm(queue, Op::none, form.mirror(), T(alpha), a(i, depth), b(j, depth), 1, c(i, j));
        return add_symmetric_product(queue, form, alpha, a(bottom, depth), b(bottom, depth), c(bottom, bottom));
    }
    const auto call = [&](auto routine, auto one) {
        const auto weight = cublas_value(T(alpha));
        const auto fill = form.triangle == Part::lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
        kernels::check(routine(cublas(queue), fill, CUBLAS_OP_N, c.rows, a.cols, &weight, to_cublas(a.data), a.ld,
                               to_cublas(b.data), b.ld, &one, to_cublas(c.data), c.ld),
                       "cuBLAS's rank-k update");
    };
    if constexpr (is_complex<T>) {
        if (form.hermitian) return call(routine_for<T>(0, 0, cublasCherkx_64, cublasZherkx_64), Real<T>{1});
    }
    call(routine_for<T>(cublasSsyrkx_64, cublasDsyrkx_64, cublasCsyrkx_64, cublasZsyrkx_64), cublas_value(T{1}));
}

#define TANDEM_INSTANTIATE(T)                                                                                    \
    template void add_symmetric_product<T>(Queue&, SymmetricForm, Real<T>, DeviceMatrixIn<T>, DeviceMatrixIn<T>, \
                                           DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::device
