// The condition numbers of geevx and geesx. The host's LAPACK finds them from a copy of the device's Schur form.
#pragma once

#include <algorithm>
#include <vector>

#include "drivers/nonsymmetric/solver.hpp"
#include "routines/device/late_outputs.hpp"

namespace tandem::routines {

template <Scalar T>
HostMatrix<T> host_square(Context& context, Index n) {
    return as_column(context.workspace.host_vector<T>(n * n)).packed(n, n);
}

// Of each eigenvalue and right eigenvector.
template <Scalar T>
class EigenpairConditions {
    using R = Real<T>;

public:
    EigenpairConditions(Context& context, const ConditionNumbers<R>& wanted, Index n)
        : copy{host_square<T>(context, n), host_square<T>(context, wanted.wants_values() ? n : 0),
               host_square<T>(context, wanted.wants_values() ? n : 0)},
          context_(context),
          wanted_(wanted),
          trsna_(context.lapack().routine<T>(symbols::trsna)),
          work_(context.workspace.host_vector<T>(wanted.wants_vectors() ? n * (n + 7) : 1)),
          more_work_(context.workspace.host_vector<Index>(2 * n)),
          numbers_(context.workspace.pinned_matrix<R>(n, 2)) {}

    void find_and_deliver() const {
        const Index n = copy.t.rows;
        const HostVector<R> separations = numbers_.column(1);
        Index unused = 0;
        trsna_.for_info(wanted_.sense, 'A', &unused, n, copy.t.data, n, copy.left.data, n, copy.right.data, n,
                        numbers_.data, separations.data, n, &unused, work_.data, n, more_work_.data);
        if (wanted_.wants_values()) deliver(context_, numbers_.column(0), wanted_.of_values);
        if (!wanted_.wants_vectors()) return;
        for (Index i = 0; i < n; ++i) separations[i] /= copy.factor;
        deliver(context_, separations, wanted_.of_vectors);
    }

    nonsymmetric::SchurCopy<T> copy;

private:
    Context& context_;
    ConditionNumbers<R> wanted_;
    host::Routine trsna_;
    HostVector<T> work_;           // a column more than LAPACK needs, which OpenBLAS's complex gemv may read
    HostVector<Index> more_work_;  // its iwork, or its rwork
    HostMatrix<R> numbers_;
};

// Of the selected eigenvalues' mean, and of their invariant subspace. They are at the top already, so trsen swaps
// nothing.
template <Scalar T>
class SubspaceConditions {
    using R = Real<T>;

public:
    SubspaceConditions(Context& context, const ConditionNumbers<R>& wanted, Index n)
        : copy{host_square<T>(context, n)},
          wanted_(wanted),
          trsen_(context.lapack().routine<T>(symbols::trsen)),
          flags_(n),
          flag_room_(trsen_, n),
          values_(context.workspace.host_vector<T>(2 * n)),
          work_(context.workspace.host_vector<T>(n * n / 2 + n)),
          integers_(context.workspace.host_vector<Index>(is_complex<T> ? 0 : n * n / 4 + 1)) {}

    // As in LAPACK, both are zero if the eigenvalues could not be sorted.
    void find_and_deliver(bool is_sorted) {
        R of_mean = 0;
        R separation = 0;
        if (is_sorted) estimate(of_mean, separation);
        if (wanted_.wants_values()) *wanted_.of_values = of_mean;
        if (wanted_.wants_vectors()) *wanted_.of_vectors = separation / copy.factor;
    }

    nonsymmetric::SchurCopy<T> copy;

private:
    void estimate(R& of_mean, R& separation) {
        const Index n = copy.t.rows;
        std::fill_n(flags_.begin(), copy.selected, 1);
        const void* const flags = flag_room_.holding(flags_.data());
        Index unused = 0;
        if constexpr (is_complex<T>) {
            trsen_.for_info(wanted_.sense, 'N', flags, n, copy.t.data, n, &unused, n, values_.data, &unused, &of_mean,
                            &separation, work_.data, work_.size);
        } else {
            trsen_.for_info(wanted_.sense, 'N', flags, n, copy.t.data, n, &unused, n, values_.data, values_.data + n,
                            &unused, &of_mean, &separation, work_.data, work_.size, integers_.data, integers_.size);
        }
    }

    ConditionNumbers<R> wanted_;
    host::Routine trsen_;
    std::vector<std::int32_t> flags_;
    host::IntegerRoom flag_room_;
    HostVector<T> values_;
    HostVector<T> work_;
    HostVector<Index> integers_;
};

}  // namespace tandem::routines
