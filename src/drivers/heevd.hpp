#pragma once

#include "drivers/eigensolver.hpp"
#include "drivers/residency.hpp"

namespace tandem {

// All eigenvalues, and on request the eigenvectors in place of the matrix. Returns info.
template <Scalar T>
int heevd(Context& context, bool vectors, Part triangle, Residency<T>& matrix, Real<T>* values) {
    Eigensolver<T> solver(context, triangle, matrix.view(), vectors ? matrix.view() : DeviceMatrix<T>{});
    matrix.need_all();
    const int info = solver.solve({}, values).info;
    if (vectors && info == 0) matrix.finished(context.urgent);
    return info;
}

}  // namespace tandem
