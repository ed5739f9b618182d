#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "drivers/cholesky/potrf.hpp"
#include "drivers/triangular/out_of_core.hpp"

namespace tandem::out_of_core {

// Left-looking Cholesky. A slab starts at the diagonal, so each is shorter than the last and may be wider. An upper
// triangle is the lower one of the transpose, whose L is U^T.
template <Scalar T>
class Cholesky {
public:
    Cholesky(Context& context, const cholesky::Plan& plan, const SlabPlan& slabs, Part triangle, Operand<T> a)
        : context_(context),
          triangle_(triangle),
          a_(a),
          l_(triangle == Part::lower ? a : transposed(a)),
          widest_(square_of_equal_area(a.rows, std::min(a.rows, slabs.width))),
          in_core_(context, plan, widest_),
          slabs_(context, slabs, a.rows, a.row_major() || l_.row_major()) {}

    // Returns info.
    int factor() {
        const Index n = l_.rows;
        int info = 0;
        for (Range cols; cols.end < n && info == 0;) {
            cols = {cols.end, std::min(n, cols.end + slabs_.widest(n - cols.end, widest_))};
            const DeviceMatrix<T> slab = slabs_.load(l_({cols.begin, n}, cols), Part::lower);
            update(slab, cols.begin);
            Residency<T> square = slabs_.lend(slab.all_cols());
            if (const int failed = in_core_.factor(Part::lower, square)) {
                info = static_cast<int>(cols.begin) + failed;
            } else {
                solve_below(slab);
            }
        }
        slabs_.flush();
        return info;
    }

    // B = A^-1 B
    void solve(Operand<T> b) {
        for (const Range cols : slabs_.cut(b.cols)) {
            const DeviceMatrix<T> slab = slabs_.load(b({0, b.rows}, cols));
            solve_triangular(context_, slabs_, triangle_, to_lower(triangle_), a_, slab);
            solve_triangular(context_, slabs_, triangle_, to_upper(triangle_), a_, slab);
            slabs_.finished(context_.bulk);
        }
        slabs_.flush();
    }

private:
    static Index square_of_equal_area(Index rows, Index cols) { return std::llround(std::sqrt(rows * cols)); }

    // Only the rows of L that the slab shares travel.
    void update(DeviceMatrix<T> slab, Index first) {
        device::Queue& queue = context_.bulk;
        const Range top = slab.all_cols();
        const Range below{slab.cols, slab.rows};
        std::vector<Tile> panels;
        for (const Range cols : blocks({0, first}, slabs_.panel_width())) panels.push_back({{first, l_.rows}, cols});
        slabs_.stream(l_, panels, [&](const Tile&, DeviceMatrix<T> l) {
            device::herk(queue, Part::lower, Op::none, -1, l(top, l.all_cols()), slab(top, top));
            device::gemm(queue, Op::none, Op::adjoint, -1, l(below, l.all_cols()), l(top, l.all_cols()), 1,
                         slab(below, top));
            context_.call.progress.add(queue, slab.rows - slab.cols / 2, slab.cols, l.cols);
        });
    }

    // In pieces, so that one goes home while the next is solved.
    void solve_below(DeviceMatrix<T> slab) {
        device::Queue& queue = context_.bulk;
        const Range top = slab.all_cols();
        const Phase phase(context_, queue, "solve below");
        for (const Range rows : blocks({slab.cols, slab.rows}, slab.cols)) {
            device::trsm_from_right(queue, Part::lower, Op::adjoint, slab(top, top), slab(rows, top));
            slabs_.finished(queue, rows, top);
            context_.call.progress.add(queue, rows.size(), slab.cols, slab.cols / 2);
        }
    }

    Context& context_;
    Part triangle_;
    Operand<T> a_;
    Operand<T> l_;
    Index widest_;
    tandem::Cholesky<T> in_core_;
    Slabs<T> slabs_;
};

}  // namespace tandem::out_of_core
