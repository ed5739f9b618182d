#include "drivers/common/reflectors.hpp"

#include "algebra.hpp"
#include "support/generate.hpp"

namespace tandem::stages {
namespace {

using support::generate;

TANDEM_STAGE_SUITE(BlockReflectors, Scalars);

// The last block is narrower than the others, and the widths are no multiples of a piece.
TYPED_TEST(BlockReflectors, ActOnManyColumnsInPiecesAsThreeWholeProductsWould) {
    using T = TypeParam;
    constexpr Index width = tuning::widest_whole_reflector + 3;
    constexpr Index rows = width + 2;
    constexpr Index cols = tuning::pieced_reflector_aspect * width;
    Rig rig;
    const Reflecting<T> reflecting(rig.context, rig.context.urgent, width, cols);
    EXPECT_LT(rig.context.workspace.device_bytes(), 2 * width * cols * sizeof(T));

    const Dense<T> c = generate<T>(rows, cols);
    for (const auto& [op, k] : {std::pair(Op::none, width), {Op::adjoint, width}, {Op::none, 130}, {Op::adjoint, 5}}) {
        const Dense<T> v = generate<T>(rows, k, {.seed = 2});
        const Dense<T> t = tabulate<T>(k, k, [&](Index i, Index j) { return i <= j ? c(i, j) : T{0}; });
        const Dense<T> change = product(rig, Op::none, v, product(rig, op, t, product(rig, Op::adjoint, v, c)));
        const Dense<T> expected = tabulate<T>(rows, cols, [&](Index i, Index j) { return c(i, j) - change(i, j); });

        const DeviceMatrix<T> result = rig.upload(c);
        reflecting.apply(op, {rig.upload(v), rig.upload(t)}, result);
        EXPECT_LT(error_ratio(rig.download(result), expected, norm(expected)), 1) << static_cast<char>(op) << k;
    }
}

}  // namespace
}  // namespace tandem::stages
