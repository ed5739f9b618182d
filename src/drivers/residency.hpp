#pragma once

#include <deque>
#include <optional>
#include <type_traits>

#include "core/operand.hpp"
#include "drivers/context.hpp"
#include "transfer/mover.hpp"

namespace tandem {

// Gives a driver the caller's matrix on the device. The driver says which columns it needs next and which blocks are
// finished. For a device matrix that costs nothing; for a host matrix it drives the copies, which overlap the work.
// T is const for an input.
template <typename T>
class Residency {
    using Element = std::remove_const_t<T>;

public:
    // `part` is what may be read of the caller's matrix.
    Residency(Context& context, Operand<T> a, Part part = Part::all) : call_(context.call), view_(a.on_device()) {
        if (a.space == Space::device || view_.empty()) return;
        const DeviceMatrix<Element> copy = context.workspace.device_matrix<Element>(a.rows, a.cols);
        // An input is never finished(), so the mover never writes to it.
        const Operand<Element> host{const_cast<Element*>(a.data), a.rows, a.cols, a.ld, a.layout};
        mover_.emplace(context.crew, context.workspace, context.plan, host, copy, part);
        mover_->report_to(context.timeline);
        view_ = copy;
    }

    // A failure may have stopped the downloads before their first write, and then the host can still take over.
    ~Residency() {
        downloads_.clear();
        if (mover_ && mover_->wrote_to_host()) call_.wrote_to_host_matrix = true;
    }

    DeviceMatrix<T> view() const { return view_; }

    // Whether the matrix is copied at all.
    bool travels() const { return mover_.has_value(); }

    // Blocks until the columns before `end` are on the device. The first call also sends the others on their way.
    void need_columns_before(Index end) {
        if (!mover_) return;
        if (!first_) {
            first_end_ = end;
            first_.emplace(mover_->upload(view_.all_rows(), {0, end}));
            others_.emplace(mover_->upload(view_.all_rows(), {end, view_.cols}));
        }
        first_->wait();
        if (end > first_end_) others_->wait();
    }

    void need_all() { need_columns_before(view_.cols); }

    // The block has its final value once `queue` has done what it holds now.
    void finished(device::Queue& queue, Range rows, Range cols) {
        static_assert(!std::is_const_v<T>);
        if (!mover_) return;
        const device::Event ready = queue.record();
        downloads_.push_back(mover_->download(rows, cols, ready));
    }

    void finished(device::Queue& queue) { finished(queue, view_.all_rows(), view_.all_cols()); }

    // Blocks until the finished blocks are home.
    void flush() {
        for (Ticket& download : downloads_) download.wait();
    }

private:
    Call& call_;
    DeviceMatrix<T> view_;
    std::optional<Mover<Element>> mover_;
    Index first_end_ = 0;
    std::optional<Ticket> first_;
    std::optional<Ticket> others_;
    std::deque<Ticket> downloads_;
};

}  // namespace tandem
