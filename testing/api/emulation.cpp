// TANDEM_FP64_EMULATION on the simulator, whose attributes are an H100's.
#include "routines.hpp"

namespace tandem::suites {
namespace {

class Fp64Emulation : public SimulatorSuite {
    const Setting block_{"TANDEM_BLOCK_SIZE", small_block};
};

template <Scalar T>
bool getrf_is_emulated(const char* value) {
    const Setting emulation("TANDEM_FP64_EMULATION", value);
    const auto a = generate<T>(130, 130);
    simulator_controls().arrange({});
    EXPECT_TRUE(factors(getrf(a, pageable), a));
    return simulator_controls().counters().emulated_tiles > 0;
}

TEST_F(Fp64Emulation, ServesDoublePrecisionWhenForcedAndEndsWithTheCall) {
    EXPECT_TRUE(getrf_is_emulated<double>("always"));
    EXPECT_TRUE(getrf_is_emulated<std::complex<double>>(" 'ALWAYS' "));
    EXPECT_FALSE(getrf_is_emulated<float>("always"));
    for (const char* value : {"default", "off", "never", "on"}) EXPECT_FALSE(getrf_is_emulated<double>(value)) << value;
    EXPECT_EQ(tandem_set("TANDEM_FP64_EMULATION", "eager"), -2);
}

TEST_F(Fp64Emulation, LeavesTheCallToTheHostIfItsWorkspaceIsRefused) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const auto a = generate<double>(20, 20, {.hermitian = true});
    ASSERT_EQ(tandem_release_memory(), 0);
    EXPECT_TRUE(factors(getrf(a, routed), a));  // which leaves its queues in the pool
    const Setting emulation("TANDEM_FP64_EMULATION", "always");
    Dense<double> destroyed = a;
    std::array<double, 20> w{};
    simulator_controls().arrange({.failing_allocation = 1});
    EXPECT_EQ(tandem_dsyevd(TANDEM_COL_MAJOR, 'N', 'L', 20, destroyed.data(), 20, w.data()), 0);
    EXPECT_STREQ(tandem_last_path(), "host");
    simulator_controls().arrange({});
}

}  // namespace
}  // namespace tandem::suites
