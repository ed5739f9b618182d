// Copies any block of a host matrix to or from any place on the device, in the background. A Mover ties one host matrix
// to one device matrix; a ferry serves buffers that hold now this block and now that one, through a single pinned ring.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "core/operand.hpp"
#include "core/tuning.hpp"
#include "device/copy.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"
#include "transfer/crew.hpp"
#include "transfer/streaming.hpp"
#include "transfer/tiles.hpp"
#include "transfer/timeline.hpp"
#include "transfer/workspace.hpp"

namespace tandem {

template <Scalar T>
class Ferry {
public:
    // Takes all its memory and threads, for blocks of about `size` elements. Row-major ones are transposed on the
    // device, in up to `turning_bytes`; that is 0 if there are none.
    Ferry(Crew& crew, Workspace& workspace, Timeline& timeline, const Plan& plan, Index size, Index turning_bytes)
        : crew_(crew), timeline_(timeline) {
        const Index room = turning_bytes > 0 ? std::min(size, ceil_div(turning_bytes, sizeof(T))) : size;
        const Index shared = std::max(room / plan.copy_threads, least_tile);
        const Index slot = std::min({room, shared, plan.slot_bytes / Index{sizeof(T)}});
        lanes_ = std::min(plan.copy_threads, room / slot);
        ring_ = workspace.pinned_matrix<T>(slot, 2 * lanes_);
        if (turning_bytes > 0) turning_ = workspace.device_matrix<T>(slot, lanes_);
        crew.hire(lanes_);
    }

    // Both start once `ready` has happened. A triangle is that of a square block. The ferry must outlive its tickets.
    [[nodiscard]] Ticket upload(OperandIn<T> source, DeviceMatrix<T> target, Part part, const device::Event& ready) {
        return start(&Ferry::carry_up, source, target, part, ready);
    }
    [[nodiscard]] Ticket download(DeviceMatrix<T> source, Operand<T> target, Part part, const device::Event& ready) {
        return start(&Ferry::carry_down, target, source, part, ready);
    }

    // Whether a download has begun to change host memory.
    bool wrote_to_host() const { return wrote_to_host_; }

    Index lanes() const { return lanes_; }

private:
    // A small block is cut finer than a slot, since one thread copies at a tenth of the bus's rate.
    static constexpr Index least_tile = tuning::least_ferried_bytes / Index{sizeof(T)};

    // Tiles are cut in the coordinates of the host's storage.
    struct Trip {
        HostMatrix<T> host;
        DeviceMatrix<T> device;
        bool turned = false;
        bool pinned = false;
        std::vector<Tile> tiles;
        std::atomic<std::size_t> claimed = 0;
        device::Event ready;
        std::mutex gate;

        const Tile* claim() {
            const std::size_t next = claimed++;
            return next < tiles.size() ? &tiles[next] : nullptr;
        }
        bool direct(const Tile& tile) const { return pinned && tile.part == Part::all; }
    };

    using Task = void (Ferry::*)(Trip&, Index lane, device::Queue&);

    Ticket start(Task task, OperandIn<T> block, DeviceMatrix<T> device, Part part, const device::Event& ready) {
        if (device.empty()) return {};
        const auto is_pinned = [](const T& x) { return device::locate(&x).kind == device::MemoryKind::pinned; };
        const HostMatrix<const T> host = block.storage();
        const auto trip = std::make_shared<Trip>();
        trip->host = {const_cast<T*>(host.data), host.rows, host.cols, host.ld};  // an upload only reads it
        trip->device = device;
        trip->ready = ready;
        trip->turned = block.row_major();
        trip->pinned = is_pinned(host(0, 0)) && is_pinned(host(host.rows - 1, host.cols - 1));
        const Index share = std::max(ceil_div(host.rows * host.cols, lanes_), least_tile);
        trip->tiles = cut_into_tiles(host.all_rows(), host.all_cols(), trip->turned ? mirrored(part) : part,
                                     std::min(share, ring_.rows));
        return crew_.start(lanes_, [=, this](Index lane, device::Queue& queue) { (this->*task)(*trip, lane, queue); });
    }

    // The first tiles wait in the ring for their target to be free, which makes the ring one more buffer.
    void carry_up(Trip& trip, Index lane, device::Queue& queue) {
        const Timeline::Span span(timeline_, "upload");
        device::Event ready = trip.ready;
        std::array<device::Event, 2> slot_free;
        for (Index turn = 0; const Tile* tile = trip.claim(); turn = 1 - turn) {
            HostMatrix<T> source = trip.host(tile->rows, tile->cols);
            if (!trip.direct(*tile)) {
                slot_free[turn].synchronize();
                source = copy_on_host(source, slot(lane, turn, *tile), tile->part);
            }
            const DeviceMatrix<T> target = counterpart(trip, lane, *tile);
            std::exchange(ready, {}).synchronize();
            device::upload(queue, source, target);
            slot_free[turn] = queue.record();
            if (trip.turned) device::copy(queue, Op::transpose, target, trip.device(tile->cols, tile->rows));
        }
        queue.synchronize();  // within the span
    }

    void carry_down(Trip& trip, Index lane, device::Queue& queue) {
        struct Delivery {
            const Tile* tile = nullptr;
            HostMatrix<T> slot;
            device::Event arrived;
        };
        const auto deliver = [&](const Delivery& delivery) {
            if (delivery.tile == nullptr) return;
            delivery.arrived.synchronize();
            wrote_to_host_ = true;
            const HostMatrix<T> target = trip.host(delivery.tile->rows, delivery.tile->cols);
            if (delivery.tile->part == Part::all) return stream_columns(delivery.slot, target);
            copy_on_host(delivery.slot, target, delivery.tile->part);
        };
        {
            const std::lock_guard lock(trip.gate);  // CUDA waits by spinning, and CPU panels need the cores
            trip.ready.synchronize();
        }
        const Timeline::Span span(timeline_, "download");
        Delivery pending;
        for (Index turn = 0; const Tile* tile = trip.claim();) {
            const DeviceMatrix<T> source = counterpart(trip, lane, *tile);
            if (trip.turned) device::copy(queue, Op::transpose, trip.device(tile->cols, tile->rows), source);
            if (trip.direct(*tile)) {
                wrote_to_host_ = true;
                device::download(queue, source, trip.host(tile->rows, tile->cols));
                continue;
            }
            device::download(queue, source, slot(lane, turn, *tile));
            deliver(std::exchange(pending, {tile, slot(lane, turn, *tile), queue.record()}));
            turn = 1 - turn;
        }
        deliver(pending);
        queue.synchronize();
    }

    static HostMatrix<T> copy_on_host(HostMatrix<T> source, HostMatrix<T> target, Part part) {
        for (Index j = 0; j < source.cols; ++j) {
            const Range rows{part == Part::lower ? j : 0, part == Part::upper ? j + 1 : source.rows};
            std::copy_n(&source(rows.begin, j), rows.size(), &target(rows.begin, j));
        }
        return target;
    }

    HostMatrix<T> slot(Index lane, Index turn, const Tile& tile) const {
        return as_column(ring_.column(2 * lane + turn)).packed(tile.rows.size(), tile.cols.size());
    }

    // The tile on the device, as the host has it.
    DeviceMatrix<T> counterpart(const Trip& trip, Index lane, const Tile& tile) const {
        if (!trip.turned) return trip.device(tile.rows, tile.cols);
        return as_column(turning_.column(lane)).packed(tile.rows.size(), tile.cols.size());
    }

    Crew& crew_;
    Timeline& timeline_;
    Index lanes_;
    HostMatrix<T> ring_;       // a slot in each column, two for each lane
    DeviceMatrix<T> turning_;  // a column for each lane
    std::atomic<bool> wrote_to_host_ = false;
};

}  // namespace tandem
