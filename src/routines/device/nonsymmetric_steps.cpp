#include "routines/nonsymmetric_steps.hpp"

#include "drivers/nonsymmetric_steps/gebal.hpp"
#include "drivers/nonsymmetric_steps/gehrd.hpp"
#include "drivers/nonsymmetric_steps/hseqr.hpp"
#include "drivers/nonsymmetric_steps/trevc.hpp"
#include "routines/device/entry.hpp"
#include "routines/device/late_outputs.hpp"

namespace tandem::routines {

template <Scalar T>
int run(Context& context, const Gebal<T>& routine, BlockPlan plan) {
    const Index n = routine.a.rows;
    Residency<T> matrix(context, routine.a);
    const HostVector<Real<T>> scale = room_for_scale<Real<T>>(context, n);

    const auto active =
        nonsymmetric::gebal(context, plan, static_cast<nonsymmetric::Balance>(routine.job), matrix, scale);
    const int info = conclude(active ? 0 : 1, context, matrix);
    deliver(context, scale, routine.balancing.scale);
    routine.balancing.set_active(active.value_or(Range{0, n}));
    return info;
}

template <Scalar T>
int run(Context& context, const Gehrd<T>& routine, const nonsymmetric::HessenbergPlan& plan) {
    Residency<T> matrix(context, routine.a);
    const HostVector<T> tau = context.workspace.pinned_vector<T>(routine.a.rows - 1);

    nonsymmetric::gehrd(context, plan, routine.active, matrix, tau);
    const int info = conclude(0, context, matrix);
    deliver(context, tau, routine.tau);
    return info;
}

template <Scalar T>
int run(Context& context, const Orghr<T>& routine, BlockPlan plan) {
    Residency<T> matrix(context, routine.a);
    nonsymmetric::orghr(context, plan, routine.active, matrix, routine.tau);
    return conclude(0, context, matrix);
}

template <Scalar T>
int run(Context& context, const HseqrProblem<T>& routine, const nonsymmetric::IterationPlan& plan) {
    Residency<T> matrix(context, routine.h);
    Residency<T> vectors(context, routine.z);
    const Eigenvalues<T> found(context, routine.h.rows);

    const int info = nonsymmetric::hseqr(context, plan, routine.wants_t, routine.vectors, routine.active, matrix,
                                         vectors, found.values);
    conclude(info, context, matrix, vectors);
    found.deliver_to(routine.values);
    return info;
}

template <Scalar T>
int run(Context& context, const Trevc<T>& routine, BlockPlan plan) {
    using enum nonsymmetric::TrevcOutcome;
    Residency<const T> matrix(context, routine.t);
    Residency<T> left(context, routine.left);
    Residency<T> right(context, routine.right);

    const auto outcome =
        nonsymmetric::trevc(context, plan, routine.which == WhichVectors::times_z, matrix, left, right);
    if (outcome == not_schur_form)
        throw bad_argument(routine.position_of_t, "(t) is no Schur form: it has a block larger than 2 x 2");
    const int info = conclude(outcome == done ? 0 : 1, context, left, right);
    *routine.found = outcome == done ? static_cast<std::int32_t>(routine.t.rows) : 0;
    return info;
}

void add_nonsymmetric_steps(DeviceTable& table) { add_entries<TANDEM_NONSYMMETRIC_STEPS_ROUTINES>(table); }

}  // namespace tandem::routines
