#pragma once

#include "drivers/seam.hpp"

namespace tandem {

template <Scalar T>
Routines<T> routine_table();

}  // namespace tandem
