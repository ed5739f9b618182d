// device/indefinite.hpp for the simulator.
#include "device/indefinite.hpp"

#include <vector>

#include "device/indefinite/host_rows.hpp"
#include "device/indefinite/passes.hpp"
#include "tasks.hpp"

namespace tandem::device {
namespace {

using namespace kernels::indefinite;
using kernels::Element;
using simulator::Engine;
using simulator::Launch;
using simulator::machine;
using simulator::shape_of;

constexpr const char* mismatch = "has sizes that do not match";

template <Scalar T>
IndefinitePanel<T, Space::host> writes(Launch& launch, const IndefinitePanel<T>& panel, DeviceMatrixIn<T> a) {
    const auto fits = [&](DeviceMatrix<T> x) { return x.rows == a.rows && x.cols == panel.swaps.size; };
    launch.require(a.cols == a.rows && panel.positions.size == a.rows && panel.swaps.size >= 2, mismatch);
    launch.require(fits(panel.l) && fits(panel.w) && fits(panel.factors), mismatch);
    return {launch.writes(panel.l), launch.writes(panel.w), launch.writes(panel.factors),
            launch.writes(panel.positions), launch.writes(panel.swaps)};
}

}  // namespace

template <Scalar T>
void factor_indefinite_panel(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> a, const IndefinitePanel<T>& panel) {
    Launch launch(queue, "factor_indefinite_panel", Engine::level3);
    const IndefinitePanel<T, Space::host> output = writes<T>(launch, panel, a);
    launch.submit([form, output, n = a.rows, a = symmetric(form, launch.reads(a, shape_of(form.triangle))),
                   &lapack = machine().host_lapack()] {
        std::vector<T> work(HostRows<T>::work_size(n, output.l.cols));
        HostRows<T>::factor(lapack, form, output, {work.data(), std::ssize(work)}, [&](Index j, HostMatrix<T> column) {
            for (Index i = 0; i < n; ++i) ordered(column)(i, 0) = a(form.stored(i, n), form.stored(j, n));
        });
    });
}

template <Scalar T>
void store_indefinite_panel(Queue& queue, SymmetricForm form, const IndefinitePanel<T>& panel, Index factored,
                            DeviceMatrix<T> a) {
    Launch launch(queue, "store_indefinite_panel", Engine::level3);
    launch.require(factored > 0 && factored <= std::min(a.rows, panel.swaps.size), mismatch);
    const StorePanel<Element<T>> task{{form, writes<T>(launch, panel, a)},
                                      static_cast<int>(factored),
                                      symmetric(form, launch.writes(a, shape_of(form.triangle)))};
    submit_tasks(launch, a.rows, factored, task);
}

template <Scalar T>
void expand_indefinite_factor(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> factors, DeviceVectorIn<Pivot> swaps,
                              Index first_column, DeviceMatrix<T> l) {
    using Task = ExpandFactor<Element<T>>;
    Launch launch(queue, "expand_indefinite_factor", Engine::level3);
    launch.require(l.rows == factors.rows - first_column && l.cols == swaps.size - first_column && l.cols <= l.rows,
                   mismatch);
    const Task task{ordered(launch.reads(factors, shape_of(form.triangle)), form.reversed()), launch.reads(swaps).data,
                    static_cast<int>(first_column), static_cast<int>(swaps.size), ordered(launch.writes(l))};
    submit_tasks(launch, l.rows, ceil_div(l.cols, Task::run), task);
}

template <Scalar T>
void divide_by_blocks(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> d, DeviceVectorIn<Pivot> swaps,
                      DeviceMatrix<T> b) {
    Launch launch(queue, "divide_by_blocks", Engine::level3);
    launch.require(!b.empty() && d.rows == b.rows && d.cols == 2 && swaps.size == b.rows, mismatch);
    const DivideByBlocks<Element<T>> task{ordered(launch.reads(d)), form.hermitian, launch.reads(swaps).data,
                                          ordered(launch.writes(b))};
    submit_tasks(launch, b.rows, b.cols, task);
}

template <Scalar T>
void permute_symmetric(Queue& queue, SymmetricForm form, DeviceMatrixIn<T> source, DeviceVectorIn<Pivot> order,
                       DeviceMatrix<T> target) {
    Launch launch(queue, "permute_symmetric", Engine::level3);
    const Index n = order.size;
    launch.require(source.rows == n && source.cols == n && target.rows == n && target.cols == n, mismatch);
    const simulator::Shape shape = shape_of(form.triangle);
    const PermuteSymmetric<Element<T>> task{form, n, symmetric(form, launch.reads(source, shape)),
                                            launch.reads(order).data,
                                            ordered(launch.writes(target, shape), form.reversed())};
    submit_tasks(launch, n, n, task);
}

#define INSTANTIATE(T)                                                                                                 \
    template void factor_indefinite_panel<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, const IndefinitePanel<T>&);     \
    template void store_indefinite_panel<T>(Queue&, SymmetricForm, const IndefinitePanel<T>&, Index, DeviceMatrix<T>); \
    template void expand_indefinite_factor<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, DeviceVectorIn<Pivot>, Index,  \
                                              DeviceMatrix<T>);                                                        \
    template void divide_by_blocks<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, DeviceVectorIn<Pivot>,                 \
                                      DeviceMatrix<T>);                                                                \
    template void permute_symmetric<T>(Queue&, SymmetricForm, DeviceMatrixIn<T>, DeviceVectorIn<Pivot>,                \
                                       DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
