// The rows of a panel in host memory, for factor_panel. The CPU's panels and the simulator share them.
#pragma once

#include <functional>
#include <numeric>

#include "device/indefinite/bunch_kaufman.hpp"
#include "host/calls.hpp"

namespace tandem::kernels::indefinite {

template <Scalar T>
class HostRows {
    using E = Element<T>;

public:
    // Copies a whole column of A, with both its index and its rows as they are stored.
    using Load = std::function<void(Index j, HostMatrix<T> column)>;

    static constexpr Index work_size(Index rows, Index width) { return 2 * rows + width; }

    // All the arrays are aligned to their elements' size.
    static void factor(const host::Lapack& lapack, SymmetricForm form,
                       const device::IndefinitePanel<T, Space::host>& panel, HostVector<T> work, const Load& load) {
        HostRows rows(lapack, form, panel, work, load);
        factor_panel(rows.panel_, rows);
    }

    int origin_at(int position) const {
        return static_cast<int>(std::find(panel_.positions, panel_.positions + panel_.rows, position) -
                                panel_.positions);
    }

    Candidate<E> update(int which, int origin, int k) const {
        const SymmetricForm form = panel_.form;
        const Ordered<E> column = candidate(which);
        const HostMatrix<T> stored = candidates_.columns({which, which + 1});
        load_(form.stored(origin, panel_.rows), stored);
        if (k > 0) {
            const HostMatrix<T> weights = weights_.packed(k, 1);
            for (int j = 0; j < k; ++j)
                ordered(weights, form.reversed())(j, 0) = conjugate_if(form.hermitian, panel_.w(origin, j));
            host::subtract_product(lapack_, form.block(l_, l_.all_rows(), {0, k}), weights, stored);
        }
        if (form.hermitian) column(origin, 0) = from_real<E>(real_part(column(origin, 0)));

        Candidate<E> best{column(origin, 0), 0, {origin, k}};
        for (int i = 0; i < panel_.rows; ++i) {
            const Row row{i, panel_.positions[i]};
            if (row.position < k || i == origin) continue;
            const Real<T> size = magnitude(column(i, 0));
            const bool is_first = (row.position < best.row.position) != form.reversed();
            if (std::isnan(size) || size > best.largest || (size == best.largest && is_first))
                best = {best.diagonal, size, row};
        }
        return best;
    }

    E entry(int origin) const { return candidate(0)(origin, 0); }

    void eliminate(const Step<E>& step) const {
        const Ordered<E> first = candidate(0);
        const Ordered<E> second = candidate(step.choice == Choice::first ? 0 : 1);
        for (int i = 0; i < panel_.rows; ++i) {
            Pivot& position = panel_.positions[i];
            if (position >= step.column)
                position = step.eliminate(panel_, {i, position}, first(i, 0), second(i, 0), [](int, E) {});
        }
        step.record(panel_.swaps);
    }

private:
    HostRows(const host::Lapack& lapack, SymmetricForm form, const device::IndefinitePanel<T, Space::host>& panel,
             HostVector<T> work, const Load& load)
        : lapack_(lapack),
          load_(load),
          panel_(form, panel),
          l_(panel.l),
          candidates_(as_column(work).packed(l_.rows, 2)),
          weights_(as_column(work({2 * l_.rows, work.size}))) {
        std::iota(panel_.positions, panel_.positions + panel_.rows, 0);
        std::fill_n(panel_.swaps, panel_.width, 0);
        // The products also run over the rows that are eliminated, where leftovers might be slow to multiply.
        for (Index j = 0; j < l_.cols; ++j) std::fill_n(&ordered(l_)(0, j), l_.rows, E{});
    }

    Ordered<E> candidate(int which) const {
        return ordered(candidates_.columns({which, which + 1}), panel_.form.reversed());
    }

    const host::Lapack& lapack_;
    const Load& load_;
    Panel<E> panel_;
    HostMatrix<T> l_;
    HostMatrix<T> candidates_;
    HostMatrix<T> weights_;  // a row of W
};

}  // namespace tandem::kernels::indefinite
