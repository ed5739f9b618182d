// device/pivoting.hpp for the simulator.
#include "device/pivoting.hpp"

#include "launch.hpp"
#include "pivoting_reference.hpp"

namespace tandem::device {
namespace {

using simulator::Engine;
using simulator::Launch;

constexpr const char* mismatch = "has sizes that do not match";

template <Scalar T>
reference::Search<T> use(Launch& launch, const PivotSearch<T>& search) {
    const Index n = search.columns.size;
    launch.require(search.products.rows == search.candidates.size && search.products.cols == n && search.r.rows == n &&
                       search.r.cols == search.swaps.size,
                   mismatch);
    launch.require(search.candidates.size <= std::min<Index>(n, pivoting::groups), "has too many candidates");
    return {launch.writes(search.columns).data,
            launch.writes(search.candidates).data,
            reference::as_elements(launch.writes(search.products)),
            reference::as_elements(launch.writes(search.r)),
            launch.writes(search.swaps).data,
            launch.writes(search.status).data,
            search.first};
}

}  // namespace

template <Scalar T>
void begin_pivot_search(Queue& queue, DeviceMatrixIn<T> a, DeviceVectorIn<Real<T>> largest,
                        const PivotSearch<T>& search) {
    Launch launch(queue, "begin_pivot_search", Engine::kernel);
    launch.require(!a.empty() && a.cols == search.columns.size && a.cols == largest.size, mismatch);
    launch.reads(largest);
    launch.submit([a = launch.reads(a), search = use(launch, search)] { reference::begin_pivot_search(a, search); });
}

template <Scalar T>
void nominate_pivots(Queue& queue, DeviceMatrixIn<T> a, const PivotSearch<T>& search, DeviceMatrix<T> c) {
    Launch launch(queue, "nominate_pivots", Engine::kernel);
    launch.require(a.cols == search.columns.size && c.rows == a.rows && c.cols == search.candidates.size, mismatch);
    launch.submit([a = launch.reads(a), search = use(launch, search), c = launch.writes(c)] {
        reference::nominate_pivots(a, search, c);
    });
}

template <Scalar T>
void choose_pivots(Queue& queue, const PivotSearch<T>& search) {
    Launch launch(queue, "choose_pivots", Engine::kernel);
    launch.submit([search = use(launch, search)] { reference::choose_pivots<T>(search); });
}

// The swaps are unknown until the task runs, so it counts as touching every column from the first on.
template <Scalar T>
void swap_columns(Queue& queue, DeviceMatrix<T> a, Index first, DeviceVectorIn<Pivot> swaps) {
    if (a.empty() || swaps.size == 0) return;
    Launch launch(queue, "swap_columns", Engine::kernel);
    launch.require(first >= 0 && first + swaps.size <= a.cols, mismatch);
    launch.submit([first, a, touched = launch.writes(a.columns({first, a.cols})), swaps = launch.reads(swaps)] {
        for (Index j = 0; j < swaps.size; ++j) {
            if (swaps[j] <= first + j || swaps[j] > a.cols)
                throw simulator::machine().violation("swap_columns names a column out of range");
        }
        reference::swap_columns<T>({touched.data - first * a.ld, a.rows, a.cols, a.ld}, first, swaps);
    });
}

#define INSTANTIATE(T)                                                                                              \
    template void begin_pivot_search<T>(Queue&, DeviceMatrixIn<T>, DeviceVectorIn<Real<T>>, const PivotSearch<T>&); \
    template void nominate_pivots<T>(Queue&, DeviceMatrixIn<T>, const PivotSearch<T>&, DeviceMatrix<T>);            \
    template void choose_pivots<T>(Queue&, const PivotSearch<T>&);                                                  \
    template void swap_columns<T>(Queue&, DeviceMatrix<T>, Index, DeviceVectorIn<Pivot>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
