// What a process tells `tandem run --report` of its libraries, in lines of the log. If no call has reached Tandem,
// these say why.
#pragma once

#include <string_view>

namespace tandem::findings {

inline constexpr std::string_view prefix = "tandem: found: ";

inline constexpr std::string_view process = "process";          // the preload took effect
inline constexpr std::string_view end = "exit";                 // the others were looked for
inline constexpr std::string_view library = "library";          // a shared LAPACK or BLAS
inline constexpr std::string_view library_at_start = "linked";  // the same, in a process that may never reach its exit
inline constexpr std::string_view lapack_import = "lapack";     // of a name that Tandem serves
inline constexpr std::string_view blas_import = "blas";         // the same in level 3
inline constexpr std::string_view bare_import = "bare";         // of such a routine without Fortran's underscore
inline constexpr std::string_view static_library = "embedded";  // a LAPACK or BLAS within the program
inline constexpr std::string_view launch = "launch";            // of another program, which should then tell of itself
inline constexpr std::string_view failed_launch = "failed-launch";

// It leaves errno as it was, and is safe in a signal's handler.
void tell(std::string_view finding) noexcept;

}  // namespace tandem::findings
