// gesdd and gesvd. A wide A is solved as A^H = V S U^H.
#pragma once

#include <algorithm>
#include <vector>

#include "device/singular_vector_sign.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/svd/solver.hpp"

namespace tandem {
namespace svd {

// The vectors on one side of the tall matrix, on their way to the caller's U or V^H.
template <Scalar T>
class Vectors {
public:
    // They are the columns of op(output), of which a thin SVD has `rank`. If either side is wanted, both need a square.
    Vectors(Context& context, Residency<T>& output, Op op, Index rank, bool any_wanted)
        : queue_(context.urgent), output_(output), op_(op), rank_(rank), columns_(output.view()) {
        if (!any_wanted || (is_wanted() && op == Op::none)) return;
        columns_ = is_wanted() ? context.workspace.device_matrix<T>(columns_.cols, columns_.rows)
                               : context.workspace.device_matrix<T>(rank, rank);
    }

    bool is_wanted() const { return !output_.view().empty(); }
    DeviceMatrix<T> columns() const { return columns_; }
    DeviceMatrix<T> square() const { return columns_.empty() ? DeviceMatrix<T>{} : columns_.corner(rank_, rank_); }

    // A square that holds nothing until deliver().
    DeviceMatrix<T> spare() const {
        return is_wanted() && op_ != Op::none ? output_.view().corner(rank_, rank_) : DeviceMatrix<T>{};
    }

    // The band matrix's vectors are continued by zeros, and joined by those of the null space.
    void undo_panels(const Solver<T>& solver, Side side) const {
        const Range below{rank_, columns_.rows};
        const Range beyond{rank_, columns_.cols};
        device::clear(queue_, columns_(below, {0, rank_}));
        device::clear(queue_, columns_({0, rank_}, beyond));
        device::set_diagonal_matrix(queue_, 1, columns_(below, beyond));
        solver.undo_panels(side, columns_, columns_.cols);
    }

    void deliver() const {
        if (op_ != Op::none) device::copy(queue_, op_, columns_, output_.view());
        output_.finished(queue_);
    }

private:
    device::Queue& queue_;
    Residency<T>& output_;
    Op op_;
    Index rank_;
    DeviceMatrix<T> columns_;
};

// The shorter vectors go first, since they choose the signs. They then travel home beside the work on the longer ones.
template <Scalar T>
void find_vectors(Context& context, Solver<T>& solver, const Vectors<T>& longer, const Vectors<T>& shorter) {
    device::Queue& queue = context.urgent;
    std::vector<Side> wanted;
    if (longer.is_wanted()) wanted.push_back(Side::left);
    if (shorter.is_wanted()) wanted.push_back(Side::right);
    solver.find_bidiagonal_vectors(wanted);
    context.bulk.wait_for(queue);
    if (longer.is_wanted()) solver.undo_chase(context.bulk, Side::left, longer.square());
    if (shorter.is_wanted()) solver.undo_chase(queue, Side::right, shorter.square());
    queue.wait_for(context.bulk);
    if (shorter.is_wanted()) {
        shorter.undo_panels(solver, Side::right);
        device::choose_signs(queue, shorter.columns(), deciding_real_row, longer.square());
        shorter.deliver();
    }
    if (longer.is_wanted()) {
        const Range undecided{shorter.is_wanted() ? shorter.columns().cols : 0, longer.columns().cols};
        longer.undo_panels(solver, Side::left);
        device::choose_signs(queue, longer.columns().columns(undecided), deciding_real_row);
        longer.deliver();
    }
}

}  // namespace svd

// `left` stands for U and `right` for V^H. Each is thin, square or empty, and a thin one may be `matrix` itself, which
// is otherwise destroyed. `values` are in host or device memory. Returns info.
template <Scalar T>
int gesvd(Context& context, const svd::Plan& plan, Residency<T>& matrix, Real<T>* values, Residency<T>& left,
          Residency<T>& right) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const bool wide = a.rows < a.cols;
    const Index rank = std::min(a.rows, a.cols);
    const bool any_wanted = !left.view().empty() || !right.view().empty();

    // Only the thin corner of an overwritten A gets vectors.
    const auto thin_corner = [&](Index rows, Index cols) {
        return Residency<T>(context, a.corner(rows, cols),
                            [&matrix](device::Queue& after, Range i, Range j, Part) { matrix.finished(after, i, j); });
    };
    Residency<T> left_corner = thin_corner(a.rows, rank);
    Residency<T> right_corner = thin_corner(rank, a.cols);
    const svd::Vectors<T> u(context, &left == &matrix ? left_corner : left, Op::none, rank, any_wanted);
    const svd::Vectors<T> v(context, &right == &matrix ? right_corner : right, Op::adjoint, rank, any_wanted);
    const svd::Vectors<T>& longer = wide ? v : u;
    const svd::Vectors<T>& shorter = wide ? u : v;

    // With few rows, the panels of a wide matrix would take as much memory as its copy.
    const bool gets_vectors = &left == &matrix || &right == &matrix;
    const bool in_place = wide ? !any_wanted && rank >= 2 * (plan.qr.block + plan.qr.leaf) : !gets_vectors;
    const DeviceMatrix<T> tall = in_place ? a : context.workspace.device_matrix<T>(std::max(a.rows, a.cols), rank);
    const DeviceMatrix<T> vacated = wide && !gets_vectors ? a.corner(rank, rank) : DeviceMatrix<T>{};
    svd::Solver<T> solver(
        context, plan, tall,
        {longer.square(), shorter.square(), v.spare(), vacated, std::max(longer.columns().cols, rank)});

    matrix.need_all();
    if (!in_place) device::copy(queue, wide ? Op::adjoint : Op::none, a, tall);
    const bool is_finite = solver.find_values();
    if (is_finite && any_wanted) svd::find_vectors(context, solver, longer, shorter);
    solver.deliver_values(values);
    return is_finite ? 0 : 1;
}

}  // namespace tandem
