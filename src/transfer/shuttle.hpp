// Moves blocks between any column-major host matrix and any device buffer, in the background, through one pinned ring.
//
// Unlike a Mover it is tied to no matrix, and its downloads can add to what the host holds. So the C of a product never
// goes up, which halves the traffic of a low-rank update.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "core/tuning.hpp"
#include "device/copy.hpp"
#include "transfer/crew.hpp"
#include "transfer/tiles.hpp"
#include "transfer/timeline.hpp"
#include "transfer/workspace.hpp"

namespace tandem {

// The elements of a host block that may be touched: all, or those on one side of a diagonal.
struct Outline {
    Part part = Part::all;
    Index diagonal_row = 0;  // in the block's first column; it may lie outside the block

    // Those of `rows` that hold such an element in one of `cols`.
    Range clip(Range rows, Range cols) const {
        if (part == Part::lower) rows.begin = std::max(rows.begin, diagonal_row + cols.begin);
        if (part == Part::upper) rows.end = std::min(rows.end, diagonal_row + cols.end);
        return rows;
    }
};

// What a download does: target = fresh * source + old * target. With old = 0 the target is not read.
template <Scalar T>
struct Merge {
    T fresh = 1;
    T old = 0;
    bool real_diagonal = false;

    void apply(const T* source, T* target, Index size) const {
        if (std::imag(fresh) != 0 || std::imag(old) != 0) return combine(fresh, source, old, target, size);
        combine(std::real(fresh), reinterpret_cast<const Real<T>*>(source), std::real(old),
                reinterpret_cast<Real<T>*>(target), is_complex<T> ? 2 * size : size);
    }

private:
    template <Scalar U>
    static void combine(U x_weight, const U* __restrict x, U y_weight, U* __restrict y, Index size) {
        if (y_weight == U{0}) {
            for (Index i = 0; i < size; ++i) y[i] = x_weight * x[i];
        } else {
            for (Index i = 0; i < size; ++i) y[i] = x_weight * x[i] + y_weight * y[i];
        }
    }
};

// It must outlive its tickets. The lanes take the jobs in order, so one that waits for an event holds up the later
// ones.
template <Scalar T>
class Shuttle {
public:
    // Takes all the memory and threads that it will need, for matrices of up to `largest` elements.
    Shuttle(Crew& crew, Workspace& workspace, Timeline& timeline, const Plan& plan, Index largest)
        : crew_(crew), timeline_(timeline) {
        const Index slot_size = std::min(largest, plan.slot_bytes / Index{sizeof(T)});
        lanes_ = std::min(plan.copy_threads, ceil_div(largest, slot_size));
        ring_ = workspace.pinned_matrix<T>(slot_size, 2 * lanes_);
        crew_.hire(lanes_);
    }

    // Begins after `free`. The target's elements outside the outline mean nothing afterwards. A unit diagonal is not
    // read, and arrives as ones.
    [[nodiscard]] Ticket upload(HostMatrix<const T> source, DeviceMatrix<T> target, const device::Event& free = {},
                                Outline outline = {}, Diagonal diagonal = Diagonal::stored) {
        return start("upload", target, outline, free, [=, this](Batch& batch, Index lane, device::Queue& queue) {
            std::array<device::Event, 2> slot_free;
            for (Index turn = 0; const Tile* piece = batch.claim(); turn = 1 - turn) {
                slot_free[turn].synchronize();
                pack(source, *piece, outline, diagonal, slot(lane, turn, *piece));
                device::upload(queue, slot(lane, turn, *piece), target(piece->rows, piece->cols));
                slot_free[turn] = queue.record();
            }
        });
    }

    [[nodiscard]] Ticket download(DeviceMatrix<const T> source, HostMatrix<T> target, const device::Event& ready,
                                  Merge<T> merge, Outline outline = {}) {
        return start("download", source, outline, ready, [=, this](Batch& batch, Index lane, device::Queue& queue) {
            const auto fetch = [&](Index turn) {
                const Tile* piece = batch.claim();
                if (piece == nullptr) return std::pair(piece, device::Event());
                device::download(queue, source(piece->rows, piece->cols), slot(lane, turn, *piece));
                return std::pair(piece, queue.record());
            };
            auto next = fetch(0);
            for (Index turn = 0; next.first != nullptr; turn = 1 - turn) {
                const auto [piece, arrived] = std::exchange(next, fetch(1 - turn));
                arrived.synchronize();
                wrote_to_host_ = true;
                unpack(slot(lane, turn, *piece), *piece, outline, merge, target);
            }
        });
    }

    // Whether a download has begun to change host memory.
    bool wrote_to_host() const { return wrote_to_host_; }

private:
    struct Batch {
        std::vector<Tile> pieces;
        std::mutex gate;  // CUDA waits by spinning, and one thread is enough for that
        std::atomic<std::size_t> claimed = 0;

        const Tile* claim() {
            const std::size_t next = claimed++;
            return next < pieces.size() ? &pieces[next] : nullptr;
        }
    };

    template <typename Task>
    Ticket start(const char* phase, DeviceMatrix<const T> block, Outline outline, const device::Event& after,
                 const Task& task) {
        const auto batch = std::make_shared<Batch>();
        append_tiles(batch->pieces, block.all_rows(), block.all_cols(), ring_.rows);
        for (Tile& piece : batch->pieces) piece.rows = outline.clip(piece.rows, piece.cols);
        std::erase_if(batch->pieces, [](const Tile& piece) { return piece.rows.empty(); });
        return crew_.start(lanes_, [=, this](Index lane, device::Queue& queue) {
            if (batch->claimed >= batch->pieces.size()) return;
            {
                const std::lock_guard lock(batch->gate);
                after.synchronize();
            }
            const Timeline::Span span(timeline_, phase);
            task(*batch, lane, queue);
            queue.synchronize();  // within the span
        });
    }

    HostMatrix<T> slot(Index lane, Index turn, const Tile& piece) const {
        return as_column(ring_.column(2 * lane + turn)).packed(piece.rows.size(), piece.cols.size());
    }

    static void pack(HostMatrix<const T> source, const Tile& piece, Outline outline, Diagonal diagonal,
                     HostMatrix<T> slot) {
        for (Index j = piece.cols.begin; j < piece.cols.end; ++j) {
            const auto place = [&](Index i) { return &slot(i - piece.rows.begin, j - piece.cols.begin); };
            Range rows = outline.clip(piece.rows, {j, j + 1});
            if (const Index i = outline.diagonal_row + j;
                diagonal == Diagonal::unit && i >= rows.begin && i < rows.end) {
                *place(i) = 1;
                rows = outline.part == Part::lower ? Range{i + 1, rows.end} : Range{rows.begin, i};
            }
            if (!rows.empty()) std::copy_n(&source(rows.begin, j), rows.size(), place(rows.begin));
        }
    }

    static void unpack(HostMatrix<T> slot, const Tile& piece, Outline outline, Merge<T> merge, HostMatrix<T> target) {
        for (Index j = piece.cols.begin; j < piece.cols.end; ++j) {
            const Range rows = outline.clip(piece.rows, {j, j + 1});
            if (rows.empty()) continue;
            merge.apply(&slot(rows.begin - piece.rows.begin, j - piece.cols.begin), &target(rows.begin, j),
                        rows.size());
            const Index i = outline.diagonal_row + j;
            if (merge.real_diagonal && i >= rows.begin && i < rows.end) target(i, j) = std::real(target(i, j));
        }
    }

    Crew& crew_;
    Timeline& timeline_;
    Index lanes_;
    HostMatrix<T> ring_;  // two slots for each lane, one in each column
    std::atomic<bool> wrote_to_host_ = false;
};

}  // namespace tandem
