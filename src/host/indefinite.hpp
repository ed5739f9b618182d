// The host path of the symmetric indefinite routines, on the terms of path.hpp. `symbol` is the routine or its
// Hermitian twin. The factors of a transpose are not LAPACK's, so a row-major matrix is copied.
#pragma once

#include "core/operand.hpp"
#include "host/lapack.hpp"

namespace tandem::host::path {

template <Scalar T>
int sytrf(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<T> a, Pivot* pivots);

template <Scalar T>
int sysv(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<T> a, Pivot* pivots, Operand<T> b);

template <Scalar T>
int sytrs(const Lapack& lapack, const Symbol& symbol, Part triangle, OperandIn<T> a, const Pivot* pivots, Operand<T> b);

template <Scalar T>
int sytri(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<T> a, const Pivot* pivots);

template <Scalar T>
int sycon(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<const T> a, const Pivot* pivots,
          Real<T> norm, Real<T>* rcond);

}  // namespace tandem::host::path
