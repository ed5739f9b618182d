// geev and geevx: the eigenvalues of a general matrix, and its left and right eigenvectors.
#pragma once

#include <algorithm>
#include <optional>

#include "drivers/common/residency.hpp"
#include "drivers/nonsymmetric/solver.hpp"
#include "drivers/nonsymmetric/trevc.hpp"

namespace tandem::nonsymmetric {

// What geevx says of the balancing. `scale` has room for n numbers.
template <Scalar T>
struct BalanceReport {
    HostVector<Real<T>> scale;
    Range active = {};
    Real<T> norm = 0;  // the balanced matrix's 1-norm
};

template <Scalar T>
class OneNorm {
public:
    OneNorm(Context& context, Index n)
        : queue_(context.urgent), sums_(context.workspace.device_vector<Real<T>>(n)), largest_(context, 1) {}

    Real<T> of(DeviceMatrixIn<T> a) const {
        device::column_sums<T>(queue_, a, sums_);
        return largest_.of(as_column(sums_));
    }

private:
    device::Queue& queue_;
    DeviceVector<Real<T>> sums_;
    Magnitude<Real<T>> largest_;
};

// A side whose matrix is empty is not wanted. Returns LAPACK's info, which is n if an entry is not finite: the
// eigenvalues are then NaN. With a report, and vectors or a copy, A is replaced by the Schur form. Otherwise a host
// matrix stays as it is.
//
// Z grows in an output, and is there multiplied by that side's triangle of vectors, X.
template <Scalar T>
int geev(Context& context, const Plan& plan, Balance job, Residency<T>& matrix, Residency<T>& left, Residency<T>& right,
         HostVector<std::complex<Real<T>>> values, BalanceReport<T>* report = nullptr, SchurCopy<T>* copy = nullptr) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const Index n = a.rows;
    const bool any_vectors = !left.view().empty() || !right.view().empty();
    const DeviceMatrix<T> z = any_vectors ? (right.view().empty() ? left : right).view() : a.corner(0, n);
    const SchurForm<T> form{a, z, any_vectors || copy != nullptr};
    Solver<T> solver(context, plan, job, n, any_vectors, any_vectors);
    const DeviceMatrix<T> x = solver.spare();
    Eigenvectors<T> eigenvectors(context, plan.substitution, n);
    const OneNorm<T> one_norm(context, n);

    matrix.need_all();
    if (!solver.prepare(a)) return fill_with_nan(values);
    if (report != nullptr) {
        solver.balancing().describe(report->scale);
        report->active = solver.balancing().active();
        report->norm = one_norm.of(a) / solver.factor();
    }
    if (any_vectors) eigenvectors.note_least_entry(a);
    const int info = solver.find_schur_form(form);
    for (Index i = 0; i < n; ++i) values[i] = solver.diagonals().eigenvalue(i) / solver.factor();
    if (info != 0) return info;

    const auto copy_vectors = [&](Side side, HostMatrix<T> on_host) {
        if (on_host.empty()) return;
        eigenvectors.substitute(side, a, solver.diagonals(), x);
        device::normalize_eigenvectors(queue, side, device::Normalization::largest_entry, a, {}, x, x);
        device::download(queue, x, on_host);
    };
    if (copy != nullptr) {
        solver.copy_to_host(a, *copy);
        copy_vectors(Side::left, copy->left);
        copy_vectors(Side::right, copy->right);
    }

    const auto find = [&](Side side, Residency<T>& output) {
        const DeviceMatrix<T> vectors = output.view();
        if (vectors.empty()) return;
        if (vectors.data != z.data) device::copy(queue, Op::none, z, vectors);
        eigenvectors.substitute(side, a, solver.diagonals(), x);
        eigenvectors.transform_back(side, x, vectors);
        device::normalize_eigenvectors(queue, side, device::Normalization::two_norm, a, solver.balancing().exponents(),
                                       vectors, vectors);
        solver.balancing().undo_permutation(vectors);
        output.finished(queue);
    };
    find(Side::left, left);
    find(Side::right, right);
    if (report != nullptr && form.is_whole) {
        rescale(queue, 1 / solver.factor(), a);
        matrix.finished(queue);
    }
    return 0;
}

}  // namespace tandem::nonsymmetric
