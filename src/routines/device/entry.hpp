// What each family's file in this folder needs. It defines `run` for each of its routines, and ends in a call of
// add_entries. A `run` joins the caller's arguments to a driver, and takes all its memory before any result goes home.
#pragma once

#include "drivers/common/context.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/utilities.hpp"
#include "routines/description.hpp"
#include "routines/device_table.hpp"
#include "routines/generated/families.hpp"

namespace tandem::routines {

// Waits until the work is done and the results are home.
template <typename... Matrices>
int conclude(int info, Context& context, Matrices&... matrices) {
    context.join();
    (matrices.flush(), ...);
    return info;
}

template <Description R>
int enter(Call& call, const void* erased, const Machine& machine, const SlabPlan* slabs) {
    const R& routine = *static_cast<const R*>(erased);
    Context context(call);
    context.emulate(machine.emulation);
    if constexpr (WorksOutOfCore<R>) {
        if (slabs != nullptr) return run(context, routine, routine.plan(machine, *slabs), *slabs);
    }
    const auto plan = routine.plan(machine);
    if constexpr (requires { plan.gpu_panels; }) call.statistics.cpu_panels = !plan.gpu_panels;
    return run(context, routine, plan);
}

template <template <Scalar> class... Routine>
void add_entries(DeviceTable& table) {
    ((table[Routine<float>::symbol.index] = {enter<Routine<float>>, enter<Routine<double>>,
                                             enter<Routine<std::complex<float>>>,
                                             enter<Routine<std::complex<double>>>}),
     ...);
}

}  // namespace tandem::routines
