#include "blas/cublas.hpp"
#include "device/tridiagonal.hpp"

namespace tandem::device {

template <std::floating_point R>
void multiply_stacked(Queue& queue, DeviceMatrixIn<R> a, DeviceMatrixIn<R> b, DeviceMatrix<R> c) {
    if (c.empty()) return;
    const auto routine =
        std::get<precision_index<R>>(std::pair(&cublasSgemmStridedBatched_64, &cublasDgemmStridedBatched_64));
    const Index order = a.cols;
    const R one = 1;
    const R zero = 0;
    kernels::check(routine(cublas(queue), CUBLAS_OP_N, CUBLAS_OP_N, order, c.cols, order, &one, a.data, a.ld, order,
                           b.data, b.ld, order, &zero, c.data, c.ld, order, c.rows / order),
                   "cuBLAS's batched gemm");
}

template void multiply_stacked<float>(Queue&, DeviceMatrixIn<float>, DeviceMatrixIn<float>, DeviceMatrix<float>);
template void multiply_stacked<double>(Queue&, DeviceMatrixIn<double>, DeviceMatrixIn<double>, DeviceMatrix<double>);

}  // namespace tandem::device
