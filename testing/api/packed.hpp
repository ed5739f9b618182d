// The packed eigenvalue routines, as eigenpairs() in solvers.hpp. Any range stands for spevx or spgvx.
#pragma once

#include "solvers.hpp"

namespace tandem::suites {

// The pencil's triangles are packed for the call, and B's is unpacked afterwards.
template <Scalar T>
Eigenpairs<T> packed_eigenpairs(const Pencil<T>& pencil, const Request& request, const Place& place);

// The same from LAPACKE, in the place's layout.
template <Scalar T>
Eigenpairs<T> lapack_packed_eigenpairs(const Pencil<T>& pencil, const Request& request, const Place& place);

}  // namespace tandem::suites
