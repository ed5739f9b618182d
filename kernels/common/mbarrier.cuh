// Hopper's barriers in shared memory, which count both arrivals and the bytes of asynchronous copies.
#pragma once

#include <cstdint>

#include "common/features.cuh"

namespace tandem::kernels {

class Mbarrier {
public:
#if __CUDA_ARCH__ >= 900
    // Another barrier must lie between this and the first use.
    __device__ void set_up(unsigned arrivals) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals) : "memory");
        asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
    }

    __device__ void arrive() { asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(address()) : "memory"); }

    // At this barrier's twin in another block of the cluster.
    __device__ void arrive_in_block(unsigned rank) {
        asm volatile(
            "{ .reg .b32 twin; mapa.shared::cluster.u32 twin, %0, %1; mbarrier.arrive.shared::cluster.b64 _, [twin]; }"
            :
            : "r"(address()), "r"(rank)
            : "memory");
    }

    __device__ void arrive_expecting(unsigned bytes) {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()), "r"(bytes) : "memory");
    }

    // Once this thread's asynchronous copies of single elements have landed.
    __device__ void arrive_after_copies() {
        asm volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];" ::"r"(address()) : "memory");
    }

    // Arrives, and copies an object from global to shared memory. Both places are aligned to 16 bytes.
    template <typename Object>
    __device__ void fetch(Object& target, const Object& source) {
        arrive_expecting(sizeof(Object));
        asm volatile("cp.async.bulk." TANDEM_BULK_COPY_TARGET
                     ".global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
                     :
                     : "r"(address_of(&target)), "l"(&source), "n"(sizeof(Object)), "r"(address())
                     : "memory");
    }

    // The same for a multiple of 16 bytes, which the L2 cache need not keep.
    __device__ void fetch_once(void* target, const void* source, unsigned bytes) {
        arrive_expecting(bytes);
        asm volatile(
            "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy; "
            "cp.async.bulk." TANDEM_BULK_COPY_TARGET
            ".global.mbarrier::complete_tx::bytes.L2::cache_hint [%0], [%1], %2, [%3], policy; }"
            :
            : "r"(address_of(target)), "l"(source), "r"(bytes), "r"(address())
            : "memory");
    }

    // The whole warp calls this. One lane arrives, and copies the box of a tensor map that starts at this corner.
    // Unlike a test of the lane's number, the election lets the operands stay in uniform registers.
    template <typename Box>
    __device__ void fetch_box(Box& target, const void* map, int2 corner) {
        asm volatile(
            "{ .reg .pred p; elect.sync _|p, 0xffffffff; "
            "@p mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1; "
            "@p cp.async.bulk.tensor.2d." TANDEM_BULK_COPY_TARGET
            ".global.mbarrier::complete_tx::bytes [%2], [%3, {%4, %5}], [%0]; }"
            :
            : "r"(address()), "n"(sizeof(Box)), "r"(address_of(&target)), "l"(map), "r"(corner.x), "r"(corner.y)
            : "memory");
    }

    // The same into both blocks of a pair. The other block must fetch a box of this size in the same round.
    template <typename Box>
    __device__ void fetch_box_for_pair(Box& target, const void* map, int2 corner) {
        asm volatile(
            "{ .reg .pred p; elect.sync _|p, 0xffffffff; "
            "@p mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1; "
            "@p cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster "
            "[%2], [%3, {%4, %5}], [%0], %6; }"
            :
            : "r"(address()), "n"(2 * sizeof(Box)), "r"(address_of(&target)), "l"(map), "r"(corner.x), "r"(corner.y),
              "h"(std::uint16_t{0b11})
            : "memory");
    }

    // Until the barrier has completed this round, counted from 0. It must not be two rounds further.
    __device__ void await(unsigned round) const {
        for (unsigned done = 0; done == 0;) {
            asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                         : "=r"(done)
                         : "r"(address()), "r"(round % 2)
                         : "memory");
        }
    }

    __device__ static unsigned address_of(const void* shared) { return __cvta_generic_to_shared(shared); }
    __device__ unsigned address() const { return address_of(this); }
#endif

    unsigned long long state;
};

}  // namespace tandem::kernels
