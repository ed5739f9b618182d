// What NumPy hands to the inner loop of a generalized ufunc: a stack of problems of one size.
#pragma once

#include <algorithm>
#include <array>
#include <cfenv>
#include <cstdint>

#include "core/operand.hpp"

namespace tandem::numpy {

// `sizes` has the number of problems, and then each core dimension. `steps` has each operand's distance to the next
// problem, and then the strides of each operand's core dimensions, all in bytes.
using Loop = void (*)(char** data, const std::intptr_t* sizes, const std::intptr_t* steps, void* extra);

// NumPy learns of a failure from the invalid flag, and turns the other floating-point flags into warnings.
int flags_raised_by(const auto& work) {
    std::feclearexcept(FE_ALL_EXCEPT);
    work();
    return std::fetestexcept(FE_ALL_EXCEPT);
}

// NumPy's own loop, and the counts that its signature gives.
struct OwnLoop {
    static constexpr int most_operands = 7;
    static constexpr int most_dimensions = 4;

    Loop loop = nullptr;
    int operands = 0;
    int dimensions = 0;
};

struct Stack {
    Index count() const { return sizes[0]; }
    char* address(int operand, Index problem) const { return data[operand] + problem * steps[operand]; }

    // Returns the flags that it raised.
    int run_own_loop(Range problems) const {
        std::array<char*, OwnLoop::most_operands> first{};
        std::array<std::intptr_t, 1 + OwnLoop::most_dimensions> fewer{problems.size()};
        for (int operand = 0; operand < own.operands; ++operand) first[operand] = address(operand, problems.begin);
        std::copy_n(sizes + 1, own.dimensions, fewer.begin() + 1);
        return flags_raised_by([&] { own.loop(first.data(), fewer.data(), steps, extra); });
    }

    const OwnLoop& own;
    char** data;
    const std::intptr_t* sizes;
    const std::intptr_t* steps;
    void* extra;
};

// Reads one problem of a stack. Each function stands for the next operand, so call them in the signature's order.
class Operands {
public:
    Operands(const Stack& stack, Index problem)
        : stack_(stack), problem_(problem), strides_(stack.steps + stack.own.operands) {}

    // In the order of their first mention in the signature.
    Index dimension(int position) const { return stack_.sizes[1 + position]; }

    template <typename T>
    T* scalar() {
        return reinterpret_cast<T*>(stack_.address(next_++, problem_));
    }

    template <typename T>
    T* vector(Index size) {
        if (*strides_++ != sizeof(T) && size > 1) fits_lapack_ = false;
        return scalar<T>();
    }

    // A vector as a matrix, which may have gaps.
    template <typename T>
    Operand<T> column(Index rows) {
        return view<T>(rows, 1, *strides_++, 0);
    }

    template <typename T>
    Operand<T> matrix(Index rows, Index cols) {
        strides_ += 2;
        return view<T>(rows, cols, strides_[-2], strides_[-1]);
    }

    // Whether a layout and a leading dimension could describe each operand so far. If not, only their sizes hold.
    bool fits_lapack() const { return fits_lapack_; }

private:
    template <typename T>
    Operand<T> view(Index rows, Index cols, Index down, Index across) {
        // Zero unless the operand is `count` runs of `length` neighbours, which neither overlap nor go backwards.
        const auto ld_of_runs = [](Index length, Index within, Index count, Index between) -> Index {
            constexpr Index bytes = sizeof(T);
            if (length > 1 && within != bytes) return 0;
            if (count == 1) return length;
            return between % bytes == 0 && between / bytes >= length ? between / bytes : 0;
        };
        T* const data = scalar<T>();
        if (const Index ld = ld_of_runs(rows, down, cols, across)) return {data, rows, cols, ld, Layout::column_major};
        const Index ld = ld_of_runs(cols, across, rows, down);
        if (ld == 0) fits_lapack_ = false;
        return {data, rows, cols, ld, Layout::row_major};
    }

    const Stack& stack_;
    Index problem_;
    const std::intptr_t* strides_;
    int next_ = 0;
    bool fits_lapack_ = true;
};

}  // namespace tandem::numpy
