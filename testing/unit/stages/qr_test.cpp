// What only a large matrix asks of QR, in a plan that is made small.
#include "drivers/qr/geqrf.hpp"
#include "rig.hpp"
#include "support/generate.hpp"
#include "support/identities.hpp"

namespace tandem::stages {
namespace {

// Checks the factors too.
template <Scalar T>
Index count_rejected_leaves(const Dense<T>& a, Index awaited_rows) {
    qr::Plan plan = qr::plan(machine_under(with_gpu_panels(16), precision_of<T>), a.rows(), a.cols(), true);
    plan.cached_leaf_bytes = tuning::qr_cached_leaf_bytes;
    plan.awaited_rows = awaited_rows;
    Rig rig;
    const DeviceMatrix<T> factors = rig.upload(a);
    const DeviceVector<T> tau = rig.upload(std::vector<T>(a.cols()));
    Residency<T> matrix(rig.context, factors);
    geqrf(rig.context, plan, matrix, tau);
    EXPECT_PRED1(support::passes, support::qr_ratios(a, rig.download(factors), rig.download(tau)).worst());
    return rig.context.call.statistics.fallbacks;
}

TANDEM_STAGE_SUITE(QrVerdicts, Scalars);

TYPED_TEST(QrVerdicts, AreTheSameWhetherTheHostWaitsOrNot) {
    EXPECT_EQ(count_rejected_leaves(support::generate<TypeParam>(300, 40), 280), 0);
    const auto dependent = support::generate<TypeParam>(300, 40, {"low_rank"});
    const Index rejected = count_rejected_leaves(dependent, 301);
    EXPECT_GT(rejected, 0);
    EXPECT_EQ(count_rejected_leaves(dependent, 280), rejected);
}

}  // namespace
}  // namespace tandem::stages
