// gemm_tile.cuh for complex floats, as three real products in double precision: of the real parts, of the imaginary
// parts, and of their sums. Those three fill a block's registers with a tile of 64 x 32.
//
// The result's imaginary part is the third less the other two, which cancels if it is far smaller than the real part
// (Higham, 1992). Double precision covers 26 binary places of that. Beyond them, as in complex-step differentiation,
// the block forms its imaginary parts again from their own two products. It judges by the finished sums, so it can miss
// a tile whose real parts have all cancelled too.
#include "blas/cgemm3m.hpp"
#include "blas/gemm_tile.cuh"

namespace tandem::kernels {
namespace {

using namespace gemm_tile;
using E = Complex<float>;

struct Tiles : Tiling<E, 2, 2, 2> {
#if __CUDA_ARCH__ >= 900
    static constexpr double least_share = 0x1p-26;  // of an imaginary part, which then has a few places to spare

    // Turns the third product into the imaginary parts, and returns whether any has cancelled or is NaN.
    static __device__ bool subtract(const Sums<Tiles>& reals, const Sums<Tiles>& imaginaries, Sums<Tiles>& mixed) {
        bool is_lost = false;
#pragma unroll
        for (int k = 0; k < down * across * 4; ++k) {
            const auto entry = [=](auto& sums) -> auto& { return sums.at[k / 4 / across][k / 4 % across][k % 4]; };
            entry(mixed) = entry(mixed) - entry(reals) - entry(imaginaries);
            is_lost |= !(fabs(entry(mixed)) >= least_share * (fabs(entry(reals)) + fabs(entry(imaginaries))));
        }
        return is_lost;
    }

    // Zero but for the sign if all are real.
    static __device__ unsigned imaginary_bits(const Fragments<Tiles>& f) {
        unsigned bits = 0;
#pragma unroll
        for (const auto& [upper, lower] : f.a) bits |= __float_as_uint(upper.im) | __float_as_uint(lower.im);
#pragma unroll
        for (const E& entry : f.b) bits |= __float_as_uint(entry.im);
        return bits;
    }

    template <Op op_a, Op op_b>
    static __device__ void multiply(const Product<E>& p, Place tile) {
        const auto re = [](E z) { return double{z.re}; };
        const auto im = [](E z) { return double{z.im}; };
        const auto both = [](E z) { return double{z.re} + z.im; };
        Sums<Tiles> reals;
        Sums<Tiles> imaginaries;
        Sums<Tiles> mixed;
        unsigned bits = 0;
        walk<Tiles, op_a, op_b>(p, tile, [&](const Fragments<Tiles>& f) {
            reals.add(f, re, re);
            imaginaries.add(f, im, im);
            mixed.add(f, both, both);
            bits |= imaginary_bits(f);
        });

        // The first vote also frees the ring, and is the same in every thread, so all or none reach the second. That
        // one spares real operands, whose imaginary parts come out as exact zeros. The shift drops the signs.
        if (__syncthreads_or(subtract(reals, imaginaries, mixed)) && __syncthreads_or(bits << 1 != 0)) {
            mixed = {};
            walk<Tiles, op_a, op_b>(p, tile, [&](const Fragments<Tiles>& f) {
                mixed.add(f, re, im);
                mixed.add(f, im, re);
            });
        }
        store<Tiles>(p, tile, [&](int x, int y, int e, E old, bool is_main) {
            const double real = p.alpha * (reals.at[x][y][e] - imaginaries.at[x][y][e]) + p.beta * old.re;
            const double imaginary = p.alpha * mixed.at[x][y][e] + p.beta * old.im;
            return E{static_cast<float>(real), is_main ? 0 : static_cast<float>(imaginary)};
        });
    }
#endif
};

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
    launch_tiles<Tiles>(queue, op_a, op_b, {to_kernel(a), to_kernel(b), to_kernel(c), alpha, beta, depth, part});
}

}  // namespace tandem::kernels
