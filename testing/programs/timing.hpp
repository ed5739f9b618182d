#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <vector>

namespace tandem::programs {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

template <typename Work>
double wall_ms(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    if (values.empty()) return no_value;
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Whether a slow first run leaves the median among the warm ones.
inline bool median_hides_first_run(int runs) { return runs >= 3; }

// `amount` a second, in billions.
inline double giga_rate(double amount, double ms) { return amount / ms / 1e6; }

}  // namespace tandem::programs
