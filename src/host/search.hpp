// Finds host LAPACKs at run time. Tandem links none: that would displace the program's own choice, and its xerbla.
#pragma once

#include <string>

#include "host/lapack.hpp"

namespace tandem::host {

// The ways in which libraries spell dgetrf.
enum class Family {
    plain,        // dgetrf_, with integers of either width
    ilp64,        // dgetrf_64_
    scipy,        // scipy_dgetrf_, in SciPy's wheels
    scipy_ilp64,  // scipy_dgetrf_64_, in NumPy's wheels
};

constexpr bool is_ilp64(Family family) { return family == Family::ilp64 || family == Family::scipy_ilp64; }

// The LAPACK behind the tandem_ routines: the library named by `setting`, else one that the process has loaded, else a
// well-known one. Throws TANDEM_ERROR_NO_HOST_LAPACK. Results last as long as the process.
const Lapack& find_lapack(const std::string& setting);

// The LAPACK that code at `caller` would have reached through this family's names without Tandem. Null if none.
const Lapack* find_displaced_lapack(Family family, const void* caller);

}  // namespace tandem::host
