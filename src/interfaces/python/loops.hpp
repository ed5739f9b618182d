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

// Makes a whole QR on the device, and returns whether it has. If not, the outputs mean nothing. The arguments are those
// of a loop for one problem, with the signature (m,n)->(r,n),(m,q).
bool try_whole_qr(bool is_complex, char** data, const std::intptr_t* sizes, const std::intptr_t* steps);

}  // namespace tandem::numpy
