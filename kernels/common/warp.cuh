// A thread's place in a one-dimensional block, and many sums across a warp at once.
#pragma once

#include "common/pack.cuh"
#include "common/reduce.cuh"

namespace tandem::kernels {

__device__ inline int lane() { return threadIdx.x % warp_size; }
__device__ inline int warp() { return threadIdx.x / warp_size; }

// Sums each of `count` values over the warp, and gives sum k to the k-th run of 32 / count lanes. At each step a lane
// hands half of its values to its partner and keeps the other half, so all the sums together take little more than one
// shuffle each. `count` is a power of two.
template <int count, int bit = warp_size / 2, typename E>
__device__ E reduce_scatter(Array<E, count> values) {
    if constexpr (count == 1) {
        return sum_of_run(values[0], 2 * bit);
    } else {
        Array<E, count / 2> kept;
#pragma unroll
        for (int k = 0; k < count / 2; ++k) {
            const E low = values[k];
            const E high = values[k + count / 2];
            kept[k] = (lane() & bit ? high : low) + from_partner(lane() & bit ? low : high, bit);
        }
        return reduce_scatter<count / 2, bit / 2>(kept);
    }
}

}  // namespace tandem::kernels
