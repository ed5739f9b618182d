// TANDEM_FP64_EMULATION on the simulator, whose attributes are an H100's.
#include "device/emulation.hpp"

#include "routines.hpp"

namespace tandem::suites {
namespace {

class Fp64Emulation : public SimulatorSuite {
    const Setting block_{"TANDEM_BLOCK_SIZE", small_block};
};

template <Scalar T>
bool getrf_is_emulated(const char* value, Index n = 130) {
    const Setting emulation("TANDEM_FP64_EMULATION", value);
    const auto a = generate<T>(n, n);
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

TEST_F(Fp64Emulation, LeavesSmallProductsAloneWithTheUsualBlocks) {
    const Setting block("TANDEM_BLOCK_SIZE", "auto");
    const Setting panel("TANDEM_PANEL", "gpu");
    EXPECT_FALSE(getrf_is_emulated<double>("always", 200));
    EXPECT_TRUE(getrf_is_emulated<double>("always", 520));
}

// The path of a small emulated call, on a device of this size whose pool holds the memory of a larger call.
std::string path_on_device_of(std::size_t bytes) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    EXPECT_EQ(tandem_release_memory(), 0);
    const auto large = generate<float>(600, 600);
    EXPECT_TRUE(factors(getrf(large, routed), large));
    const Setting emulation("TANDEM_FP64_EMULATION", "always");
    Dense<double> a = generate<double>(20, 20, {.hermitian = true});
    std::array<double, 20> w{};
    simulator_controls().arrange({.device_bytes = bytes});
    EXPECT_EQ(tandem_dsyevd(TANDEM_COL_MAJOR, 'N', 'L', 20, a.data(), 20, w.data()), 0);
    simulator_controls().arrange({});
    return tandem_last_path();
}

TEST_F(Fp64Emulation, TakesThePoolsIdleMemoryForItsWorkspace) {
    EXPECT_NE(path_on_device_of(2 * device::emulation_bytes + (1U << 20)), "host");
    EXPECT_EQ(simulator_controls().counters().emulation_workspaces, 2U);
}

TEST_F(Fp64Emulation, LeavesTheCallToTheHostAndKeepsNoneOfAWorkspaceThatDoesNotFit) {
    for (const std::size_t halves : {1, 3}) {
        EXPECT_EQ(path_on_device_of(halves * device::emulation_bytes / 2), "host");
        EXPECT_EQ(simulator_controls().counters().emulation_workspaces, 0U);
    }
}

}  // namespace
}  // namespace tandem::suites
