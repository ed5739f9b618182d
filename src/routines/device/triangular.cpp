#include "routines/triangular.hpp"

#include "drivers/triangular/inverse.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const Trtri<T>& routine, BlockPlan plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    return conclude(trtri(context, plan, routine.triangle, routine.diagonal, matrix), context, matrix);
}

template <Scalar T>
int run(Context& context, const Trtrs<T>& routine, NoPlan /*plan*/) {
    Residency<const T> matrix(context, routine.a, routine.triangle);
    Residency<T> rhs(context, routine.b);
    DiagonalCheck<T> check(context, routine.a.rows);

    matrix.need_all();
    const int info = routine.diagonal == Diagonal::stored ? check.first_zero(context.urgent, matrix.view()) : 0;
    if (info == 0) {
        rhs.need_all();
        const Phase phase(context, context.urgent, "solve");
        device::trsm(context.urgent, routine.triangle, routine.op, routine.diagonal, matrix.view(), rhs.view());
        rhs.finished(context.urgent);
    }
    return conclude(info, context, rhs);
}

void add_triangular(DeviceTable& table) { add_entries<TANDEM_TRIANGULAR_ROUTINES>(table); }

}  // namespace tandem::routines
