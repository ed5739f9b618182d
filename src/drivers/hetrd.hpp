#pragma once

#include "core/steps.hpp"
#include "core/stopwatch.hpp"
#include "drivers/common.hpp"
#include "host/routines.hpp"

namespace tandem {

// Blocked reduction to tridiagonal form, Q^H A Q = T (Dongarra, Hammarling and Sorensen, 1989), on the urgent queue.
// The CPU makes each reflector, and the GPU does every product.
//
// Within a panel the trailing matrix stands as A - V W^H - W V^H. After k columns the workspace holds
// P = [v(k) ... v(1) w(1) ... w(k)], growing outwards from its middle. Reversing P's columns pairs each v with its w,
// so that correction is P reverse(P)^H, and one gemv does what would take two.
template <Scalar T>
class Hetrd {
public:
    Hetrd(Context& context, Index n)
        : context_(context),
          queue_(context.urgent),
          width_(context.plan.block),
          pairs_(context.workspace.device_matrix<T>(n, 2 * width_)),
          products_(context.workspace.device_vector<T>(2 * width_)),
          device_tau_(context.workspace.device_vector<T>(n - 1)),
          column_(context.workspace.pinned_vector<T>(n)),
          tau_(context.workspace.pinned_vector<T>(n - 1)),
          d_(context.workspace.pinned_vector<Real<T>>(n)),
          e_(context.workspace.pinned_vector<Real<T>>(n - 1)) {}

    // Reads the lower triangle of A, and leaves Q's reflectors in it as geqrf would in A(2:n, 1:n-1).
    // T's diagonal goes to d, and its off-diagonal to e. Both have stride 1.
    void reduce(DeviceMatrix<T> a, DeviceVector<Real<T>> d, DeviceVector<Real<T>> e) {
        for (const Step& step : steps(a.rows, a.cols, width_)) {
            for (Index j = step.panel.begin; j < step.panel.end; ++j) reduce_column(a, j, j - step.panel.begin);
            const Range rest = step.trailing();
            device::subtract_rank_2k(queue_, a(rest, step.panel), pairs_(rest, {width_, 2 * width_}), a(rest, rest));
        }
        device::upload(queue_, tau_, device_tau_);
        device::upload(queue_, d_, d);
        device::upload(queue_, e_, e);
    }

    DeviceVector<const T> tau() const { return device_tau_; }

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
        tau_[j] = host::larfg(context_.lapack(), x);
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
    Index width_;
    DeviceMatrix<T> pairs_;
    DeviceVector<T> products_;
    DeviceVector<T> device_tau_;
    HostVector<T> column_;
    HostVector<T> tau_;
    HostVector<Real<T>> d_;
    HostVector<Real<T>> e_;
};

}  // namespace tandem
