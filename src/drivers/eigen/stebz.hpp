#pragma once

#include "device/tridiagonal.hpp"
#include "drivers/common/context.hpp"

namespace tandem {

// The eigenvalues of a symmetric tridiagonal matrix, each to about an ulp of the norm, by bisection on the urgent
// queue. Those of a diagonal matrix are exact.
template <std::floating_point R>
class Stebz {
public:
    Stebz(Context& context, Index n)
        : queue_(context.urgent),
          table_{context.workspace.device_vector<tridiagonal::SturmRow>(tridiagonal::sturm_rows(n)),
                 context.workspace.device_vector<tridiagonal::SturmSummary>(1)} {}

    // The entries are finite. `values` overlaps neither input, and comes out ascending.
    void solve(DeviceVector<const R> d, DeviceVector<const R> e, DeviceVector<R> values) {
        device::bisect(queue_, d, e, table_, values);
    }

private:
    device::Queue& queue_;
    device::SturmTable table_;
};

}  // namespace tandem
