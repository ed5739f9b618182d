// The collectives that device/tridiagonal/arithmetic.hpp describes, for a thread block and for some lanes of a warp.
#pragma once

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "common/reduce.cuh"
#include "core/matrix.hpp"

namespace tandem::kernels {

template <int threads>
struct BlockCollectives {
    template <typename Work>
    __device__ void for_each(int count, Work work) const {
        for (int i = threadIdx.x; i < count; i += threads) work(i);
        __syncthreads();
    }

    template <typename Test>
    __device__ bool any(int count, Test test) const {
        bool found = false;
        for (int i = threadIdx.x; i < count; i += threads) found |= test(i);
        return __syncthreads_or(found);
    }

    template <typename Value>
    __device__ auto maximum(int count, Value value) const {
        using R = decltype(value(0));
        using Reduce = cub::BlockReduce<R, threads>;
        __shared__ typename Reduce::TempStorage storage;
        __shared__ R result;
        R largest = 0;
        for (int i = threadIdx.x; i < count; i += threads) largest = fmax(largest, value(i));
        largest = Reduce(storage).Reduce(largest, [](R a, R b) { return fmax(a, b); });
        if (threadIdx.x == 0) result = largest;
        __syncthreads();
        largest = result;
        __syncthreads();
        return largest;
    }

    template <typename Value>
    __device__ auto sum(int count, Value value) const {
        using V = decltype(value(0));
        using Reduce = cub::BlockReduce<V, threads>;
        __shared__ typename Reduce::TempStorage storage;
        __shared__ V result;
        V total{};
#pragma unroll 4
        for (int i = threadIdx.x; i < count; i += threads) total = total + value(i);
        total = Reduce(storage).Reduce(total, [](const V& a, const V& b) { return a + b; });
        if (threadIdx.x == 0) result = total;
        __syncthreads();
        total = result;
        __syncthreads();
        return total;
    }

    template <typename Weigh, typename Work>
    __device__ auto enumerate(int count, Weigh weigh, Work work) const {
        using Weight = decltype(weigh(0));
        using Scan = cub::BlockScan<Weight, threads, cub::BLOCK_SCAN_WARP_SCANS>;
        __shared__ typename Scan::TempStorage storage;
        const auto add = [](Weight a, Weight b) { return a + b; };
        Weight total{};
        for (int start = 0; start < count; start += threads) {
            const int i = start + static_cast<int>(threadIdx.x);
            Weight before;
            Weight sum;
            Scan(storage).ExclusiveScan(i < count ? weigh(i) : Weight{}, before, total, add, sum);
            if (i < count) work(i, before);
            total = total + sum;
            __syncthreads();
        }
        return total;
    }
};

// A run of a power of two of threads, in a one-dimensional grid. The runs of a warp may go their own ways.
class Lanes {
public:
    __device__ explicit Lanes(int count)
        : count_(count), mask_(all_lanes >> (warp_size - count) << (threadIdx.x % warp_size & -count)) {}

    // The run's number in the grid.
    __device__ Index task() const { return (Index{blockIdx.x} * blockDim.x + threadIdx.x) >> (__ffs(count_) - 1); }

    __device__ int first() const { return threadIdx.x & (count_ - 1); }
    __device__ int stride() const { return count_; }

    template <typename V>
    __device__ V sum(V value) const {
        for (int bit = count_ / 2; bit > 0; bit /= 2) value += __shfl_xor_sync(mask_, value, bit);
        return value;
    }

    template <typename V>
    __device__ V product(V value) const {
        for (int bit = count_ / 2; bit > 0; bit /= 2) value *= __shfl_xor_sync(mask_, value, bit);
        return value;
    }

private:
    int count_;
    unsigned mask_;
};

}  // namespace tandem::kernels
