#pragma once

#include "device/bidiagonal.hpp"
#include "drivers/common/context.hpp"

namespace tandem {

// The singular values of an upper bidiagonal matrix, by bisection. Each has high relative accuracy. Zeros are exact,
// and so are the values of a diagonal matrix.
template <std::floating_point R>
class BidiagonalBisection {
public:
    BidiagonalBisection(Context& context, Index n)
        : values_(context.workspace.device_vector<R>(n)),
          table_{context.workspace.device_vector<tridiagonal::SturmRow>(tridiagonal::sturm_table_size(2 * n)),
                 context.workspace.device_vector<tridiagonal::SturmSummary>(1)} {}

    // The entries are finite. Returns the values in descending order.
    DeviceVector<const R> solve(device::Queue& queue, DeviceVector<const R> d, DeviceVector<const R> e) const {
        device::bisect_bidiagonal(queue, d, e, table_, values_);
        return values_;
    }

private:
    DeviceVector<R> values_;
    device::SturmTable table_;
};

}  // namespace tandem
