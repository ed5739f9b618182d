#include "routines/svd.hpp"

#include "drivers/svd/gelsd.hpp"
#include "drivers/svd/gesvd.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const SvdRoutine<T>& routine, const svd::Plan& plan) {
    // The transpose has the same values, and the upload can make it, which spares the solver's copy of a wide matrix.
    const bool values_alone = routine.left_job == SvdJob::none && routine.right_job == SvdJob::none;
    const bool transposes = values_alone && routine.a.space == Space::host && routine.a.rows < routine.a.cols;
    Residency<T> matrix(context, transposes ? routine.a.transposed() : routine.a);
    Residency<T> u(context, routine.u);
    Residency<T> vt(context, routine.vt);
    const auto superb = context.workspace.device_vector<Real<T>>(routine.superb != nullptr ? routine.order() - 1 : 0);

    const int info = gesvd(context, plan, matrix, routine.values, routine.left_job == SvdJob::overwrite ? matrix : u,
                           routine.right_job == SvdJob::overwrite ? matrix : vt);
    if (superb.size > 0) {  // nothing is ever left unconverged
        device::clear(context.urgent, as_column(superb));
        copy_array(context.urgent, superb.data, routine.superb, superb.size);
    }
    return conclude(info, context, matrix, u, vt);
}

template <Scalar T>
int run(Context& context, const FitProblem<T>& routine, const svd::Plan& plan) {
    Residency<T> matrix(context, routine.a);
    Residency<T> rhs(context, routine.b);
    const FitOutcome outcome = gelsd(context, plan, routine.method, matrix, rhs, routine.rcond, routine.values);
    const int info = conclude(outcome.info, context, matrix, rhs);
    *routine.rank = static_cast<std::int32_t>(outcome.rank);
    return info;
}

void add_svd(DeviceTable& table) { add_entries<TANDEM_SVD_ROUTINES>(table); }

}  // namespace tandem::routines
