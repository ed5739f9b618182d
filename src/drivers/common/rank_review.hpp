// A second look at a small singular value, when rcond is so near eps that rounding could decide the rank.
//
// A factorization is exact for A + E, where E is some eps times A. That can lift a zero just above rcond, and to divide
// by it swamps the solution. But for the value's vectors u and v, u^H A v is free of E to the first order. So it tells
// a value of A's own from one that rounding has made.
#pragma once

#include <algorithm>
#include <complex>
#include <limits>
#include <optional>
#include <utility>

#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/utilities.hpp"

namespace tandem {

template <Scalar T>
class RankReview {
    using R = Real<T>;

public:
    // It needs A as the caller passed it, so a device matrix, which is factored in place, gets no review.
    RankReview(Context& context, const Residency<T>& matrix, R rcond)
        : context_(context), a_(matrix.original()), rcond_(rcond) {}

    // Whether a value that rcond keeps lies beyond a gap, and within the reach of rounding. It and the one before it
    // are relative to the largest. Without a gap, LAPACK keeps values of that size too. An rcond far below eps asks
    // for them, and is finer than a review could be. One out of range asks for LAPACK's rule, noise and all.
    bool doubts(R previous, R value) const {
        constexpr R eps = std::numeric_limits<R>::epsilon();
        if (!a_ || tuning::least_rank_gap * rcond_ < eps || !(rcond_ < 1)) return false;
        return previous >= tuning::least_rank_gap * value && value < static_cast<R>(std::max(a_->rows, a_->cols)) * eps;
    }

    // Returns |u^H A v|. find(u, v) gets two columns of zeros, and queues the vectors on the urgent queue. The first
    // call takes memory.
    long double measure(auto find) {
        device::Queue& queue = context_.urgent;
        const Phase phase(context_, queue, "review rank");
        const Range u{0, a_->rows};
        const Range v{u.end, u.end + a_->cols};
        if (vectors_.size == 0) {
            vectors_ = context_.workspace.device_vector<T>(v.end);
            on_host_ = context_.workspace.pinned_vector<T>(v.end);
        }
        device::clear(queue, as_column(vectors_));
        find(as_column(vectors_(u)), as_column(vectors_(v)));
        device::download(queue, vectors_, on_host_);
        queue.synchronize();

        std::transform(on_host_.data, on_host_.data + u.end, on_host_.data, conjugate<T>);
        const auto [first, second] = a_->row_major() ? std::pair(v, u) : std::pair(u, v);
        return std::abs(bilinear_form(on_host_(first), a_->storage(), on_host_(second)));
    }

private:
    // Its digits survive the cancellation, and its range holds any product.
    using WideReal = std::conditional_t<std::same_as<R, float>, double, long double>;
    using Wide = std::conditional_t<is_complex<T>, std::complex<WideReal>, WideReal>;

    // x^T A y
    static Wide bilinear_form(HostVector<const T> x, HostMatrix<const T> a, HostVector<const T> y) {
        Wide sum = 0;
        for (Index j = 0; j < a.cols; ++j) {
            Wide of_column = 0;
            for (Index i = 0; i < a.rows; ++i) of_column += Wide(x[i]) * Wide(a(i, j));
            sum += of_column * Wide(y[j]);
        }
        return sum;
    }

    Context& context_;
    std::optional<Operand<const T>> a_;
    R rcond_;
    DeviceVector<T> vectors_;  // u, and then v
    HostVector<T> on_host_;
};

}  // namespace tandem
