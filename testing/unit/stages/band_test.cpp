// The two stages of the reduction to tridiagonal form, and their back-transformations, each alone.
#include <cmath>
#include <limits>

#include "algebra.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/eigen/band_reduction.hpp"
#include "support/checks.hpp"
#include "support/generate.hpp"

namespace tandem::stages {
namespace {

using support::generate;
using support::passes;
using support::same_bits;

constexpr Index widest = device::bulge_order;

bool lies_in(Part triangle, Index i, Index j) { return triangle == Part::lower ? i >= j : i <= j; }

template <Scalar T>
Dense<T> hermitian(Index n, const char* kind = "rands") {
    return generate<T>(n, n, {.kind = kind, .hermitian = true});
}

// NaN wherever a stage has no business.
template <Scalar T>
Dense<T> only(Part triangle, const Dense<T>& a, Index width = std::numeric_limits<Index>::max()) {
    return tabulate<T>(a.rows(), a.cols(), [&](Index i, Index j) {
        return lies_in(triangle, i, j) && std::abs(i - j) <= width ? a(i, j) : T{NAN};
    });
}

// Both triangles of the band in one.
template <Scalar T>
Dense<T> band_of(Part triangle, const Dense<T>& a, Index width) {
    return tabulate<T>(a.rows(), a.cols(), [&](Index i, Index j) {
        if (std::abs(i - j) > width) return T{0};
        return i == j ? T{std::real(a(i, j))} : lies_in(triangle, i, j) ? a(i, j) : conjugate(a(j, i));
    });
}

// That A Q = Q B, and that Q keeps angles, on a few random columns. `q_times` multiplies in place.
template <Scalar T>
void expect_similar(Rig& rig, const Dense<T>& a, const Dense<T>& b, Index columns, auto q_times) {
    const auto with_q = [&](const Dense<T>& x) {
        const DeviceMatrix<T> z = rig.upload(x, 1);
        q_times(z);
        return rig.download(z);
    };
    const Dense<T> x = generate<T>(a.rows(), columns, {.seed = 2});
    const Dense<T> qx = with_q(x);
    const double scale = norm(a) * norm(x) / std::sqrt(a.rows());
    EXPECT_PRED1(passes, error_ratio(product(rig, Op::none, a, qx), with_q(product(rig, Op::none, b, x)), scale));

    const auto gram = [&](const Dense<T>& z) {
        const DeviceMatrix<T> on_device = rig.upload(z);
        const DeviceMatrix<T> g = rig.matrix<T>(columns, columns);
        device::gemm(rig.context.urgent, Op::adjoint, Op::none, 1, on_device, on_device, 0, g);
        return rig.download(g);
    };
    const double gram_scale = norm(gram(x)) * std::sqrt(static_cast<double>(a.rows()) / static_cast<double>(columns));
    EXPECT_PRED1(passes, error_ratio(gram(qx), gram(x), gram_scale));
}

template <Scalar T>
void check_band_reduction(const Dense<T>& a, Index width, Index block) {
    const Index n = a.rows();
    SCOPED_TRACE(testing::Message() << "n = " << n << ", width " << width << ", block " << block);
    Rig rig;
    const eigen::BandPlan plan{{{width, width, true}}, block};

    Overlay scratch;
    BandReduction<T> reduction(rig.context, plan, n, scratch);
    const DeviceMatrix<T> lower = rig.upload(only(Part::lower, a), 1);
    reduction.reduce(Part::lower, lower);
    const Dense<T> reduced = rig.download(lower);
    EXPECT_TRUE(same_bits(reduced, only(Part::lower, reduced))) << "the upper triangle was written";

    const Index first = std::min(width, n);
    const ProductWithQ<T> q(rig.context, n, 5, block);
    expect_similar(rig, a, band_of(Part::lower, reduced, width), 5, [&](DeviceMatrix<T> z) {
        q.apply(Op::none, lower({first, n}, {0, n - first}), reduction.tau(), z({first, n}, z.all_cols()));
    });

    // The upper triangle holds the same reflectors, transposed.
    BandReduction<T> mirrored(rig.context, plan, n, scratch);
    const DeviceMatrix<T> upper = rig.upload(only(Part::upper, a));
    mirrored.reduce(Part::upper, upper);
    const Dense<T> reduced_above = rig.download(upper);
    EXPECT_TRUE(same_bits(reduced_above, only(Part::upper, reduced_above))) << "the lower triangle was written";
    device::copy(rig.context.urgent, Op::adjoint, upper, lower, Part::lower);
    expect_similar(rig, a, band_of(Part::upper, reduced_above, width), 5, [&](DeviceMatrix<T> z) {
        q.apply(Op::none, lower({first, n}, {0, n - first}), mirrored.tau(), z({first, n}, z.all_cols()));
    });
}

template <Scalar T>
void check_chase(Part triangle, const Dense<T>& full, Index width, Index columns) {
    const Index n = full.rows();
    SCOPED_TRACE(testing::Message() << "n = " << n << ", width " << width << ", " << columns << " columns");
    Rig rig;
    Workspace& workspace = rig.context.workspace;
    const DeviceMatrix<T> a = rig.upload(only(triangle, full, width), 1);
    const device::BulgeReflectors<T> q{triangle == Part::lower ? a : rig.matrix<T>(n, n)};
    const auto d = workspace.device_vector<Real<T>>(n);
    const auto e = workspace.device_vector<Real<T>>(n - 1);
    const auto work =
        workspace.device_vector<T>(std::max(device::chase_work_size(n), device::bulge_product_work_size(n)));

    device::chase_bulges<T>(rig.context.urgent, triangle, a, width, d, e, {}, work);
    const std::vector<Real<T>> diagonal = rig.download(d);
    const std::vector<Real<T>> off_diagonal = rig.download(e);
    device::chase_bulges<T>(rig.context.urgent, triangle, a, width, d, e, q, work);
    EXPECT_EQ(rig.download(d), diagonal);
    EXPECT_EQ(rig.download(e), off_diagonal);

    const Dense<T> t = tabulate<T>(n, n, [&](Index i, Index j) {
        return i == j ? diagonal[i] : std::abs(i - j) == 1 ? off_diagonal[std::min(i, j)] : 0;
    });
    expect_similar(rig, band_of(triangle, full, width), t, columns,
                   [&](DeviceMatrix<T> z) { device::apply_bulge_reflectors(rig.context.urgent, q, z, work); });
    expect_similar(rig, band_of(triangle, full, width), t, columns, [&](DeviceMatrix<T> z) {
        const Range tail{ceil_div(n, 2), n};
        device::apply_bulge_reflectors(rig.context.urgent, q.tail(tail.size()), z(tail, z.all_cols()), work);
        device::apply_bulge_reflectors(rig.context.urgent, q.head(tail.size()), z, work);
    });

    const auto undone_in = [&](DeviceVector<T> room) {
        const DeviceMatrix<T> z = rig.upload(generate<T>(n, columns));
        device::apply_bulge_reflectors(rig.context.urgent, q, z, room);
        return rig.download(z);
    };
    EXPECT_TRUE(same_bits(undone_in(workspace.device_vector<T>(5 * work.size)), undone_in(work)));
}

template <Scalar T>
void check_hermitian_product(Index n, Index columns) {
    const Dense<T> a = generate<T>(n, n);
    const Dense<T> u = generate<T>(n, columns, {.seed = 2});
    for (const Part triangle : {Part::lower, Part::upper}) {
        Rig rig;
        const DeviceMatrix<T> y = rig.matrix<T>(n, columns, 1);
        device::hermitian_product(rig.context.urgent, triangle, rig.upload(only(triangle, a), 1), rig.upload(u), y);
        const Dense<T> expected = product(rig, Op::none, band_of(triangle, a, n), u);
        EXPECT_PRED1(passes, error_ratio(rig.download(y), expected, norm(expected))) << n << " x " << columns;
    }
}

constexpr std::array hard_kinds{"zero", "identity", "ones", "low_rank", "graded", "clustered", "glued"};

TANDEM_STAGE_SUITE(TwoStages, Scalars);

TYPED_TEST(TwoStages, HermitianProductReadsOneTriangle) {
    for (const Index n : {1, 63, 65, 128, 129, 300}) {
        for (const Index columns : {1, 13, 32}) check_hermitian_product<TypeParam>(n, columns);
    }
}

TYPED_TEST(TwoStages, InnerProductsTakeWholeAndPartRuns) {
    using T = TypeParam;
    for (const Index rows : {1, 32, 33, 96, 4099}) {
        for (const Index cols : {1, 70}) {
            const Dense<T> a = generate<T>(rows, cols);
            const Dense<T> b = generate<T>(rows, 13, {.seed = 2});
            Rig rig;
            const DeviceMatrix<T> c = rig.matrix<T>(a.cols(), b.cols(), 1);
            device::inner_products(rig.context.urgent, rig.upload(a, 1), rig.upload(b), c);
            const Dense<T> expected = product(rig, Op::adjoint, a, b);
            EXPECT_PRED1(passes, error_ratio(rig.download(c), expected, norm(a) * norm(b))) << rows << " x " << cols;
        }
    }
}

TYPED_TEST(TwoStages, SplitDigitsLosesNothingAndLeavesFewPlaces) {
    using T = TypeParam;
    const Dense<T> whole = generate<T>(301, 7);
    Rig rig;
    const DeviceMatrix<T> a = rig.upload(whole, 1);
    const DeviceMatrix<T> b = rig.matrix<T>(a.rows, a.cols, 2);
    device::split_digits(rig.context.urgent, a, b);
    const Dense<T> leading = rig.download(a);
    const Dense<T> rest = rig.download(b);
    const Real<T> shift = 1 << device::leading_places<T>;
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = 0; i < a.rows; ++i) {
            const T shifted = leading(i, j) * shift;
            ASSERT_EQ(leading(i, j) + rest(i, j), whole(i, j));
            ASSERT_EQ(std::real(shifted), std::round(std::real(shifted)));
            ASSERT_EQ(std::imag(shifted), std::round(std::imag(shifted)));
            ASSERT_LT(std::abs(rest(i, j)) * shift, 2);
        }
    }
}

TYPED_TEST(TwoStages, BandReductionIsASimilarityAtEveryBlockEdge) {
    for (const Index n : {1, 2, 3, 4, 5, 6, 7, 12, 13, 14}) check_band_reduction(hermitian<TypeParam>(n), 3, 6);
    check_band_reduction(hermitian<TypeParam>(40), 1, 1);
    for (const Index n : {32, 33, 65, 150}) check_band_reduction(hermitian<TypeParam>(n), widest, 2 * widest);
}

TYPED_TEST(TwoStages, BandReductionGathersManyPanels) {
    check_band_reduction(hermitian<TypeParam>(61), 5, 50);
    check_band_reduction(hermitian<TypeParam>(40), 1, 2 * tuning::most_gathered_panels);
    check_band_reduction(hermitian<TypeParam>(300), widest, 8 * widest);
}

TYPED_TEST(TwoStages, BandReductionTakesHardMatrices) {
    for (const char* kind : hard_kinds) {
        SCOPED_TRACE(kind);
        check_band_reduction(hermitian<TypeParam>(50, kind), 8, 16);
    }
}

TYPED_TEST(TwoStages, ChaseIsASimilarityAtEveryBlockEdge) {
    for (const Index n : {1, 2, 3, 32, 33, 34, 65, 66, 128, 129, 170}) {
        check_chase(n % 2 == 0 ? Part::lower : Part::upper, hermitian<TypeParam>(n), widest, 17);
    }
    for (const Index width : {1, 2, 31}) check_chase(Part::lower, hermitian<TypeParam>(100), width, 1);
}

TYPED_TEST(TwoStages, ChaseTakesHardMatrices) {
    for (const char* kind : hard_kinds) {
        SCOPED_TRACE(kind);
        check_chase(Part::lower, hermitian<TypeParam>(80, kind), widest, 3);
    }
}

TYPED_TEST(TwoStages, ChaseKeepsItsReflectorsOrthogonalWhereSquaresLeaveTheRange) {
    using Limits = std::numeric_limits<Real<TypeParam>>;
    const Dense<TypeParam> a = hermitian<TypeParam>(80);
    for (const Real<TypeParam> size :
         {16 * Limits::denorm_min(), std::sqrt(Limits::min()) / 64, std::sqrt(Limits::max())}) {
        const auto entry = [&](Index i, Index j) { return i == j ? a(i, j) : a(i, j) * size; };
        check_chase(Part::lower, tabulate<TypeParam>(80, 80, entry), widest, 3);
    }
}

// With a leading dimension of the band's width, a matrix overlaps itself everywhere but in its band.
TYPED_TEST(TwoStages, LargeBandsWithMoreStationsThanTheGpuHoldsKeepTheirTraceAndNorm) {
    using T = TypeParam;
    constexpr Index n = 60001;
    const Dense<T> band = generate<T>(widest + 1, n);
    Rig rig;
    const DeviceMatrix<T> a{rig.upload(band).data, n, n, widest};
    const auto d = rig.context.workspace.device_vector<Real<T>>(n);
    const auto e = rig.context.workspace.device_vector<Real<T>>(n - 1);
    device::chase_bulges<T>(rig.context.urgent, Part::lower, a, widest, d, e, {},
                            rig.context.workspace.device_vector<T>(device::chase_work_size(n)));

    long double trace = 0;
    long double square = 0;
    for (Index j = 0; j < n; ++j) {
        trace += std::real(band(0, j));
        square += std::norm(std::real(band(0, j)));
        for (Index i = 1; i <= std::min(widest, n - 1 - j); ++i) square += 2 * std::norm(band(i, j));
    }
    const long double unit = std::sqrt(n) * std::numeric_limits<Real<T>>::epsilon();
    const long double whole = square;
    for (const long double x : rig.download(d)) {
        trace -= x;
        square -= x * x;
    }
    for (const long double x : rig.download(e)) square -= 2 * x * x;
    EXPECT_PRED1(passes, std::abs(trace) / (unit * std::sqrt(whole)));
    EXPECT_PRED1(passes, std::abs(square) / (unit * whole));
}

using OnePassProduct = StageTest;

// The columns start on 16 bytes at the odd orders. At the largest, many tiles take turns at each total.
TEST_F(OnePassProduct, LargeMatricesEndAnywhereInAStrip) {
    for (const Index n : {2112, 2113, 2127, 2302}) {
        for (const Index columns : {13, 32}) check_hermitian_product<double>(n, columns);
    }
    check_hermitian_product<double>(7000, widest);
}

TEST_F(OnePassProduct, LargeProductsRepeatTheirBits) {
    constexpr Index n = 6001;
    Rig rig;
    const DeviceMatrix<double> a = rig.upload(generate<double>(n, n));
    const DeviceMatrix<double> y = rig.matrix<double>(n, widest);
    const auto multiplied = [&] {
        device::hermitian_product(rig.context.urgent, Part::lower, a, a.columns({0, widest}), y);
        return rig.download(y);
    };
    const Dense<double> first = multiplied();
    for (int round = 0; round < 10; ++round) EXPECT_TRUE(same_bits(multiplied(), first));
}

TYPED_TEST(TwoStages, LargeMatrices) {
    check_hermitian_product<TypeParam>(3001, widest);
    const Dense<TypeParam> a = hermitian<TypeParam>(2501);
    check_band_reduction(a, widest, 4 * widest);
    check_chase(Part::lower, a, widest, 1203);
}

}  // namespace
}  // namespace tandem::stages
