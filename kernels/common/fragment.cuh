// Products of 16 x 8 fragments in a warp's registers with 8 x 8 factors, on the FP64 tensor cores where there are any.
//
// Lane 4 g + t holds the fragment's rows g and g + 8 in its columns t and t + 4. The tensor cores leave a result in
// another arrangement, but the factor's columns are stored in an order that undoes that, so a result can be the next
// product's input as it stands. A complex fragment has 8 rows, with their imaginary parts in the other 8.
//
// A fragment holds numbers of an accumulator type, A. On an A100 or an H100, single precision is quickest on the FP64
// tensor cores, with A = double. Other GPUs can run the same code, at as little as 1/64 of their FP32 rate. So a kernel
// is compiled for both accumulators, and the host chooses by Gpu::sums_in_double.
#pragma once

#include "common/element.cuh"
#include "common/reduce.cuh"

namespace tandem::kernels {

inline constexpr int fragment_columns = 8;

template <typename A>
struct Fragment {
    A at[2][2];  // [half of the rows][half of the columns]
};

template <typename A>
__device__ Fragment<A> operator+(const Fragment<A>& x, const Fragment<A>& y) {
    return {{{x.at[0][0] + y.at[0][0], x.at[0][1] + y.at[0][1]}, {x.at[1][0] + y.at[1][0], x.at[1][1] + y.at[1][1]}}};
}

// Of a complex fragment.
template <typename A>
__device__ Fragment<A> times_i(const Fragment<A>& x) {
    return {{{-x.at[1][0], -x.at[1][1]}, {x.at[0][0], x.at[0][1]}}};
}

template <typename R>
struct RealFactor {
    struct alignas(2 * sizeof(R)) Pair {
        R at[2];
    };

    // The lane that supplies entries (t, j) and (t + 4, j). The instruction gives lane t the columns 2 t and 2 t + 1 of
    // its result, so we present column j as number 2 (j % 4) + j / 4, and the lane gets our columns t and t + 4.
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

template <typename E, typename A>
__device__ E entry_of(const Fragment<A>& x, int h, int e) {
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

    template <typename A>
    __device__ Fragment<A> widened() const {
        return {{{at[0][0], at[0][1]}, {at[1][0], at[1][1]}}};
    }

    RealOf<E> at[2][2];
};

// sum += x m in plain multiply-adds. The four lanes that share a row pass their entries of x to each other.
template <typename A, typename R>
__device__ void add_real_product(Fragment<A>& sum, const Fragment<A>& x, const RealFactor<R>& m) {
    const int lane = threadIdx.x % warp_size;
#pragma unroll 1
    for (int t = 0; t < 4; ++t) {
        const Fragment<A> theirs = from_lane(x, lane - lane % 4 + t);
#pragma unroll
        for (int e = 0; e < 2; ++e) {
            const auto pair = m.lanes[RealFactor<R>::lane_of(t, lane % 4 + 4 * e)];
#pragma unroll
            for (int h = 0; h < 2; ++h) {
                sum.at[h][e] = fma(theirs.at[h][1], A{pair.at[1]}, fma(theirs.at[h][0], A{pair.at[0]}, sum.at[h][e]));
            }
        }
    }
}

#if __CUDA_ARCH__ >= 900
// Hopper's own instruction. Lane 4 g + t supplies the factor's rows t and t + 4 in column g, and gets the result's
// columns 2 t and 2 t + 1.
__device__ inline void add_wide_product(Fragment<double>& sum, const Fragment<double>& x, double upper, double lower) {
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%0, %1, %2, %3};"
        : "+d"(sum.at[0][0]), "+d"(sum.at[0][1]), "+d"(sum.at[1][0]), "+d"(sum.at[1][1])
        : "d"(x.at[0][0]), "d"(x.at[1][0]), "d"(x.at[0][1]), "d"(x.at[1][1]), "d"(upper), "d"(lower));
}
#endif

// add_real_product on the tensor cores: in one instruction on sm_90, and in four smaller ones on sm_80.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900
template <typename R>
__device__ void add_real_product(Fragment<double>& sum, const Fragment<double>& x, const RealFactor<R>& m) {
    const int lane = threadIdx.x % warp_size;
    const auto pair = m.lanes[lane];
#if __CUDA_ARCH__ == 900
    add_wide_product(sum, x, pair.at[0], pair.at[1]);
#else
#pragma unroll
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int h = quarter % 2;
        const int e = quarter / 2;
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
            : "+d"(sum.at[h][0]), "+d"(sum.at[h][1])
            : "d"(x.at[h][e]), "d"(double{pair.at[e]}));
    }
#endif
}
#endif

template <typename E, typename A>
__device__ void add_product(Fragment<A>& sum, const Fragment<A>& x, const Factor<E>& m) {
    add_real_product(sum, x, m.part[0]);
    if constexpr (Factor<E>::parts == 2) add_real_product(sum, times_i(x), m.part[1]);
}

}  // namespace tandem::kernels
