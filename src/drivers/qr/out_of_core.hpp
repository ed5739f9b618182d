#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "drivers/qr/geqrf.hpp"
#include "drivers/triangular/out_of_core.hpp"

namespace tandem::out_of_core {

// Left-looking QR, and its two solves. Each panel's T is formed anew whenever it streams past, which adds a few percent
// to the arithmetic and saves keeping them all.
template <Scalar T>
class Qr {
public:
    // With a plan, the factors are to be made, and `tau` has room for the reflectors' scalars. Without, it holds them.
    Qr(Context& context, const std::optional<qr::Plan>& plan, const SlabPlan& slabs, Index rows, DeviceVector<T> tau,
       bool any_row_major)
        : context_(context),
          tau_(tau),
          store_(context, rows, slabs.panel),
          reflecting_(context, context.bulk, slabs.panel, slabs.width),
          workspace_(plan ? std::optional(workspace_for(context, *plan, rows, slabs.width)) : std::nullopt),
          slabs_(context, slabs, rows, any_row_major) {}

    void factor(Operand<T> a) {
        for (const Range cols : slabs_.cut(a.cols)) {
            const DeviceMatrix<T> slab = slabs_.load(a({0, a.rows}, cols));
            const Range diagonal{std::min(cols.begin, a.rows), std::min(cols.end, a.rows)};
            reflect(Op::adjoint, a, diagonal.begin, slab);
            slabs_.finished(context_.bulk, {0, diagonal.begin}, slab.all_cols());
            if (diagonal.empty()) continue;

            Residency<T> rest = slabs_.lend({diagonal.begin, a.rows});
            geqrf(context_, *workspace_, rest, tau_(diagonal));
        }
        slabs_.flush();
    }

    // The least-squares solution of Q R X = B, above the rest of Q^H B.
    void fit(Operand<const T> a, Operand<T> b) {
        for (const Range cols : slabs_.cut(b.cols)) {
            const DeviceMatrix<T> slab = slabs_.load(b({0, b.rows}, cols));
            reflect(Op::adjoint, a, a.cols, slab);
            solve_triangular(context_, slabs_, Part::upper, Op::none, a, slab);
            slabs_.finished(context_.bulk);
        }
        slabs_.flush();
    }

    // The solution of (Q R)^H X = B that has the least norm.
    void solve_adjoint(Operand<const T> a, Operand<T> b) {
        for (const Range cols : slabs_.cut(b.cols)) {
            const DeviceMatrix<T> slab = slabs_.load(b({0, b.rows}, cols));
            solve_triangular(context_, slabs_, Part::upper, Op::adjoint, a, slab);
            device::clear(context_.bulk, slab({a.cols, a.rows}, slab.all_cols()));
            reflect(Op::none, a, a.cols, slab);
            slabs_.finished(context_.bulk);
        }
        slabs_.flush();
    }

    Slabs<T>& slabs() { return slabs_; }

private:
    // The last rows of a wide matrix may be fewer than a block, which leaves more columns right of their panel.
    static qr::Workspace<T> workspace_for(Context& context, const qr::Plan& plan, Index rows, Index cols) {
        return {context, plan, rows, cols + plan.block, 2};
    }

    // C = op(Q) C, for the Q of A's first `count` reflectors.
    void reflect(Op op, Operand<const T> a, Index count, DeviceMatrix<T> c) {
        std::vector<Tile> panels;
        for (const Step& step : steps(a.rows, count, slabs_.panel_width())) panels.push_back({step.rows, step.panel});
        if (op == Op::none) std::ranges::reverse(panels);
        slabs_.stream(a, panels, [&](const Tile& tile, DeviceMatrix<T> v) {
            reflecting_.apply(op, store_.form(context_.bulk, v, tau_(tile.cols)), c(tile.rows, c.all_cols()));
            context_.call.progress.add(context_.bulk, v.rows, c.cols, 2 * v.cols);
        });
    }

    Context& context_;
    DeviceVector<T> tau_;
    ReflectorStore<T> store_;
    Reflecting<T> reflecting_;
    std::optional<qr::Workspace<T>> workspace_;
    Slabs<T> slabs_;
};

}  // namespace tandem::out_of_core
