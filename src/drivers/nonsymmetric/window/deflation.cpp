// Aggressive early deflation. In Schur form, a window has a spike in the column before it: the entry that was there,
// times the first row of V. An eigenvalue at the bottom whose part of the spike is negligible has converged. Any other
// is moved to the top, which gives the next one its chance.
#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "core/tuning.hpp"
#include "drivers/nonsymmetric/window/similarity.hpp"
#include "drivers/nonsymmetric/window/widest_vectors.hpp"

namespace tandem::nonsymmetric {
namespace {

// Of the eigenvalues of the block that starts in this row.
template <typename E>
RealOf<E> size_at(const PlainWindow<E>& w, int row) {
    if (w.block_at(row) == 1) return size_of(w.t(row, row));
    return size_of(w.t(row, row)) + std::sqrt(size_of(w.t(row, row + 1))) * std::sqrt(size_of(w.t(row + 1, row)));
}

template <typename E>
bool has_converged(const PlainWindow<E>& w, int row, E spike) {
    using R = RealOf<E>;
    const R size = size_at(w, row);
    const R coupling = size_of(spike) * std::max(size_of(w.v(0, row)), size_of(w.v(0, row + w.block_at(row) - 1)));
    return coupling <= std::max(least_divisor<R>, ulp<R> * (size != 0 ? size : size_of(spike)));
}

// Moves the block in `row` up for as long as passes(the row of the block before it), and returns where it ends up. Of
// a pair that comes apart, only the first goes on.
template <typename E>
int move_up(const PlainWindow<E>& w, int row, auto passes) {
    while (row > 0) {
        const int above = row - w.block_before(row);
        if (!passes(above) || !swap_blocks(w, row)) break;
        row = above;
    }
    return row;
}

// Returns the number of rows that have not converged. Among those, a block also passes any that are much smaller, since
// a graded matrix keeps its small eigenvalues only while they stay below the large ones.
template <typename E>
int move_unconverged_up(const PlainWindow<E>& w, E spike) {
    int kept = 0;
    for (int end = w.order(); kept < end;) {
        const int last = end - w.block_before(end);
        if (has_converged(w, last, spike)) {
            end = last;
            continue;
        }
        const int row = move_up(w, last, [&](int above) { return above >= kept; });
        kept = row + w.block_at(row);
        const auto much_smaller = size_at(w, row) / tuning::reordered_size_ratio;
        move_up(w, row, [&](int above) { return size_at(w, above) < much_smaller; });
    }
    return kept;
}

template <typename E>
void collect_shifts(const PlainWindow<E>& w, int count, std::vector<ShiftPair<E>>& shifts) {
    shifts.clear();
    std::optional<E> single;
    for (int row = 0; row < count; row += w.block_at(row)) {
        if (w.block_at(row) == 2) {
            shifts.push_back(eigenvalues_of(Small<E, 2>::copied_from(w.t, row)));
        } else if (single) {
            shifts.push_back({*std::exchange(single, std::nullopt), w.t(row, row), E{}});
        } else {
            single = w.t(row, row);
        }
    }
    if (single) shifts.push_back({*single, *single, E{}});
    std::ranges::stable_sort(shifts, {}, [](const ShiftPair<E>& pair) {
        return std::max(size_of(pair.first), size_of(pair.second)) + size_of(pair.imaginary);
    });
}

// The spike counts as the column before the first. Returns what is left of it.
template <typename E>
E restore_hessenberg(const PlainWindow<E>& w, int count, E spike) {
    std::vector<E> column(count);
    std::vector<E> sums(w.order());
    const auto reflect_from = [&](int first) {
        const std::span v = std::span(column).subspan(first);
        const Householder<E> h = make_reflector(v);
        reflect_rows<E>(v, h.tau, w.t, first, first);
        reflect_columns<E>(v, h.tau, w.t, first, std::span(sums).first(count));
        reflect_columns<E>(v, h.tau, w.v, first, sums);
        return from_real<E>(h.beta);
    };

    if (count == 0) return E{};
    for (int i = 0; i < count; ++i) column[i] = spike * conj(w.v(0, i));
    spike = reflect_from(0);
    for (int j = 0; j + 1 < count; ++j) {
        for (int i = j + 1; i < count; ++i) column[i] = std::exchange(w.t(i, j), E{});
        w.t(j + 1, j) = reflect_from(j + 1);
    }
    return spike;
}

}  // namespace

template <Scalar T>
Index deflate_early(const Window<T>& window, T& spike, Shifts<T>& shifts) {
    const auto w = plain_window(window);
    const auto entry = std::bit_cast<kernels::Element<T>>(spike);
    const int kept = move_unconverged_up(w, entry);
    collect_shifts(w, kept, shifts);
    if (kept < w.order())
        spike = std::bit_cast<T>(with_widest_vectors([&] { return restore_hessenberg(w, kept, entry); }));
    return w.order() - kept;
}

#define INSTANTIATE(T) template Index deflate_early(const Window<T>&, T&, Shifts<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::nonsymmetric
