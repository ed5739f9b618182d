// jpvt is also an input, so it is written only after the matrix has gone home, when the host can no longer take over.
#include "routines/pivoted_qr.hpp"

#include "drivers/pivoted_qr/gelsy.hpp"
#include "drivers/pivoted_qr/geqp3.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const Geqp3<T>& routine, const pivoted_qr::Plan& plan) {
    Residency<T> matrix(context, routine.a);
    pivoted_qr::Factorization<T> qr(context, plan, matrix.view());
    geqp3(context, qr, matrix, routine.order.is_fixed);
    if (qr.tau.size > 0) copy_array(context.urgent, qr.tau.data, routine.tau, qr.tau.size);
    conclude(0, context, matrix);
    qr.pivots.deliver(routine.order.result);
    return 0;
}

template <Scalar T>
int run(Context& context, const Gelsy<T>& routine, const pivoted_qr::Plan& plan) {
    Residency<T> matrix(context, routine.a);
    Residency<T> rhs(context, routine.b);
    pivoted_qr::Factorization<T> qr(context, plan, matrix.view());
    const Index rank = gelsy(context, plan, qr, matrix, rhs, routine.order.is_fixed, routine.rcond);
    conclude(0, context, matrix, rhs);
    qr.pivots.deliver(routine.order.result);
    *routine.rank = static_cast<std::int32_t>(rank);
    return 0;
}

void add_pivoted_qr(DeviceTable& table) { add_entries<TANDEM_PIVOTED_QR_ROUTINES>(table); }

}  // namespace tandem::routines
