#include "schedule.hpp"

#include <algorithm>
#include <utility>

namespace tandem::simulator {

StreamId Schedule::open() {
    std::erase_if(streams_, [](const auto& entry) { return entry.second.closed && entry.second.pending.empty(); });
    streams_.try_emplace(++latest_id_);
    return latest_id_;
}

void Schedule::close(StreamId id) { streams_.at(id).closed = true; }

Race Schedule::find_race(StreamId id, const Task& task) const {
    const Clock& after = streams_.at(id).after;
    for (const auto& [other_id, other] : streams_) {
        if (other_id == id || other.pending.empty()) continue;
        const auto seen = after.find(other_id);
        const Index ordered = seen == after.end() ? 0 : std::max<Index>(seen->second - other.finished, 0);
        for (auto rival = other.pending.begin() + ordered; rival != other.pending.end(); ++rival) {
            for (const Access& theirs : rival->accesses) {
                for (const Access& ours : task.accesses) {
                    if (conflict(ours, theirs)) return {&ours, &*rival, &theirs, other_id};
                }
            }
        }
    }
    return {};
}

void Schedule::append(StreamId id, Task task) {
    Stream& stream = streams_.at(id);
    task.after = stream.after;
    stream.pending.push_back(std::move(task));
}

Clock Schedule::now(StreamId id) const {
    const Stream& stream = streams_.at(id);
    Clock moment = stream.after;
    moment[id] = stream.length();
    return moment;
}

void Schedule::wait_for(StreamId id, const Clock& moment) {
    Clock& after = streams_.at(id).after;
    for (const auto& [other, count] : moment) after[other] = std::max(after[other], count);
    std::erase_if(after, [&](const auto& entry) { return entry.first == id || has_run(entry.first, entry.second); });
}

Clock Schedule::last_use(const Region& region) const {
    const auto inside = [&](const Access& access) { return overlap(access.region, region); };
    Clock moment;
    for (const auto& [id, stream] : streams_) {
        Index count = stream.finished;
        for (const Task& task : stream.pending) {
            ++count;
            if (std::any_of(task.accesses.begin(), task.accesses.end(), inside)) moment[id] = count;
        }
    }
    return moment;
}

Clock Schedule::after_any_task(std::uint64_t bits) const {
    auto rank = static_cast<Index>(bits % pending());
    auto stream = streams_.begin();
    for (; rank >= std::ssize(stream->second.pending); ++stream) rank -= std::ssize(stream->second.pending);
    return {{stream->first, stream->second.finished + rank + 1}};
}

std::exception_ptr Schedule::run(const Clock& moment) {
    std::exception_ptr failure;
    run(moment, failure);
    return failure;
}

// A task waits only for tasks queued before it, so the recursion enters each stream at most once.
void Schedule::run(const Clock& moment, std::exception_ptr& failure) {
    for (const auto& [id, count] : moment) {
        while (!has_run(id, count)) {
            Stream& stream = streams_.at(id);
            const Task task = std::move(stream.pending.front());
            stream.pending.pop_front();
            ++stream.finished;
            run(task.after, failure);
            if (task.fatal) drop_everything();
            if (lost_) return;
            try {
                task.work();
            } catch (...) {
                if (!failure) failure = std::current_exception();
            }
        }
    }
}

bool Schedule::has_run(StreamId id, Index count) const {
    const auto stream = streams_.find(id);
    return stream == streams_.end() || stream->second.finished >= count;
}

void Schedule::drop_everything() {
    for (auto& [id, stream] : streams_) {
        stream.finished = stream.length();
        stream.pending.clear();
    }
    lost_ = true;
}

std::size_t Schedule::pending() const {
    std::size_t count = 0;
    for (const auto& [id, stream] : streams_) count += stream.pending.size();
    return count;
}

}  // namespace tandem::simulator
