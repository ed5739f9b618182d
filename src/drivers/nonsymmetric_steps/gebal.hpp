// Balancing as a routine of its own.
#pragma once

#include <optional>

#include "drivers/common/residency.hpp"
#include "drivers/nonsymmetric/balance.hpp"

namespace tandem::nonsymmetric {

// Returns the active rows. If an entry is not finite it returns nothing, and leaves A and `scale` alone.
template <Scalar T>
std::optional<Range> gebal(Context& context, BlockPlan plan, Balance job, Residency<T>& matrix,
                           HostVector<Real<T>> scale) {
    const DeviceMatrix<T> a = matrix.view();
    const Magnitude<T> magnitude(context, a.rows);
    Balancing<T> balancing(context, plan, job, a.rows);

    if (job != Balance::none) {
        matrix.need_all();
        const Real<T> largest = magnitude.of(a);
        if (!std::isfinite(largest)) return context.prefer_host("not-finite"), std::nullopt;
        balancing.balance(a, largest);
        matrix.finished(context.urgent);
    }
    balancing.describe(scale);
    return balancing.active();
}

}  // namespace tandem::nonsymmetric
