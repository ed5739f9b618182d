// gemm_tile.cuh for complex floats. The three sums of a 64 x 32 tile fill a block's registers.
#include "blas/cgemm3m.hpp"
#include "blas/gemm_tile.cuh"

namespace tandem::kernels {
namespace {

using Tiles = gemm_tile::Tiling<Complex<float>, 2, 2, 2>;

}  // namespace

bool prefers_cgemm3m(DeviceMatrix<const std::complex<float>> c, Index depth) {
    const Gpu& gpu = current_gpu();
    return gpu.has_wide_fp64_mma && gpu.sums_in_double && depth >= tuning::cgemm3m_least_depth &&
           c.rows * c.cols >=
               Index{tuning::cgemm3m_least_tiles_per_multiprocessor} * gpu.multiprocessors * Tiles::rows * Tiles::cols;
}

void cgemm3m(device::Queue& queue, Op op_a, Op op_b, float alpha, DeviceMatrix<const std::complex<float>> a,
             DeviceMatrix<const std::complex<float>> b, float beta, DeviceMatrix<std::complex<float>> c, Part part) {
    const Index depth = op_a == Op::none ? a.cols : a.rows;
    gemm_tile::launch_tiles<Tiles>(queue, op_a, op_b,
                                   {to_kernel(a), to_kernel(b), to_kernel(c), alpha, beta, depth, part});
}

}  // namespace tandem::kernels
