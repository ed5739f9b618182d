#include "routines/packed.hpp"

#include "drivers/eigen/heevd.hpp"
#include "drivers/packed/unpacked.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T, const Symbol& name>
int run(Context& context, const PackedRoutine<T, name>& routine, const eigen::Plan& plan) {
    Unpacked<T> matrix(context, routine.a, routine.triangle);
    Unpacked<T> metric(context, routine.b, routine.triangle);
    Residency<T> vectors(context, routine.z);

    const EigenOutcome outcome = heevd<T>(context, plan, routine, matrix.square(), metric.square(), vectors);
    metric.pack();
    conclude(outcome.info, context, metric, vectors);
    return routine.report_from_device(outcome);
}

void add_packed(DeviceTable& table) { add_entries<TANDEM_PACKED_ROUTINES>(table); }

}  // namespace tandem::routines
