// sytrf's factors, as the routines after it use them. Everything here is in the order of elimination, and happens on
// the urgent queue.
#pragma once

#include <cmath>
#include <vector>

#include "device/indefinite.hpp"
#include "device/reversal.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/plan.hpp"
#include "drivers/common/utilities.hpp"

namespace tandem::indefinite {

// In LAPACK's format each column of L lacks the later swaps, and D lies on top of it. The caller's factors must not
// change, so L is rebuilt one panel at a time, in which form trsm and gemm can use it.
template <Scalar T>
class Factors {
public:
    Factors(Context& context, BlockPlan plan, SymmetricForm of, DeviceMatrixIn<T> stored)
        : form(of),
          swaps(context.workspace.pinned_vector<Pivot>(stored.rows)),
          context_(context),
          queue_(context.urgent),
          block_(plan.block),
          stored_(stored),
          swaps_on_device_(context.workspace.device_vector<Pivot>(swaps.size)),
          d_(context.workspace.device_matrix<T>(swaps.size, 2)),
          diagonal_(context.workspace.pinned_vector<T>(swaps.size)),
          panel_(context.workspace.device_matrix<T>(swaps.size, block_ + 1)) {}

    // Once the swaps and the stored factors are there.
    void load() const {
        const Index n = swaps.size;
        const Range off_diagonal{0, n - 1};
        device::upload(queue_, swaps, swaps_on_device_);
        device::clear(queue_, d_);
        device::copy(queue_, Op::transpose, as_row(stored_.diagonal()), d_.columns({0, 1}));
        device::copy(queue_, Op::transpose, as_row(form.block(stored_, {1, n}, off_diagonal).diagonal()),
                     d_(form.stored(off_diagonal, n), {1, 2}));
        if (form.reversed()) device::reverse_rows(queue_, d_);
    }

    // The stored row, counted from 1, of the first 1 x 1 pivot that is zero, or NaN if that counts. 0 if there is none.
    int first_singular(bool counts_nan = false) const {
        device::download(queue_, d_.column(0), diagonal_);
        queue_.synchronize();
        for (Index k = 0; k < swaps.size; k += pivot_size(swaps[k])) {
            const T pivot = diagonal_[k];
            const bool is_nan = std::isnan(std::real(pivot)) || std::isnan(std::imag(pivot));
            if (swaps[k] != opens_pair && (pivot == T{0} || (counts_nan && is_nan)))
                return static_cast<int>(form.stored(k, swaps.size) + 1);
        }
        return 0;
    }

    // B = A^-1 B, with B's rows as they are stored.
    void solve(DeviceMatrix<T> b) const {
        const Phase phase(context_, queue_, "solve");
        if (form.reversed()) device::reverse_rows(queue_, b);
        std::vector<Range> all = panels();
        for (const Range cols : all) {
            swap(cols, b);
            eliminate(cols, b);
        }
        divide(b.all_rows(), b);
        std::ranges::reverse(all);
        for (const Range cols : all) {
            substitute_back(cols, b);
            swap(cols, b, device::Direction::backward);
        }
        if (form.reversed()) device::reverse_rows(queue_, b);
    }

    // They end at the multiples of the block size, or one column later where that would divide a 2 x 2 pivot.
    std::vector<Range> panels() const {
        std::vector<Range> all;
        for (Index begin = 0; begin < swaps.size; begin = all.back().end) {
            const Index end = std::min((begin / block_ + 1) * block_, swaps.size);
            all.push_back({begin, swaps[end - 1] == opens_pair ? end + 1 : end});
        }
        return all;
    }

    // A panel's swaps, and then the inverse of its columns of L.
    void swap(Range cols, DeviceMatrix<T> b, device::Direction direction = device::Direction::forward) const {
        device::swap_rows(queue_, b, cols.begin, swaps_on_device_(cols), direction);
    }
    void eliminate(Range cols, DeviceMatrix<T> b) const {
        const auto [square, below] = expand(cols);
        const DeviceMatrix<T> solved = b(cols, b.all_cols());
        device::trsm(queue_, Part::lower, Op::none, Diagonal::unit, square, solved);
        if (!below.empty()) multiply(queue_, Op::none, -1, below, solved, 1, b({cols.end, b.rows}, b.all_cols()));
    }

    // By those rows of D, which are all of B's.
    void divide(Range rows, DeviceMatrix<T> b) const {
        device::divide_by_blocks(queue_, form, d_(rows, d_.all_cols()), swaps_on_device_(rows), b);
    }

    const SymmetricForm form;
    const HostVector<Pivot> swaps;

private:
    // A panel's square on the diagonal, and what lies below.
    std::pair<DeviceMatrix<T>, DeviceMatrix<T>> expand(Range cols) const {
        const DeviceMatrix<T> l = panel_.corner(swaps.size - cols.begin, cols.size());
        device::expand_indefinite_factor(queue_, form, stored_, swaps_on_device_.first(cols.end), cols.begin, l);
        return {l.corner(l.cols, l.cols), l({l.cols, l.rows}, l.all_cols())};
    }

    void substitute_back(Range cols, DeviceMatrix<T> b) const {
        const auto [square, below] = expand(cols);
        const DeviceMatrix<T> solved = b(cols, b.all_cols());
        if (!below.empty()) multiply(queue_, form.mirror(), -1, below, b({cols.end, b.rows}, b.all_cols()), 1, solved);
        device::trsm(queue_, Part::lower, form.mirror(), Diagonal::unit, square, solved);
    }

    Context& context_;
    device::Queue& queue_;
    Index block_;
    DeviceMatrix<const T> stored_;
    DeviceVector<Pivot> swaps_on_device_;
    DeviceMatrix<T> d_;  // the diagonal, and the entries below it
    HostVector<T> diagonal_;
    DeviceMatrix<T> panel_;
};

}  // namespace tandem::indefinite
