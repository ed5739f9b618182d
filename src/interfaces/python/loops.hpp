// Tandem's loops for the gufuncs in numpy.linalg._umath_linalg.
#pragma once

#include <string_view>

#include "interfaces/python/gufunc.hpp"

namespace tandem::numpy {

// `own` must be filled in before `loop` first runs.
struct Replacement {
    Loop loop = nullptr;
    OwnLoop* own = nullptr;
};

// The module is private, so all three must be as we know them: "solve", "(m,m),(m,n)->(m,n)" and "dd->d", say.
// Otherwise the result is empty.
Replacement find_replacement(std::string_view name, std::string_view signature, std::string_view types);

}  // namespace tandem::numpy
