#include "routines/lu.hpp"

#include "drivers/lu/getrf.hpp"
#include "drivers/lu/getri.hpp"
#include "drivers/lu/getrs.hpp"
#include "drivers/lu/out_of_core.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const LuSystem<T>& routine, const lu::Plan& plan) {
    Residency<T> matrix(context, routine.a);
    Residency<T> rhs(context, routine.b);
    const auto pivots = context.workspace.device_vector<Pivot>(routine.sizes().least);
    lu::Workspace<T> workspace(context, plan, routine.a.rows, pivots.size);

    const int info = getrf(context, workspace, matrix, pivots);
    if (info == 0 && routine.b.cols > 0) {
        rhs.need_all();
        getrs(context.urgent, Op::none, matrix.view(), pivots, rhs.view());
        rhs.finished(context.urgent);
    }
    copy_array(context.urgent, pivots.data, routine.pivots, pivots.size);
    return conclude(info, context, matrix, rhs);
}

template <Scalar T>
int run(Context& context, const LuSystem<T>& routine, const lu::Plan& plan, const SlabPlan& slabs) {
    out_of_core::Lu<T> lu(context, plan, slabs, routine.a);
    const int info = lu.factor();
    if (info == 0 && routine.b.cols > 0) lu.solve(routine.b);
    lu.conclude(routine.pivots);
    return info;
}

template <Scalar T>
int run(Context& context, const Getrs<T>& routine, NoPlan /*plan*/) {
    Residency<const T> factors(context, routine.a);
    Residency<T> rhs(context, routine.b);
    const DeviceVector<Pivot> pivots = load_array(context, routine.pivots, routine.a.rows);

    factors.need_all();
    rhs.need_all();
    getrs(context.urgent, routine.op, factors.view(), pivots, rhs.view());
    rhs.finished(context.urgent);
    return conclude(0, context, rhs);
}

template <Scalar T>
int run(Context& context, const Getri<T>& routine, BlockPlan plan) {
    Residency<T> matrix(context, routine.a);
    return conclude(getri(context, plan, matrix, load_array(context, routine.pivots, routine.a.rows)), context, matrix);
}

void add_lu(DeviceTable& table) { add_entries<TANDEM_LU_ROUTINES>(table); }

}  // namespace tandem::routines
