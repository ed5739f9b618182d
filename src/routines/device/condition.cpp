#include "routines/condition.hpp"

#include <array>

#include "drivers/condition/triangles.hpp"
#include "routines/device/entry.hpp"

namespace tandem::routines {
namespace {

template <Scalar T>
int estimate(Context& context, const ConditionRoutine<T>& routine, Part stored,
             std::span<const TriangularFactor> factors, std::optional<Real<T>> norm = {}) {
    if (norm == 0) {
        *routine.rcond = 0;
        return 0;
    }
    Residency<const T> matrix(context, routine.a, stored);
    *routine.rcond = estimate_condition(context, matrix, factors, norm);
    return conclude(0, context);
}

}  // namespace

// Row swaps change neither norm.
template <Scalar T>
int run(Context& context, const Gecon<T>& routine, NoPlan /*plan*/) {
    const TriangularFactor l{Part::lower, Diagonal::unit};
    const TriangularFactor u{Part::upper};
    const std::array factors = routine.norm == Op::none ? std::array{l, u} : std::array{u.adjoint(), l.adjoint()};
    return estimate(context, routine, Part::all, factors, routine.anorm);
}

template <Scalar T>
int run(Context& context, const Pocon<T>& routine, NoPlan /*plan*/) {
    const TriangularFactor l{routine.triangle, Diagonal::stored, to_lower(routine.triangle)};
    return estimate(context, routine, routine.triangle, std::array{l, l.adjoint()}, routine.anorm);
}

template <Scalar T>
int run(Context& context, const Trcon<T>& routine, NoPlan /*plan*/) {
    const TriangularFactor a{routine.triangle, routine.diagonal, routine.norm};
    return estimate(context, routine, routine.triangle, std::array{a});
}

void add_condition(DeviceTable& table) { add_entries<TANDEM_CONDITION_ROUTINES>(table); }

}  // namespace tandem::routines
