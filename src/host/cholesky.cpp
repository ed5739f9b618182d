// The transpose of a Cholesky factor is the other factor of the transposed matrix, so the layout only names the
// triangle.
#include <array>
#include <cmath>

#include "host/path.hpp"
#include "host/row_major.hpp"

namespace tandem::host::path {

template <Scalar T>
int potrf(const Lapack& lapack, Part triangle, Operand<T> a) {
    return lapack.call_for_info<T>(symbols::potrf, stored_triangle(triangle, a), a.rows, a.data, a.ld);
}

// A Hermitian matrix and its transpose have the same pivots, so the layout does not matter here either.
template <Scalar T>
bool leading_block_is_definite(Part triangle, OperandIn<T> a) {
    constexpr Index most = tuning::glanced_cholesky_order;
    const Index n = std::min(a.rows, most);
    const bool lower = stored_triangle(triangle, a) == Part::lower;
    std::array<T, most * most> room;
    const HostMatrix<T> l{room.data(), n, n, most};
    for (Index j = 0; j < n; ++j) {
        for (Index i = j; i < n; ++i) l(i, j) = lower ? a.storage()(i, j) : a.storage()(j, i);
        for (Index k = 0; k < j; ++k) {
            for (Index i = j; i < n; ++i) l(i, j) -= l(i, k) * conjugate(l(j, k));
        }
        const Real<T> pivot = std::real(l(j, j));
        if (!(pivot > 0)) return false;
        for (Index i = j; i < n; ++i) l(i, j) /= std::sqrt(pivot);
    }
    return true;
}

template <Scalar T>
int potrs(const Lapack& lapack, Part triangle, OperandIn<T> a, Operand<T> b) {
    solve_triangular(lapack, triangle, to_lower(triangle), Diagonal::stored, a, b);
    solve_triangular(lapack, triangle, to_upper(triangle), Diagonal::stored, a, b);
    return 0;
}

template <Scalar T>
int posv(const Lapack& lapack, Part triangle, Operand<T> a, Operand<T> b) {
    const int info = potrf(lapack, triangle, a);
    return info != 0 ? info : potrs(lapack, triangle, a, b);
}

template <Scalar T>
int potri(const Lapack& lapack, Part triangle, Operand<T> a) {
    if (const int zero = first_zero_on_diagonal(a)) return zero;
    return lapack.call_for_info<T>(symbols::potri, stored_triangle(triangle, a), a.rows, a.data, a.ld);
}

#define INSTANTIATE(T)                                                 \
    template int potrf(const Lapack&, Part, Operand<T>);               \
    template bool leading_block_is_definite<T>(Part, OperandIn<T>);    \
    template int potrs(const Lapack&, Part, OperandIn<T>, Operand<T>); \
    template int posv(const Lapack&, Part, Operand<T>, Operand<T>);    \
    template int potri(const Lapack&, Part, Operand<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
