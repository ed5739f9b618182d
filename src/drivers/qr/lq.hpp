// LAPACK stores A = L Q as the transpose of A^T = Q^T L^T, with tau conjugated. So QR's drivers do all the work.
#pragma once

#include "drivers/qr/geqrf.hpp"
#include "drivers/qr/orgqr.hpp"

namespace tandem {
namespace lq {

// A^T, whose finished blocks go back to A. A host matrix is transposed as it crosses the bus, and so needs no copy.
template <Scalar T>
Residency<T> transpose_of(Context& context, Operand<T> a) {
    if (a.space == Space::host) return {context, a.transposed()};
    const DeviceMatrix<T> home = a.on_device();
    const DeviceMatrix<T> copy = context.workspace.device_matrix<T>(a.cols, a.rows);
    device::copy(context.urgent, Op::transpose, home, copy);
    return {context, copy, [=](device::Queue& queue, Range rows, Range cols, Part /*all*/) {
                device::copy(queue, Op::transpose, copy(rows, cols), home(cols, rows));
            }};
}

// QR's tau, and the way between it and LQ's, which may be on either side.
template <Scalar T>
class Factors {
public:
    Factors(Context& context, Index count)
        : queue_(context.urgent),
          of_qr_(context.workspace.device_vector<T>(count)),
          of_lq_(context.workspace.device_vector<T>(count)) {}

    DeviceVector<T> of_qr() const { return of_qr_; }

    void load(const T* tau) const {
        if (of_lq_.size > 0) copy_array(queue_, tau, of_lq_.data, of_lq_.size);
        device::copy(queue_, Op::adjoint, as_row(of_lq_), as_column(of_qr_));
    }

    void store(T* tau) const {
        device::copy(queue_, Op::adjoint, as_row(of_qr_), as_column(of_lq_));
        copy_array(queue_, of_lq_.data, tau, of_lq_.size);
    }

private:
    device::Queue& queue_;
    DeviceVector<T> of_qr_;
    DeviceVector<T> of_lq_;
};

}  // namespace lq

// C = op(Q) C or C op(Q). The adjoint of A holds, with the same tau, the QR reflectors of Q^H.
template <Scalar T>
void ormlq(Context& context, const BlockPlan& plan, Side side, Op op, Residency<const T>& reflectors,
           DeviceVectorIn<T> tau, Residency<T>& matrix) {
    const DeviceMatrix<const T> rows = reflectors.view();
    const DeviceMatrix<T> columns = context.workspace.device_matrix<T>(rows.cols, rows.rows);
    Residency<const T> adjoint(context, as_operand<const T, Space::device>(columns));

    reflectors.need_all();
    device::copy(context.urgent, Op::adjoint, rows, columns);
    ormqr(context, plan, side, op == Op::none ? Op::adjoint : Op::none, adjoint, tau, matrix);
}

}  // namespace tandem
