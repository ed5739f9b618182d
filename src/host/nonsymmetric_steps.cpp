#include <tuple>
#include <vector>

#include "host/finite.hpp"
#include "host/nonsymmetric.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host::path {

template <Scalar T>
int gebal(const Lapack& lapack, char job, Operand<T> a, const BalanceOutputs<Real<T>>& balancing) {
    if (job != 'N' && !is_finite(a.storage())) return fill_with_nan(balancing, a.rows), 1;
    const ColumnMajor matrix(a);
    WideBounds bounds;
    const int info = lapack.call_for_info<T>(symbols::gebal, job, a.rows, matrix.data(), matrix.ld(), &bounds.ilo,
                                             &bounds.ihi, balancing.scale);
    matrix.write_back();
    balancing.set_active(bounds.active());
    return info;
}

template <Scalar T>
int gehrd(const Lapack& lapack, Range active, Operand<T> a, T* tau) {
    const ColumnMajor matrix(a);
    const int info = call_with_workspace<T>(lapack, symbols::gehrd, {a.rows}, a.rows, active.begin + 1, active.end,
                                            matrix.data(), matrix.ld(), tau);
    matrix.write_back();
    return info;
}

template <Scalar T>
int orghr(const Lapack& lapack, Range active, Operand<T> a, const T* tau) {
    const ColumnMajor matrix(a);
    const int info = call_with_workspace<T>(lapack, symbols::orghr, {a.rows}, a.rows, active.begin + 1, active.end,
                                            matrix.data(), matrix.ld(), tau);
    matrix.write_back();
    return info;
}

template <Scalar T>
int hseqr(const Lapack& lapack, const HseqrProblem<T>& problem) {
    const Index n = problem.h.rows;
    if (!is_finite_above(problem.h, 1)) return fill_with_nan<T>(problem.values, n);
    const ColumnMajor h(problem.h);
    const ColumnMajor z(problem.z);
    const auto call = [&](auto*... w) {
        return call_with_workspace<T>(lapack, symbols::hseqr, {n}, problem.wants_t ? 'S' : 'E', problem.vectors, n,
                                      problem.active.begin + 1, problem.active.end, h.data(), h.ld(), w..., z.data(),
                                      z.ld());
    };
    const int info = std::apply(call, problem.values);
    h.write_back();
    z.write_back();
    return info;
}

// The complex routine shifts T's diagonal for a while. The real one changes `select`.
template <Scalar T>
int trevc(const Lapack& lapack, const TrevcProblem<T>& problem) {
    const Index n = problem.t.rows;
    if (!is_finite_above(problem.t, is_complex<T> ? 0 : 1)) return *problem.found = 0, 1;
    const ColumnMajor t(problem.t, Part::all, is_complex<T> ? Copied::always : Copied::if_row_major);
    const ColumnMajor left(problem.left);
    const ColumnMajor right(problem.right);
    const Index stride = lapack.routine<T>(symbols::trevc).wide ? 2 : 1;
    std::vector<std::int32_t> flags(stride * n);
    for (Index i = 0; i < problem.select.size; ++i) flags[stride * i] = problem.select[i] != 0 ? 1 : 0;

    Index found = 0;
    const int info = call_with_workspace<T>(lapack, symbols::trevc, {3 * n, n}, problem.side, problem.which,
                                            flags.data(), n, t.data(), t.ld(), left.data(), left.ld(), right.data(),
                                            right.ld(), problem.columns(), &found);
    left.write_back();
    right.write_back();
    for (Index i = 0; i < problem.select.size && !is_complex<T>; ++i) problem.select[i] = flags[stride * i];
    *problem.found = static_cast<std::int32_t>(found);
    return info;
}

#define INSTANTIATE(T)                                                                   \
    template int gebal(const Lapack&, char, Operand<T>, const BalanceOutputs<Real<T>>&); \
    template int gehrd(const Lapack&, Range, Operand<T>, T*);                            \
    template int orghr(const Lapack&, Range, Operand<T>, const T*);                      \
    template int hseqr(const Lapack&, const HseqrProblem<T>&);                           \
    template int trevc(const Lapack&, const TrevcProblem<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
