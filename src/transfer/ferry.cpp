#include "transfer/ferry.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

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

// A trip serves both directions, and writes only to the target.
template <typename T, Space space>
Matrix<T, space> writable(Matrix<const T, space> a) {
    return {const_cast<T*>(a.data), a.rows, a.cols, a.ld};
}

}  // namespace

template <Scalar T>
void copy_on_host(HostMatrix<const T> source, HostMatrix<T> target, Part part) {
    if (part == Part::all && source.ld == source.rows && target.ld == target.rows) {
        std::copy_n(source.data, source.rows * source.cols, target.data);
        return;
    }
    for (Index j = 0; j < source.cols; ++j) {
        const Range rows = rows_within(part, source.all_rows(), {j, j + 1});
        std::copy_n(&source(rows.begin, j), rows.size(), &target(rows.begin, j));
    }
}

// The block and its tiles are in the coordinates of the host's storage.
template <Scalar T>
struct Ferry<T>::Trip {
    HostMatrix<T> host;
    DeviceMatrix<T> device;
    Tile block;
    bool turned;
    bool spares_the_ring;
    HostCopy copy;
    device::Event ready;
    std::vector<Tile> tiles;
    std::atomic<std::size_t> claimed = 0;
    std::mutex gate;

    // CUDA waits by spinning. Behind the gate one thread spins, and the others leave their cores to the panel.
    void wait_until_ready() {
        const std::lock_guard lock(gate);
        ready.synchronize();
    }

    const Tile* claim() {
        const std::size_t next = claimed++;
        return next < tiles.size() ? &tiles[next] : nullptr;
    }

    bool is_direct(const Tile& tile) const { return spares_the_ring && tile.part == Part::all; }

    DeviceMatrix<T> on_device(const Tile& tile) const {
        const Range rows{tile.rows.begin - block.rows.begin, tile.rows.end - block.rows.begin};
        const Range cols{tile.cols.begin - block.cols.begin, tile.cols.end - block.cols.begin};
        return turned ? device(cols, rows) : device(rows, cols);
    }
};

template <Scalar T>
auto Ferry<T>::for_matrix(const Plan& plan, Operand<const T> a, Part part) -> Shape {
    const Index size = a.rows * a.cols;
    const bool has_ring = part != Part::all || !is_pinned(a.storage());
    const Index slot = std::min(size, plan.slot_bytes / Index{sizeof(T)});
    Index tile = has_ring ? slot : size;
    if (a.row_major() && part == Part::all) {
        const Index share = size / (plan.copy_threads * tuning::row_major_tiles_per_lane);
        tile = slot * std::clamp<Index>(share / slot, 1, tuning::row_major_tile_slots);
    }
    return {std::min(plan.copy_threads, ceil_div(size, tile)), slot, tile, tile, has_ring, a.row_major()};
}

// A small block is cut finer than a slot, since one thread copies at a tenth of the bus's rate.
template <Scalar T>
auto Ferry<T>::for_blocks(const Plan& plan, Index size, Index turning_bytes) -> Shape {
    constexpr Index least_tile = tuning::least_ferried_bytes / Index{sizeof(T)};
    const Index room = turning_bytes > 0 ? std::min(size, ceil_div(turning_bytes, sizeof(T))) : size;
    const Index share = std::max(room / plan.copy_threads, least_tile);
    const Index slot = std::min({room, share, plan.slot_bytes / Index{sizeof(T)}});
    return {std::min(plan.copy_threads, room / slot), slot, slot, least_tile, true, turning_bytes > 0};
}

template <Scalar T>
Ferry<T>::Ferry(Crew& crew, Workspace& workspace, Timeline& timeline, const Shape& shape)
    : crew_(crew), timeline_(timeline), shape_(shape) {
    if (shape.has_ring) ring_ = workspace.pinned_matrix<T>(shape.slot, 2 * shape.lanes);
    if (shape.turns) turning_ = workspace.device_matrix<T>(shape.largest_tile, shape.lanes);
    crew.hire(shape.lanes);
}

template <Scalar T>
Ticket Ferry<T>::upload(Operand<const T> a, const Tile& block, DeviceMatrix<T> target, const device::Event& ready,
                        const HostCopy& copy) {
    return start(&Ferry::carry_up, a, block, target, ready, copy);
}

template <Scalar T>
Ticket Ferry<T>::download(DeviceMatrix<const T> source, Operand<T> a, const Tile& block, const device::Event& ready,
                          const HostCopy& copy) {
    return start(&Ferry::carry_down, a, block, source, ready, copy);
}

template <Scalar T>
Ticket Ferry<T>::start(Task task, Operand<const T> a, Tile block, DeviceMatrix<const T> on_device,
                       const device::Event& ready, const HostCopy& copy) {
    if (on_device.empty()) return {};
    if (a.row_major()) block = {block.cols, block.rows, mirrored(block.part)};
    const Index share = ceil_div(on_device.rows * on_device.cols, shape_.lanes);
    const auto trip = std::make_shared<Trip>();
    trip->host = writable(a.storage());
    trip->device = writable(on_device);
    trip->block = block;
    trip->turned = a.row_major();
    trip->spares_the_ring = !shape_.has_ring || (!copy && is_pinned(a.storage()));
    trip->copy = copy;
    trip->ready = ready;
    trip->tiles = cut_into_tiles(block, std::min(std::max(share, shape_.least_tile), shape_.largest_tile));
    // Even a small trip goes to every lane, so that those that are free get ahead with the next.
    return crew_.start(shape_.lanes, [=, this](Index lane, device::Queue& queue) {
        if (trip->claimed < trip->tiles.size()) (this->*task)(*trip, lane, queue);
    });
}

// A lane's first piece waits in the ring for its target to be free, which makes the ring one more buffer.
template <Scalar T>
void Ferry<T>::carry_up(Trip& trip, Index lane, device::Queue& queue) {
    std::optional<Timeline::Span> span;
    const auto send = [&](HostMatrix<T> source, DeviceMatrix<T> target) {
        if (!span) {
            trip.wait_until_ready();
            span.emplace(timeline_, "upload");
        }
        device::upload(queue, source, target);
    };
    std::array<device::Event, 2> slot_free;
    Index turn = 0;
    while (const Tile* tile = trip.claim()) {
        const HostMatrix<T> source = trip.host(tile->rows, tile->cols);
        const DeviceMatrix<T> target = counterpart(trip, lane, *tile);
        if (trip.is_direct(*tile)) {
            send(source, target);
        } else {
            for (const Tile& piece : slot_sized_pieces(source)) {
                const HostMatrix<T> staged = slot(lane, turn, piece);
                slot_free[turn].synchronize();
                trip.copy ? trip.copy(source(piece.rows, piece.cols), staged, tile->part)
                          : copy_on_host<T>(source(piece.rows, piece.cols), staged, tile->part);
                send(staged, target(piece.rows, piece.cols));
                slot_free[turn] = queue.record();
                turn = 1 - turn;
            }
        }
        if (trip.turned) device::copy(queue, Op::transpose, target, trip.on_device(*tile));
    }
    queue.synchronize();  // within the span
}

template <Scalar T>
void Ferry<T>::carry_down(Trip& trip, Index lane, device::Queue& queue) {
    struct Delivery {
        device::Event arrived;
        HostMatrix<T> slot;
        HostMatrix<T> target;
        Part part = Part::all;
    };
    const bool large = trip.host.rows * trip.host.cols >= tuning::streamed_from_slots * shape_.slot;
    const auto deliver = [&](const Delivery& delivery) {
        if (delivery.target.empty()) return;
        delivery.arrived.synchronize();
        wrote_to_host_ = true;
        if (trip.copy) return trip.copy(delivery.slot, delivery.target, delivery.part);
        if (large && delivery.part == Part::all && delivery.target.rows < trip.host.rows)
            return stream_columns(delivery.slot, delivery.target);
        copy_on_host<T>(delivery.slot, delivery.target, delivery.part);
    };

    trip.wait_until_ready();
    const Timeline::Span span(timeline_, "download");
    Delivery pending;
    Index turn = 0;
    while (const Tile* tile = trip.claim()) {
        const DeviceMatrix<T> source = counterpart(trip, lane, *tile);
        const HostMatrix<T> target = trip.host(tile->rows, tile->cols);
        if (trip.turned) device::copy(queue, Op::transpose, trip.on_device(*tile), source);
        if (trip.is_direct(*tile)) {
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
    queue.synchronize();  // within the span
}

template <Scalar T>
std::vector<Tile> Ferry<T>::slot_sized_pieces(HostMatrix<T> tile) const {
    return cut_into_tiles({tile.all_rows(), tile.all_cols()}, shape_.slot);
}

template <Scalar T>
HostMatrix<T> Ferry<T>::slot(Index lane, Index turn, const Tile& piece) const {
    return as_column(ring_.column(2 * lane + turn)).packed(piece.rows.size(), piece.cols.size());
}

// The tile on the device, as the host has it.
template <Scalar T>
DeviceMatrix<T> Ferry<T>::counterpart(const Trip& trip, Index lane, const Tile& tile) const {
    if (!trip.turned) return trip.on_device(tile);
    return as_column(turning_.column(lane)).packed(tile.rows.size(), tile.cols.size());
}

#define INSTANTIATE(T)       \
    template class Ferry<T>; \
    template void copy_on_host(HostMatrix<const T>, HostMatrix<T>, Part);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
