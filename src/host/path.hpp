// The host path: whole problems on the host's LAPACK. Arguments are valid and not empty, and all have one layout.
//
// LAPACK sees a row-major matrix as its transpose, and unless it is small it is worked on as that, in place:
// at most a panel is copied.
#pragma once

#include "core/operand.hpp"
#include "host/lapack.hpp"

namespace tandem::host::path {

template <Scalar T>
int getrf(const Lapack& lapack, Operand<T> a, Pivot* pivots);

template <Scalar T>
int getrs(const Lapack& lapack, Op op, OperandIn<T> a, const Pivot* pivots, Operand<T> b);

template <Scalar T>
int gesv(const Lapack& lapack, Operand<T> a, Pivot* pivots, Operand<T> b);

template <Scalar T>
int geqrf(const Lapack& lapack, Operand<T> a, T* tau);

template <Scalar T>
int geqrs(const Lapack& lapack, OperandIn<T> a, const T* tau, Operand<T> b);

template <Scalar T>
int heevd(const Lapack& lapack, bool vectors, Part triangle, Operand<T> a, Real<T>* values);

// Answers NaN or Inf as the device paths do.
template <Scalar T>
int heevd_if_finite(const Lapack& lapack, bool vectors, Part triangle, Operand<T> a, Real<T>* values);

}  // namespace tandem::host::path
