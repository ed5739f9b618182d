// For the routines that time the host's LAPACK.
#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "support/lapack.hpp"

namespace tandem::programs {

inline lapack_int narrow(Index value) {
    if (value > std::numeric_limits<lapack_int>::max()) throw std::runtime_error("a size overflows LAPACK's integers");
    return static_cast<lapack_int>(value);
}

// An array of the length that a workspace query gave, rounded up since single precision may have rounded it down.
template <Scalar T>
std::vector<T> workspace(T queried) {
    const double length = std::real(queried) * (1.0 + std::numeric_limits<Real<T>>::epsilon());
    return std::vector<T>(std::max<Index>(narrow(static_cast<Index>(length)), 1));
}

// Turns call(operands, work, lwork) into a call that owns the workspace that it asks for.
template <Scalar T, template <Scalar> class Operands>
auto with_workspace(Operands<T>& input, const auto& call) {
    T length = 0;
    call(input, &length, -1);
    return [=, work = workspace(length)](Operands<T>& x) mutable {
        return call(x, work.data(), narrow(std::ssize(work)));
    };
}

}  // namespace tandem::programs
