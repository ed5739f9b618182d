// A nonsymmetric eigenproblem's answer must not change when the device starts.
#include "nonsymmetric.hpp"

namespace tandem::suites {
namespace {

TEST(NonsymmetricEarlyAndLate, AMatrixKeepsTheOrderOfItsEigenvalues) {
    in_new_process([] {
        constexpr Index n = 400;
        const Setting panel("TANDEM_PANEL", "auto");
        const auto a = generate<double>(n, n);
        const auto early = geev({false, false}, a, routed);
        ASSERT_STREQ(tandem_last_path(), "host");
        geev({false, false}, generate<double>(2, 2), pageable);  // starts the device

        EXPECT_EQ(geev({false, false}, a, routed_rows).spectrum.stored, early.spectrum.stored);
        geev(right_vectors, a, routed);
        EXPECT_STREQ(tandem_last_path(), "host");
        geev({false, false}, generate<double>(n, n, {.seed = 2}), routed);
        EXPECT_STREQ(tandem_last_path(), "gpu");
    });
}

}  // namespace
}  // namespace tandem::suites
