// The stages of the reduction to bidiagonal form, and their back-transformations, each alone and then together.
#include "drivers/svd/bidiagonal_reduction.hpp"

#include "algebra.hpp"
#include "support/checks.hpp"
#include "support/generate.hpp"

namespace tandem::stages {
namespace {

using support::generate;
using support::passes;

constexpr Index widest = device::bulge_order;
constexpr Index probes = 5;

template <Scalar T>
Dense<T> upper_band_of(const Dense<T>& a, Index width) {
    return tabulate<T>(a.rows(), a.cols(), [&](Index i, Index j) {
        return i == j ? T{std::real(a(i, j))} : i < j && j - i <= width ? a(i, j) : T{0};
    });
}

template <Scalar T>
Dense<T> bidiagonal(Rig& rig, Index rows, DeviceVector<Real<T>> d, DeviceVector<Real<T>> e) {
    const std::vector<Real<T>> diagonal = rig.download(d);
    const std::vector<Real<T>> above = rig.download(e);
    return tabulate<T>(rows, d.size, [&](Index i, Index j) {
        return i == j ? diagonal[i] : i + 1 == j ? above[i] : 0;
    });
}

// That A P = Q B, and that P and Q keep lengths, on a few random columns. times(side, z) multiplies by Q or P in place.
template <Scalar T>
void expect_equivalent(Rig& rig, const Dense<T>& a, const Dense<T>& b, auto times) {
    const auto with = [&](Side side, const Dense<T>& x) {
        const DeviceMatrix<T> z = rig.upload(x, 1);
        times(side, z);
        return rig.download(z);
    };
    const Dense<T> x = generate<T>(a.cols(), probes, {.seed = 2});
    const Dense<T> ap = product(rig, Op::none, a, with(Side::right, x));
    const Dense<T> qb = with(Side::left, product(rig, Op::none, b, x));
    EXPECT_PRED1(passes, error_ratio(ap, qb, norm(a) * norm(x) / std::sqrt(a.cols())));

    for (const Side side : {Side::left, Side::right}) {
        const Dense<T> y = generate<T>(side == Side::left ? a.rows() : a.cols(), probes, {.seed = 3});
        const double change = std::abs(norm(with(side, y)) / norm(y) - 1);
        EXPECT_PRED1(passes, change / (std::sqrt(y.rows()) * std::numeric_limits<Real<T>>::epsilon()));
    }
}

// A is stored as op(A).
template <Scalar T>
void check_band_reduction(const Dense<T>& a, Index width, Index block, Index gathers_from = 0, Op op = Op::none) {
    const Index n = a.cols();
    SCOPED_TRACE(testing::Message() << a.rows() << " x " << n << ", width " << width << ", block " << block);
    Rig rig;
    const DeviceMatrix<T> reduced = rig.upload(a, 1);
    const DeviceMatrix<T> tau = rig.matrix<T>(n, 2);
    const DeviceMatrix<T> stored = op == Op::none ? reduced : rig.matrix<T>(n, a.rows());
    if (op != Op::none) device::copy(rig.context.urgent, op, reduced, stored);
    svd::BandReduction<T>(rig.context, {{{width, width, true}}, block, gathers_from}, stored, tau.column(0),
                          tau.column(1))
        .reduce();
    if (op != Op::none) device::copy(rig.context.urgent, op, stored, reduced);

    const DeviceMatrix<T> p = rig.matrix<T>(n, n);
    device::copy(rig.context.urgent, Op::adjoint, reduced.corner(n, n), p);
    const ProductWithQ<T> q(rig.context, a.rows(), probes, block);
    const Range rows{std::min(width, n), n};
    expect_equivalent(rig, a, upper_band_of(rig.download(reduced), width), [&](Side side, DeviceMatrix<T> z) {
        if (side == Side::left) return q.apply(Op::none, reduced, tau.column(0), z);
        q.apply(Op::none, p(rows, {0, rows.size()}), tau.column(1), z(rows, z.all_cols()));
    });
}

template <Scalar T>
void check_chase(const Dense<T>& full, Index width) {
    const Index n = full.rows();
    SCOPED_TRACE(testing::Message() << "n = " << n << ", width " << width);
    const Dense<T> b = upper_band_of(full, width);
    const auto in_band = [&](Index i, Index j) { return i <= j && j - i <= width ? b(i, j) : T{NAN}; };
    Rig rig;
    Workspace& workspace = rig.context.workspace;
    const DeviceMatrix<T> upper = rig.upload(tabulate<T>(n, n, in_band), 1);
    const DeviceMatrix<T> lower =
        rig.upload(tabulate<T>(n, n, [&](Index i, Index j) { return conjugate(in_band(j, i)); }));
    const auto d = workspace.device_vector<Real<T>>(n);
    const auto e = workspace.device_vector<Real<T>>(n - 1);
    const auto work =
        workspace.device_vector<T>(std::max(device::chase_work_size(n), device::bulge_product_work_size(n)));

    device::chase_to_bidiagonal<T>(rig.context.urgent, Part::upper, upper, width, d, e, {}, {}, work);
    const Dense<T> result = bidiagonal<T>(rig, n, d, e);
    device::chase_to_bidiagonal<T>(rig.context.urgent, Part::lower, lower, width, d, e, {upper}, {lower}, work);
    EXPECT_TRUE(support::same_bits(bidiagonal<T>(rig, n, d, e), result));
    expect_equivalent(rig, b, result, [&](Side side, DeviceMatrix<T> z) {
        device::apply_bulge_reflectors<T>(rig.context.urgent, {side == Side::left ? upper : lower}, z, work);
    });
}

template <Scalar T>
void check_reduction(const Dense<T>& a, std::optional<Index> block_size) {
    const Index n = a.cols();
    SCOPED_TRACE(testing::Message() << a.rows() << " x " << n);
    const svd::Plan plan = svd::plan(machine_under(with_gpu_panels(block_size), precision_of<T>), a.rows(), n);
    Rig rig;
    const auto d = rig.context.workspace.device_vector<Real<T>>(n);
    const auto e = rig.context.workspace.device_vector<Real<T>>(n - 1);
    const ProductWithQ<T> q(rig.context, a.rows(), probes, plan.reflector_block);
    const auto work = rig.context.workspace.device_vector<T>(device::bulge_product_work_size(n));
    svd::BidiagonalReduction<T> reduction(rig.context, plan, rig.upload(a, 1), {rig.matrix<T>(n, n)});
    reduction.reduce(d, e);

    expect_equivalent(rig, a, bidiagonal<T>(rig, a.rows(), d, e), [&](Side side, DeviceMatrix<T> z) {
        reduction.undo_chase(rig.context.urgent, side, z.corner(n, z.cols), work);
        reduction.apply_panels(q, side, Op::none, z, z.rows);
    });
}

constexpr std::array hard_kinds{"zero", "identity", "ones", "low_rank", "graded", "clustered"};

TANDEM_STAGE_SUITE(ToBidiagonal, Scalars);

TYPED_TEST(ToBidiagonal, BandReductionIsAnEquivalenceAtEveryBlockEdge) {
    using T = TypeParam;
    for (const Index n : {1, 2, 3, 4, 5, 6, 7, 12, 13, 14}) {
        for (const Index extra : {0, 1, 5}) check_band_reduction(generate<T>(n + extra, n), 3, 6, 30);
    }
    check_band_reduction(generate<T>(40, 40), 1, 1);
    for (const Index n : {32, 33, 65, 150}) check_band_reduction(generate<T>(n, n), widest, 2 * widest);
}

TYPED_TEST(ToBidiagonal, AWideMatrixIsReducedAsItsAdjoint) {
    using T = TypeParam;
    for (const Index n : {1, 2, 3, 4, 5, 6, 7, 12, 13, 14}) {
        for (const Index extra : {1, 5}) check_band_reduction(generate<T>(n + extra, n), 3, 6, 30, Op::adjoint);
    }
    check_band_reduction(generate<T>(170, 150), widest, 2 * widest, 0, Op::adjoint);
}

// The tails are alike, as rounding errors in a matrix of ones are, so the Gram matrix cannot resolve them.
TYPED_TEST(ToBidiagonal, PanelsWithNegligibleTailsGetNoReflectors) {
    using T = TypeParam;
    constexpr Index n = 12;
    constexpr Index width = 3;
    const auto count_reflectors = [&](Real<T> negligible) {
        Rig rig;
        const DeviceMatrix<T> a = rig.upload(generate<T>(n, n, {"ones"}));
        const DeviceMatrix<T> tau = rig.matrix<T>(n, 2);
        svd::BandReduction<T>(rig.context, {{{width, width, true}}, 2 * width}, a, tau.column(0), tau.column(1))
            .reduce({}, negligible);
        return n - std::ranges::count(rig.download(tau.column(0)), T{0});
    };
    EXPECT_GT(count_reflectors(0.5), 0);
    EXPECT_LE(count_reflectors(0.5), width);
    EXPECT_EQ(count_reflectors(1), 0);
}

TYPED_TEST(ToBidiagonal, ChaseIsAnEquivalenceAtEveryBlockEdge) {
    for (const Index n : {1, 2, 3, 32, 33, 34, 65, 66, 129}) check_chase(generate<TypeParam>(n, n), widest);
    for (const Index width : {1, 2, 31}) check_chase(generate<TypeParam>(100, 100), width);
}

TYPED_TEST(ToBidiagonal, BothStagesTakeHardMatrices) {
    for (const char* kind : hard_kinds) {
        SCOPED_TRACE(kind);
        check_band_reduction(generate<TypeParam>(55, 50, {kind}), 8, 16);
        check_chase(generate<TypeParam>(80, 80, {kind}), widest);
    }
}

TYPED_TEST(ToBidiagonal, AllStagesAreAnEquivalenceWithAndWithoutAQrFirst) {
    for (const Index n : {1, 2, 45}) {
        for (const Index m : {n, n + 9, 3 * n}) check_reduction(generate<TypeParam>(m, n), 16);
    }
}

TYPED_TEST(ToBidiagonal, LargeMatrices) {
    check_reduction(generate<TypeParam>(2501, 2501), {});
    check_reduction(generate<TypeParam>(2001, 700), {});
}

}  // namespace
}  // namespace tandem::stages
