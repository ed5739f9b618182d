// device/triangular.hpp for the simulator.
#include "device/triangular.hpp"

#include <vector>

#include "cholesky_reference.hpp"
#include "device/triangle_sums.hpp"
#include "host/lapack.hpp"
#include "launch.hpp"
#include "reference.hpp"

namespace tandem::device {
namespace {

using simulator::Engine;
using simulator::Launch;
using simulator::machine;
using simulator::shape_of;

// trsm and trmm have the same arguments.
template <Scalar T>
void with_triangle(Queue& queue, const char* name, const Symbol& symbol, Side side, Part triangle, Op op,
                   DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    if (b.empty()) return;
    Launch launch(queue, name, Engine::level3);
    launch.require(a.rows == a.cols && a.rows == (side == Side::left ? b.rows : b.cols), "has sizes that do not match");
    launch.require(triangle != Part::all, "names no triangle");
    launch.submit(
        [=, &symbol, a = launch.reads(a, shape_of(triangle)), b = launch.writes(b), &lapack = machine().host_lapack()] {
            lapack.template call<T>(symbol, side, triangle, op, Diagonal::stored, b.rows, b.cols, T{1}, a.data, a.ld,
                                    b.data, b.ld);
        });
}

}  // namespace

template <Scalar T>
void trsm_from_right(Queue& queue, Part triangle, Op op, DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    with_triangle(queue, "trsm_from_right", symbols::trsm, Side::right, triangle, op, a, b);
}

template <Scalar T>
void trmm(Queue& queue, Side side, Part triangle, Op op, DeviceMatrixIn<T> a, DeviceMatrix<T> b) {
    with_triangle(queue, "trmm", symbols::trmm, side, triangle, op, a, b);
}

template <Scalar T>
void herk(Queue& queue, Part triangle, Op op, Same<Real<T>> alpha, DeviceMatrixIn<T> a, DeviceMatrix<T> c) {
    if (c.empty() || a.empty()) return;
    Launch launch(queue, "herk", Engine::level3);
    launch.require(c.rows == c.cols && c.rows == (op == Op::none ? a.rows : a.cols), "has sizes that do not match");
    launch.require(triangle != Part::all && op != Op::transpose, "has an option that it does not take");
    launch.submit(
        [=, a = launch.reads(a), c = launch.writes(c, shape_of(triangle)), &lapack = machine().host_lapack()] {
            lapack.template call<T>(symbols::herk, triangle, op, c.rows, op == Op::none ? a.cols : a.rows, alpha,
                                    a.data, a.ld, Real<T>{1}, c.data, c.ld);
        });
}

// Each strip of columns is one product, of which only the triangle is added.
template <Scalar T>
void add_symmetric_product(Queue& queue, SymmetricForm form, Same<Real<T>> alpha, DeviceMatrixIn<T> a,
                           DeviceMatrixIn<T> b, DeviceMatrix<T> c) {
    if (c.empty() || a.empty()) return;
    Launch launch(queue, "add_symmetric_product", Engine::level3);
    launch.require(c.rows == c.cols && a.rows == c.rows && b.rows == c.rows && a.cols == b.cols,
                   "has sizes that do not match");
    launch.submit([=, a = launch.reads(a), b = launch.reads(b), c = launch.writes(c, shape_of(form.triangle)),
                   &lapack = machine().host_lapack()] {
        constexpr Index width = 64;
        const bool lower = form.triangle == Part::lower;
        std::vector<T> product(c.rows * std::min(width, c.cols));
        for (Index left = 0; left < c.cols; left += width) {
            const Range cols{left, std::min(left + width, c.cols)};
            const Range rows{lower ? left : 0, lower ? c.rows : cols.end};
            lapack.template call<T>(symbols::gemm, Op::none, form.mirror(), rows.size(), cols.size(), a.cols, T(alpha),
                                    &a(rows.begin, 0), a.ld, &b(left, 0), b.ld, T{0}, product.data() + rows.begin,
                                    c.rows);
            for (Index j = left; j < cols.end; ++j) {
                for (Index i = lower ? j : 0; i < (lower ? c.rows : j + 1); ++i)
                    c(i, j) += product[i + (j - left) * c.rows];
                if (form.hermitian) c(j, j) = std::real(c(j, j));
            }
        }
    });
}

template <Scalar T>
void factor_cholesky_leaf(Queue& queue, Part triangle, DeviceMatrix<T> a) {
    if (a.empty()) return;
    Launch launch(queue, "factor_cholesky_leaf", Engine::level3);
    launch.require(triangle == Part::lower ? a.cols <= a.rows : a.cols == a.rows, "has the wrong shape");
    launch.submit([=, a = launch.writes(a, shape_of(triangle))] { reference::factor_cholesky_leaf(triangle, a); });
}

template <Scalar T>
void triangle_sums(Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrix<const T> a,
                   DeviceVector<Real<T>> sums) {
    if (a.empty()) return;
    Launch launch(queue, "triangle_sums", Engine::kernel);
    launch.require(a.rows == a.cols && sums.size == a.rows && triangle != Part::all, "has sizes that do not match");
    launch.submit([=, a = launch.reads(a, simulator::shape_of(triangle)), sums = launch.writes(sums)] {
        reference::triangle_sums(triangle, op, diagonal, a, sums);
    });
}

#define INSTANTIATE(T)                                                                                           \
    template void triangle_sums<T>(Queue&, Part, Op, Diagonal, DeviceMatrix<const T>, DeviceVector<Real<T>>);    \
    template void trsm_from_right<T>(Queue&, Part, Op, DeviceMatrixIn<T>, DeviceMatrix<T>);                      \
    template void trmm<T>(Queue&, Side, Part, Op, DeviceMatrixIn<T>, DeviceMatrix<T>);                           \
    template void add_symmetric_product<T>(Queue&, SymmetricForm, Real<T>, DeviceMatrixIn<T>, DeviceMatrixIn<T>, \
                                           DeviceMatrix<T>);                                                     \
    template void herk<T>(Queue&, Part, Op, Real<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);                        \
    template void factor_cholesky_leaf<T>(Queue&, Part, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
