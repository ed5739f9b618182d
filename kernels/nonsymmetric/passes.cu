// Runs the tasks of device/nonsymmetric/passes.hpp, a thread for each. None takes a noticeable share of a solver's
// time.
#include "common/element.cuh"
#include "common/tasks.cuh"
#include "device/nonsymmetric/passes.hpp"

namespace tandem {

using namespace kernels;
using namespace kernels::nonsymmetric;

template <Scalar T>
void device::mark_nonzeros(Queue& queue, DeviceMatrix<const T> a, DeviceMatrix<PatternWord> pattern) {
    const MarkNonzeros<Element<T>> task{to_kernel(a), plain(pattern)};
    launch_tasks(queue, pattern.rows, pattern.cols, task);
}

template <Scalar T>
void device::sum_lines(Queue& queue, DeviceMatrix<const T> a, DeviceVectorIn<Exponent> exponents, Range lines,
                       DeviceMatrix<SumOfSquares<Real<T>>> sums) {
    const SumLines<Element<T>> task{to_kernel(a), plain(exponents), lines, plain(sums)};
    launch_tasks(queue, sums.rows, sums.cols, task);
}

template <Scalar T>
void device::scale_similarly(Queue& queue, DeviceVectorIn<Exponent> exponents, DeviceMatrix<T> a) {
    launch_tasks(queue, a.rows, a.cols, ScaleSimilarly<Element<T>>{plain(exponents), to_kernel(a)});
}

template <Scalar T>
void device::column_sums(Queue& queue, DeviceMatrix<const T> a, DeviceVector<Real<T>> sums) {
    launch_tasks(queue, a.cols, 1, ColumnSums<Element<T>>{to_kernel(a), to_kernel(sums)});
}

template <Scalar T>
void device::mark_splits(Queue& queue, DeviceMatrix<const T> h, DeviceVector<std::int32_t> splits) {
    launch_tasks(queue, h.rows, 1, MarkSplits<Element<T>>{to_kernel(h), plain(splits)});
}

#define TANDEM_INSTANTIATE(T)                                                                          \
    template void device::mark_nonzeros<T>(Queue&, DeviceMatrix<const T>, DeviceMatrix<PatternWord>);  \
    template void device::sum_lines<T>(Queue&, DeviceMatrix<const T>, DeviceVectorIn<Exponent>, Range, \
                                       DeviceMatrix<SumOfSquares<Real<T>>>);                           \
    template void device::scale_similarly<T>(Queue&, DeviceVectorIn<Exponent>, DeviceMatrix<T>);       \
    template void device::column_sums<T>(Queue&, DeviceMatrix<const T>, DeviceVector<Real<T>>);        \
    template void device::mark_splits<T>(Queue&, DeviceMatrix<const T>, DeviceVector<std::int32_t>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
