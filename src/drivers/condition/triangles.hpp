// gecon, pocon and trcon: the condition of a product of triangles.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "device/level3.hpp"
#include "device/triangle_sums.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/condition/estimator.hpp"

namespace tandem {

// op of a triangle of the stored matrix.
struct TriangularFactor {
    Part triangle;
    Diagonal diagonal = Diagonal::stored;
    Op op = Op::none;  // or Op::adjoint

    TriangularFactor adjoint() const { return {triangle, diagonal, op == Op::none ? Op::adjoint : Op::none}; }
};

// The 1-norm of a factor, on the urgent queue. NaN counts as infinity.
template <Scalar T>
class FactorNorm {
public:
    FactorNorm(Context& context, Index n)
        : queue_(context.urgent), sums_(context.workspace.device_vector<Real<T>>(n)), largest_(context, 1) {}

    Real<T> of(TriangularFactor factor, DeviceMatrixIn<T> a) const {
        device::triangle_sums<T>(queue_, factor.triangle, factor.op, factor.diagonal, a, sums_);
        return largest_.of(as_column(sums_));
    }

private:
    device::Queue& queue_;
    DeviceVector<Real<T>> sums_;
    Magnitude<Real<T>> largest_;
};

// The reciprocal condition number, in the 1-norm, of the product of the factors. A single factor needs no `norm`.
template <Scalar T>
Real<T> estimate_condition(Context& context, Residency<const T>& matrix, std::span<const TriangularFactor> factors,
                           std::optional<Real<T>> norm) {
    const DeviceMatrix<const T> a = matrix.view();
    const InverseNorm<T> estimator(context, a.rows);
    const FactorNorm<T> factor_norm(context, a.rows);

    matrix.need_all();
    const Real<T> inverse_norm = estimator.estimate([&](Op op, DeviceMatrix<T> x) {
        for (std::size_t i = 0; i < factors.size(); ++i) {
            const TriangularFactor next = op == Op::none ? factors[i] : factors[factors.size() - 1 - i].adjoint();
            device::trsm(context.urgent, next.triangle, next.op, next.diagonal, a, x);
        }
    });

    // What LAPACK makes of NaN or Inf depends on its version.
    const auto is_finite = [&](TriangularFactor factor) { return std::isfinite(factor_norm.of(factor, a)); };
    if (std::isinf(inverse_norm) && !std::ranges::all_of(factors, is_finite)) context.prefer_host("not-finite");
    return reciprocal_condition(norm ? *norm : factor_norm.of(factors.front(), a), inverse_norm);
}

}  // namespace tandem
