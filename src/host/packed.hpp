// The host path of the packed eigenvalue routines.
#pragma once

#include "host/eigen.hpp"

namespace tandem::host {

// What LAPACK 3.11 demands. Only divide and conquer is told the lengths, so the others' are merely enough.
template <Scalar T>
WorkspaceSizes least_packed_workspace(const Eigenproblem<T>& problem) {
    const Index n = std::min(problem.a.rows, Index{1} << 30);  // no overflow, and no workspace is that large
    if (problem.method != EigenMethod::divide_and_conquer) return {8 * n, 7 * n, 5 * n};
    WorkspaceSizes sizes = least_workspace<T>(problem.method, problem.vectors, n);
    if (n > 1 && !problem.vectors) sizes.work -= 1;
    if (n > 1 && problem.vectors && (is_complex<T> || problem.pencil == Pencil::standard)) sizes.work -= n * n;
    return sizes;
}

// By the host's routine `name`. For NaN or Inf in A or B, info is 1 and the values are NaN.
template <Scalar T>
EigenOutcome solve_packed_eigenproblem(const Lapack& lapack, const Symbol& name, const Eigenproblem<T>& problem,
                                       EigenIndices ifail);

}  // namespace tandem::host
