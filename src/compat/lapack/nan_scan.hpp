// LAPACKE's scan for NaN, on several threads: alone it would take longer than the GPU's factorization.
#pragma once

#include <algorithm>
#include <cmath>
#include <future>
#include <thread>
#include <vector>

#include "core/matrix.hpp"

namespace tandem::compat {

// Looks at every `step`-th column from `first`.
template <Scalar T>
bool columns_have_nan(HostMatrix<const T> a, Part part, Index first, Index step) {
    const auto is_nan = [](T x) { return std::isnan(std::real(x)) || std::isnan(std::imag(x)); };
    for (Index j = first; j < a.cols; j += step) {
        const Range rows{part == Part::lower ? std::min(j, a.rows) : 0,
                         part == Part::upper ? std::min(j + 1, a.rows) : a.rows};
        if (std::any_of(&a(rows.begin, j), &a(rows.end, j), is_nan)) return true;
    }
    return false;
}

template <Scalar T>
bool has_nan(HostMatrix<const T> a, Part part) {
    constexpr Index elements_worth_a_thread = Index{1} << 19;
    constexpr Index most_threads = 16;
    if (a.data == nullptr || a.empty()) return false;
    Index threads = std::min({a.rows * a.cols / elements_worth_a_thread, a.cols, most_threads});
    if (threads <= 1) return columns_have_nan(a, part, 0, 1);
    threads = std::clamp<Index>(std::thread::hardware_concurrency(), 1, threads);
    std::vector<std::future<bool>> shares;  // a share that gets no thread is scanned when it is asked for
    shares.reserve(threads);
    for (Index first = 0; first < threads; ++first)
        shares.push_back(std::async(columns_have_nan<T>, a, part, first, threads));
    return std::ranges::any_of(shares, [](std::future<bool>& share) { return share.get(); });
}

}  // namespace tandem::compat
