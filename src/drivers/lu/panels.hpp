#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/steps.hpp"
#include "device/lu_leaf.hpp"
#include "drivers/common/cpu_leaf.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/lu/plan.hpp"

namespace tandem::lu {

// The rows of U that lie right of the factored columns `panel`, in the columns `cols`, whose rows are already swapped.
template <Scalar T>
void solve_rows(device::Queue& queue, DeviceMatrix<T> a, Range panel, Range cols) {
    device::trsm(queue, Part::lower, Op::none, Diagonal::unit, a(panel, panel), a(panel, cols));
}

// The Schur complement below those rows.
template <Scalar T>
void update_below(device::Queue& queue, DeviceMatrix<T> a, Range panel, Range cols) {
    const Range below{panel.end, a.rows};
    multiply(queue, Op::none, -1, a(below, panel), a(panel, cols), 1, a(below, cols));
}

// What LU needs for matrices of up to `rows` rows and so many pivots, one after another.
template <Scalar T>
struct Workspace {
    Workspace(Context& context, const Plan& with, Index rows, Index pivots)
        : plan(with), side(context.side()), diagonal(context, pivots) {
        if (!plan.gpu_panels) cpu.emplace(context, symbols::getrf2, rows, plan.leaf);
    }

    Plan plan;
    device::Queue& side;
    DiagonalCheck<T> diagonal;
    std::optional<CpuLeaf<T>> cpu;
};

// Factors panels on the urgent queue, with their leaves on the CPU or the GPU, as the plan says.
template <Scalar T>
class Panels {
public:
    Panels(Context& context, Workspace<T>& workspace, DeviceMatrix<T> a, DeviceVector<Pivot> pivots)
        : context_(context),
          queue_(context.urgent),
          a_(a),
          pivots_(pivots),
          plan_(workspace.plan),
          leaf_width_(plan_.leaf),
          cpu_(workspace.cpu) {
        if (!cpu_) leaf_width_ = std::min(leaf_width_, device::widest_lu_leaf<T>(a.rows));
    }

    // Cuts a part of the diagonal into panels.
    std::vector<Range> cut(Range cols) const {
        std::vector<Range> panels;
        for (Index begin = cols.begin; begin < cols.end; begin = panels.back().end) {
            Index width = widest_short(begin);
            if (width < cols.end - begin && width > tuning::short_lu_alignment)
                width -= width % tuning::short_lu_alignment;
            panels.push_back({begin, std::min(begin + std::max(plan_.block, width), cols.end)});
        }
        return panels;
    }

    void factor(Range panel) {
        const Phase phase(context_, queue_, "panel");
        if (panel.size() > widest_short(panel.begin)) return factor(panel, panel);
        device::factor_short_lu(queue_, a_({panel.begin, a_.rows}, panel), panel.begin, pivots_(panel));
    }

private:
    // Of a panel that starts in this column, and that one kernel factors whole.
    Index widest_short(Index begin) const {
        const Index rows = a_.rows - begin;
        return rows <= plan_.short_rows ? std::min(plan_.short_block, device::widest_short_lu<T>(rows)) : 0;
    }

    // Halves the columns until a leaf is left (Toledo, 1997), so that nearly all the flops are matrix products.
    void factor(Range panel, Range cols) {
        if (cols.size() <= leaf_width_) return factor_leaf(panel, cols);
        const auto [left, right] = halves(cols, leaf_width_);
        factor(panel, left);
        solve_rows(queue_, a_, left, right);
        update_below(queue_, a_, left, right);
        factor(panel, right);
    }

    // A leaf's swaps go across the whole panel at once.
    void factor_leaf(Range panel, Range leaf) {
        const Range rows{leaf.begin, a_.rows};
        if (!cpu_) {
            const Range within{leaf.begin - panel.begin, leaf.end - panel.begin};
            return device::factor_lu_leaf(queue_, a_(rows, panel), within, leaf.begin, pivots_(leaf));
        }
        cpu_->getrf(a_(rows, leaf), leaf.begin, pivots_(leaf));
        for (const Range beside : {Range{panel.begin, leaf.begin}, Range{leaf.end, panel.end}}) {
            device::swap_rows(queue_, a_.columns(beside), leaf.begin, pivots_(leaf));
        }
    }

    Context& context_;
    device::Queue& queue_;
    DeviceMatrix<T> a_;
    DeviceVector<Pivot> pivots_;
    const Plan& plan_;
    Index leaf_width_;
    std::optional<CpuLeaf<T>>& cpu_;
};

}  // namespace tandem::lu
