#include "routines/eigen_steps.hpp"

#include "drivers/eigen/pencil.hpp"
#include "drivers/eigen_steps/hetrd.hpp"
#include "drivers/eigen_steps/q.hpp"
#include "drivers/eigen_steps/stedc.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const Hegst<T>& routine, const BlockPlan& plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    Residency<const T> factor(context, routine.b, routine.triangle);
    hegst(context, plan, routine.pencil, routine.triangle, matrix, factor);
    return conclude(0, context, matrix);
}

template <Scalar T>
int run(Context& context, const Hetrd<T>& routine, const eigen::HetrdPlan& plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    eigen_steps::hetrd<T>(context, plan, routine.triangle, matrix, {routine.d, routine.e, routine.tau});
    return conclude(0, context, matrix);
}

// The host would need d to take over. So d changes last, and in a call on host matrices by a copy that cannot fail.
template <Scalar T>
int run(Context& context, const Stedc<T>& routine, const eigen::StedcPlan& plan) {
    const Index n = routine.n;
    Residency<T> matrix(context, routine.z);
    const HostVector<Real<T>> entries = context.workspace.pinned_vector<Real<T>>(2 * n - 1);
    copy_array(context.urgent, routine.d, entries.data, n);
    copy_array(context.urgent, routine.e, entries.data + n, n - 1);
    context.urgent.synchronize();

    const int info = conclude(eigen_steps::stedc(context, plan, routine.vectors, entries, matrix), context, matrix);
    if (context.call.space == Space::host) return std::copy_n(entries.data, n, routine.d), info;
    copy_array(context.urgent, entries.data, routine.d, n);
    return conclude(info, context);
}

template <Scalar T>
int run(Context& context, const Orgtr<T>& routine, BlockPlan plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    eigen_steps::orgtr(context, plan, routine.triangle, matrix, routine.tau);
    return conclude(0, context, matrix);
}

template <Scalar T>
int run(Context& context, const Ormtr<T>& routine, BlockPlan plan) {
    Residency<const T> reflectors(context, routine.a, routine.triangle);
    Residency<T> matrix(context, routine.c);
    eigen_steps::ormtr(context, plan, routine.side, routine.triangle, routine.op, reflectors, routine.tau, matrix);
    return conclude(0, context, matrix);
}

void add_eigen_steps(DeviceTable& table) { add_entries<TANDEM_EIGEN_STEPS_ROUTINES>(table); }

}  // namespace tandem::routines
