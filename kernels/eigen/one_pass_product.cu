// Y = A U for a large symmetric A in double precision, on Hopper. It reads each stored entry once, and uses it twice:
// a tile B of the triangle adds B U to the tile's rows of Y, and B^T U to its columns. Memory and the tensor cores then
// bound the speed about equally.
//
// The triangle is cut into strips of 192 rows, and those into tiles of 16 columns. Each multiprocessor has one block,
// which takes an equal run of tiles through a ring in shared memory. It has three teams of four warps. The warps of one
// hold a quarter each of the strip's rows of Y, and form B U. Those of another hold the same rows of U, and form U^T B.
// The third team fills the ring, and adds up the four parts of U^T B.
//
// The sums for each tile's columns and for each block's rows go to scratch. A second kernel adds them in a fixed order,
// together with the diagonal's share. The tiles come in batches whose sums fit in the scratch.
#include "common/fragment.cuh"
#include "common/mbarrier.cuh"
#include "common/shared_memory.cuh"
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
constexpr int stages = 4;

// Sums for 16 rows of Y. In this order, a warp stores either product's fragments without gaps.
struct alignas(16) Sums {
    static constexpr int size = tile_cols * width;

    double at[size];
};

// The tiles are numbered along the strips, from the top strip down.
struct Tiling {
    constexpr int across() const { return (n + tile_cols - 1) / tile_cols; }
    constexpr int strips() const { return (n + strip_rows - 1) / strip_rows; }
    constexpr int left(int strip) const { return lower ? 0 : strip * square_tiles; }
    constexpr int right(int strip) const { return lower ? std::min((strip + 1) * square_tiles, across()) : across(); }

    constexpr int first_in(int strip) const {
        const int staircase = square_tiles * strip * (strip + (lower ? 1 : -1)) / 2;
        return lower ? staircase : strip * across() - staircase;
    }
    constexpr int end_of(int strip) const { return first_in(strip) + right(strip) - left(strip); }

    constexpr int strip_of(int tile) const {
        int strip = 0;
        while (end_of(strip) <= tile) ++strip;
        return strip;
    }

    int n;
    bool lower;
};

struct Batch {
    // A block and a strip never meet twice, and both count upwards, so their sum numbers the meetings.
    constexpr Sums* sums_of_rows(int block, int strip) const {
        return row_sums + (block + strip - first_strip) * square_tiles;
    }

    Tiling tiling;
    int begin;
    int end;
    int each;  // tiles for a block
    int first_strip;
    int last_strip;
    Sums* column_sums;
    Sums* row_sums;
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

__device__ int warp_top() { return threadIdx.x % team_threads / warp_size * warp_rows; }

__device__ double& entry(Sums& sums, int row, int col) {
    return sums.at[(row / side * width + col) * side + row % side];
}

// It is the same in every tile, since their corners are even.
__device__ int shift_of(MatrixRef<const double> a, int column) {
    return static_cast<int>(reinterpret_cast<std::uintptr_t>(&a(0, column)) / sizeof(double) % 2);
}

// A block's tiles. They are counted from 0, which also tells their stages and the barriers' rounds.
struct Run {
    __device__ explicit Run(const Batch& batch)
        : first(batch.begin + blockIdx.x * batch.each), count(min(batch.each, batch.end - first)) {}

    // Calls visit(strip, begin, end) for the tiles in each strip.
    template <typename Visit>
    __device__ void for_each_strip(const Batch& batch, Visit visit) const {
#pragma unroll 1
        for (int strip = batch.first_strip; strip <= batch.last_strip; ++strip) {
            const int begin = max(batch.tiling.first_in(strip) - first, 0);
            const int end = min(batch.tiling.end_of(strip) - first, count);
            if (begin < end) visit(strip, begin, end);
        }
    }

    int first;
    int count;
};

template <typename Multiply>
__device__ void use_tiles(Ring& ring, unsigned begin, unsigned end, Multiply multiply) {
#pragma unroll 1
    for (unsigned number = begin; number < end; ++number) {
        ring.filled[number % stages].await(number / stages);
        __syncwarp();  // the lanes leave the wait one by one, and the tensor cores need them together
        multiply(ring.stage[number % stages]);
        ring.used[number % stages].arrive();
    }
}

__device__ void multiply_rows(MatrixRef<const double> a, Ring& ring, int begin, int end, Sums* of_strip) {
    const int top = warp_top() + shift_of(a, threadIdx.x % 2);  // a lane's columns are all odd, or all even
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
#pragma unroll
    for (int v = 0; v < down * across; ++v) {
        for_each_entry<double>([&](int row, int right, int h, int e) {
            Sums& rows = of_strip[warp_top() / tile_cols + v / across];
            entry(rows, row, v % across * side + right) = sums[v / across][v % across].at[h][e];
        });
    }
}

// The tile's columns are presented in their own order, so a lane gets two neighbours of the result.
__device__ void multiply_columns(MatrixRef<const double> a, MatrixRef<const double> u, Ring& ring, int strip, int begin,
                                 int end) {
    Fragment<double> transposed[warp_rows / side][2];
#pragma unroll
    for (int v = 0; v < down * across; ++v) {
        for_each_entry<double>([&](int row, int right, int h, int e) {
            const int i = strip * strip_rows + warp_top() + v / 2 * side + right;
            const int j = v % 2 * 2 * side + row;
            transposed[v / 2][v % 2].at[h][e] = i < u.rows && j < u.cols ? u(i, j) : 0;
        });
    }
    const int column = threadIdx.x % warp_size / 4;
    const int top = warp_top() + threadIdx.x % 4 + shift_of(a, column);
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
                double& pair =
                    entry(stage.parts[warp_top() / warp_rows], left + threadIdx.x % 4 * 2, c * side + column);
                reinterpret_cast<double2&>(pair) = {sums[c / 2].at[c % 2][0], sums[c / 2].at[c % 2][1]};
            }
        }
    });
}

// Starts a copy, which reads nothing and writes zero if the entry is not wanted.
__device__ void request_entry(double& target, const double& source, bool wanted) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(Mbarrier::address_of(&target)), "l"(&source),
                 "r"(wanted ? 8 : 0)
                 : "memory");
}

// Each thread of the team arrives once, and so does each column. A shifted column is copied with one more entry at
// either end, which is never used.
__device__ void request_tile(MatrixRef<const double> a, MatrixRef<const double> u, Tiling tiling, int top, int left,
                             Stage& stage, Mbarrier& filled) {
    constexpr int spacing = team_threads / tile_cols;  // a warp issues bulk copies one by one, so all take a share
    const int thread = threadIdx.x % team_threads;
    const bool is_whole =
        top + strip_rows <= tiling.n && left + tile_cols <= tiling.n && left / strip_rows != top / strip_rows;
    if (const int column = thread / spacing; thread % spacing == 0) {
        const int shift = shift_of(a, column);
        const unsigned bytes = (strip_rows + 2 * shift) * sizeof(double);
        is_whole ? filled.fetch_once(stage.b[column], &a(top - shift, left + column), bytes) : filled.arrive();
    }
    if (!is_whole) {
#pragma unroll 4
        for (int column = 0; column < tile_cols; ++column) {
            const int j = left + column;
#pragma unroll
            for (int row = thread; row < strip_rows; row += team_threads) {
                const int i = top + row;
                const bool is_stored = tiling.lower ? j < i && i < tiling.n : i < j && j < tiling.n;
                request_entry(stage.b[column][row + shift_of(a, column)], a(i, j), is_stored);
            }
        }
    }
    const int i = thread % tile_cols;
#pragma unroll
    for (int part = 0; part < Sums::size / team_threads; ++part) {
        const int j = thread / tile_cols + part * spacing;
        request_entry(stage.u[i / side][j / side].part[0](i % side, j % side), u(left + i, j),
                      left + i < u.rows && j < u.cols);
    }
    filled.arrive_after_copies();
}

__device__ void add_parts(const Stage& stage, Sums& total) {
#pragma unroll
    for (int pair = 0; pair < Sums::size / 2; pair += team_threads) {
        const int own = pair + threadIdx.x % team_threads;
        const auto of = [&](int warp) { return reinterpret_cast<const double2*>(stage.parts[warp].at)[own]; };
        const double2 p[team_warps]{of(0), of(1), of(2), of(3)};
        reinterpret_cast<double2*>(total.at)[own] = {(p[0].x + p[1].x) + (p[2].x + p[3].x),
                                                     (p[0].y + p[1].y) + (p[2].y + p[3].y)};
    }
}

// A thread adds a stage's parts before it arrives for the stage's next tile, so they cannot be overwritten too soon.
__device__ void serve_ring(MatrixRef<const double> a, MatrixRef<const double> u, const Batch& batch, Run run,
                           Ring& ring) {
    const auto retire = [&](unsigned number) {
        ring.used[number % stages].await(number / stages);
        add_parts(ring.stage[number % stages], batch.column_sums[run.first - batch.begin + number]);
    };
    run.for_each_strip(batch, [&](int strip, unsigned begin, unsigned end) {
        const int first_place = run.first - batch.tiling.first_in(strip) + batch.tiling.left(strip);
#pragma unroll 1
        for (unsigned number = begin; number < end; ++number) {
            if (number >= stages) retire(number - stages);
            request_tile(a, u, batch.tiling, strip * strip_rows, (first_place + number) * tile_cols,
                         ring.stage[number % stages], ring.filled[number % stages]);
        }
    });
    for (int number = max(run.count - stages, 0); number < run.count; ++number) retire(number);
}

#endif

__global__ void __launch_bounds__(threads, 1)
    multiply_tiles([[maybe_unused]] const MatrixRef<const double> a, [[maybe_unused]] const MatrixRef<const double> u,
                   [[maybe_unused]] const Batch batch) {
#if __CUDA_ARCH__ >= 900
    extern __shared__ uint4 memory[];
    auto& ring = *reinterpret_cast<Ring*>(memory);
    const Run run(batch);
    if (threadIdx.x < stages) {
        ring.filled[threadIdx.x].set_up(team_threads + tile_cols);
        ring.used[threadIdx.x].set_up(2 * team_threads);
    }
    __syncthreads();  // the barriers are set up before any thread uses them
    await_earlier_kernels();

    if (threadIdx.x < team_threads) {
        run.for_each_strip(batch, [&](int strip, int begin, int end) {
            multiply_rows(a, ring, begin, end, batch.sums_of_rows(blockIdx.x, strip));
        });
    } else if (threadIdx.x < 2 * team_threads) {
        run.for_each_strip(batch,
                           [&](int strip, int begin, int end) { multiply_columns(a, u, ring, strip, begin, end); });
    } else {
        serve_ring(a, u, batch, run, ring);
    }
#endif
}

// A block has 16 rows of Y, and a thread one entry.
__global__ void __launch_bounds__(Sums::size)
    add_batch(const MatrixRef<const double> a, const MatrixRef<const double> u, const Batch batch,
              const MatrixRef<double> y) {
    const Tiling tiling = batch.tiling;
    const int place = blockIdx.x;
    const int own = place / square_tiles;
    const int begin = max(tiling.first_in(own), batch.begin) - batch.begin;
    const int end = min(tiling.end_of(own), batch.end) - batch.begin;
    const int i = place * tile_cols + threadIdx.x / (width * side) * side + threadIdx.x % side;
    const int j = threadIdx.x / side % width;
    await_earlier_kernels();
    if (i >= y.rows || j >= y.cols) return;

    double sum = batch.begin > 0 ? y(i, j) : a(i, i) * u(i, j);
    const int last_block = begin < end ? (end - 1) / batch.each : -1;
#pragma unroll 8
    for (int block = begin / batch.each; block <= last_block; ++block)
        sum += batch.sums_of_rows(block, own)[place % square_tiles].at[threadIdx.x];

    const int last_strip = tiling.lower ? batch.last_strip : min(own, batch.last_strip);
#pragma unroll 8
    for (int strip = tiling.lower ? max(own, batch.first_strip) : batch.first_strip; strip <= last_strip; ++strip) {
        const int tile = tiling.first_in(strip) + place - tiling.left(strip);
        sum += tile >= batch.begin && tile < batch.end ? batch.column_sums[tile - batch.begin].at[threadIdx.x] : 0;
    }
    y(i, j) = sum;
}

}  // namespace

bool prefers_one_pass(Index order) { return current_gpu().has_wide_fp64_mma && order >= 2304; }

void multiply_in_one_pass(device::Queue& queue, Part triangle, DeviceMatrix<const double> a,
                          DeviceMatrix<const double> u, DeviceMatrix<double> y) {
    const Tiling tiling{static_cast<int>(a.rows), triangle == Part::lower};
    const int tiles = tiling.end_of(tiling.strips() - 1);
    const int blocks = current_gpu().multiprocessors;

    // A batch of k tiles lies in at most sqrt(k / 6) + 2 strips, since no two strips are equally long.
    constexpr int room = tuning::queue_bytes / sizeof(Sums);
    const int of_rows = (blocks + static_cast<int>(std::sqrt(2 * room / square_tiles)) + 2) * square_tiles;
    const auto size = static_cast<int>(ceil_div(tiles, ceil_div(tiles, room - of_rows)));
    const Scratch scratch(queue, (of_rows + size) * sizeof(Sums));
    allow_shared_bytes(multiply_tiles, sizeof(Ring));
    for (int begin = 0; begin < tiles; begin += size) {
        const int end = std::min(begin + size, tiles);
        const Batch batch{.tiling = tiling,
                          .begin = begin,
                          .end = end,
                          .each = static_cast<int>(ceil_div(end - begin, blocks)),
                          .first_strip = tiling.strip_of(begin),
                          .last_strip = tiling.strip_of(end - 1),
                          .column_sums = scratch.data<Sums>() + of_rows,
                          .row_sums = scratch.data<Sums>()};
        launch(queue, {ceil_div(end - begin, batch.each), threads, 1, sizeof(Ring)}, multiply_tiles, to_kernel(a),
               to_kernel(u), batch);
        launch(queue, {tiling.across(), Sums::size}, add_batch, to_kernel(a), to_kernel(u), batch, to_kernel(y));
    }
}

}  // namespace tandem::kernels
