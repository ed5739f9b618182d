// LAPACK stores A = L Q as the transpose of A^T = Q^T L^T, with tau conjugated. So LQ is QR in the other layout.
#include <algorithm>
#include <vector>

#include "host/path.hpp"

namespace tandem::host::path {
namespace {

template <Scalar T>
std::vector<T> conjugates(const T* tau, Index count) {
    std::vector<T> result(count);
    std::transform(tau, tau + count, result.begin(), conjugate<T>);
    return result;
}

}  // namespace

template <Scalar T>
int gelqf(const Lapack& lapack, Operand<T> a, T* tau) {
    const int info = geqrf(lapack, a.transposed(), tau);
    std::transform(tau, tau + std::min(a.rows, a.cols), tau, conjugate<T>);
    return info;
}

template <Scalar T>
int orglq(const Lapack& lapack, Operand<T> a, Index reflectors, const T* tau) {
    return orgqr(lapack, a.transposed(), reflectors, conjugates(tau, reflectors).data());
}

template <Scalar T>
int ormlq(const Lapack& lapack, Side side, Op op, OperandIn<T> a, const T* tau, Operand<T> c) {
    const Side other = side == Side::left ? Side::right : Side::left;
    return ormqr(lapack, other, op, a.transposed(), conjugates(tau, a.rows).data(), c.transposed());
}

#define INSTANTIATE(T)                                              \
    template int gelqf(const Lapack&, Operand<T>, T*);              \
    template int orglq(const Lapack&, Operand<T>, Index, const T*); \
    template int ormlq(const Lapack&, Side, Op, OperandIn<T>, const T*, Operand<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
