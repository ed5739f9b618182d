// The suites test whichever device TANDEM_BACKEND names, with the panels where TANDEM_PANEL puts them.
#include <charconv>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "harness.hpp"
#include "support/filter.hpp"

namespace {

constexpr int status_skipped = 77;
constexpr int status_usage = 2;
constexpr tandem::Index least_order = 16;  // the hard cases need room for what they plant

// A caller's settings would change what the tests test.
void clear_settings() {
    for (const char* name :
         {"TANDEM_OFFLOAD", "TANDEM_MIN_SIZE", "TANDEM_BLOCK_SIZE", "TANDEM_TUNE", "TANDEM_LOG", "TANDEM_LOG_FILE",
          "TANDEM_GPU_MEMORY", "TANDEM_PINNED_MEMORY", "TANDEM_PHASES", "TANDEM_CPU_SHARE"}) {
        unsetenv(name);
    }
    setenv("TANDEM_CALLERS", "1", 1);  // or routing would depend on how many cores BLAS leaves idle
}

bool parse_order(std::string_view option, std::string_view value) {
    tandem::Index order = 0;
    const auto [end, error] = std::from_chars(value.begin(), value.end(), order);
    tandem::suites::requested_order = order;
    return option == "--order" && error == std::errc() && end == value.end() && order >= least_order;
}

}  // namespace

int main(int argc, char** argv) {
    ::testing::InitGoogleTest(&argc, argv);
    tandem::suites::exhaustive = argc == 2 && std::string_view(argv[1]) == "--exhaustive";
    if (argc != 1 && !tandem::suites::exhaustive && !(argc == 3 && parse_order(argv[1], argv[2]))) {
        std::cerr << "Usage: tandem_suites [--order N | --exhaustive] [--gtest_...]\n"
                  << "  --order N     runs the hard cases at this order (from " << least_order
                  << "), with default blocks\n"
                  << "  --exhaustive  tries every fault and many schedules, instead of a sample\n";
        return status_usage;
    }
    if (!tandem::support::filter_is_sound()) return EXIT_FAILURE;
    clear_settings();

    // The children of in_new_process must find the device not yet started.
    constexpr const char* device_found = "TANDEM_SUITES_DEVICE_FOUND";
    if (std::getenv(device_found) == nullptr && !GTEST_FLAG_GET(list_tests)) {
        const std::string device = tandem_query("device");
        std::cout << "Device: " << device << '\n';
        if (device.starts_with("none")) {
            if (tandem::suites::on_simulator()) return EXIT_FAILURE;
            std::cout << "Skipped: these tests need a GPU.\n";
            return status_skipped;
        }
        setenv(device_found, "1", 1);
    }
    return RUN_ALL_TESTS();
}
