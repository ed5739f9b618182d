// A panel of the reduction to tridiagonal form, in one cooperative launch.
//
// Each block owns a square tile of the triangle (hetrd_tile.cuh), with as much of it in shared memory as fits, and a
// strip of the panel's rows (hetrd_strip.cuh). A column takes two trips through the L2 cache (hetrd_mail.cuh): its tail
// x goes from the strips to the tiles, and the parts of A x come back. Meanwhile other warps find the norm of x and its
// products with the panel, also in two trips. Their latency bounds the speed while the tiles fit in shared memory.
// Beyond that, reading the rest of the triangle for each column does.
#include <cooperative_groups.h>

#include <utility>

#include "device/hetrd.hpp"
#include "eigen/hetrd_strip.cuh"
#include "eigen/hetrd_tile.cuh"

namespace tandem {
namespace kernels::hetrd {
namespace {

// What is in shared memory wherever the block's arrays are.
template <typename E>
struct Fixed {
    Scalars<E> scalars;
    LargestExponent tile_exponent;
};

template <typename E, bool overflows>
__global__ void __launch_bounds__(threads, 1) reduce_panel(const __grid_constant__ Panel<E> panel) {
    extern __shared__ uint4 shared[];
    __shared__ Fixed<E> fixed;
    std::byte* memory =
        overflows ? panel.overflow + Index{blockIdx.x} * panel.places.cache : reinterpret_cast<std::byte*>(shared);
    const Tile<E> tile(panel, memory, fixed.tile_exponent);
    const Strip<E> strip(panel, memory, fixed.scalars);
    const bool is_tile_warp = warp() < tile_warps;

    await_earlier_kernels();
    for (int k = blockIdx.x * threads + threadIdx.x; k < 2 * panel.addresses.size; k += panel.blocks * threads) {
        panel.mailboxes[k].post({}, Mailbox<E>::no_column);
    }
    is_tile_warp ? tile.load() : strip.load();
    cooperative_groups::this_grid().sync();

    // The two groups meet twice for each column.
    if (is_tile_warp) strip.start();
    for (int j = 0; j < panel.width; ++j) {
        __syncthreads();
        __barrier_sync(0);  // for racecheck alone, which before its release 2026.1 overlooks the barrier above
        if (is_tile_warp) {
            tile.multiply(j);
            strip.collect(j);
        } else {
            strip.prepare(j);
        }
        __syncthreads();
        if (is_tile_warp) strip.finish(j);
    }
    __syncthreads();
    strip.store();
}

// No size falls as the order or the width grows, once the GPU is full.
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
    layout.places = {.x_at_rows = array(side),
                     .x_at_columns = array(side),
                     .row_sums = array(tile_warps * side),
                     .column_sums = array(side),
                     .strip = array((rows + 2) * pitch),
                     .corrections = array(rows + 2),
                     .products = array(rows + 1, sizeof(ScaledSum<E>)),
                     .cache = end};

    end = 0;
    const auto letters = [&](Index count) { return take(count, warp_size); };
    layout.addresses = {.entries = letters(order),
                        .products = letters((layout.tiles_down + 1) * order),
                        .forms = letters(layout.blocks * spacing<E>),
                        .dots = letters(2 * width * layout.blocks * spacing<E>),
                        .totals = letters(2 * width * spacing<E>),
                        .head = letters(2 * width + 1),
                        .size = end};
    return layout;
}

template <typename E>
int shared_room() {
    return current_gpu().shared_bytes - static_cast<int>(round_up(sizeof(Fixed<E>), sizeof(uint4)));
}

template <typename E>
bool overflows(const Layout& layout) {
    return layout.places.cache > shared_room<E>();
}

// The mailboxes, and then the overflow.
template <typename E>
Index work_size(const Layout& layout) {
    const Index overflow = overflows<E>(layout) ? Index{layout.blocks} * layout.places.cache : 0;
    return (2 * Index{layout.addresses.size} * sizeof(Mailbox<E>) + overflow) / sizeof(E);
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
                          reinterpret_cast<hetrd::Mailbox<E>*>(work.data),
                          nullptr};
    if (work.size < hetrd::work_size<E>(panel)) throw Error(TANDEM_ERROR_INTERNAL, "a panel has too little work space");

    Grid grid = Grid::resident(Residence::cooperative, panel.blocks, hetrd::threads);
    if (hetrd::overflows<E>(panel)) {
        panel.overflow = reinterpret_cast<std::byte*>(panel.mailboxes + 2 * panel.addresses.size);
        return launch(queue, grid, hetrd::reduce_panel<E, true>, panel);
    }
    const int room = hetrd::shared_room<E>();
    const int batch_bytes = hetrd::batch_columns * panel.tile_side * sizeof(E);
    panel.cached_batches = std::min(panel.tile_side / hetrd::batch_columns, (room - panel.places.cache) / batch_bytes);
    grid.shared_bytes = panel.places.cache + panel.cached_batches * batch_bytes;
    check(cudaFuncSetAttribute(hetrd::reduce_panel<E, false>, cudaFuncAttributeMaxDynamicSharedMemorySize, room),
          "asking for shared memory");
    launch(queue, grid, hetrd::reduce_panel<E, false>, panel);
}

#define TANDEM_INSTANTIATE(T)                                 \
    template Index device::hetrd_panel_work<T>(Index, Index); \
    template void device::hetrd_panel<T>(Queue&, DeviceMatrix<T>, DeviceMatrix<T>, const Reduced<T>&, DeviceVector<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
