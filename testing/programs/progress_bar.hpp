#pragma once

#include <tandem/tandem.h>
#include <unistd.h>

#include <iostream>
#include <string>

namespace tandem::programs {

// While it lives, this thread's long calls draw a bar on stderr, if that is a terminal. The bar leaves no trace.
class ProgressBar {
public:
    ProgressBar() {
        if (isatty(STDERR_FILENO) != 0) tandem_set_progress(draw, this);
    }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        tandem_set_progress(nullptr, nullptr);
        show("");  // after a call that failed
    }

private:
    static void draw(const char* routine, double fraction, void* bar) {
        constexpr std::size_t width = 40;
        const auto filled = static_cast<std::size_t>(fraction * width);
        const std::string line = routine + (" [" + std::string(filled, '#')) + std::string(width - filled, '.') + "] " +
                                 std::to_string(static_cast<int>(100 * fraction)) + '%';
        static_cast<ProgressBar*>(bar)->show(fraction < 1 ? line : "");
    }

    // The cursor goes back to the start of the line.
    void show(const std::string& line) {
        const std::string erasure(shown_ > line.size() ? shown_ - line.size() : 0, ' ');
        if (shown_ > 0 || !line.empty()) std::cerr << line + erasure + '\r';
        shown_ = line.size();
    }

    std::size_t shown_ = 0;
};

}  // namespace tandem::programs
