// What only large matrices ask of QR, in plans that are made small.
#include "drivers/qr/geqrf.hpp"
#include "rig.hpp"
#include "support/generate.hpp"
#include "support/identities.hpp"

namespace tandem::stages {
namespace {

template <Scalar T>
qr::Plan small_plan(Index m, Index n) {
    return qr::plan(machine_under(with_gpu_panels(16), precision_of<T>), m, n, true);
}

// Returns how many leaves were rejected.
template <Scalar T>
Index expect_factors(Rig& rig, qr::Workspace<T>& workspace, const Dense<T>& a) {
    const DeviceMatrix<T> factors = rig.upload(a);
    const DeviceVector<T> tau = rig.upload(std::vector<T>(std::min(a.rows(), a.cols())));
    Residency<T> matrix(rig.context, factors);
    geqrf(rig.context, workspace, matrix, tau);
    EXPECT_PRED1(support::passes, support::qr_ratios(a, rig.download(factors), rig.download(tau)).worst())
        << a.rows() << " x " << a.cols();
    return std::exchange(rig.context.call.statistics.fallbacks, 0);
}

TANDEM_STAGE_SUITE(QrPlans, Scalars);

TEST(QrPanels, NarrowAsTheRowsGetFewer) {
    const qr::Plan plan = qr::plan(machine_under(with_gpu_panels({}), precision_of<double>), 16384, 16384, true);
    const std::vector<Step> all = qr::steps_after(0, 16384, 16384, plan);
    EXPECT_EQ(all.front().panel.size(), plan.block);
    EXPECT_EQ(all.at(all.size() - 2).panel.size(), plan.block / 2);
    EXPECT_EQ(all.back().panel.end, 16384);
    EXPECT_TRUE(std::ranges::is_sorted(all, std::greater{}, [](const Step& step) { return step.panel.size(); }));
}

// A shorter matrix starts with narrower panels, and so has more columns beyond them.
TYPED_TEST(QrPlans, OneWorkspaceServesTaperedPanelsOfAnyHeight) {
    using T = TypeParam;
    qr::Plan plan = small_plan<T>(351, 140);
    plan.taper = 2;
    Rig rig;
    qr::Workspace<T> workspace(rig.context, plan, 351, 140, 2);
    for (const Index rows : {351, 140}) expect_factors(rig, workspace, support::generate<T>(rows, 140));
}

TYPED_TEST(QrPlans, WaitingForVerdictsChangesNone) {
    using T = TypeParam;
    for (const char* kind : {"rands", "low_rank"}) {
        const auto rejected = [&](Index awaited_rows) {
            qr::Plan plan = small_plan<T>(300, 40);
            plan.cached_leaf_bytes = tuning::qr_cached_leaf_bytes;
            plan.awaited_rows = awaited_rows;
            Rig rig;
            qr::Workspace<T> workspace(rig.context, plan, 300, 40, 2);
            return expect_factors(rig, workspace, support::generate<T>(300, 40, {kind}));
        };
        EXPECT_EQ(rejected(280), rejected(301)) << kind;
    }
}

}  // namespace
}  // namespace tandem::stages
