#pragma once

#include "core/matrix.hpp"

namespace tandem {

// A matrix as the caller passed it. T is const for an input.
template <typename T>
struct Operand {
    T* data = nullptr;
    Index rows = 0;
    Index cols = 0;
    Index ld = 1;
    Layout layout = Layout::column_major;
    Space space = Space::host;

    constexpr operator Operand<const T>() const { return {data, rows, cols, ld, layout, space}; }

    constexpr bool row_major() const { return layout == Layout::row_major; }

    // Host memory read in column-major order: the matrix itself, or the transpose of a row-major one.
    constexpr HostMatrix<T> storage() const {
        return row_major() ? HostMatrix<T>{data, cols, rows, ld} : HostMatrix<T>{data, rows, cols, ld};
    }

    constexpr DeviceMatrix<T> on_device() const { return {data, rows, cols, ld}; }

    // The same memory in the other layout. Only a host matrix can be row-major.
    constexpr Operand transposed() const {
        return {data, cols, rows, ld, row_major() ? Layout::column_major : Layout::row_major, space};
    }

    constexpr Operand operator()(Range i, Range j) const {
        const Index offset = row_major() ? i.begin * ld + j.begin : i.begin + j.begin * ld;
        return {data + offset, i.size(), j.size(), ld, layout, space};
    }
};

template <typename T, Space space>
constexpr Operand<T> as_operand(Matrix<T, space> a) {
    return {a.data, a.rows, a.cols, a.ld, Layout::column_major, space};
}

// For a host matrix. Counted from 1, and 0 if there is none.
template <typename T>
int first_zero_on_diagonal(Operand<T> a) {
    for (Index i = 0; i < std::min(a.rows, a.cols); ++i) {
        if (a.storage()(i, i) == T{0}) return static_cast<int>(i + 1);
    }
    return 0;
}

template <typename T>
using OperandIn = Same<Operand<const T>>;

}  // namespace tandem
