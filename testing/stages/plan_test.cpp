// What the cost model plans for GPUs that no test machine has.
#include <gtest/gtest.h>

#include "core/tuning.hpp"

namespace tandem::stages {
namespace {

constexpr Problem large_qr{Routine::geqrf, 'd', 16384, 16384};

// For a GPU of so many times the host's rate.
Plan plan_beside(double advantage, const Problem& problem = large_qr, const Settings& settings = {}) {
    return plan_call(settings, problem, advantage * host_flops(problem));
}

TEST(Plans, TheCpusShareGrowsAsTheGpuSlowsDown) {
    EXPECT_FALSE(plan_beside(2).gpu_panels);
    EXPECT_GT(plan_beside(2).cpu_share, 0.1);
    EXPECT_GT(plan_beside(1).cpu_share, plan_beside(2).cpu_share);
    EXPECT_LT(plan_beside(0.01).cpu_share, 1);
}

TEST(Plans, AFastGpuGetsAllUpdatesEvenWithCpuPanels) {
    Settings settings;
    settings.panel = Panel::cpu;
    EXPECT_EQ(plan_beside(50).cpu_share, 0);
    EXPECT_EQ(plan_beside(50, large_qr, settings).cpu_share, 0);
}

TEST(Plans, ACpuThatIsBusyWithPanelsGetsNoShare) {
    EXPECT_EQ(plan_beside(2, {Routine::geqrf, 'd', 100000, 300}).cpu_share, 0);
}

}  // namespace
}  // namespace tandem::stages
