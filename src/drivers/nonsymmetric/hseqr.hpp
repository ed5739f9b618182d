// The multishift QR iteration with aggressive early deflation (Braman, Byers and Mathias, 2002).
//
// The CPU deflates a window at the bottom of the active block, and what does not deflate gives the shifts of a sweep on
// the GPU. The urgent queue works within the active block alone, so the eigenvalues have the same bits whatever else is
// wanted. The rest of T and Z catch up on the bulk queue, while the CPU has the next window.
#pragma once

#include <algorithm>
#include <cstring>

#include "drivers/common/phase.hpp"
#include "drivers/nonsymmetric/plan.hpp"
#include "drivers/nonsymmetric/schur_form.hpp"

namespace tandem::nonsymmetric {

template <Scalar T>
class QrIteration {
    using Sweep = kernels::nonsymmetric::Sweep;
    using ShiftPair = typename Shifts<T>::value_type;

public:
    QrIteration(Context& context, const IterationPlan& plan, Index n)
        : context_(context),
          plan_(plan),
          windows_(context, n, std::min(widest_window(), n)),
          splits_(context.workspace.device_vector<std::int32_t>(n)),
          splits_on_host_(context.workspace.pinned_vector<std::int32_t>(n)),
          shifts_on_device_(context.workspace.device_matrix<T>(ShiftPair::elements, plan.bulges)),
          shifts_on_host_(context.workspace.pinned_matrix<T>(ShiftPair::elements, plan.bulges)),
          reflectors_(context, n > plan.window ? sweep_of(n, plan.bulges).stored_elements() : 0) {}

    // T is finite, and zero below its subdiagonal. Returns 0, or the number of leading rows that have not converged.
    Index run(const SchurForm<T>& form) {
        const Phase phase(context_, context_.urgent, "QR iteration");
        Range active{0, form.t.rows};
        for (Index stalled = 0; active.end > 0 && stalled < tuning::most_stalled_sweeps;) {
            const Index size = stalled < tuning::stalls_before_wide_window ? plan_.window : widest_window();
            const bool exceptional = (stalled + 1) % tuning::exceptional_sweep == 0;
            const Range window{std::max<Index>(active.end - size, 0), active.end};
            const Index deflated = deflate(form, window, exceptional, active);
            if (deflated < 0) break;
            active.end -= deflated;
            stalled = deflated > 0 ? 0 : stalled + 1;
            context_.call.progress.add(context_.urgent, active.end, active.end, deflated * (form.is_whole ? 15 : 7));
            if (active.size() > plan_.window && deflated < tuning::deflation_without_sweep * window.size())
                sweep(form, active);
        }
        context_.urgent.wait_for(context_.bulk);
        return active.end;
    }

    Windows<T>& windows() { return windows_; }

private:
    Index widest_window() const { return 2 * plan_.window; }
    static Sweep sweep_of(Index order, Index bulges) { return {static_cast<int>(order), static_cast<int>(bulges)}; }

    // Also moves the active block's top to the last split that is not within the window. Returns the number of
    // converged eigenvalues, or -1 if the window's own iteration fails.
    Index deflate(const SchurForm<T>& form, Range rows, bool exceptional, Range& active) {
        device::Queue& queue = context_.urgent;
        if (rows.begin < active.begin) queue.wait_for(context_.bulk);  // which has worked on the rows above
        const Range candidates{rows.begin < active.begin ? 0 : active.begin, rows.end};
        device::mark_splits<T>(queue, form.t(candidates, candidates), splits_(candidates));
        device::download(queue, splits_(candidates), splits_on_host_(candidates));
        const Window<T> window = windows_.fetch(form, rows);

        for (active.begin = rows.begin; splits_on_host_[active.begin] == 0;) --active.begin;
        if (active.begin == rows.begin) windows_.spike() = 0;
        if (active.begin > 0)
            device::clear(queue, form.t({active.begin, active.begin + 1}, {active.begin - 1, active.begin}));

        const Index deflated = deflate_on_cpu(window, exceptional);
        if (deflated > 0) windows_.commit(form, active);
        return deflated;
    }

    Index deflate_on_cpu(const Window<T>& window, bool exceptional) {
        const Phase phase(context_, "early deflation");
        Shifts<T> unusual;
        if (exceptional) choose_exceptional_shifts<T>(window.t, unusual);
        if (!find_schur_form(window)) return -1;
        const Index deflated = deflate_early(window, windows_.spike(), shifts_);
        if (exceptional && deflated == 0) shifts_ = std::move(unusual);
        return deflated;
    }

    void sweep(const SchurForm<T>& form, Range active) {
        const Index bulges = std::min(tuning::shift_repeats * std::ssize(shifts_), plan_.bulges);
        const Sweep sweep = sweep_of(active.size(), bulges);
        const DeviceMatrix<T> shifts = shifts_on_device_.columns({0, bulges});
        const DeviceVector<T> reflectors = reflectors_.next().first(sweep.stored_elements());
        for (Index bulge = 0; bulge < bulges; ++bulge)
            std::memcpy(static_cast<void*>(&shifts_on_host_(0, bulge)), &shifts_[bulge % shifts_.size()],
                        sizeof(ShiftPair));
        device::upload(context_.urgent, shifts_on_host_.columns({0, bulges}), shifts);
        {
            const Phase phase(context_, context_.urgent, "sweep");
            device::chase_bulges(context_.urgent, form.t(active, active), shifts, reflectors);
        }
        context_.bulk.wait_for(context_.urgent);
        const Phase phase(context_, context_.bulk, "apply sweep");
        device::apply_sweep(context_.bulk, sweep, reflectors, form.around(active, active));
    }

    Context& context_;
    IterationPlan plan_;
    Windows<T> windows_;
    DeviceVector<std::int32_t> splits_;
    HostVector<std::int32_t> splits_on_host_;
    Shifts<T> shifts_;
    DeviceMatrix<T> shifts_on_device_;
    HostMatrix<T> shifts_on_host_;
    Alternating<T> reflectors_;
};

}  // namespace tandem::nonsymmetric
