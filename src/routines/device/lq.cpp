#include "routines/lq.hpp"

#include "drivers/qr/lq.hpp"
#include "drivers/qr/out_of_core.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const Gelqf<T>& routine, const qr::Plan& plan) {
    Residency<T> transpose = lq::transpose_of(context, routine.a);
    const lq::Factors<T> tau(context, routine.sizes().least);
    geqrf(context, plan, transpose, tau.of_qr());
    tau.store(routine.tau);
    return conclude(0, context, transpose);
}

template <Scalar T>
int run(Context& context, const Gelqf<T>& routine, const qr::Plan& plan, const SlabPlan& slabs) {
    const Operand<T> transpose = routine.a.transposed();
    const lq::Factors<T> tau(context, routine.sizes().least);
    out_of_core::Qr<T>(context, plan, slabs, transpose.rows, tau.of_qr(), transpose.row_major()).factor(transpose);
    tau.store(routine.tau);
    return conclude(0, context);
}

template <Scalar T>
int run(Context& context, const Orglq<T>& routine, BlockPlan plan) {
    Residency<T> transpose = lq::transpose_of(context, routine.a);
    const lq::Factors<T> tau(context, routine.reflectors);
    tau.load(routine.tau);
    orgqr(context, plan, transpose, tau.of_qr());
    return conclude(0, context, transpose);
}

template <Scalar T>
int run(Context& context, const Ormlq<T>& routine, BlockPlan plan) {
    Residency<const T> reflectors(context, routine.a);
    Residency<T> matrix(context, routine.c);
    ormlq(context, plan, routine.side, routine.op, reflectors, load_array(context, routine.tau, routine.a.rows),
          matrix);
    return conclude(0, context, matrix);
}

void add_lq(DeviceTable& table) { add_entries<TANDEM_LQ_ROUTINES>(table); }

}  // namespace tandem::routines
