// The host path: whole problems on the host's LAPACK. Arguments are valid and not empty, and all have one layout.
//
// LAPACK sees a row-major matrix as its transpose, and unless it is small it is worked on as that, in place:
// at most a panel is copied. The exceptions are gels, geqp3 and gelsy.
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
int getri(const Lapack& lapack, Operand<T> a, const Pivot* pivots);

template <Scalar T>
int potrf(const Lapack& lapack, Part triangle, Operand<T> a);

// Factors a copy of a small leading block. It needs no LAPACK.
template <Scalar T>
bool leading_block_is_definite(Part triangle, OperandIn<T> a);

template <Scalar T>
int potrs(const Lapack& lapack, Part triangle, OperandIn<T> a, Operand<T> b);

template <Scalar T>
int posv(const Lapack& lapack, Part triangle, Operand<T> a, Operand<T> b);

template <Scalar T>
int potri(const Lapack& lapack, Part triangle, Operand<T> a);

template <Scalar T>
int geqrf(const Lapack& lapack, Operand<T> a, T* tau);

template <Scalar T>
int geqrs(const Lapack& lapack, OperandIn<T> a, const T* tau, Operand<T> b);

template <Scalar T>
int orgqr(const Lapack& lapack, Operand<T> a, Index reflectors, const T* tau);

template <Scalar T>
int ormqr(const Lapack& lapack, Side side, Op op, OperandIn<T> a, const T* tau, Operand<T> c);

template <Scalar T>
int gels(const Lapack& lapack, Op op, Operand<T> a, Operand<T> b);

// In both, `jpvt` may be `is_fixed`.
template <Scalar T>
int geqp3(const Lapack& lapack, const WorkspaceSizes& least, Operand<T> a, const Pivot* is_fixed, Pivot* jpvt, T* tau);

template <Scalar T>
int gelsy(const Lapack& lapack, const WorkspaceSizes& least, Operand<T> a, Operand<T> b, const Pivot* is_fixed,
          Pivot* jpvt, Real<T> rcond, std::int32_t* rank);

template <Scalar T>
int gelqf(const Lapack& lapack, Operand<T> a, T* tau);

template <Scalar T>
int orglq(const Lapack& lapack, Operand<T> a, Index reflectors, const T* tau);

template <Scalar T>
int ormlq(const Lapack& lapack, Side side, Op op, OperandIn<T> a, const T* tau, Operand<T> c);

}  // namespace tandem::host::path
