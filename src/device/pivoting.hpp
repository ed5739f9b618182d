// The operations of a QR with column pivoting. pivoting/search.hpp explains the method.
#pragma once

#include <cstdint>

#include "core/matrix.hpp"
#include "device/pivoting/search.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// The state of a search among the n columns of a finite matrix, for up to k pivots, with c <= n candidates at a time.
template <Scalar T>
struct PivotSearch {
    DeviceVector<pivoting::Column<kernels::Element<T>>> columns;  // n
    DeviceVector<std::int32_t> candidates;                        // c
    DeviceMatrix<T> products;                                     // c x n
    DeviceMatrix<T> r;                                            // n x k
    DeviceVector<Pivot> swaps;                                    // k, as swap_columns takes them
    DeviceVector<pivoting::Status> status;                        // 1
    Index first;                                                  // the place of column 0 in the whole matrix
};

// `largest` is what column_maxima gives for A.
template <Scalar T>
void begin_pivot_search(Queue& queue, DeviceMatrixIn<T> a, DeviceVectorIn<Real<T>> largest,
                        const PivotSearch<T>& search);

// Chooses the candidates, and copies them to C with norm 1.
template <Scalar T>
void nominate_pivots(Queue& queue, DeviceMatrixIn<T> a, const PivotSearch<T>& search, DeviceMatrix<T> c);

// With C^H A in `products`, takes steps as long as the pivots are candidates. That is at least one, until the search
// has ended. Afterwards it changes nothing.
template <Scalar T>
void choose_pivots(Queue& queue, const PivotSearch<T>& search);

// For each j in turn, swaps columns first + j and swaps[j] - 1, which is not to the left of it.
template <Scalar T>
void swap_columns(Queue& queue, DeviceMatrix<T> a, Index first, DeviceVectorIn<Pivot> swaps);

}  // namespace tandem::device
