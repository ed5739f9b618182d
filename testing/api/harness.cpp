#include "harness.hpp"

#include <dlfcn.h>
#include <gtest/gtest-spi.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>
#include <string_view>
#include <utility>

#include "support/random.hpp"

namespace tandem::suites {
namespace {

std::map<std::string, std::optional<std::string>> process_settings;

std::string shape_text(Index m, Index n) { return std::to_string(m) + " x " + std::to_string(n); }

// A child's assertions would otherwise be silent.
[[noreturn]] void run_and_exit(const std::function<void()>& body) {
    using Reporter = ::testing::ScopedFakeTestPartResultReporter;
    ::testing::TestPartResultArray failures;
    {
        const Reporter reporter(Reporter::INTERCEPT_ALL_THREADS, &failures);
        body();
    }
    for (int i = 0; i < failures.size(); ++i) std::cerr << failures.GetTestPartResult(i);
    std::exit(failures.size() == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

Setting::Setting(const char* name, const std::string& value)
    : name_(name), previous_(std::exchange(process_settings[name], value)) {
    require(tandem_set(name, value.c_str()), name);
}

Setting::~Setting() {
    tandem_set(name_, previous_ ? previous_->c_str() : nullptr);
    process_settings[name_] = previous_;
}

void for_each_place(const PlaceBody& body) {
    for (const Place& place : places) {
        SCOPED_TRACE(place.name);
        body(place);
    }
}

void for_shapes(std::initializer_list<std::array<Index, 3>> shapes,
                const std::function<void(Index m, Index n, Index k, const Place&)>& body) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const auto& shape : shapes) {
        SCOPED_TRACE(::testing::PrintToString(shape));
        for_each_place([&](const Place& place) { body(shape[0], shape[1], shape[2], place); });
    }
}

void for_each_edge_shape(const std::function<void(Index, Index, const Place&)>& body) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    std::size_t turn = 0;
    for (const Index m : edge_sizes) {
        for (const Index n : edge_sizes) {
            SCOPED_TRACE(shape_text(m, n));
            if (on_simulator() || m == n) {
                for_each_place([&](const Place& place) { body(m, n, place); });
            } else {
                const Place& place = places.at(turn++ % places.size());
                SCOPED_TRACE(place.name);
                body(m, n, place);
            }
            if (::testing::Test::HasFailure()) return;
        }
    }
}

void for_random_problems(const std::function<void(Index, Index, const Recipe&, const Place&)>& body) {
    constexpr int trials = 60;
    constexpr std::array kinds{"rands", "randn", "rand", "graded", "svd_geo", "svd_cluster0", "low_rank"};
    for (int trial = 0; trial < trials && !::testing::Test::HasFailure(); ++trial) {
        const auto draw = [random = Random(trial)](int label, std::size_t count) {
            return static_cast<Index>(random.bits(label) % count);
        };
        const Index m = 1 + draw(0, 70);
        const Index n = 1 + draw(1, 70);
        const Index block_size = 1 + draw(2, 24);
        const Recipe recipe{kinds.at(draw(3, kinds.size())), static_cast<std::uint64_t>(trial)};
        Place place = places.at(draw(4, places.size()));
        place.storage.padding = draw(5, 4);
        SCOPED_TRACE("trial " + std::to_string(trial) + ": " + recipe.kind + ", " + shape_text(m, n) + ", blocks of " +
                     std::to_string(block_size) + ", " + place.name);
        const Setting block("TANDEM_BLOCK_SIZE", block_size);
        body(m, n, recipe, place);
    }
}

void for_each_scale(const std::function<void(Index, const Place&)>& body) {
    if (requested_order) {
        // Large calls are dear, so the places take turns, in a way that does not depend on which tests run.
        constexpr std::array turns{pageable, on_device, pageable_rows, all_on_device};
        const ::testing::TestInfo& test = *::testing::UnitTest::GetInstance()->current_test_info();
        const std::size_t turn = std::string_view(test.name()).size() + std::string_view(test.test_suite_name()).back();
        const Place& place = turns.at(turn % turns.size());
        SCOPED_TRACE(place.name);
        return body(*requested_order, place);
    }
    for (const auto& [order, block_size] : {std::pair<Index, Index>{22, 4}, {75, 32}}) {
        SCOPED_TRACE("n = " + std::to_string(order) + ", blocks of " + std::to_string(block_size));
        const Setting block("TANDEM_BLOCK_SIZE", block_size);
        for_each_place([&, n = order](const Place& place) { body(n, place); });
    }
}

bool on_simulator() {
    const char* backend = std::getenv("TANDEM_BACKEND");
    return backend != nullptr && std::string_view(backend) == "sim";
}

const simulator::Controls& simulator_controls() {
    static const simulator::Controls* const controls = [] {
        void* library = dlopen(TANDEM_SIMULATOR_PATH, RTLD_NOW);
        void* entry = library != nullptr ? dlsym(library, "tandem_simulator_controls") : nullptr;
        if (entry == nullptr) throw std::runtime_error(dlerror());
        return reinterpret_cast<decltype(&tandem_simulator_controls)>(entry)();
    }();
    return *controls;
}

// A sanitizer's dlopen does not follow this program's search path.
void* open_drop_in() {
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
    return dlopen((program.parent_path() / "../lib" / TANDEM_DROP_IN_NAME).c_str(), RTLD_NOW);
}

void in_new_process(const std::function<void()>& body) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");  // executes this program anew
    EXPECT_EXIT(run_and_exit(body), ::testing::ExitedWithCode(EXIT_SUCCESS), "");
}

void Suite::SetUp() {
    if (on_simulator()) simulator_controls().arrange({});
}

void Suite::TearDown() {
    if (!on_simulator()) return;
    const simulator::Counters counters = simulator_controls().counters();
    EXPECT_EQ(counters.violations, 0) << counters.first_violation;
    EXPECT_EQ(counters.pending_operations, 0U);
    simulator_controls().arrange({});
}

void SimulatorSuite::SetUp() {
    if (!on_simulator()) GTEST_SKIP() << "needs the simulator";
    Suite::SetUp();
}

}  // namespace tandem::suites
