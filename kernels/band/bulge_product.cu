// Z = Q Z for the reflectors H(r, k) of a bulge chase, where r is the sweep and k the step (device/band.hpp).
//
// The reflectors of eight consecutive sweeps at one step form a group, I - V T V^H. Each starts one row below the last,
// so V is a parallelogram that spans five tiles of 8 rows. Its top tile L is a unit triangle, so the group is also
// I - X W^H with X = V T L^H and W = V L^-1, whose top tile is the identity and needs no product.
//
// A pass applies the groups of 96 sweeps: k goes up, and for each k the twelve groups go from the last sweep to the
// first (Haidar, Ltaief and Dongarra, 2011). The passes, too, go from the last sweeps to the first.
//
// The kernel form_groups writes a pass's groups as tensor-core factors, in the order of their use. In apply_groups, a
// warp owns a strip of Z's columns. Its registers hold a window of the 128 rows that one step touches, transposed, as
// fragments. A group is then nine products of a fragment with a factor. After a step the window moves down by 32 rows,
// so Z is read and written once in a pass. The factors stream through shared memory, for all the block's warps. The
// tensor cores bound the speed, and a ninth of their work is on the parallelogram's zeros.
//
// A launch holds several passes, so that even a few columns occupy the GPU, and few passes start on an idle one. A warp
// stays behind the warp that has the same strip in the pass before.
#include <limits>

#include "common/attributes.cuh"
#include "common/fragment.cuh"
#include "common/mbarrier.cuh"
#include "device/band.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int order = device::bulge_order;
constexpr int tile = fragment_columns;  // its rows, and a group's reflectors
constexpr int step_tiles = order / tile;
constexpr int group_tiles = step_tiles + 1;
constexpr int groups = tuning::bulge_pass_groups;  // for each k
constexpr int pass_sweeps = groups * tile;
constexpr int window_tiles = groups + step_tiles;
constexpr int warps = tuning::bulge_strips_per_block;

// The window holds Z^T, so a group adds (Z^T project) correct to it.
template <typename E>
struct Group {
    Factor<E> project[group_tiles - 1];  // conj(W), below its top tile
    Factor<E> correct[group_tiles];      // -X^T
};

// The passes of one launch. Each starts higher up than the one before, so the last has the most steps.
template <typename E>
struct Passes {
    constexpr int first_row(int pass) const { return top - pass * pass_sweeps; }
    constexpr int steps(int pass) const { return static_cast<int>(ceil_div(n - first_row(pass), order)); }
    constexpr Group<E>* groups_of(int pass) const { return all_groups + Index{pass} * steps(count - 1) * groups; }

    int n;
    int end;  // of the sweeps
    int top;  // the first sweep of the first pass
    int count;
    int steps_per_report;  // a power of two
    Group<E>* all_groups;
    int* counters;  // the blocks that have started, and then the steps done by each pass in each strip
};

// A block makes one group: blockIdx.y is the pass, and blockIdx.x counts its groups in the order of their use. At first
// thread (major, minor) works on reflector `major`. A reflector that does not exist gets tau = 0.
template <typename E>
__global__ void __launch_bounds__(tile* tile) form_groups(const MatrixRef<const E> reflectors, const Passes<E> passes) {
    constexpr int height = group_tiles * tile;
    __shared__ E v[tile][height + 1];
    __shared__ E w[tile][height + 1];
    __shared__ E x[tile][height + 1];
    __shared__ E gram[tile][tile];
    __shared__ E tau[tile];
    const int minor = threadIdx.x % tile;
    const int major = threadIdx.x / tile;
    const Index k = blockIdx.x / groups;
    const Index r = passes.first_row(blockIdx.y) + (groups - 1 - blockIdx.x % groups) * tile + major;
    const Index length = r > 0 && r < passes.end ? min(reflectors.rows - r - k * order, Index{order}) : 0;
    await_earlier_kernels();

    for (int row = minor; row < height; row += tile) {
        const int i = row - major;  // each reflector starts one row lower
        const E entry = i >= 0 && i < length ? reflectors(k * order + i, reflectors.rows - r) : E{};
        if (i == 0) tau[major] = entry;
        v[major][row] = i == 0 ? from_real<E>(1) : entry;
    }
    __syncthreads();  // an entry of V^H V needs two whole reflectors

    E dot{};
    for (int row = 0; row < height; ++row) add_product(dot, conj(v[minor][row]), v[major][row]);
    gram[major][minor] = dot;
    __syncthreads();  // a row of X needs all of V^H V

    if (const int row = threadIdx.x; row < height) {
        // larft's recurrence, multiplied by V from the left, gives V T without T.
        for (int j = 0; j < tile; ++j) {
            E sum = v[j][row];
            for (int i = 0; i < j; ++i) add_product(sum, -x[i][row], gram[j][i]);
            x[j][row] = tau[j] * sum;
        }
        // L(i, j) is v[j][i].
        for (int j = tile - 1; j >= 0; --j) {
            E product{};
            for (int i = 0; i < j; ++i) add_product(product, x[i][row], conj(v[i][j]));
            x[j][row] = x[j][row] + product;
            E known{};
            for (int i = j + 1; i < tile; ++i) add_product(known, w[i][row], v[j][i]);
            w[j][row] = v[j][row] - known;
        }
    }
    __syncthreads();  // the threads change from rows of X and W to entries of the factors

    Group<E>& group = passes.groups_of(blockIdx.y)[blockIdx.x];
    for (int t = 0; t < group_tiles; ++t) {
        if (t > 0) group.project[t - 1].set(minor, major, conj(w[major][t * tile + minor]));
        group.correct[t].set(minor, major, -x[minor][t * tile + major]);
    }
}

// A warp's columns of Z, from the top of its window down. A fragment's rows are columns of Z, so lane 4 g + t has the
// columns g and g + 8, and the rows t and t + 4 of each tile. Rows and columns beyond Z read as zero, and are not
// written.
template <typename E>
class Strip {
public:
    __device__ Strip(MatrixRef<E> z, Index first_row, Index number) {
        const int lane = threadIdx.x % warp_size;
        const Index column = number * fragment_rows<E> + lane / 4;
        top_ = &z(first_row + lane % 4, column);
        second_half_ = tile * z.ld;
        const auto rows = static_cast<int>(z.rows - first_row - lane % 4);
        rows_[0] = column < z.cols ? rows : 0;
        rows_[1] = column + tile < z.cols ? rows : 0;
    }

    __device__ StoredFragment<E> load(int t) const {
        StoredFragment<E> x{};
        for_each(t, [&](E entry, int h, int e) { x.set(h, e, entry); });
        return x;
    }

    // Brings a step's rows from tile t on into the L2 cache. A column's four lanes are a tile apart.
    __device__ void prefetch(int t) const {
        const int down = t * tile + threadIdx.x % 4 * (tile - 1);
#pragma unroll
        for (int h = 0; h < fragment_rows<E> / tile; ++h) {
            if (down < rows_[h]) asm volatile("prefetch.global.L2 [%0];" ::"l"(top_ + h * second_half_ + down));
        }
    }

    template <typename A>
    __device__ void store(int t, const Fragment<A>& x) const {
        for_each(t, [&](E& entry, int h, int e) { entry = entry_of<E>(x, h, e); });
    }

    __device__ void advance() {
        top_ += order;
        rows_[0] -= order;
        rows_[1] -= order;
    }

private:
    template <typename Visit>
    __device__ void for_each(int t, Visit visit) const {
        for_each_entry<E>([&](int /*column*/, int /*row*/, int h, int e) {
            const int down = t * tile + 4 * e;
            if (down < rows_[h]) visit(top_[h * second_half_ + down], h, e);
        });
    }

    E* top_;
    Index second_half_;
    int rows_[2];  // that are left in each of the two columns, or none if the column does not exist
};

template <typename E>
struct Batch {
    static constexpr int size = tuning::bulge_batch_groups / Factor<E>::parts;
    static_assert(groups % size == 0);

    Group<E> group[size];
};

template <typename E>
struct RingBuffer {
    static_assert(tuning::bulge_batches_behind >= 2, "a warp requests a batch before it gives up the last");
    static constexpr int depth = tuning::bulge_batches_ahead + tuning::bulge_batches_behind;

    Batch<E> batch[depth];
    Mbarrier filled[depth];  // completes when the copy has landed
    Mbarrier used[depth];    // completes when every thread has finished with the batch
};

static_assert(sizeof(RingBuffer<double>) < 99 << 10, "some GPUs after Hopper give a block no more shared memory");

// Gives every warp all the groups of a pass, a batch at a time. From sm_90 on, bulk copies keep a ring buffer filled.
// That needs no barrier across the block, so the warps may drift apart and fill each other's pauses. Other GPUs read
// the groups through the L1 cache.
template <typename E>
class GroupPipeline {
public:
    __device__ GroupPipeline(const Group<E>* pass, int count, RingBuffer<E>& ring)
        : source_(reinterpret_cast<const Batch<E>*>(pass)), count_(count / Batch<E>::size), ring_(ring) {
#if __CUDA_ARCH__ >= 900
        if (threadIdx.x < depth) {
            ring.filled[threadIdx.x].set_up(1);
            ring.used[threadIdx.x].set_up(warps * warp_size);
        }
        __syncthreads();  // the barriers are set up before any thread uses them
        if (threadIdx.x < tuning::bulge_batches_ahead) request(threadIdx.x);
#endif
    }

    // The batch lasts until the next call.
    __device__ const Batch<E>& next() {
        const unsigned number = taken_++;
#if __CUDA_ARCH__ >= 900
        // A request may have to wait for the slowest warp, so the warps share that duty.
        if (threadIdx.x == number % warps * warp_size) request(number + tuning::bulge_batches_ahead);
        ring_.filled[number % depth].await(number / depth);
        if (number > 0) ring_.used[(number - 1) % depth].arrive();  // every lane, so that racecheck can follow
        __syncwarp();  // the lanes leave the wait one by one, and the tensor cores need them together
        return ring_.batch[number % depth];
#else
        return source_[number];
#endif
    }

private:
#if __CUDA_ARCH__ >= 900
    static constexpr unsigned depth = RingBuffer<E>::depth;

    __device__ void request(unsigned number) {
        if (number >= count_) return;
        if (number >= depth) ring_.used[number % depth].await(number / depth - 1);
        ring_.filled[number % depth].fetch(ring_.batch[number % depth], source_[number]);
    }
#endif

    const Batch<E>* source_;
    unsigned count_;
    RingBuffer<E>& ring_;
    unsigned taken_ = 0;
};

// Keeps a warp behind the pass before its own. The counter holds the steps whose rows this warp has stored, and the
// counter before it is that of the same strip in the pass before.
class Progress {
public:
    __device__ Progress(int* counter, bool leads) : counter_(counter), seen_(leads ? finished : 0) {}

    __device__ void await_steps(int steps) {
        while (seen_ < steps) asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(seen_) : "l"(counter_ - 1) : "memory");
    }

    __device__ void report(int steps) const {
        __syncwarp();  // the first lane's release then covers the whole warp's stores
        if (threadIdx.x % warp_size != 0) return;
        asm volatile("st.release.gpu.s32 [%0], %1;" ::"l"(counter_), "r"(steps) : "memory");
    }

    static constexpr int finished = std::numeric_limits<int>::max();

private:
    int* counter_;
    int seen_;
};

// The tensor cores want a factor's registers in another order than they leave a result in, and moves that reorder them
// slow the products down. So each tile is a factor only once. The projection is a factor five times, and an addition
// gives it registers of its own, where the compiler would otherwise reorder it anew for each product.
template <typename E, typename A>
__device__ void apply_group(const Group<E>& group, Fragment<A>* tiles) {
    constexpr int parts = Factor<E>::parts;
    Fragment<A> sums[parts] = {tiles[0]};  // of the products with the real parts, and with the imaginary ones
#pragma unroll
    for (int t = 1; t < group_tiles; ++t) {
#pragma unroll
        for (int p = 0; p < parts; ++p) add_real_product(sums[p], tiles[t], group.project[t - 1].part[p]);
    }
    Fragment<A> projection[parts];  // and i times it
    if constexpr (parts == 1) {
        projection[0] = sums[0] + Fragment<A>{};
    } else {
        projection[0] = sums[0] + times_i(sums[1]);
        projection[1] = times_i(projection[0]) + Fragment<A>{};
    }
#pragma unroll
    for (int t = 0; t < group_tiles; ++t) {
#pragma unroll
        for (int p = 0; p < parts; ++p) add_real_product(tiles[t], projection[p], group.correct[t].part[p]);
    }
}

template <typename E, typename A>
__global__ void __launch_bounds__(warps* warp_size, 1) apply_groups(const Passes<E> passes, const MatrixRef<E> z) {
    using Tile = Fragment<A>;
    extern __shared__ uint4 ring[];
    __shared__ int ticket;
    await_earlier_kernels();
    // Blocks take their work in the order in which they start, whatever their index. So the block that this one waits
    // for is already running, even if the grid does not fit on the GPU.
    if (threadIdx.x == 0) ticket = atomicAdd(passes.counters, 1);
    __syncthreads();  // every thread needs the ticket

    const int pass = ticket / gridDim.x;
    const int steps = passes.steps(pass);
    const int number = ticket % gridDim.x * warps + threadIdx.x / warp_size;
    GroupPipeline<E> pipeline(passes.groups_of(pass), steps * groups, *reinterpret_cast<RingBuffer<E>*>(ring));
    Strip<E> strip(z, passes.first_row(pass), number);
    Progress progress(passes.counters + 1 + number * passes.count + pass, pass == 0);

    // The pass before starts 96 rows lower, so the window's last 32 rows are those that its first step stores.
    progress.await_steps(1);
    Tile window[window_tiles];
#pragma unroll
    for (int t = 0; t < window_tiles; ++t) window[t] = strip.load(t).template widened<A>();

#pragma unroll 1
    for (int k = 0; k < steps; ++k) {
        // The rows that enter the window after this step come as far as the cache now, since registers would spill.
        strip.prefetch(window_tiles);
        StoredFragment<E> entering[step_tiles];

        const Batch<E>* batch = nullptr;
#pragma unroll
        for (int g = 0; g < groups; ++g) {
            if (g % Batch<E>::size == 0) batch = &pipeline.next();
            if (g == groups - tuning::bulge_groups_beside_loads) {
                progress.await_steps(k + 2);
#pragma unroll
                for (int t = 0; t < step_tiles; ++t) entering[t] = strip.load(window_tiles + t);
            }
            // The group of the last sweeps comes first, and lies lowest in the window.
            apply_group(batch->group[g % Batch<E>::size], window + (groups - 1 - g));
        }

        // A release waits for the stores before it. Those of the earlier steps have landed by now, so it waits least
        // here.
        if ((k & (passes.steps_per_report - 1)) == 0) progress.report(k);
#pragma unroll
        for (int t = 0; t < step_tiles; ++t) strip.store(t, window[t]);
#pragma unroll
        for (int t = 0; t < window_tiles; ++t) {
            window[t] = t < groups ? window[t + step_tiles] : entering[t - groups].template widened<A>();
        }
        strip.advance();
    }
    progress.report(Progress::finished);
}

// The passes that the next launch takes, of so many that are left.
template <typename E>
int passes_that_fit(const Passes<E>& passes, Index left, Index work_bytes) {
    const Index room = work_bytes / (groups * Index{sizeof(Group<E>)});
    int count = static_cast<int>(std::min<Index>(left, tuning::bulge_most_passes));
    while (count * passes.steps(count - 1) > room) --count;
    return count;
}

}  // namespace
}  // namespace kernels

Index device::bulge_product_work_size(Index n) {
    using namespace kernels;
    const Index passes =
        std::clamp<Index>(n / tuning::bulge_rows_per_pass_in_work, 1, tuning::bulge_most_passes_in_work);
    return passes * ceil_div(n, order) * groups * Index{sizeof(Group<float>) / sizeof(float)};
}

template <Scalar T>
void device::apply_bulge_reflectors(Queue& queue, BulgeReflectors<T> q, DeviceMatrix<T> z, DeviceVector<T> work) {
    using namespace kernels;
    using E = Element<T>;
    if (z.empty()) return;
    const auto kernel = current_gpu().sums_in_double ? apply_groups<E, double> : apply_groups<E, RealOf<E>>;
    const std::size_t ring_bytes = current_gpu().overlaps_launches ? sizeof(RingBuffer<E>) : 0;
    allow_shared_bytes(kernel, ring_bytes);

    const Index blocks = ceil_div(z.cols, warps * fragment_rows<E>);
    const Index all_passes = ceil_div(q.end_of_sweeps(), pass_sweeps);
    const std::size_t counter_bytes =
        (1 + blocks * warps * std::min<Index>(all_passes, tuning::bulge_most_passes)) * sizeof(int);
    const Scratch scratch(queue, counter_bytes);
    Passes<E> passes{.n = static_cast<int>(z.rows),
                     .end = static_cast<int>(q.end_of_sweeps()),
                     .top = 0,
                     .count = 0,
                     .steps_per_report = 0,
                     .all_groups = reinterpret_cast<Group<E>*>(work.data),
                     .counters = scratch.data<int>()};
    for (Index left = all_passes; left > 0; left -= passes.count) {
        passes.top = static_cast<int>(left - 1) * pass_sweeps;
        passes.count = passes_that_fit(passes, left, work.size * Index{sizeof(T)});
        const Index lead = passes.steps(0) * blocks / current_gpu().multiprocessors;  // of a pass on the next, in steps
        passes.steps_per_report =
            power_of_two(lead / tuning::bulge_reports_in_lead, 2, tuning::bulge_most_steps_per_report);
        check(cudaMemsetAsync(passes.counters, 0, counter_bytes, queue.state().stream), "clearing counters");
        launch(queue, {passes.steps(passes.count - 1) * groups, tile * tile, passes.count}, form_groups<E>,
               to_kernel(DeviceMatrix<const T>(q.upper)), passes);
        launch(queue, {blocks, warps * warp_size, passes.count, ring_bytes}, kernel, passes, to_kernel(z));
    }
}

#define TANDEM_INSTANTIATE(T) \
    template void device::apply_bulge_reflectors<T>(Queue&, BulgeReflectors<T>, DeviceMatrix<T>, DeviceVector<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
