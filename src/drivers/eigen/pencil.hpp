// From a generalized eigenproblem to a standard one and back, by Cholesky's factor of B.
#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "core/eigenproblem.hpp"
#include "core/steps.hpp"
#include "device/level3.hpp"
#include "device/triangular.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/plan.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/scaling.hpp"

namespace tandem {
namespace eigen {

// Replaces a Hermitian C, of which both triangles are stored, by L^-1 C L^-H. It halves the matrix, and solves for one
// of the two blocks beside the diagonal, so that it takes LAPACK's n^3 flops, and nearly all in gemm.
template <Scalar T>
class TwoSidedSolve {
public:
    // `factor` holds L in its lower triangle, or L^H in its upper one.
    TwoSidedSolve(device::Queue& queue, const BlockPlan& plan, Part triangle, DeviceMatrixIn<T> factor,
                  DeviceMatrix<T> c)
        : queue_(queue), block_(plan.block), triangle_(triangle), factor_(factor), c_(c) {}

    // Each half is a long chain of small steps. So the solves beside the diagonal, which depend on neither, take
    // another queue for as many levels as there are others.
    void solve(Range square, std::span<device::Queue* const> others) const {
        if (square.size() <= block_) return solve_whole(square);
        const auto [top, bottom] = halves(square, block_);
        const DeviceMatrix<T> x = c_(bottom, top);
        device::Queue& beside = others.empty() ? queue_ : *others.front();
        const auto for_halves = others.subspan(others.empty() ? 0 : 1);

        beside.wait_for(queue_);
        device::trsm_from_right(beside, triangle_, to_upper(triangle_), factor_(top, top), x);
        solve(top, for_halves);
        queue_.wait_for(beside);
        for_each_lower_block(bottom, [&](Range rows, Range cols) {
            device::gemm(queue_, Op::none, to_upper(triangle_), -1, c_(rows, top), l(cols, top), 1, c_(rows, cols));
        });
        device::gemm(queue_, to_lower(triangle_), Op::none, -1, l(bottom, top), c_(top, top), 1, x);
        for_each_lower_block(bottom, [&](Range rows, Range cols) {
            device::gemm(queue_, to_lower(triangle_), Op::adjoint, -1, l(rows, top), c_(cols, top), 1, c_(rows, cols));
        });
        beside.wait_for(queue_);
        device::trsm(beside, triangle_, to_lower(triangle_), Diagonal::stored, factor_(bottom, bottom), x);
        device::copy(beside, Op::adjoint, x, c_(top, bottom));
        solve(bottom, for_halves);
        queue_.wait_for(beside);
    }

private:
    // A block of L, as it is stored.
    DeviceMatrix<const T> l(Range rows, Range cols) const {
        return triangle_ == Part::lower ? factor_(rows, cols) : factor_(cols, rows);
    }

    // The blocks that solve() reads. Those on the diagonal are whole squares.
    void for_each_lower_block(Range square, const std::function<void(Range rows, Range cols)>& visit) const {
        if (square.size() <= block_) return visit(square, square);
        const auto [top, bottom] = halves(square, block_);
        for_each_lower_block(top, visit);
        visit(bottom, top);
        for_each_lower_block(bottom, visit);
    }

    // If B is ill-conditioned, the solves leave large errors that are nearly skew. One triangle alone would make them
    // Hermitian, and cost the low eigenvalues several digits that LAPACK keeps. The Hermitian part is free of them.
    void solve_whole(Range square) const {
        const DeviceMatrix<T> c = c_(square, square);
        device::trsm(queue_, triangle_, to_lower(triangle_), Diagonal::stored, factor_(square, square), c);
        device::trsm_from_right(queue_, triangle_, to_upper(triangle_), factor_(square, square), c);
        device::take_hermitian_part(queue_, c);
    }

    device::Queue& queue_;
    Index block_;
    Part triangle_;
    DeviceMatrix<const T> factor_;
    DeviceMatrix<T> c_;
};

// With B = L L^H, C is L^-1 A L^-H for A - w B, and L^H A L for the products. It gets both triangles.
template <Scalar T>
void reduce_pencil(Context& context, const BlockPlan& plan, Pencil pencil, Part triangle, DeviceMatrixIn<T> a,
                   DeviceMatrixIn<T> factor, DeviceMatrix<T> c) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "reduce pencil");
    device::copy(queue, Op::none, a, c, triangle);
    device::copy(queue, Op::adjoint, a, c, mirrored(triangle));
    if constexpr (is_complex<T>) device::scale_hermitian(queue, 1, c);  // for a real diagonal
    if (pencil == Pencil::a_minus_b) {
        std::vector<device::Queue*> others{&context.bulk};
        if (c.rows > 2 * plan.block && queue.emulation() == Emulation::off) others.push_back(&context.side());
        TwoSidedSolve<T>(queue, plan, triangle, factor, c).solve(c.all_cols(), others);
    } else {
        device::trmm(queue, Side::left, triangle, to_upper(triangle), factor, c);
        device::trmm(queue, Side::right, triangle, to_lower(triangle), factor, c);
        device::take_hermitian_part(queue, c);
    }
    context.call.progress.add(queue, c.rows, c.cols, c.rows / 2);
}

// Turns C's eigenvectors into the pencil's.
template <Scalar T>
void restore_vectors(Context& context, Pencil pencil, Part triangle, DeviceMatrixIn<T> factor, DeviceMatrix<T> z) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "restore vectors");
    if (pencil == Pencil::b_times_a) return device::trmm(queue, Side::left, triangle, to_lower(triangle), factor, z);
    device::trsm(queue, triangle, to_upper(triangle), Diagonal::stored, factor, z);
}

// `metric` stands for B, or for its factor.
template <Scalar T>
void leave_nonfinite_pencil_to_host(Context& context, Part triangle, Residency<T>& matrix, auto& metric) {
    if (!context.call.host_may_take_over) return;
    const Magnitude<T> magnitude(context, matrix.view().cols);
    const auto is_finite = [&](auto& operand) {
        operand.need_all();
        return std::isfinite(magnitude.of_hermitian(triangle, operand.view()));
    };
    if (!is_finite(metric) || !is_finite(matrix)) context.prefer_host("not-finite");
}

}  // namespace eigen

template <Scalar T>
void hegst(Context& context, const BlockPlan& plan, Pencil pencil, Part triangle, Residency<T>& matrix,
           Residency<const T>& factor) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> whole = context.workspace.device_matrix<T>(a.rows, a.rows);

    eigen::leave_nonfinite_pencil_to_host(context, triangle, matrix, factor);
    factor.need_all();
    matrix.need_all();
    eigen::reduce_pencil(context, plan, pencil, triangle, a, factor.view(), whole);
    device::copy(queue, Op::none, whole, a, triangle);
    matrix.finished(queue, a.all_rows(), a.all_cols(), triangle);
}

}  // namespace tandem
