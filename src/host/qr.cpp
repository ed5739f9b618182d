#include <algorithm>
#include <vector>

#include "core/tuning.hpp"
#include "host/path.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host::path {
namespace {

// Applies blocks of reflectors with larft and larfb. ormqr would write to the reflectors, which are the caller's input.
template <Scalar T>
class Reflections {
public:
    Reflections(const Lapack& lapack, Index count, Index cols)
        : lapack_(lapack),
          width_(std::min(count, tuning::host_block)),
          tau_(width_),
          t_(width_ * width_),
          work_(std::min(cols, tuning::host_update_columns) * width_) {}

    // C = op(Q) C or C op(Q), for any number of reflectors.
    void apply(Side side, Op op, OperandIn<T> v, const T* tau, Operand<T> c) {
        std::vector<Step> order = steps(v.rows, v.cols, width_);
        if ((side == Side::left) == (op == Op::none)) std::ranges::reverse(order);
        for (const Step& step : order) {
            apply_block(side, op, v(step.rows, step.panel), tau + step.panel.begin,
                        side == Side::left ? c(step.rows, {0, c.cols}) : c({0, c.rows}, step.rows));
        }
    }

    // Transposed, QR's reflectors are LQ's with tau conjugated, and their adjoint acts on C^T from the other side.
    void apply_block(Side side, Op op, OperandIn<T> v, const T* tau, Operand<T> c) {
        if (c.storage().empty()) return;
        const bool left = side == Side::left;
        const bool transposed = v.row_major();
        const char stored = transposed ? 'R' : 'C';
        std::transform(tau, tau + v.cols, tau_.begin(), [=](T x) { return transposed ? conjugate(x) : x; });
        lapack_.call<T>(symbols::larft, 'F', stored, v.rows, v.cols, v.data, v.ld, tau_.data(), t_.data(), width_);
        const Side stored_side = left != transposed ? Side::left : Side::right;
        const Op stored_op = reflector_op<T>((op == Op::none) != transposed ? Op::none : Op::adjoint);
        const Index length = left ? c.cols : c.rows;
        for (Index first = 0; first < length; first += tuning::host_update_columns) {  // blocks() would allocate
            const Range piece{first, std::min(first + tuning::host_update_columns, length)};
            const HostMatrix<T> target = (left ? c({0, c.rows}, piece) : c(piece, {0, c.cols})).storage();
            lapack_.call<T>(symbols::larfb, stored_side, stored_op, 'F', stored, target.rows, target.cols, v.cols,
                            v.data, v.ld, t_.data(), width_, target.data, target.ld, work_.data(), piece.size());
        }
    }

private:
    const Lapack& lapack_;
    Index width_;
    std::vector<T> tau_;
    std::vector<T> t_;
    std::vector<T> work_;
};

}  // namespace

template <Scalar T>
int geqrf(const Lapack& lapack, Operand<T> a, T* tau) {
    if (!a.row_major())
        return call_with_workspace<T>(lapack, symbols::geqrf, {a.cols}, a.rows, a.cols, a.data, a.ld, tau);
    if (is_small_and_row_major(a))
        return Buffer(a).through(a, [&](Operand<T> copy) { return geqrf(lapack, copy, tau); });
    const Index width = panel_width(a);
    const Buffer<T> buffer(a.rows, width);
    const Routine routine = lapack.routine<T>(symbols::geqrf);
    const Scratch<T> work(width * width);
    Reflections<T> reflections(lapack, width, a.cols);
    for (const Step& step : steps(a.rows, a.cols, width)) {
        const Operand<T> panel = a(step.rows, step.panel);
        buffer.through(panel, [&](Operand<T> copy) {
            return host::geqrf(routine, copy.storage(), tau + step.panel.begin, {work.data, work.size});
        });
        reflections.apply_block(Side::left, Op::adjoint, panel, tau + step.panel.begin, a(step.rows, step.trailing()));
    }
    return 0;
}

template <Scalar T>
int geqrs(const Lapack& lapack, OperandIn<T> a, const T* tau, Operand<T> b) {
    if (const int zero = first_zero_on_diagonal(a)) return zero;
    const Range top{0, a.cols};
    const Range rhs{0, b.cols};
    ormqr(lapack, Side::left, Op::adjoint, a, tau, b);
    solve_triangular(lapack, Part::upper, Op::none, Diagonal::stored, a(top, top), b(top, rhs));
    return 0;
}

template <Scalar T>
int orgqr(const Lapack& lapack, Operand<T> a, Index reflectors, const T* tau) {
    if (!a.row_major())
        return call_with_workspace<T>(lapack, symbols::orgqr, {a.cols}, a.rows, a.cols, reflectors, a.data, a.ld, tau);

    // As on the device: from the last panel backwards, each is copied out and replaced by columns of the identity.
    const auto set_to_identity = [&](Range cols) {
        for (Index i = 0; i < a.rows; ++i) {
            for (Index j = cols.begin; j < cols.end; ++j) a.storage()(j, i) = T(i == j ? 1 : 0);
        }
    };
    const Index width = panel_width(a);
    const Scratch<T> room(a.rows * width);
    Reflections<T> reflections(lapack, width, a.cols);
    std::vector<Step> backwards = steps(a.rows, reflectors, width);
    std::ranges::reverse(backwards);

    set_to_identity({reflectors, a.cols});
    for (const Step& step : backwards) {
        const Operand<T> panel = a(step.rows, step.panel);
        const Operand<T> v{room.data, panel.rows, panel.cols, width, Layout::row_major};
        for (Index i = 0; i < v.rows; ++i) std::copy_n(&panel.storage()(0, i), v.cols, &v.storage()(0, i));
        set_to_identity(step.panel);
        reflections.apply_block(Side::left, Op::none, v, tau + step.panel.begin,
                                a(step.rows, {step.panel.begin, a.cols}));
    }
    return 0;
}

template <Scalar T>
int ormqr(const Lapack& lapack, Side side, Op op, OperandIn<T> a, const T* tau, Operand<T> c) {
    Reflections<T>(lapack, a.cols, side == Side::left ? c.cols : c.rows).apply(side, op, a, tau, c);
    return 0;
}

template <Scalar T>
int gels(const Lapack& lapack, Op op, Operand<T> a, Operand<T> b) {
    const ColumnMajor matrix(a);
    const ColumnMajor rhs(b);
    const int info = call_with_workspace<T>(lapack, symbols::gels, {}, reflector_op<T>(op), a.rows, a.cols, b.cols,
                                            matrix.data(), matrix.ld(), rhs.data(), rhs.ld());
    matrix.write_back();
    rhs.write_back();
    return info;
}

#define INSTANTIATE(T)                                                               \
    template int orgqr(const Lapack&, Operand<T>, Index, const T*);                  \
    template int ormqr(const Lapack&, Side, Op, OperandIn<T>, const T*, Operand<T>); \
    template int gels(const Lapack&, Op, Operand<T>, Operand<T>);                    \
    template int geqrf(const Lapack&, Operand<T>, T*);                               \
    template int geqrs(const Lapack&, OperandIn<T>, const T*, Operand<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
