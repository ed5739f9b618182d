// A Schur factorization on the device, A = Z T Z^H, and the similarities that work on it.
#pragma once

#include <array>
#include <complex>

#include "device/nonsymmetric.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/nonsymmetric/window/window.hpp"

namespace tandem::nonsymmetric {

template <Scalar T>
struct SchurForm {
    DeviceMatrix<T> t;  // a Hessenberg matrix at first
    DeviceMatrix<T> z;  // has T's columns, and no rows if it is not wanted
    bool is_whole;      // otherwise only the blocks on T's diagonal are kept right, which gives the eigenvalues

    // Of the rows and columns `changed`, outside the square `block` that holds them.
    device::Surroundings<T> around(Range block, Range changed) const {
        return {t({0, is_whole ? block.begin : 0}, changed), t(changed, {is_whole ? block.end : t.cols, t.cols}),
                z.columns(changed)};
    }
};

// Buffers in turn, which the urgent queue fills and the bulk queue reads later.
template <Scalar T, std::size_t count>
class BufferRing {
public:
    BufferRing(Context& context, Index size) : context_(context) {
        for (Slot& slot : slots_) slot.buffer = context.workspace.device_vector<T>(size);
    }

    // The bulk queue has all its work on the last buffer by now.
    DeviceVector<T> next() {
        slots_[current_].is_read = context_.bulk.record();
        current_ = (current_ + 1) % count;
        context_.urgent.wait_for(slots_[current_].is_read);
        return slots_[current_].buffer;
    }

private:
    struct Slot {
        DeviceVector<T> buffer;
        device::Event is_read;
    };

    Context& context_;
    std::array<Slot, count> slots_;
    std::size_t current_ = 0;
};

// Brings a window on T's diagonal to the CPU, and takes the similarity that is made there back to T and Z.
template <Scalar T>
class Windows {
public:
    Windows(Context& context, Index n, Index widest)
        : context_(context),
          ld_(round_up(widest, 2 * line) + line),
          t_(context.workspace.pinned_matrix<T>(ld_, widest + 1)),
          v_(context.workspace.pinned_matrix<T>(ld_, widest)),
          on_device_(context, widest * widest),
          urgent_products_(context.workspace.device_matrix<T>(n, widest)),
          bulk_products_(context.workspace.device_matrix<T>(n, widest)) {}

    // Waits for the urgent queue. V is the identity.
    Window<T> fetch(const SchurForm<T>& form, Range rows) {
        rows_ = rows;
        device::download(context_.urgent, form.t(rows, with_spike()), on_host());
        context_.urgent.synchronize();
        if (rows.begin == 0) spike() = 0;
        const Window<T> window{t_({0, rows.size()}, {1, rows.size() + 1}), v_.corner(rows.size(), rows.size())};
        for (Index j = 0; j < rows.size(); ++j) {
            std::fill_n(&window.v(0, j), rows.size(), T{0});
            window.v(j, j) = 1;
        }
        return window;
    }

    // The entry to the left of the window's first row. It goes back with the window.
    T& spike() const { return t_(0, 0); }

    // The urgent queue gets the work within `block`, a square that holds the window, and the bulk queue the rest.
    void commit(const SchurForm<T>& form, Range block) {
        const DeviceMatrix<T> v = as_column(on_device_.next()).packed(rows_.size(), rows_.size());
        device::upload(context_.urgent, v_.corner(v.rows, v.cols), v);
        device::upload(context_.urgent, on_host(), form.t(rows_, with_spike()));
        apply(context_.urgent, v, urgent_products_,
              {form.t({block.begin, rows_.begin}, rows_), form.t(rows_, {rows_.end, block.end}), {}});
        context_.bulk.wait_for(context_.urgent);
        apply(context_.bulk, v, bulk_products_, form.around(block, rows_));
    }

private:
    // Columns are an odd number of cache lines apart, so that a row's entries do not crowd into a few of the cache's
    // sets.
    static constexpr Index line = tuning::host_cache_line_bytes / Index{sizeof(T)};

    // Several windows may follow a sweep, and none should wait until the bulk queue has applied it.
    static constexpr std::size_t windows_ahead = 8;

    Range with_spike() const { return {std::max<Index>(rows_.begin - 1, 0), rows_.end}; }
    HostMatrix<T> on_host() const { return t_({0, rows_.size()}, {rows_.begin == 0 ? 1 : 0, rows_.size() + 1}); }

    static void apply(device::Queue& queue, DeviceMatrix<const T> v, DeviceMatrix<T> room,
                      const device::Surroundings<T>& targets) {
        for (const DeviceMatrix<T> rows : {targets.above, targets.z}) {
            if (rows.empty()) continue;
            device::gemm(queue, Op::none, Op::none, 1, rows, v, 0, room.corner(rows.rows, v.cols));
            device::copy(queue, Op::none, room.corner(rows.rows, v.cols), rows);
        }
        if (targets.beyond.empty()) return;
        const DeviceMatrix<T> product = room.packed(v.rows, targets.beyond.cols);
        device::gemm(queue, Op::adjoint, Op::none, 1, v, targets.beyond, 0, product);
        device::copy(queue, Op::none, product, targets.beyond);
    }

    Context& context_;
    Index ld_;
    HostMatrix<T> t_;  // behind a column for the spike
    HostMatrix<T> v_;
    BufferRing<T, windows_ahead> on_device_;
    DeviceMatrix<T> urgent_products_;
    DeviceMatrix<T> bulk_products_;
    Range rows_;
};

// The three middle diagonals of a Schur form, on the CPU.
template <Scalar T>
class Diagonals {
public:
    Diagonals(Context& context, Index n)
        : queue_(context.urgent),
          gathered_(as_column(context.workspace.device_vector<T>(3 * n)).packed(3, n)),
          entries_(context.workspace.pinned_matrix<T>(3, n)) {}

    // Waits for the urgent queue.
    void fetch(DeviceMatrixIn<T> t) const {
        const Range first{0, t.rows - 1};
        const Range second{1, t.rows};
        device::clear(queue_, gathered_);
        device::copy(queue_, Op::none, as_row(t(first, second).diagonal()), gathered_({0, 1}, second));
        device::copy(queue_, Op::none, as_row(t.diagonal()), gathered_({1, 2}, t.all_cols()));
        device::copy(queue_, Op::none, as_row(t(second, first).diagonal()), gathered_({2, 3}, second));
        device::download(queue_, as_column(flat(gathered_)), as_column(flat(entries_)));
        queue_.synchronize();
    }

    Index size() const { return entries_.cols; }

    // Whether rows i - 1 and i are a 2 x 2 block, and whether that block's upper entry has underflowed.
    bool ends_pair(Index i) const { return !is_complex<T> && i < size() && entries_(2, i) != T{0}; }
    bool ends_lower_triangle(Index i) const { return ends_pair(i) && entries_(0, i) == T{0}; }

    // Of a pair, the one with the positive imaginary part comes first.
    std::complex<Real<T>> eigenvalue(Index i) const {
        const auto imaginary = [&](Index end) {
            return std::sqrt(std::abs(entries_(0, end))) * std::sqrt(std::abs(entries_(2, end)));
        };
        if (ends_pair(i)) return {std::real(entries_(1, i)), -imaginary(i)};
        if (ends_pair(i + 1)) return {std::real(entries_(1, i)), imaginary(i + 1)};
        return entries_(1, i);
    }

private:
    template <Space space>
    static Vector<T, space> flat(Matrix<T, space> a) {
        return {a.data, a.rows * a.cols};
    }

    device::Queue& queue_;
    DeviceMatrix<T> gathered_;
    HostMatrix<T> entries_;  // column i has T(i - 1, i), T(i, i) and T(i, i - 1)
};

// Divides T by the factor that it was scaled with, and fetches its diagonals. A tiny matrix's 2 x 2 block may then lose
// its upper entry, and must be turned round.
template <Scalar T>
void restore_scale(Context& context, Windows<T>& windows, const Diagonals<T>& diagonals, const SchurForm<T>& form,
                   Real<T> factor, Index unconverged) {
    rescale(context.urgent, 1 / factor, form.t);
    diagonals.fetch(form.t);
    if (factor <= 1) return;
    for (Index i = unconverged + 1; i < form.t.rows; ++i) {
        if (!diagonals.ends_lower_triangle(i)) continue;
        standardize_pair(windows.fetch(form, {i - 1, i + 1}));
        windows.commit(form, form.t.all_rows());
        context.urgent.wait_for(context.bulk);
    }
    diagonals.fetch(form.t);
}

}  // namespace tandem::nonsymmetric
