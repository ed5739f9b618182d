#include "transfer/mover.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "device/copy.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"

namespace tandem {
namespace {

template <typename T>
bool is_pinned(HostMatrix<T> a) {
    const auto pinned = [](const T& x) { return device::locate(&x).kind == device::MemoryKind::pinned; };
    return pinned(a(0, 0)) && pinned(a(a.rows - 1, a.cols - 1));
}

template <typename T>
void copy_on_host(HostMatrix<T> source, HostMatrix<T> target, Part part) {
    if (part == Part::all && source.ld == source.rows && target.ld == target.rows) {
        std::copy_n(source.data, source.rows * source.cols, target.data);
        return;
    }
    for (Index j = 0; j < source.cols; ++j) {
        const Range rows{part == Part::lower ? j : 0, part == Part::upper ? j + 1 : source.rows};
        std::copy_n(&source(rows.begin, j), rows.size(), &target(rows.begin, j));
    }
}

}  // namespace

template <Scalar T>
struct Mover<T>::Batch {
    std::vector<Tile> tiles;
    device::Event ready;
    std::mutex gate;
    std::atomic<std::size_t> claimed = 0;

    // CUDA waits by spinning. Behind the gate one thread spins, and the others leave their cores to the panel.
    void wait_until_ready() {
        const std::lock_guard lock(gate);
        ready.synchronize();
    }

    const Tile* claim() {
        const std::size_t next = claimed++;
        return next < tiles.size() ? &tiles[next] : nullptr;
    }
};

template <Scalar T>
Mover<T>::Mover(Crew& crew, Workspace& workspace, const Plan& plan, Operand<T> host, DeviceMatrix<T> device, Part part)
    : crew_(crew),
      storage_(host.storage()),
      device_(device),
      part_(host.row_major() ? mirrored(part) : part),
      transposed_(host.row_major()),
      pinned_(is_pinned(storage_)) {
    const Index size = host.rows * host.cols;
    const bool needs_ring = !pinned_ || part != Part::all;
    const bool needs_tiles = needs_ring || transposed_;
    capacity_ = needs_tiles ? std::min(size, plan.slot_bytes / Index{sizeof(T)}) : size;
    lanes_ = std::min(plan.copy_threads, ceil_div(size, capacity_));
    if (needs_ring) ring_ = workspace.pinned_matrix<T>(capacity_, 2 * lanes_);
    if (transposed_) turning_ = workspace.device_matrix<T>(capacity_, lanes_);
    crew_.hire(lanes_);
}

template <Scalar T>
Ticket Mover<T>::upload(Range rows, Range cols) {
    return start(&Mover::upload_tiles, rows, cols, part_, {});
}

template <Scalar T>
Ticket Mover<T>::download(Range rows, Range cols, const device::Event& ready) {
    return start(&Mover::download_tiles, rows, cols, Part::all, ready);
}

template <Scalar T>
Ticket Mover<T>::start(Task task, Range rows, Range cols, Part part, const device::Event& ready) {
    if (transposed_) std::swap(rows, cols);
    const auto batch = std::make_shared<Batch>();
    batch->tiles = cut_into_tiles(rows, cols, part, capacity_);
    batch->ready = ready;
    return crew_.start(std::min<Index>(lanes_, std::ssize(batch->tiles)), [=, this](Index lane, device::Queue& queue) {
        batch->wait_until_ready();
        (this->*task)(*batch, lane, queue);
    });
}

template <Scalar T>
void Mover<T>::upload_tiles(Batch& batch, Index lane, device::Queue& queue) const {
    std::array<device::Event, 2> slot_free;
    Index turn = 0;
    while (const Tile* tile = batch.claim()) {
        const HostMatrix<T> source = storage_(tile->rows, tile->cols);
        if (!staged(*tile)) {
            send(queue, lane, source, *tile);
            continue;
        }
        slot_free[turn].synchronize();
        copy_on_host(source, slot(lane, turn, *tile), tile->part);
        slot_free[turn] = send(queue, lane, slot(lane, turn, *tile), *tile);
        turn = 1 - turn;
    }
}

template <Scalar T>
void Mover<T>::download_tiles(Batch& batch, Index lane, device::Queue& queue) const {
    if (pinned_) {
        wrote_to_host_ = true;
        while (const Tile* tile = batch.claim()) fetch(queue, lane, *tile, storage_(tile->rows, tile->cols));
        return;
    }
    struct Delivery {
        const Tile* tile;
        device::Event arrived;
    };
    const auto order = [&](Index turn) -> Delivery {
        const Tile* tile = batch.claim();
        if (tile == nullptr) return {nullptr, {}};
        fetch(queue, lane, *tile, slot(lane, turn, *tile));
        return {tile, queue.record()};
    };
    Delivery next = order(0);
    for (Index turn = 0; next.tile != nullptr; turn = 1 - turn) {
        const auto [tile, arrived] = std::exchange(next, order(1 - turn));
        arrived.synchronize();
        wrote_to_host_ = true;
        copy_on_host(slot(lane, turn, *tile), storage_(tile->rows, tile->cols), Part::all);
    }
}

template <Scalar T>
device::Event Mover<T>::send(device::Queue& queue, Index lane, HostMatrix<T> source, const Tile& tile) const {
    const DeviceMatrix<T> landing = transposed_ ? turning_space(lane, tile) : device_(tile.rows, tile.cols);
    device::upload(queue, source, landing);
    device::Event source_read = queue.record();
    if (transposed_) device::copy(queue, Op::transpose, landing, device_(tile.cols, tile.rows));
    return source_read;
}

template <Scalar T>
void Mover<T>::fetch(device::Queue& queue, Index lane, const Tile& tile, HostMatrix<T> target) const {
    if (!transposed_) return device::download(queue, device_(tile.rows, tile.cols), target);
    device::copy(queue, Op::transpose, device_(tile.cols, tile.rows), turning_space(lane, tile));
    device::download(queue, turning_space(lane, tile), target);
}

template <Scalar T>
HostMatrix<T> Mover<T>::slot(Index lane, Index turn, const Tile& tile) const {
    return as_column(ring_.column(2 * lane + turn)).packed(tile.rows.size(), tile.cols.size());
}

template <Scalar T>
DeviceMatrix<T> Mover<T>::turning_space(Index lane, const Tile& tile) const {
    return as_column(turning_.column(lane)).packed(tile.rows.size(), tile.cols.size());
}

#define INSTANTIATE(T) template class Mover<T>;
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
