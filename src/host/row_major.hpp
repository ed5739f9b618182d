// What the host path needs to work on a matrix of either layout in place.
#pragma once

#include <algorithm>
#include <utility>

#include "core/operand.hpp"
#include "core/steps.hpp"
#include "core/tuning.hpp"
#include "host/calls.hpp"
#include "host/scratch.hpp"

namespace tandem::host {

// Square tiles of this side keep both directions of a transposition in the cache.
inline constexpr Index transposition_tile = 32;

// Within the named part of the target.
template <Scalar T>
void transpose(HostMatrixIn<T> source, HostMatrix<T> target, Part part = Part::all) {
    for (Index top = 0; top < target.rows; top += transposition_tile) {
        const Index bottom = std::min(top + transposition_tile, target.rows);
        for (Index j = 0; j < target.cols; ++j) {
            const Range rows{part == Part::lower ? std::max(top, j) : top,
                             part == Part::upper ? std::min(bottom, j + 1) : bottom};
            for (Index i = rows.begin; i < rows.end; ++i) target(i, j) = source(j, i);
        }
    }
}

template <Scalar T>
void transpose_square(HostMatrix<T> a) {
    for (Index top = 0; top < a.rows; top += transposition_tile) {
        for (Index j = top; j < a.cols; ++j) {
            for (Index i = top; i < std::min(top + transposition_tile, j); ++i) std::swap(a(i, j), a(j, i));
        }
    }
}

// The triangle of a.storage() that holds the named one of A.
template <typename T>
Part stored_triangle(Part triangle, Operand<T> a) {
    return a.row_major() ? mirrored(triangle) : triangle;
}

// Between host matrices of any layouts, within the named part.
template <Scalar T>
void copy(OperandIn<T> source, Operand<T> target, Part part = Part::all) {
    const HostMatrix<const T> from = source.storage();
    const HostMatrix<T> to = target.storage();
    part = stored_triangle(part, target);
    if (source.layout != target.layout) return transpose(from, to, part);
    for (Index j = 0; j < to.cols; ++j) {
        const Range rows{part == Part::lower ? j : 0, part == Part::upper ? j + 1 : to.rows};
        std::copy_n(&from(rows.begin, j), rows.size(), &to(rows.begin, j));
    }
}

// Such a matrix is quicker to copy whole than to work on in place.
template <typename T>
bool is_small_and_row_major(Operand<T> a) {
    return a.row_major() && a.rows * a.cols * Index{sizeof(T)} <= tuning::small_row_major_bytes;
}

// The width of the panels that are copied from a larger one.
template <typename T>
Index panel_width(Operand<T> a) {
    return std::min({tuning::host_block, a.rows, ceil_div(a.cols, tuning::least_row_major_panels)});
}

// Room for a column-major copy of a row-major block.
template <Scalar T>
class Buffer {
public:
    Buffer(Index rows, Index cols) : memory_(rows * cols) {}
    explicit Buffer(Operand<T> whole) : Buffer(whole.rows, whole.cols) {}

    // Runs `work` on a copy of the block, copies the result back, and returns info.
    template <typename Work>
    int through(Operand<T> block, Work work) const {
        const Operand<T> copy{memory_.data, block.rows, block.cols, std::max<Index>(block.rows, 1)};
        transpose(block.storage(), copy.storage());
        const int info = work(copy);
        transpose(copy.storage(), block.storage());
        return info;
    }

private:
    Scratch<T> memory_;
};

// A matrix is always copied for a routine that would write where it should not, even if only for a while.
enum class Copied { if_row_major, always };

// A caller's matrix for a host routine that knows only columns: itself, or a copy if it is row-major.
template <typename T>
class ColumnMajor {
    using Element = std::remove_const_t<T>;

public:
    explicit ColumnMajor(Operand<T> a, Part read = Part::all, Copied copied = Copied::if_row_major)
        : a_(a),
          is_copied_(a.row_major() || copied == Copied::always),
          memory_(is_copied_ ? a.rows * (a.cols + 1) : 0) {  // OpenBLAS's complex gemv reads past a row's end
        if (is_copied_) copy<Element>(a, in_memory(), read);
    }

    Operand<T> operand() const { return is_copied_ ? Operand<T>(in_memory()) : a_; }
    T* data() const { return operand().data; }
    Index ld() const { return operand().ld; }

    // Hands a part of the first columns back to the caller.
    void write_back(Part part = Part::all, Index cols = std::numeric_limits<Index>::max()) const {
        const Range rows{0, a_.rows};
        const Range first{0, std::min(cols, a_.cols)};
        if (is_copied_) copy<T>(in_memory()(rows, first), a_(rows, first), part);
    }

private:
    Operand<Element> in_memory() const { return {memory_.data, a_.rows, a_.cols, std::max<Index>(a_.rows, 1)}; }

    Operand<T> a_;
    bool is_copied_;
    Scratch<Element> memory_;
};

// B = op(A)^-1 B. Transposed, that is B^T op(A^T)^-1.
template <Scalar T>
void solve_triangular(const Lapack& lapack, Part triangle, Op op, Diagonal diagonal, OperandIn<T> a, Operand<T> b) {
    if (a.row_major()) return trsm(lapack, Side::right, mirrored(triangle), op, diagonal, a.storage(), b.storage());
    trsm(lapack, Side::left, triangle, op, diagonal, a.storage(), b.storage());
}

}  // namespace tandem::host
