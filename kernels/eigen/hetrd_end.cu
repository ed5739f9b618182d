// The end of the reduction to tridiagonal form: a small matrix, unblocked, in the registers of one cluster.
//
// Both triangles are kept. The warps of the cluster take the columns in turn, with a lane for each row, so a warp finds
// its entries of z and c (hetrd_column.cuh) by itself. One all-gather of those is a column's only exchange, since every
// warp then forms all of w and of the next x. That latency and the arithmetic bound the speed about equally.
//
// Rows and columns are numbered from the last, so what is left of the matrix always comes first. Each time that every
// warp has lost a column, the work goes on in code for the smaller shape.
#include "common/team.cuh"
#include "device/hetrd.hpp"
#include "eigen/hetrd_column.cuh"

namespace tandem {
namespace kernels::hetrd {
namespace {

constexpr int end_blocks = 16;
constexpr int end_warps = tuning::hetrd_end_warps;
constexpr int end_threads = end_warps * warp_size;
constexpr int span = end_blocks * end_warps;    // a column for each warp
constexpr int rows_in_span = span / warp_size;  // for each lane

template <typename E>
constexpr int most_spans = [] {
    int spans = 1;
    while ((spans + 1) * (spans + 1) * rows_in_span * sizeof(E) <= tuning::hetrd_end_bytes_per_thread &&
           (spans + 1) * end_warps * 2 * sizeof(E) <= warp_size * sizeof(uint4)) {  // one warp sends a message
        ++spans;
    }
    return spans;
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
    Entry<E> entries[most_spans<E>][end_warps];
};

template <typename E>
struct Shared {
    typename ClusterTeam<Message<E>>::Shared team;
    Message<E> message;
    Reflector<E> reflector;
    E x[most_spans<E> * span];
};

// A thread's part of the work.
template <typename E>
class Reduction {
    using R = RealOf<E>;
    using Team = ClusterTeam<Message<E>>;
    static_assert(end_blocks <= Team::most_blocks);

    // What the warps do while the messages are on their way.
    enum Job { sending, reflecting, sharing_x };

public:
    __device__ Reduction(const Problem<E>& problem, Shared<E>& shared)
        : problem_(problem), shared_(shared), last_(static_cast<int>(problem.a.rows) - 1) {
#pragma unroll
        for (int r = 0; r < most_spans<E> * rows_in_span; ++r) {
#pragma unroll
            for (int s = 0; s < most_spans<E>; ++s) b_[r][s] = entry(last_ - row(r), last_ - column(s));
        }
    }

    // The first step has x = 0, and only fetches the first column.
    template <int spans = most_spans<E>>
    __device__ void run(const Team& team) {
#pragma unroll 1
        for (int head = min(last_, spans * span - 1); head >= (spans - 1) * span; --head) {
            write_message<spans>(head);
            __syncthreads();
            if (warp() == reflecting) find_reflector<spans>(head);
            if (warp() == sharing_x) share_x<spans>();
            const Message<E>* messages = team.exchange(last_ - head, shared_.message, warp() == sending);
            const R form = x_times_z<spans>(messages);
            __syncthreads();
            update<spans>(head, messages, form);
        }
        if constexpr (spans > 1) run<spans - 1>(team);
    }

private:
    __device__ static int row(int r) { return r * warp_size + lane(); }
    __device__ static int column(int s) { return s * span + blockIdx.x * end_warps + warp(); }

    __device__ static Entry<E> at(const Message<E>* messages, int s, unsigned within) {
        return messages[within / end_warps].entries[s][within % end_warps];
    }
    __device__ static Entry<E> at(const Message<E>* messages, unsigned k) { return at(messages, k / span, k % span); }
    __device__ static Entry<E> at_row(const Message<E>* messages, int r) {
        return at(messages + r % rows_in_span * (warp_size / end_warps), r / rows_in_span, lane());
    }

    __device__ E entry(int i, int j) const {
        if (i < 0 || j < 0) return E{};
        const E stored = problem_.a(max(i, j), min(i, j));
        return i == j ? from_real<E>(real_part(stored)) : conjugate_if(i < j, stored);
    }

    // Columns that are done with send zeros, which keeps their rows out of everything.
    template <int spans>
    __device__ void write_message(int head) {
        constexpr int count = std::bit_ceil(unsigned{spans});
        Array<E, count> sums{};
#pragma unroll
        for (int r = 0; r < spans * rows_in_span; ++r) {
#pragma unroll
            for (int s = 0; s < spans; ++s) add_product(sums[s], conj(b_[r][s]), x_[r]);
        }
#pragma unroll
        for (int r = (spans - 1) * rows_in_span; r < spans * rows_in_span; ++r) {
#pragma unroll
            for (int s = 0; s < spans; ++s) {
                const E c = column(s) == head ? from_real<E>(real_part(b_[r][s])) : conj(b_[r][s]);
                if (row(r) == head) shared_.message.entries[s][warp()].c = s < spans - 1 || column(s) <= head ? c : E{};
            }
        }
        const E z = fold(sums);
        const int s = lane() / (warp_size / count);
        if (lane() % (warp_size / count) == 0 && s < spans) {
            shared_.message.entries[s][warp()].z = column(s) <= head ? z : E{};
        }
    }

    template <int spans>
    __device__ void find_reflector(int head) const {
        R squares[2] = {};
#pragma unroll
        for (int r = 0; r < spans * rows_in_span; ++r) squares[r % 2] += squared(x_[r]);
        const auto h = Reflector<E>::of(alpha_, {sum_of_run(squares[0] + squares[1], warp_size), 2 * exponent_});
        if (lane() != 0) return;
        shared_.reflector = h;
        if (blockIdx.x != 0 || head == last_) return;
        problem_.e[last_ - head - 1] = h.beta;
        problem_.tau[last_ - head - 1] = h.tau;
    }

    template <int spans>
    __device__ void share_x() const {
#pragma unroll
        for (int r = 0; r < spans * rows_in_span; ++r) shared_.x[row(r)] = x_[r];
    }

    template <int spans>
    __device__ R x_times_z(const Message<E>* messages) const {
        E sums[2] = {};
#pragma unroll
        for (int r = 0; r < spans * rows_in_span; ++r) add_product(sums[r % 2], conj(x_[r]), at_row(messages, r).z);
        return sum_of_run(real_part(sums[0] + sums[1]), warp_size);
    }

    // Applies the reflector, and finds the next column.
    template <int spans>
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

        Row own[spans];
#pragma unroll
        for (int s = 0; s < spans; ++s) {
            own[s] = row_of(at(messages, s, column(0)), shared_.x[column(s)], s == spans - 1 && column(s) == head);
        }
        const int second = max(head - 1, 0);
        alpha_ = row_of(at(messages, second), shared_.x[second], false).next;

        R largest = 0;
#pragma unroll
        for (int r = 0; r < spans * rows_in_span; ++r) {
            const bool near_head = r >= (spans - 1) * rows_in_span - 1;
            const Row mine = row_of(at_row(messages, r), x_[r], near_head && row(r) == head);
            x_[r] = near_head && row(r) >= head - 1 ? E{} : mine.next;
            largest = larger(largest, x_[r]);
#pragma unroll
            for (int s = 0; s < spans; ++s) {
                add_product(b_[r][s], -mine.v, conj(own[s].w));
                add_product(b_[r][s], -mine.w, conj(own[s].v));
            }
        }
        exponent_ = warp_maximum(exponent_of(largest));
#pragma unroll
        for (int r = 0; r < spans * rows_in_span; ++r) x_[r] = x_[r] * two_to_the<R>(-exponent_);

        if (lane() != 0) return;
        if (column(spans - 1) == head) problem_.d[last_ - head] = real_part(own[spans - 1].next);
#pragma unroll
        for (int s = 0; s < spans; ++s) {
            if (column(s) <= head && head < last_) problem_.a(last_ - column(s), last_ - head - 1) = own[s].v;
        }
    }

    // A number with the exponent of the larger.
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
    E b_[most_spans<E> * rows_in_span][most_spans<E>];
    E x_[most_spans<E> * rows_in_span] = {};
    int exponent_ = 0;
    E alpha_{};
};

template <typename E>
__global__ void __launch_bounds__(end_threads, 1) reduce_end(const __grid_constant__ Problem<E> problem) {
    if constexpr (ClusterTeam<Message<E>>::exists) {
        __shared__ Shared<E> shared;
        await_earlier_kernels();
        Reduction<E> reduction(problem, shared);
        const ClusterTeam<Message<E>> team(shared.team, nullptr);
        reduction.run(team);
        team.synchronize();
    }
}

template <typename E>
bool has_cluster() {
    if (!has_cluster_kernels()) return false;
    constexpr const char* action = "sizing a cluster";
    check(cudaFuncSetAttribute(reduce_end<E>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1), action);
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(end_blocks);
    config.blockDim = dim3(end_threads);
    int blocks = 0;
    check(cudaOccupancyMaxPotentialClusterSize(&blocks, reduce_end<E>, &config), action);
    return blocks >= end_blocks;
}

}  // namespace
}  // namespace kernels::hetrd

template <Scalar T>
Index device::hetrd_end_order() {
    using namespace kernels;
    return hetrd::has_cluster<Element<T>>() ? hetrd::most_spans<Element<T>> * hetrd::span : 0;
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
