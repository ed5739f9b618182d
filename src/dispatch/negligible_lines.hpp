// A line of the log takes far longer than a negligible call, and a program may make millions. So `tandem run --report`
// limits those lines in its file.
#pragma once

#include <atomic>
#include <limits>

#include "core/log.hpp"

namespace tandem::dispatch {

class NegligibleLines {
public:
    static void limit(Index lines) noexcept { left_ = lines; }

    static bool are_wanted(const Settings& settings) {
        return settings.log || (!settings.log_file.empty() && left_ > 0);
    }

    // Whether one more may be written.
    static bool take(const Settings& settings) {
        if (!are_wanted(settings)) return false;
        if (!settings.log && --left_ == 0)
            log_line(settings, "note: There were too many tiny calls to count them all.");
        return true;
    }

private:
    static inline std::atomic<Index> left_ = std::numeric_limits<Index>::max();
};

}  // namespace tandem::dispatch
