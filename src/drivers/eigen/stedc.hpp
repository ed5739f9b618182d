// The symmetric tridiagonal eigenproblem by divide and conquer, level by level on the urgent queue. Z holds the pieces'
// eigenvectors, and `work` the merges' basis.
#pragma once

#include <utility>

#include "drivers/eigen/merge_tree.hpp"

namespace tandem {

template <std::floating_point R>
class Stedc {
    using Ties = tridiagonal::Ties;

public:
    // Both matrices are n x n, for n > 0, and ours from solve() on. The products are fastest if the columns of `work`
    // start at multiples of 16 bytes.
    Stedc(Context& context, const eigen::StedcPlan& plan, DeviceMatrix<R> z, DeviceMatrix<R> work)
        : queue_(context.urgent),
          z_(z),
          work_(work),
          tree_(context, plan, z.rows),
          tears_(context.workspace.device_vector<tridiagonal::Tear<R>>(z.rows)) {}

    // Returns the eigenvalues in ascending order. The entries are finite, and the norm is zero or lies between about
    // the square roots of the underflow and overflow thresholds.
    DeviceVector<const R> solve(DeviceVector<const R> d, DeviceVector<const R> e, Ties ties = Ties::upper_first) {
        const device::Couplings<R> couplings{tears_, ties};
        tree_.start(z_);
        device::solve_leaves(queue_, tree_.level(), couplings, d, e, tree_.of_pieces(z_));
        for (merge(couplings); !tree_.is_at_root(); merge(couplings)) {
            vectors({0, tree_.level().widest_merge()});
            tree_.climb();
        }
        return tree_.level().values;
    }

    // May be changed between solve() and vectors().
    LowerPiece<R> lower_piece() const { return tree_.lower_piece(z_); }

    // Puts these eigenvectors into the first columns of Z, which must be intact from solve() to the first call. It may
    // be called again for others while `work` is intact.
    void vectors(Range wanted) {
        if (!std::exchange(has_basis_, true))
            device::gather_basis(queue_, tree_.level(), tree_.of_pieces(z_), tree_.of_merges(work_));
        tree_.build_vectors(wanted, work_, z_, {}, [&](Range places, DeviceMatrix<R> coordinates) {
            device::form_coordinates(queue_, tree_.level(), places, coordinates);
        });
    }

private:
    // All but the vectors.
    void merge(const device::Couplings<R>& couplings) {
        device::deflate(queue_, tree_.level(), couplings, tree_.of_pieces(z_));
        device::solve_secular(queue_, tree_.level());
        tree_.count_roots();
        has_basis_ = false;
    }

    device::Queue& queue_;
    DeviceMatrix<R> z_;
    DeviceMatrix<R> work_;
    MergeTree<R> tree_;
    DeviceVector<tridiagonal::Tear<R>> tears_;
    bool has_basis_ = false;
};

}  // namespace tandem
