// A large dgemm on Hopper, in tiles of 128 x 64 (tiling.cuh). The GPU's limit on power bounds it, and moving data takes
// most of that power. So it moves as little as it can:
//
// - The copy engine brings the slices of A and B (slices.cuh).
// - Two blocks that lie side by side form a cluster, and each fetches half of A for both. Without that, the L2 cache
//   could not keep up with misaligned columns, which double the requests.
// - One instruction goes through a slice's whole depth, which spares the registers three of four passes over the sums.
// - C never comes to the multiprocessor (outgoing_tile.cuh).
//
// The slices pass through a ring. The warps do not meet on the way: two barriers in shared memory say when a stage is
// filled, and when both blocks have used it.
#include "blas/large_dgemm.cuh"
#include "blas/outgoing_tile.cuh"
#include "blas/slices.cuh"
#include "common/attributes.cuh"
#include "common/mbarrier.cuh"

namespace tandem::kernels::gemm_tile {
namespace {

using Tile = Tiling<double, PairsOfTiles::down, PairsOfTiles::across / 2, 2>;

constexpr int ring_size = tuning::large_dgemm_stages;

template <typename A, typename B>
struct Ring {
    A a[ring_size];
    B b[ring_size];
    Mbarrier filled[ring_size];
    Mbarrier used[ring_size];
};

// For each box of a slice.
struct Maps {
    CUtensorMap a[2];
    CUtensorMap b[2];
};

#if __CUDA_ARCH__ == 900

__device__ int rank_in_pair() { return blockIdx.x % 2; }

// A warp's quarter of a tile.
template <typename A, typename B>
class Quarter {
public:
    __device__ Quarter(const Product<double>& p, const Maps& maps, Ring<A, B>& ring, Place tile)
        : p_(p), maps_(maps), ring_(ring), tile_(tile) {}

    __device__ void multiply() {
#pragma unroll 1
        for (unsigned slice = 0; slice < ahead; ++slice) request(slice);
        await(ring_.filled, 0);
        step<Step::first>(0);
#pragma unroll 1
        for (unsigned slice = 1; slice < slices_ - ahead; ++slice) step<Step::middle>(slice);
        if (p_.beta != 0) prefetch_tile<Tile>(p_.c, tile_);
#pragma unroll 1
        for (unsigned slice = slices_ - ahead; slice < slices_; ++slice) step<Step::late>(slice);
#pragma unroll
        for (int y = 1; y < Tile::across; ++y) add(last, y);
    }

    __device__ void put_into(OutgoingTile<Tile>& result) const {
#pragma unroll
        for (int y = 0; y < Tile::across; ++y) {
#pragma unroll
            for (int e = 0; e < 4; ++e) {
                const int j = warp_left<Tile>() + y / 2 * 2 * mma_cols + B::line(2 * lane_depth() + e % 2, y % 2);
                double* const column = result.column(p_.c, j) + warp_top<Tile>() + A::line(lane_line(), e / 2);
#pragma unroll
                for (int x = 0; x < Tile::down; ++x) column[x * mma_rows] = p_.alpha * sums_[x][y][e];
            }
        }
    }

private:
    static constexpr unsigned ahead = ring_size - 1;
    static constexpr int last = Tile::down - 1;
    static constexpr Depths depths = A::best_depths;
    static_assert(tuning::large_dgemm_request_after < last * Tile::across);

    // A late step has no further slice to ask for. It hands no stage back either, since the other block may have ended.
    enum class Step { first, middle, late };

    // A slice's last three products are left for the next step, where they hide its first loads. The one before them
    // stays here: it needs the slice's last load, so the stage is not handed back while a load is still on its way.
    template <Step kind>
    __device__ void step(unsigned slice) {
        const A& a = ring_.a[slice % ring_size];
        const B& b = ring_.b[slice % ring_size];
        if (kind == Step::middle) hand_back(slice - 1);
        load(a, 0);
#pragma unroll
        for (int y = 0; y < Tile::across; ++y) {
            if (kind != Step::first && y > 0) add(last, y);
            b.template load<depths>(p_.b, warp_left<Tile>() + y / 2 * 2 * mma_cols, y % 2, b_[y]);
        }
#pragma unroll
        for (int x = 0; x < last; ++x) {
            load(a, x + 1);
#pragma unroll
            for (int y = 0; y < Tile::across; ++y) {
                const bool is_due = x * Tile::across + y == tuning::large_dgemm_request_after;
                if (is_due && kind == Step::middle) await(ring_.used, slice - 1);
                add(x, y);
                if (is_due && kind != Step::late) request(slice + ahead);
            }
        }
        if (kind != Step::late || slice + 1 < slices_) await(ring_.filled, slice + 1);
        add(last, 0);
    }

    static __device__ void await(const Mbarrier (&barriers)[ring_size], unsigned slice) {
        barriers[slice % ring_size].await(slice / ring_size);
        __syncwarp();  // the lanes leave the wait one by one, and the tensor cores need them together
    }

    __device__ void hand_back(unsigned slice) const {
        Mbarrier& used = ring_.used[slice % ring_size];
        used.arrive();  // every lane, so that racecheck can follow
        if (threadIdx.x % warp_size == 0) used.arrive_in_block(1 - rank_in_pair());
    }

    // The first two warps ask for a box of B each, and the third for one of A.
    __device__ void request(unsigned slice) const {
        const unsigned stage = slice % ring_size;
        const auto depth = static_cast<int>(slice * large_slice_depth);
        Mbarrier& filled = ring_.filled[stage];
        if (const int box = warp_; box < 2) {
            filled.fetch_box(ring_.b[stage].boxes[box], &maps_.b[box], B::corner(box, tile_.left, depth));
        } else if (const int own = rank_in_pair(); warp_ == 2) {
            filled.fetch_box_for_pair(ring_.a[stage].boxes[own], &maps_.a[own], A::corner(own, tile_.top, depth));
        }
    }

    __device__ void load(const A& a, int x) {
#pragma unroll
        for (int half = 0; half < 2; ++half)
            a.template load<depths>(p_.a, warp_top<Tile>() + x * mma_rows, half, a_[x % 2][half]);
    }

    __device__ void add(int x, int y) {
        double(&d)[4] = sums_[x][y];
        const auto& [upper, lower] = a_[x % 2];
        const double(&b)[4] = b_[y];
        asm volatile(
            "mma.sync.aligned.m16n8k16.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7, %8, %9, %10, %11}, "
            "{%12, %13, %14, %15}, {%0, %1, %2, %3};"
            : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
            : "d"(upper[0]), "d"(lower[0]), "d"(upper[1]), "d"(lower[1]), "d"(upper[2]), "d"(lower[2]), "d"(upper[3]),
              "d"(lower[3]), "d"(b[0]), "d"(b[1]), "d"(b[2]), "d"(b[3]));
    }

    const Product<double>& p_;
    const Maps& maps_;
    Ring<A, B>& ring_;
    Place tile_;
    unsigned slices_ = ceil_div(p_.depth, large_slice_depth);
    int warp_ = __shfl_sync(~0U, threadIdx.x / warp_size, 0);  // which tells the compiler that the lanes agree on it
    double a_[2][2][4];                                        // 16 rows are loaded while those before are multiplied
    double b_[Tile::across][4];
    double sums_[Tile::down][Tile::across][4] = {};
};

#endif

template <typename A, typename B>
__global__ void __launch_bounds__(threads, Tile::resident)
    multiply_large_tile(const __grid_constant__ Maps maps, const Product<double> p) {
#if __CUDA_ARCH__ == 900
    extern __shared__ __align__(1024) std::byte room_for_ring[];
    auto& ring = *reinterpret_cast<Ring<A, B>*>(room_for_ring);
    if (threadIdx.x < ring_size) {
        ring.filled[threadIdx.x].set_up(3);
        ring.used[threadIdx.x].set_up(threads + threads / warp_size);
    }
    // Both blocks' barriers are set up before any thread uses them.
    asm volatile("barrier.cluster.arrive.relaxed.aligned; barrier.cluster.wait.aligned;" ::: "memory");
    await_earlier_kernels();
    const Place pair = place_of_tile<PairsOfTiles>(p.c, blockIdx.x / 2);
    if (Diagonals<PairsOfTiles>(p.part, pair).miss_tile()) return;

    const Place tile{pair.top, pair.left + rank_in_pair() * Tile::cols};
    Quarter<A, B> quarter(p, maps, ring, tile);
    quarter.multiply();

    static_assert(sizeof(OutgoingTile<Tile>) <= sizeof(ring.a) + sizeof(ring.b));
    auto& result = *reinterpret_cast<OutgoingTile<Tile>*>(room_for_ring);
    __syncthreads();  // every warp has done with the ring
    quarter.put_into(result);
    result.send(p.c, tile, p.part, p.beta != 0);
#endif
}

template <typename A, typename B>
void launch_with(device::Queue& queue, const Product<double>& p) {
    allow_shared_bytes(multiply_large_tile<A, B>, sizeof(Ring<A, B>));
    launch(queue, {2 * PairsOfTiles::count(p.c.rows, p.c.cols), threads, 1, sizeof(Ring<A, B>), Residence::pairs},
           multiply_large_tile<A, B>, {{A::map(p.a, 0), A::map(p.a, 1)}, {B::map(p.b, 0), B::map(p.b, 1)}}, p);
}

}  // namespace

bool fits_large_tiles(const Product<double>& p) {
    const auto can_be_mapped = [](MatrixRef<const double> a) { return a.cols > 1 && std::max(a.ld, a.cols) < 1 << 30; };
    return p.depth >= ring_size * large_slice_depth && (p.beta == 0 || p.beta == 1) && can_be_mapped(p.a) &&
           can_be_mapped(p.b);
}

void launch_large_tiles(device::Queue& queue, Op op_a, Op op_b, const Product<double>& p) {
    using PlainA = PaddedSlice<Tile::rows, false>;
    using AlignedA = SwizzledSlice<Tile::rows>;
    using AlignedB = SwizzledSlice<Tile::cols>;
    using AnyB = PaddedSlice<Tile::cols, true>;
    if (op_b != Op::none) return launch_with<PlainA, PaddedSlice<Tile::cols, false>>(queue, p);
    if (op_a == Op::none)
        return (AlignedB::can_hold(p.b) ? launch_with<PlainA, AlignedB> : launch_with<PlainA, AnyB>)(queue, p);
    if (AlignedA::can_hold(p.a) && AlignedB::can_hold(p.b)) return launch_with<AlignedA, AlignedB>(queue, p);
    launch_with<PaddedSlice<Tile::rows, true>, AnyB>(queue, p);
}

}  // namespace tandem::kernels::gemm_tile
