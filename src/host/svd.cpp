// A row-major matrix is copied. Read as its own transpose it would be reduced from the other side, which changes the
// accuracy of a graded matrix's small values.
#include "host/svd.hpp"

#include <limits>
#include <vector>

#include "host/finite.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host {
namespace {

template <typename Problem>
int refuse_not_finite(const Problem& p) {
    std::fill_n(p.values, p.order(), std::numeric_limits<decltype(+*p.values)>::quiet_NaN());
    return 1;
}

template <Scalar T>
int gesvd(const Lapack& lapack, SvdProblem<T> p) {
    p.method = SvdMethod::qr_iteration;
    const auto with_arguments = [&](const auto& function) {
        return function(p.left_job, p.right_job, p.a.rows, p.a.cols, p.a.data, p.a.ld, p.values, p.u.data, p.u.ld,
                        p.vt.data, p.vt.ld);
    };
    const WithWorkspace<T> routine = with_arguments(
        [&](auto... arguments) { return WithWorkspace<T>(lapack, symbols::gesvd, least_workspace(p), arguments...); });
    const int info = with_arguments(routine);
    for (Index i = 0; info > 0 && p.superb != nullptr && i < p.order() - 1; ++i)
        p.superb[i] = is_complex<T> ? routine.reals()[i] : std::real(routine.work()[i + 1]);
    return info;
}

// A LAPACK with 32-bit integers cannot count a large gesdd's workspace, and gesvd's is small.
template <Scalar T>
int gesdd(const Lapack& lapack, const SvdProblem<T>& p) {
    const WorkspaceSizes least = least_workspace(p);
    const Index largest = std::max(least.work, bdsdc_workspace(p.order(), p.left_job != SvdJob::none));
    if (!lapack.routine<T>(symbols::gesdd).can_count_to(largest)) return gesvd(lapack, p);
    return call_with_workspace<T>(lapack, symbols::gesdd, least, p.overwrites() ? SvdJob::overwrite : p.left_job,
                                  p.a.rows, p.a.cols, p.a.data, p.a.ld, p.values, p.u.data, p.u.ld, p.vt.data, p.vt.ld);
}

}  // namespace

template <Scalar T>
int decompose(const Lapack& lapack, const SvdProblem<T>& problem) {
    if (problem.superb != nullptr) std::fill_n(problem.superb, problem.order() - 1, 0);
    if (!is_finite(problem.a.storage())) return refuse_not_finite(problem);
    const ColumnMajor a(problem.a);
    const ColumnMajor u(problem.u);
    const ColumnMajor vt(problem.vt);
    SvdProblem<T> by_columns = problem;
    by_columns.a = a.operand();
    by_columns.u = u.operand();
    by_columns.vt = vt.operand();

    const int info = problem.method == SvdMethod::qr_iteration ? gesvd(lapack, by_columns) : gesdd(lapack, by_columns);
    if (problem.overwrites()) a.write_back();
    u.write_back();
    vt.write_back();
    return info;
}

template <Scalar T>
int fit(const Lapack& lapack, const FitProblem<T>& problem) {
    *problem.rank = 0;
    if (!is_finite(problem.a.storage())) return refuse_not_finite(problem);

    // LAPACK's gelsd calls xerbla unless it has a right-hand side.
    FitProblem<T> p = problem;
    std::vector<T> zeros(p.b.cols == 0 ? p.b.rows : 0);
    if (p.b.cols == 0) p.b = {zeros.data(), p.b.rows, 1, p.b.rows};

    const bool returns_vectors = p.method == SvdMethod::qr_iteration;
    const ColumnMajor a(p.a);
    const ColumnMajor b(p.b);
    Index rank = 0;
    const int info =
        call_with_workspace<T>(lapack, returns_vectors ? symbols::gelss : symbols::gelsd, least_workspace(p), p.a.rows,
                               p.a.cols, p.b.cols, a.data(), a.ld(), b.data(), b.ld(), p.values, p.rcond, &rank);
    *p.rank = static_cast<std::int32_t>(rank);
    if (returns_vectors) a.write_back();
    b.write_back();
    return info;
}

#define INSTANTIATE(T)                                           \
    template int decompose(const Lapack&, const SvdProblem<T>&); \
    template int fit(const Lapack&, const FitProblem<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host
