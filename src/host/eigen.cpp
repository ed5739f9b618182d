// A row-major matrix is copied. Read as its own transpose it would be reduced from the other end, which loses the small
// eigenvalues of a graded matrix.
#include "host/eigen.hpp"

#include <limits>

#include "host/calls.hpp"
#include "host/finite.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host {
namespace {

// Each solver of the standard problem takes all its memory when it is made, and so before a pencil is reduced.
template <Scalar T>
class AllEigenpairs {
public:
    AllEigenpairs(const Lapack& lapack, const Eigenproblem<T>& p)
        : p_(p),
          routine_(lapack, p.method == EigenMethod::qr_iteration ? symbols::heev : symbols::heevd, least(p), job(),
                   p.triangle, p.a.rows, p.a.data, p.a.ld, p.values) {}

    EigenOutcome solve() const {
        return {routine_(job(), p_.triangle, p_.a.rows, p_.a.data, p_.a.ld, p_.values), p_.a.rows};
    }

private:
    // syevd with vectors never asks for the room that would let it transform them back in blocks.
    static WorkspaceSizes least(const Eigenproblem<T>& p) {
        WorkspaceSizes sizes = least_workspace<T>(p.method, p.vectors, p.a.rows);
        if (is_complex<T> && p.vectors) sizes.work += tuning::host_block * (p.a.rows + tuning::host_block + 1);
        return sizes;
    }

    char job() const { return p_.vectors ? 'V' : 'N'; }

    const Eigenproblem<T>& p_;
    WithWorkspace<T> routine_;
};

template <Scalar T>
class SelectedEigenpairs {
public:
    SelectedEigenpairs(const Lapack& lapack, const Eigenproblem<T>& p, EigenIndices indices)
        : p_(p),
          indices_(indices),
          symbol_(p.method == EigenMethod::bisection ? symbols::heevx : symbols::heevr),
          wide_(lapack.routine<T>(symbol_).wide),
          written_(2 * p.a.rows),
          routine_(with_arguments([&](auto... arguments) {
              return WithWorkspace<T>(lapack, symbol_, least_workspace<T>(p.method, p.vectors, p.a.rows), arguments...);
          })) {}

    EigenOutcome solve() {
        const int info = with_arguments(routine_);
        const Index found = static_cast<std::int32_t>(found_);
        const Index count = std::min(indices_.size, &symbol_ == &symbols::heevx ? found : 2 * found);
        const auto* const bytes = reinterpret_cast<const char*>(written_.data());
        for (Index i = 0; i < count; ++i) {
            indices_.data[i] = static_cast<std::int32_t>(load_integer(bytes + i * (wide_ ? 8 : 4), wide_));
        }
        return {info, found};
    }

private:
    auto with_arguments(const auto& function) {
        return function(p_.vectors ? 'V' : 'N', p_.wanted, p_.triangle, p_.a.rows, p_.a.data, p_.a.ld, p_.low, p_.high,
                        p_.indices.begin + 1, p_.indices.end, p_.abstol, &found_, p_.values, p_.z.data, p_.z.ld,
                        written_.data());
    }

    const Eigenproblem<T>& p_;
    EigenIndices indices_;
    const Symbol& symbol_;
    bool wide_;
    Index found_ = 0;
    std::vector<Index> written_;  // isuppz or ifail, in the host's width. For n = 1 it writes more than it documents.
    WithWorkspace<T> routine_;
};

// As LAPACK's generalized routines: reduces to a standard problem by B's Cholesky factor, and transforms back.
template <Scalar T>
EigenOutcome reduce_and_solve(const Lapack& lapack, const Eigenproblem<T>& p, HostMatrix<T> vectors, auto solve) {
    const Index n = p.a.rows;
    const bool generalized = p.pencil != Pencil::standard;
    if (generalized) {
        if (const int info = lapack.call_for_info<T>(symbols::potrf, p.triangle, n, p.b.data, p.b.ld))
            return {static_cast<int>(n + info)};
        lapack.call_for_info<T>(symbols::hegst, static_cast<Index>(p.pencil), p.triangle, n, p.a.data, p.a.ld, p.b.data,
                                p.b.ld);
    }
    if (!is_finite(p.a.storage(), p.triangle)) {
        std::fill_n(p.values, n, std::numeric_limits<Real<T>>::quiet_NaN());
        return {1};
    }
    const EigenOutcome outcome = solve();
    if (outcome.info == 0 && generalized && p.vectors && outcome.found > 0) {
        const bool multiplies = p.pencil == Pencil::b_times_a;
        lapack.call<T>(multiplies ? symbols::trmm : symbols::trsm, Side::left, p.triangle,
                       multiplies ? to_lower(p.triangle) : to_upper(p.triangle), Diagonal::stored, n, outcome.found,
                       T{1}, p.b.data, p.b.ld, vectors.data, vectors.ld);
    }
    return outcome;
}

template <Scalar T>
EigenOutcome solve_by_columns(const Lapack& lapack, const Eigenproblem<T>& p, EigenIndices indices) {
    const Index n = p.a.rows;
    if (p.selects()) {
        SelectedEigenpairs<T> solver(lapack, p, indices);
        return reduce_and_solve(lapack, p, p.z.storage(), [&] { return solver.solve(); });
    }
    const WorkspaceSizes least = least_workspace<T>(p.method, p.vectors, n);
    if (least.work + least.reals <= std::numeric_limits<std::int32_t>::max() ||
        lapack.routine<T>(symbols::heevd).wide) {
        const AllEigenpairs<T> solver(lapack, p);
        return reduce_and_solve(lapack, p, p.a.storage(), [&] { return solver.solve(); });
    }

    // A LAPACK with 32-bit integers cannot count the workspace of divide and conquer.
    const Scratch<T> z(n * n);
    Eigenproblem<T> instead = p;
    instead.method = EigenMethod::relatively_robust;
    instead.z = {z.data, n, n, n};
    SelectedEigenpairs<T> solver(lapack, instead, {});
    return reduce_and_solve(lapack, p, p.a.storage(), [&] {
        const EigenOutcome outcome = solver.solve();
        for (Index j = 0; j < n; ++j) std::copy_n(z.data + j * n, n, &p.a.storage()(0, j));
        return outcome;
    });
}

}  // namespace

template <Scalar T>
EigenOutcome solve_eigenproblem(const Lapack& lapack, const Eigenproblem<T>& problem, EigenIndices indices) {
    const ColumnMajor a(problem.a, problem.triangle);
    const ColumnMajor b(problem.b, problem.triangle);
    const ColumnMajor z(problem.z);
    Eigenproblem<T> by_columns = problem;
    by_columns.a = a.operand();
    by_columns.b = b.operand();
    by_columns.z = z.operand();

    const EigenOutcome outcome = solve_by_columns(lapack, by_columns, indices);
    if (problem.vectors && problem.vectors_replace_a() && outcome.found > 0) a.write_back();
    b.write_back(problem.triangle);
    z.write_back(Part::all, outcome.found);
    return outcome;
}

#define INSTANTIATE(T) template EigenOutcome solve_eigenproblem(const Lapack&, const Eigenproblem<T>&, EigenIndices);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host
