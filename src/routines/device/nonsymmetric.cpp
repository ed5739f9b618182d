#include "routines/nonsymmetric.hpp"

#include <optional>

#include "drivers/nonsymmetric/gees.hpp"
#include "drivers/nonsymmetric/geev.hpp"
#include "routines/device/condition_numbers.hpp"
#include "routines/device/entry.hpp"
#include "routines/device/late_outputs.hpp"

namespace tandem::routines {
namespace {

template <Scalar T>
nonsymmetric::Selector<T> selector_for(SelectFunction<T> select) {
    if (select == nullptr) return {};
    return [select](std::complex<Real<T>> w) {
        if constexpr (is_complex<T>) {
            return select(&w) != 0;
        } else {
            const T real = w.real();
            const T imaginary = w.imag();
            return select(&real, &imaginary) != 0;
        }
    };
}

}  // namespace

template <Scalar T>
int run(Context& context, const GeevProblem<T>& routine, const nonsymmetric::Plan& plan) {
    using R = Real<T>;
    const Index n = routine.a.rows;
    Residency<T> matrix(context, routine.a);
    Residency<T> left(context, routine.left);
    Residency<T> right(context, routine.right);
    const Eigenvalues<T> found(context, n);
    nonsymmetric::BalanceReport<T> report{
        room_for_scale<R>(context, routine.is_expert ? n : 0), {0, n}, std::numeric_limits<R>::quiet_NaN()};
    std::optional<EigenpairConditions<T>> conditions;
    if (routine.conditions.sense != 'N') conditions.emplace(context, routine.conditions, n);

    const int info =
        geev(context, plan, static_cast<nonsymmetric::Balance>(routine.balance), matrix, left, right, found.values,
             routine.is_expert ? &report : nullptr, conditions ? &conditions->copy : nullptr);
    conclude(info, context, matrix, left, right);
    found.deliver_to(routine.values);
    if (routine.is_expert) {
        deliver(context, report.scale, routine.balancing.scale);
        routine.balancing.set_active(report.active);
        *routine.norm = report.norm;
    }
    if (conditions && info == 0) conditions->find_and_deliver();
    return info;
}

template <Scalar T>
int run(Context& context, const GeesProblem<T>& routine, const nonsymmetric::Plan& plan) {
    Residency<T> matrix(context, routine.a);
    Residency<T> vectors(context, routine.vectors);
    const Index n = routine.a.rows;
    const Eigenvalues<T> found(context, n);
    std::optional<SubspaceConditions<T>> conditions;
    if (routine.conditions.sense != 'N') conditions.emplace(context, routine.conditions, n);

    const auto outcome = nonsymmetric::gees<T>(context, plan, selector_for<T>(routine.select), matrix, vectors,
                                               found.values, conditions ? &conditions->copy : nullptr);
    conclude(outcome.info, context, matrix, vectors);
    found.deliver_to(routine.values);
    *routine.selected = static_cast<std::int32_t>(outcome.selected);
    if (conditions && (outcome.info == 0 || outcome.info > n)) conditions->find_and_deliver(outcome.info != n + 1);
    return outcome.info;
}

void add_nonsymmetric(DeviceTable& table) { add_entries<TANDEM_NONSYMMETRIC_ROUTINES>(table); }

}  // namespace tandem::routines
