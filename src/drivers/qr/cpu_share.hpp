#pragma once

#include <algorithm>

#include "core/steps.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/qr/plan.hpp"

namespace tandem::qr {

// The last of the trailing columns stay in host memory, where the threads of the host's BLAS update them while the GPU
// updates the others. They go back as the trailing matrix shrinks, so that the share holds and each travels once.
template <Scalar T>
class CpuShare {
public:
    CpuShare(Context& context, const Plan& plan, DeviceMatrix<T> a)
        : context_(context),
          a_(a),
          share_(plan.cpu_share),
          first_(boundary({std::min({2 * plan.block, a.rows, a.cols}), a.cols})),
          held_{a.cols, a.cols} {
        if (first_ == a.cols) return;
        const Index block = plan.block;
        gemm_ = context.lapack().routine<T>(symbols::gemm);
        columns_ = context.workspace.pinned_matrix<T>(a.rows, a.cols - first_);
        v_ = context.workspace.pinned_matrix<T>(a.rows, block);
        t_ = context.workspace.pinned_matrix<T>(block, block);
        projection_ = context.workspace.pinned_matrix<T>(block, columns_.cols);
        weights_ = context.workspace.pinned_matrix<T>(block, columns_.cols);
    }

    // Queues the copies that the step needs on the urgent queue, and returns the GPU's part of step.rest.
    Range divide(const Step& step, const BlockReflector<T>& h) {
        if (columns_.empty()) return step.rest;
        device::Queue& queue = context_.urgent;
        const Phase phase(context_, queue, "share copies");
        if (step.number == 0) {
            held_.begin = first_;
            device::download(queue, a_.columns(held_), on_host(a_.all_rows(), held_));
        }
        hand_back_before(boundary(step.rest));
        if (!held_.empty()) {
            device::download(queue, h.v, v_.packed(h.v.rows, h.v.cols));
            device::download(queue, h.t, t_.packed(h.t.rows, h.t.cols));
            arrived_ = queue.record();
        }
        return {step.rest.begin, held_.begin};
    }

    // C = (I - V T^H V^H) C for the CPU's part. Call it once the GPU has its work.
    void update(const Step& step) const {
        if (held_.empty()) return;
        arrived_.synchronize();
        const Phase phase(context_, "cpu update");
        const Index width = step.panel.size();
        const HostMatrix<T> c = on_host(step.rows, held_);
        const HostMatrix<T> v = v_.packed(c.rows, width);
        const HostMatrix<T> projection = projection_.packed(width, c.cols);
        const HostMatrix<T> weights = weights_.packed(width, c.cols);
        gemm(Op::adjoint, 1, v, c, 0, projection);
        gemm(Op::adjoint, 1, t_.packed(width, width), projection, 0, weights);
        gemm(Op::none, -1, v, weights, 1, c);
    }

    // Columns right of the last panel may still be here.
    void hand_back_all() { hand_back_before(a_.cols); }

private:
    // The CPU's first column.
    Index boundary(Range rest) const {
        return rest.end - static_cast<Index>(share_ * static_cast<double>(rest.size()));
    }

    HostMatrix<T> on_host(Range rows, Range cols) const {
        return columns_(rows, {cols.begin - first_, cols.end - first_});
    }

    void hand_back_before(Index end) {
        const Range leaving{held_.begin, end};
        if (leaving.empty()) return;
        device::upload(context_.urgent, on_host(a_.all_rows(), leaving), a_.columns(leaving));
        held_.begin = end;
    }

    void gemm(Op op, T alpha, HostMatrix<T> a, HostMatrix<T> b, T beta, HostMatrix<T> c) const {
        gemm_(op, Op::none, c.rows, c.cols, b.rows, alpha, a.data, a.ld, b.data, b.ld, beta, c.data, c.ld);
    }

    Context& context_;
    DeviceMatrix<T> a_;
    double share_;
    Index first_;  // of the columns that ever come here
    Range held_;
    HostMatrix<T> columns_;
    HostMatrix<T> v_;
    HostMatrix<T> t_;
    HostMatrix<T> projection_;
    HostMatrix<T> weights_;
    device::Event arrived_;
    host::Routine gemm_;
};

}  // namespace tandem::qr
