// device/operations.hpp for the simulator: each declares its accesses and defers its twin in reference.hpp.
#include "device/operations.hpp"

#include "launch.hpp"
#include "reference.hpp"

namespace tandem::device {
namespace {

using simulator::Engine;
using simulator::Launch;
using simulator::Shape;
using simulator::shape_of;

constexpr const char* mismatch = "has sizes that do not match";

template <Scalar T>
void submit_scaling(Launch& launch, T beta, DeviceVector<T> y) {
    launch.submit([beta, y = launch.writes(y)] { reference::scale(beta, y); });
}

// The smallest range that holds `rows` and every row of A that a pivot names.
Range rows_named(Range rows, HostVector<const Pivot> pivots, Index row_count) {
    for (Index i = 0; i < pivots.size; ++i) {
        const Index row = Index{pivots[i]} - 1;
        if (row >= 0 && row < row_count) rows = {std::min(rows.begin, row), std::max(rows.end, row + 1)};
    }
    return rows;
}

}  // namespace

template <Scalar T>
void gemv(Queue& queue, Op op, Same<T> alpha, DeviceMatrixIn<T> a, DeviceVectorIn<T> x, Same<T> beta, DeviceVector<T> y,
          Conjugate conjugate_x) {
    if (a.empty()) return;
    Launch launch(queue, "gemv", Engine::kernel);
    launch.require(
        std::pair(a.rows, a.cols) == (op == Op::none ? std::pair(y.size, x.size) : std::pair(x.size, y.size)),
        mismatch);
    if (alpha == T{0}) return submit_scaling(launch, beta, y);
    launch.submit([=, a = launch.reads(a), x = launch.reads(x), y = launch.writes(y)] {
        reference::gemv<T>(op, alpha, a, x, beta, y, conjugate_x);
    });
}

template <Scalar T>
void hemv(Queue& queue, Part triangle, Same<T> alpha, DeviceMatrixIn<T> a, DeviceVectorIn<T> x, Same<T> beta,
          DeviceVector<T> y) {
    if (a.empty()) return;
    Launch launch(queue, "hemv", Engine::kernel);
    launch.require(a.rows == a.cols && x.size == a.rows && y.size == a.rows, mismatch);
    launch.require(triangle != Part::all, "names no triangle");
    if (alpha == T{0}) return submit_scaling(launch, beta, y);
    launch.submit([=, a = launch.reads(a, shape_of(triangle)), x = launch.reads(x), y = launch.writes(y)] {
        reference::hemv<T>(triangle, alpha, a, x, beta, y);
    });
}

// The pivots are unknown until the task runs. Races are judged as if, like an LU's, they named every row from
// first_row down; whether the rows that they do name exist is checked later.
template <Scalar T>
void swap_rows(Queue& queue, DeviceMatrix<T> a, Index first_row, DeviceVectorIn<Pivot> pivots, Direction direction) {
    if (a.empty() || pivots.size == 0) return;
    Launch launch(queue, "swap_rows", Engine::kernel);
    const Range certain{first_row, first_row + pivots.size};
    launch.require(certain.begin >= 0 && certain.end <= a.rows, mismatch);
    const auto region = [a](Range rows) { return simulator::region_of(a(rows, a.all_cols())); };
    const simulator::Allocation& allocation = launch.device_allocation(region(certain));
    launch.declare({region(a.rows <= a.ld ? Range{first_row, a.rows} : certain), true});
    launch.submit([=, &allocation, pivots = launch.reads(pivots)] {
        if (!allocation.holds(region(rows_named(certain, pivots, a.rows)))) {
            throw simulator::machine().violation("swap_rows has a pivot that names a row outside the allocation");
        }
        reference::swap_rows<T>({allocation.contents(a.data), a.rows, a.cols, a.ld}, first_row, pivots, direction);
    });
}

template <Scalar T>
void copy(Queue& queue, Op op, DeviceMatrixIn<T> source, DeviceMatrix<T> target, Part part) {
    if (target.empty()) return;
    Launch launch(queue, "copy", Engine::transpose);
    const auto shape = op == Op::none ? std::pair(source.rows, source.cols) : std::pair(source.cols, source.rows);
    launch.require(shape == std::pair(target.rows, target.cols), mismatch);
    launch.submit([=, source = launch.reads(source, shape_of(op == Op::none ? part : mirrored(part))),
                   target = launch.writes(target, shape_of(part))] { reference::copy<T>(op, source, target, part); });
}

template <Scalar T>
void clear(Queue& queue, DeviceMatrix<T> a) {
    if (a.empty()) return;
    Launch launch(queue, "clear", Engine::kernel);
    launch.submit([a = launch.writes(a)] {
        for (Index j = 0; j < a.cols; ++j) reference::scale(T{0}, a.column(j));
    });
}

template <Scalar T>
void set_diagonal_matrix(Queue& queue, Same<T> diagonal, DeviceMatrix<T> a, Part part) {
    if (a.empty()) return;
    Launch launch(queue, "set_diagonal_matrix", Engine::kernel);
    launch.submit([=, a = launch.writes(a, shape_of(part))] { reference::set_diagonal_matrix(diagonal, a, part); });
}

template <Scalar T>
void scale_matrix(Queue& queue, Same<Real<T>> factor, DeviceMatrix<T> a) {
    if (a.empty()) return;
    Launch launch(queue, "scale_matrix", Engine::kernel);
    launch.submit([factor, a = launch.writes(a)] { reference::scale_matrix(factor, a); });
}

template <Scalar T>
void column_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest) {
    if (a.empty()) return;
    Launch launch(queue, "column_maxima", Engine::kernel);
    launch.require(largest.size == a.cols, mismatch);
    launch.submit([a = launch.reads(a), largest = launch.writes(largest)] { reference::column_maxima(a, largest); });
}

template <Scalar T>
void column_minima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> least) {
    if (a.empty()) return;
    Launch launch(queue, "column_minima", Engine::kernel);
    launch.require(least.size == a.cols, mismatch);
    launch.submit([a = launch.reads(a), least = launch.writes(least)] { reference::column_minima(a, least); });
}

template <Scalar T>
void row_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest) {
    if (a.empty()) return;
    Launch launch(queue, "row_maxima", Engine::kernel);
    launch.require(largest.size == a.rows, mismatch);
    launch.submit([a = launch.reads(a), largest = launch.writes(largest)] { reference::row_maxima(a, largest); });
}

template <Scalar T>
void divide_rows(Queue& queue, DeviceVectorIn<Real<T>> divisors, DeviceMatrix<T> a) {
    if (a.empty()) return;
    Launch launch(queue, "divide_rows", Engine::kernel);
    launch.require(divisors.size == a.rows, mismatch);
    launch.submit([divisors = launch.reads(divisors), a = launch.writes(a)] { reference::divide_rows(divisors, a); });
}

template <Scalar T>
void transpose_in_place(Queue& queue, DeviceMatrix<T> a, Op op) {
    if (a.empty()) return;
    Launch launch(queue, "transpose_in_place", Engine::transpose);
    launch.require(a.rows == a.cols, mismatch);
    launch.submit([a = launch.writes(a), op] { reference::transpose_in_place(a, op); });
}

template <Scalar T>
void take_hermitian_part(Queue& queue, DeviceMatrix<T> a) {
    if (a.empty()) return;
    Launch launch(queue, "take_hermitian_part", Engine::kernel);
    launch.require(a.rows == a.cols, mismatch);
    launch.submit([a = launch.writes(a)] { reference::take_hermitian_part(a); });
}

template <Scalar T>
void copy_real(Queue& queue, DeviceMatrixIn<Real<T>> source, DeviceMatrix<T> target) {
    if (target.empty()) return;
    Launch launch(queue, "copy_real", Engine::kernel);
    launch.require(source.rows == target.rows && source.cols == target.cols, mismatch);
    launch.submit(
        [source = launch.reads(source), target = launch.writes(target)] { reference::copy_real<T>(source, target); });
}

template <Scalar T>
void permute_rows(Queue& queue, DeviceMatrix<T> a, DeviceVectorIn<Pivot> sources) {
    if (a.empty()) return;
    Launch launch(queue, "permute_rows", Engine::level3);
    launch.require(sources.size == a.rows, mismatch);
    launch.submit([a = launch.writes(a), sources = launch.reads(sources)] { reference::permute_rows<T>(a, sources); });
}

template <Scalar T>
void expand_reflectors(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrix<T> v) {
    if (v.empty()) return;
    Launch launch(queue, "expand_reflectors", Engine::kernel);
    launch.require(a.rows == v.rows && a.cols == v.cols, mismatch);
    launch.submit(
        [a = launch.reads(a, Shape::strictly_lower), v = launch.writes(v)] { reference::expand_reflectors<T>(a, v); });
}

template <Scalar T>
void triangular_factor(Queue& queue, DeviceMatrixIn<T> gram, DeviceVectorIn<T> tau, DeviceMatrix<T> t) {
    if (t.empty()) return;
    Launch launch(queue, "triangular_factor", Engine::kernel);
    launch.require(t.rows == tau.size && t.cols == tau.size && gram.rows == tau.size && gram.cols == tau.size,
                   mismatch);
    launch.submit([gram = launch.reads(gram), tau = launch.reads(tau), t = launch.writes(t)] {
        reference::triangular_factor<T>(gram, tau, t);
    });
}

template <Scalar T>
void hermitian_column_maxima(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> largest, Part triangle) {
    if (a.empty()) return;
    Launch launch(queue, "hermitian_column_maxima", Engine::kernel);
    launch.require(a.rows == a.cols && largest.size == a.cols, mismatch);
    launch.submit([triangle, a = launch.reads(a, simulator::shape_of(triangle)), largest = launch.writes(largest)] {
        reference::hermitian_column_maxima(a, largest, triangle);
    });
}

template <Scalar T>
void scale_hermitian(Queue& queue, Real<T> factor, DeviceMatrix<T> a, Part triangle) {
    if (a.empty()) return;
    Launch launch(queue, "scale_hermitian", Engine::kernel);
    launch.require(a.rows == a.cols, mismatch);
    launch.submit(
        [=, a = launch.writes(a, simulator::shape_of(triangle))] { reference::scale_hermitian(factor, a, triangle); });
}

#define INSTANTIATE(T)                                                                                         \
    template void gemv<T>(Queue&, Op, T, DeviceMatrixIn<T>, DeviceVectorIn<T>, T, DeviceVector<T>, Conjugate); \
    template void hemv<T>(Queue&, Part, T, DeviceMatrixIn<T>, DeviceVectorIn<T>, T, DeviceVector<T>);          \
    template void swap_rows<T>(Queue&, DeviceMatrix<T>, Index, DeviceVectorIn<Pivot>, Direction);              \
    template void copy<T>(Queue&, Op, DeviceMatrixIn<T>, DeviceMatrix<T>, Part);                               \
    template void clear<T>(Queue&, DeviceMatrix<T>);                                                           \
    template void set_diagonal_matrix<T>(Queue&, T, DeviceMatrix<T>, Part);                                    \
    template void scale_matrix<T>(Queue&, Real<T>, DeviceMatrix<T>);                                           \
    template void column_maxima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);                      \
    template void column_minima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);                      \
    template void row_maxima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);                         \
    template void divide_rows<T>(Queue&, DeviceVectorIn<Real<T>>, DeviceMatrix<T>);                            \
    template void transpose_in_place<T>(Queue&, DeviceMatrix<T>, Op);                                          \
    template void take_hermitian_part<T>(Queue&, DeviceMatrix<T>);                                             \
    template void permute_rows<T>(Queue&, DeviceMatrix<T>, DeviceVectorIn<Pivot>);                             \
    template void expand_reflectors<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrix<T>);                            \
    template void triangular_factor<T>(Queue&, DeviceMatrixIn<T>, DeviceVectorIn<T>, DeviceMatrix<T>);         \
    template void hermitian_column_maxima<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>, Part);      \
    template void scale_hermitian<T>(Queue&, Real<T>, DeviceMatrix<T>, Part);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

template void copy_real(Queue&, DeviceMatrixIn<float>, DeviceMatrix<std::complex<float>>);
template void copy_real(Queue&, DeviceMatrixIn<double>, DeviceMatrix<std::complex<double>>);

}  // namespace tandem::device
