// The entries for Cholesky's factorization and the eigenproblems.
#include "drivers/heevd.hpp"
#include "drivers/inverse.hpp"
#include "drivers/potrf.hpp"
#include "drivers/routines.hpp"

namespace tandem {
namespace {

// potrf is posv without right-hand sides.
template <Scalar T>
int run_posv(Call& call, Part triangle, Operand<T> a, Operand<T> b) {
    Context context(call, a.space);
    Residency<T> matrix(context, a, triangle);
    Residency<T> sides(context, b);
    const int info = Cholesky<T>(context, a.rows).factor(triangle, matrix);
    if (info == 0 && b.cols > 0) {
        sides.need_all();
        potrs(context, triangle, matrix.view(), sides.view());
        sides.finished(context.urgent);
    }
    return conclude(info, context, matrix, sides);
}

template <Scalar T>
int run_potrf(Call& call, Part triangle, Operand<T> a) {
    return run_posv(call, triangle, a, {});
}

template <Scalar T>
int run_potrs(Call& call, Part triangle, Operand<const T> a, Operand<T> b) {
    Context context(call, a.space);
    Residency<const T> factor(context, a, triangle);
    Residency<T> sides(context, b);
    factor.need_all();
    sides.need_all();
    potrs(context, triangle, factor.view(), sides.view());
    sides.finished(context.urgent);
    return conclude(0, context, sides);
}

template <Scalar T>
int run_potri(Call& call, Part triangle, Operand<T> a) {
    Context context(call, a.space);
    Residency<T> matrix(context, a, triangle);
    return conclude(potri(context, triangle, matrix), context, matrix);
}

template <Scalar T>
int run_eigen(Call& call, const Eigenproblem<T>& problem) {
    Context context(call, problem.a.space);
    Residency<T> matrix(context, problem.a, problem.triangle);
    Residency<T> metric(context, problem.b, problem.triangle);
    Residency<T> selected(context, problem.z);
    const int info = heevd(context, problem, matrix, metric, problem.selects() ? selected : matrix);
    return conclude(info, context, matrix, metric, selected);
}

}  // namespace

template <Scalar T>
void add_hermitian_routines(Routines<T>& table) {
    table.potrf = run_potrf;
    table.potrs = run_potrs;
    table.posv = run_posv;
    table.potri = run_potri;
    table.eigen = run_eigen;
}

#define INSTANTIATE(T) template void add_hermitian_routines(Routines<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem
