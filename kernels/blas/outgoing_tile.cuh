// A tile of a product on its way from shared memory to C. The copy engine takes each column to the L2 cache, which
// adds it to C. An entry gets one addition, so the order of the blocks cannot change the result.
#pragma once

#include "blas/tiling.cuh"
#include "common/mbarrier.cuh"

namespace tandem::kernels::gemm_tile {

#if __CUDA_ARCH__ >= 900

template <typename Tile>
class OutgoingTile {
public:
    // It is as misaligned as C's.
    __device__ double* column(MatrixRef<double> c, int j) { return &entries_[j][misalignment(c, j % 2)]; }

    // The whole block calls this, once it has filled the columns. Their entries are added to C's, or replace them.
    __device__ void send(MatrixRef<double> c, Place tile, Part part, bool adds) {
        asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
        __syncthreads();  // the copy engine sees what any thread wrote before its fence

        // A warp starts its copies one by one, so all the warps share them.
        constexpr int stride = threads / Tile::cols;
        const int j = threadIdx.x / stride;
        if (threadIdx.x % stride != 0 || tile.left + j >= c.cols) return;
        const Diagonals<Tile> wanted(part, tile);
        int begin = max(0, j + wanted.first);
        int end = min(static_cast<int>(min(c.rows - tile.top, Index{Tile::rows})), j + wanted.last + 1);

        double* const to = &c(tile.top, tile.left + j);
        const double* const from = column(c, j);
        const auto is_misaligned = [&](int i) { return (i + misalignment(c, j % 2)) % 2 != 0; };
        const auto send_entry = [&](int i) { adds ? void(atomicAdd(to + i, from[i])) : void(to[i] = from[i]); };
        if (begin < end && is_misaligned(begin)) send_entry(begin++);
        if (begin < end && is_misaligned(end)) send_entry(--end);
        if (begin < end) send_pairs(to + begin, from + begin, (end - begin) * sizeof(double), adds);
    }

private:
    // Returns once shared memory has been read, so that the block may end.
    static __device__ void send_pairs(double* to, const double* from, unsigned bytes, bool adds) {
        const unsigned source = Mbarrier::address_of(from);
        if (adds) {
            asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f64 [%0], [%1], %2;"
                         :
                         : "l"(to), "r"(source), "r"(bytes)
                         : "memory");
        } else {
            asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
                         :
                         : "l"(to), "r"(source), "r"(bytes)
                         : "memory");
        }
        asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::: "memory");
    }

    double entries_[Tile::cols][Tile::rows + 4];  // padded for the misalignment, and against conflicts of banks
};

#endif

}  // namespace tandem::kernels::gemm_tile
