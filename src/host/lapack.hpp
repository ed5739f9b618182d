// The host's LAPACK and BLAS. Tandem links none: that would displace the program's own choice, and its xerbla.
#pragma once

#include <string>

#include "core/generated/symbols.hpp"
#include "host/routine.hpp"

namespace tandem::host {

// Each routine is found alone, when it is first needed, so the program's library serves as far as it goes.
class Lapack {
public:
    // Empty if no library has it.
    virtual Routine find(const Symbol& symbol, Precision precision) const = 0;

    // Calls the xerbla that the host's LAPACK would.
    virtual void report_bad_argument(const std::string& routine, Index position) const = 0;

    // Which library serves. Throws TANDEM_ERROR_NO_HOST_LAPACK.
    virtual std::string description() const = 0;

    template <Scalar T>
    Routine routine(const Symbol& symbol) const {
        if (const Routine found = find(symbol, precision_of<T>)) return found;
        throw missing(symbol.name(precision_of<T>));
    }

    template <Scalar T, typename... Arguments>
    void call(const Symbol& symbol, const Arguments&... arguments) const {
        routine<T>(symbol)(arguments...);
    }

    template <Scalar T, typename... Arguments>
    int call_for_info(const Symbol& symbol, const Arguments&... arguments) const {
        return routine<T>(symbol).for_info(arguments...);
    }

protected:
    ~Lapack() = default;

    static Error missing(const std::string& name) {
        return {TANDEM_ERROR_NO_HOST_LAPACK,
                "no host LAPACK with " + name + " was found: install OpenBLAS, or set TANDEM_HOST_LAPACK"};
    }
};

}  // namespace tandem::host
