// A barrier and an all-gather among all the blocks of a launch. The blocks must be resident together, as a cooperative
// grid or as one cluster, so that they can wait for each other.
//
// In all_gather(), one warp of each block sends a message from shared memory, 16 bytes for each lane, and every thread
// gets the array of all the blocks' messages. A block must pass a barrier of its own between two calls. Two alternating
// buffers then suffice: a block that fills one again has had a later message from every block, and each of those had
// finished reading the buffer when it sent that message.
#pragma once

#include <cooperative_groups.h>

#include "common/features.cuh"
#include "common/launch.cuh"
#include "common/mbarrier.cuh"
#include "tuning.hpp"

namespace tandem::kernels {

template <typename Message>
inline constexpr int packs_in = sizeof(Message) / sizeof(uint4);

// A cooperative launch, on any GPU. Messages pass through global memory.
template <typename Message>
class GridCollectives {
public:
    static constexpr bool exists = true;
    static constexpr int most_blocks = 1024;
    struct Shared {};

    // `buffers` has room for two messages from each block.
    __device__ GridCollectives(Shared& /*shared*/, void* buffers) : buffers_(static_cast<Message*>(buffers)) {}

    __device__ void synchronize() const { cooperative_groups::this_grid().sync(); }

    __device__ const Message* all_gather(unsigned round, const Message& message, bool sending_warp) const {
        Message* buffer = buffers_ + round % 2 * gridDim.x;
        const int lane = threadIdx.x % warp_size;
        if (sending_warp && lane < packs_in<Message>) {
            reinterpret_cast<uint4*>(buffer + blockIdx.x)[lane] = reinterpret_cast<const uint4*>(&message)[lane];
        }
        synchronize();
        return buffer;
    }

private:
    Message* buffers_;
};

// One cluster, from sm_90 on. A message is stored straight into each block's shared memory, where a transaction barrier
// counts the bytes as they land, so an all-gather costs a single one-way trip.
template <typename Message>
class ClusterCollectives {
public:
#ifdef TANDEM_CLUSTERS
    static constexpr bool exists = true;
#else
    static constexpr bool exists = false;  // spares the compiler kernels that are never launched
#endif
    static constexpr int most_blocks = tuning::lu_cluster_blocks;
    struct Shared {
        Message buffers[2][most_blocks];
        Mbarrier barriers[2];
    };

    __device__ ClusterCollectives(Shared& shared, void* /*buffers*/) : shared_(shared) {
#ifdef TANDEM_CLUSTERS
        if (threadIdx.x < 2) shared.barriers[threadIdx.x].set_up(1);
#endif
        synchronize();  // no block may send before every block's barriers are set up
    }

    __device__ void synchronize() const {
#ifdef TANDEM_CLUSTERS
        cooperative_groups::this_cluster().sync();
#endif
    }

    __device__ const Message* all_gather(unsigned round, [[maybe_unused]] const Message& message,
                                         [[maybe_unused]] bool sending_warp) const {
        const Message* buffer = shared_.buffers[round % 2];
#ifdef TANDEM_CLUSTERS
        Mbarrier& barrier = shared_.barriers[round % 2];
        const int lane = threadIdx.x % warp_size;
        if (sending_warp && lane < packs_in<Message>) {
            const uint4 pack = reinterpret_cast<const uint4*>(&message)[lane];
            const unsigned slot = Mbarrier::address_of(buffer + blockIdx.x) + lane * sizeof pack;
#pragma unroll 4
            for (unsigned block = 0; block < gridDim.x; ++block)
                send(pack, address_in(block, slot), address_in(block, barrier.address()));
            if (lane == 0) barrier.arrive_expecting(gridDim.x * sizeof(Message));
        }
        // The two barriers alternate, so each is used in every second round.
        barrier.await(round / 2);
#endif
        return buffer;
    }

private:
#ifdef TANDEM_CLUSTERS
    // The same address in another block's shared memory.
    __device__ static unsigned address_in(unsigned block, unsigned address) {
        asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(block));
        return address;
    }

    __device__ static void send(uint4 pack, unsigned target, unsigned barrier) {
        asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [%0], {%1, %2, %3, %4}, [%5];"
                     :
                     : "r"(target), "r"(pack.x), "r"(pack.y), "r"(pack.z), "r"(pack.w), "r"(barrier)
                     : "memory");
    }
#endif

    Shared& shared_;
};

}  // namespace tandem::kernels
