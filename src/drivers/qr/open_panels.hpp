#pragma once

#include <algorithm>

#include "core/steps.hpp"
#include "drivers/common/reflectors.hpp"

namespace tandem::qr {

// Lets factored panels serve as V where they lie, so that no copy as tall as the matrix is needed. While a panel is
// open, its top square holds V's zeros and ones, and its part of R waits here. Steps take the slots in turn.
template <Scalar T>
class OpenPanels {
public:
    OpenPanels(Context& context, Index rows, Index cols, Index width, Index slots)
        : width_(width),
          slots_(std::min(slots, ceil_div(std::min(rows, cols), width_))),
          t_(context.workspace.device_matrix<T>(width_, slots_ * width_)),
          squares_(context.workspace.device_matrix<T>(width_, cols > width_ ? slots_ * width_ : 0)) {}

    // Comes before a matrix's first step, since no leaf writes to T's blocks below the diagonal.
    void start(device::Queue& queue) const { device::clear(queue, t_); }

    // Where the step's T goes.
    DeviceMatrix<T> t(const Step& step) const { return slot(t_, step); }

    void open(device::Queue& queue, DeviceMatrix<T> a, const Step& step) const {
        device::copy(queue, Op::none, a(step.panel, step.panel), slot(squares_, step));
        device::expand_reflectors(queue, slot(squares_, step), a(step.panel, step.panel));
    }

    void close(device::Queue& queue, DeviceMatrix<T> a, const Step& step) const {
        device::copy(queue, Op::none, slot(squares_, step), a(step.panel, step.panel));
    }

private:
    DeviceMatrix<T> slot(DeviceMatrix<T> store, const Step& step) const {
        const Index left = step.number % slots_ * width_;
        return store({0, step.panel.size()}, {left, left + step.panel.size()});
    }

    Index width_;
    Index slots_;
    DeviceMatrix<T> t_;
    DeviceMatrix<T> squares_;
};

}  // namespace tandem::qr
