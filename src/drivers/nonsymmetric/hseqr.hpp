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
          windows_(context, n, std::min(plan_.wide_window, n)),
          splits_(context.workspace.device_vector<std::int32_t>(n)),
          splits_on_host_(context.workspace.pinned_vector<std::int32_t>(n)),
          shifts_on_device_(context.workspace.device_matrix<T>(ShiftPair::elements, plan.bulges)),
          shifts_on_host_(context.workspace.pinned_matrix<T>(ShiftPair::elements, plan.bulges)),
          reflectors_(context, n >= 3 ? sweep_of(n, plan.bulges).stored_elements() : 0) {}

    // T is finite, and zero below its subdiagonal. Returns 0, or the number of leading rows that have not converged.
    Index run(const SchurForm<T>& form) {
        const Phase phase(context_, context_.urgent, "QR iteration");
        Range active{0, form.t.rows};
        for (Index stalled = 0; active.end > 0 && stalled < plan_.most_stalls;) {
            const Index size = stalled < tuning::stalls_before_wide_window ? plan_.window : plan_.wide_window;
            const Range rows{std::max<Index>(active.end - size, 0), active.end};
            queue_search_for_splits(form, rows, active);
            const Window<T> window = windows_.fetch(form, rows);
            active.begin = split_at_or_above(form, rows.begin);

            const Index deflated = deflate(window, (stalled + 1) % tuning::exceptional_sweep == 0);
            if (deflated > 0) windows_.commit(form, active);
            active.end -= deflated;
            stalled = deflated > 0 ? 0 : stalled + 1;
            report_progress(form, active.end, deflated);

            const bool was_fruitful =
                static_cast<double>(deflated) / static_cast<double>(rows.size()) >= tuning::deflation_without_sweep;
            if (deflated == 0 || (active.size() > plan_.window && !was_fruitful)) sweep(form, active);
        }
        context_.urgent.wait_for(context_.bulk);
        return active.end;
    }

    Windows<T>& windows() { return windows_; }

private:
    static Sweep sweep_of(Index order, Index bulges) { return {static_cast<int>(order), static_cast<int>(bulges)}; }

    // A window may reach beyond the active block's top. What lies above that block is then out of date unless T is
    // whole, but it only meets a V that is block diagonal.
    void queue_search_for_splits(const SchurForm<T>& form, Range window, Range active) const {
        device::Queue& queue = context_.urgent;
        const bool goes_beyond = window.begin < active.begin;
        if (goes_beyond) queue.wait_for(context_.bulk);
        const Range rows{goes_beyond ? 0 : active.begin, active.end};
        device::mark_splits<T>(queue, form.t(rows, rows), splits_(rows));
        device::download(queue, splits_(rows), splits_on_host_(rows));
    }

    // For the window that has been fetched, which deals with the splits within it. The first row of a search is one.
    Index split_at_or_above(const SchurForm<T>& form, Index window_top) const {
        Index top = window_top;
        while (splits_on_host_[top] == 0) --top;
        if (top == window_top) windows_.spike() = 0;
        if (top > 0) device::clear(context_.urgent, form.t({top, top + 1}, {top - 1, top}));
        return top;
    }

    // Returns the number of converged eigenvalues, and chooses the next shifts. A window whose own iteration fails has
    // none.
    Index deflate(const Window<T>& window, bool wants_exceptional_shifts) {
        const Phase phase(context_, "early deflation");
        choose_exceptional_shifts<T>(window.t, shifts_);
        if (!find_schur_form(window)) return 0;
        const Index deflated = deflate_early(window, windows_.spike(), unconverged_);
        if (deflated > 0 || !wants_exceptional_shifts) std::swap(shifts_, unconverged_);
        return deflated;
    }

    // The whole iteration counts as 10 n^3 flops, or 14 n^3 / 3 for the eigenvalues alone.
    void report_progress(const SchurForm<T>& form, Index rows_left, Index deflated) const {
        context_.call.progress.add(context_.urgent, rows_left, rows_left, deflated * (form.is_whole ? 15 : 7));
    }

    void sweep(const SchurForm<T>& form, Range active) {
        // A bulge has three rows. More than the block holds at once would add more error than convergence.
        const Index that_fit = std::max(active.size() / 3, std::ssize(shifts_));
        const Index bulges = std::min({tuning::shift_repeats * std::ssize(shifts_), that_fit, plan_.bulges});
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
    Shifts<T> unconverged_;
    DeviceMatrix<T> shifts_on_device_;
    HostMatrix<T> shifts_on_host_;
    BufferRing<T, 2> reflectors_;
};

}  // namespace tandem::nonsymmetric
