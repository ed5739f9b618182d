#include "routines/eigen.hpp"

#include "drivers/eigen/heevd.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {

namespace {

// Every vector is said to span all rows, and none to have failed.
template <Scalar T>
void fill_index_array(const HermitianRoutine<T>& routine, Index found) {
    const auto [array, size] = routine.index_array;
    if (routine.method == EigenMethod::bisection) return void(std::fill_n(array, std::min(size, found), 0));
    for (Index i = 0; i < size; ++i) array[i] = i % 2 == 0 ? 1 : static_cast<std::int32_t>(routine.n());
}

}  // namespace

template <Scalar T>
int run(Context& context, const HermitianRoutine<T>& routine, const eigen::Plan& plan) {
    Residency<T> matrix(context, routine.a, routine.triangle);
    Residency<T> metric(context, routine.b, routine.triangle);
    Residency<T> selected(context, routine.z);

    const EigenOutcome outcome =
        heevd<T>(context, plan, routine, matrix, metric, routine.selects() ? selected : matrix);
    if (conclude(outcome.info, context, matrix, metric, selected) == 0) fill_index_array(routine, outcome.found);
    return routine.report(outcome);
}

void add_eigen(DeviceTable& table) { add_entries<TANDEM_EIGEN_ROUTINES>(table); }

}  // namespace tandem::routines
