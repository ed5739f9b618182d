// Typed calls into the host's LAPACK, on column-major views. Vectors have stride 1.
#pragma once

#include <algorithm>
#include <vector>

#include "core/matrix.hpp"
#include "host/lapack.hpp"
#include "host/scratch.hpp"

namespace tandem::host {

// The length that a workspace query left in work(1). Single precision may have rounded it down.
template <Scalar T>
Index queried_length(T answer) {
    const double length = std::real(answer);
    return std::max<Index>(1, static_cast<Index>(length * (1.0 + std::numeric_limits<Real<T>>::epsilon())));
}

// C = C - A B
template <Scalar T>
void subtract_product(const Lapack& lapack, HostMatrixIn<T> a, HostMatrixIn<T> b, HostMatrix<T> c) {
    if (c.empty()) return;
    lapack.call<T>(Symbol::gemm, Op::none, Op::none, c.rows, c.cols, a.cols, T{-1}, a.data, a.ld, b.data, b.ld, T{1},
                   c.data, c.ld);
}

template <Scalar T>
void trsm(const Lapack& lapack, Side side, Part triangle, Op op, Diagonal diagonal, HostMatrixIn<T> a,
          HostMatrix<T> b) {
    if (b.empty()) return;
    lapack.call<T>(Symbol::trsm, side, triangle, op, diagonal, b.rows, b.cols, T{1}, a.data, a.ld, b.data, b.ld);
}

// Room for pivots in the library's width, which can so be taken before the matrix changes.
class PivotRoom {
public:
    PivotRoom(const Lapack& lapack, Index count) : wide_(lapack.wide() ? count : 0) {}

    // As many pivots as there is room for, as an input.
    const void* holding(const Pivot* pivots) {
        std::copy_n(pivots, wide_.size(), wide_.begin());
        return wide_.empty() ? static_cast<const void*>(pivots) : wide_.data();
    }

    // Lets `routine` write the pivots, and returns its info.
    int receive(Pivot* pivots, Index count, auto routine) {
        if (wide_.empty()) return routine(pivots);
        const int info = routine(wide_.data());
        std::transform(wide_.begin(), wide_.begin() + count, pivots, [](Index row) { return static_cast<Pivot>(row); });
        return info;
    }

private:
    std::vector<Index> wide_;
};

// `symbol` is getrf or getrf2.
template <Scalar T>
int getrf(const Lapack& lapack, Symbol symbol, HostMatrix<T> a, Pivot* pivots, PivotRoom& room) {
    return room.receive(pivots, std::min(a.rows, a.cols), [&](void* output) {
        return lapack.call_for_info<T>(symbol, a.rows, a.cols, a.data, a.ld, output);
    });
}

template <Scalar T>
int getrf(const Lapack& lapack, Symbol symbol, HostMatrix<T> a, Pivot* pivots) {
    PivotRoom room(lapack, std::min(a.rows, a.cols));
    return getrf(lapack, symbol, a, pivots, room);
}

template <Scalar T>
void getrs(const Lapack& lapack, Op op, HostMatrixIn<T> a, const Pivot* pivots, HostMatrix<T> b, PivotRoom& room) {
    lapack.call_for_info<T>(Symbol::getrs, op, a.rows, b.cols, a.data, a.ld, room.holding(pivots), b.data, b.ld);
}

template <Scalar T>
int potrf(const Lapack& lapack, Part triangle, HostMatrix<T> a) {
    return lapack.call_for_info<T>(Symbol::potrf, triangle, a.rows, a.data, a.ld);
}

// Calls a routine whose arguments end in work, lwork and info, with the workspace that it asks for.
template <Scalar T, typename... Arguments>
int call_with_workspace(const Lapack& lapack, Symbol symbol, Arguments... arguments) {
    T answer{};
    lapack.call_for_info<T>(symbol, arguments..., &answer, Index{-1});
    const Scratch<T> work(queried_length(answer));
    return lapack.call_for_info<T>(symbol, arguments..., work.data, work.size);
}

// What LAPACK's routines on reflectors call the adjoint.
template <Scalar T>
constexpr Op reflector_op(Op op) {
    return op == Op::none || is_complex<T> ? op : Op::transpose;
}

template <Scalar T>
int geqrf(const Lapack& lapack, HostMatrix<T> a, T* tau, HostVector<T> work) {
    return lapack.call_for_info<T>(Symbol::geqrf, a.rows, a.cols, a.data, a.ld, tau, work.data, work.size);
}

// The same with the workspace that it asks for.
template <Scalar T>
int geqrf(const Lapack& lapack, HostMatrix<T> a, T* tau) {
    T answer{};
    geqrf(lapack, a, tau, {&answer, -1});
    const Scratch<T> work(std::max(queried_length(answer), a.cols));
    return geqrf(lapack, a, tau, {work.data, work.size});
}

// Makes the reflector that maps x to a real multiple of e1, and returns its tau. x becomes that multiple, then v(2:).
template <Scalar T>
T larfg(const Lapack& lapack, HostVector<T> x) {
    T tau{};
    lapack.call<T>(Symbol::larfg, x.size, x.data, x.data + 1, Index{1}, &tau);
    return tau;
}

}  // namespace tandem::host
