// device/level3.hpp and device/sums.hpp for the simulator, mostly by the host's BLAS.
#include "device/level3.hpp"

#include <cmath>

#include "core/steps.hpp"
#include "device/emulation.hpp"
#include "device/sums.hpp"
#include "host/lapack.hpp"
#include "launch.hpp"

namespace tandem::device {

using simulator::Engine;
using simulator::Launch;
using simulator::machine;

namespace {

template <Scalar T>
void whole_gemm(Queue& queue, Op op_a, Op op_b, T alpha, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, T beta,
                DeviceMatrix<T> c) {
    Launch launch(queue, "gemm", Engine::level3);
    const auto [m, k] = op_a == Op::none ? std::pair(a.rows, a.cols) : std::pair(a.cols, a.rows);
    const auto [depth, n] = op_b == Op::none ? std::pair(b.rows, b.cols) : std::pair(b.cols, b.rows);
    launch.require(m == c.rows && n == c.cols && k == depth, "has sizes that do not match");
    launch.submit(
        [=, k = k, a = launch.reads(a), b = launch.reads(b), c = launch.writes(c), &lapack = machine().host_lapack()] {
            lapack.template call<T>(symbols::gemm, op_a, op_b, c.rows, c.cols, k, alpha, a.data, a.ld, b.data, b.ld,
                                    beta, c.data, c.ld);
        });
}

}  // namespace

// The tiles are those of an emulated product, and their arithmetic is the host's.
template <Scalar T>
void gemm(Queue& queue, Op op_a, Op op_b, Same<T> alpha, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, Same<T> beta,
          DeviceMatrix<T> c) {
    if (c.empty()) return;
    if (!is_emulated(queue.emulation(), c, op_a == Op::none ? a.cols : a.rows))
        return whole_gemm(queue, op_a, op_b, alpha, a, b, beta, c);
    in_emulated_tiles(op_a, op_b, a, b, beta, c, [&](auto left, auto right, T weight, auto tile) {
        whole_gemm(queue, op_a, op_b, alpha, left, right, weight, tile);
        const auto lock = machine().enter();
        ++machine().counters.emulated_tiles;
    });
}

void gemm3m(Queue& queue, Op op, float alpha, DeviceMatrix<const std::complex<float>> a,
            DeviceMatrix<const std::complex<float>> b, float beta, DeviceMatrix<std::complex<float>> c) {
    gemm(queue, op, Op::none, alpha, a, b, beta, c);
}

template <Scalar T>
void trsm(Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    if (b.empty()) return;
    Launch launch(queue, "trsm", Engine::level3);
    launch.require(a.rows == b.rows && a.cols == b.rows, "has sizes that do not match");
    launch.require(triangle != Part::all, "names no triangle");
    launch.submit([=, a = launch.reads(a, simulator::shape_of(triangle)), b = launch.writes(b),
                   &lapack = machine().host_lapack()] {
        lapack.template call<T>(symbols::trsm, 'L', triangle, op, diagonal, b.rows, b.cols, T{1}, a.data, a.ld, b.data,
                                b.ld);
    });
}

template <Scalar T>
void subtract_rank_2k(Queue& queue, DeviceMatrixIn<T> v, DeviceMatrixIn<T> w, DeviceMatrix<T> c) {
    if (c.empty()) return;
    Launch launch(queue, "subtract_rank_2k", Engine::level3);
    launch.require(c.rows == c.cols && v.rows == c.rows && w.rows == c.rows && v.cols == w.cols,
                   "has sizes that do not match");
    launch.submit([v = launch.reads(v), w = launch.reads(w), c = launch.writes(c, simulator::shape_of(Part::lower)),
                   &lapack = machine().host_lapack()] {
        lapack.template call<T>(symbols::her2k, Part::lower, Op::none, c.rows, v.cols, T{-1}, v.data, v.ld, w.data,
                                w.ld, Real<T>{1}, c.data, c.ld);
    });
}

template <Scalar T>
void split_digits(Queue& queue, DeviceMatrix<T> a, DeviceMatrix<T> rest) {
    if (a.empty()) return;
    Launch launch(queue, "split_digits", Engine::kernel);
    launch.require(a.rows == rest.rows && a.cols == rest.cols, "has sizes that do not match");
    launch.submit([a = launch.writes(a), rest = launch.writes(rest)] {
        constexpr Real<T> shift = 1 << leading_places<T>;
        for (Index j = 0; j < a.cols; ++j) {
            for (Index i = 0; i < a.rows; ++i) {
                T leading = std::trunc(std::real(a(i, j)) * shift) / shift;
                if constexpr (is_complex<T>) leading.imag(std::trunc(a(i, j).imag() * shift) / shift);
                rest(i, j) = a(i, j) - leading;
                a(i, j) = leading;
            }
        }
    });
}

template <Scalar T>
void inner_products(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, DeviceMatrix<T> c) {
    for (const Range run : blocks(a.all_rows(), run_length(a.rows))) {
        gemm(queue, Op::adjoint, Op::none, 1, a(run, a.all_cols()), b(run, b.all_cols()), run.begin == 0 ? 0 : 1, c);
    }
}

#define INSTANTIATE(T)                                                                                  \
    template void split_digits<T>(Queue&, DeviceMatrix<T>, DeviceMatrix<T>);                            \
    template void inner_products<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);     \
    template void gemm<T>(Queue&, Op, Op, T, DeviceMatrixIn<T>, DeviceMatrixIn<T>, T, DeviceMatrix<T>); \
    template void trsm<T>(Queue&, Part, Op, Diagonal, DeviceMatrixIn<T>, DeviceMatrix<T>);              \
    template void subtract_rank_2k<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
