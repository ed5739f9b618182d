// Blocked reduction to tridiagonal form, Q^H A Q = T (Dongarra, Hammarling and Sorensen, 1989), on the urgent queue.
// Within a panel the trailing matrix stands as A - V W^H - W V^H.
#pragma once

#include <optional>
#include <variant>

#include "core/stopwatch.hpp"
#include "device/hetrd.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/eigen/grading.hpp"
#include "drivers/eigen/plan.hpp"
#include "host/calls.hpp"

namespace tandem {
namespace hetrd {

// A placement of the panels. reduce(a, panel, out) reduces those columns and returns their W, with A's rows.
// finish(a, end, out) reduces the last columns, at most end_order(), and completes T and tau.
template <Scalar T>
class GpuPanels {
public:
    GpuPanels(Context& context, Index n, Index width, Index end)
        : queue_(context.urgent),
          end_order_(std::min({n, end, device::hetrd_end_order<T>()})),
          w_(context.workspace.device_matrix<T>(n, width)),
          work_(context.workspace.device_vector<T>(device::hetrd_panel_work<T>(n, width))) {}

    Index end_order() const { return end_order_; }

    // The last column has no reflector, and its diagonal entry comes with the one before.
    DeviceMatrix<T> reduce(DeviceMatrix<T> a, Range panel, const device::Reduced<T>& out) {
        const Range rows{panel.begin, a.rows};
        const Range reflectors{panel.begin, std::min(panel.end, a.cols - 1)};
        device::hetrd_panel(queue_, a(rows, rows), w_(rows, {0, reflectors.size()}), out(reflectors), work_);
        return w_;
    }

    void finish(DeviceMatrix<T> a, Range end, const device::Reduced<T>& out) {
        if (!end.empty()) device::hetrd_end(queue_, a(end, end), out({end.begin, end.end - 1}));
    }

private:
    device::Queue& queue_;
    Index end_order_;
    DeviceMatrix<T> w_;
    DeviceVector<T> work_;
};

// The CPU makes each reflector, and the GPU does every product.
//
// After k columns the workspace holds P = [v(k) ... v(1) w(1) ... w(k)], growing outwards from its middle. Reversing
// P's columns pairs each v with its w, so the correction is P reverse(P)^H, and one gemv does what would take two.
template <Scalar T>
class CpuPanels {
public:
    CpuPanels(Context& context, Index n, Index width)
        : context_(context),
          queue_(context.urgent),
          larfg_(context.lapack().routine<T>(symbols::larfg)),
          width_(width),
          pairs_(context.workspace.device_matrix<T>(n, 2 * width_)),
          products_(context.workspace.device_vector<T>(2 * width_)),
          column_(context.workspace.pinned_vector<T>(n)),
          tau_(context.workspace.pinned_vector<T>(n - 1)),
          d_(context.workspace.pinned_vector<Real<T>>(n)),
          e_(context.workspace.pinned_vector<Real<T>>(n - 1)) {}

    Index end_order() const { return 0; }

    DeviceMatrix<T> reduce(DeviceMatrix<T> a, Range panel, const device::Reduced<T>& /*out*/) {
        for (Index j = panel.begin; j < panel.end; ++j) reduce_column(a, j, j - panel.begin);
        return pairs_.columns({width_, 2 * width_});
    }

    void finish(DeviceMatrix<T> /*a*/, Range /*end*/, const device::Reduced<T>& out) {
        device::upload(queue_, d_, out.d);
        device::upload(queue_, e_, out.e);
        device::upload(queue_, tau_, out.tau);
    }

private:
    // Column j of the matrix, with k columns of its panel done.
    void reduce_column(DeviceMatrix<T> a, Index j, Index k) {
        const DeviceMatrix<T> p = pairs_.columns({width_ - k, width_ + k});
        const Range rows{j, a.rows};
        const Range below{j + 1, a.rows};

        device::gemv(queue_, Op::none, -1, p(rows, p.all_cols()), p.row(j).reversed(), 1, a.column(j)(rows),
                     device::Conjugate::yes);
        device::download(queue_, a.column(j)(rows), column_(rows));
        queue_.synchronize();
        d_[j] = std::real(column_[j]);
        if (below.empty()) return;

        const DeviceVector<T> v = a.column(j)(below);
        make_reflector(j, column_(below));
        device::upload(queue_, column_(below), v);
        form_w(a(below, below), p(below, p.all_cols()), v, tau_[j], pairs_.column(width_ + k)(below));
        device::copy(queue_, Op::none, as_column(v), as_column(pairs_.column(width_ - k - 1)(below)));
    }

    void make_reflector(Index j, HostVector<T> x) {
        const Stopwatch watch(context_.call.statistics.cpu_panel_seconds);
        tau_[j] = host::larfg(larfg_, x);
        e_[j] = std::real(x[0]);
        x[0] = 1;
    }

    // y = tau (A - P reverse(P)^H) v, then w = y - tau/2 (y^H v) v.
    void form_w(DeviceMatrix<T> a, DeviceMatrix<T> p, DeviceVector<T> v, T tau, DeviceVector<T> w) {
        const DeviceVector<T> projection = products_.first(p.cols);
        const DeviceVector<T> dot = products_.first(1);
        device::hemv(queue_, Part::lower, tau, a, v, 0, w);
        device::gemv(queue_, Op::adjoint, 1, p, v, 0, projection);
        device::gemv(queue_, Op::none, -tau, p, projection.reversed(), 1, w);
        device::gemv(queue_, Op::adjoint, 1, as_column(w), v, 0, dot);
        device::gemv(queue_, Op::none, -tau / T{2}, as_column(v), dot, 1, w);
    }

    Context& context_;
    device::Queue& queue_;
    host::Routine larfg_;
    Index width_;
    DeviceMatrix<T> pairs_;
    DeviceVector<T> products_;
    HostVector<T> column_;
    HostVector<T> tau_;
    HostVector<Real<T>> d_;
    HostVector<Real<T>> e_;
};

}  // namespace hetrd

template <Scalar T>
class Hetrd {
    using Panels = std::variant<hetrd::GpuPanels<T>, hetrd::CpuPanels<T>>;

public:
    // What only reduce() needs lies in `scratch`.
    Hetrd(Context& context, const eigen::HetrdPlan& plan, Index n, Overlay scratch = {})
        : queue_(context.urgent),
          progress_(context.call.progress),
          width_(plan.block),
          tau_(context.workspace.device_vector<T>(n - 1)) {
        context.workspace.overlay(scratch, [&] {
            if (plan.gpu_panels) {
                panels_.emplace(hetrd::GpuPanels<T>(context, n, width_, plan.end));
            } else {
                panels_.emplace(hetrd::CpuPanels<T>(context, n, width_));
            }
        });
    }

    // Overwrites the lower triangle of A, which is scaled as for heevd, and leaves Q's reflectors in it as geqrf would
    // in A(2:n, 1:n-1). T's diagonal goes to d, and its off-diagonal to e. Both have stride 1.
    void reduce(DeviceMatrix<T> a, DeviceVector<Real<T>> d, DeviceVector<Real<T>> e,
                const eigen::Grading<Real<T>>& grading = {}) {
        std::visit([&](auto& panels) { reduce(panels, a, {d, e, tau_}, grading); }, *panels_);
    }

    DeviceVector<const T> tau() const { return tau_; }

private:
    void reduce(auto& panels, DeviceMatrix<T> a, const device::Reduced<T>& out,
                const eigen::Grading<Real<T>>& grading) {
        // The end counts as one block: it keeps both triangles, and the rounding errors between them never shrink.
        const Range end = grading.last_block(a.cols, panels.end_order());
        for (const Range panel : grading.blocks(end.begin, width_, tuning::narrowest_tridiagonal_block)) {
            const DeviceMatrix<T> w = panels.reduce(a, panel, out);
            const Range rest{panel.end, a.rows};
            device::subtract_rank_2k(queue_, a(rest, panel), w(rest, {0, panel.size()}), a(rest, rest));
            progress_.add(queue_, a.rows - panel.begin, rest.size(), 2 * panel.size());
        }
        panels.finish(a, end, out);
    }

    device::Queue& queue_;
    Progress& progress_;
    Index width_;
    DeviceVector<T> tau_;
    std::optional<Panels> panels_;
};

}  // namespace tandem
