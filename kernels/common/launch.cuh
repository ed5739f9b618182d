// Launches that overlap. From sm_90 on, a kernel may start while the one before it is still winding down (programmatic
// dependent launch), which hides most of the gap between two short kernels.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/error.hpp"
#include "core/scalar.hpp"
#include "runtime/gpu.hpp"
#include "runtime/queue_state.hpp"

namespace tandem::kernels {

inline constexpr int warp_size = 32;

// Every kernel calls this before it touches global memory.
__device__ inline void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Blocks that wait for each other must all be resident: in clusters of two, as one cluster, or as a cooperative grid.
enum class Residence { any, pairs, cluster, cooperative };

// `blocks` is the grid's x dimension, and `layers` its y dimension.
struct Grid {
    static constexpr Index most_blocks = (Index{1} << 31) - 1;
    static constexpr Index most_layers = 65535;

    Index blocks;
    int threads;
    Index layers = 1;
    std::size_t shared_bytes = 0;
    Residence residence = Residence::any;

    // nvcc 12.0 to 12.2 cannot compile a designated initializer that skips a member, so call this instead.
    static Grid resident(Residence residence, Index blocks, int threads) { return {blocks, threads, 1, 0, residence}; }
};

template <typename... Parameters>
void launch(device::Queue& queue, const Grid& grid, void (*kernel)(Parameters...), Same<Parameters>... arguments) {
    if (grid.blocks > Grid::most_blocks || grid.layers > Grid::most_layers) {
        throw Error(TANDEM_ERROR_TOO_LARGE, "the matrix needs a larger grid than CUDA has");
    }
    cudaLaunchAttribute attributes[2]{};
    unsigned count = 0;
    const auto add = [&](cudaLaunchAttributeID id) -> auto& {
        attributes[count].id = id;
        return attributes[count++].val;
    };
    if (grid.residence == Residence::pairs) add(cudaLaunchAttributeClusterDimension).clusterDim = {2, 1, 1};
    if (grid.residence == Residence::cluster) {
        add(cudaLaunchAttributeClusterDimension).clusterDim = {static_cast<unsigned>(grid.blocks), 1, 1};
    }
    if (grid.residence == Residence::cooperative) {
        add(cudaLaunchAttributeCooperative).cooperative = 1;
    } else if (current_gpu().overlaps_launches) {
        add(cudaLaunchAttributeProgrammaticStreamSerialization).programmaticStreamSerializationAllowed = 1;
    }

    cudaLaunchConfig_t config{};
    config.gridDim = dim3(static_cast<unsigned>(grid.blocks), static_cast<unsigned>(grid.layers));
    config.blockDim = dim3(static_cast<unsigned>(grid.threads));
    config.dynamicSmemBytes = grid.shared_bytes;
    config.stream = queue.state().stream;
    config.attrs = attributes;
    config.numAttrs = count;
    check_underway(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

// The least power of two that reaches `wanted`, kept between two other powers of two.
inline int power_of_two(Index wanted, int least, int most) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp<Index>(wanted, least, most))));
}

}  // namespace tandem::kernels
