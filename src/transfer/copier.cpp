#include "transfer/copier.hpp"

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

// A transfer serves both directions, and writes only to the target.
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
struct Copier<T>::Transfer {
    HostMatrix<T> host;
    DeviceMatrix<T> device;
    Tile block;
    bool transposed;
    bool spares_the_ring;
    HostCopy copy;
    device::Event ready;
    std::vector<Tile> tiles;
    std::atomic<std::size_t> claimed = 0;
    std::mutex mutex;

    // CUDA waits by spinning. Behind the mutex one thread spins, and the others leave their cores to the panel.
    void wait_until_ready() {
        const std::lock_guard lock(mutex);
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
        return transposed ? device(cols, rows) : device(rows, cols);
    }
};

template <Scalar T>
auto Copier<T>::for_matrix(const Resources& resources, Operand<const T> a, Part part) -> Shape {
    const Index size = a.rows * a.cols;
    const bool has_ring = part != Part::all || !is_pinned(a.storage());
    const Index slot = std::min(size, resources.slot_bytes / Index{sizeof(T)});
    Index tile = has_ring ? slot : size;
    if (a.row_major() && part == Part::all) {
        const Index share = size / (resources.copy_threads * tuning::row_major_tiles_per_thread);
        const bool is_small = share < slot && size > slot;  // then whole slots would take too much device memory
        tile = is_small ? std::max(share, ceil_div(slot, 2))
                        : slot * std::clamp<Index>(share / slot, 1, tuning::row_major_tile_slots);
    }
    return {std::min(resources.copy_threads, ceil_div(size, tile)),
            std::min(slot, tile),
            tile,
            tile,
            has_ring,
            a.row_major()};
}

// A small block is cut finer than a slot, since one thread copies at a tenth of the bus's rate.
template <Scalar T>
auto Copier<T>::for_blocks(const Resources& resources, Index size, Index transpose_bytes) -> Shape {
    constexpr Index least_tile = tuning::least_copied_bytes / Index{sizeof(T)};
    const Index room = transpose_bytes > 0 ? std::min(size, ceil_div(transpose_bytes, sizeof(T))) : size;
    const Index share = std::max(room / resources.copy_threads, least_tile);
    const Index slot = std::min({room, share, resources.slot_bytes / Index{sizeof(T)}});
    return {std::min(resources.copy_threads, room / slot), slot, slot, least_tile, true, transpose_bytes > 0};
}

template <Scalar T>
Copier<T>::Copier(CopyThreads& copy_threads, Workspace& workspace, Timeline& timeline, const Shape& shape)
    : threads_(copy_threads), timeline_(timeline), shape_(shape) {
    if (shape.has_ring) ring_ = workspace.pinned_matrix<T>(shape.slot, 2 * shape.threads);
    if (shape.transposes) row_major_tiles_ = workspace.device_matrix<T>(shape.largest_tile, shape.threads);
    copy_threads.reserve(shape.threads);
}

template <Scalar T>
PendingCopy Copier<T>::upload(Operand<const T> a, const Tile& block, DeviceMatrix<T> target, const device::Event& ready,
                              const HostCopy& copy) {
    return start(&Copier::upload_tiles, a, block, target, ready, copy);
}

template <Scalar T>
PendingCopy Copier<T>::download(DeviceMatrix<const T> source, Operand<T> a, const Tile& block,
                                const device::Event& ready, const HostCopy& copy) {
    return start(&Copier::download_tiles, a, block, source, ready, copy);
}

template <Scalar T>
PendingCopy Copier<T>::start(Task task, Operand<const T> a, Tile block, DeviceMatrix<const T> on_device,
                             const device::Event& ready, const HostCopy& copy) {
    if (on_device.empty()) return {};
    if (a.row_major()) block = {block.cols, block.rows, mirrored(block.part)};
    const Index share = ceil_div(on_device.rows * on_device.cols, shape_.threads);
    const auto transfer = std::make_shared<Transfer>();
    transfer->host = writable(a.storage());
    transfer->device = writable(on_device);
    transfer->block = block;
    transfer->transposed = a.row_major();
    transfer->spares_the_ring = !shape_.has_ring || (!copy && is_pinned(a.storage()));
    transfer->copy = copy;
    transfer->ready = ready;
    transfer->tiles = cut_into_tiles(block, std::min(std::max(share, shape_.least_tile), shape_.largest_tile));
    // Even a small transfer goes to every thread, so that those that are free get ahead with the next.
    return threads_.start(shape_.threads, [=, this](Index thread, device::Queue& queue) {
        if (transfer->claimed < transfer->tiles.size()) (this->*task)(*transfer, thread, queue);
    });
}

// A thread's first piece waits in the ring for its target to be free, which makes the ring one more buffer.
template <Scalar T>
void Copier<T>::upload_tiles(Transfer& transfer, Index thread, device::Queue& queue) {
    std::optional<Timeline::Span> span;
    const auto send = [&](HostMatrix<T> source, DeviceMatrix<T> target) {
        if (!span) {
            transfer.wait_until_ready();
            span.emplace(timeline_, "upload");
        }
        device::upload(queue, source, target);
    };
    std::array<device::Event, 2> slot_free;
    Index parity = 0;
    while (const Tile* tile = transfer.claim()) {
        const HostMatrix<T> source = transfer.host(tile->rows, tile->cols);
        const DeviceMatrix<T> target = counterpart(transfer, thread, *tile);
        if (transfer.is_direct(*tile)) {
            send(source, target);
        } else {
            for (const Tile& piece : slot_sized_pieces(source)) {
                const HostMatrix<T> staged = slot(thread, parity, piece);
                slot_free[parity].synchronize();
                transfer.copy ? transfer.copy(source(piece.rows, piece.cols), staged, tile->part)
                              : copy_on_host<T>(source(piece.rows, piece.cols), staged, tile->part);
                send(staged, target(piece.rows, piece.cols));
                slot_free[parity] = queue.record();
                parity = 1 - parity;
            }
        }
        if (transfer.transposed) device::copy(queue, Op::transpose, target, transfer.on_device(*tile));
    }
    queue.synchronize();  // within the span
}

template <Scalar T>
void Copier<T>::download_tiles(Transfer& transfer, Index thread, device::Queue& queue) {
    struct Delivery {
        device::Event arrived;
        HostMatrix<T> slot;
        HostMatrix<T> target;
        Part part = Part::all;
    };
    const bool large = transfer.host.rows * transfer.host.cols >= tuning::streamed_from_slots * shape_.slot;
    const auto deliver = [&](const Delivery& delivery) {
        if (delivery.target.empty()) return;
        delivery.arrived.synchronize();
        wrote_to_host_ = true;
        if (transfer.copy) return transfer.copy(delivery.slot, delivery.target, delivery.part);
        if (large && delivery.part == Part::all && delivery.target.rows < transfer.host.rows)
            return stream_columns(delivery.slot, delivery.target);
        copy_on_host<T>(delivery.slot, delivery.target, delivery.part);
    };

    transfer.wait_until_ready();
    const Timeline::Span span(timeline_, "download");
    Delivery pending;
    Index parity = 0;
    while (const Tile* tile = transfer.claim()) {
        const DeviceMatrix<T> source = counterpart(transfer, thread, *tile);
        const HostMatrix<T> target = transfer.host(tile->rows, tile->cols);
        if (transfer.transposed) device::copy(queue, Op::transpose, transfer.on_device(*tile), source);
        if (transfer.is_direct(*tile)) {
            wrote_to_host_ = true;
            device::download(queue, source, target);
            continue;
        }
        for (const Tile& piece : slot_sized_pieces(target)) {
            device::download(queue, source(piece.rows, piece.cols), slot(thread, parity, piece));
            deliver(std::exchange(
                pending, {queue.record(), slot(thread, parity, piece), target(piece.rows, piece.cols), tile->part}));
            parity = 1 - parity;
        }
    }
    deliver(pending);
    queue.synchronize();  // within the span
}

template <Scalar T>
std::vector<Tile> Copier<T>::slot_sized_pieces(HostMatrix<T> tile) const {
    return cut_into_tiles({tile.all_rows(), tile.all_cols()}, shape_.slot);
}

template <Scalar T>
HostMatrix<T> Copier<T>::slot(Index thread, Index parity, const Tile& piece) const {
    return as_column(ring_.column(2 * thread + parity)).packed(piece.rows.size(), piece.cols.size());
}

// The tile on the device, as the host has it.
template <Scalar T>
DeviceMatrix<T> Copier<T>::counterpart(const Transfer& transfer, Index thread, const Tile& tile) const {
    if (!transfer.transposed) return transfer.on_device(tile);
    return as_column(row_major_tiles_.column(thread)).packed(tile.rows.size(), tile.cols.size());
}

#define INSTANTIATE(T)        \
    template class Copier<T>; \
    template void copy_on_host(HostMatrix<const T>, HostMatrix<T>, Part);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
