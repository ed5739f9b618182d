// device/level3.hpp for the simulator, by the host's BLAS.
#include "device/level3.hpp"

#include "host/lapack.hpp"
#include "launch.hpp"

namespace tandem::device {

using host::Symbol;
using simulator::Engine;
using simulator::Launch;
using simulator::machine;

template <Scalar T>
void gemm(Queue& queue, Op op_a, Op op_b, Same<T> alpha, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, Same<T> beta,
          DeviceMatrix<T> c) {
    if (c.empty()) return;
    Launch launch(queue, "gemm", Engine::level3);
    const auto [m, k] = op_a == Op::none ? std::pair(a.rows, a.cols) : std::pair(a.cols, a.rows);
    const auto [depth, n] = op_b == Op::none ? std::pair(b.rows, b.cols) : std::pair(b.cols, b.rows);
    launch.require(m == c.rows && n == c.cols && k == depth, "has sizes that do not match");
    launch.submit([=, k = k, a = launch.reads(a), b = launch.reads(b), c = launch.writes(c)] {
        machine().host_lapack().template call<T>(Symbol::gemm, op_a, op_b, c.rows, c.cols, k, alpha, a.data, a.ld,
                                                 b.data, b.ld, beta, c.data, c.ld);
    });
}

template <Scalar T>
void trsm(Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    if (b.empty()) return;
    Launch launch(queue, "trsm", Engine::level3);
    launch.require(a.rows == b.rows && a.cols == b.rows, "has sizes that do not match");
    launch.require(triangle != Part::all, "names no triangle");
    launch.submit([=, a = launch.reads(a, simulator::shape_of(triangle)), b = launch.writes(b)] {
        machine().host_lapack().template call<T>(Symbol::trsm, 'L', triangle, op, diagonal, b.rows, b.cols, T{1},
                                                 a.data, a.ld, b.data, b.ld);
    });
}

template <Scalar T>
void subtract_rank_2k(Queue& queue, DeviceMatrixIn<T> v, DeviceMatrixIn<T> w, DeviceMatrix<T> c, Part triangle) {
    if (c.empty()) return;
    Launch launch(queue, "subtract_rank_2k", Engine::level3);
    launch.require(c.rows == c.cols && v.rows == c.rows && w.rows == c.rows && v.cols == w.cols,
                   "has sizes that do not match");
    launch.submit(
        [v = launch.reads(v), w = launch.reads(w), c = launch.writes(c, simulator::shape_of(triangle)), triangle] {
            machine().host_lapack().template call<T>(Symbol::her2k, triangle, Op::none, c.rows, v.cols, T{-1}, v.data,
                                                     v.ld, w.data, w.ld, Real<T>{1}, c.data, c.ld);
        });
}

#define INSTANTIATE(T)                                                                                  \
    template void gemm<T>(Queue&, Op, Op, T, DeviceMatrixIn<T>, DeviceMatrixIn<T>, T, DeviceMatrix<T>); \
    template void trsm<T>(Queue&, Part, Op, Diagonal, DeviceMatrixIn<T>, DeviceMatrix<T>);              \
    template void subtract_rank_2k<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>, Part);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
