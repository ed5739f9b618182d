#include "host/indefinite.hpp"

#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host::path {

template <Scalar T>
int sytrf(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<T> a, Pivot* pivots) {
    IntegerRoom room(lapack.routine<T>(symbol), a.rows);
    const ColumnMajor<T> matrix(a, triangle);
    const int info = call_with_workspace<T>(lapack, symbol, {1}, triangle, a.rows, matrix.data(), matrix.ld(),
                                            room.for_output(pivots));
    room.deliver(pivots, a.rows);
    matrix.write_back(triangle);
    return info;
}

template <Scalar T>
int sysv(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<T> a, Pivot* pivots, Operand<T> b) {
    IntegerRoom room(lapack.routine<T>(symbol), a.rows);
    const ColumnMajor<T> matrix(a, triangle);
    const ColumnMajor<T> rhs(b);
    const int info = call_with_workspace<T>(lapack, symbol, {1}, triangle, a.rows, b.cols, matrix.data(), matrix.ld(),
                                            room.for_output(pivots), rhs.data(), rhs.ld());
    room.deliver(pivots, a.rows);
    matrix.write_back(triangle);
    rhs.write_back();
    return info;
}

template <Scalar T>
int sytrs(const Lapack& lapack, const Symbol& symbol, Part triangle, OperandIn<T> a, const Pivot* pivots,
          Operand<T> b) {
    const Routine routine = lapack.routine<T>(symbol);
    IntegerRoom room(routine, a.rows);
    const ColumnMajor<const T> factors(a, triangle);
    const ColumnMajor<T> rhs(b);
    const int info = routine.for_info(triangle, a.rows, b.cols, factors.data(), factors.ld(), room.holding(pivots),
                                      rhs.data(), rhs.ld());
    rhs.write_back();
    return info;
}

template <Scalar T>
int sytri(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<T> a, const Pivot* pivots) {
    const Routine routine = lapack.routine<T>(symbol);
    IntegerRoom room(routine, a.rows);
    const Scratch<T> work(2 * a.rows);
    const ColumnMajor<T> matrix(a, triangle);
    const int info = routine.for_info(triangle, a.rows, matrix.data(), matrix.ld(), room.holding(pivots), work.data);
    matrix.write_back(triangle);
    return info;
}

template <Scalar T>
int sycon(const Lapack& lapack, const Symbol& symbol, Part triangle, Operand<const T> a, const Pivot* pivots,
          Real<T> norm, Real<T>* rcond) {
    const Routine routine = lapack.routine<T>(symbol);
    IntegerRoom room(routine, a.rows);
    const Scratch<T> work(2 * a.rows);
    const Scratch<Index> signs(a.rows);
    const ColumnMajor<const T> factors(a, triangle);
    const auto call = [&](auto... workspace) {
        return routine.for_info(triangle, a.rows, factors.data(), factors.ld(), room.holding(pivots), norm, rcond,
                                workspace...);
    };
    return is_complex<T> ? call(work.data) : call(work.data, signs.data);
}

#define INSTANTIATE(T)                                                                              \
    template int sytrf(const Lapack&, const Symbol&, Part, Operand<T>, Pivot*);                     \
    template int sysv(const Lapack&, const Symbol&, Part, Operand<T>, Pivot*, Operand<T>);          \
    template int sytrs(const Lapack&, const Symbol&, Part, OperandIn<T>, const Pivot*, Operand<T>); \
    template int sytri(const Lapack&, const Symbol&, Part, Operand<T>, const Pivot*);               \
    template int sycon(const Lapack&, const Symbol&, Part, Operand<const T>, const Pivot*, Real<T>, Real<T>*);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
