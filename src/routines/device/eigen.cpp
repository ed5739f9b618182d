#include "routines/eigen.hpp"

#include "drivers/eigen/heevd.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const HermitianRoutine<T>& routine, const eigen::Plan& plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    Residency<T> metric(context, routine.b, routine.triangle);
    Residency<T> selected(context, routine.z);

    const EigenOutcome outcome =
        heevd<T>(context, plan, routine, matrix, metric, routine.vectors_replace_a() ? matrix : selected);
    conclude(outcome.info, context, matrix, metric, selected);
    return routine.report_from_device(outcome);
}

void add_eigen(DeviceTable& table) { add_entries<TANDEM_EIGEN_ROUTINES>(table); }

}  // namespace tandem::routines
