#pragma once

#include "device/bidiagonal.hpp"
#include "drivers/common/context.hpp"

namespace tandem {

// The singular values of an upper bidiagonal matrix, by bisection on the urgent queue. Each has high relative accuracy.
// Zeros are exact, and so are the values of a diagonal matrix.
template <std::floating_point R>
class BidiagonalBisection {
public:
    BidiagonalBisection(Context& context, Index n)
        : queue_(context.urgent),
          values_(context.workspace.device_vector<R>(n)),
          table_{context.workspace.device_vector<tridiagonal::SturmRow>(tridiagonal::sturm_rows(2 * n)),
                 context.workspace.device_vector<tridiagonal::SturmSummary>(1)} {}

    // The entries are finite. Returns the values in descending order.
    DeviceVector<const R> solve(DeviceVector<const R> d, DeviceVector<const R> e) {
        device::bisect_bidiagonal(queue_, d, e, table_, values_);
        return values_;
    }

private:
    device::Queue& queue_;
    DeviceVector<R> values_;
    device::SturmTable table_;
};

}  // namespace tandem
