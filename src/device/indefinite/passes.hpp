// The operations of device/indefinite.hpp that are independent tasks (i, j), which may run in any order.
#pragma once

#include "device/indefinite/pivot_block.hpp"
#include "device/indefinite/views.hpp"

namespace tandem::kernels::indefinite {

// A swap takes a row out of the panel for each that it brings in. So whatever moves to a new place in the trailing
// matrix comes from the panel's columns, and no task writes where another reads.
template <typename E>
struct StorePanel {
    Panel<E> panel;
    int factored;
    Symmetric<E> a;

    TANDEM_HOST_DEVICE void operator()(Index i, Index j) const {
        const Index row = panel.positions[i];
        const Index col = panel.positions[j];
        if (i < factored && row >= factored) {
            panel.l(row, j) = panel.l(i, j);
            panel.w(row, j) = panel.w(i, j);
        }
        if (i < j) return;
        if (row >= factored && col >= factored) a.set(row, col, a.lower(i, j));
        a.lower(i, j) = panel.factors(i, j);
    }
};

// A task fills a run of one row. It goes from right to left, and undoes the swaps to find where LAPACK has each entry.
template <typename E>
struct ExpandFactor {
    static constexpr int run = 16;

    Ordered<const E> factors;
    const Pivot* swaps;
    int first;  // column, and row
    int end;
    Ordered<E> l;

    TANDEM_HOST_DEVICE void operator()(Index i, Index j) const {
        const int row = first + static_cast<int>(i);
        const int left = first + static_cast<int>(j) * run;
        int source = row;
        const int right = left + run < end ? left + run : end;
        const auto after_block = [&](int col) { return col + static_cast<int>(pivot_size(swaps[col])); };
        const int later = after_block(right - 1);
        TANDEM_UNROLL(16)
        for (int k = end - 1; k >= later; --k) source = before_swap(k, source);

        E entries[run]{};  // all are loaded before any is stored, so that the loads overlap
        TANDEM_UNROLL()
        for (int c = run - 1; c >= 0; --c) {
            const int col = left + c;
            if (col >= right) continue;
            entries[c] = row >= after_block(col) ? factors(source, col) : from_real<E>(row == col ? 1 : 0);
            const bool starts_block = col == first || swaps[col - 1] != opens_pair;
            if (starts_block) source = before_swap(after_block(col) - 1, source);
        }
        TANDEM_UNROLL()
        for (int c = 0; c < run; ++c) {
            if (left + c < right) l(i, left + c - first) = entries[c];
        }
    }

    TANDEM_HOST_DEVICE int before_swap(int k, int position) const {
        const int partner = swaps[k] - 1;
        return position == partner ? k : position == k && partner >= 0 ? partner : position;
    }
};

// The first row of a pair takes both.
template <typename E>
struct DivideByBlocks {
    Ordered<const E> d;
    bool hermitian;
    const Pivot* swaps;
    Ordered<E> b;

    TANDEM_HOST_DEVICE void operator()(Index i, Index j) const {
        const auto diagonal = [&](Index k) { return hermitian ? from_real<E>(real_part(d(k, 0))) : d(k, 0); };
        if (swaps[i] == opens_pair) {
            const PivotPair<E> pair{diagonal(i), conjugate_if(hermitian, d(i, 1)), d(i, 1), diagonal(i + 1)};
            pair.solve(b(i, j), b(i + 1, j));
        } else if (i == 0 || swaps[i - 1] != opens_pair) {
            b(i, j) = quotient(b(i, j), diagonal(i));
        }
    }
};

template <typename E>
struct PermuteSymmetric {
    SymmetricForm form;
    Index n;
    Symmetric<const E> source;
    const Pivot* order;
    Ordered<E> target;

    TANDEM_HOST_DEVICE void operator()(Index i, Index j) const {
        const auto place = [&](Index k) { return form.stored(order[form.stored(k, n)], n); };
        if (i >= j) target(i, j) = source(place(i), place(j));
    }
};

}  // namespace tandem::kernels::indefinite
