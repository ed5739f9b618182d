#pragma once

#include <functional>

namespace tandem::dispatch {

// The host's LAPACK may call the drop-in's exports. While it works for us, such calls go straight back to it. The mark
// is a place on the stack, because a signal's handler may jump out of a call and leave it set. Each of Tandem's
// libraries has a mark of its own.
class Inside {
public:
    explicit Inside(const void* frame) : outer_(holds_at(frame) ? mark : nullptr) { mark = frame; }
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;
    ~Inside() { mark = outer_; }

    static bool holds_at(const void* frame) { return std::less()(frame, mark); }

private:
    static inline thread_local const void* mark = nullptr;
    const void* outer_;
};

}  // namespace tandem::dispatch
