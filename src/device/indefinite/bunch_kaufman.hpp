// A panel of Bunch and Kaufman's factorization (Math. Comp. 31, 1977), for whoever holds its rows.
//
// The next pivot may come from any column, so each step brings one or two candidate columns up to date, and leaves the
// rest of the matrix alone. No row moves either: each keeps track of its position instead.
#pragma once

#include "device/indefinite/pivot_block.hpp"
#include "device/indefinite/views.hpp"

namespace tandem::kernels::indefinite {

struct Row {
    int origin;
    int position;
};

// A column that is up to date.
template <typename E>
struct Candidate {
    E diagonal;
    RealOf<E> largest;  // of the other entries: NaN if one of them is, and zero if there is none
    Row row;            // which holds it. Of several it is the one that is stored first, as in LAPACK.
};

enum class Choice { first, second, both };

// (1 + sqrt(17)) / 8, at which two 1 x 1 pivots allow as much growth as one 2 x 2 pivot.
template <typename E>
inline constexpr auto alpha = static_cast<RealOf<E>>(0.6403882032022076);

// A NaN fails this test and the last one in choose. So it reaches a 1 x 1 pivot, which info then names.
template <typename E>
TANDEM_HOST_DEVICE bool needs_second(const Candidate<E>& first) {
    return magnitude(first.diagonal) < alpha<E> * first.largest;
}

// The two columns cross in first.largest, which rounding may have made smaller in the second. The first bound may
// underflow, and must not admit a zero then.
template <typename E>
TANDEM_HOST_DEVICE Choice choose(const Candidate<E>& first, const Candidate<E>& second) {
    const RealOf<E> largest = std::fmax(first.largest, second.largest);
    const RealOf<E> size = magnitude(first.diagonal);
    if (size > 0 && size >= alpha<E> * first.largest * (first.largest / largest)) return Choice::first;
    return magnitude(second.diagonal) < alpha<E> * largest ? Choice::both : Choice::second;
}

template <typename E>
struct Step {
    int column;
    Choice choice;
    int partner;  // the position that is exchanged with last()
    E first_diagonal;
    E crossing;
    E second_diagonal;

    constexpr int size() const { return choice == Choice::both ? 2 : 1; }
    constexpr int last() const { return column + size() - 1; }

    constexpr void record(Pivot* swaps) const {
        swaps[column] = opens_pair;
        swaps[last()] = partner + 1;
    }

    // For a row that is not eliminated yet, with its entries in the two candidates. keep(j, multiplier) may take a copy
    // of each. Returns the row's new position.
    template <typename Keep>
    TANDEM_HOST_DEVICE int eliminate(const Panel<E>& panel, Row row, E in_first, E in_second, Keep keep) const {
        const int position = row.position == partner ? last() : row.position == last() ? partner : row.position;
        const E w0 = choice == Choice::second ? in_second : in_first;
        if (position <= last()) {
            panel.factors(position, column) = w0;
            if (position > column) panel.factors(position, position) = in_second;
            return position;
        }
        const auto write = [&](int j, E w, E l) {
            panel.w(row.origin, j) = w;
            panel.l(row.origin, j) = panel.factors(position, j) = l;
            keep(j, l);
        };
        if (choice == Choice::both) {
            E l0 = in_first;
            E l1 = in_second;
            const E mirrored = conjugate_if(panel.form.hermitian, crossing);
            PivotPair<E>{first_diagonal, crossing, mirrored, second_diagonal}.solve(l0, l1);  // with D's transpose
            write(column, in_first, l0);
            write(column + 1, in_second, l1);
        } else {
            const E pivot = choice == Choice::second ? second_diagonal : first_diagonal;
            write(column, w0, pivot == E{} ? w0 : quotient(w0, pivot));
        }
        return position;
    }
};

// `rows` has these members:
//
//   origin_at(position)           for a position within the panel
//   update(which, origin, k)      makes that column, after k eliminations, candidate 0 or 1, and returns a Candidate
//   entry(origin)                 of candidate 0
//   eliminate(step)               in every row that is left
template <typename E, typename Rows>
TANDEM_HOST_DEVICE void factor_panel(const Panel<E>& panel, Rows& rows) {
    for (int k = 0; device::panel_goes_on(k, panel.rows, panel.width);) {
        const Candidate<E> first = rows.update(0, rows.origin_at(k), k);
        Step<E> step{k, Choice::first, k, first.diagonal, E{}, E{}};
        if (needs_second(first)) {
            step.crossing = rows.entry(first.row.origin);
            const Candidate<E> second = rows.update(1, first.row.origin, k);
            step.second_diagonal = second.diagonal;
            step.choice = choose(first, second);
            if (step.choice != Choice::first) step.partner = first.row.position;
        }
        rows.eliminate(step);
        k += step.size();
    }
}

}  // namespace tandem::kernels::indefinite
