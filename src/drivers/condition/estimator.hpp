// LAPACK's estimate of the 1-norm of an inverse (Hager, 1984; Higham, 1988). The device solves, and the host chooses
// the next right-hand side, at most ten times.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "drivers/common/phase.hpp"
#include "drivers/common/scaling.hpp"

namespace tandem {

// 1 / (|A| |A^-1|), where the product may overflow. As in LAPACK it is 0 if either norm is.
template <std::floating_point R>
R reciprocal_condition(R norm, R inverse_norm) {
    return norm == 0 || inverse_norm == 0 ? 0 : 1 / inverse_norm / norm;
}

template <Scalar T>
class InverseNorm {
    using R = Real<T>;
    using Limits = std::numeric_limits<R>;

public:
    // Queues X = op(A)^-1 X on the urgent queue, for Op::none or Op::adjoint. X has one or two columns.
    using Solve = std::function<void(Op, DeviceMatrix<T> x)>;

    InverseNorm(Context& context, Index n)
        : context_(context),
          on_device_(context.workspace.device_matrix<T>(n, 2)),
          b_(context.workspace.pinned_matrix<T>(n, 2)),
          x_(context.workspace.pinned_matrix<T>(n, 2)),
          signs_(context.workspace.host_vector<T>(n)) {}

    // A lower bound, which is seldom under a third of the norm. It is infinite if a solution overflows or holds NaN.
    R estimate(const Solve& solve) const {
        constexpr int most_columns_tried = 4;
        const Phase phase(context_, "estimate");
        const Index n = b_.rows;

        // The second column catches the matrices that mislead the search. LAPACK solves for it last.
        for (Index i = 0; i < n; ++i) {
            b_(i, 0) = 1 / static_cast<R>(n);
            b_(i, 1) = (i % 2 == 0 ? 1 : -1) * (1 + static_cast<R>(i) / static_cast<R>(std::max<Index>(n - 1, 1)));
        }
        if (!solved(solve, Op::none, 2)) return Limits::infinity();
        const R safeguard = mean_size(1) / R{1.5};
        R norm = mean_size(0) * static_cast<R>(n);

        Index column = 0;
        for (int tried = 0; tried < most_columns_tried && n > 1; ++tried) {
            if (!take_signs(tried > 0)) break;
            if (!solved(solve, Op::adjoint, 1)) return Limits::infinity();
            const Index previous = std::exchange(column, place_of_largest());
            const R gradient = is_complex<T> ? std::abs(x_(previous, 0)) : std::real(x_(previous, 0));
            if (tried > 0 && gradient == std::abs(x_(column, 0))) break;

            for (Index i = 0; i < n; ++i) b_(i, 0) = i == column ? 1 : 0;
            if (!solved(solve, Op::none, 1)) return Limits::infinity();
            const R earlier = std::exchange(norm, mean_size(0) * static_cast<R>(n));
            if (norm <= earlier) break;  // as in LAPACK, the last one stands
        }
        return n > 1 ? std::max(norm, safeguard) : norm;
    }

private:
    // X = op(A)^-1 B. A sum may overflow on the way to a finite X, which is what LAPACK's latrs guards against. So a
    // solve that fails is repeated with B scaled down.
    bool solved(const Solve& solve, Op op, Index cols) const {
        device::Queue& queue = context_.urgent;
        const Range first{0, cols};
        T* const end = x_.data + x_.rows * cols;
        for (const R scale : {R{1}, std::sqrt(Limits::min())}) {
            device::upload(queue, b_.columns(first), on_device_.columns(first));
            rescale(queue, scale, on_device_.columns(first));
            solve(op, on_device_.columns(first));
            device::download(queue, on_device_.columns(first), x_.columns(first));
            queue.synchronize();
            std::for_each(x_.data, end, [=](T& x) { x /= scale; });
            if (std::all_of(x_.data, end, [](T x) { return largest_part(x) <= 1 / Limits::min(); })) return true;
        }
        return false;
    }

    // The 1-norm of a column of X, over n. Unlike the sum, it cannot overflow.
    R mean_size(Index j) const {
        long double sum = 0;
        for (Index i = 0; i < x_.rows; ++i) sum += std::abs(x_(i, j));
        return static_cast<R>(sum / static_cast<long double>(x_.rows));
    }

    Index place_of_largest() const {
        return std::ranges::max_element(x_.data, x_.data + x_.rows, {}, [](T x) { return std::abs(x); }) - x_.data;
    }

    // B becomes the signs of X. Returns whether they are new.
    bool take_signs(bool has_earlier) const {
        for (Index i = 0; i < x_.rows; ++i) {
            const R size = std::abs(x_(i, 0));
            b_(i, 0) = size > (is_complex<T> ? Limits::min() : 0) ? x_(i, 0) / size : T{1};
        }
        if (has_earlier && std::equal(b_.data, b_.data + b_.rows, signs_.data)) return false;
        std::copy_n(b_.data, b_.rows, signs_.data);
        return true;
    }

    Context& context_;
    DeviceMatrix<T> on_device_;
    HostMatrix<T> b_;
    HostMatrix<T> x_;
    HostVector<T> signs_;
};

}  // namespace tandem
