// Runs the systolic array of device/bulge/stations.hpp in one cooperative launch.
//
// A block of four warps is a station, with its two squares in shared memory: a lane for each row, a warp for each share
// of the columns. A sweep cannot start before the one ahead has been to the second station and back, so two trips
// through the L2 cache and two steps' latency bound the speed, at any n. If the stations outnumber the resident blocks,
// each block runs several, and keeps them in global memory.
#include "common/element.cuh"
#include "common/reduce.cuh"
#include "device/bulge/bidiagonal_step.hpp"
#include "device/bulge/hermitian_step.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels::bulge {
namespace {

static_assert(order == warp_size);
constexpr int threads = shares * warp_size;

struct BlockThreads {
    template <typename Phase>
    __device__ void each(Phase phase) const {
        phase(threadIdx.x % warp_size, threadIdx.x / warp_size);
        __syncthreads();
    }

    template <typename Term>
    __device__ auto sum(Term term) const {
        return sum_of_run(term(threadIdx.x % warp_size), warp_size);
    }
};

// Each 64-bit word carries 32 bits of the value and the sweep's number, so the receiver polls the data itself, with no
// fence and no flag. Sweeps count from 1, so a cleared word belongs to none.
template <typename E>
struct TaggedMailboxes {
    static constexpr int words = sizeof(E) / sizeof(unsigned);
    using Word = unsigned long long;

    __device__ volatile Word* word(int station, int slot, int w) const {
        return data + (Index{station} * words + w) * mailbox_slots + slot;
    }

    __device__ void send(int station, int slot, int sweep, E value) const {
        unsigned parts[words];
        memcpy(parts, &value, sizeof value);
#pragma unroll
        for (int w = 0; w < words; ++w) *word(station, slot, w) = Word(sweep) << 32 | parts[w];
    }

    __device__ E receive(int station, int slot, int sweep) const {
        unsigned parts[words];
        for (bool complete = false; !complete;) {
            complete = true;
#pragma unroll
            for (int w = 0; w < words; ++w) {
                const Word found = *word(station, slot, w);
                parts[w] = static_cast<unsigned>(found);
                complete &= found >> 32 == static_cast<unsigned>(sweep);
            }
        }
        E value;
        memcpy(&value, parts, sizeof value);
        return value;
    }

    Word* data;
};

constexpr Index mailbox_elements = 2 * mailbox_slots;
constexpr Index station_elements = sizeof(Station<float>) / sizeof(float);

template <typename E>
constexpr int resident_blocks = sizeof(E) > sizeof(double) ? tuning::chase_resident_blocks / 2
                                                           : tuning::chase_resident_blocks;

template <typename E, typename Chase>
__global__ void __launch_bounds__(threads, resident_blocks<E>)
    run_one_station(const Chase chase, const TaggedMailboxes<E> mailboxes) {
    __shared__ Station<E> station;
    __shared__ typename Chase::Vectors vectors;
    run(BlockThreads{}, mailboxes, chase, &station, vectors, blockIdx.x, blockIdx.x + 1);
}

template <typename E, typename Chase>
__global__ void __launch_bounds__(threads) run_several_stations(const Chase chase, const TaggedMailboxes<E> mailboxes,
                                                                Station<E>* stations, const int each, const int count) {
    __shared__ typename Chase::Vectors vectors;
    const int begin = blockIdx.x * each;
    run(BlockThreads{}, mailboxes, chase, stations + begin, vectors, begin, min(begin + each, count));
}

int capacity(auto kernel) {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0), "sizing a cooperative launch");
    return blocks * current_gpu().multiprocessors;
}

template <Scalar T, typename Chase>
void launch_chase(device::Queue& queue, const Chase& chase, DeviceVector<T> work) {
    using E = Element<T>;
    if (chase.d.size == 0) return;
    const int count = station_count(chase.d.size);
    const Index mailboxes_size = count * mailbox_elements;
    check(cudaMemsetAsync(work.data, 0, mailboxes_size * sizeof(T), queue.state().stream), "clearing mailboxes");

    const TaggedMailboxes<E> mailboxes{reinterpret_cast<unsigned long long*>(work.data)};
    if (count <= capacity(run_one_station<E, Chase>)) {
        return launch(queue, Grid::resident(Residence::cooperative, count, threads), run_one_station<E, Chase>, chase,
                      mailboxes);
    }
    const auto each = static_cast<int>(ceil_div(count, capacity(run_several_stations<E, Chase>)));
    launch(queue, Grid::resident(Residence::cooperative, ceil_div(count, each), threads),
           run_several_stations<E, Chase>, chase, mailboxes, reinterpret_cast<Station<E>*>(work.data + mailboxes_size),
           each, count);
}

}  // namespace
}  // namespace kernels::bulge

Index device::chase_work_size(Index n) {
    using namespace kernels::bulge;
    return station_count(n) * (mailbox_elements + station_elements);
}

template <Scalar T>
void device::chase_bulges(Queue& queue, Part triangle, DeviceMatrixIn<T> a, Index width, DeviceVector<Real<T>> d,
                          DeviceVector<Real<T>> e, BulgeReflectors<T> q, DeviceVector<T> work) {
    using namespace kernels;
    const bulge::HermitianChase<Element<T>> chase{
        {to_kernel(a), triangle, width}, to_kernel(d), to_kernel(e), to_kernel(q.upper)};
    bulge::launch_chase(queue, chase, work);
}

template <Scalar T>
void device::chase_to_bidiagonal(Queue& queue, Part triangle, DeviceMatrixIn<T> a, Index width, DeviceVector<Real<T>> d,
                                 DeviceVector<Real<T>> e, BulgeReflectors<T> q, BulgeReflectors<T> p,
                                 DeviceVector<T> work) {
    using namespace kernels;
    const bulge::BidiagonalChase<Element<T>> chase{
        {to_kernel(a), triangle, width}, to_kernel(d), to_kernel(e), to_kernel(p.upper), to_kernel(q.upper)};
    bulge::launch_chase(queue, chase, work);
}

#define TANDEM_INSTANTIATE(T)                                                                                   \
    template void device::chase_bulges<T>(Queue&, Part, DeviceMatrixIn<T>, Index, DeviceVector<Real<T>>,        \
                                          DeviceVector<Real<T>>, BulgeReflectors<T>, DeviceVector<T>);          \
    template void device::chase_to_bidiagonal<T>(Queue&, Part, DeviceMatrixIn<T>, Index, DeviceVector<Real<T>>, \
                                                 DeviceVector<Real<T>>, BulgeReflectors<T>, BulgeReflectors<T>, \
                                                 DeviceVector<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
