// device/lu_leaf.hpp for the simulator.
#include "device/lu_leaf.hpp"

#include "launch.hpp"
#include "lu_leaf_reference.hpp"

namespace tandem::device {

// As on a GPU, a very tall leaf must be narrow.
template <Scalar T>
Index widest_lu_leaf(Index rows) {
    return rows > 65536 ? 8 : 128;
}

template <Scalar T>
void factor_lu_leaf(Queue& queue, DeviceMatrix<T> panel, Range leaf, Index first_row, DeviceVector<Pivot> pivots) {
    if (leaf.empty()) return;
    simulator::Launch launch(queue, "factor_lu_leaf", simulator::Engine::level3);
    launch.require(leaf.begin >= 0 && leaf.end <= panel.cols && pivots.size == leaf.size(),
                   "has sizes that do not match");
    launch.require(leaf.size() <= std::min(panel.rows, widest_lu_leaf<T>(panel.rows)), "is too wide");
    launch.submit([=, panel = launch.writes(panel), pivots = launch.writes(pivots)] {
        reference::factor_lu_leaf(panel, leaf, first_row, pivots);
    });
}

// Smaller than on a GPU, so that a matrix of a few hundred rows has panels of both kinds.
template <Scalar T>
Index widest_short_lu(Index rows) {
    return rows > 400 ? 0 : 300;
}

template <Scalar T>
void factor_short_lu(Queue& queue, DeviceMatrix<T> a, Index first_row, DeviceVector<Pivot> pivots) {
    if (a.cols == 0) return;
    simulator::Launch launch(queue, "factor_short_lu", simulator::Engine::level3);
    launch.require(pivots.size == a.cols, "has sizes that do not match");
    launch.require(a.cols <= std::min(a.rows, widest_short_lu<T>(a.rows)), "is too large");
    launch.submit([first_row, a = launch.writes(a), pivots = launch.writes(pivots)] {
        reference::factor_lu_leaf(a, a.all_cols(), first_row, pivots);
    });
}

#define INSTANTIATE(T)                                                                           \
    template Index widest_lu_leaf<T>(Index);                                                     \
    template void factor_lu_leaf<T>(Queue&, DeviceMatrix<T>, Range, Index, DeviceVector<Pivot>); \
    template Index widest_short_lu<T>(Index);                                                    \
    template void factor_short_lu<T>(Queue&, DeviceMatrix<T>, Index, DeviceVector<Pivot>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
