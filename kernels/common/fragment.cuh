// Products of 16 x 8 fragments in a warp's registers with 8 x 8 factors, on the FP64 tensor cores where there are any.
//
// Lane 4 g + t holds the fragment's rows g and g + 8 in its columns t and t + 4. The tensor cores leave a result in
// another arrangement, but the factor's columns are stored in an order that undoes that, so a result can be the next
// product's input as it stands. A complex fragment has 8 rows, with their imaginary parts in the other 8.
#pragma once

#include "common/element.cuh"
#include "common/reduce.cuh"

#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900
#define TANDEM_FP64_TENSOR_CORES
#endif

namespace tandem::kernels {

inline constexpr int fragment_columns = 8;

// With FP64 tensor cores, single precision is quicker in double.
#ifdef TANDEM_FP64_TENSOR_CORES
template <typename R>
using Accumulator = double;
#else
template <typename R>
using Accumulator = R;
#endif

template <typename R>
struct Fragment {
    Accumulator<R> at[2][2];  // [half of the rows][half of the columns]
};

template <typename R>
struct RealFactor {
    struct alignas(2 * sizeof(R)) Pair {
        R at[2];
    };

    // The lane that supplies entries (t, j) and (t + 4, j).
    static constexpr int lane_of(int t, int j) { return 4 * (j % 4 * 2 + j / 4) + t; }

    constexpr R& operator()(int i, int j) { return lanes[lane_of(i % 4, j)].at[i / 4]; }

    Pair lanes[warp_size];
};

template <typename E>
struct Factor {
    static constexpr int parts = std::is_floating_point_v<E> ? 1 : 2;

    constexpr void set(int i, int j, E value) {
        part[0](i, j) = real_part(value);
        if constexpr (parts == 2) part[1](i, j) = imaginary_part(value);
    }

    RealFactor<RealOf<E>> part[parts];
};

template <typename E>
inline constexpr int fragment_rows = 16 / Factor<E>::parts;

// Calls visit(row, column, h, e) for the entries that this lane holds, as at[h][e] and, if complex, at[1][e].
template <typename E, typename Visit>
__device__ void for_each_entry(Visit visit) {
    const int lane = threadIdx.x % warp_size;
#pragma unroll
    for (int h = 0; h < fragment_rows<E> / 8; ++h) {
#pragma unroll
        for (int e = 0; e < 2; ++e) visit(lane / 4 + 8 * h, lane % 4 + 4 * e, h, e);
    }
}

template <typename E>
__device__ E entry_of(const Fragment<RealOf<E>>& x, int h, int e) {
    using R = RealOf<E>;
    if constexpr (Factor<E>::parts == 1) {
        return static_cast<R>(x.at[h][e]);
    } else {
        return {static_cast<R>(x.at[0][e]), static_cast<R>(x.at[1][e])};
    }
}

// A fragment in the precision of memory, so that loading one waits for nothing.
template <typename E>
struct StoredFragment {
    __device__ void set(int h, int e, E value) {
        at[h][e] = real_part(value);
        if constexpr (Factor<E>::parts == 2) at[1][e] = imaginary_part(value);
    }

    __device__ Fragment<RealOf<E>> widened() const { return {{{at[0][0], at[0][1]}, {at[1][0], at[1][1]}}}; }

    RealOf<E> at[2][2];
};

// sum += x m
template <typename R>
__device__ void add_real_product(Fragment<R>& sum, const Fragment<R>& x, const RealFactor<R>& m) {
    const int lane = threadIdx.x % warp_size;
#if __CUDA_ARCH__ == 900
    const auto pair = m.lanes[lane];
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%0, %1, %2, %3};"
        : "+d"(sum.at[0][0]), "+d"(sum.at[0][1]), "+d"(sum.at[1][0]), "+d"(sum.at[1][1])
        : "d"(x.at[0][0]), "d"(x.at[1][0]), "d"(x.at[0][1]), "d"(x.at[1][1]), "d"(double{pair.at[0]}),
          "d"(double{pair.at[1]}));
#elif __CUDA_ARCH__ == 800
    const auto pair = m.lanes[lane];
#pragma unroll
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int h = quarter % 2;
        const int e = quarter / 2;
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
            : "+d"(sum.at[h][0]), "+d"(sum.at[h][1])
            : "d"(x.at[h][e]), "d"(double{pair.at[e]}));
    }
#else
#pragma unroll 1
    for (int t = 0; t < 4; ++t) {
        const Fragment<R> theirs = from_lane(x, lane - lane % 4 + t);
#pragma unroll
        for (int e = 0; e < 2; ++e) {
            const auto pair = m.lanes[RealFactor<R>::lane_of(t, lane % 4 + 4 * e)];
#pragma unroll
            for (int h = 0; h < 2; ++h) {
                sum.at[h][e] = fma(theirs.at[h][1], pair.at[1], fma(theirs.at[h][0], pair.at[0], sum.at[h][e]));
            }
        }
    }
#endif
}

template <typename E>
__device__ void add_product(Fragment<RealOf<E>>& sum, const Fragment<RealOf<E>>& x, const Factor<E>& m) {
    add_real_product(sum, x, m.part[0]);
    if constexpr (Factor<E>::parts == 2) {
        const Fragment<RealOf<E>> times_i{{{-x.at[1][0], -x.at[1][1]}, {x.at[0][0], x.at[0][1]}}};
        add_real_product(sum, times_i, m.part[1]);
    }
}

}  // namespace tandem::kernels
