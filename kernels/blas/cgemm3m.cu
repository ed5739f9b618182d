// gemm_tile.cuh for complex floats, as three real products in double precision: of the real parts, of the imaginary
// parts, and of their sums. Those three fill a block's registers with a tile of 64 x 32.
//
// The result's imaginary part is the third less the other two, so its error is in proportion to the terms' moduli, not
// to their imaginary parts (Higham, 1992). Double precision makes up for that unless both factors of a term lie very
// near an axis, as in complex-step differentiation. A block that may have met such a term forms its imaginary parts
// again from their own two products.
#include "blas/cgemm3m.hpp"
#include "blas/gemm_tile.cuh"

namespace tandem::kernels {
namespace {

using namespace gemm_tile;
using E = Complex<float>;

#if __CUDA_ARCH__ >= 900

// What a lane has seen of one operand.
class Survey {
public:
    __device__ void add(E z) {
        constexpr float most_ratio = 0x1p26F;  // of the 29 places that double precision adds, three are to spare
        signs_ |= __float_as_int(fmaf(most_ratio, fabsf(z.re), -fabsf(z.im))) |
                  __float_as_int(fmaf(most_ratio, fabsf(z.im), -fabsf(z.re)));
        imaginary_bits_ |= __float_as_uint(z.im);
    }

    __device__ bool has_entry_near_an_axis() const { return signs_ < 0; }
    __device__ bool has_imaginary_part() const { return imaginary_bits_ << 1 != 0; }  // the shift drops the sign

private:
    int signs_ = 0;
    unsigned imaginary_bits_ = 0;
};

#endif

struct Tiles : Tiling<E, 2, 2, 2> {
#if __CUDA_ARCH__ >= 900
    template <Op op_a, Op op_b>
    static __device__ void multiply(const Product<E>& p, Place tile) {
        const auto re = [](E z) { return double{z.re}; };
        const auto im = [](E z) { return double{z.im}; };
        const auto both = [](E z) { return double{z.re} + z.im; };
        Sums<Tiles> reals;
        Sums<Tiles> imaginaries;
        Sums<Tiles> mixed;
        Survey left;
        Survey right;
        walk<Tiles, op_a, op_b>(p, tile, [&](const Fragments<Tiles>& f) {
            reals.add(f, re, re);
            imaginaries.add(f, im, im);
            mixed.add(f, both, both);
#pragma unroll
            for (const auto& [upper, lower] : f.a) left.add(upper), left.add(lower);
#pragma unroll
            for (const E& entry : f.b) right.add(entry);
        });

        // The first vote also frees the ring, and is the same in every thread, so all or none reach the next. The last
        // spares real operands, whose imaginary parts come out as exact zeros.
        const bool is_direct = __syncthreads_or(right.has_entry_near_an_axis()) &&
                               __syncthreads_or(left.has_entry_near_an_axis()) &&
                               __syncthreads_or(left.has_imaginary_part() || right.has_imaginary_part());
        if (is_direct) {
            mixed = {};
            walk<Tiles, op_a, op_b>(p, tile, [&](const Fragments<Tiles>& f) {
                mixed.add(f, re, im);
                mixed.add(f, im, re);
            });
        }
        store<Tiles>(p, tile, [&](int x, int y, int e, E old, bool is_main) {
            const double first = reals.at[x][y][e];
            const double second = imaginaries.at[x][y][e];
            const double third = mixed.at[x][y][e];
            const double real = p.alpha * (first - second) + p.beta * old.re;
            const double imaginary = p.alpha * (is_direct ? third : third - first - second) + p.beta * old.im;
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
