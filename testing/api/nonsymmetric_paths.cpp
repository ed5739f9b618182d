// A nonsymmetric eigenproblem's answer must not change when the device starts, or with the job.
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

TEST(NonsymmetricNearTheThreshold, EveryJobTakesThePathOfTheValuesAlone) {
    in_new_process([] {
        const Setting panel("TANDEM_PANEL", "auto");
        geev({false, false}, generate<double>(2, 2), pageable);  // starts the device
        const auto is_offloaded = [](const auto& call) {
            call();
            return tandem_last_path() != std::string("host");
        };
        bool values = false;
        for (Index n = 120; !values; n += n / 16) {
            auto a = generate<double>(n, n, {"identity"});
            a(1, 0) = a(0, 1) = 1;  // which is little work on either path
            values = is_offloaded([&] { geev({false, false}, a, routed); });
            EXPECT_EQ(is_offloaded([&] { geev(right_vectors, a, routed); }), values) << n;
            EXPECT_EQ(is_offloaded([&] { gees(true, a, routed); }), values) << n;
            ASSERT_LT(n, 2000);
        }
    });
}

}  // namespace
}  // namespace tandem::suites
