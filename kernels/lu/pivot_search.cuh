// The search for a pivot. Its outcome depends on the entries and their rows alone, not on who holds them.
#pragma once

#include "common/element.cuh"
#include "common/reduce.cuh"

namespace tandem::kernels {

// An entry's claim to be the pivot. Bid{} loses to every entry.
struct alignas(16) Bid {
    unsigned high;  // the words of abs(re) + abs(im), which order as the numbers do, with NaN above them all
    unsigned low;
    unsigned position;  // the row that the entry is in after the swaps so far
    unsigned home;      // the row where it is stored

    template <typename E>
    __device__ static Bid of(E x, unsigned position, unsigned home) {
        constexpr unsigned present = 0x80000000;  // in place of the sign
        RealOf<E> size = real_part(x);
        if constexpr (!std::is_floating_point_v<E>) size = fabs(x.re) + fabs(x.im);
        if constexpr (sizeof size == sizeof(float)) {
            return {__float_as_uint(size) | present, 0, position, home};
        } else {
            return {__double2hiint(size) | present, static_cast<unsigned>(__double2loint(size)), position, home};
        }
    }

    __device__ bool beats(const Bid& other) const {
        if (high != other.high) return high > other.high;
        return low != other.low ? low > other.low : position < other.position;
    }
};

// The lane with the warp's best bid, or the first if there is no bid. The high word nearly always decides.
__device__ inline int best_lane(const Bid& bid) {
    const unsigned high = warp_maximum(bid.high);
    bool best = bid.high == high;
    unsigned lanes = __ballot_sync(all_lanes, best);
    if ((lanes & (lanes - 1)) != 0 && high != 0) {
        best &= warp_maximum(best ? bid.low : 0) == bid.low;
        best &= warp_maximum(best ? ~bid.position : 0) == ~bid.position;
        lanes = __ballot_sync(all_lanes, best);
    }
    return __ffs(lanes) - 1;
}

// Whether this warp holds the block's best bid, and if so in which lane; otherwise -1. `shared` has a bid for each
// warp, and must be left alone until the block's next barrier.
__device__ inline int best_lane_of_block(const Bid& bid, Bid* shared) {
    const int lane = threadIdx.x % warp_size;
    const int warp = threadIdx.x / warp_size;
    const int best = best_lane(bid);
    if (lane == best) shared[warp] = bid;
    __syncthreads();
    return best_lane(lane * warp_size < blockDim.x ? shared[lane] : Bid{}) == warp ? best : -1;
}

}  // namespace tandem::kernels
