// The groups of threads that device/tridiagonal/arithmetic.hpp describes, each as one thread.
#pragma once

#include <algorithm>
#include <type_traits>

namespace tandem::simulator {

// Works backwards, which exposes a task that leans on an earlier one.
struct SerialBlock {
    void for_each(int count, auto work) const {
        for (int i = count - 1; i >= 0; --i) work(i);
    }

    bool any(int count, auto test) const {
        bool found = false;
        for_each(count, [&](int i) { found |= test(i); });
        return found;
    }

    auto maximum(int count, auto value) const {
        decltype(value(0)) largest = 0;
        for_each(count, [&](int i) { largest = std::max(largest, value(i)); });
        return largest;
    }

    // In pairs, as a block of threads adds.
    template <typename Value>
    std::invoke_result_t<Value, int> sum(int count, Value value, int first = 0) const {
        if (count <= 1) return count == 1 ? value(first) : std::invoke_result_t<Value, int>{};
        return sum(count / 2, value, first) + sum(count - count / 2, value, first + count / 2);
    }

    auto enumerate(int count, auto weigh, auto work) const {
        decltype(weigh(0)) total{};
        for (int i = 0; i < count; ++i) {
            const auto weight = weigh(i);
            work(i, total);
            total = total + weight;
        }
        return total;
    }
};

struct OneLane {
    int first() const { return 0; }
    int stride() const { return 1; }
    auto sum(auto value) const { return value; }
    auto product(auto value) const { return value; }
};

}  // namespace tandem::simulator
