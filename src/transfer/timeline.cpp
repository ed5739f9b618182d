#include "transfer/timeline.hpp"

#include <algorithm>
#include <exception>

#include "device/trace.hpp"

namespace tandem {

Timeline::Span::Span(Timeline& timeline, const char* name, device::Queue* queue)
    : timeline_(timeline), queue_(queue), time_{name, 0, 0} {
    if (timeline_.started()) {
        time_.begin = timeline_.now();
        if (queue_ != nullptr) begin_ = queue_->record_time();
    }
    device::open_range(name);
}

Timeline::Span::~Span() {
    device::close_range();
    if (!timeline_.started()) return;
    try {
        time_.end = timeline_.now();
        const Entry entry{time_, begin_, queue_ != nullptr ? queue_->record_time() : device::Event()};
        const std::lock_guard lock(timeline_.mutex_);
        timeline_.entries_.push_back(entry);
    } catch (const std::exception&) {  // the call's next use of a lost device reports it
    }
}

void Timeline::start(device::Queue& queue) {
    origin_ = queue.record_time();
    origin_.synchronize();
    host_origin_ = Clock::now();
}

std::vector<PhaseTime> Timeline::times() const {
    std::vector<PhaseTime> all;
    all.reserve(entries_.size());
    for (const auto& [time, begin, end] : entries_) {
        const bool queued = end.state() != nullptr;
        all.push_back(queued ? PhaseTime{time.name, begin.seconds_since(origin_), end.seconds_since(origin_)} : time);
    }
    std::ranges::stable_sort(all, {}, &PhaseTime::begin);
    return all;
}

}  // namespace tandem
