// The order of eigenvectors whose values are exactly equal, which LAPACK leaves open. On the device it is that of the
// blocks in which they lie, so the identity's vectors are the identity.
#pragma once

#include <algorithm>

#include "core/matrix.hpp"

namespace tandem::routines {

// Sorts each run of equal values by the first row in which their vectors are not zero. `vector(j)` is a view, and
// `exchange(i, j)` swaps two eigenpairs. To need no memory, the rows stand in for the run's values meanwhile.
template <std::floating_point R>
void order_ties(R* values, Index count, auto vector, auto exchange) {
    const auto first_row = [&](Index j) {
        const auto x = vector(j);
        Index row = 0;
        while (row < x.size && x[row] == R{0}) ++row;
        return static_cast<R>(row);
    };
    for (Index begin = 0, end = 1; begin < count; begin = end++) {
        const R value = values[begin];
        while (end < count && values[end] == value) ++end;
        if (end == begin + 1) continue;
        for (Index j = begin; j < end; ++j) values[j] = first_row(j);
        for (Index j = begin; j < end; ++j) {
            const Index least = std::min_element(values + j, values + end) - values;
            if (least != j) exchange(j, least);
            values[least] = values[j];
            values[j] = value;
        }
    }
}

}  // namespace tandem::routines
