#include "host/eigen_steps.hpp"

#include <limits>

#include "host/finite.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host::path {

// The complex routine conjugates rows of B for a while.
template <Scalar T>
int hegst(const Lapack& lapack, Pencil pencil, Part triangle, Operand<T> a, OperandIn<T> b) {
    const ColumnMajor matrix(a, triangle);
    const ColumnMajor factor(b, triangle, is_complex<T> ? Copied::always : Copied::if_row_major);
    const int info = lapack.call_for_info<T>(symbols::hegst, static_cast<Index>(pencil), triangle, a.rows,
                                             matrix.data(), matrix.ld(), factor.data(), factor.ld());
    matrix.write_back(triangle);
    return info;
}

template <Scalar T>
int hetrd(const Lapack& lapack, Part triangle, Operand<T> a, Real<T>* d, Real<T>* e, T* tau) {
    const ColumnMajor matrix(a, triangle);
    const int info =
        call_with_workspace<T>(lapack, symbols::hetrd, {}, triangle, a.rows, matrix.data(), matrix.ld(), d, e, tau);
    matrix.write_back(triangle);
    return info;
}

template <Scalar T>
int stedc(const Lapack& lapack, TridiagonalVectors vectors, Index n, Real<T>* d, Real<T>* e, Operand<T> z) {
    using Entries = HostVector<Real<T>>;
    if (!is_finite(as_column(Entries{d, n})) || !is_finite(as_column(Entries{e, n - 1}))) {
        std::fill_n(d, n, std::numeric_limits<Real<T>>::quiet_NaN());
        return 1;
    }
    // The complex routine takes Z for a workspace without gaps, and so writes between its columns.
    const bool spoils_gaps = is_complex<T> && vectors == TridiagonalVectors::times_z && z.ld > n;
    const ColumnMajor matrix(z, Part::all, spoils_gaps ? Copied::always : Copied::if_row_major);
    const int info = call_with_workspace<T>(lapack, symbols::stedc, least_stedc_workspace<T>(vectors, n), vectors, n, d,
                                            e, matrix.data(), matrix.ld());
    matrix.write_back();
    return info;
}

template <Scalar T>
int orgtr(const Lapack& lapack, Part triangle, Operand<T> a, const T* tau) {
    const ColumnMajor matrix(a, triangle);
    const int info =
        call_with_workspace<T>(lapack, symbols::orgtr, {a.rows}, triangle, a.rows, matrix.data(), matrix.ld(), tau);
    matrix.write_back();
    return info;
}

// The routine writes each reflector's 1 into A for a while. Its query leaves out the room for a block's T, without
// which it narrows its blocks, down to single reflectors.
template <Scalar T>
int ormtr(const Lapack& lapack, Side side, Part triangle, Op op, OperandIn<T> a, const T* tau, Operand<T> c) {
    const ColumnMajor reflectors(a, triangle, Copied::always);
    const ColumnMajor matrix(c);
    const Index work = tuning::host_block * ((side == Side::left ? c.cols : c.rows) + tuning::host_block + 1);
    const int info =
        call_with_workspace<T>(lapack, symbols::ormtr, {work}, side, triangle, reflector_op<T>(op), c.rows, c.cols,
                               reflectors.data(), reflectors.ld(), tau, matrix.data(), matrix.ld());
    matrix.write_back();
    return info;
}

#define INSTANTIATE(T)                                                                            \
    template int hegst(const Lapack&, Pencil, Part, Operand<T>, OperandIn<T>);                    \
    template int hetrd(const Lapack&, Part, Operand<T>, Real<T>*, Real<T>*, T*);                  \
    template int stedc(const Lapack&, TridiagonalVectors, Index, Real<T>*, Real<T>*, Operand<T>); \
    template int orgtr(const Lapack&, Part, Operand<T>, const T*);                                \
    template int ormtr(const Lapack&, Side, Part, Op, OperandIn<T>, const T*, Operand<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
