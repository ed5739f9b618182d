// The host path of an eigenproblem's steps. Each takes either layout, and returns info.
#pragma once

#include <bit>

#include "core/eigenproblem.hpp"
#include "host/lapack.hpp"

namespace tandem::host {

// What LAPACK 3.11 demands.
template <Scalar T>
WorkspaceSizes least_stedc_workspace(TridiagonalVectors vectors, Index n) {
    constexpr Index largest_leaf = 25;  // up to which it uses QR iteration
    n = std::min(n, Index{1} << 30);    // no overflow, and no workspace is that large
    const auto of = [](Index complex_work, Index reals, Index integers) {
        return is_complex<T> ? WorkspaceSizes{complex_work, reals, integers} : WorkspaceSizes{reals, 0, integers};
    };
    if (n <= 1 || vectors == TridiagonalVectors::none) return of(1, 1, 1);
    if (n <= largest_leaf) return of(1, 2 * (n - 1), 1);
    if (vectors == TridiagonalVectors::own) return of(1, 1 + 4 * n + (is_complex<T> ? 2 : 1) * n * n, 3 + 5 * n);
    const auto levels = static_cast<Index>(std::bit_width(static_cast<std::size_t>(n - 1)));
    return of(n * n, 1 + 3 * n + 2 * n * levels + 4 * n * n, 6 + 6 * n + 5 * n * levels);
}

namespace path {

template <Scalar T>
int hegst(const Lapack& lapack, Pencil pencil, Part triangle, Operand<T> a, OperandIn<T> b);
template <Scalar T>
int hetrd(const Lapack& lapack, Part triangle, Operand<T> a, Real<T>* d, Real<T>* e, T* tau);

// NaN or Inf gets the answer that the device gives.
template <Scalar T>
int stedc(const Lapack& lapack, TridiagonalVectors vectors, Index n, Real<T>* d, Real<T>* e, Operand<T> z);

template <Scalar T>
int orgtr(const Lapack& lapack, Part triangle, Operand<T> a, const T* tau);
template <Scalar T>
int ormtr(const Lapack& lapack, Side side, Part triangle, Op op, OperandIn<T> a, const T* tau, Operand<T> c);

}  // namespace path
}  // namespace tandem::host
