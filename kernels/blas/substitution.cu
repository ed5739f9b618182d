// A small triangular solve. Each warp takes its own right-hand sides (substitution.cuh). The latency of the recurrence
// bounds the speed while B is narrow, and a warp then takes only one. Shuffles bound it when B is wide.
#include "blas/substitution.cuh"

namespace tandem::kernels {
namespace substitution {
namespace {

template <typename E, int width>
__global__ void __launch_bounds__(threads) solve_columns(const Coefficients<E> system, const RightHandSides<E> b) {
    __shared__ Triangle<E> triangle;
    const Index left = (Index{blockIdx.x} * tuning::substitution_warps + warp()) * width;
    Array<E, width> x[rows_per_lane]{};
    const auto for_each_element = [&](auto visit) {
#pragma unroll
        for (int h = 0; h < rows_per_lane; ++h) {
            const int i = h * warp_size + lane();
#pragma unroll
            for (int c = 0; c < width; ++c) {
                if (i < system.size() && left + c < b.count) visit(x[h][c], b(system.reorder(i), left + c));
            }
        }
    };

    await_earlier_kernels();
    for_each_element([](E& held, const E& stored) { held = stored; });
    triangle.load(system);
    __syncthreads();  // every warp needs the whole triangle
    if (left >= b.count) return;
    triangle.solve(system, x);
    for_each_element([](const E& held, E& stored) { stored = held; });
}

template <int width, typename E>
void launch_solve(device::Queue& queue, const Coefficients<E>& system, const RightHandSides<E>& b) {
    launch(queue, {ceil_div(b.count, tuning::substitution_warps * width), threads}, solve_columns<E, width>, system, b);
}

}  // namespace
}  // namespace substitution

Index max_substitution_order() {
    return current_gpu().has_wide_fp64_mma ? tiled_substitution_order : plain_substitution_order;
}

template <Scalar T>
void substitute(device::Queue& queue, Side side, Part triangle, Op op, Diagonal diagonal, DeviceMatrixIn<T> a,
                DeviceMatrix<T> b) {
    using namespace substitution;
    using E = Element<T>;
    const auto system = Coefficients<E>::of(side, triangle, op, diagonal, to_kernel(a));
    const auto rhs = side == Side::left ? RightHandSides<E>{to_kernel(b.data), b.cols, 1, b.ld}
                                        : RightHandSides<E>{to_kernel(b.data), b.rows, b.ld, 1};
    if (a.rows > order) return solve_in_tiles(queue, system, rhs);
    if (rhs.count <= tuning::substitution_narrow_columns_per_multiprocessor * current_gpu().multiprocessors)
        return launch_solve<1>(queue, system, rhs);
    launch_solve<tuning::substitution_columns_per_warp>(queue, system, rhs);
}

#define TANDEM_INSTANTIATE(T) \
    template void substitute<T>(device::Queue&, Side, Part, Op, Diagonal, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::kernels
