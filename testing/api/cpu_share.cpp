// geqrf with some of the trailing columns updated by the CPU.
#include "routines.hpp"

namespace tandem::suites {
namespace {

template <Scalar T>
class CpuShare : public Suite {
    const Setting panel_{"TANDEM_PANEL", "auto"};
    const Setting block_{"TANDEM_BLOCK_SIZE", small_block};
    const Setting phases_{"TANDEM_PHASES", 1};
};
TYPED_TEST_SUITE(CpuShare, Scalars, PrecisionName);

bool cpu_updated() { return std::string(tandem_query("phases")).find("cpu update") != std::string::npos; }

TYPED_TEST(CpuShare, AnyShareGivesLapacksFactors) {
    for (const auto& [m, n] : {std::pair<Index, Index>{45, 45}, {70, 33}, {19, 50}, {5, 30}}) {
        const auto a = generate<TypeParam>(m, n);
        const auto reference = lapack_geqrf(a);
        for (const char* share : {"0.1", "0.5", "1"}) {
            const Setting setting("TANDEM_CPU_SHARE", share);
            for (const Place& place : {pageable, pinned_rows, on_device}) {
                SCOPED_TRACE(testing::Message() << m << " x " << n << ", share " << share << ", " << place.name);
                const auto qr = geqrf(a, place);
                EXPECT_STREQ(tandem_last_path(), "hybrid");
                EXPECT_TRUE(cpu_updated());
                EXPECT_TRUE(agrees(qr.factors, reference.factors));
                EXPECT_TRUE(agrees(column_of(qr.tau), column_of(reference.tau)));
            }
        }
    }
}

TYPED_TEST(CpuShare, MatricesWithLittleToShareAreRight) {
    const Setting share("TANDEM_CPU_SHARE", "0.7");
    for (const Index n : edge_sizes) {
        const auto a = generate<TypeParam>(17, n);
        EXPECT_TRUE(factors(geqrf(a, pageable), a)) << n;
    }
}

TYPED_TEST(CpuShare, ThereIsNoneWithGpuPanelsOrAShareOfZero) {
    const auto a = generate<TypeParam>(40, 40);
    for (const auto& [placement, share] : {std::pair{"gpu", "0.5"}, {"cpu", "0"}}) {
        const Setting panel("TANDEM_PANEL", placement);
        const Setting setting("TANDEM_CPU_SHARE", share);
        EXPECT_TRUE(factors(geqrf(a, on_device), a));
        EXPECT_FALSE(cpu_updated()) << placement;
    }
}

}  // namespace
}  // namespace tandem::suites
