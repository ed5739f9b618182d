#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "device/copy.hpp"
#include "device/operations.hpp"
#include "drivers/context.hpp"

namespace tandem {

// Brings a Hermitian matrix into the range where products of two entries neither overflow nor underflow.
template <Scalar T>
class HermitianScaling {
    using R = Real<T>;
    using Limits = std::numeric_limits<R>;

public:
    HermitianScaling(Context& context, Index n)
        : queue_(context.urgent),
          maxima_(context.workspace.device_vector<R>(n)),
          on_host_(context.workspace.pinned_vector<R>(n)) {}

    // Scales a triangle by a power of two, which is exact, and returns that factor. Nothing if an entry is not
    // finite. Afterwards the diagonal is real.
    std::optional<R> scale(Part triangle, DeviceMatrix<T> a) {
        device::hermitian_column_maxima<T>(queue_, a, maxima_, triangle);
        device::download(queue_, maxima_, on_host_);
        queue_.synchronize();
        const R largest = *std::max_element(on_host_.data, on_host_.data + on_host_.size);
        if (!std::isfinite(largest)) return std::nullopt;
        const R factor = factor_for(largest);
        device::scale_hermitian(queue_, factor, a, triangle);
        return factor;
    }

private:
    // As in LAPACK, only as far as needed, which spares the smallest entries.
    static R factor_for(R largest) {
        if (largest == 0) return 1;
        constexpr int safe = (2 - Limits::min_exponent - Limits::digits) / 2 - 1;  // about sqrt(eps / tiny)
        const int exponent = std::ilogb(largest);
        return std::ldexp(R{1}, std::clamp(exponent, -safe, safe) - exponent);
    }

    device::Queue& queue_;
    DeviceVector<R> maxima_;
    HostVector<R> on_host_;
};

}  // namespace tandem
