#pragma once

#include "device/tridiagonal.hpp"
#include "drivers/common/context.hpp"

namespace tandem {

// The eigenvalues of a symmetric tridiagonal matrix, by bisection on the urgent queue. Each is as accurate as the
// entries determine it, and those of a diagonal matrix are exact.
template <std::floating_point R>
class Stebz {
public:
    Stebz(Context& context, Index n)
        : queue_(context.urgent),
          values_(context.workspace.device_vector<R>(n)),
          table_{context.workspace.device_vector<tridiagonal::SturmRow>(tridiagonal::sturm_table_size(n)),
                 context.workspace.device_vector<tridiagonal::SturmSummary>(1)} {}

    // The entries are finite. Returns the eigenvalues in ascending order.
    DeviceVector<const R> solve(DeviceVector<const R> d, DeviceVector<const R> e) {
        device::bisect(queue_, d, e, table_, values_);
        return values_;
    }

private:
    device::Queue& queue_;
    DeviceVector<R> values_;
    device::SturmTable table_;
};

}  // namespace tandem
