// The interpolation in large merges, against the coordinates that it stands for.
#include <array>

#include "drivers/eigen/stedc.hpp"
#include "drivers/svd/bdsdc.hpp"
#include "rig.hpp"
#include "simulator/collectives.hpp"
#include "support/tridiagonal.hpp"

namespace tandem::stages {
namespace {

template <typename R>
constexpr double ulp = std::numeric_limits<R>::epsilon();

// A merge's rounding errors grow through the next one's small gaps, so only the last merge may differ. Its pieces have
// 512 and 388 rows. At this order its far field fits in the usual panels, which leaves the earlier products the same.
constexpr Index order = 900;

template <typename R>
eigen::StedcPlan plan_that(bool interpolates) {
    eigen::StedcPlan plan = eigen::stedc_plan(machine_under(with_gpu_panels(2), precision_of<R>), order);
    plan.interpolated_piece = interpolates ? order / 2 : order;
    return plan;
}

template <typename R>
void expect_same_entries(const Dense<R>& found, const Dense<R>& wanted) {
    for (Index j = 0; j < order; ++j) {
        for (Index i = 0; i < order; ++i) ASSERT_NEAR(found(i, j), wanted(i, j), 8 * ulp<R>) << i << ", " << j;
    }
}

// solve(rig, plan, matrix) gives an array of matrices of vectors.
template <typename R>
void expect_same_vectors(auto solve) {
    int interpolated = 0;
    for (const std::string_view family : support::tridiagonal_families()) {
        SCOPED_TRACE(family);
        const auto vectors = [&](bool interpolates) {
            Rig rig;
            return solve(rig, plan_that<R>(interpolates), support::generate_tridiagonal<R>(family, order));
        };
        const auto [found, wanted] = std::pair(vectors(true), vectors(false));
        for (std::size_t side = 0; side < found.size(); ++side) expect_same_entries(found.at(side), wanted.at(side));
        interpolated += support::same_bits(found.front(), wanted.front()) ? 0 : 1;
    }
    EXPECT_GT(interpolated, 0);
}

TANDEM_STAGE_SUITE(FarFields, Reals);

// The pole is as near as a far one can be, and the roots include the nodes at both ends.
TYPED_TEST(FarFields, TheWeightsGiveAFarCoordinateToAFewUlps) {
    using R = TypeParam;
    constexpr int nodes = tridiagonal::node_count<R>;
    const tridiagonal::Cluster<R> cluster{.centre = 0, .radius = 1, .near = {}};
    for (int step = -500; step <= 500; ++step) {
        tridiagonal::Root<R> root{0, static_cast<R>(step) / 500};
        R normaliser = 1;
        tridiagonal::Merge<R> merge{};
        merge.roots = &root;
        merge.normalisers = &normaliser;
        std::array<R, nodes> weights{};
        tridiagonal::form_weights(simulator::OneLane{}, merge, cluster, false, 0, weights.data());
        long double sum = 0;
        for (int q = 0; q < nodes; ++q) sum += weights.at(q) / (tridiagonal::node<R>(q) - 2.0L);
        ASSERT_LE(std::abs(sum * (root.offset - 2.0L) - 1), 8 * ulp<R>) << root.offset;
    }
}

TYPED_TEST(FarFields, LeaveEigenvectorsAsTheyWere) {
    using R = TypeParam;
    expect_same_vectors<R>([](Rig& rig, const eigen::StedcPlan& plan, const support::Tridiagonal<R>& t) {
        const DeviceMatrix<R> z = rig.spoiled<R>(order, 0);
        Stedc<R> stedc(rig.context, plan, z, rig.spoiled<R>(order, 0));
        stedc.solve(rig.upload(t.d), rig.upload(t.e));
        stedc.vectors({0, order});
        return std::array{rig.download(z)};
    });
}

TYPED_TEST(FarFields, LeaveSingularVectorsAsTheyWere) {
    using R = TypeParam;
    expect_same_vectors<R>([](Rig& rig, const eigen::StedcPlan& plan, const support::Tridiagonal<R>& b) {
        const DeviceMatrix<R> u = rig.spoiled<R>(order, 0);
        const DeviceMatrix<R> v = rig.spoiled<R>(order, 1);
        Bdsdc<R> bdsdc(rig.context, plan, u, v, rig.spoiled<R>(order, 0));
        bdsdc.solve(rig.upload(b.d), rig.upload(b.e));
        bdsdc.vectors();
        return std::array{rig.download(u), rig.download(v)};
    });
}

}  // namespace
}  // namespace tandem::stages
