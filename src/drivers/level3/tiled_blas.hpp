// Level-3 BLAS on host matrices of any size, in tiles that pass through one piece of device memory.
#pragma once

#include <bit>
#include <deque>
#include <vector>

#include "core/steps.hpp"
#include "device/level3.hpp"
#include "device/triangular.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/level3/blend.hpp"
#include "drivers/level3/mirror.hpp"
#include "drivers/level3/problem.hpp"
#include "drivers/level3/tiling.hpp"
#include "transfer/copier.hpp"

namespace tandem {

// The block of A that is op(A)(rows, cols).
template <typename T, Space space>
Matrix<T, space> block_of(Op op, Matrix<T, space> a, Range rows, Range cols) {
    return op == Op::none ? a(rows, cols) : a(cols, rows);
}

template <Scalar T>
class TiledBlas {
public:
    // Takes all that the call will need: `wanted` elements on the device, or fewer if memory is short. The largest
    // matrix has `largest` elements.
    TiledBlas(Context& context, const TileLimits& limits, Index wanted, Index largest)
        : context_(context),
          limits_(limits),
          arena_(take_arena(context, limits, wanted)),
          copier_(context.copy_threads, context.workspace, context.timeline, copier_shape(context.resources, largest)) {
        context.workspace.seal();
    }
    TiledBlas(const TiledBlas&) = delete;
    TiledBlas& operator=(const TiledBlas&) = delete;
    ~TiledBlas() { context_.call.wrote_to_host_matrix = copier_.wrote_to_host(); }

    // The operands of later steps are sent while the device multiplies, and finished tiles are added to C on the host.
    void run(const Product<T>& p) {
        const ProductTiling tiling(limits_, p.c.rows, p.c.cols, p.depth(), p.term_count, arena_.size);
        const std::vector<Step> steps = steps_of(p, tiling);
        DeviceVector<T> free = arena_;
        Buffers a_buffers(free, tiling.a_slots());
        Buffers b_buffers(free, tiling.b_slots());
        Buffers c_buffers(free, tiling.c_slots());
        const auto a_of = [&](const Step& s) { return block_of(p.op_a, p.terms[s.term].a, s.a_rows, s.chunk); };
        const auto b_of = [&](const Step& s) { return block_of(p.op_b, p.terms[s.term].b, s.chunk, s.cols); };
        const HostCopy copy_of_a = p.of_a.triangle == Part::all ? HostCopy() : Mirror<T>{p.terms[0].a, p.of_a};
        const HostCopy copy_of_b = p.of_b.triangle == Part::all ? HostCopy() : Mirror<T>{p.terms[0].b, p.of_b};

        std::deque<PendingCopy> uploads;  // two for each step
        std::deque<PendingCopy> downloads;

        const auto send = [&](Index number) {
            if (number >= std::ssize(steps)) return;
            const Step& step = steps[number];
            uploads.push_back(step.brings_a ? fill(a_buffers, step.a_block, a_of(step), copy_of_a) : PendingCopy());
            uploads.push_back(fill(b_buffers, number, b_of(step), copy_of_b));
        };
        for (Index number = 0; number < tuning::level3_steps_ahead; ++number) send(number);

        for (Index number = 0; number < std::ssize(steps); ++number) {
            const Step& step = steps[number];
            send(number + tuning::level3_steps_ahead);
            wait_until_left(uploads, uploads.size() - 2);
            if (step.opens_tile) wait_until_left(downloads, c_buffers.count() - 1);

            const DeviceMatrix<T> tile = c_buffers.like(step.tile, p.c(step.rows, step.cols));
            const Range rows{step.rows.begin - step.a_rows.begin, step.rows.end - step.a_rows.begin};
            const auto a = block_of(p.op_a, a_buffers.like(step.a_block, a_of(step)), rows, {0, step.chunk.size()});
            {
                const Phase phase(context_, context_.bulk, "update");
                device::gemm(context_.bulk, p.op_a, p.op_b, p.terms[step.term].alpha, a,
                             b_buffers.like(number, b_of(step)), T(step.opens_tile ? 0 : 1), tile);
            }
            const device::Event done = context_.bulk.record();
            a_buffers.last_use(step.a_block) = b_buffers.last_use(number) = done;
            if (!step.closes_tile) continue;
            downloads.push_back(copier_.download(tile, as_operand(p.c), {step.rows, step.cols, p.part}, done,
                                                 Blend<T>{1, p.beta, p.hermitian}));
        }
        wait_until_left(downloads, 0);
    }

    // A triangle that is too large is halved, and the block beside its halves becomes a product.
    void run(const TriangularProduct<T>& p) {
        const bool left = p.side == Side::left;
        const Index order = p.a.rows;
        const PanelTiling tiling(limits_, order, left ? p.b.cols : p.b.rows, arena_.size);
        if (order <= limits_.height && tiling.elements() <= arena_.size) return pass_panels(p, tiling);

        // Of B's two parts, `source` contributes to both parts of the result, and `sink` only to its own.
        Range source{0, order / 2};
        Range sink{source.end, order};
        if (((p.triangle == Part::lower) == (p.op == Op::none)) != left) std::swap(source, sink);
        const auto part_of_b = [&](Range range) { return left ? p.b(range, p.b.all_cols()) : p.b.columns(range); };
        const auto run_half = [&](Range range, T alpha) {
            run({p.inverse, p.side, p.triangle, p.op, p.diagonal, alpha, p.a(range, range), part_of_b(range)});
        };
        const auto add_source_to_sink = [&](T alpha, T beta) {
            using Term = typename Product<T>::Term;
            const Term term = left ? Term{alpha, block_of(p.op, p.a, sink, source), part_of_b(source)}
                                   : Term{alpha, part_of_b(source), block_of(p.op, p.a, source, sink)};
            run(Product<T>{left ? p.op : Op::none, left ? Op::none : p.op, {term}, 1, beta, part_of_b(sink)});
        };
        if (p.inverse) {
            run_half(source, p.alpha);
            add_source_to_sink(-1, p.alpha);
            run_half(sink, 1);
        } else {
            run_half(sink, p.alpha);
            add_source_to_sink(p.alpha, 1);
            run_half(source, p.alpha);
        }
    }

private:
    using HostCopy = typename Copier<T>::HostCopy;

    // One gemm on the device: a chunk of one term, for one tile of C.
    struct Step {
        Range rows;
        Range cols;
        Range chunk;
        Range a_rows;  // of the block of op(A) that the device holds
        Index term;
        Index tile;     // tiles are numbered in their order,
        Index a_block;  // and so are the blocks of op(A)
        bool brings_a;
        bool opens_tile;
        bool closes_tile;
    };

    // Numbered blocks take the slots in turn.
    class Buffers {
    public:
        // Takes its memory off the front of `free`.
        Buffers(DeviceVector<T>& free, Slots slots)
            : memory_(as_column(free).packed(slots.each(), slots.count)), last_use_(slots.count) {
            free = free({slots.elements(), free.size});
        }

        Index count() const { return memory_.cols; }
        device::Event& last_use(Index block) { return last_use_[block % count()]; }

        DeviceMatrix<T> like(Index block, HostMatrix<const T> a) const {
            const DeviceMatrix<T> slot = as_column(memory_.column(block % count()));
            return slot.packed(Slots::padded(a.rows), a.cols).corner(a.rows, a.cols);
        }

    private:
        DeviceMatrix<T> memory_;  // a slot in each column
        std::vector<device::Event> last_use_;
    };

    // Sizes are powers of two, so that the pools can serve a run of shrinking updates.
    static auto copier_shape(const Resources& resources, Index largest) {
        return Copier<T>::for_blocks(resources, static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(largest))));
    }

    static DeviceVector<T> take_arena(Context& context, const TileLimits& limits, Index wanted) {
        const std::size_t ideal = std::max(std::bit_ceil(wanted * sizeof(T)), tuning::level3_smallest_tiles_bytes);
        const std::size_t least = std::min(ideal, limits.least_bytes);
        const std::size_t most = std::bit_floor(std::min(context.resources.gpu_memory, tuning::level3_most_bytes));
        for (std::size_t bytes = std::max(least, std::min(ideal, most));; bytes /= 2) {
            try {
                return context.workspace.device_vector<T>(static_cast<Index>(bytes / sizeof(T)));
            } catch (const Error& error) {
                if (error.code() != TANDEM_ERROR_DEVICE_MEMORY || bytes <= least) throw;
            }
        }
    }

    static std::vector<Step> steps_of(const Product<T>& p, const ProductTiling& tiling) {
        const std::vector<Range> chunks = blocks({0, p.depth()}, tiling.depth);
        const Index per_tile = p.term_count * std::ssize(chunks);
        std::vector<Step> steps;
        Index tile = 0;
        Index a_blocks = 0;
        for (const Range band : blocks(p.c.all_rows(), tiling.height)) {
            bool has_band = false;
            for (const Range cols : blocks(p.c.all_cols(), tiling.width)) {
                const Range rows = rows_within(p.part, band, cols);
                if (rows.empty()) continue;
                if (!has_band) a_blocks += per_tile;
                for (Index i = 0; i < per_tile; ++i) {
                    steps.push_back({rows, cols, chunks[i / p.term_count], tiling.keeps_band ? band : rows,
                                     i % p.term_count, tile, a_blocks - per_tile + i, !has_band, i == 0,
                                     i + 1 == per_tile});
                }
                has_band = tiling.keeps_band;
                ++tile;
            }
        }
        return steps;
    }

    static void wait_until_left(std::deque<PendingCopy>& copies, std::size_t count) {
        for (; copies.size() > count; copies.pop_front()) copies.front().wait();
    }

    static Tile whole(HostMatrix<const T> a, Part part = Part::all) { return {a.all_rows(), a.all_cols(), part}; }

    PendingCopy fill(Buffers& buffers, Index block, HostMatrix<const T> source, const HostCopy& copy = {}) {
        return copier_.upload(as_operand(source), whole(source), buffers.like(block, source), buffers.last_use(block),
                              copy);
    }

    // The device's trmm and its solve from the right read the diagonal.
    PendingCopy send_triangle(const TriangularProduct<T>& p, DeviceMatrix<T> a) {
        const auto stage = [unit = p.diagonal == Diagonal::unit](HostMatrix<const T> tile, HostMatrix<T> slot,
                                                                 Part part) {
            copy_on_host(tile, slot, part);
            for (Index i = 0; unit && part != Part::all && i < slot.cols; ++i) slot(i, i) = 1;
        };
        return copier_.upload(as_operand(p.a), whole(p.a, p.triangle), a, {}, stage);
    }

    // One panel arrives and one leaves while the device works on a third.
    void pass_panels(const TriangularProduct<T>& p, const PanelTiling& tiling) {
        const bool left = p.side == Side::left;
        const std::vector<Range> panels = blocks(left ? p.b.all_cols() : p.b.all_rows(), tiling.width);
        const auto home = [&](Index i) { return left ? p.b.columns(panels[i]) : p.b(panels[i], p.b.all_cols()); };
        const HostCopy scale = p.alpha == T{1} ? HostCopy() : Blend<T>{p.alpha};  // before a solve, which may overflow
        DeviceVector<T> free = arena_;
        const DeviceMatrix<T> a = Buffers(free, tiling.a_slots()).like(0, p.a);
        Buffers buffers(free, tiling.b_slots());
        std::deque<PendingCopy> uploads;
        std::deque<PendingCopy> downloads;

        uploads.push_back(send_triangle(p, a));
        uploads.push_back(fill(buffers, 0, home(0), p.inverse ? scale : HostCopy()));
        for (Index i = 0; i < std::ssize(panels); ++i) {
            const bool more = i + 1 < std::ssize(panels);
            if (more) {
                wait_until_left(downloads, buffers.count() - 2);
                uploads.push_back(fill(buffers, i + 1, home(i + 1), p.inverse ? scale : HostCopy()));
            }
            wait_until_left(uploads, more ? 1 : 0);
            const DeviceMatrix<T> panel = buffers.like(i, home(i));
            apply_triangle(p, a, panel);
            downloads.push_back(copier_.download(panel, as_operand(home(i)), whole(home(i)), context_.bulk.record(),
                                                 p.inverse ? HostCopy() : scale));
        }
        wait_until_left(downloads, 0);
    }

    void apply_triangle(const TriangularProduct<T>& p, DeviceMatrix<const T> a, DeviceMatrix<T> panel) {
        device::Queue& queue = context_.bulk;
        const Phase phase(context_, queue, "update");
        if (!p.inverse) return device::trmm(queue, p.side, p.triangle, p.op, a, panel);
        if (p.side == Side::right) return device::trsm_from_right(queue, p.triangle, p.op, a, panel);
        device::trsm(queue, p.triangle, p.op, p.diagonal, a, panel);
    }

    Context& context_;
    TileLimits limits_;
    DeviceVector<T> arena_;
    Copier<T> copier_;
};

}  // namespace tandem
