// What a library's symbols do not say: how wide its integers are, and whether a routine is more than a stub.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "host/routine.hpp"

namespace tandem::host {

// The ways in which libraries spell dgetrf.
enum class Spelling {
    plain,        // dgetrf_, with integers of either width
    ilp64,        // dgetrf_64_
    scipy,        // scipy_dgetrf_, in SciPy's wheels
    scipy_ilp64,  // scipy_dgetrf_64_, in NumPy's wheels
};

inline constexpr std::array all_spellings{Spelling::plain, Spelling::scipy, Spelling::ilp64, Spelling::scipy_ilp64};

constexpr bool is_ilp64(Spelling spelling) { return spelling == Spelling::ilp64 || spelling == Spelling::scipy_ilp64; }

inline std::string spelled(Spelling spelling, const std::string& name, const char* underscore = "_") {
    const bool scipy = spelling == Spelling::scipy || spelling == Spelling::scipy_ilp64;
    return (scipy ? "scipy_" : "") + name + underscore + (is_ilp64(spelling) ? "64_" : "");
}

// The routine at an address that a search for this name found. Empty if that is null, Tandem's own, or a stub.
Routine examine(void* address, Spelling spelling, const std::string& name);

// The same for a name of CBLAS's, which may have no BLAS behind it.
Routine examine_cblas(void* address, Spelling spelling);

// Whether a routine is sure to take an lwork of -1 for a query.
bool answers_queries(const Routine& routine);

// Whether the LAPACK or BLAS in this scope has 64-bit integers under the plain names, if it has any to ask.
std::optional<bool> plain_names_are_wide(void* scope);

}  // namespace tandem::host
