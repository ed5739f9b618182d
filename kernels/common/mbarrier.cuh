// Hopper's barriers in shared memory, which count both arrivals and the bytes of asynchronous copies.
#pragma once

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
