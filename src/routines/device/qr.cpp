#include "routines/qr.hpp"

#include "drivers/qr/gels.hpp"
#include "drivers/qr/geqrf.hpp"
#include "drivers/qr/geqrs.hpp"
#include "drivers/qr/orgqr.hpp"
#include "drivers/qr/out_of_core.hpp"
#include "drivers/qr/out_of_core_gels.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const Geqrf<T>& routine, const qr::Plan& plan) {
    Residency<T> matrix(context, routine.a);
    const auto tau = context.workspace.device_vector<T>(routine.sizes().least);
    geqrf(context, plan, matrix, tau);
    copy_array(context.urgent, tau.data, routine.tau, tau.size);
    return conclude(0, context, matrix);
}

template <Scalar T>
int run(Context& context, const Geqrf<T>& routine, const qr::Plan& plan, const SlabPlan& slabs) {
    const auto tau = context.workspace.device_vector<T>(routine.sizes().least);
    out_of_core::Qr<T>(context, plan, slabs, routine.a.rows, tau, routine.a.row_major()).factor(routine.a);
    copy_array(context.urgent, tau.data, routine.tau, tau.size);
    return conclude(0, context);
}

template <Scalar T>
int run(Context& context, const Geqrs<T>& routine, BlockPlan plan) {
    Residency<const T> factors(context, routine.a);
    Residency<T> rhs(context, routine.b);
    return conclude(geqrs(context, plan, factors, load_array(context, routine.tau, routine.a.cols), rhs), context, rhs);
}

template <Scalar T>
int run(Context& context, const Geqrs<T>& routine, BlockPlan /*plan*/, const SlabPlan& slabs) {
    if (const int zero = first_zero_on_diagonal(routine.a)) return zero;
    const DeviceVector<T> tau = load_array(context, routine.tau, routine.a.cols);
    out_of_core::Qr<T>(context, std::nullopt, slabs, routine.a.rows, tau, routine.a.row_major())
        .fit(routine.a, routine.b);
    return 0;
}

template <Scalar T>
int run(Context& context, const Orgqr<T>& routine, BlockPlan plan) {
    Residency<T> matrix(context, routine.a);
    orgqr(context, plan, matrix, load_array(context, routine.tau, routine.reflectors));
    return conclude(0, context, matrix);
}

template <Scalar T>
int run(Context& context, const Ormqr<T>& routine, BlockPlan plan) {
    Residency<const T> reflectors(context, routine.a);
    Residency<T> matrix(context, routine.c);
    ormqr(context, plan, routine.side, routine.op, reflectors, load_array(context, routine.tau, routine.a.cols),
          matrix);
    return conclude(0, context, matrix);
}

template <Scalar T>
int run(Context& context, const Gels<T>& routine, const qr::GelsPlan& plan) {
    Residency<T> matrix(context, routine.a);
    Residency<T> rhs(context, routine.b);
    return conclude(gels(context, plan, routine.op, matrix, rhs), context, matrix, rhs);
}

template <Scalar T>
int run(Context& context, const Gels<T>& routine, const qr::Plan& plan, const SlabPlan& slabs) {
    return out_of_core::gels(context, plan, slabs, routine.op, routine.a, routine.b);
}

void add_qr(DeviceTable& table) { add_entries<TANDEM_QR_ROUTINES>(table); }

}  // namespace tandem::routines
