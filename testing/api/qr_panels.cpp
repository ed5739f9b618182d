// What is particular to geqrf's GPU panels: which leaves take the Gram matrix's way, and at what accuracy.
#include <cmath>

#include "routines.hpp"

namespace tandem::suites {
namespace {

template <Scalar T>
class QrGpuPanels : public Suite {
    const Setting panel_{"TANDEM_PANEL", "gpu"};
};
TYPED_TEST_SUITE(QrGpuPanels, Scalars, PrecisionName);

double fallbacks() { return tandem_last_statistic("fallbacks"); }

TYPED_TEST(QrGpuPanels, WellConditionedLeavesMatchLapackWithoutFallingBack) {
    const Setting tune("TANDEM_TUNE", precision_letter<TypeParam> + std::string("geqrf.block=160"));
    const auto a = generate<TypeParam>(700, 350);
    const auto reference = lapack_geqrf(a);
    const auto qr = geqrf(a, on_device);
    EXPECT_STREQ(tandem_last_path(), "gpu");
    EXPECT_EQ(fallbacks(), 0);
    EXPECT_TRUE(agrees(qr.factors, reference.factors));
    EXPECT_TRUE(agrees(column_of(qr.tau), column_of(reference.tau)));
}

TYPED_TEST(QrGpuPanels, TheLogCountsTheLeavesThatFellBack) {
    const Setting log("TANDEM_LOG", 1);
    auto a = generate<TypeParam>(600, 200);
    for (Index i = 0; i < a.rows(); ++i) a(i, 70) = a(i, 199) = 0;
    ::testing::internal::CaptureStderr();
    const auto qr = geqrf(a, pageable);
    const std::string line = ::testing::internal::GetCapturedStderr();
    EXPECT_NE(line.find(" path=gpu fallbacks=2 ms="), std::string::npos) << line;
    EXPECT_TRUE(factors(qr, a));
}

// The test ratios allow an error that grows with the height, which would hide a guard that is too lax. So LAPACK's own
// errors are the measure, while the columns lean further and further towards the first.
TYPED_TEST(QrGpuPanels, AreAsAccurateAsLapackOnBothSidesOfTheGuard) {
    using T = TypeParam;
    constexpr double allowance = 4;  // the guard's 2, and 2 since gemm adds less accurately than nrm2
    std::vector<double> counts;
    for (const double lean : {0.0, 0.3, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 5.0, 10.0, 30.0, 1e3, 1e6}) {
        auto a = generate<T>(240, 48);
        for_each_element(a, [&](T& x, Index i, Index j) { x += j > 0 ? static_cast<Real<T>>(lean) * a(i, 0) : T{0}; });
        const auto reference = lapack_geqrf(a);
        const auto qr = geqrf(a, on_device);
        counts.push_back(fallbacks());
        const FactorRatios ours = qr_ratios(a, qr.factors, qr.tau);
        const FactorRatios lapacks = qr_ratios(a, reference.factors, reference.tau);
        EXPECT_LE(ours.residual, allowance * lapacks.residual) << lean;
        EXPECT_LE(ours.orthogonality, allowance * lapacks.orthogonality) << lean;
    }
    EXPECT_EQ(counts.front(), 0);
    EXPECT_EQ(counts.back(), 1);
}

// Small blocks make these leaves of 16 columns count as very tall, and their pieces have 4.
TYPED_TEST(QrGpuPanels, AVeryTallLeafIsCutIntoPiecesBeforeItFallsBack) {
    const Setting block("TANDEM_BLOCK_SIZE", 32);
    auto a = generate<TypeParam>(500, 70);
    for (Index i = 0; i < a.rows(); ++i) a(i, 25) += TypeParam{50} * a(i, 17);
    EXPECT_TRUE(factors(geqrf(a, on_device), a));
    EXPECT_EQ(fallbacks(), 0);

    for (Index i = 0; i < a.rows(); ++i) a(i, 41) = a(i, 40);
    EXPECT_TRUE(factors(geqrf(a, on_device), a));
    EXPECT_EQ(fallbacks(), 1);
}

TYPED_TEST(QrGpuPanels, ATallMatrixNeedsRoomForTwoLeaves) {
    constexpr Index rows = 4096;
    constexpr Index leaf = 64;
    const Setting tune("TANDEM_TUNE", precision_letter<TypeParam> + std::string("geqrf.block=128"));
    const auto a = generate<TypeParam>(rows, 5 * leaf);
    EXPECT_TRUE(factors(geqrf(a, on_device), a));
    EXPECT_LE(tandem_last_statistic("device_bytes"), 2 * rows * leaf * sizeof(TypeParam));
}

}  // namespace
}  // namespace tandem::suites
