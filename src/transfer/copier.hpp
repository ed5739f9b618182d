// Moves blocks of host matrices, in either layout, to and from column-major device matrices, in the background.
//
// A block is cut into tiles, which the copy threads claim one by one. Pinned memory is copied directly. Other memory
// passes through a pinned ring with two slots for each thread, so that a thread copies one piece while the bus carries
// another. A row-major tile crosses the bus as it lies, and is transposed on the device. It may span several slots,
// since a stream loses time whenever it passes between the copy engine and a kernel.
#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "core/operand.hpp"
#include "core/tuning.hpp"
#include "device/queue.hpp"
#include "transfer/copy_threads.hpp"
#include "transfer/tiles.hpp"
#include "transfer/timeline.hpp"
#include "transfer/workspace.hpp"

namespace tandem {

template <Scalar T>
class Copier {
public:
    // Sizes are in elements.
    struct Shape {
        Index threads;
        Index slot;
        Index largest_tile;
        Index least_tile;  // down to which a small block is shared among the threads
        bool has_ring;
        bool transposes;  // row-major tiles
    };

    // For the blocks of one matrix. `part` is what they may hold of it.
    static Shape for_matrix(const Resources& resources, Operand<const T> a, Part part = Part::all);

    // For blocks of about `size` elements, from any matrix. Row-major ones take up to `transpose_bytes` on the device.
    static Shape for_blocks(const Resources& resources, Index size, Index transpose_bytes = 0);

    // Takes the place of the plain copy between a slot and the host matrix. A triangle is that of a square.
    using HostCopy = std::function<void(HostMatrix<const T> source, HostMatrix<T> target, Part part)>;

    // Takes all the memory and threads that it will need. It must outlive the copies that it starts.
    Copier(CopyThreads& copy_threads, Workspace& workspace, Timeline& timeline, const Shape& shape);

    // The device matrix has the block's size, and is not touched before `ready`. Outside the block's triangle, an
    // upload leaves it undefined. Threads take their jobs in order, so one that is not ready holds up the later ones.
    [[nodiscard]] PendingCopy upload(Operand<const T> a, const Tile& block, DeviceMatrix<T> target,
                                     const device::Event& ready = {}, const HostCopy& copy = {});
    [[nodiscard]] PendingCopy download(DeviceMatrix<const T> source, Operand<T> a, const Tile& block,
                                       const device::Event& ready = {}, const HostCopy& copy = {});

    // Whether a download has begun to change host memory.
    bool wrote_to_host() const { return wrote_to_host_; }

    Index threads() const { return shape_.threads; }

private:
    struct Transfer;

    using Task = void (Copier::*)(Transfer&, Index thread, device::Queue&);
    PendingCopy start(Task task, Operand<const T> a, Tile block, DeviceMatrix<const T> on_device,
                      const device::Event& ready, const HostCopy& copy);

    void upload_tiles(Transfer& transfer, Index thread, device::Queue& queue);
    void download_tiles(Transfer& transfer, Index thread, device::Queue& queue);

    std::vector<Tile> slot_sized_pieces(HostMatrix<T> tile) const;
    HostMatrix<T> slot(Index thread, Index parity, const Tile& piece) const;
    DeviceMatrix<T> counterpart(const Transfer& transfer, Index thread, const Tile& tile) const;

    CopyThreads& threads_;
    Timeline& timeline_;
    Shape shape_;
    HostMatrix<T> ring_;               // a slot in each column
    DeviceMatrix<T> row_major_tiles_;  // a column for each thread, where row-major tiles wait for their transposition
    std::atomic<bool> wrote_to_host_ = false;
};

// The plain HostCopy.
template <Scalar T>
void copy_on_host(HostMatrix<const T> source, HostMatrix<T> target, Part part);

}  // namespace tandem
