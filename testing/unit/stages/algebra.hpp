// What the tests of the two-stage reductions measure with.
#pragma once

#include <cmath>
#include <limits>

#include "device/level3.hpp"
#include "rig.hpp"

namespace tandem::stages {

template <Scalar T>
Dense<T> tabulate(Index rows, Index cols, auto entry) {
    Dense<T> a(rows, cols);
    for (Index j = 0; j < cols; ++j) {
        for (Index i = 0; i < rows; ++i) a(i, j) = entry(i, j);
    }
    return a;
}

template <Scalar T>
Dense<T> product(Rig& rig, Op op, const Dense<T>& a, const Dense<T>& b) {
    const DeviceMatrix<T> c = rig.matrix<T>(op == Op::none ? a.rows() : a.cols(), b.cols());
    device::gemm(rig.context.urgent, op, Op::none, 1, rig.upload(a), rig.upload(b), 0, c);
    return rig.download(c);
}

template <Scalar T>
double norm(const Dense<T>& a, const Dense<T>* subtracted = nullptr) {
    long double sum = 0;
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = 0; i < a.rows(); ++i) {
            sum += std::norm(std::complex<long double>(subtracted ? a(i, j) - (*subtracted)(i, j) : a(i, j)));
        }
    }
    return static_cast<double>(std::sqrt(sum));
}

// |x - y| / (sqrt(n) eps scale). Errors of LAPACK's size, n eps, would fail.
template <Scalar T>
double error_ratio(const Dense<T>& x, const Dense<T>& y, double scale) {
    const double error = norm(x, &y);
    return error == 0 ? 0 : error / scale / (std::sqrt(x.rows()) * std::numeric_limits<Real<T>>::epsilon());
}

}  // namespace tandem::stages
