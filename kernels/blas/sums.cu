// device/sums.hpp. The whole runs of an inner product are one batch for cuBLAS, which leaves their sums in the queue's
// scratch. Eight lanes then share each element's sum, since the latency of their loads bounds that pass.
#include "blas/cublas.hpp"
#include "common/batched_sum.cuh"
#include "common/element.cuh"
#include "common/reduce.cuh"
#include "device/level3.hpp"
#include "device/sums.hpp"
#include "runtime/scratch.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::pass_threads;
constexpr int lanes_in_sum = 8;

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

// Each column of `runs` holds a matrix of C's shape. A and B are the rows that no whole run has.
template <typename E>
__global__ void __launch_bounds__(threads) add_runs(const MatrixRef<const E> runs, const MatrixRef<const E> a,
                                                    const MatrixRef<const E> b, const MatrixRef<E> c) {
    const int lane = threadIdx.x % lanes_in_sum;
    const int wanted = blockIdx.x * (threads / lanes_in_sum) + threadIdx.x / lanes_in_sum;
    const int place = min(wanted, static_cast<int>(runs.rows) - 1);  // every lane takes part in the shuffles
    const int i = place % static_cast<int>(c.rows);
    const int j = place / static_cast<int>(c.rows);
    await_earlier_kernels();
    E sum{};
    add_in_batches<tuning::run_products_in_flight>(sum, lane, a.rows, lanes_in_sum,
                                                   [&](int row) { return conj(a(row, i)) * b(row, j); });
    add_in_batches<tuning::run_sums_in_flight>(sum, lane, runs.cols, lanes_in_sum,
                                               [&](int run) { return runs(place, run); });
    sum = sum_of_run(sum, lanes_in_sum);
    if (lane == 0 && wanted == place) c(i, j) = sum;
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

    const Index whole_runs = a.rows / length;
    const Scratch scratch(queue, whole_runs * size * sizeof(T));
    T* const runs = scratch.data<T>();
    const auto routine = routine_for<T>(cublasSgemmStridedBatched_64, cublasDgemmStridedBatched_64,
                                        cublasCgemmStridedBatched_64, cublasZgemmStridedBatched_64);
    const auto one = cublas_value(T{1});
    const auto zero = cublas_value(T{0});
    check(routine(cublas(queue), CUBLAS_OP_C, CUBLAS_OP_N, c.rows, c.cols, length, &one, to_cublas(a.data), a.ld,
                  length, to_cublas(b.data), b.ld, length, &zero, to_cublas(runs), c.rows, size, whole_runs),
          "cuBLAS's batched gemm");
    const Range last{whole_runs * length, a.rows};
    launch(queue, {ceil_div(size * lanes_in_sum, threads), threads}, add_runs<Element<T>>,
           to_kernel(DeviceMatrix<const T>{runs, size, whole_runs, size}), to_kernel(a(last, a.all_cols())),
           to_kernel(b(last, b.all_cols())), to_kernel(c));
}

#define TANDEM_INSTANTIATE(T)                                                \
    template void split_digits<T>(Queue&, DeviceMatrix<T>, DeviceMatrix<T>); \
    template void inner_products<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace device
}  // namespace tandem
