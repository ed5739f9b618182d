// How gemm uses an emulating queue. The emulation's workspace grows with the product, so that is cut into tiles.
#pragma once

#include <cstddef>

#include "core/emulation.hpp"
#include "core/steps.hpp"
#include "core/tuning.hpp"

namespace tandem::device {

template <Scalar T>
inline constexpr Index emulated_tile = is_complex<T> ? tuning::emulated_tile / 2 : tuning::emulated_tile;

// cuBLAS's manual bounds the workspace by 1.25 times the operands' slices and the products' 32-bit sums, plus 128 MiB.
// The guard allows up to ten slices. A complex tile needs as much as a real one, and the last MiB holds the exponents.
inline constexpr std::size_t emulation_bytes =
    (2 + 4) * tuning::emulated_tile * tuning::emulated_tile * 10 * 5 / 4 + (Index{129} << 20);

template <Scalar T>
bool is_emulated(Emulation emulation, DeviceMatrix<T> c, Index depth) {
    if (emulation == Emulation::off || !precision_of<T>.is_double()) return false;
    return std::min({c.rows, c.cols, depth}) >=
           (emulation == Emulation::every_product ? 1 : tuning::least_emulated_size);
}

// C = alpha op_a(A) op_b(B) + beta C, by calls of multiply(a, b, beta, c).
template <Scalar T>
void in_emulated_tiles(Op op_a, Op op_b, DeviceMatrixIn<T> a, DeviceMatrixIn<T> b, Same<T> beta, DeviceMatrix<T> c,
                       const auto& multiply) {
    const Range depth = op_a == Op::none ? a.all_cols() : a.all_rows();
    for (const Range j : blocks(c.all_cols(), emulated_tile<T>)) {
        for (const Range i : blocks(c.all_rows(), emulated_tile<T>)) {
            for (const Range k : blocks(depth, tuning::emulated_tile)) {
                multiply(op_a == Op::none ? a(i, k) : a(k, i), op_b == Op::none ? b(k, j) : b(j, k),
                         k.begin == 0 ? beta : T{1}, c(i, j));
            }
        }
    }
}

}  // namespace tandem::device
