#include "device/level3.hpp"

#include "blas/cgemm3m.hpp"
#include "blas/cublas.hpp"
#include "blas/dgemm.hpp"
#include "blas/substitution.hpp"
#include "device/emulation.hpp"
#include "runtime/emulation.hpp"

namespace tandem::device {
namespace {

// cuBLAS 13 splits a rank-2k update whose C spans more elements than this, and then gets it wrong if V and W differ in
// their leading dimensions.
constexpr Index faulty_rank_2k_span = Index{1} << 30;

template <Scalar T>
void cublas_gemm(cublasHandle_t handle, Op op_a, Op op_b, T alpha, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, T beta,
                 DeviceMatrix<T> c) {
    const auto routine = routine_for<T>(cublasSgemm_64, cublasDgemm_64, cublasCgemm_64, cublasZgemm_64);
    const Index depth = op_a == Op::none ? a.cols : a.rows;
    const auto product_weight = cublas_value(alpha);
    const auto c_weight = cublas_value(beta);
    kernels::check(routine(handle, to_cublas(op_a), to_cublas(op_b), c.rows, c.cols, depth, &product_weight,
                           to_cublas(a.data), a.ld, to_cublas(b.data), b.ld, &c_weight, to_cublas(c.data), c.ld),
                   "cuBLAS's gemm");
}

}  // namespace

template <Scalar T>
void gemm(Queue& queue, Op op_a, Op op_b, Same<T> alpha, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, Same<T> beta,
          DeviceMatrix<T> c) {
    if (c.empty()) return;
    if (is_emulated(queue.emulation(), c, op_a == Op::none ? a.cols : a.rows)) {
        return in_emulated_tiles(op_a, op_b, a, b, beta, c, [&](auto left, auto right, T weight, auto tile) {
            cublas_gemm(kernels::EmulatingTurn(queue), op_a, op_b, alpha, left, right, weight, tile);
        });
    }
    if constexpr (std::is_same_v<T, double>) {
        if (kernels::try_own_dgemm(queue, op_a, op_b, alpha, a, b, beta, c)) return;
    }
    cublas_gemm(cublas(queue), op_a, op_b, alpha, a, b, beta, c);
}

void gemm3m(Queue& queue, Op op, float alpha, DeviceMatrix<const std::complex<float>> a,
            DeviceMatrix<const std::complex<float>> b, float beta, DeviceMatrix<std::complex<float>> c) {
    if (kernels::prefers_cgemm3m(c, b.rows)) return kernels::cgemm3m(queue, op, Op::none, alpha, a, b, beta, c);
    gemm(queue, op, Op::none, alpha, a, b, beta, c);
}

// Halves the triangle until our substitution kernel takes it, which leaves nearly all the work to gemm.
template <Scalar T>
void trsm(Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    if (b.empty()) return;
    if (b.cols == 1 && b.rows > kernels::plain_substitution_order)
        return kernels::trsv(queue, triangle, op, diagonal, a, b.data);
    if (b.rows <= kernels::max_substitution_order())
        return kernels::substitute(queue, Side::left, triangle, op, diagonal, a, b);

    const Index middle = round_up(b.rows / 2, kernels::max_substitution_order());
    Range first{0, middle};
    Range second{middle, b.rows};
    if (!kernels::solves_downwards(triangle, op)) std::swap(first, second);

    trsm(queue, triangle, op, diagonal, a(first, first), b(first, b.all_cols()));
    gemm(queue, op, Op::none, -1, op == Op::none ? a(second, first) : a(first, second), b(first, b.all_cols()), 1,
         b(second, b.all_cols()));
    trsm(queue, triangle, op, diagonal, a(second, second), b(second, b.all_cols()));
}

template <Scalar T>
void subtract_rank_2k(Queue& queue, DeviceMatrixIn<T> v, DeviceMatrixIn<T> w, DeviceMatrix<T> c) {
    if (c.empty() || v.empty()) return;
    if (c.rows == 1) c.ld = 1;
    if (c.rows * c.ld >= faulty_rank_2k_span || is_halved_for_emulation(queue, c, v.cols)) {
        const Range top{0, c.rows / 2};
        const Range bottom{top.end, c.rows};
        const Range k = v.all_cols();
        subtract_rank_2k(queue, v(top, k), w(top, k), c(top, top));
        gemm(queue, Op::none, Op::adjoint, -1, v(bottom, k), w(top, k), 1, c(bottom, top));
        gemm(queue, Op::none, Op::adjoint, -1, w(bottom, k), v(top, k), 1, c(bottom, top));
        return subtract_rank_2k(queue, v(bottom, k), w(bottom, k), c(bottom, bottom));
    }
    const auto routine = routine_for<T>(cublasSsyr2k_64, cublasDsyr2k_64, cublasCher2k_64, cublasZher2k_64);
    const auto minus_one = cublas_value(T{-1});
    const Real<T> one = 1;
    kernels::check(routine(cublas(queue), CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, c.rows, v.cols, &minus_one,
                           to_cublas(v.data), v.ld, to_cublas(w.data), w.ld, &one, to_cublas(c.data), c.ld),
                   "cuBLAS's rank-2k update");
}

#define TANDEM_INSTANTIATE(T)                                                                           \
    template void gemm<T>(Queue&, Op, Op, T, DeviceMatrixIn<T>, DeviceMatrixIn<T>, T, DeviceMatrix<T>); \
    template void trsm<T>(Queue&, Part, Op, Diagonal, DeviceMatrixIn<T>, DeviceMatrix<T>);              \
    template void subtract_rank_2k<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::device
