// The eigenvectors of a Schur form, by a back-substitution for all of them at once, on the urgent queue.
//
// No entry may exceed a bound that follows from T's largest, and a vector that would is scaled down as a whole. So the
// products between the blocks cannot overflow, and they are plain gemms.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "device/triangular.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/plan.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/nonsymmetric/schur_form.hpp"

namespace tandem::nonsymmetric {

template <Scalar T>
class Eigenvectors {
    using R = Real<T>;

public:
    Eigenvectors(Context& context, BlockPlan plan, Index n)
        : context_(context), queue_(context.urgent), width_(plan.block), magnitude_(context, n) {}

    // Of the balanced matrix whose Schur form T will be. An eigenvalue far below its least entry comes from
    // cancellation, and so has at least that entry's rounding errors.
    void note_least_entry(DeviceMatrixIn<T> a) { least_entry_ = magnitude_.of_least(a); }

    // T is zero below its blocks, which `diagonals` has. X comes out upper triangular for right vectors, and lower for
    // left ones. It is not normalized.
    void substitute(Side side, DeviceMatrixIn<T> t, const Diagonals<T>& diagonals, DeviceMatrix<T> x) const {
        const Index n = t.rows;
        const device::SubstitutionScales<R> scales{bound_for(magnitude_.of(t), n), least_entry_};
        std::vector<Range> pieces = blocks({0, n}, width_);
        for (Range& rows : pieces) {
            for (Index* edge : {&rows.begin, &rows.end}) *edge -= diagonals.ends_pair(*edge) ? 1 : 0;
        }
        if (side == Side::right) std::ranges::reverse(pieces);

        const Phase phase(context_, queue_, "substitute");
        device::clear(queue_, x);
        for (const Range rows : pieces) {
            device::substitute_shifted(queue_, side, t, rows, scales, x);
            if (side == Side::right) {
                const Range rest{0, rows.begin};
                const Range vectors{rows.begin, n};
                device::gemm(queue_, Op::none, Op::none, -1, t(rest, rows), x(rows, vectors), 1, x(rest, vectors));
            } else {
                const Range rest{rows.end, n};
                const Range vectors{0, rows.end};
                device::gemm(queue_, Op::adjoint, Op::none, -1, t(rows, rest), x(rows, vectors), 1, x(rest, vectors));
            }
        }
    }

    // Z = Z X
    void transform_back(Side side, DeviceMatrixIn<T> x, DeviceMatrix<T> z) const {
        const Phase phase(context_, queue_, "transform back");
        device::trmm(queue_, Side::right, side == Side::right ? Part::upper : Part::lower, Op::none, x, z);
        context_.call.progress.add(queue_, z.rows, z.cols, 2 * z.cols / 3);
    }

private:
    // A power of two. A right-hand side is a sum of n products, and a 2 x 2 block's elimination enlarges it a little.
    static R bound_for(R largest, Index n) {
        constexpr int room = std::numeric_limits<R>::max_exponent;
        constexpr int margin = 8;
        const int used = std::ilogb(std::max(largest, R{1})) + std::ilogb(static_cast<R>(n)) + margin;
        return std::ldexp(R{1}, std::min(room / 2, room - used));
    }

    Context& context_;
    device::Queue& queue_;
    Index width_;
    Magnitude<T> magnitude_;
    R least_entry_ = 0;
};

}  // namespace tandem::nonsymmetric
