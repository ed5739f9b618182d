// The device's view of a host matrix that is too large for it: one slab of columns at a time, past which the factors
// of the earlier columns stream in narrow panels (D'Azevedo and Dongarra, 2000).
//
// Each streamed element serves two flops or more for each column of the slab. So the slab gets all the memory that is
// left, and only the panels have a second buffer: two slabs in turn would double the traffic that they are to hide.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <vector>

#include "core/error.hpp"
#include "core/steps.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/plan.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/utilities.hpp"
#include "transfer/copier.hpp"

namespace tandem::out_of_core {

// The same memory as the transposed matrix.
template <typename T>
Operand<T> transposed(Operand<T> a) {
    return {a.data, a.cols, a.rows, a.ld, a.row_major() ? Layout::column_major : Layout::row_major};
}

// Updates run on the bulk queue, so that the kernels that transpose row-major tiles go ahead of them.
template <Scalar T>
class Slabs {
public:
    // For matrices of `rows` rows. Make it after all other workspace.
    Slabs(Context& context, const SlabPlan& plan, Index rows, bool any_row_major)
        : context_(context),
          plan_(plan),
          copier_(
              context.copy_threads, context.workspace, context.timeline,
              Copier<T>::for_blocks(context.resources, rows * plan_.width, any_row_major ? plan_.transpose_bytes : 0)),
          buffers_{context.workspace.device_matrix<T>(rows, plan_.panel),
                   context.workspace.device_matrix<T>(rows, plan_.panel)},
          memory_(take_the_rest(rows)) {}

    // A failure may have stopped the downloads before their first write, and then the host can still take over.
    ~Slabs() {
        downloads_.clear();
        if (copier_.wrote_to_host()) context_.call.wrote_to_host_matrix = true;
    }

    // The columns of the factors that stream past the slab at once.
    Index panel_width() const { return plan_.panel; }

    // Slabs of full height. The narrow one comes first, since every later slab reads all those before it.
    std::vector<Range> cut(Index cols) const {
        if (cols <= memory_.cols) return {{0, cols}};
        const Index width = aligned(memory_.cols);
        const Index first = round_up((cols - 1) % width + 1, grain(width));
        std::vector<Range> slabs = blocks({first, cols}, width);
        slabs.insert(slabs.begin(), {0, first});
        return slabs;
    }

    // The most columns, up to `limit`, in a slab of fewer rows.
    Index widest(Index rows, Index limit) const {
        return aligned(std::min(limit, memory_.ld * memory_.cols / ld(rows)));
    }

    // Replaces the slab, once the last one is home. With `lower`, nothing is read above the block's diagonal.
    DeviceMatrix<T> load(Operand<T> block, Part part = Part::all) {
        flush();
        home_ = block;
        slab_ = memory_.packed(ld(block.rows), block.cols).corner(block.rows, block.cols);
        copier_.upload(block, {slab_.all_rows(), slab_.all_cols(), part}, slab_).wait();
        return slab_;
    }

    // Calls apply(tile, its copy on the device) for each panel of A in turn, while the next one is on its way. The
    // tiles with a triangle hold a square on A's diagonal. `apply` gives its work to the bulk queue.
    void stream(Operand<const T> a, const std::vector<Tile>& panels,
                const std::function<void(const Tile&, DeviceMatrix<T>)>& apply) {
        const auto copy_of = [&](std::size_t i) {
            return buffers_.at(i % 2).corner(panels[i].rows.size(), panels[i].cols.size());
        };
        std::deque<PendingCopy> uploads;
        const auto fetch = [&](std::size_t i) {
            if (i < panels.size()) uploads.push_back(copier_.upload(a, panels[i], copy_of(i), context_.bulk.record()));
        };
        fetch(0);
        fetch(1);
        for (std::size_t i = 0; i < panels.size(); ++i) {
            uploads.front().wait();
            uploads.pop_front();
            {
                const Phase phase(context_, context_.bulk, "streamed update");
                apply(panels[i], copy_of(i));
            }
            fetch(i + 2);
        }
    }

    // As in Residency, for a block of the slab.
    void finished(device::Queue& queue, Range rows, Range cols, Part part = Part::all) {
        context_.workspace.seal();
        downloads_.push_back(copier_.download(slab_(rows, cols), home_, {rows, cols, part}, queue.record()));
    }

    void finished(device::Queue& queue) { finished(queue, slab_.all_rows(), slab_.all_cols()); }

    // Hands these rows of the slab to an in-core driver, which sends them home as it finishes them.
    Residency<T> lend(Range rows) {
        context_.urgent.wait_for(context_.bulk);
        return {context_, slab_(rows, slab_.all_cols()),
                [this, top = rows.begin](device::Queue& queue, Range i, Range j, Part part) {
                    finished(queue, {top + i.begin, top + i.end}, j, part);
                }};
    }

    // Blocks until the queues are idle and the finished blocks are home.
    void flush() {
        for (PendingCopy& download : downloads_) download.wait();
        downloads_.clear();
        context_.join();
    }

    // Lets the copy threads share jobs 0 to count - 1, on host memory.
    void on_host(Index count, const std::function<void(Index)>& job) {
        flush();
        std::atomic<Index> claimed = 0;
        const auto work = [&](Index, device::Queue&) {
            for (Index next = claimed++; next < count; next = claimed++) job(next);
        };
        context_.copy_threads.start(copier_.threads(), work).wait();
    }

private:
    static Index grain(Index width) { return width >= tuning::aligned_slabs_from ? tuning::slab_alignment : 1; }
    static Index aligned(Index width) { return width - width % grain(width); }

    Index ld(Index rows) const { return rows + (memory_.ld - memory_.rows); }

    // The pool rounds sizes up, and other calls share the cap, so a slightly narrower slab may have to do.
    DeviceMatrix<T> take_the_rest(Index rows) const {
        const std::size_t left = plan_.bytes - std::min(plan_.bytes, context_.workspace.device_bytes());
        const Index wanted = std::clamp<Index>(aligned(static_cast<Index>(left / sizeof(T)) / rows), 1, plan_.width);
        for (Index width = wanted;; width = aligned(width - ceil_div(width, tuning::slab_shrink_divisor))) {
            try {
                return context_.workspace.device_matrix<T>(rows, width);
            } catch (const Error& error) {
                if (error.code() != TANDEM_ERROR_DEVICE_MEMORY || width <= ceil_div(wanted, 3)) throw;
            }
        }
    }

    Context& context_;
    SlabPlan plan_;
    Copier<T> copier_;
    std::array<DeviceMatrix<T>, 2> buffers_;  // for panels, in turn
    DeviceMatrix<T> memory_;
    DeviceMatrix<T> slab_;
    Operand<T> home_;  // the slab's place on the host
    std::deque<PendingCopy> downloads_;
};

}  // namespace tandem::out_of_core
