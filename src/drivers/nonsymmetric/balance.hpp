// Balancing, B = D^-1 P^T A P D (Parlett and Reinsch, 1969), with the norms of LAPACK 3.5, which count the diagonal
// (James, Langou and Lowery, 2014).
//
// Each factor depends on all those before it. So for a block of lines the GPU sums what lies outside their square, and
// the CPU goes through the square in LAPACK's order. A itself changes once, at the end.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/steps.hpp"
#include "device/nonsymmetric/views.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/plan.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/nonsymmetric/isolation.hpp"

namespace tandem::nonsymmetric {

// The values are LAPACK's letters.
enum class Balance : char { none = 'N', permute = 'P', scale = 'S', both = 'B' };

template <Scalar T>
class Balancing {
    using R = Real<T>;
    using Squares = kernels::nonsymmetric::SumOfSquares<R>;
    using Exponent = device::Exponent;

public:
    Balancing(Context& context, BlockPlan plan, Balance job, Index n)
        : context_(context),
          queue_(context.urgent),
          block_(plan.block),
          permutes_(job == Balance::permute || job == Balance::both),
          scales_(job == Balance::scale || job == Balance::both),
          active_{0, n},
          isolation_(n),
          pattern_(context, permutes_ ? ceil_div(n, device::pattern_word_bits) : 0, n),
          swaps_(context, n, 1),
          exponents_(context, n, 1),
          sums_(context, 2 * block_, tuning::balance_partial_sums),
          square_(context.workspace.pinned_matrix<T>(block_, block_)) {
        std::fill_n(exponents_.on_host.data, n, 0);
    }

    // A is finite, and has this largest entry.
    void balance(DeviceMatrix<T> a, R largest) {
        const Phase phase(context_, queue_, "balance");
        device::upload(queue_, exponents_.on_host, exponents_.on_device);
        if (permutes_) permute(a);
        if (scales_ && active_.size() > 1) scale(a, largest);
    }

    // Outside these rows and columns, B is upper triangular.
    Range active() const { return active_; }

    DeviceVector<const Exponent> exponents() const { return exponents_.on_device.column(0); }

    // X = P X
    void undo_permutation(DeviceMatrix<T> x) const {
        swap_rows(x, {0, active_.begin}, device::Direction::backward);
        swap_rows(x, {active_.end, x.rows}, device::Direction::forward);
    }

    // LAPACK's `scale`: D within the active rows, and the swaps outside them.
    void describe(HostVector<R> scale) const {
        for (Index i = 0; i < scale.size; ++i) {
            const bool is_active = i >= active_.begin && i < active_.end;
            scale[i] = is_active ? std::ldexp(R{1}, exponents_.on_host(i, 0)) : static_cast<R>(swaps_.on_host(i, 0));
        }
    }

private:
    template <typename Entry>
    struct Mirrored {
        Mirrored(Context& context, Index rows, Index cols)
            : on_device{context.workspace.device_vector<Entry>(rows * cols).data, rows, cols, std::max<Index>(rows, 1)},
              on_host(context.workspace.pinned_matrix<Entry>(rows, cols)) {}

        DeviceMatrix<Entry> on_device;
        HostMatrix<Entry> on_host;
    };

    void swap_rows(DeviceMatrix<T> a, Range rows, device::Direction direction) const {
        if (!rows.empty()) device::swap_rows(queue_, a, rows.begin, swaps_.on_device.column(0)(rows), direction);
    }

    void permute(DeviceMatrix<T> a) {
        device::mark_nonzeros<T>(queue_, a, pattern_.on_device);
        device::download(queue_, pattern_.on_device, pattern_.on_host);
        queue_.synchronize();
        std::iota(swaps_.on_host.data, swaps_.on_host.data + a.rows, 1);
        active_ = isolation_.find(pattern_.on_host, swaps_.on_host.column(0));
        if (active_.size() == a.rows) return;
        device::upload(queue_, swaps_.on_host, swaps_.on_device);
        for (int side = 0; side < 2; ++side) {  // the columns are swapped as the transpose's rows
            swap_rows(a, {active_.end, a.rows}, device::Direction::backward);
            swap_rows(a, {0, active_.begin}, device::Direction::forward);
            device::transpose_in_place(queue_, a);
        }
    }

    // The vectors grow by D itself, and so do any entries beside the active square.
    int greatest_exponent(Index n, R largest) const {
        const int used = active_.size() < n && largest > 1 ? std::ilogb(largest) : 0;
        return std::max(safe_for_sums<R>.most - used, 0);
    }

    void scale(DeviceMatrix<T> a, R largest) {
        const int limit = greatest_exponent(a.rows, largest);
        bool any_change = false;
        for (bool changed = true; changed; any_change |= changed) {
            changed = false;
            for (const Range lines : blocks({0, active_.size()}, block_))
                changed |= scale_lines(a(active_, active_), lines, limit);
        }
        if (any_change) device::scale_similarly(queue_, exponents(), a);
    }

    // Returns whether a factor has changed.
    bool scale_lines(DeviceMatrix<T> a, Range lines, int limit) {
        const Index count = lines.size();
        const HostVector<Exponent> on_host = exponents_.on_host.column(0)(active_)(lines);
        const DeviceVector<Exponent> on_device = exponents_.on_device.column(0)(active_);
        const DeviceMatrix<Squares> sums = sums_.on_device.packed(2 * count, sums_.on_device.cols);
        const HostMatrix<Squares> outside = sums_.on_host.packed(sums.rows, sums.cols);
        const HostMatrix<T> square = square_.packed(count, count);
        device::sum_lines<T>(queue_, a, on_device, lines, sums);
        device::download(queue_, sums, outside);
        device::download(queue_, a(lines, lines), square);
        queue_.synchronize();

        bool changed = false;
        const auto entries = kernels::nonsymmetric::plain(square);
        for (Index i = 0; i < count; ++i) {
            Squares row{};
            Squares column{};
            for (Index part = 0; part < outside.cols; ++part) {
                row = row + outside(i, part);
                column = column + outside(count + i, part);
            }
            for (Index k = 0; k < count; ++k) {
                using kernels::nonsymmetric::times_two_to;
                row = row + Squares::of(times_two_to(entries(i, k), on_host[k] - on_host[i]));
                column = column + Squares::of(times_two_to(entries(k, i), on_host[i] - on_host[k]));
            }
            const int step = step_for(column.root(), row.root(), {-limit - on_host[i], limit - on_host[i]});
            on_host[i] += step;
            changed |= step != 0;
        }
        if (changed) device::upload(queue_, on_host, on_device(lines));
        return changed;
    }

    // The exponent that brings the norms of a column and its row within a factor of 2, if that gains enough.
    static int step_for(R column, R row, Exponents allowed) {
        constexpr R least = kernels::nonsymmetric::least_divisor<R>;
        if (column == 0 || row == 0 || !std::isfinite(column + row)) return 0;
        const R before = column + row;
        int step = 0;
        for (; column < row / 2 && step < allowed.most && row > 4 * least; ++step) column *= 2, row /= 2;
        for (; column / 2 >= row && step > allowed.least && column > 4 * least; --step) column /= 2, row *= 2;
        return column + row < tuning::least_balancing_gain * before ? step : 0;
    }

    Context& context_;
    device::Queue& queue_;
    Index block_;
    bool permutes_;
    bool scales_;
    Range active_;
    Isolation isolation_;
    Mirrored<device::PatternWord> pattern_;
    Mirrored<Pivot> swaps_;
    Mirrored<Exponent> exponents_;
    Mirrored<Squares> sums_;
    HostMatrix<T> square_;
};

}  // namespace tandem::nonsymmetric
