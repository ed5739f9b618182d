// The search for a pivot. Its outcome depends on the entries and their rows alone, not on who holds them.
#pragma once

#include "common/element.cuh"
#include "common/reduce.cuh"

namespace tandem::kernels {

// What an entry is compared by. It has only 32-bit integers, whose maximum over a warp is one instruction from sm_80
// on. PivotKey{} loses to every entry, even to zero.
struct alignas(16) PivotKey {
    unsigned high;  // the words of abs(re) + abs(im), which order as the numbers do, with NaN above them all
    unsigned low;
    unsigned position;  // the row that the entry is in after the swaps so far
    unsigned origin;    // the row in which it is stored

    template <typename E>
    __device__ static PivotKey of(E x, unsigned position, unsigned origin) {
        constexpr unsigned present = 0x80000000;  // in place of the sign
        RealOf<E> size = real_part(x);
        if constexpr (!std::is_floating_point_v<E>) size = fabs(x.re) + fabs(x.im);
        if constexpr (sizeof size == sizeof(float)) {
            return {__float_as_uint(size) | present, 0, position, origin};
        } else {
            return {__double2hiint(size) | present, static_cast<unsigned>(__double2loint(size)), position, origin};
        }
    }

    __device__ bool beats(const PivotKey& other) const {
        if (high != other.high) return high > other.high;
        return low != other.low ? low > other.low : position < other.position;
    }
};

// The lane with the warp's best key, or the first if there is no key. The high word nearly always decides.
__device__ inline int best_lane(const PivotKey& key) {
    const unsigned high = warp_maximum(key.high);
    bool best = key.high == high;
    unsigned lanes = __ballot_sync(all_lanes, best);
    // If several lanes tie, the low word decides, and then the least position, which has the largest complement.
    if ((lanes & (lanes - 1)) != 0 && high != 0) {
        best &= warp_maximum(best ? key.low : 0) == key.low;
        best &= warp_maximum(best ? ~key.position : 0) == ~key.position;
        lanes = __ballot_sync(all_lanes, best);
    }
    return __ffs(lanes) - 1;
}

// Whether this warp holds the block's best key, and if so in which lane; otherwise -1. `shared` has a key for each
// warp, and must be left alone until the block's next barrier.
__device__ inline int best_lane_of_block(const PivotKey& key, PivotKey* shared) {
    const int lane = threadIdx.x % warp_size;
    const int warp = threadIdx.x / warp_size;
    const int best = best_lane(key);
    if (lane == best) shared[warp] = key;
    __syncthreads();  // every warp then finds the best warp for itself, which saves a second barrier
    return best_lane(lane * warp_size < blockDim.x ? shared[lane] : PivotKey{}) == warp ? best : -1;
}

}  // namespace tandem::kernels
