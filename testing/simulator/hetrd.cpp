// device/hetrd.hpp for the simulator.
#include "device/hetrd.hpp"

#include <vector>

#include "launch.hpp"
#include "qr_reference.hpp"

namespace tandem::device {
namespace {

using simulator::Engine;
using simulator::Launch;
using simulator::Shape;

// y -= V W^H x + W V^H x, where `product` multiplies a column's adjoint by x.
template <Scalar T>
void correct(HostMatrixIn<T> v, HostMatrixIn<T> w, auto product, HostVector<T> y) {
    for (Index l = 0; l < v.cols; ++l) {
        const T v_x = product(v.column(l));
        const T w_x = product(w.column(l));
        for (Index i = 0; i < y.size; ++i) y[i] -= v(i, l) * w_x + w(i, l) * v_x;
    }
}

template <Scalar T>
T dot(HostVectorIn<T> x, HostVector<T> y) {
    reference::Wide<T> sum = 0;
    for (Index i = 0; i < x.size; ++i) sum += conjugate(x[i]) * y[i];
    return static_cast<T>(sum);
}

template <Scalar T>
void reduce_columns(HostMatrix<T> a, HostMatrix<T> w, HostVector<Real<T>> d, HostVector<Real<T>> e, HostVector<T> tau) {
    for (Index j = 0;; ++j) {
        const Range rows{j, a.rows};
        const Range below{j + 1, a.rows};
        std::vector<T> copy(&a(j, j), &a(j, j) + rows.size());
        const HostVector<T> column{copy.data(), rows.size()};
        const auto first_entry = [](HostVectorIn<T> x) { return conjugate(x[0]); };
        correct(a(rows, {0, j}), w(rows, {0, j}), first_entry, column);
        d[j] = std::real(column[0]);
        if (j == w.cols) return;

        const HostVector<T> v = a.column(j)(below);
        std::copy(copy.begin() + 1, copy.end(), v.data);
        tau[j] = reference::make_reflector(v);
        e[j] = std::real(std::exchange(v[0], T{1}));

        const HostVector<T> y = w.column(j)(below);
        const auto times_v = [&](HostVectorIn<T> x) { return dot(x, v); };
        reference::hemv<T>(Part::lower, 1, a(below, below), v, 0, y);
        correct(a(below, {0, j}), w(below, {0, j}), times_v, y);
        const Real<T> shift = std::norm(tau[j]) / 2 * std::real(times_v(y));
        for (Index i = 0; i < y.size; ++i) y[i] = tau[j] * y[i] - shift * v[i];
    }
}

template <Scalar T>
bool fits(const Reduced<T>& reduced, Index columns) {
    return reduced.d.size == columns + 1 && reduced.e.size == columns && reduced.tau.size == columns;
}

}  // namespace

template <Scalar T>
Index hetrd_panel_work(Index order, Index width) {
    return order + width;
}

template <Scalar T>
void hetrd_panel(Queue& queue, DeviceMatrix<T> a, DeviceMatrix<T> w, const Reduced<T>& reduced, DeviceVector<T> work) {
    Launch launch(queue, "hetrd_panel", Engine::kernel);
    launch.require(a.cols == a.rows && w.rows == a.rows && w.cols < a.cols && fits(reduced, w.cols),
                   "has sizes that do not match");
    launch.require(work.size >= hetrd_panel_work<T>(a.rows, w.cols), "has too little work space");
    launch.writes(work);
    launch.submit([a = launch.writes(a, Shape::lower), w = launch.writes(w), d = launch.writes(reduced.d),
                   e = launch.writes(reduced.e),
                   tau = launch.writes(reduced.tau)] { reduce_columns(a, w, d, e, tau); });
}

template <Scalar T>
Index hetrd_end_order() {
    return 24;  // so that small tests have panels too
}

template <Scalar T>
void hetrd_end(Queue& queue, DeviceMatrix<T> a, const Reduced<T>& reduced) {
    Launch launch(queue, "hetrd_end", Engine::kernel);
    launch.require(a.cols == a.rows && fits(reduced, a.cols - 1), "has sizes that do not match");
    launch.require(a.rows <= hetrd_end_order<T>(), "has too large a matrix");
    launch.submit([a = launch.writes(a, Shape::lower), d = launch.writes(reduced.d), e = launch.writes(reduced.e),
                   tau = launch.writes(reduced.tau)] {
        std::vector<T> w(a.rows * a.cols);
        reduce_columns(a, {w.data(), a.rows, a.cols - 1, a.rows}, d, e, tau);
    });
}

#define INSTANTIATE(T)                                                      \
    template Index hetrd_end_order<T>();                                    \
    template void hetrd_end<T>(Queue&, DeviceMatrix<T>, const Reduced<T>&); \
    template Index hetrd_panel_work<T>(Index, Index);                       \
    template void hetrd_panel<T>(Queue&, DeviceMatrix<T>, DeviceMatrix<T>, const Reduced<T>&, DeviceVector<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
