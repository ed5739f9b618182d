// (R11 R12) = (T11 0) Z for an upper trapezoid, as in LAPACK's tzrzf, by blocks of rows from the bottom up.
//
// A block's reflectors touch only its own columns of R11, and R12's. With its rows and those columns reversed, the
// block's adjoint is a triangle on top of a rectangle, and Householder's QR of that keeps the triangle's zeros. So QR's
// panels serve. In the original order the block of reflectors is I - (I Y)^H S^H (I Y), and Y replaces R12's rows.
#pragma once

#include <algorithm>
#include <vector>

#include "device/reversal.hpp"
#include "drivers/pivoted_qr/geqp3.hpp"

namespace tandem::pivoted_qr {

template <Scalar T>
class Trapezoid {
public:
    // For up to rows x cols, and a Z that acts on `nrhs` columns.
    Trapezoid(Context& context, const Plan& plan, Index rows, Index cols, Index nrhs)
        : context_(context),
          queue_(context.urgent),
          block_(plan.block),
          reflectors_(context, plan, cols, rows),
          tau_(context.workspace.device_vector<T>(block_)),
          lying_(context.workspace.device_matrix<T>(block_, cols)),
          panel_(context.workspace.device_matrix<T>(cols, block_)),
          s_(context.workspace.device_matrix<T>(block_, rows)),
          projection_(context.workspace.device_matrix<T>(block_, std::max(rows, nrhs))),
          weights_(context.workspace.device_matrix<T>(block_, std::max(rows, nrhs))) {}

    // Touches nothing below the diagonal.
    void reduce(DeviceMatrix<T> r) {
        const Phase phase(context_, queue_, "trapezoid");
        const Range tail{r.rows, r.cols};
        std::vector<Range> order = blocks(r.all_rows(), block_);
        std::ranges::reverse(order);
        for (const Range rows : order) {
            factor(r(rows, rows), r(rows, tail), s_of(rows));
            if (rows.begin == 0) break;
            const Range above{0, rows.begin};
            const DeviceMatrix<T> projection = projection_.packed(above.size(), rows.size());
            const DeviceMatrix<T> weights = weights_.packed(above.size(), rows.size());
            device::copy(queue_, Op::none, r(above, rows), projection);
            device::gemm(queue_, Op::none, Op::adjoint, 1, r(above, tail), r(rows, tail), 1, projection);
            device::gemm(queue_, Op::none, Op::adjoint, -1, projection, s_of(rows), 1, r(above, rows));
            device::gemm(queue_, Op::none, Op::adjoint, 1, projection, s_of(rows), 0, weights);
            device::gemm(queue_, Op::none, Op::none, -1, weights, r(rows, tail), 1, r(above, tail));
        }
    }

    // X = Z^H X, with the trapezoid as reduce() left it.
    void apply_adjoint(DeviceMatrix<const T> r, DeviceMatrix<T> x) const {
        const Range tail{r.rows, r.cols};
        for (const Range rows : blocks(r.all_rows(), block_)) {
            const DeviceMatrix<T> projection = projection_.corner(rows.size(), x.cols);
            const DeviceMatrix<T> weights = weights_.corner(rows.size(), x.cols);
            device::copy(queue_, Op::none, x(rows, x.all_cols()), projection);
            multiply(queue_, Op::none, 1, r(rows, tail), x(tail, x.all_cols()), 1, projection);
            multiply(queue_, Op::adjoint, -1, s_of(rows), projection, 1, x(rows, x.all_cols()));
            multiply(queue_, Op::adjoint, 1, s_of(rows), projection, 0, weights);
            multiply(queue_, Op::adjoint, -1, r(rows, tail), weights, 1, x(tail, x.all_cols()));
        }
    }

private:
    DeviceMatrix<T> s_of(Range rows) const { return s_({0, rows.size()}, rows); }

    void factor(DeviceMatrix<T> triangle, DeviceMatrix<T> rectangle, DeviceMatrix<T> s) {
        const Index width = triangle.rows;
        const DeviceMatrix<T> lying = lying_.corner(width, width + rectangle.cols);
        const DeviceMatrix<T> panel = panel_.corner(lying.cols, width);
        const DeviceMatrix<T> left = lying.corner(width, width);
        const DeviceMatrix<T> right = lying.columns({width, lying.cols});
        const DeviceMatrix<T> top = panel.corner(width, width);

        device::clear(queue_, left);
        device::copy(queue_, Op::none, triangle, left, Part::upper);
        device::copy(queue_, Op::none, rectangle, right);
        device::reverse_rows(queue_, lying);
        device::copy(queue_, Op::adjoint, lying, panel);
        device::reverse_rows(queue_, top);

        const BlockReflector<T> h = reflectors_.factor(panel, tau_.first(width));

        device::reverse_rows(queue_, top);
        device::copy(queue_, Op::adjoint, panel, lying);
        device::reverse_rows(queue_, lying);
        device::copy(queue_, Op::none, left, triangle, Part::upper);
        device::copy(queue_, Op::none, right, rectangle);

        // S is the adjoint of T, with its rows and columns reversed.
        device::copy(queue_, Op::none, h.t, top);
        device::reverse_rows(queue_, top);
        device::copy(queue_, Op::adjoint, top, s);
        device::reverse_rows(queue_, s);
    }

    Context& context_;
    device::Queue& queue_;
    Index block_;
    Reflectors<T> reflectors_;
    DeviceVector<T> tau_;
    DeviceMatrix<T> lying_;
    DeviceMatrix<T> panel_;
    DeviceMatrix<T> s_;  // of all the blocks, side by side
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> weights_;
};

}  // namespace tandem::pivoted_qr
