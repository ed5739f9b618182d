// The SVD of an upper bidiagonal matrix by divide and conquer, level by level on the urgent queue. U and V hold the
// pieces' singular vectors, and the work matrix holds the merges' bases for one side at a time.
#pragma once

#include <utility>

#include "device/bidiagonal.hpp"
#include "drivers/eigen/merge_tree.hpp"
#include "drivers/svd/bdsdc_plan.hpp"

namespace tandem {

template <std::floating_point R>
class Bdsdc {
public:
    // All three matrices are n x n, for n > 0, and are not touched before solve(). The products are fastest if their
    // columns start at multiples of 16 bytes.
    Bdsdc(Context& context, const svd::BdsdcPlan& plan, DeviceMatrix<R> u, DeviceMatrix<R> v, DeviceMatrix<R> work)
        : queue_(context.urgent),
          u_(u),
          v_(v),
          work_(work),
          tree_(context, plan, u.rows, true),
          sides_{context.workspace.device_vector<tridiagonal::Move<R>>(u.rows),
                 context.workspace.device_vector<R>(u.rows), context.workspace.device_vector<int>(u.rows)} {}

    // From now on, e lies below the diagonal.
    void transpose() {
        std::swap(u_, v_);
        is_transposed_ = !is_transposed_;
    }

    // B = U S V^T. Returns the singular values in descending order, and leaves the last merge's vectors to vectors().
    // The entries are finite, and the norm is zero or within safe_for_products.
    DeviceVector<const R> solve(DeviceVector<const R> d, DeviceVector<const R> e) {
        tree_.start(u_);
        tree_.start(v_);
        device::solve_bidiagonal_leaves(queue_, tree_.level(), d, e, tree_.of_pieces(u_), tree_.of_pieces(v_));
        for (merge(d, e); !tree_.is_at_root(); merge(d, e)) {
            vectors();
            tree_.climb();
        }
        return tree_.level().values;
    }

    // May be changed between solve() and vectors().
    LowerPiece<R> lower_piece(Side side) const {
        return tree_.lower_piece((side == Side::left) != is_transposed_ ? u_ : v_);
    }

    // Completes U and V.
    void vectors() {
        device::Level<R> left = tree_.level();
        left.moves = sides_.left_moves;
        build_vectors(Side::left, left, u_);
        build_vectors(Side::right, tree_.level(), v_);
    }

private:
    // All but the vectors.
    void merge(DeviceVector<const R> d, DeviceVector<const R> e) {
        const device::Level<R>& level = tree_.level();
        device::deflate_bidiagonal(queue_, level, sides_, d, e, tree_.of_pieces(v_));
        device::solve_secular_in_squares(queue_, level, sides_);
        tree_.count_roots();
    }

    void build_vectors(Side side, const device::Level<R>& level, DeviceMatrix<R> vectors) {
        device::gather_basis(queue_, level, tree_.of_pieces(vectors), tree_.of_merges(work_));
        const Range all{0, tree_.level().widest_merge()};
        const DeviceVector<const R> diagonal = side == Side::left ? sides_.diagonal : DeviceVector<R>{};
        tree_.build_vectors(all, work_, vectors, diagonal, [&](Range places, DeviceMatrix<R> coordinates) {
            device::form_singular_coordinates(queue_, tree_.level(), sides_, side, places, coordinates);
        });
    }

    device::Queue& queue_;
    DeviceMatrix<R> u_;
    DeviceMatrix<R> v_;
    DeviceMatrix<R> work_;
    MergeTree<R> tree_;
    device::TwoSided<R> sides_;
    bool is_transposed_ = false;
};

}  // namespace tandem
