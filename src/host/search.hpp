// Finds the host's routines at run time. Results last as long as the process.
#pragma once

#include <string>

#include "host/lapack.hpp"
#include "host/probe.hpp"

namespace tandem::host {

// The LAPACK behind the tandem_ routines. Each routine comes from the library that `setting` names, else from one that
// the process has loaded, else from a well-known one.
const Lapack& find_lapack(const std::string& setting);

// A name that Tandem exports in another library's place.
struct Export {
    const char* name;
    Spelling spelling;
    const Symbol& symbol;
    Precision precision;
    bool has_layout = false;  // as LAPACKE's and CBLAS's names, which pass numbers by value
};

// One place in a program that calls such a name.
struct CallOrigin {
    const Export* called;
    const void* caller;     // the return address
    std::uint64_t unloads;  // of libraries so far, after each of which the address may be another library's

    auto operator<=>(const CallOrigin&) const = default;
};

// What a call from there would have met without Tandem.
struct CallSite {
    bool wide;                     // whether the caller's integers have 64 bits
    Routine displaced;             // takes the caller's arguments as they are; may be empty
    const Lapack* lapack;          // for panels, and for the host path if nothing is displaced
    bool answers_queries = false;  // whether we may send the displaced routine a query that the program did not make
};

// `next` is dlsym(RTLD_NEXT, name), called from the library that has the export.
CallSite find_call_site(const CallOrigin& origin, void* (*next)(const char* name), const std::string& setting);

}  // namespace tandem::host
