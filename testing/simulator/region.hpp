// The exact set of bytes that a view covers.
#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace tandem::simulator {

using Address = std::intptr_t;

inline Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }

enum class Shape { rectangle, lower, strictly_lower, upper };

constexpr Shape shape_of(Part part) {
    if (part == Part::all) return Shape::rectangle;
    return part == Part::lower ? Shape::lower : Shape::upper;
}

// Never empty. Columns follow each other in memory and do not overlap.
struct Region {
    Address begin;
    Index element_bytes;
    Index rows;
    Index cols;
    Index pitch;  // bytes from one column to the next
    Shape shape = Shape::rectangle;

    Address end() const { return begin + (cols - 1) * pitch + rows * element_bytes; }
};

template <typename T, Space space>
Region region_of(Matrix<T, space> a, Shape shape = Shape::rectangle) {
    constexpr Index bytes = sizeof(T);
    return {address_of(a.data), bytes, a.rows, a.cols, a.ld * bytes, shape};
}

bool overlap(const Region& a, const Region& b);

}  // namespace tandem::simulator
