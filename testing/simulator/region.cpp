#include "region.hpp"

#include <algorithm>

namespace tandem::simulator {
namespace {

Range addresses_of_column(const Region& region, Index j) {
    Range rows{0, region.rows};
    if (region.shape == Shape::lower) rows.begin = j;
    if (region.shape == Shape::strictly_lower) rows.begin = j + 1;
    if (region.shape == Shape::upper) rows.end = std::min(j + 1, region.rows);
    const Address top = region.begin + j * region.pitch;
    return {top + std::min(rows.begin, rows.end) * region.element_bytes, top + rows.end * region.element_bytes};
}

// Settles the usual case, two blocks of one matrix, without a walk over their columns.
bool in_different_rows(const Region& first, const Region& second) {
    if (first.pitch != second.pitch) return false;
    const Index offset = (second.begin - first.begin) % first.pitch;
    return offset >= first.rows * first.element_bytes && offset + second.rows * second.element_bytes <= first.pitch;
}

}  // namespace

bool overlap(const Region& a, const Region& b) {
    const Region& first = a.begin <= b.begin ? a : b;
    const Region& second = a.begin <= b.begin ? b : a;
    if (first.end() <= second.begin || in_different_rows(first, second)) return false;

    for (Index i = (second.begin - first.begin) / first.pitch, j = 0; i < first.cols && j < second.cols;) {
        const Range x = addresses_of_column(first, i);
        const Range y = addresses_of_column(second, j);
        if (std::max(x.begin, y.begin) < std::min(x.end, y.end)) return true;
        ++(x.end <= y.end ? i : j);
    }
    return false;
}

}  // namespace tandem::simulator
