// Views of column-major matrices and strided vectors. Host and device views are different types.
#pragma once

#include <algorithm>
#include <type_traits>

#include "core/scalar.hpp"

namespace tandem {

// The values are BLAS's option letters.
enum class Op : char { none = 'N', transpose = 'T', adjoint = 'C' };
enum class Part : char { all = 'A', lower = 'L', upper = 'U' };
enum class Diagonal : char { unit = 'U', stored = 'N' };
enum class Side : char { left = 'L', right = 'R' };

enum class Layout { column_major, row_major };
enum class Space { host, device };

// The part that `part` becomes when its matrix is transposed.
constexpr Part mirrored(Part part) {
    if (part == Part::all) return part;
    return part == Part::lower ? Part::upper : Part::lower;
}

// What turns the matrix in a triangle into a lower one, and into an upper one: Cholesky's factor into L and into L^H.
constexpr Op to_lower(Part triangle) { return triangle == Part::lower ? Op::none : Op::adjoint; }
constexpr Op to_upper(Part triangle) { return to_lower(mirrored(triangle)); }

constexpr Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }
constexpr Index round_up(Index a, Index b) { return ceil_div(a, b) * b; }

// Indices from begin up to, and without, end.
struct Range {
    Index begin = 0;
    Index end = 0;

    constexpr Index size() const { return end - begin; }
    constexpr bool empty() const { return end <= begin; }
};

// `data` is always element 0, so a negative stride runs towards lower addresses.
template <typename T, Space space>
struct Vector {
    T* data = nullptr;
    Index size = 0;
    Index stride = 1;

    constexpr operator Vector<const T, space>() const { return {data, size, stride}; }

    constexpr Vector operator()(Range range) const { return {data + range.begin * stride, range.size(), stride}; }
    constexpr Vector first(Index count) const { return {data, count, stride}; }
    constexpr Vector reversed() const { return {size > 0 ? data + (size - 1) * stride : data, size, -stride}; }

    constexpr T& operator[](Index i) const {
        static_assert(space == Space::host, "the host cannot reach a device element");
        return data[i * stride];
    }
};

template <typename T, Space space>
struct Matrix {
    T* data = nullptr;
    Index rows = 0;
    Index cols = 0;
    Index ld = 1;

    constexpr operator Matrix<const T, space>() const { return {data, rows, cols, ld}; }

    constexpr bool empty() const { return rows <= 0 || cols <= 0; }
    constexpr Range all_rows() const { return {0, rows}; }
    constexpr Range all_cols() const { return {0, cols}; }

    constexpr Matrix operator()(Range i, Range j) const {
        return {data + i.begin + j.begin * ld, i.size(), j.size(), ld};
    }
    constexpr Matrix columns(Range j) const { return (*this)(all_rows(), j); }
    constexpr Matrix corner(Index m, Index n) const { return {data, m, n, ld}; }
    // The start of this matrix's memory, as an m x n matrix without gaps.
    constexpr Matrix packed(Index m, Index n) const { return {data, m, n, std::max<Index>(m, 1)}; }

    constexpr Vector<T, space> column(Index j) const { return {data + j * ld, rows, 1}; }
    constexpr Vector<T, space> row(Index i) const { return {data + i, cols, ld}; }
    constexpr Vector<T, space> diagonal() const { return {data, std::min(rows, cols), ld + 1}; }

    constexpr T& operator()(Index i, Index j) const {
        static_assert(space == Space::host, "the host cannot reach a device element");
        return data[i + j * ld];
    }
};

// A vector of stride 1 as a single column.
template <typename T, Space space>
constexpr Matrix<T, space> as_column(Vector<T, space> x) {
    return {x.data, x.size, 1, std::max<Index>(x.size, 1)};
}

// A vector of positive stride as a single row.
template <typename T, Space space>
constexpr Matrix<T, space> as_row(Vector<T, space> x) {
    return {x.data, 1, x.size, x.stride};
}

template <typename T>
using HostMatrix = Matrix<T, Space::host>;
template <typename T>
using HostVector = Vector<T, Space::host>;
template <typename T>
using DeviceMatrix = Matrix<T, Space::device>;
template <typename T>
using DeviceVector = Vector<T, Space::device>;

// Read-only parameters. They take mutable views too, since T is deduced from the output.
template <typename T>
using HostMatrixIn = Same<HostMatrix<const T>>;
template <typename T>
using HostVectorIn = Same<HostVector<const T>>;
template <typename T>
using DeviceMatrixIn = Same<DeviceMatrix<const T>>;
template <typename T>
using DeviceVectorIn = Same<DeviceVector<const T>>;

}  // namespace tandem
