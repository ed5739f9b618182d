// A panel of the reduction to tridiagonal form (LAPACK's latrd), in one cooperative launch.
//
// Each block owns a square tile of the triangle (hetrd_tile.cuh) and a strip of the panel's rows (hetrd_strip.cuh). It
// keeps the strip in shared memory, and as much of the tile as then fits. Its warps have two roles, which run side by
// side, and each takes two trips through the L2 cache for a column (hetrd_messages.cuh):
//   - Twelve tile warps form A x. The column's tail, x, goes from the strips to the tiles, and the parts of A x
//     come back.
//   - Four strip warps find the norm of x and its products with the panel. The parts of each product go to one block,
//     and their sum goes to all.
// The latency of those trips bounds the speed while the tiles fit in shared memory. For a larger matrix, reading the
// rest of the triangle for each column does.
#include <cooperative_groups.h>

#include <utility>

#include "common/attributes.cuh"
#include "device/hetrd.hpp"
#include "eigen/hetrd_strip.cuh"
#include "eigen/hetrd_tile.cuh"

namespace tandem {
namespace kernels::hetrd {
namespace {

// This stays in shared memory even if the block's arrays spill to global memory.
template <typename E>
struct StaticShared {
    Scalars<E> scalars;
    LargestExponent tile_exponent;
};

template <typename E, bool spills>
__global__ void __launch_bounds__(threads, 1) reduce_panel(const __grid_constant__ Panel<E> panel) {
    extern __shared__ uint4 shared[];
    __shared__ StaticShared<E> statics;
    std::byte* memory =
        spills ? panel.spill + Index{blockIdx.x} * panel.arrays.cache : reinterpret_cast<std::byte*>(shared);
    const Tile<E> tile(panel, memory, statics.tile_exponent);
    const Strip<E> strip(panel, memory, statics.scalars);
    const bool is_tile_warp = warp() < tile_warps;

    await_earlier_kernels();
    // The work space may hold the tags of the last panel. All slots are cleared before any block sends or polls.
    for (int k = blockIdx.x * threads + threadIdx.x; k < 2 * panel.offsets.size; k += panel.blocks * threads) {
        panel.slots[k].send({}, Slot<E>::no_column);
    }
    is_tile_warp ? tile.load() : strip.load();
    cooperative_groups::this_grid().sync();

    if (is_tile_warp) strip.start();
    for (int j = 0; j < panel.width; ++j) {
        __syncthreads();    // the strip warps need column j, which the tile warps have just finished
        __barrier_sync(0);  // for racecheck alone, which before its release 2026.1 overlooks the barrier above
        if (is_tile_warp) {
            tile.multiply(j);
            strip.receive_products(j);
        } else {
            strip.prepare(j);
        }
        __syncthreads();  // v and w need the results of both roles
        if (is_tile_warp) strip.finish(j);
    }
    __syncthreads();  // all the warps store what the tile warps have finished
    strip.store();
}

// The triangle gets as many tiles as there are multiprocessors for. Once the GPU is full, no size falls as the order or
// the width grows, so the work space of the first panel serves the later ones.
template <typename E>
Layout layout_for(Index order, Index width) {
    Layout layout{};
    layout.order = static_cast<int>(order);
    layout.width = static_cast<int>(width);
    layout.blocks = layout.tiles_down = 1;
    while (layout.blocks + layout.tiles_down + 1 <= current_gpu().multiprocessors &&
           layout.tiles_down * tuning::hetrd_least_tile < order) {
        layout.blocks += ++layout.tiles_down;
    }
    const int side = static_cast<int>(round_up(ceil_div(order, layout.tiles_down), batch_columns));
    const int rows = static_cast<int>(ceil_div(order, layout.blocks));
    constexpr int lanes = tuning::hetrd_lanes_for_corrections;
    const int pitch = static_cast<int>(round_up(2 * width, 2 * lanes)) + lanes;  // spreads the rows over the banks
    layout.tile_side = side;
    layout.strip_rows = rows;
    layout.strip_pitch = pitch;

    int end = 0;
    const auto take = [&](Index size, Index unit) { return std::exchange(end, end + round_up(size, unit)); };
    const auto array = [&](Index size, Index bytes = sizeof(E)) { return take(size * bytes, sizeof(uint4)); };
    layout.arrays = {.x_at_rows = array(side),
                     .x_at_columns = array(side),
                     .row_sums = array(tile_warps * side),
                     .column_sums = array(side),
                     .strip = array((rows + 2) * pitch),
                     .corrections = array(rows + 2),
                     .products = array(rows + 1, sizeof(ScaledSum<E>)),
                     .cache = end};

    end = 0;
    const auto slots = [&](Index count) { return take(count, warp_size); };
    layout.offsets = {.entries = slots(order),
                      .products = slots((layout.tiles_down + 1) * order),
                      .forms = slots(layout.blocks * spacing<E>),
                      .dots = slots(2 * width * layout.blocks * spacing<E>),
                      .totals = slots(2 * width * spacing<E>),
                      .head = slots(2 * width + 1),
                      .size = end};
    return layout;
}

template <typename E>
int shared_room() {
    return current_gpu().shared_bytes - static_cast<int>(round_up(sizeof(StaticShared<E>), sizeof(uint4)));
}

template <typename E>
bool spills(const Layout& layout) {
    return layout.arrays.cache > shared_room<E>();
}

// The slots, and then the spill.
template <typename E>
Index work_size(const Layout& layout) {
    const Index spill = spills<E>(layout) ? Index{layout.blocks} * layout.arrays.cache : 0;
    return (2 * Index{layout.offsets.size} * sizeof(Slot<E>) + spill) / sizeof(E);
}

}  // namespace
}  // namespace kernels::hetrd

template <Scalar T>
Index device::hetrd_panel_work(Index order, Index width) {
    using E = kernels::Element<T>;
    return kernels::hetrd::work_size<E>(kernels::hetrd::layout_for<E>(order, width));
}

template <Scalar T>
void device::hetrd_panel(Queue& queue, DeviceMatrix<T> a, DeviceMatrix<T> w, const Reduced<T>& reduced,
                         DeviceVector<T> work) {
    using namespace kernels;
    using E = Element<T>;
    hetrd::Panel<E> panel{hetrd::layout_for<E>(a.rows, w.cols),
                          to_kernel(a),
                          to_kernel(w),
                          to_kernel(reduced.d),
                          to_kernel(reduced.e),
                          to_kernel(reduced.tau),
                          reinterpret_cast<hetrd::Slot<E>*>(work.data),
                          nullptr};
    if (work.size < hetrd::work_size<E>(panel)) throw Error(TANDEM_ERROR_INTERNAL, "a panel has too little work space");

    Grid grid = Grid::resident(Residence::cooperative, panel.blocks, hetrd::threads);
    if (hetrd::spills<E>(panel)) {
        panel.spill = reinterpret_cast<std::byte*>(panel.slots + 2 * panel.offsets.size);
        return launch(queue, grid, hetrd::reduce_panel<E, true>, panel);
    }
    const int room = hetrd::shared_room<E>();
    const int batch_bytes = hetrd::batch_columns * panel.tile_side * sizeof(E);
    panel.cached_batches = std::min(panel.tile_side / hetrd::batch_columns, (room - panel.arrays.cache) / batch_bytes);
    grid.shared_bytes = panel.arrays.cache + panel.cached_batches * batch_bytes;
    allow_shared_bytes(hetrd::reduce_panel<E, false>, room);
    launch(queue, grid, hetrd::reduce_panel<E, false>, panel);
}

#define TANDEM_INSTANTIATE(T)                                 \
    template Index device::hetrd_panel_work<T>(Index, Index); \
    template void device::hetrd_panel<T>(Queue&, DeviceMatrix<T>, DeviceMatrix<T>, const Reduced<T>&, DeviceVector<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
