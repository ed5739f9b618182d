// How the copy engine lays a slice of a product's operand into shared memory, and how a warp reads it from there.
//
// A line is a row of op(A) or a column of op(B), and a slice is 16 deep. It comes as two boxes, each by one
// instruction. What lies outside the matrix becomes zero. Each layout orders the lines so that the loads of a half-warp
// fall into different banks, and so that a warp's rows of C fill whole sectors.
#pragma once

#include "blas/tiling.cuh"
#include "runtime/driver.hpp"

namespace tandem::kernels::gemm_tile {

inline constexpr int large_slice_depth = 16;

template <typename Box>
CUtensorMap map_of_boxes(MatrixRef<const double> a, CUtensorMapSwizzle swizzle) {
    const cuuint64_t sizes[]{static_cast<cuuint64_t>(a.rows), static_cast<cuuint64_t>(a.cols)};
    const cuuint64_t pitch = a.ld * sizeof(double);
    const cuuint32_t box[]{std::extent_v<Box, 1>, std::extent_v<Box, 0>};
    const cuuint32_t strides[]{1, 1};
    CUtensorMap map;
    check(driver().cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT64, 2, const_cast<double*>(a.data), sizes,
                                          &pitch, box, strides, CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
                                          CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE),
          "describing a matrix to the copy engine");
    return map;
}

// Which four depths of a slice a lane multiplies. Any order will do that both operands share.
enum class Depths { every_fourth, two_pairs };

// At any alignment. One box has the matrix's even columns and the other the odd ones. Those of either kind are alike
// in their misalignment, so their box starts that much early. The rest of its extra rows is padding.
template <int lines, bool columns_are_lines>
struct alignas(128) PaddedSlice {
    using Box = std::conditional_t<columns_are_lines, double[lines / 2][large_slice_depth + 2],
                                   double[large_slice_depth / 2][lines + 4]>;

    static constexpr Depths best_depths = Depths::two_pairs;

    static CUtensorMap map(MatrixRef<const double> a, int box) {
        const int early = misalignment(a, box);
        return map_of_boxes<Box>({a.data + box * a.ld - early, a.rows + early, (a.cols + 1 - box) / 2, 2 * a.ld},
                                 CU_TENSOR_MAP_SWIZZLE_NONE);
    }

#if __CUDA_ARCH__ >= 900
    // In that map.
    static __device__ int2 corner(int, int line, int depth) {
        return columns_are_lines ? int2{depth, line / 2} : int2{line, depth / 2};
    }

    // The line, among 16, that stands for the tensor cores' line `group` + 8 `half`.
    static constexpr __device__ int line(int group, int half) {
        return columns_are_lines ? group % 2 + 8 * (group / 2 % 2) + 2 * (group / 4) + 4 * half : group + 8 * half;
    }

    template <Depths depths>
    __device__ void load(MatrixRef<const double> from, int first_line, int half, double (&fragment)[4]) const {
        static_assert(depths == Depths::two_pairs);
#pragma unroll
        for (int k = 0; k < 4; ++k) {
            if constexpr (columns_are_lines) {
                const int box = lane_line() % 2;
                const int column = first_line / 2 + line(lane_line(), 0) / 2 + line(0, half) / 2;
                fragment[k] = boxes[box][column][2 * lane_depth() + misalignment(from, box) + k / 2 * 8 + k % 2];
            } else {
                const int row = first_line + line(lane_line(), half) + misalignment(from, k % 2);
                fragment[k] = boxes[k % 2][lane_depth() + k / 2 * 4][row];
            }
        }
    }
#endif

    Box boxes[2];
};

// For aligned columns that are lines, where padding would cost a quarter more traffic. Each box has half the lines. The
// copy engine's swizzle permutes the pairs of entries in each.
template <int lines>
struct alignas(1024) SwizzledSlice {
    using Box = double[lines / 2][large_slice_depth];

    static constexpr Depths best_depths = Depths::every_fourth;

    static bool can_hold(MatrixRef<const double> a) { return misalignment(a, 0) == 0 && misalignment(a, 1) == 0; }
    static CUtensorMap map(MatrixRef<const double> a, int) { return map_of_boxes<Box>(a, CU_TENSOR_MAP_SWIZZLE_128B); }

#if __CUDA_ARCH__ >= 900
    static __device__ int2 corner(int box, int line, int depth) { return {depth, line + box * lines / 2}; }

    static constexpr __device__ int line(int group, int half) {
        return 4 * (group % 2) + 2 * (group / 2 % 2) + group / 4 + 8 * half;
    }

    template <Depths depths>
    __device__ void load(MatrixRef<const double>, int first_line, int half, double (&fragment)[4]) const {
        const double* const own = entries[first_line + line(lane_line(), half)];
        const auto at = [&](int depth) -> const double& { return own[depth ^ 2 * line(lane_line(), 0)]; };
#pragma unroll
        for (int k = 0; k < 4; k += 2) {
            const double2 two = depths == Depths::two_pairs
                                    ? reinterpret_cast<const double2&>(at(4 * k + 2 * lane_depth()))
                                    : double2{at(4 * k + lane_depth()), at(4 * k + 4 + lane_depth())};
            fragment[k] = two.x;
            fragment[k + 1] = two.y;
        }
    }
#endif

    union {
        Box boxes[2];
        double entries[lines][large_slice_depth];
    };
};

}  // namespace tandem::kernels::gemm_tile
