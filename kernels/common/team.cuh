// Teams: all the blocks of a launch, resident together, so that they can wait for each other.
//
// exchange() is an all-gather. One warp of each block sends a message from shared memory, and every thread gets the
// array of all blocks' messages. A block must pass a barrier of its own between two exchanges. Two mailboxes then
// suffice: whoever fills one again has had a later message from every block, which had therefore finished reading it.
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
class GridTeam {
public:
    static constexpr bool exists = true;
    static constexpr int most_blocks = 1024;
    struct Shared {};

    // `mailboxes` has room for two messages from each block.
    __device__ GridTeam(Shared& /*shared*/, void* mailboxes) : mailboxes_(static_cast<Message*>(mailboxes)) {}

    __device__ void synchronize() const { cooperative_groups::this_grid().sync(); }

    __device__ const Message* exchange(unsigned round, const Message& message, bool sending_warp) const {
        Message* mailbox = mailboxes_ + round % 2 * gridDim.x;
        const int lane = threadIdx.x % warp_size;
        if (sending_warp && lane < packs_in<Message>) {
            reinterpret_cast<uint4*>(mailbox + blockIdx.x)[lane] = reinterpret_cast<const uint4*>(&message)[lane];
        }
        synchronize();
        return mailbox;
    }

private:
    Message* mailboxes_;
};

// One cluster, from sm_90 on. A message is stored straight into each block's shared memory, where a transaction barrier
// counts the bytes as they land, so an exchange costs a single one-way trip.
template <typename Message>
class ClusterTeam {
public:
#ifdef TANDEM_CLUSTERS
    static constexpr bool exists = true;
#else
    static constexpr bool exists = false;  // spares the compiler kernels that are never launched
#endif
    static constexpr int most_blocks = tuning::lu_cluster_blocks;
    struct Shared {
        Message mailboxes[2][most_blocks];
        Mbarrier barriers[2];
    };

    __device__ ClusterTeam(Shared& shared, void* /*mailboxes*/) : shared_(shared) {
#ifdef TANDEM_CLUSTERS
        if (threadIdx.x < 2) shared.barriers[threadIdx.x].set_up(1);
#endif
        synchronize();
    }

    __device__ void synchronize() const {
#ifdef TANDEM_CLUSTERS
        cooperative_groups::this_cluster().sync();
#endif
    }

    __device__ const Message* exchange(unsigned round, [[maybe_unused]] const Message& message,
                                       [[maybe_unused]] bool sending_warp) const {
        const Message* mailbox = shared_.mailboxes[round % 2];
#ifdef TANDEM_CLUSTERS
        Mbarrier& barrier = shared_.barriers[round % 2];
        const int lane = threadIdx.x % warp_size;
        if (sending_warp && lane < packs_in<Message>) {
            const uint4 pack = reinterpret_cast<const uint4*>(&message)[lane];
            const unsigned slot = Mbarrier::address_of(mailbox + blockIdx.x) + lane * sizeof pack;
#pragma unroll 4
            for (unsigned block = 0; block < gridDim.x; ++block)
                send(pack, in(block, slot), in(block, barrier.address()));
            if (lane == 0) barrier.arrive_expecting(gridDim.x * sizeof(Message));
        }
        barrier.await(round / 2);
#endif
        return mailbox;
    }

private:
#ifdef TANDEM_CLUSTERS
    // The same place in another block's shared memory.
    __device__ static unsigned in(unsigned block, unsigned place) {
        asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(place) : "r"(block));
        return place;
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
