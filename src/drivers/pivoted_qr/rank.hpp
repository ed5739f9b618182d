// The rank that R reveals, by incremental condition estimation (Bischof, 1990), as in LAPACK's gelsy.
//
// For each end of the spectrum there is a unit vector x, and |R^H x| estimates that singular value of R's leading
// block. A further column extends x to (s x, c), with the s and c that make the estimate extreme. x itself is never
// needed, only R^H x in the columns to come. The host takes the steps within a block, and the device carries them
// across the other columns.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <vector>

#include "core/steps.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/rank_review.hpp"
#include "drivers/common/utilities.hpp"

namespace tandem::pivoted_qr {

// A singular value of ((estimate, alpha), (0, gamma)), and its left vector.
template <Scalar T>
struct Extension {
    T s;
    T c;
    Real<T> value;
};

// The range of long double holds the fourth powers.
template <Scalar T>
Extension<T> extend(bool largest, Real<T> estimate, T alpha, T gamma) {
    using Wide = std::conditional_t<is_complex<T>, std::complex<long double>, long double>;
    const long double square = static_cast<long double>(estimate) * estimate;
    const long double top = square + std::norm(Wide(alpha));
    const long double bottom = std::norm(Wide(gamma));
    const Wide coupling = Wide(alpha) * Wide(conjugate(gamma));
    const Wide mirrored = Wide(conjugate(alpha)) * Wide(gamma);
    const long double excess = (std::abs(top - bottom) + std::hypot(top - bottom, 2 * std::abs(coupling))) / 2;
    const long double greater = std::min(top, bottom) + excess;

    const long double length = std::hypot(excess, std::abs(coupling));
    const T s = length == 0 ? T{1} : static_cast<T>((top >= bottom ? Wide(excess) : coupling) / length);
    const T c = length == 0 ? T{0} : static_cast<T>((top >= bottom ? mirrored : Wide(excess)) / length);
    if (largest) return {s, c, static_cast<Real<T>>(std::sqrt(greater))};
    return {-conjugate(c), conjugate(s), static_cast<Real<T>>(greater == 0 ? 0 : std::sqrt(square * bottom / greater))};
}

template <Scalar T>
class Rank {
public:
    // A column that may depend on those before it.
    struct Doubt {
        Index column;
        Real<T> diagonal;  // the size of its entry in R
        Real<T> rcond;     // of the block that ends with it
    };

    struct Found {
        Index rank = 0;
        std::array<Real<T>, 2> values = {};  // the estimates of that block's least and largest
        std::vector<Doubt> doubts = {};
    };

    Rank(Context& context, const RankReview<T>& review, Index order, Index block)
        : context_(context),
          images_(context.workspace.device_matrix<T>(order, 2)),
          x_(context.workspace.device_matrix<T>(block, 2)),
          images_on_host_(context.workspace.pinned_matrix<T>(block, 2)),
          x_on_host_(context.workspace.pinned_matrix<T>(block, 2)),
          square_(context.workspace.pinned_matrix<T>(block, block)),
          review_(review) {}

    // R is in the upper triangle of a square.
    Found of(DeviceMatrix<const T> r, Real<T> rcond) const {
        device::Queue& queue = context_.urgent;
        const Phase phase(context_, queue, "rank");
        Found found;
        if (r.empty()) return found;
        device::clear(queue, images_);
        for (const Range block : blocks(r.all_cols(), square_.rows)) {
            const Index width = block.size();
            device::download(queue, r(block, block), square_.corner(width, width));
            device::download(queue, images_(block, {0, 2}), images_on_host_.corner(width, 2));
            queue.synchronize();
            std::array<T, 2> earlier{1, 1};  // the factor of the part of x before the block
            for (Index j = 0; j < width; ++j) {
                if (!take_column(j, width, rcond, found, earlier)) return found;
            }
            if (block.end == r.cols) break;

            const Range rest{block.end, r.cols};
            device::upload(queue, x_on_host_, x_);
            for (const Index end : {0, 1})
                device::gemv(queue, Op::adjoint, 1, r(block, rest), x_.column(end), earlier[end],
                             images_.column(end)(rest));
        }
        return found;
    }

private:
    // Returns false, and changes nothing, if column j of the block would make R too ill-conditioned.
    bool take_column(Index j, Index width, Real<T> rcond, Found& found, std::array<T, 2>& earlier) const {
        const T gamma = square_(j, j);
        const auto step = [&](Index end) -> Extension<T> {
            if (found.rank == 0) return {0, 1, std::abs(gamma)};
            return extend(end == 1, found.values[end], conjugate(images_on_host_(j, end)), gamma);
        };
        const std::array steps{step(0), step(1)};
        if (found.rank == 0 ? gamma == T{0} : !(steps[1].value * rcond <= steps[0].value)) return false;
        const Real<T> rcond_with_it = steps[0].value / steps[1].value;
        if (found.rank > 0 && review_.doubts(found.values[0] / steps[1].value, rcond_with_it))
            found.doubts.push_back({found.rank, std::abs(gamma), rcond_with_it});

        for (const Index end : {0, 1}) {
            const auto [s, c, value] = steps[end];
            found.values[end] = value;
            earlier[end] *= s;
            for (Index i = 0; i < j; ++i) x_on_host_(i, end) *= s;
            x_on_host_(j, end) = c;
            for (Index l = j + 1; l < width; ++l)
                images_on_host_(l, end) = s * images_on_host_(l, end) + c * conjugate(square_(j, l));
        }
        ++found.rank;
        return true;
    }

    Context& context_;
    DeviceMatrix<T> images_;  // R^H x, for each end
    DeviceMatrix<T> x_;       // within a block
    HostMatrix<T> images_on_host_;
    HostMatrix<T> x_on_host_;
    HostMatrix<T> square_;
    const RankReview<T>& review_;
};

}  // namespace tandem::pivoted_qr
