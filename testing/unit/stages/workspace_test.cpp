#include "drivers/common/residency.hpp"
#include "rig.hpp"
#include "support/generate.hpp"

namespace tandem::stages {
namespace {

using Workspaces = StageTest;

TEST_F(Workspaces, ALaterStageLiesInTheEarlierOnesMemoryAsFarAsItFits) {
    Rig rig;
    Workspace& workspace = rig.context.workspace;
    DeviceVector<double> earlier, first, second, beyond;
    std::size_t shared = 0;
    workspace.overlay([&] { earlier = workspace.device_vector<double>(4096); },
                      [&] {
                          first = workspace.device_vector<double>(1001);
                          second = workspace.device_vector<double>(2000);
                          shared = workspace.device_bytes();
                          beyond = workspace.device_vector<double>(4096);
                      });
    EXPECT_EQ(first.data, earlier.data);
    EXPECT_EQ(second.data, earlier.data + 1024);
    EXPECT_EQ(workspace.device_bytes(), 2 * shared);
    EXPECT_NE(beyond.data, earlier.data);

    workspace.device_vector<double>(1);
    EXPECT_GT(workspace.device_bytes(), 2 * shared);
}

TEST_F(Workspaces, APoolLendsASomewhatLargerBlockUnlessThereIsACap) {
    constexpr std::size_t step = 1024;
    const auto release = [](void* memory, std::size_t, const device::DriverContext&) noexcept {
        device::release(memory);
    };
    Pool pool(device::allocate_workspace, release, step, unlimited);
    Pool::Lease lease = pool.lease(90 * step, unlimited);
    const void* const idle = lease.get();
    lease.reset();

    EXPECT_NE(pool.lease(79 * step, unlimited).get(), idle);
    EXPECT_NE(pool.lease(91 * step, unlimited).get(), idle);
    EXPECT_NE(pool.lease(80 * step, 1000 * step).get(), idle);
    lease = pool.lease(82 * step, unlimited);
    EXPECT_EQ(lease.get(), idle);
    EXPECT_EQ(lease.get_deleter().bytes, 82 * step);
    lease.reset();
    pool.release_idle();
}

TEST_F(Workspaces, AnOverlayGrowsToHoldEachStageThatJoinsIt) {
    Rig rig;
    Workspace& workspace = rig.context.workspace;
    Overlay overlay;
    DeviceVector<double> small, large;
    workspace.overlay(overlay, [&] { small = workspace.device_vector<double>(1024); });
    workspace.overlay(overlay, [&] { large = workspace.device_vector<double>(4096); });
    workspace.device_vector<double>(512);
    const std::size_t held = workspace.device_bytes();

    workspace.overlay(overlay, [&] {
        EXPECT_EQ(workspace.device_vector<double>(1000).data, small.data);
        EXPECT_EQ(workspace.device_vector<double>(2048).data, large.data);
        EXPECT_EQ(workspace.device_vector<double>(2048).data, large.data + 2048);
    });
    EXPECT_EQ(workspace.device_bytes(), held);
    EXPECT_EQ(held, (1024 + 4096 + 512) * sizeof(double));
}

TEST_F(Workspaces, NothingIsAllocatedOnceTheCallersDataChanges) {
    Rig rig;
    Dense<double> a = support::generate<double>(4, 4);
    Residency<double> matrix(rig.context, as_operand(a.stored()));
    matrix.need_all();
    matrix.finished(rig.context.urgent);
    EXPECT_THROW(rig.context.workspace.device_vector<double>(1), Error);
    EXPECT_THROW(rig.context.workspace.pinned_vector<double>(1), Error);
    EXPECT_THROW(rig.context.workspace.host_vector<double>(1), Error);
}

}  // namespace
}  // namespace tandem::stages
