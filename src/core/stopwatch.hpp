#pragma once

#include <chrono>

namespace tandem {

// Adds its lifetime to a total. Times are reported; no decision depends on them.
class Stopwatch {
public:
    explicit Stopwatch(double& total_seconds) : total_(total_seconds) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() { total_ += std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;

    double& total_;
    Clock::time_point start_ = Clock::now();
};

double seconds_of(const auto& work) {
    double seconds = 0;
    {
        const Stopwatch watch(seconds);
        work();
    }
    return seconds;
}

}  // namespace tandem
