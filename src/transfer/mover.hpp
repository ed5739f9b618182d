// Moves blocks of a host matrix, in either layout, to and from a column-major device matrix, in the background.
//
// A block is cut into tiles, which the crew's lanes claim one by one. Pinned memory is copied directly. Other memory
// passes through a pinned ring with two slots for each lane, so that a thread copies one piece while the bus carries
// another. A row-major tile crosses the bus as it lies, and is transposed on the device. It spans several slots, since
// a stream loses time whenever it passes between the copy engine and a kernel.
#pragma once

#include <atomic>
#include <vector>

#include "core/operand.hpp"
#include "core/tuning.hpp"
#include "device/queue.hpp"
#include "transfer/crew.hpp"
#include "transfer/tiles.hpp"
#include "transfer/timeline.hpp"
#include "transfer/workspace.hpp"

namespace tandem {

template <Scalar T>
class Mover {
public:
    // Takes all the memory and threads that it will need. `part` is what uploads may read of `host`.
    Mover(Crew& crew, Workspace& workspace, const Plan& plan, Operand<T> host, DeviceMatrix<T> device,
          Part part = Part::all);
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;

    // Later copies appear there as the phases "upload" and "download".
    void report_to(Timeline& timeline) { timeline_ = &timeline; }

    // The mover must outlive its tickets. A triangle is uploaded whole. Only a mover of a triangle can download one,
    // from a square on the diagonal.
    [[nodiscard]] Ticket upload(Range rows, Range cols);
    [[nodiscard]] Ticket download(Range rows, Range cols, const device::Event& ready = {}, Part part = Part::all);

    // Whether a download has begun to change the host matrix.
    bool wrote_to_host() const { return wrote_to_host_; }

private:
    struct Batch;

    using Task = void (Mover::*)(Batch&, Index lane, device::Queue&) const;
    Ticket start(Task task, Range rows, Range cols, Part part, const device::Event& ready);

    void upload_tiles(Batch& batch, Index lane, device::Queue& queue) const;
    void download_tiles(Batch& batch, Index lane, device::Queue& queue) const;

    std::vector<Tile> slot_sized_pieces(HostMatrix<T> block) const;
    HostMatrix<T> slot(Index lane, Index turn, const Tile& piece) const;
    DeviceMatrix<T> counterpart(Index lane, const Tile& tile) const;  // the tile on the device, as the host has it

    Crew& crew_;
    Timeline* timeline_ = nullptr;
    HostMatrix<T> storage_;  // tiles are cut in its coordinates
    DeviceMatrix<T> device_;
    Part part_;
    bool transposed_;
    bool pinned_;
    Index capacity_;  // of a tile
    Index lanes_;
    mutable std::atomic<bool> wrote_to_host_ = false;
    HostMatrix<T> ring_;       // a slot in each column
    DeviceMatrix<T> turning_;  // a column for each lane, where row-major tiles wait for their transposition
};

}  // namespace tandem
