// Tandem for C++17 and later: the routines of <tandem/tandem.h>, which says what each computes, overloaded on host
// and device views. Sizes come from the views, and every failure is a tandem::Error. See docs/reference/cpp.md.
#pragma once

#include <tandem/cpp/error.hpp>
#include <tandem/cpp/families.hpp>
#include <tandem/cpp/memory.hpp>
#include <tandem/cpp/progress.hpp>
#include <tandem/cpp/views.hpp>

#undef TANDEM_APPLY_Q
#undef TANDEM_FACTOR
#undef TANDEM_FORM_Q
#undef TANDEM_FOR_T
#undef TANDEM_FOR_T2
