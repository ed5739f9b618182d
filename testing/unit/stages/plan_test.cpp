// What the cost model plans for GPUs that no test machine has.
#include <gtest/gtest.h>

#include "core/tuning.hpp"
#include "drivers/qr/plan.hpp"
#include "host/resources.hpp"

namespace tandem::stages {
namespace {

// A QR for a GPU of so many times the host's rate.
qr::Plan plan_beside(double advantage, const Settings& settings = {}, Index m = 16384, Index n = 16384) {
    const double host = host_flops(precision_of<double>, host::cores().of_blas);
    return qr::shared_plan({settings, precision_of<double>, "geqrf", host, advantage * host}, m, n);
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
    EXPECT_EQ(plan_beside(50, settings).cpu_share, 0);
}

TEST(Plans, QrsPanelsAreDeepEnoughForEmulation) {
    Settings settings;
    const Machine machine{settings, precision_of<double>, "geqrf", 1, 1, Emulation::large_products};
    for (const auto& [m, n] : {std::pair<Index, Index>{2400, 2400}, {30000, 2000}, {1000, 100000}})
        EXPECT_GE(qr::plan(machine, m, n, true).block, tuning::least_emulated_size) << m << " x " << n;
}

TEST(Plans, ACpuThatIsBusyWithPanelsGetsNoShare) { EXPECT_EQ(plan_beside(2, {}, 100000, 300).cpu_share, 0); }

}  // namespace
}  // namespace tandem::stages
