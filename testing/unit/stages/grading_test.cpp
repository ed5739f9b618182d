// The blocks that a matrix's grading allows, and the passes around the eigensolver's stages.
#include "drivers/eigen/grading.hpp"

#include <algorithm>
#include <cmath>

#include "device/eigenvector_sign.hpp"
#include "device/operations.hpp"
#include "device/reversal.hpp"
#include "drivers/eigen/eigensolver.hpp"
#include "drivers/svd/grading.hpp"
#include "rig.hpp"
#include "support/checks.hpp"
#include "support/generate.hpp"
#include "support/graded.hpp"

namespace tandem::stages {
namespace {

using support::generate;

// The columns' maxima in the lower triangle of a matrix whose diagonal falls by 2^-fall(j).
std::vector<double> maxima(auto fall) {
    std::vector<double> sizes(1024);
    for (int j = 0; j < std::ssize(sizes); ++j) sizes[j] = std::exp2(-fall(j));
    return sizes;
}

TEST(Grading, AGentleSlopeKeepsWholeBlocks) {
    const std::vector<double> sizes = maxima([](int j) { return j / 100.0; });
    const eigen::Grading<double> grading(Part::lower, sizes);
    EXPECT_EQ(grading.blocks(1024, 256, 32).size(), 4U);
    EXPECT_TRUE(grading.allows_band(32));
}

TEST(Grading, ALowStepNarrowsOnlyTheBlocksAroundIt) {
    const std::vector<double> sizes = maxima([](int j) { return j < 300 ? 0 : 6; });
    const eigen::Grading<double> grading(Part::lower, sizes);
    std::vector<Index> ends;
    for (const Range block : grading.blocks(1024, 256, 32)) ends.push_back(block.end);
    EXPECT_EQ(ends, std::vector<Index>({256, 288, 320, 576, 832, 1024}));
    EXPECT_EQ(grading.last_block(1024, 800).size(), 400);
    EXPECT_TRUE(grading.allows_band(32));
}

TEST(Grading, AHighStepNarrowsAllBlocksAndAllowsNoBand) {
    const eigen::Grading<double> grading(Part::lower, maxima([](int j) { return j < 300 ? 0 : 60; }));
    EXPECT_EQ(grading.blocks(1024, 256, 32).size(), 32U);
    EXPECT_FALSE(grading.allows_band(32));
}

TEST(Grading, ASteepSlopeAllowsOnlyANarrowBand) {
    const eigen::Grading<double> grading(Part::lower, maxima([](int j) { return j / 6.0; }));
    EXPECT_FALSE(grading.allows_band(32));
    EXPECT_TRUE(grading.allows_band(16));
}

TEST(Grading, ABandIsKeptWhereItLosesNothingThatLapackKeeps) {
    const auto allows_band = [](Part triangle, auto is_large) {
        return eigen::Grading<double>(triangle, maxima([=](int j) { return is_large(j) ? 0 : 60; })).allows_band(32);
    };
    EXPECT_TRUE(allows_band(Part::lower, [](int j) { return j < 20; }));
    EXPECT_TRUE(allows_band(Part::lower, [](int j) { return j % 3 == 0; }));
    EXPECT_TRUE(allows_band(Part::lower, [](int j) { return j >= 300; }));
    EXPECT_FALSE(allows_band(Part::upper, [](int j) { return j >= 300; }));
    EXPECT_FALSE(allows_band(Part::lower, [](int j) { return j < 1023; }));
}

// The last columns of a triangle hold few entries.
TEST(Grading, ColumnsThatAreSmallByChanceDoNotTurnAStepIntoASlope) {
    for (int unlucky = 1; unlucky <= 4; ++unlucky) {
        std::vector<double> sizes = maxima([](int j) { return j < 300 ? 60 : 0; });
        std::fill(sizes.end() - unlucky, sizes.end(), 0.1);
        EXPECT_TRUE(eigen::Grading<double>(Part::lower, sizes).allows_band(32)) << unlucky;
    }
    const std::vector<double> ramp = maxima([](int j) { return 5 * std::clamp(300 - j, 0, 12); });
    EXPECT_FALSE(eigen::Grading<double>(Part::lower, ramp).allows_band(32));
}

TEST(Grading, TheSvdDelaysAnUpdateWhileRowsAndColumnsTogetherHardlyFall) {
    const std::vector<double> flat = maxima([](int) { return 0; });
    const std::vector<double> slope = maxima([](int j) { return j / 100.0; });
    const std::vector<double> step = maxima([](int j) { return j < 300 ? 0 : 60; });
    const auto allows_delay = [](const std::vector<double>& rows, const std::vector<double>& cols, Range reduced) {
        const svd::Grading<double> grading(svd::Reduced::square_matrix, rows, cols,
                                           [&](Index) { return std::span(rows); });
        EXPECT_EQ(grading.band_width(32), 32);
        return grading.allows_delay(reduced);
    };
    EXPECT_TRUE(allows_delay(flat, slope, {0, 224}));
    EXPECT_FALSE(allows_delay(slope, slope, {0, 224}));
    EXPECT_TRUE(allows_delay(slope, slope, {0, 96}));
    EXPECT_FALSE(allows_delay(flat, step, {256, 288}));
    EXPECT_TRUE(allows_delay(flat, step, {320, 544}));
}

TANDEM_STAGE_SUITE(GradedReduction, Scalars);

TYPED_TEST(GradedReduction, TakesOneStageAtAStepUnlessTwoAreForced) {
    using T = TypeParam;
    constexpr Index n = 80;
    const Dense<T> a = support::generate_graded<T>("step", n).a;
    const auto vectors = [&](bool two_stages, bool forced) {
        Rig rig;
        eigen::Plan plan = eigen_plan<T>(n);
        plan.two_stages = two_stages;
        plan.one_stage_if_steep = !forced;
        const DeviceMatrix<T> z = rig.upload(a);
        std::vector<Real<T>> values(n);
        Eigensolver<T>(rig.context, plan, Part::lower, z, Expendable::square, z).solve({}, {}, values.data());
        return rig.download(z);
    };
    EXPECT_TRUE(same_bits(vectors(true, false), vectors(false, false)));
    EXPECT_FALSE(same_bits(vectors(true, true), vectors(false, false)));
}

TANDEM_STAGE_SUITE(Reversal, Scalars);

TYPED_TEST(Reversal, WritesOneTriangleInPlaceOrElsewhere) {
    using T = TypeParam;
    for (const Index n : {1, 2, 7, 16, 17, 33, 70}) {
        const Dense<T> a = generate<T>(n, n, {.hermitian = true});
        for (const Part triangle : {Part::lower, Part::upper}) {
            for (const bool in_place : {false, true}) {
                Rig rig;
                Dense<T> expected = in_place ? a : generate<T>(n, n, {.seed = 2});
                const DeviceMatrix<T> target = rig.upload(expected, 1);
                device::reverse_hermitian(rig.context.urgent, in_place ? target : rig.upload(a), target, triangle);
                for (Index j = 0; j < n; ++j) {
                    const Range rows = triangle == Part::lower ? Range{j, n} : Range{0, j + 1};
                    for (Index i = rows.begin; i < rows.end; ++i) expected(i, j) = a(n - 1 - i, n - 1 - j);
                }
                EXPECT_EQ(support::relative_difference(rig.download(target), expected), 0) << n;
            }
        }
    }
}

TYPED_TEST(Reversal, TurnsRowsUpsideDown) {
    for (const Index rows : {1, 2, 513, 1030}) {
        Rig rig;
        Dense<TypeParam> a = generate<TypeParam>(rows, 3);
        const DeviceMatrix<TypeParam> on_device = rig.upload(a, 1);
        device::reverse_rows(rig.context.urgent, on_device);
        for (Index j = 0; j < a.cols(); ++j) std::reverse(&a(0, j), &a(0, j) + rows);
        EXPECT_TRUE(same_bits(rig.download(on_device), a)) << rows;
    }
}

TANDEM_STAGE_SUITE(Signs, Scalars);

TYPED_TEST(Signs, TheDeviceChoosesAsTheHostDoesWhateverTheSignWas) {
    using T = TypeParam;
    for (const Index rows : {1, 31, 257, 2500}) {
        Rig rig;
        Dense<T> z = generate<T>(rows, 12);
        const Index row = rows - 1;
        for (Index j = 0; j < z.cols(); j += 2) z(row, j) *= std::numeric_limits<Real<T>>::epsilon();
        const DeviceMatrix<T> on_device = rig.upload(z, 1);
        device::scale_matrix(rig.context.urgent, -1, on_device);
        device::choose_signs(rig.context.urgent, on_device, row);
        choose_signs(as_operand(z.stored()), row);
        EXPECT_LT(support::relative_difference(rig.download(on_device), z),
                  std::sqrt(std::numeric_limits<Real<T>>::epsilon()));
    }
}

}  // namespace
}  // namespace tandem::stages
