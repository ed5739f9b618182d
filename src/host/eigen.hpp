// The host path of the Hermitian eigenvalue routines.
#pragma once

#include "core/eigenproblem.hpp"
#include "host/lapack.hpp"

namespace tandem::host {

// The caller's isuppz or ifail. It has no entries if LAPACK would write none.
struct EigenIndices {
    std::int32_t* data = nullptr;
    Index size = 0;
};

// What LAPACK 3.11 demands for the standard problem.
template <Scalar T>
WorkspaceSizes least_workspace(EigenMethod method, bool vectors, Index n) {
    n = std::min(n, Index{1} << 30);  // no overflow, and no workspace is that large
    const auto either = [](Index real, Index complex) { return is_complex<T> ? complex : real; };
    switch (method) {
        case EigenMethod::qr_iteration: return {either(3, 2) * n - 1, either(0, 3 * n)};
        case EigenMethod::bisection: return {n > 1 ? either(8, 2) * n : 1, either(0, 7 * n), 5 * n};
        case EigenMethod::relatively_robust: return {either(26, 2) * n, either(0, 24 * n), 10 * n};
        case EigenMethod::divide_and_conquer: break;
    }
    if (n <= 1) return {1, either(0, 1), 1};
    if (!vectors) return {either(2, 1) * n + 1, either(0, n), 1};
    return {either(1 + 6 * n + 2 * n * n, 2 * n + n * n), either(0, 1 + 5 * n + 2 * n * n), 3 + 5 * n};
}

// By the host's routine of the same method. NaN or Inf gets the answer that the device gives.
template <Scalar T>
EigenOutcome solve_eigenproblem(const Lapack& lapack, const Eigenproblem<T>& problem, EigenIndices indices);

}  // namespace tandem::host
