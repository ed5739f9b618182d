// Blocked reduction to Hessenberg form, Q^H A Q = H (Quintana-Orti and van de Geijn, 2006), on the urgent queue.
//
// A panel's reflectors are I - W V^H, and it keeps Y = A W. The matrix beyond the panel changes only afterwards. Each
// column takes one product with all of that matrix, and those bound the speed.
#pragma once

#include <optional>

#include "core/stopwatch.hpp"
#include "device/nonsymmetric.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/nonsymmetric/plan.hpp"
#include "drivers/qr/orgqr.hpp"
#include "host/calls.hpp"

namespace tandem::nonsymmetric {

// device::make_reflector, by the host's LAPACK.
template <Scalar T>
class CpuReflectors {
public:
    CpuReflectors(Context& context, Index n)
        : context_(context),
          larfg_(context.lapack().routine<T>(symbols::larfg)),
          columns_(context.workspace.pinned_matrix<T>(n, 3)),
          tau_(context.workspace.pinned_vector<T>(1)) {}

    void make(DeviceVector<T> x, DeviceVector<T> tau, DeviceVector<T> v, DeviceVector<T> scaled_v) const {
        device::Queue& queue = context_.urgent;
        const HostMatrix<T> columns = columns_.corner(x.size, 3);
        device::download(queue, x, columns.column(0));
        queue.synchronize();
        {
            const Stopwatch watch(context_.call.statistics.cpu_panel_seconds);
            tau_[0] = host::larfg(larfg_, columns.column(0));
            for (Index i = 0; i < x.size; ++i) {
                columns(i, 1) = i == 0 ? T{1} : columns(i, 0);
                columns(i, 2) = tau_[0] * columns(i, 1);
            }
        }
        device::upload(queue, columns.column(0), x);
        device::upload(queue, columns.column(1), v);
        device::upload(queue, columns.column(2), scaled_v);
        device::upload(queue, tau_, tau);
    }

private:
    Context& context_;
    host::Routine larfg_;
    HostMatrix<T> columns_;
    HostVector<T> tau_;
};

template <Scalar T>
class HessenbergReduction {
public:
    HessenbergReduction(Context& context, const HessenbergPlan& plan, Index n)
        : context_(context),
          queue_(context.urgent),
          width_(plan.block),
          v_(context.workspace.device_matrix<T>(n, width_)),
          w_and_y_(context.workspace.device_matrix<T>(2 * n, width_)),
          products_(context.workspace.device_matrix<T>(n, width_)) {
        if (!plan.gpu_panels) cpu_reflectors_.emplace(context, n);
    }

    // A is upper triangular outside `active`. The reflectors go below H as in LAPACK, and tau has n - 1 entries.
    void reduce(DeviceMatrix<T> a, Range active, DeviceVector<T> tau) const {
        const Phase phase(context_, queue_, "to Hessenberg");
        device::clear(queue_, as_column(tau));
        for (Range panel = next_panel(active, active.begin); !panel.empty(); panel = next_panel(active, panel.end)) {
            const Range rows{panel.begin + 1, active.end};
            const Panel p(v_.corner(rows.size(), panel.size()), w_and_y_.corner(2 * rows.size(), panel.size()));
            device::clear(queue_, p.v);
            device::clear(queue_, p.w);
            for (Index k = 0; k < panel.size(); ++k) {
                const Index j = panel.begin + k;
                reduce_column(p, k, a.column(j)(rows), a(rows, {j + 1, active.end}), tau({j, j + 1}));
            }
            update(p, a, rows, panel.end);
            context_.call.progress.add(queue_, rows.size(), 2 * rows.size() + 2 * rows.end, panel.size());
        }
    }

private:
    // W lies on top of Y, since a new column of both takes the same combination of the earlier ones.
    struct Panel {
        Panel(DeviceMatrix<T> reflectors, DeviceMatrix<T> stacked)
            : v(reflectors),
              w_and_y(stacked),
              w(stacked({0, v.rows}, v.all_cols())),
              y(stacked({v.rows, 2 * v.rows}, v.all_cols())) {}

        DeviceMatrix<T> v;
        DeviceMatrix<T> w_and_y;
        DeviceMatrix<T> w;
        DeviceMatrix<T> y;
    };

    // A panel's errors are in proportion to the matrix that it started from. The first reflectors often take most of
    // that away, as in a matrix of positive entries, so the first panels are narrow.
    Range next_panel(Range active, Index first) const {
        return {first, std::min(first + std::clamp<Index>(first - active.begin, 1, width_), active.end - 1)};
    }

    // The panel's column k, and the columns of A beyond it, both in the rows of V.
    void reduce_column(const Panel& p, Index k, DeviceVector<T> column, DeviceMatrix<T> beyond,
                       DeviceVector<T> tau) const {
        const Range done{0, k};
        const Range below{k, column.size};
        const DeviceVector<T> weights = products_.column(0).first(k);
        const DeviceVector<T> scaled_v = p.w.column(k)(below);
        if (k > 0) {
            device::gemv(queue_, Op::none, -1, p.y.columns(done), p.v.row(k - 1)(done), 1, column,
                         device::Conjugate::yes);
            device::gemv(queue_, Op::adjoint, 1, p.w.columns(done), column, 0, weights);
            device::gemv(queue_, Op::none, -1, p.v.columns(done), weights, 1, column);
        }
        if (cpu_reflectors_) {
            cpu_reflectors_->make(column(below), tau, p.v.column(k)(below), scaled_v);
        } else {
            device::make_reflector(queue_, column(below), tau, p.v.column(k)(below), scaled_v);
        }
        device::gemv(queue_, Op::none, 1, beyond, scaled_v, 0, p.y.column(k));
        if (k == 0) return;
        device::gemv(queue_, Op::adjoint, 1, p.v(below, done), scaled_v, 0, weights);
        device::gemv(queue_, Op::none, -1, p.w_and_y.columns(done), weights, 1, p.w_and_y.column(k));
    }

    // From the right in the rows above V and in those of V, and then from the left.
    void update(const Panel& p, DeviceMatrix<T> a, Range rows, Index first_column) const {
        const DeviceMatrix<T> above = a({0, rows.begin}, rows);
        const DeviceMatrix<T> y_above = products_.corner(above.rows, p.v.cols);
        device::gemm(queue_, Op::none, Op::none, 1, above, p.w, 0, y_above);
        device::gemm(queue_, Op::none, Op::adjoint, -1, y_above, p.v, 1, above);

        const DeviceMatrix<T> v_beyond = p.v({first_column - rows.begin, p.v.rows}, p.v.all_cols());
        device::gemm(queue_, Op::none, Op::adjoint, -1, p.y, v_beyond, 1, a(rows, {first_column, rows.end}));

        const DeviceMatrix<T> beyond = a(rows, {first_column, a.cols});
        const DeviceMatrix<T> projection = products_.packed(p.v.cols, beyond.cols);
        device::gemm(queue_, Op::adjoint, Op::none, 1, p.w, beyond, 0, projection);
        device::gemm(queue_, Op::none, Op::none, -1, p.v, projection, 1, beyond);
    }

    Context& context_;
    device::Queue& queue_;
    Index width_;
    DeviceMatrix<T> v_;
    DeviceMatrix<T> w_and_y_;
    DeviceMatrix<T> products_;
    std::optional<CpuReflectors<T>> cpu_reflectors_;
};

// Forms that Q, which is the identity outside the reflectors' rows. Within them it is the Q of a QR factorization.
template <Scalar T>
class HessenbergQ {
public:
    HessenbergQ(Context& context, BlockPlan plan, Index n) : context_(context), forming_(context, n, n, plan.block) {}

    void form(DeviceMatrixIn<T> a, Range active, DeviceVectorIn<T> tau, DeviceMatrix<T> q) const {
        device::Queue& queue = context_.urgent;
        const Phase phase(context_, queue, "form Q");
        device::set_diagonal_matrix(queue, 1, q);
        if (active.size() < 2) return;
        const Range rows{active.begin + 1, active.end};
        const Range reflectors{active.begin, active.end - 1};
        device::copy(queue, Op::none, a(rows, reflectors), q(rows, rows), Part::lower);
        forming_.form(q(rows, rows), tau(reflectors));
        context_.call.progress.add(queue, rows.size(), rows.size(), 2 * rows.size() / 3);
    }

private:
    Context& context_;
    FormingQ<T> forming_;
};

// Sets to zero what lies below a Hessenberg matrix that is upper triangular outside `active`.
template <Scalar T>
void clear_below_hessenberg(device::Queue& queue, Range active, DeviceMatrix<T> h) {
    const Index n = h.rows;
    if (n > 2) device::set_diagonal_matrix(queue, 0, h({2, n}, {0, n - 2}), Part::lower);
    if (n < 2) return;
    const DeviceVector<T> subdiagonal = h({1, n}, {0, n - 1}).diagonal();
    device::clear(queue, as_row(subdiagonal({0, active.begin})));
    device::clear(queue, as_row(subdiagonal({active.end - 1, n - 1})));
}

}  // namespace tandem::nonsymmetric
