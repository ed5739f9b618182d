// The end of the reduction to tridiagonal form: LAPACK's unblocked hetd2, for a matrix that fits in the registers of
// one cluster. hetrd_column.cuh defines the head, x, B, c and z.
//
// The cluster has 128 warps. The columns are dealt out cyclically to them, and 128 consecutive columns are a cycle. A
// warp holds both triangles' entries in its columns, and a lane has every 32nd row. Every warp also has its own copy of
// x. Since B is Hermitian, a warp finds the entries of z and c that belong to its columns by itself. An all-gather of
// those is a column's only exchange, since every warp then forms all of v, of w and of the next x. Its latency and the
// arithmetic bound the speed about equally.
//
// Rows and columns are numbered from the last, so what is left of the matrix always starts at index 0, and `head`
// counts down. Registers can be indexed only by constants, so the code is compiled once for each number of cycles. When
// a cycle has been reduced, the work goes on in the code for one fewer.
#include "common/attributes.cuh"
#include "common/grid_collectives.cuh"
#include "common/warp.cuh"
#include "device/hetrd.hpp"
#include "eigen/hetrd_column.cuh"

namespace tandem {
namespace kernels::hetrd {
namespace {

constexpr int end_blocks = 16;
constexpr int end_warps = tuning::hetrd_end_warps;
constexpr int end_threads = end_warps * warp_size;
constexpr int cycle = end_blocks * end_warps;     // a column for each warp
constexpr int rows_in_cycle = cycle / warp_size;  // for each lane

// The matrix must fit in the registers, and a block's message in the 16 bytes that each lane of one warp sends.
template <typename E>
constexpr int most_cycles = [] {
    int cycles = 1;
    while ((cycles + 1) * (cycles + 1) * rows_in_cycle * sizeof(E) <= tuning::hetrd_end_bytes_per_thread &&
           (cycles + 1) * end_warps * 2 * sizeof(E) <= warp_size * sizeof(uint4)) {
        ++cycles;
    }
    return cycles;
}();

template <typename E>
struct Problem {
    MatrixRef<E> a;
    VectorRef<RealOf<E>> d;
    VectorRef<RealOf<E>> e;
    VectorRef<E> tau;
};

template <typename E>
struct alignas(std::min(2 * sizeof(E), sizeof(uint4))) Entry {
    E c;
    E z;
};

template <typename E>
struct alignas(uint4) Message {
    Entry<E> entries[most_cycles<E>][end_warps];
};

template <typename E>
struct Shared {
    typename ClusterCollectives<Message<E>>::Shared cluster;
    Message<E> message;
    Reflector<E> reflector;
    E x[most_cycles<E> * cycle];
};

// A thread's part of the work.
template <typename E>
class Reduction {
    using R = RealOf<E>;
    using Cluster = ClusterCollectives<Message<E>>;
    static_assert(end_blocks <= Cluster::most_blocks);

    // The first three warps of a block each have a task while the messages are on their way.
    enum Role { sending, reflecting, sharing_x };

public:
    __device__ Reduction(const Problem<E>& problem, Shared<E>& shared)
        : problem_(problem), shared_(shared), last_(static_cast<int>(problem.a.rows) - 1) {
#pragma unroll
        for (int r = 0; r < most_cycles<E> * rows_in_cycle; ++r) {
#pragma unroll
            for (int s = 0; s < most_cycles<E>; ++s) b_[r][s] = entry(last_ - row(r), last_ - column(s));
        }
    }

    // The first step has x = 0, and only fetches the first column.
    template <int cycles = most_cycles<E>>
    __device__ void run(const Cluster& cluster) {
#pragma unroll 1
        for (int head = min(last_, cycles * cycle - 1); head >= (cycles - 1) * cycle; --head) {
            write_message<cycles>(head);
            __syncthreads();  // the message is complete, and no warp still reads the last reflector or x
            if (warp() == reflecting) find_reflector<cycles>(head);
            if (warp() == sharing_x) share_x<cycles>();
            const Message<E>* messages = cluster.all_gather(last_ - head, shared_.message, warp() == sending);
            const R form = x_times_z<cycles>(messages);
            __syncthreads();  // the reflector and x are there, and the message may be overwritten
            update<cycles>(head, messages, form);
        }
        if constexpr (cycles > 1) run<cycles - 1>(cluster);
    }

private:
    __device__ static int row(int r) { return r * warp_size + lane(); }
    __device__ static int column(int s) { return s * cycle + blockIdx.x * end_warps + warp(); }

    // The entry for column `within` of cycle s came from warp within % end_warps of block within / end_warps.
    __device__ static Entry<E> at(const Message<E>* messages, int s, unsigned within) {
        return messages[within / end_warps].entries[s][within % end_warps];
    }
    __device__ static Entry<E> at(const Message<E>* messages, unsigned k) { return at(messages, k / cycle, k % cycle); }
    // The same as at(messages, row(r)), but arranged so that r adds only a constant to the address.
    __device__ static Entry<E> at_row(const Message<E>* messages, int r) {
        return at(messages + r % rows_in_cycle * (warp_size / end_warps), r / rows_in_cycle, lane());
    }

    __device__ E entry(int i, int j) const {
        if (i < 0 || j < 0) return E{};
        const E stored = problem_.a(max(i, j), min(i, j));
        return i == j ? from_real<E>(real_part(stored)) : conjugate_if(i < j, stored);
    }

    // Entry k of z is the conjugate of column k times x. Entry k of c is the conjugate of that column's entry in the
    // head's row, which always lies in the last cycle. Columns that are already reduced send zeros, so that v and w are
    // zero in their rows.
    template <int cycles>
    __device__ void write_message(int head) {
        constexpr int count = std::bit_ceil(unsigned{cycles});
        Array<E, count> sums{};
#pragma unroll
        for (int r = 0; r < cycles * rows_in_cycle; ++r) {
#pragma unroll
            for (int s = 0; s < cycles; ++s) add_product(sums[s], conj(b_[r][s]), x_[r]);
        }
#pragma unroll
        for (int r = (cycles - 1) * rows_in_cycle; r < cycles * rows_in_cycle; ++r) {
#pragma unroll
            for (int s = 0; s < cycles; ++s) {
                const E c = column(s) == head ? from_real<E>(real_part(b_[r][s])) : conj(b_[r][s]);
                if (row(r) == head)
                    shared_.message.entries[s][warp()].c = s < cycles - 1 || column(s) <= head ? c : E{};
            }
        }
        const E z = reduce_scatter(sums);
        const int s = lane() / (warp_size / count);
        if (lane() % (warp_size / count) == 0 && s < cycles) {
            shared_.message.entries[s][warp()].z = column(s) <= head ? z : E{};
        }
    }

    template <int cycles>
    __device__ void find_reflector(int head) const {
        R squares[2] = {};
#pragma unroll
        for (int r = 0; r < cycles * rows_in_cycle; ++r) squares[r % 2] += squared(x_[r]);
        const auto h = Reflector<E>::of(alpha_, {sum_of_run(squares[0] + squares[1], warp_size), 2 * exponent_});
        if (lane() != 0) return;
        shared_.reflector = h;
        if (blockIdx.x != 0 || head == last_) return;
        problem_.e[last_ - head - 1] = h.beta;
        problem_.tau[last_ - head - 1] = h.tau;
    }

    // A warp needs x at its own columns too. Those entries are in registers whose index is not a constant, so they go
    // through shared memory.
    template <int cycles>
    __device__ void share_x() const {
#pragma unroll
        for (int r = 0; r < cycles * rows_in_cycle; ++r) shared_.x[row(r)] = x_[r];
    }

    template <int cycles>
    __device__ R x_times_z(const Message<E>* messages) const {
        E sums[2] = {};
#pragma unroll
        for (int r = 0; r < cycles * rows_in_cycle; ++r) add_product(sums[r % 2], conj(x_[r]), at_row(messages, r).z);
        return sum_of_run(real_part(sums[0] + sums[1]), warp_size);
    }

    // Applies the reflector, and finds the next column.
    template <int cycles>
    __device__ void update(int head, const Message<E>* messages, R form) {
        const Entry<E> first = at(messages, head);
        const Update<E> update(shared_.reflector, real_part(first.c), first.z, form);
        struct Row {
            E v;
            E w;
            E next;
        };
        const auto row_of = [&](Entry<E> entry, E x, bool is_head) {
            const E v = update.v(x, is_head);
            const E w = update.w(entry.c, entry.z, v);
            return Row{v, w, update.first_column(entry.c, v, w)};
        };

        // The update of entry (i, k) needs v and w at both i and k. These are for the warp's columns.
        Row own[cycles];
#pragma unroll
        for (int s = 0; s < cycles; ++s) {
            own[s] = row_of(at(messages, s, column(0)), shared_.x[column(s)], s == cycles - 1 && column(s) == head);
        }
        // The next column's head is one row further on, and its tail is the rows beyond that.
        const int second = max(head - 1, 0);
        alpha_ = row_of(at(messages, second), shared_.x[second], false).next;

        R largest = 0;
#pragma unroll
        for (int r = 0; r < cycles * rows_in_cycle; ++r) {
            // Only these rows can be the head or the row after it, so the others are compiled without the tests.
            const bool near_head = r >= (cycles - 1) * rows_in_cycle - 1;
            const Row mine = row_of(at_row(messages, r), x_[r], near_head && row(r) == head);
            x_[r] = near_head && row(r) >= head - 1 ? E{} : mine.next;
            largest = larger(largest, x_[r]);
#pragma unroll
            for (int s = 0; s < cycles; ++s) {
                add_product(b_[r][s], -mine.v, conj(own[s].w));
                add_product(b_[r][s], -mine.w, conj(own[s].v));
            }
        }
        exponent_ = warp_maximum(exponent_of(largest));
#pragma unroll
        for (int r = 0; r < cycles * rows_in_cycle; ++r) x_[r] = x_[r] * two_to_the<R>(-exponent_);

        if (lane() != 0) return;
        if (column(cycles - 1) == head) problem_.d[last_ - head] = real_part(own[cycles - 1].next);
#pragma unroll
        for (int s = 0; s < cycles; ++s) {
            if (column(s) <= head && head < last_) problem_.a(last_ - column(s), last_ - head - 1) = own[s].v;
        }
    }

    // Returns a number with the exponent of the larger. For a double, an integer maximum of the high words gives that.
    __device__ static R larger(R size, E x) {
        if constexpr (std::is_same_v<E, double>) {
            return __hiloint2double(max(__double2hiint(size), __double2hiint(x) & 0x7fffffff), 0);
        } else if constexpr (std::is_same_v<E, float>) {
            return fmaxf(size, fabsf(x));
        } else {
            return fmax(size, fmax(fabs(x.re), fabs(x.im)));
        }
    }

    const Problem<E>& problem_;
    Shared<E>& shared_;
    int last_;
    E b_[most_cycles<E> * rows_in_cycle][most_cycles<E>];
    E x_[most_cycles<E> * rows_in_cycle] = {};
    int exponent_ = 0;
    E alpha_{};
};

template <typename E>
__global__ void __launch_bounds__(end_threads, 1) reduce_end(const __grid_constant__ Problem<E> problem) {
    if constexpr (ClusterCollectives<Message<E>>::exists) {
        __shared__ Shared<E> shared;
        await_earlier_kernels();
        Reduction<E> reduction(problem, shared);
        // Its barrier also keeps any block from writing to A before all have read it.
        const ClusterCollectives<Message<E>> cluster(shared.cluster, nullptr);
        reduction.run(cluster);
        cluster.synchronize();  // no block may end while stores to or from its shared memory are under way
    }
}

template <typename E>
bool has_cluster() {
    if (!has_cluster_kernels()) return false;
    allow_large_clusters(reduce_end<E>);
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(end_blocks);
    config.blockDim = dim3(end_threads);
    int blocks = 0;
    check(cudaOccupancyMaxPotentialClusterSize(&blocks, reduce_end<E>, &config), "sizing a cluster");
    return blocks >= end_blocks;
}

}  // namespace
}  // namespace kernels::hetrd

template <Scalar T>
Index device::hetrd_end_order() {
    using namespace kernels;
    return hetrd::has_cluster<Element<T>>() ? hetrd::most_cycles<Element<T>> * hetrd::cycle : 0;
}

template <Scalar T>
void device::hetrd_end(Queue& queue, DeviceMatrix<T> a, const Reduced<T>& reduced) {
    using namespace kernels;
    if (a.rows > device::hetrd_end_order<T>())
        throw Error(TANDEM_ERROR_INTERNAL, "a matrix is too large for a cluster");
    launch(queue, Grid::resident(Residence::cluster, hetrd::end_blocks, hetrd::end_threads),
           hetrd::reduce_end<Element<T>>,
           {to_kernel(a), to_kernel(reduced.d), to_kernel(reduced.e), to_kernel(reduced.tau)});
}

#define TANDEM_INSTANTIATE(T)                    \
    template Index device::hetrd_end_order<T>(); \
    template void device::hetrd_end<T>(Queue&, DeviceMatrix<T>, const Reduced<T>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
