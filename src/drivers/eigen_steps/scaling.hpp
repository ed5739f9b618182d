#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "drivers/common/scaling.hpp"

namespace tandem::eigen_steps {

// The power of two that the eigensolver's stages need, for entries of these sizes. Nothing if one is not finite.
//
// LAPACK's drivers scale a matrix as a whole too, but its steps do not. So they keep the entries that scaling down
// would push towards underflow.
template <std::floating_point R>
std::optional<R> factor_for(const Context& context, std::span<const R> sizes) {
    const R largest = std::ranges::max(sizes);
    if (!std::isfinite(largest)) return context.prefer_host("not-finite"), std::nullopt;
    const R factor = safe_factor(largest, safe_for_products<R>);
    const R least = std::ldexp(1 / factor, safe_for_products<R>.least);
    if (factor < 1 && std::ranges::any_of(sizes, [=](R size) { return size > 0 && size < least; }))
        context.prefer_host("graded");
    return factor;
}

}  // namespace tandem::eigen_steps
