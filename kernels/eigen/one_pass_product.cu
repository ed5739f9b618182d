// Y = A U for a large symmetric A in double precision, on Hopper. It reads each stored entry once, and uses it twice:
// a tile B of the triangle adds B U to the tile's rows of Y, and B^T U to its columns. Memory and the tensor cores then
// bound the speed about equally.
//
// The triangle is cut into strips of 192 rows, and those into tiles of 16 columns. Each multiprocessor has one block,
// which takes an equal run of tiles through a ring in shared memory. It has three teams of four warps. The warps of one
// hold a quarter each of the strip's rows of Y, and form B U. Those of another hold the same rows of U, and form U^T B.
// In the third, each warp keeps one stage of the ring filled, and sends its U^T B on.
//
// The tiles that share columns add to a total in scratch. They take turns in the order of their places in the blocks'
// runs, which repeats the bits and seldom makes one wait. A second kernel adds the totals, the blocks' sums for the
// rows, and the diagonal's share.
#include <algorithm>
#include <cstdint>

#include "common/async_copy.cuh"
#include "common/attributes.cuh"
#include "common/fragment.cuh"
#include "common/mbarrier.cuh"
#include "device/band.hpp"
#include "eigen/one_pass_product.hpp"
#include "tuning.hpp"

namespace tandem::kernels {
namespace {

constexpr int side = fragment_columns;
constexpr int width = device::bulge_order;  // of U and Y
constexpr int tile_cols = 16;
constexpr int warp_rows = 48;  // as many as fit in the registers of three warps to a scheduler
constexpr int team_warps = 4;
constexpr int team_threads = team_warps * warp_size;
constexpr int threads = 3 * team_threads;
constexpr int strip_rows = team_warps * warp_rows;
constexpr int square_tiles = strip_rows / tile_cols;
constexpr int stages = team_warps;

// Whose turn it is at a total. Each has a memory sector to itself, since polls of one sector queue up in the L2 cache.
struct alignas(32) Turn {
    Ticket number;
};
constexpr int most_totals = ticket_bytes / sizeof(Turn);  // more would not stay in that cache

constexpr int largest_order = 255 * strip_rows;  // whose sums fill the scratch
static_assert(largest_order / tile_cols <= most_totals);

// Sums for 16 rows of Y. In this order, a warp stores either product's fragments without gaps.
struct alignas(16) Sums {
    static constexpr int size = tile_cols * width;

    double at[size];
};

// The tiles are numbered along the strips, from the top strip down. A tile's place counts them across the matrix.
struct Tiling {
    // The strip that is not full is the shortest one. So a lower triangle's rows and columns do not count from 0.
    Tiling(Index order, Part triangle)
        : lower(triangle == Part::lower),
          end(static_cast<int>(lower ? round_up(order, strip_rows) : order)),
          begin(end - static_cast<int>(order)) {}

    constexpr int strips() const { return (end + strip_rows - 1) / strip_rows; }
    constexpr int places() const { return (end + tile_cols - 1) / tile_cols; }
    constexpr int left(int strip) const { return lower ? begin / tile_cols : strip * square_tiles; }

    constexpr int first_in(int strip) const {
        const int staircase = square_tiles * strip * (strip + (lower ? 1 : -1)) / 2;
        return lower ? staircase - strip * left(0) : strip * places() - staircase;
    }
    constexpr int number(int strip, int place) const { return first_in(strip) + place - left(strip); }
    constexpr int end_of(int strip) const { return number(strip, lower ? (strip + 1) * square_tiles : places()); }

    // The strips that have a tile in this place.
    constexpr int top_strip(int place) const { return lower ? place / square_tiles : 0; }
    constexpr int bottom_strip(int place) const { return lower ? strips() - 1 : place / square_tiles; }

    constexpr bool has(int index) const { return index >= begin && index < end; }

    bool lower;
    int end;
    int begin;
};

// The matrices are indexed as the tiling counts.
struct Product {
    // A block and a strip never meet twice, and both count upwards, so their sum numbers the meetings.
    constexpr Sums* sums_of_rows(int block, int strip) const { return row_sums + (block + strip) * square_tiles; }

    Tiling tiling;
    MatrixRef<const double> a;
    MatrixRef<const double> u;
    int each;    // tiles for a block
    int totals;  // for a place. Its tiles are dealt out to them, which shortens the queues.
    Sums* row_sums;
    Sums* column_totals;
    Turn* turns;
};

// A bulk copy starts and ends on 16 bytes, so a column that does not is shifted by one place. The padding also spreads
// both kinds of operand over all banks.
struct alignas(16) Stage {
    double b[tile_cols][strip_rows + 4];
    Factor<double> u[tile_cols / side][width / side];
    Sums parts[team_warps];  // of U^T B
};

struct Ring {
    Stage stage[stages];
    Mbarrier filled[stages];  // completes when the copies have landed
    Mbarrier used[stages];    // completes when both products are formed
};

#if __CUDA_ARCH__ >= 900

constexpr int down = warp_rows / (2 * side);  // fragments in a warp's rows of Y
constexpr int across = width / side;

__device__ int lane() { return threadIdx.x % warp_size; }
__device__ int warp_in_team() { return threadIdx.x % team_threads / warp_size; }

__device__ double& entry(Sums& sums, int row, int col) {
    return sums.at[(row / side * width + col) * side + row % side];
}

// It is the same in every tile, since their corners are even.
__device__ int shift_of(MatrixRef<const double> a, int column) {
    return static_cast<int>(reinterpret_cast<std::uintptr_t>(&a(0, column)) / sizeof(double) % 2);
}

struct Tile {
    int strip;
    int place;
};

// A block's tiles. Their steps count from 0, and also tell their stages and the barriers' rounds.
struct Run {
    __device__ explicit Run(const Product& p)
        : first(blockIdx.x * p.each), steps(min(p.each, p.tiling.end_of(p.tiling.strips() - 1) - first)) {
        first_strip = tile(p.tiling, 0, 0).strip;
    }

    // It lies in this strip or a later one.
    __device__ Tile tile(Tiling tiling, int step, int strip) const {
        while (tiling.end_of(strip) <= first + step) ++strip;
        return {strip, first + step - tiling.number(strip, 0)};
    }

    // Calls visit(strip, begin, end) with the steps in each strip.
    template <typename Visit>
    __device__ void for_each_strip(Tiling tiling, Visit visit) const {
#pragma unroll 1
        for (int strip = first_strip, begin = 0; begin < steps; ++strip) {
            const int end = min(tiling.end_of(strip) - first, steps);
            visit(strip, begin, end);
            begin = end;
        }
    }

    int first;
    int steps;
    int first_strip;
};

template <typename Multiply>
__device__ void use_tiles(Ring& ring, unsigned begin, unsigned end, Multiply multiply) {
#pragma unroll 1
    for (unsigned step = begin; step < end; ++step) {
        ring.filled[step % stages].await(step / stages);
        __syncwarp();  // the lanes leave the wait one by one, and the tensor cores need them together
        multiply(ring.stage[step % stages]);
        ring.used[step % stages].arrive();
    }
}

__device__ void multiply_rows(const Product& p, Ring& ring, int strip, int begin, int end) {
    const int top = warp_in_team() * warp_rows + shift_of(p.a, lane());  // a lane's columns are all odd, or all even
    Fragment<double> sums[down][across]{};
    use_tiles(ring, begin, end, [&](const Stage& stage) {
#pragma unroll 1
        for (int k = 0; k < tile_cols / side; ++k) {
#pragma unroll
            for (int f = 0; f < down; ++f) {
                Fragment<double> x;
                for_each_entry<double>([&](int row, int right, int h, int e) {
                    x.at[h][e] = stage.b[k * side + right][top + f * 2 * side + row];
                });
#pragma unroll
                for (int c = 0; c < across; ++c) add_product(sums[f][c], x, stage.u[k][c]);
            }
        }
    });
    Sums* const own = p.sums_of_rows(blockIdx.x, strip) + warp_in_team() * down;
#pragma unroll
    for (int v = 0; v < down * across; ++v) {
        for_each_entry<double>([&](int row, int right, int h, int e) {
            entry(own[v / across], row, v % across * side + right) = sums[v / across][v % across].at[h][e];
        });
    }
}

// The tile's columns are presented in their own order, so a lane gets two neighbours of the result.
__device__ void multiply_columns(const Product& p, Ring& ring, int strip, int begin, int end) {
    Fragment<double> transposed[warp_rows / side][2];
#pragma unroll
    for (int v = 0; v < down * across; ++v) {
        for_each_entry<double>([&](int row, int right, int h, int e) {
            const int i = strip * strip_rows + warp_in_team() * warp_rows + v / 2 * side + right;
            const int j = v % 2 * 2 * side + row;
            transposed[v / 2][v % 2].at[h][e] = p.tiling.has(i) && j < p.u.cols ? p.u(i, j) : 0;
        });
    }
    const int column = lane() / 4;
    const int top = warp_in_team() * warp_rows + lane() % 4 + shift_of(p.a, column);
    use_tiles(ring, begin, end, [&](Stage& stage) {
#pragma unroll 1
        for (int left = 0; left < tile_cols; left += side) {
            Fragment<double> sums[2]{};
#pragma unroll
            for (int k = 0; k < warp_rows / side; ++k) {
                const double* const entries = &stage.b[left + column][top + k * side];
#pragma unroll
                for (int m = 0; m < 2; ++m) add_wide_product(sums[m], transposed[k][m], entries[0], entries[4]);
            }
#pragma unroll
            for (int c = 0; c < across; ++c) {
                double& pair = entry(stage.parts[warp_in_team()], left + lane() % 4 * 2, c * side + column);
                reinterpret_cast<double2&>(pair) = {sums[c / 2].at[c % 2][0], sums[c / 2].at[c % 2][1]};
            }
        }
    });
}

// For a tile that the diagonal or the matrix's edge cuts. The diagonal itself is left out.
__device__ void request_by_entries(const Product& p, int top, int left, Stage& stage) {
#pragma unroll 2
    for (int column = 0; column < tile_cols; ++column) {
        const int j = left + column;
        const int from = p.tiling.lower ? j + 1 : 0;
        const unsigned count = !p.tiling.has(j) ? 0 : p.tiling.lower ? p.tiling.end - from : j;
        const int i = top + lane();
        double* const target = &stage.b[column][lane() + shift_of(p.a, column)];
#pragma unroll
        for (int row = 0; row < strip_rows; row += warp_size)
            request_entry(target[row], (&p.a(i, j))[row], static_cast<unsigned>(i + row - from) < count);
    }
}

// Arrives once for each column. A shifted column is copied with one more entry at either end, which is never used.
__device__ void request_tile(const Product& p, Tile tile, Stage& stage, Mbarrier& filled) {
    const int top = tile.strip * strip_rows;
    const int left = tile.place * tile_cols;
    const bool is_whole =
        tile.place / square_tiles != tile.strip && p.tiling.has(left) && p.tiling.has(left + tile_cols - 1);
    if (const int column = lane(); column < tile_cols) {
        const int shift = shift_of(p.a, column);
        const unsigned bytes = (strip_rows + 2 * shift) * sizeof(double);
        is_whole ? filled.fetch_once(stage.b[column], &p.a(top - shift, left + column), bytes) : filled.arrive();
    }
    if (!is_whole) request_by_entries(p, top, left, stage);

    const int i = lane() % tile_cols;
    const bool has_row = p.tiling.has(left + i);
#pragma unroll
    for (int pair = 0; pair < width; pair += 2) {
        const int j = pair + lane() / tile_cols;
        request_entry(stage.u[i / side][j / side].part[0](i % side, j % side), p.u(left + i, j),
                      has_row && j < p.u.cols);
    }
}

// A tile's turn to add to one of its place's totals. It waits only for tiles of no later step, so the blocks cannot
// wait in a circle.
class Addition {
public:
    static constexpr int count = Sums::size / warp_size;  // in a lane

    __device__ Addition(const Product& p, Tile tile, int step) {
        const int top = p.tiling.top_strip(tile.place);
        const int bottom = p.tiling.bottom_strip(tile.place);
        unsigned rank = 0;
#pragma unroll 1
        for (int strip = top + lane(); strip <= bottom; strip += warp_size) {
            const int its_step = p.tiling.number(strip, tile.place) % p.each;
            rank += its_step < step || (its_step == step && strip < tile.strip) ? 1 : 0;
        }
        rank = __reduce_add_sync(all_lanes, rank);
        total_ = tile.place * p.totals + rank % p.totals;
        turn_ = rank / p.totals;
        next_turn_ = top + rank + p.totals <= bottom ? turn_ + 1 : 0;  // tickets are zero between kernels
    }

    __device__ void add(const Product& p, const double (&sums)[count]) const {
        for (unsigned found = 0; found != turn_;)
            asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(found) : "l"(p.turns + total_) : "memory");
        double* const total = p.column_totals[total_].at + lane();
#pragma unroll
        for (int v = 0; v < count; ++v) {
            if (turn_ == 0) total[v * warp_size] = sums[v];
            if (turn_ > 0) atomicAdd(total + v * warp_size, sums[v]);
        }
        __syncwarp();  // the first lane's release then covers the whole warp's sums
        if (lane() == 0 && next_turn_ != turn_)
            asm volatile("st.release.gpu.global.u32 [%0], %1;" ::"l"(p.turns + total_), "r"(next_turn_) : "memory");
    }

private:
    int total_;
    unsigned turn_;
    unsigned next_turn_;
};

__device__ void serve_stage(const Product& p, const Run& run, Ring& ring) {
    const int own = warp_in_team();
    if (own >= run.steps) return;
    Stage& stage = ring.stage[own];
    Tile tile = run.tile(p.tiling, own, run.first_strip);
    request_tile(p, tile, stage, ring.filled[own]);
    ring.filled[own].arrive_after_copies();
#pragma unroll 1
    for (int step = own; step < run.steps; step += stages) {
        const Addition addition(p, tile, step);
        const bool has_next = step + stages < run.steps;
        if (has_next) tile = run.tile(p.tiling, step + stages, tile.strip);
        ring.used[own].await(step / stages);
        if (has_next) request_tile(p, tile, stage, ring.filled[own]);

        double sums[Addition::count];
#pragma unroll
        for (int v = 0; v < Addition::count; ++v) {
            const auto part = [&](int warp) { return stage.parts[warp].at[v * warp_size + lane()]; };
            sums[v] = (part(0) + part(1)) + (part(2) + part(3));
        }
        if (has_next) ring.filled[own].arrive_after_copies();  // only now may the parts be overwritten
        addition.add(p, sums);
    }
}

#endif

__global__ void __launch_bounds__(threads, 1) multiply_tiles([[maybe_unused]] const Product p) {
#if __CUDA_ARCH__ >= 900
    extern __shared__ uint4 memory[];
    auto& ring = *reinterpret_cast<Ring*>(memory);
    const Run run(p);
    if (threadIdx.x < stages) {
        ring.filled[threadIdx.x].set_up(warp_size + tile_cols);
        ring.used[threadIdx.x].set_up(2 * team_threads);
    }
    __syncthreads();  // the barriers are set up before any thread uses them

    if (threadIdx.x < team_threads) {
        run.for_each_strip(p.tiling, [&](int strip, int begin, int end) { multiply_rows(p, ring, strip, begin, end); });
    } else if (threadIdx.x < 2 * team_threads) {
        run.for_each_strip(p.tiling,
                           [&](int strip, int begin, int end) { multiply_columns(p, ring, strip, begin, end); });
    } else {
        serve_stage(p, run, ring);
    }
#endif
}

// A block has 16 rows of Y, and a thread one entry.
__global__ void __launch_bounds__(Sums::size) add_sums(const Product p, const MatrixRef<double> y) {
    const Tiling tiling = p.tiling;
    const int place = blockIdx.x;
    const int own = place / square_tiles;
    const int i = place * tile_cols + threadIdx.x / (width * side) * side + threadIdx.x % side;
    const int j = threadIdx.x / side % width;
    await_earlier_kernels();
    if (!tiling.has(i) || j >= y.cols) return;

    double sum = p.a(i, i) * p.u(i, j);
#pragma unroll 4
    for (int block = tiling.first_in(own) / p.each; block <= (tiling.end_of(own) - 1) / p.each; ++block)
        sum += p.sums_of_rows(block, own)[place % square_tiles].at[threadIdx.x];
    const int totals = min(p.totals, tiling.bottom_strip(place) - tiling.top_strip(place) + 1);
#pragma unroll 4
    for (int total = 0; total < totals; ++total) sum += p.column_totals[place * p.totals + total].at[threadIdx.x];
    y(i - tiling.begin, j) = sum;
}

}  // namespace

bool prefers_one_pass(Index order) {
    return current_gpu().has_wide_fp64_mma && order >= tuning::one_pass_product_from && order <= largest_order;
}

void multiply_in_one_pass(device::Queue& queue, Part triangle, DeviceMatrix<const double> a,
                          DeviceMatrix<const double> u, DeviceMatrix<double> y) {
    const Tiling tiling(a.rows, triangle);
    const int tiles = tiling.end_of(tiling.strips() - 1);
    const auto each = static_cast<int>(ceil_div(tiles, current_gpu().multiprocessors));
    const Index blocks = ceil_div(tiles, each);
    const int totals = std::clamp(most_totals / tiling.places(), 1, tuning::one_pass_most_totals);
    const Index of_rows = (blocks + tiling.strips()) * square_tiles;
    const Scratch scratch(queue, (of_rows + totals * tiling.places()) * sizeof(Sums));

    a.data -= tiling.begin * (a.ld + 1);
    u.data -= tiling.begin;
    const Product product{.tiling = tiling,
                          .a = to_kernel(a),
                          .u = to_kernel(u),
                          .each = each,
                          .totals = totals,
                          .row_sums = scratch.data<Sums>(),
                          .column_totals = scratch.data<Sums>() + of_rows,
                          .turns = reinterpret_cast<Turn*>(scratch.tickets())};
    allow_shared_bytes(multiply_tiles, sizeof(Ring));
    launch(queue, {blocks, threads, 1, sizeof(Ring), Residence::cooperative}, multiply_tiles, product);
    launch(queue, {tiling.places(), Sums::size}, add_sums, product, to_kernel(y));
}

}  // namespace tandem::kernels
