#include <algorithm>
#include <vector>

#include "core/tuning.hpp"
#include "host/path.hpp"
#include "host/row_major.hpp"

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

    // C = Q^H C. Transposed, QR's reflectors are LQ's with tau conjugated, and they act on C^T from the right.
    void apply_adjoint(OperandIn<T> v, const T* tau, Operand<T> c) {
        if (c.cols == 0) return;
        const bool transposed = v.row_major();
        const char stored = transposed ? 'R' : 'C';
        std::transform(tau, tau + v.cols, tau_.begin(), [=](T x) { return transposed ? conjugate(x) : x; });
        lapack_.call<T>(Symbol::larft, 'F', stored, v.rows, v.cols, v.data, v.ld, tau_.data(), t_.data(), width_);
        const Op op = transposed ? Op::none : (is_complex<T> ? Op::adjoint : Op::transpose);
        for (Index j = 0; j < c.cols; j += tuning::host_update_columns) {
            const Range cols{j, std::min(j + tuning::host_update_columns, c.cols)};
            const HostMatrix<T> target = c({0, c.rows}, cols).storage();
            lapack_.call<T>(Symbol::larfb, transposed ? Side::right : Side::left, op, 'F', stored, target.rows,
                            target.cols, v.cols, v.data, v.ld, t_.data(), width_, target.data, target.ld, work_.data(),
                            cols.size());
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
    if (!a.row_major()) return host::geqrf(lapack, a.storage(), tau);
    if (is_small_and_row_major(a))
        return Buffer(a).through(a, [&](Operand<T> copy) { return geqrf(lapack, copy, tau); });
    const Index width = panel_width(a);
    const Buffer<T> buffer(a.rows, width);
    const Scratch<T> work(width * width);
    Reflections<T> reflections(lapack, width, a.cols);
    for (const Step& step : steps(a.rows, a.cols, width)) {
        const Operand<T> panel = a(step.rows, step.panel);
        buffer.through(panel, [&](Operand<T> copy) {
            return host::geqrf(lapack, copy.storage(), tau + step.panel.begin, {work.data, work.size});
        });
        reflections.apply_adjoint(panel, tau + step.panel.begin, a(step.rows, step.trailing()));
    }
    return 0;
}

template <Scalar T>
int geqrs(const Lapack& lapack, OperandIn<T> a, const T* tau, Operand<T> b) {
    for (Index i = 0; i < a.cols; ++i) {
        if (a.storage()(i, i) == T{0}) return static_cast<int>(i + 1);
    }
    const Range top{0, a.cols};
    const Range sides{0, b.cols};
    Reflections<T> reflections(lapack, a.cols, b.cols);
    for (const Step& step : steps(a.rows, a.cols, tuning::host_block)) {
        reflections.apply_adjoint(a(step.rows, step.panel), tau + step.panel.begin, b(step.rows, sides));
    }
    solve_triangular(lapack, Part::upper, Op::none, Diagonal::stored, a(top, top), b(top, sides));
    return 0;
}

#define INSTANTIATE(T)                                 \
    template int geqrf(const Lapack&, Operand<T>, T*); \
    template int geqrs(const Lapack&, OperandIn<T>, const T*, Operand<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
