#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/operand.hpp"
#include "core/steps.hpp"
#include "drivers/common/context.hpp"
#include "transfer/copier.hpp"

namespace tandem {

// The order in which a host matrix's columns reach the device. A driver factors the head while the others are on their
// way, and then brings each later slice up to date. Without a head there are no slices either.
struct Arrival {
    Index head = 0;
    std::vector<Range> later = {};
};

// Gives a driver the caller's matrix on the device. The driver says which columns it needs next and which blocks are
// finished. For a device matrix that costs nothing; for a host matrix it drives the copies, which overlap the work.
// T is const for an input.
template <typename T>
class Residency {
    using Element = std::remove_const_t<T>;

public:
    // `part` is what may be read of the caller's matrix.
    Residency(Context& context, Operand<T> a, Part part = Part::all)
        : context_(context), view_(a.on_device()), home_(a), part_(part) {
        if (a.space == Space::device || view_.empty()) return;
        view_ = copy_ = context.workspace.device_matrix<Element>(a.rows, a.cols);
        copier_.emplace(context.copy_threads, context.workspace, context.timeline,
                        Copier<Element>::for_matrix(context.resources, a, part));
    }

    // A block of a larger matrix, which is on the device already. Its owner sends home what is finished.
    using Owner = std::function<void(device::Queue&, Range rows, Range cols, Part)>;
    Residency(Context& context, DeviceMatrix<T> block, Owner owner)
        : context_(context), view_(block), owner_(std::move(owner)) {}

    // The same without an owner. Nothing goes home, so the host may still take over afterwards.
    Residency(Context& context, DeviceMatrix<T> block) : context_(context), view_(block), is_private_(true) {}

    // A failure may have stopped the downloads before their first write, and then the host can still take over.
    ~Residency() {
        downloads_.clear();
        if (copier_ && copier_->wrote_to_host()) context_.call.wrote_to_host_matrix = true;
    }

    DeviceMatrix<T> view() const { return view_; }

    // Whether the matrix is copied at all.
    bool is_copied() const { return copier_ || owner_; }

    // The caller's host matrix, which stays as it was until a block is finished.
    std::optional<Operand<const Element>> original() const {
        if (!copier_) return {};
        return home_;
    }

    // Starts the upload, if the matrix is large enough for a head of whole blocks, and no need has started it.
    Arrival send_in_slices(Index block) {
        constexpr Index slices = tuning::upload_slices;
        const Index head = std::min(view_.rows, view_.cols) / slices / block * block;
        if (!copier_ || head == 0 || !uploads_.empty()) return {};
        Arrival arrival{head, blocks({head, view_.cols}, round_up(ceil_div(view_.cols - head, slices - 1), block))};
        send({0, head});
        for (const Range slice : arrival.later) send(slice);
        return arrival;
    }

    // Blocks until the columns before `end` are on the device. The first call also sends the others on their way.
    void need_columns_before(Index end) {
        if (!copier_) return;
        if (uploads_.empty()) {
            send({0, end});
            send({end, view_.cols});
        }
        for (Upload& upload : uploads_) {
            if (upload.cols.begin < end) upload.copy.wait();
        }
    }

    void need_all() { need_columns_before(view_.cols); }

    // The block has its final value once `queue` has done what it holds now. A triangle is that of a square on the
    // diagonal.
    void finished(device::Queue& queue, Range rows, Range cols, Part part = Part::all) {
        static_assert(!std::is_const_v<T>);
        if (!is_private_) context_.workspace.seal();
        if (!is_copied() || rows.empty() || cols.empty()) return;
        if (owner_) return owner_(queue, rows, cols, part);
        const device::Event ready = queue.record();
        downloads_.push_back(copier_->download(view_(rows, cols), home_, {rows, cols, part}, ready));
    }

    void finished(device::Queue& queue) { finished(queue, view_.all_rows(), view_.all_cols()); }

    // Blocks until the finished blocks are home.
    void flush() {
        for (PendingCopy& download : downloads_) download.wait();
    }

private:
    struct Upload {
        Range cols;
        PendingCopy copy;
    };

    void send(Range cols) {
        uploads_.push_back({cols, copier_->upload(home_, {copy_.all_rows(), cols, part_}, copy_.columns(cols))});
    }

    Context& context_;
    DeviceMatrix<T> view_;
    Operand<T> home_;
    Part part_ = Part::all;
    DeviceMatrix<Element> copy_;  // of a host matrix
    Owner owner_;
    bool is_private_ = false;
    std::optional<Copier<Element>> copier_;
    std::deque<Upload> uploads_;
    std::deque<PendingCopy> downloads_;
};

}  // namespace tandem
