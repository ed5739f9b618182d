// The order of eigenvectors whose values are exactly equal, which LAPACK leaves open. On the device it is that of the
// blocks in which they lie, so the identity's vectors are the identity.
#pragma once

#include <algorithm>

#include "core/operand.hpp"

namespace tandem::routines {

// Of a host matrix in either layout.
template <Scalar T>
HostVector<T> column_of(Operand<T> a, Index j) {
    return a.row_major() ? a.storage().row(j) : a.storage().column(j);
}

// Sorts each run of equal values by the first row in which their vectors are not zero. `exchange(i, j)` swaps whatever
// else belongs to two vectors. To need no memory, the rows stand in for the run's values meanwhile.
template <Scalar T>
void order_ties(Real<T>* values, Index count, Operand<T> z, auto exchange) {
    using R = Real<T>;
    const auto first_row = [&](Index j) {
        const HostVector<T> x = column_of(z, j);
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
            if (least != j) {
                for (Index row = 0; row < z.rows; ++row) std::swap(column_of(z, j)[row], column_of(z, least)[row]);
                exchange(j, least);
            }
            values[least] = values[j];
            values[j] = value;
        }
    }
}

}  // namespace tandem::routines
