// Typed calls into the host's LAPACK, on column-major views. Vectors have stride 1.
#pragma once

#include <algorithm>

#include "core/matrix.hpp"
#include "host/lapack.hpp"

namespace tandem::host {

// C = C - A B
template <Scalar T>
void subtract_product(const Lapack& lapack, HostMatrixIn<T> a, HostMatrixIn<T> b, HostMatrix<T> c) {
    if (c.empty()) return;
    lapack.call<T>(symbols::gemm, Op::none, Op::none, c.rows, c.cols, a.cols, T{-1}, a.data, a.ld, b.data, b.ld, T{1},
                   c.data, c.ld);
}

template <Scalar T>
void trsm(const Lapack& lapack, Side side, Part triangle, Op op, Diagonal diagonal, HostMatrixIn<T> a,
          HostMatrix<T> b) {
    if (b.empty()) return;
    lapack.call<T>(symbols::trsm, side, triangle, op, diagonal, b.rows, b.cols, T{1}, a.data, a.ld, b.data, b.ld);
}

// `routine` is getrf or getrf2.
template <Scalar T>
int getrf(const Routine& routine, HostMatrix<T> a, Pivot* pivots, IntegerRoom& room) {
    const int info = routine.for_info(a.rows, a.cols, a.data, a.ld, room.for_output(pivots));
    room.deliver(pivots, std::min(a.rows, a.cols));
    return info;
}

// What LAPACK's routines on reflectors call the adjoint.
template <Scalar T>
constexpr Op reflector_op(Op op) {
    return op == Op::none || is_complex<T> ? op : Op::transpose;
}

template <Scalar T>
int geqrf(const Routine& routine, HostMatrix<T> a, T* tau, HostVector<T> work) {
    return routine.for_info(a.rows, a.cols, a.data, a.ld, tau, work.data, work.size);
}

// Makes the reflector that maps x to a real multiple of e1, and returns its tau. x becomes that multiple, then v(2:).
template <Scalar T>
T larfg(const Routine& routine, HostVector<T> x) {
    T tau{};
    routine(x.size, x.data, x.data + 1, Index{1}, &tau);
    return tau;
}

}  // namespace tandem::host
