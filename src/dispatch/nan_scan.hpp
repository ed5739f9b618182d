#pragma once

#include "routines/arguments.hpp"

namespace tandem::dispatch {

// LAPACKE's scan of the inputs. The position of the first that holds NaN, and 0 if there is none.
int position_of_nan(const Arguments& arguments);

}  // namespace tandem::dispatch
