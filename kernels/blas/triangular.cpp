#include "device/triangular.hpp"

#include <utility>

#include "blas/cublas.hpp"
#include "blas/dgemm.hpp"
#include "blas/substitution.hpp"
#include "device/level3.hpp"
#include "tuning.hpp"

namespace tandem::device {
namespace {

cublasFillMode_t fill_mode(Part triangle) {
    return triangle == Part::lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

}  // namespace

// As trsm, with columns for rows.
template <Scalar T>
void trsm_from_right(Queue& queue, Part triangle, Op op, DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    if (b.empty()) return;
    if (b.cols <= kernels::max_substitution_order()) {
        return kernels::substitute(queue, Side::right, triangle, op, Diagonal::stored, a, b);
    }
    const Index middle = round_up(b.cols / 2, kernels::max_substitution_order());
    Range first{0, middle};
    Range second{middle, b.cols};
    if (kernels::solves_downwards(triangle, op)) std::swap(first, second);

    trsm_from_right(queue, triangle, op, a(first, first), b.columns(first));
    gemm(queue, Op::none, op, -1, b.columns(first), op == Op::none ? a(first, second) : a(second, first), 1,
         b.columns(second));
    trsm_from_right(queue, triangle, op, a(second, second), b.columns(second));
}

template <Scalar T>
void trmm(Queue& queue, Side side, Part triangle, Op op, DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    if (b.empty()) return;
    const auto routine = routine_for<T>(cublasStrmm_64, cublasDtrmm_64, cublasCtrmm_64, cublasZtrmm_64);
    const auto one = cublas_value(T{1});
    kernels::check(routine(cublas(queue), side == Side::left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT,
                           fill_mode(triangle), to_cublas(op), CUBLAS_DIAG_NON_UNIT, b.rows, b.cols, &one,
                           to_cublas(a.data), a.ld, to_cublas(b.data), b.ld, to_cublas(b.data), b.ld),
                   "cuBLAS's trmm");
}

template <Scalar T>
void herk(Queue& queue, Part triangle, Op op, Same<Real<T>> alpha, DeviceMatrixIn<T> a, DeviceMatrix<T> c) {
    if (c.empty() || a.empty()) return;
    const Index depth = op == Op::none ? a.cols : a.rows;
    const Op other = op == Op::none ? Op::adjoint : Op::none;
    const bool emulates = is_halved_for_emulation(queue, c, depth);
    if constexpr (std::is_same_v<T, double>) {
        if (!emulates && kernels::try_own_dgemm(queue, op, other, alpha, a, a, 1, c, triangle)) return;
    }
    if (c.rows > kernels::tuning::largest_whole_herk || emulates) {
        const auto rows_of = [&](Range rows) { return op == Op::none ? a(rows, a.all_cols()) : a.columns(rows); };
        const Range top{0, round_up(c.rows / 2, kernels::tuning::herk_tile)};
        const Range bottom{top.end, c.rows};
        const auto [i, j] = triangle == Part::lower ? std::pair(bottom, top) : std::pair(top, bottom);
        herk(queue, triangle, op, alpha, rows_of(top), c(top, top));
        gemm(queue, op, other, T(alpha), rows_of(i), rows_of(j), 1, c(i, j));
        return herk(queue, triangle, op, alpha, rows_of(bottom), c(bottom, bottom));
    }
    const auto routine = routine_for<T>(cublasSsyrk_64, cublasDsyrk_64, cublasCherk_64, cublasZherk_64);
    const Real<T> one = 1;
    kernels::check(routine(cublas(queue), fill_mode(triangle), to_cublas(op), c.rows, depth, &alpha, to_cublas(a.data),
                           a.ld, &one, to_cublas(c.data), c.ld),
                   "cuBLAS's rank-k update");
}

#define TANDEM_INSTANTIATE(T)                                                               \
    template void trsm_from_right<T>(Queue&, Part, Op, DeviceMatrixIn<T>, DeviceMatrix<T>); \
    template void trmm<T>(Queue&, Side, Part, Op, DeviceMatrixIn<T>, DeviceMatrix<T>);      \
    template void herk<T>(Queue&, Part, Op, Real<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::device
