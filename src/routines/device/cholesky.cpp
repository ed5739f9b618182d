#include "routines/cholesky.hpp"

#include "drivers/cholesky/out_of_core.hpp"
#include "drivers/cholesky/potrf.hpp"
#include "drivers/cholesky/potri.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const CholeskySystem<T>& routine, const cholesky::Plan& plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    Residency<T> rhs(context, routine.b);

    const int info = Cholesky<T>(context, plan, routine.a.rows).factor(routine.triangle, matrix);
    if (info == 0 && routine.b.cols > 0) {
        rhs.need_all();
        potrs(context, routine.triangle, matrix.view(), rhs.view());
        rhs.finished(context.urgent);
    }
    return conclude(info, context, matrix, rhs);
}

template <Scalar T>
int run(Context& context, const CholeskySystem<T>& routine, const cholesky::Plan& plan, const SlabPlan& slabs) {
    out_of_core::Cholesky<T> cholesky(context, plan, slabs, routine.triangle, routine.a);
    const int info = cholesky.factor();
    if (info == 0 && routine.b.cols > 0) cholesky.solve(routine.b);
    return info;
}

template <Scalar T>
int run(Context& context, const Potrs<T>& routine, NoPlan /*plan*/) {
    Residency<const T> factor(context, routine.a, routine.triangle);
    Residency<T> rhs(context, routine.b);

    factor.need_all();
    rhs.need_all();
    potrs(context, routine.triangle, factor.view(), rhs.view());
    rhs.finished(context.urgent);
    return conclude(0, context, rhs);
}

template <Scalar T>
int run(Context& context, const Potri<T>& routine, BlockPlan plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    return conclude(potri(context, plan, routine.triangle, matrix), context, matrix);
}

void add_cholesky(DeviceTable& table) { add_entries<TANDEM_CHOLESKY_ROUTINES>(table); }

}  // namespace tandem::routines
