// device/sums.hpp. Both kernels give each element a thread, and memory bounds them. The runs of an inner product are
// one batch for cuBLAS, which leaves their sums in the queue's scratch.
#include "blas/cublas.hpp"
#include "common/element.cuh"
#include "common/launch.cuh"
#include "device/level3.hpp"
#include "device/sums.hpp"
#include "runtime/scratch.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::pass_threads;

template <typename E>
__device__ E leading_digits(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        constexpr E shift = 1 << device::leading_places<E>;
        return trunc(x * shift) * (1 / shift);
    } else {
        return {leading_digits(x.re), leading_digits(x.im)};
    }
}

template <typename E>
__global__ void __launch_bounds__(threads) split_elements(const MatrixRef<E> a, const MatrixRef<E> rest) {
    const Index place = Index{blockIdx.x} * threads + threadIdx.x;
    const Index i = place % a.rows;
    const Index j = place / a.rows;
    await_earlier_kernels();
    if (j >= a.cols) return;
    const E whole = a(i, j);
    a(i, j) = leading_digits(whole);
    rest(i, j) = whole - leading_digits(whole);
}

// Each column of `runs` holds a matrix of C's shape.
template <typename E>
__global__ void __launch_bounds__(threads) add_runs(const MatrixRef<const E> runs, const MatrixRef<E> c) {
    const int place = blockIdx.x * threads + threadIdx.x;
    await_earlier_kernels();
    if (place >= runs.rows) return;
    E sum{};
#pragma unroll 16
    for (int run = 0; run < runs.cols; ++run) sum = sum + runs(place, run);
    c(place % c.rows, place / c.rows) = sum;
}

}  // namespace
}  // namespace kernels

namespace device {

using namespace kernels;

template <Scalar T>
void split_digits(Queue& queue, DeviceMatrix<T> a, DeviceMatrix<T> rest) {
    if (a.empty()) return;
    launch(queue, {ceil_div(a.rows * a.cols, threads), threads}, split_elements<Element<T>>, to_kernel(a),
           to_kernel(rest));
}

template <Scalar T>
void inner_products(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, DeviceMatrix<T> c) {
    if (c.empty()) return;
    const Index size = c.rows * c.cols;
    const Index room = kernels::tuning::scratch_bytes / (size * sizeof(T));
    Index length = run_length(a.rows);
    while (length < a.rows && ceil_div(a.rows, length) > room) length *= 2;
    if (length >= a.rows) return gemm(queue, Op::adjoint, Op::none, 1, a, b, 0, c);

    const Index count = ceil_div(a.rows, length);
    const Index whole_runs = a.rows / length;
    const Scratch scratch(queue, count * size * sizeof(T));
    T* const runs = scratch.data<T>();
    const auto routine = routine_for<T>(cublasSgemmStridedBatched_64, cublasDgemmStridedBatched_64,
                                        cublasCgemmStridedBatched_64, cublasZgemmStridedBatched_64);
    const auto one = cublas_value(T{1});
    const auto zero = cublas_value(T{0});
    check(routine(cublas(queue), CUBLAS_OP_C, CUBLAS_OP_N, c.rows, c.cols, length, &one, to_cublas(a.data), a.ld,
                  length, to_cublas(b.data), b.ld, length, &zero, to_cublas(runs), c.rows, size, whole_runs),
          "cuBLAS's batched gemm");
    if (const Range last{whole_runs * length, a.rows}; !last.empty()) {
        gemm(queue, Op::adjoint, Op::none, 1, a(last, a.all_cols()), b(last, b.all_cols()), 0,
             DeviceMatrix<T>{runs + whole_runs * size, c.rows, c.cols, c.rows});
    }
    launch(queue, {ceil_div(size, threads), threads}, add_runs<Element<T>>,
           to_kernel(DeviceMatrix<const T>{runs, size, count, size}), to_kernel(c));
}

#define TANDEM_INSTANTIATE(T)                                                \
    template void split_digits<T>(Queue&, DeviceMatrix<T>, DeviceMatrix<T>); \
    template void inner_products<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace device
}  // namespace tandem
