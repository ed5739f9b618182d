#pragma once

#include "drivers/eigen/plan.hpp"

namespace tandem::svd {

// Bidiagonal divide and conquer has the tridiagonal one's tree and products.
using BdsdcPlan = eigen::StedcPlan;

inline BdsdcPlan bdsdc_plan(const Machine& machine, Index n) { return eigen::stedc_plan(machine, n); }

}  // namespace tandem::svd
