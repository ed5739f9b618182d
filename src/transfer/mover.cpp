#include "transfer/mover.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "device/copy.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"
#include "transfer/streaming.hpp"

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
    const Index slot_size = std::min(size, plan.slot_bytes / Index{sizeof(T)});
    if (transposed_ && part == Part::all) {
        const Index share = size / (plan.copy_threads * tuning::row_major_tiles_per_lane);
        capacity_ = slot_size * std::clamp<Index>(share / slot_size, 1, tuning::row_major_tile_slots);
    } else {
        capacity_ = needs_ring ? slot_size : size;
    }
    lanes_ = std::min(plan.copy_threads, ceil_div(size, capacity_));
    if (needs_ring) ring_ = workspace.pinned_matrix<T>(slot_size, 2 * lanes_);
    if (transposed_) turning_ = workspace.device_matrix<T>(capacity_, lanes_);
    crew_.hire(lanes_);
}

template <Scalar T>
Ticket Mover<T>::upload(Range rows, Range cols) {
    return start(&Mover::upload_tiles, rows, cols, part_, {});
}

template <Scalar T>
Ticket Mover<T>::download(Range rows, Range cols, const device::Event& ready, Part part) {
    return start(&Mover::download_tiles, rows, cols, transposed_ ? mirrored(part) : part, ready);
}

template <Scalar T>
Ticket Mover<T>::start(Task task, Range rows, Range cols, Part part, const device::Event& ready) {
    if (transposed_) std::swap(rows, cols);
    const auto batch = std::make_shared<Batch>();
    batch->tiles = cut_into_tiles(rows, cols, part, capacity_);
    batch->ready = ready;
    // Even a small batch goes to every lane, so that those that are free get ahead with the next.
    return crew_.start(batch->tiles.empty() ? 0 : lanes_, [=, this](Index lane, device::Queue& queue) {
        batch->wait_until_ready();
        std::optional<Timeline::Span> span;
        if (timeline_ != nullptr) span.emplace(*timeline_, task == &Mover::upload_tiles ? "upload" : "download");
        (this->*task)(*batch, lane, queue);
        queue.synchronize();  // within the span
    });
}

template <Scalar T>
void Mover<T>::upload_tiles(Batch& batch, Index lane, device::Queue& queue) const {
    std::array<device::Event, 2> slot_free;
    Index turn = 0;
    while (const Tile* tile = batch.claim()) {
        const HostMatrix<T> source = storage_(tile->rows, tile->cols);
        const DeviceMatrix<T> target = counterpart(lane, *tile);
        if (pinned_ && tile->part == Part::all) {
            device::upload(queue, source, target);
        } else {
            for (const Tile& piece : slot_sized_pieces(source)) {
                slot_free[turn].synchronize();
                copy_on_host(source(piece.rows, piece.cols), slot(lane, turn, piece), tile->part);
                device::upload(queue, slot(lane, turn, piece), target(piece.rows, piece.cols));
                slot_free[turn] = queue.record();
                turn = 1 - turn;
            }
        }
        if (transposed_) device::copy(queue, Op::transpose, target, device_(tile->cols, tile->rows));
    }
}

template <Scalar T>
void Mover<T>::download_tiles(Batch& batch, Index lane, device::Queue& queue) const {
    struct Delivery {
        device::Event arrived;
        HostMatrix<T> slot;
        HostMatrix<T> target;
        Part part = Part::all;
    };
    const auto deliver = [this](const Delivery& delivery) {
        if (delivery.target.empty()) return;
        delivery.arrived.synchronize();
        wrote_to_host_ = true;
        const bool large = storage_.rows * storage_.cols >= tuning::streamed_from_slots * ring_.rows;
        if (large && delivery.part == Part::all && delivery.target.rows < storage_.rows)
            return stream_columns(delivery.slot, delivery.target);
        copy_on_host(delivery.slot, delivery.target, delivery.part);
    };
    Delivery pending;
    Index turn = 0;
    while (const Tile* tile = batch.claim()) {
        const DeviceMatrix<T> source = counterpart(lane, *tile);
        const HostMatrix<T> target = storage_(tile->rows, tile->cols);
        if (transposed_) device::copy(queue, Op::transpose, device_(tile->cols, tile->rows), source);
        if (pinned_ && tile->part == Part::all) {
            wrote_to_host_ = true;
            device::download(queue, source, target);
            continue;
        }
        for (const Tile& piece : slot_sized_pieces(target)) {
            device::download(queue, source(piece.rows, piece.cols), slot(lane, turn, piece));
            deliver(std::exchange(
                pending, {queue.record(), slot(lane, turn, piece), target(piece.rows, piece.cols), tile->part}));
            turn = 1 - turn;
        }
    }
    deliver(pending);
}

template <Scalar T>
std::vector<Tile> Mover<T>::slot_sized_pieces(HostMatrix<T> block) const {
    return cut_into_tiles(block.all_rows(), block.all_cols(), Part::all, ring_.rows);
}

template <Scalar T>
HostMatrix<T> Mover<T>::slot(Index lane, Index turn, const Tile& piece) const {
    return as_column(ring_.column(2 * lane + turn)).packed(piece.rows.size(), piece.cols.size());
}

template <Scalar T>
DeviceMatrix<T> Mover<T>::counterpart(Index lane, const Tile& tile) const {
    if (!transposed_) return device_(tile.rows, tile.cols);
    return as_column(turning_.column(lane)).packed(tile.rows.size(), tile.cols.size());
}

#define INSTANTIATE(T) template class Mover<T>;
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
