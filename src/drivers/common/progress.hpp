#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "core/tuning.hpp"
#include "device/queue.hpp"

namespace tandem {

// Tells a listener, on the calling thread, what share of a call's arithmetic is done. The drivers queue their work far
// ahead, so they leave marks in it and wait for one that is a few marks old: the device never runs dry.
class Progress {
public:
    Progress() = default;  // has no listener, and costs nothing
    Progress(std::function<void(double)> listener, double flops) : listener_(std::move(listener)), total_(flops) {}

    // `queue` has just got the work of a matrix product with these sizes.
    void add(device::Queue& queue, Index rows, Index cols, Index depth) {
        if (!listener_) return;
        queued_ += 2 * static_cast<double>(rows) * static_cast<double>(cols) * static_cast<double>(depth) / total_;
        if (queued_ < marked_ + tuning::progress_step || queued_ >= 1) return;  // only the call's end reports 1
        marked_ = queued_;
        std::ranges::rotate(marks_, marks_.begin() + 1);
        const Mark oldest = std::exchange(marks_.back(), {queue.record(), marked_});
        oldest.passed.synchronize();
        listener_(oldest.share);
    }

private:
    struct Mark {
        device::Event passed;
        double share = 0;
    };

    std::function<void(double)> listener_;
    double total_ = 0;
    double queued_ = 0;
    double marked_ = 0;
    std::array<Mark, tuning::progress_lag> marks_ = {};
};

}  // namespace tandem
