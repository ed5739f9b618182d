// Runs the tasks of device/indefinite/passes.hpp, a thread for each. Neighbouring threads take neighbouring rows of one
// column, and memory bandwidth bounds the speed.
#include "common/element.cuh"
#include "common/tasks.cuh"
#include "device/indefinite/passes.hpp"

namespace tandem {

using namespace kernels::indefinite;
using kernels::Element;
using kernels::launch_tasks;

template <Scalar T>
void device::store_indefinite_panel(Queue& queue, SymmetricForm form, const IndefinitePanel<T>& panel, Index factored,
                                    DeviceMatrix<T> a) {
    launch_tasks(queue, a.rows, factored,
                 StorePanel<Element<T>>{{form, panel}, static_cast<int>(factored), symmetric(form, a)});
}

template <Scalar T>
void device::expand_indefinite_factor(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> factors,
                                      DeviceVectorIn<Pivot> swaps, Index first_column, DeviceMatrix<T> l) {
    using Task = ExpandFactor<Element<T>>;
    launch_tasks(queue, l.rows, ceil_div(l.cols, Task::run),
                 Task{ordered(factors, form.reversed()), swaps.data, static_cast<int>(first_column),
                      static_cast<int>(swaps.size), ordered(l)});
}

template <Scalar T>
void device::divide_by_blocks(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> d, DeviceVectorIn<Pivot> swaps,
                              DeviceMatrix<T> b) {
    launch_tasks(queue, b.rows, b.cols, DivideByBlocks<Element<T>>{ordered(d), form.hermitian, swaps.data, ordered(b)});
}

template <Scalar T>
void device::permute_symmetric(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> source, DeviceVectorIn<Pivot> order,
                               DeviceMatrix<T> target) {
    launch_tasks(queue, target.rows, target.cols,
                 PermuteSymmetric<Element<T>>{form, target.rows, symmetric(form, source), order.data,
                                              ordered(target, form.reversed())});
}

#define TANDEM_INSTANTIATE(T)                                                                                          \
    template void device::store_indefinite_panel<T>(Queue&, SymmetricForm, const IndefinitePanel<T>&, Index,           \
                                                    DeviceMatrix<T>);                                                  \
    template void device::expand_indefinite_factor<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, DeviceVectorIn<Pivot>, \
                                                      Index, DeviceMatrix<T>);                                         \
    template void device::divide_by_blocks<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, DeviceVectorIn<Pivot>,         \
                                              DeviceMatrix<T>);                                                        \
    template void device::permute_symmetric<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, DeviceVectorIn<Pivot>,        \
                                               DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
