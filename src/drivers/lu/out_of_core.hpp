#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "drivers/lu/getrf.hpp"
#include "drivers/triangular/out_of_core.hpp"

namespace tandem::out_of_core {

// Left-looking LU. Until the end a slab's L keeps the order of rows in which it was made: a later slab takes each
// earlier one's swaps just before that one's L, as in LINPACK. The host then applies the missing swaps in one pass,
// which spares the bus two more trips of L.
template <Scalar T>
class Lu {
public:
    Lu(Context& context, const lu::Plan& plan, const SlabPlan& slabs, Operand<T> a)
        : context_(context),
          a_(a),
          pivots_(context.workspace.device_vector<Pivot>(std::min(a.rows, a.cols))),
          pivots_on_host_(context.workspace.pinned_vector<Pivot>(pivots_.size)),
          workspace_(context, plan, a.rows, std::min(pivots_.size, slabs.width)),
          slabs_(context, slabs, a.rows, a.row_major()) {}

    // Returns info.
    int factor() {
        int info = 0;
        for (const Range cols : slabs_.cut(a_.cols)) {
            const DeviceMatrix<T> slab = slabs_.load(a_({0, a_.rows}, cols));
            const Range diagonal{std::min(cols.begin, a_.rows), std::min(cols.end, a_.rows)};
            eliminate(slab);
            slabs_.finished(context_.bulk, {0, diagonal.begin}, slab.all_cols());
            if (diagonal.empty()) continue;

            Residency<T> rest = slabs_.lend({diagonal.begin, a_.rows});
            const int zero = getrf(context_, workspace_, rest, pivots_(diagonal));
            if (info == 0 && zero > 0) info = static_cast<int>(diagonal.begin) + zero;
            factored_.push_back(diagonal);
        }
        return info;
    }

    // B = A^-1 B, between factor and conclude.
    void solve(Operand<T> b) {
        for (const Range cols : slabs_.cut(b.cols)) {
            const DeviceMatrix<T> slab = slabs_.load(b({0, b.rows}, cols));
            eliminate(slab);
            solve_triangular(context_, slabs_, Part::upper, Op::none, a_, slab);
            slabs_.finished(context_.bulk);
        }
    }

    // Brings L and the pivots into LAPACK's form.
    void conclude(Pivot* ipiv) {
        device::download(context_.urgent, pivots_, pivots_on_host_);
        slabs_.flush();
        std::vector<std::pair<Range, Range>> jobs;  // columns, and the swaps that they lack
        for (const Range slab : factored_) {
            for (Index i = slab.begin; i < slab.end; ++i) ipiv[i] = pivots_on_host_[i] + static_cast<Pivot>(slab.begin);
            for (const Range cols : blocks(slab, tuning::host_pass_columns))
                jobs.emplace_back(cols, Range{slab.end, pivots_.size});
        }
        const Phase phase(context_, "swap left on host");
        slabs_.on_host(std::ssize(jobs), [&](Index job) {
            const auto [cols, swaps] = jobs[job];
            swap_rows(a_({0, a_.rows}, cols), swaps, ipiv);
        });
    }

private:
    // Carries all that has been factored across the slab.
    void eliminate(DeviceMatrix<T> slab) {
        std::vector<Tile> panels;
        for (const Range earlier : factored_) {
            for (const Range cols : blocks(earlier, slabs_.panel_width()))
                panels.push_back({{cols.begin, a_.rows}, cols});
        }
        auto next = factored_.begin();
        slabs_.stream(a_, panels, [&](const Tile& tile, DeviceMatrix<T> l) {
            if (next != factored_.end() && next->begin == tile.cols.begin)
                device::swap_rows(context_.bulk, slab(tile.rows, slab.all_cols()), 0, pivots_(*next++));
            substitute(context_, Op::none, Diagonal::unit, {tile.rows, tile.cols, Part::lower}, l, slab);
        });
    }

    static void swap_rows(Operand<T> block, Range swaps, const Pivot* ipiv) {
        const HostMatrix<T> a = block.storage();
        if (block.row_major()) {
            for (Index i = swaps.begin; i < swaps.end; ++i) {
                if (ipiv[i] - 1 != i) std::swap_ranges(&a(0, i), &a(0, i) + a.rows, &a(0, ipiv[i] - 1));
            }
            return;
        }
        // Swaps jump about, so the next column is read into the cache meanwhile, in order.
        for (Index j = 0; j < a.cols; ++j) {
            const Index next = std::min(j + 1, a.cols - 1);
            for (Index i = swaps.begin; i < swaps.end; ++i) {
                __builtin_prefetch(&a(i, next), 1, 2);
                std::swap(a(i, j), a(ipiv[i] - 1, j));
            }
        }
    }

    Context& context_;
    Operand<T> a_;
    DeviceVector<Pivot> pivots_;  // each slab's count from its own diagonal
    HostVector<Pivot> pivots_on_host_;
    lu::Workspace<T> workspace_;
    std::vector<Range> factored_;  // each slab's part of the diagonal
    Slabs<T> slabs_;
};

}  // namespace tandem::out_of_core
