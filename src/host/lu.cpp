#include <pthread.h>

#include <algorithm>

#include "core/tuning.hpp"
#include "host/path.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host::path {
namespace {

// getrf where this thread's stack is safe for it, else getrf2.
const Symbol& lu_routine() {
    static thread_local const bool roomy = [] {
        pthread_attr_t attributes;
        std::size_t bytes = 0;
        if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
        pthread_attr_getstacksize(&attributes, &bytes);
        pthread_attr_destroy(&attributes);
        return bytes >= tuning::getrf_stack_bytes;
    }();
    return roomy ? symbols::getrf : symbols::getrf2;
}

template <Scalar T>
void swap_row_major_rows(Operand<T> a, Index i, Index k) {
    if (i != k) std::swap_ranges(a.data + i * a.ld, a.data + i * a.ld + a.cols, a.data + k * a.ld);
}

// Recursive LU. Rows are contiguous here, so each swap is carried across the whole matrix at once.
template <Scalar T>
class RowMajorLu {
public:
    RowMajorLu(const Lapack& lapack, Operand<T> a, Pivot* pivots)
        : lapack_(lapack),
          a_(a),
          pivots_(pivots),
          leaf_(panel_width(a)),
          buffer_(a.rows, leaf_),
          getrf2_(lapack.routine<T>(symbols::getrf2)),
          room_(getrf2_, leaf_) {}

    int run() {
        const Range square{0, std::min(a_.rows, a_.cols)};
        factor(square);
        eliminate(square, {square.end, a_.cols});
        return info_;
    }

private:
    void factor(Range cols) {
        if (cols.size() <= leaf_) return factor_leaf(cols);
        const auto [left, right] = halves(cols, leaf_);
        factor(left);
        eliminate(left, right);
        factor(right);
    }

    void factor_leaf(Range cols) {
        const int zero = buffer_.through(a_({cols.begin, a_.rows}, cols), [&](Operand<T> leaf) {
            return host::getrf(getrf2_, leaf.storage(), pivots_ + cols.begin, room_);
        });
        if (info_ == 0 && zero > 0) info_ = zero + static_cast<int>(cols.begin);
        for (Index i = cols.begin; i < cols.end; ++i) {
            pivots_[i] = static_cast<Pivot>(std::clamp(pivots_[i] + cols.begin, i + 1, a_.rows));  // NaN misleads some
            for (const Range beside : {Range{0, cols.begin}, Range{cols.end, a_.cols}}) {
                swap_row_major_rows(a_({0, a_.rows}, beside), i, pivots_[i] - 1);
            }
        }
    }

    void eliminate(Range panel, Range cols) {
        const Range below{panel.end, a_.rows};
        solve_triangular(lapack_, Part::lower, Op::none, Diagonal::unit, a_(panel, panel), a_(panel, cols));
        subtract_product(lapack_, a_(panel, cols).storage(), a_(below, panel).storage(), a_(below, cols).storage());
    }

    const Lapack& lapack_;
    Operand<T> a_;
    Pivot* pivots_;
    Index leaf_;
    Buffer<T> buffer_;
    Routine getrf2_;
    IntegerRoom room_;
    int info_ = 0;
};

// Keeps a square matrix column-major for a while. A row-major one is transposed back even if memory has run out.
template <Scalar T>
class ByColumns {
public:
    explicit ByColumns(Operand<T> a) : a_(a) { transpose(); }
    ByColumns(const ByColumns&) = delete;
    ByColumns& operator=(const ByColumns&) = delete;
    ~ByColumns() { transpose(); }

private:
    void transpose() const {
        if (a_.row_major()) transpose_square(a_.storage());
    }

    Operand<T> a_;
};

}  // namespace

template <Scalar T>
int getrf(const Lapack& lapack, Operand<T> a, Pivot* pivots) {
    if (is_small_and_row_major(a))
        return Buffer(a).through(a, [&](Operand<T> copy) { return getrf(lapack, copy, pivots); });
    if (a.row_major()) return RowMajorLu<T>(lapack, a, pivots).run();
    const Routine routine = lapack.routine<T>(lu_routine());
    IntegerRoom room(routine, std::min(a.rows, a.cols));
    return host::getrf(routine, a.storage(), pivots, room);
}

template <Scalar T>
int getrs(const Lapack& lapack, Op op, OperandIn<T> a, const Pivot* pivots, Operand<T> b) {
    if (!a.row_major()) {
        const Routine routine = lapack.routine<T>(symbols::getrs);
        routine.for_info(op, a.rows, b.cols, a.data, a.ld, IntegerRoom(routine, a.rows).holding(pivots), b.data, b.ld);
    } else if (op == Op::none) {
        for (Index i = 0; i < a.rows; ++i) swap_row_major_rows(b, i, pivots[i] - 1);
        solve_triangular(lapack, Part::lower, op, Diagonal::unit, a, b);
        solve_triangular(lapack, Part::upper, op, Diagonal::stored, a, b);
    } else {
        solve_triangular(lapack, Part::upper, op, Diagonal::stored, a, b);
        solve_triangular(lapack, Part::lower, op, Diagonal::unit, a, b);
        for (Index i = a.rows - 1; i >= 0; --i) swap_row_major_rows(b, i, pivots[i] - 1);
    }
    return 0;
}

template <Scalar T>
int gesv(const Lapack& lapack, Operand<T> a, Pivot* pivots, Operand<T> b) {
    if (is_small_and_row_major(a) && is_small_and_row_major(b)) {
        const Buffer rhs(b);
        return Buffer(a).through(a, [&](Operand<T> a_copy) {
            return rhs.through(b, [&](Operand<T> b_copy) { return gesv(lapack, a_copy, pivots, b_copy); });
        });
    }
    if (!a.row_major()) {
        const Routine factor = lapack.routine<T>(lu_routine());
        const Routine solve = lapack.routine<T>(symbols::getrs);
        IntegerRoom written(factor, a.rows);
        IntegerRoom read(solve, a.rows);
        const int info = host::getrf(factor, a.storage(), pivots, written);
        if (info == 0 && b.cols > 0)
            solve.for_info(Op::none, a.rows, b.cols, a.data, a.ld, read.holding(pivots), b.data, b.ld);
        return info;
    }
    const int info = getrf(lapack, a, pivots);
    return info != 0 || b.cols == 0 ? info : getrs(lapack, Op::none, a, pivots, b);
}

template <Scalar T>
int getri(const Lapack& lapack, Operand<T> a, const Pivot* pivots) {
    if (const int zero = first_zero_on_diagonal(a)) return zero;
    const ByColumns<T> meanwhile(a);
    return call_with_workspace<T>(lapack, symbols::getri, {a.rows}, a.rows, a.data, a.ld,
                                  IntegerRoom(lapack.routine<T>(symbols::getri), a.rows).holding(pivots));
}

#define INSTANTIATE(T)                                                \
    template int getri(const Lapack&, Operand<T>, const Pivot*);      \
    template int getrf(const Lapack&, Operand<T>, Pivot*);            \
    template int gesv(const Lapack&, Operand<T>, Pivot*, Operand<T>); \
    template int getrs(const Lapack&, Op, OperandIn<T>, const Pivot*, Operand<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
