// One pass over a triangle, which memory bandwidth bounds. A block takes one column, or a warp's width of rows, so
// that consecutive threads always read consecutive rows.
#include "common/element.cuh"
#include "common/reduce.cuh"
#include "device/triangle_sums.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int threads = tuning::pass_threads;

template <typename E>
__device__ RealOf<E> modulus(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        return fabs(x);
    } else {
        return hypot(x.re, x.im);
    }
}

// A line is a column or a row. It either ends on the diagonal or starts there.
template <typename E>
__global__ void __launch_bounds__(threads) add_moduli(const MatrixRef<const E> a, const VectorRef<RealOf<E>> sums,
                                                      const bool by_rows, const bool ends_on_diagonal, const int unit) {
    __shared__ RealOf<E> shared[threads];
    const int lines = by_rows ? warp_size : 1;
    const Index line = Index{blockIdx.x} * lines + threadIdx.x % lines;
    const Range stored = ends_on_diagonal ? Range{0, line + 1 - unit} : Range{line + unit, a.rows};
    const Index end = line < a.rows ? stored.end : 0;
    const Index start =
        ends_on_diagonal ? 0 : Index{blockIdx.x} * lines;  // the same for all, to keep the lanes abreast
    await_earlier_kernels();
    RealOf<E> sum = 0;
#pragma unroll 4
    for (Index k = start + threadIdx.x / lines; k < end; k += threads / lines) {
        if (k >= stored.begin) sum += modulus(by_rows ? a(line, k) : a(k, line));
    }
    sum = sum_across_block(sum, lines, shared);
    if (threadIdx.x < lines && line < a.rows) sums[line] = sum + unit;
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::triangle_sums(Queue& queue, Part triangle, Op op, Diagonal diagonal, DeviceMatrix<const T> a,
                           DeviceVector<Real<T>> sums) {
    using namespace kernels;
    if (a.empty()) return;
    const bool by_rows = op != Op::none;
    launch(queue, {by_rows ? ceil_div(a.rows, warp_size) : a.cols, threads}, add_moduli<Element<T>>, to_kernel(a),
           to_kernel(sums), by_rows, (triangle == Part::lower) == by_rows, diagonal == Diagonal::unit ? 1 : 0);
}

#define TANDEM_INSTANTIATE(T) \
    template void device::triangle_sums<T>(Queue&, Part, Op, Diagonal, DeviceMatrix<const T>, DeviceVector<Real<T>>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
