// Part of <tandem/tandem.hpp>: views, which own nothing and are passed by value.
#pragma once

#include <tandem/cpp/error.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>

namespace tandem {
inline namespace v1 {

using Index = std::int64_t;

// A cudaStream_t. Null is the default stream.
using Stream = CUstream_st*;

enum class Layout { row_major = TANDEM_ROW_MAJOR, col_major = TANDEM_COL_MAJOR };

enum class Op : char { none = 'N', transpose = 'T', adjoint = 'C' };
enum class Uplo : char { lower = 'L', upper = 'U' };
enum class Job : char { values = 'N', vectors = 'V' };
enum class Side : char { left = 'L', right = 'R' };

namespace detail {

template <class From, class To>
using IfConvertible = std::enable_if_t<std::is_convertible_v<From (*)[], To (*)[]>>;

template <class Container>
using ElementOf = std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>;

// Eigen's dense types, known by their members so that nothing here depends on Eigen.
template <class Container, class = void>
inline constexpr bool has_strides = false;
template <class Container>
inline constexpr bool has_strides<Container, std::void_t<decltype(std::declval<Container&>().innerStride())>> = true;

inline std::string shape(Index rows, Index cols) { return std::to_string(rows) + " x " + std::to_string(cols); }

// What host and device views share.
template <class T>
class Rectangle {
public:
    T* data() const noexcept { return data_; }
    Index rows() const noexcept { return rows_; }
    Index cols() const noexcept { return cols_; }
    Index ld() const noexcept { return ld_; }

protected:
    Rectangle() = default;
    Rectangle(const char* type, T* data, Index rows, Index cols, Index ld, Index least_ld)
        : data_(data), rows_(rows), cols_(cols), ld_(std::max<Index>(ld, 1)) {
        if (rows < 0 || cols < 0) reject(type, rows < 0 ? 2 : 3, "the size " + shape(rows, cols) + " is negative");
        if (ld < least_ld) {
            reject(type, 4, "ld is " + std::to_string(ld) + ", and must be at least " + std::to_string(least_ld));
        }
    }

    void require_block(Index row, Index col, Index rows, Index cols) const {
        if (row < 0 || col < 0 || rows < 0 || cols < 0 || rows > rows_ - row || cols > cols_ - col) {
            reject("block", 1,
                   shape(rows, cols) + " at (" + std::to_string(row) + ", " + std::to_string(col) +
                       ") lies outside a matrix of " + shape(rows_, cols_));
        }
    }

private:
    T* data_ = nullptr;
    Index rows_ = 0;
    Index cols_ = 0;
    Index ld_ = 1;
};

}  // namespace detail

// Adjacent elements: pivots, tau or eigenvalues. Converts from an array or any contiguous container.
template <class T>
class Span {
public:
    Span() = default;
    Span(T* data, Index size) : data_(data), size_(size) {}

    template <class Container, class = detail::IfConvertible<detail::ElementOf<Container>, T>>
    Span(Container&& container)  // NOLINT(bugprone-forwarding-reference-overload): it copies a Span correctly too
        : Span(std::data(container), static_cast<Index>(std::size(container))) {
        if constexpr (detail::has_strides<Container>) {
            const bool is_vector = container.rows() == 1 || container.cols() == 1;
            if (size_ > 1 &&
                !(is_vector && (container.rows() == 1 ? container.colStride() : container.rowStride()) == 1)) {
                detail::reject("Span", 1, "the elements must be those of one vector, and adjacent");
            }
        }
    }

    T* data() const noexcept { return data_; }
    Index size() const noexcept { return size_; }

private:
    T* data_ = nullptr;
    Index size_ = 0;
};

// A matrix in host memory. ld is the distance from one column to the next, or from row to row if row-major.
template <class T>
class MatrixView : public detail::Rectangle<T> {
public:
    MatrixView() = default;
    MatrixView(T* data, Index rows, Index cols, Layout layout = Layout::col_major)
        : MatrixView(data, rows, cols, layout == Layout::col_major ? rows : cols, layout) {}

    MatrixView(T* data, Index rows, Index cols, Index ld, Layout layout = Layout::col_major)
        : detail::Rectangle<T>("MatrixView", data, rows, cols, ld, layout == Layout::col_major ? rows : cols),
          layout_(layout) {}

    template <class U, class = detail::IfConvertible<U, T>>
    MatrixView(MatrixView<U> other)
        : MatrixView(other.data(), other.rows(), other.cols(), other.ld(), other.layout()) {}

    Layout layout() const noexcept { return layout_; }

    T& operator()(Index row, Index col) const noexcept { return this->data()[offset(row, col)]; }

    MatrixView block(Index row, Index col, Index rows, Index cols) const {
        this->require_block(row, col, rows, cols);
        return {this->data() + offset(row, col), rows, cols, this->ld(), layout_};
    }

private:
    Index offset(Index row, Index col) const noexcept {
        return layout_ == Layout::col_major ? row + col * this->ld() : row * this->ld() + col;
    }

    Layout layout_ = Layout::col_major;
};

// A column-major matrix in device memory.
template <class T>
class DeviceView : public detail::Rectangle<T> {
public:
    DeviceView() = default;
    DeviceView(T* data, Index rows, Index cols) : DeviceView(data, rows, cols, rows) {}
    DeviceView(T* data, Index rows, Index cols, Index ld)
        : detail::Rectangle<T>("DeviceView", data, rows, cols, ld, rows) {}

    template <class U, class = detail::IfConvertible<U, T>>
    DeviceView(const DeviceView<U>& other) : DeviceView(other.data(), other.rows(), other.cols(), other.ld()) {}

    DeviceView block(Index row, Index col, Index rows, Index cols) const {
        this->require_block(row, col, rows, cols);
        return {this->data() + row + col * this->ld(), rows, cols, this->ld()};
    }
};

// Views an Eigen matrix, map or block as it lies, or any other contiguous container as one column.
template <class Container>
MatrixView<detail::ElementOf<Container>> view(Container&& a) {
    if constexpr (detail::has_strides<Container>) {
        const Index rows = a.rows(), cols = a.cols(), down = a.rowStride(), across = a.colStride();
        const bool by_columns = (down == 1 || rows <= 1) && (across >= rows || cols <= 1);
        const bool by_rows = (across == 1 || cols <= 1) && (down >= cols || rows <= 1);
        if (by_columns || rows == 0 || cols == 0) return {a.data(), rows, cols, std::max(across, rows)};
        if (by_rows) return {a.data(), rows, cols, std::max(down, cols), Layout::row_major};
        detail::reject("view", 1, "neither the rows nor the columns are contiguous and in ascending order");
    } else {
        return {std::data(a), static_cast<Index>(std::size(a)), 1};
    }
}

}  // namespace v1
}  // namespace tandem
