// Settings, routing, the log and the reports.
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <numeric>
#include <set>
#include <sstream>
#include <thread>

#include "jobs.hpp"

namespace tandem::suites {
namespace {

// These tests name the path that a call takes.
class WithCpuPanels : public Suite {
    const Setting panel_{"TANDEM_PANEL", "cpu"};
};

using Settings = Suite;
using Routing = WithCpuPanels;
using Reports = WithCpuPanels;

std::string printed_by(const std::function<void()>& action) {
    ::testing::internal::CaptureStderr();
    action();
    return ::testing::internal::GetCapturedStderr();
}

Verdict holds(const std::string& text, const std::string& part) {
    return Verdict(text.find(part) != std::string::npos) << '"' << text << "\" was searched for \"" << part << '"';
}

std::string path_of_getrf(Index m, Index n, const Place& place = routed) {
    const auto a = generate<double>(m, n);
    const auto lu = getrf(a, place);
    EXPECT_TRUE(factors(lu, a));
    return tandem_last_path();
}

TEST_F(Settings, TheThreadComesFirstThenTheProcessThenTheEnvironment) {
    const char* const name = "TANDEM_MIN_SIZE";
    const auto value = [=] { return std::string(tandem_query(name)); };
    setenv(name, "1", 1);
    EXPECT_EQ(value(), "1");
    {
        const Setting process(name, 2);
        EXPECT_EQ(tandem_set_local(name, "3"), 0);
        EXPECT_EQ(value(), "3");
        std::thread([&] { EXPECT_EQ(value(), "2"); }).join();
        EXPECT_EQ(tandem_set_local(name, nullptr), 0);
        EXPECT_EQ(value(), "2");
    }
    EXPECT_EQ(value(), "1");
    unsetenv(name);
}

TEST_F(Settings, TheEnvironmentIsReadAtEachCall) {
    const Setting panel("TANDEM_PANEL", "cpu");
    setenv("TANDEM_MIN_SIZE", "10", 1);
    EXPECT_EQ(path_of_getrf(10, 10), "hybrid");
    setenv("TANDEM_MIN_SIZE", "11", 1);
    EXPECT_EQ(path_of_getrf(10, 10), "host");
    unsetenv("TANDEM_MIN_SIZE");
}

TEST_F(Settings, SetRefusesUnknownNamesAndSenselessValues) {
    EXPECT_EQ(tandem_set("TANDEM_COLOUR", "red"), -1);
    EXPECT_EQ(tandem_set(nullptr, "1"), -1);
    const std::initializer_list<std::pair<const char*, const char*>> senseless{
        {"TANDEM_OFFLOAD", "sometimes"}, {"TANDEM_MIN_SIZE", "-1"},     {"TANDEM_BLOCK_SIZE", "0"},
        {"TANDEM_BLOCK_SIZE", "8x"},     {"TANDEM_BACKEND", "abacus"},  {"TANDEM_PANEL", "3"},
        {"TANDEM_EIG_STAGES", "3"},      {"TANDEM_PHASES", "all"},      {"TANDEM_CPU_SHARE", "1.5"},
        {"TANDEM_CPU_SHARE", "nan"},     {"TANDEM_CPU_SHARE", "10%"},   {"TANDEM_TUNE", "dgetrf.block"},
        {"TANDEM_TUNE", "dfoo.block=4"}, {"TANDEM_GPU_MEMORY", "lots"}, {"TANDEM_PINNED_MEMORY", "-1G"},
        {"TANDEM_THREADS", "0"},         {"TANDEM_LOG", "2"},           {"TANDEM_MIN_SIZE", "99999999999999999999"},
        {"TANDEM_MIN_SIZE", "1,000"},    {"TANDEM_BLOCK_SIZE", "2.5"},  {"TANDEM_GPU_MEMORY", "1,5G"},
        {"TANDEM_GPU_MEMORY", "off"},    {"TANDEM_GPU_MEMORY", "50%"},  {"TANDEM_GPU_MEMORY", "8i"},
        {"TANDEM_GPU_MEMORY", "inf"},    {"TANDEM_CALLERS", "0"}};
    for (const auto& [name, value] : senseless) {
        const std::string before = tandem_query(name);
        EXPECT_EQ(tandem_set(name, value), -2) << name << '=' << value;
        EXPECT_TRUE(holds(tandem_last_error(), name));
        EXPECT_EQ(tandem_query(name), before);
    }
}

TEST(Process, ASenselessVariableGetsOneMessageAndTheDefault) {
    in_new_process([] {
        setenv("TANDEM_OFFLOAD", "sometimes", 1);
        const std::string printed = printed_by([] {
            double a = 1;
            Pivot pivot = 0;
            for (int call = 0; call < 3; ++call) EXPECT_EQ(tandem_dgetrf(TANDEM_COL_MAJOR, 1, 1, &a, 1, &pivot), 0);
        });
        EXPECT_EQ(std::ranges::count(printed, '\n'), 1) << printed;
        EXPECT_TRUE(holds(printed, "TANDEM_OFFLOAD") && holds(printed, "auto, always or never")) << printed;
        EXPECT_STREQ(tandem_last_path(), "host");
    });
}

TEST_F(Settings, EverySpellingOfOnAndOffSwitches) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const auto expect_switched = [](const char* word, bool on) {
        SCOPED_TRACE(word);
        const Setting offload("TANDEM_OFFLOAD", word);
        const Setting log("TANDEM_LOG", word);
        const Setting phases("TANDEM_PHASES", word);
        EXPECT_EQ(printed_by([=] { EXPECT_EQ(path_of_getrf(8, 8) != "host", on); }).empty(), !on);
        printed_by([] { path_of_getrf(8, 8, on_device); });
        EXPECT_EQ(*tandem_query("phases") != 0, on);
    };
    for (const char* word : {"1", "on", "ON", "True", "yes", "Y", "enabled", " on\r", "'on'"})
        expect_switched(word, true);
    for (const char* word : {"0", "off", "OFF", "False", "no", "n", "disable", "None", "\"off\""})
        expect_switched(word, false);
}

TEST_F(Settings, OffloadOnStillLeavesSmallCallsToTheHost) {
    const Setting offload("TANDEM_OFFLOAD", "on");
    EXPECT_EQ(path_of_getrf(8, 8), "host");
}

TEST(Process, AutoGivesAnySettingItsDefaultOverTheEnvironment) {
    in_new_process([] {
        setenv("TANDEM_MIN_SIZE", "1", 1);
        setenv("TANDEM_LOG", "1", 1);
        for (const char* word : {"auto", "AUTO ", "default", "unset"}) {
            std::istringstream names(tandem_query("settings"));
            for (std::string name; names >> name;) EXPECT_EQ(tandem_set(name.c_str(), word), 0) << name;
            EXPECT_EQ(printed_by([] { EXPECT_EQ(path_of_getrf(8, 8), "host"); }), "");
            EXPECT_NE(access(word, F_OK), 0) << "it was taken for a file's name";
        }
    });
}

// The refusal of a matrix that has no slab within the cap names the cap.
TEST_F(Settings, SizesTakeEveryUsualUnit) {
    const auto a = generate<double>(2000, 2);
    for (const char* size : {"8K", "8k", "8KB", "8 kB", "8Ki", "8KiB", "8192B", "+8K", "8.0K", "0.0078125Mi",
                             "7.62939453125e-6Gi", "\"8K\"", "8K\r"}) {
        const Setting cap("TANDEM_GPU_MEMORY", size);
        EXPECT_EQ(printed_by([&] { EXPECT_EQ(getrf(a, pageable).info, TANDEM_ERROR_DEVICE_MEMORY); }), "") << size;
        EXPECT_TRUE(holds(tandem_last_error(), "in 8192 bytes")) << size;
    }
    for (const char* size : {"8Gi", "8e9", "8589934592", "unlimited"}) {
        const Setting cap("TANDEM_GPU_MEMORY", size);
        EXPECT_EQ(printed_by([&] { EXPECT_TRUE(factors(getrf(a, pageable), a)); }), "") << size;
    }
}

TEST(Process, ASmallSizeWithoutAUnitGetsOneMessageAndCountsBytes) {
    in_new_process([] {
        setenv("TANDEM_GPU_MEMORY", "8", 1);
        const auto a = generate<double>(8, 8);
        const std::string printed = printed_by([&] {
            for (int call = 0; call < 3; ++call) EXPECT_EQ(getrf(a, pageable).info, TANDEM_ERROR_DEVICE_MEMORY);
        });
        EXPECT_EQ(printed, "tandem: TANDEM_GPU_MEMORY=8 means 8 bytes. Add a unit: 8G, 8M, or 8B if that is meant.\n");
    });
}

TEST_F(Settings, NumbersAndListsMayBeWrittenAsScriptsWriteThem) {
    const std::initializer_list<std::pair<const char*, const char*>> twenties{
        {"TANDEM_MIN_SIZE", "+20"},
        {"TANDEM_MIN_SIZE", "20.0"},
        {"TANDEM_MIN_SIZE", "2e1"},
        {"TANDEM_MIN_SIZE", "'20'"},
        {"TANDEM_TUNE", "\"dsyevd.block=8; DGETRF.min_size = 20, \""}};
    for (const auto& [name, value] : twenties) {
        const Setting setting(name, value);
        EXPECT_EQ(path_of_getrf(19, 19), "host") << value;
        EXPECT_NE(path_of_getrf(20, 20), "host") << value;
    }
}

TEST(Process, AHostLapackThatCannotBeLoadedIsNamed) {
    in_new_process([] {
        const Setting library("TANDEM_HOST_LAPACK", "libtandem_no_such_lapack.so");
        const std::string printed = printed_by([] { EXPECT_EQ(path_of_getrf(4, 4), "host"); });
        EXPECT_TRUE(holds(printed, "libtandem_no_such_lapack.so"));
    });
}

TEST_F(Settings, AnyTuningAndThreadCountGivesTheRightAnswer) {
    const Setting tune("TANDEM_TUNE",
                       "dgetrf.block=7,dgetrf.leaf=3,dgesv.block=9,dgesv.leaf=20,dgeqrf.block=11,dgeqrf.leaf=2,"
                       "dgeqrs.block=5,dsyevd.block=6");
    const std::vector<Job> list = jobs<double>(50);
    expect_right(list, pageable);
    const Setting block("TANDEM_BLOCK_SIZE", 5);
    for (const Index count : {1, 3, 20}) {
        const Setting threads("TANDEM_THREADS", count);
        for (const Place& place : {pageable, pageable_rows, pinned_rows}) expect_right(list, place);
    }
}

TEST_F(Settings, LuPanelsRunWhereTheyAreAskedTo) {
    for (const auto& [placement, path] : {std::pair{"cpu", "hybrid"}, {"gpu", "gpu"}}) {
        const Setting panel("TANDEM_PANEL", placement);
        EXPECT_EQ(path_of_getrf(40, 40, pageable), path);
        EXPECT_EQ(tandem_last_statistic("cpu_panel_ms") > 0, placement == std::string("cpu"));
    }
}

TEST_F(Settings, EitherNumberOfEigensolverStagesGivesTheRightAnswer) {
    const std::vector<Job> list = jobs<double>(30);
    for (const char* stages : {"auto", "1", "2"}) {
        const Setting setting("TANDEM_EIG_STAGES", stages);
        EXPECT_STREQ(tandem_query("TANDEM_EIG_STAGES"), stages);
        expect_right(list, pageable);
    }
}

TEST_F(Routing, AMinimumSizeAppliesToTheShorterSide) {
    const Setting min_size("TANDEM_MIN_SIZE", 20);
    EXPECT_EQ(path_of_getrf(20, 20), "hybrid");
    EXPECT_EQ(path_of_getrf(19, 500), "host");
    EXPECT_EQ(path_of_getrf(500, 19), "host");
    EXPECT_EQ(path_of_getrf(20, 20, host_path), "host");
    EXPECT_EQ(path_of_getrf(1, 1, pageable), "hybrid");

    const Setting tune("TANDEM_TUNE", "dgetrf.min_size=30");
    EXPECT_EQ(path_of_getrf(29, 29), "host");
    geqrf(generate<double>(29, 29), routed);
    EXPECT_STREQ(tandem_last_path(), "hybrid");
}

TEST_F(Routing, TheCostModelKeepsSmallProblemsAndOffloadsLargeOnes) {
    EXPECT_EQ(path_of_getrf(1, 1, pageable), "hybrid");  // the start-up is paid
    EXPECT_EQ(path_of_getrf(64, 64), "host");
    EXPECT_EQ(path_of_getrf(20000, 4), "host");
    const auto a = generate<float>(3000, 3000);
    EXPECT_TRUE(factors(geqrf(a, routed), a));
    EXPECT_STREQ(tandem_last_path(), "hybrid");
}

TEST_F(Routing, ASolveWithOneRightHandSideIsNotWorthSendingTheFactors) {
    EXPECT_EQ(path_of_getrf(1, 1, pageable), "hybrid");  // the start-up is paid
    constexpr Index n = 3000;
    Lu<float> lu{0, generate<float>(n, n, {"identity"}), std::vector<Pivot>(n)};
    std::iota(lu.pivots.begin(), lu.pivots.end(), 1);
    for (const auto& [nrhs, path] : {std::pair<Index, const char*>{1, "host"}, {1000, "gpu"}}) {
        const auto b = generate<float>(n, nrhs);
        EXPECT_TRUE(same_bits(getrs('N', lu, b, routed).x, b));
        EXPECT_STREQ(tandem_last_path(), path);
    }
}

// Alone, this call pays on any host.
std::string line_of_a_mid_sized_call() {
    const Setting panel("TANDEM_PANEL", "gpu");
    const Setting log("TANDEM_LOG", 1);
    const auto a = generate<double>(450, 450, {"identity"});
    return printed_by([&] { EXPECT_EQ(syevd('N', 'L', a, routed).info, 0); });
}

TEST_F(Routing, ManyCallersKeepWhatOneWouldOffload) {
    EXPECT_EQ(path_of_getrf(1, 1, pageable), "hybrid");  // the start-up is paid
    EXPECT_TRUE(holds(line_of_a_mid_sized_call(), "path=gpu"));
    const Setting callers("TANDEM_CALLERS", 16);
    EXPECT_TRUE(holds(line_of_a_mid_sized_call(), "path=host reason=shared"));
}

TEST_F(Routing, GpuFormsIgnoreOffload) {
    const Setting offload("TANDEM_OFFLOAD", "never");
    EXPECT_EQ(path_of_getrf(5, 5, {"on the device", Route::automatic, Form::gpu, by_columns}), "hybrid");
}

TEST_F(Reports, SuccessIsSilent) {
    const std::vector<Job> list = jobs<float>(20);
    EXPECT_EQ(printed_by([&] { for_each_place([&](const Place& place) { expect_right(list, place); }); }), "");
}

TEST_F(Reports, TheLogHasALineForEachCall) {
    const Setting log("TANDEM_LOG", 1);
    const auto expect_line = [](const std::string& line, const std::string& start) {
        EXPECT_TRUE(line.starts_with(start)) << line;
        char* end = nullptr;
        EXPECT_GE(std::strtod(line.c_str() + line.find(" ms=") + 4, &end), 0);
        EXPECT_STREQ(end, "\n");
    };
    expect_line(printed_by([] { path_of_getrf(12, 7, pageable); }), "tandem: dgetrf m=12 n=7 path=hybrid ms=");
    expect_line(printed_by([] { path_of_getrf(12, 7); }), "tandem: dgetrf m=12 n=7 path=host reason=");
    expect_line(printed_by([] { syevd('N', 'L', generate<std::complex<float>>(5, 5), pageable); }),
                "tandem: cheevd m=5 n=5 path=hybrid ms=");
}

TEST_F(Reports, PhasesAreTimedOnRequestAlone) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const auto a = generate<double>(3 * small_block, 3 * small_block);
    {
        const Setting phases("TANDEM_PHASES", 1);
        EXPECT_TRUE(factors(geqrf(a, pageable), a));
    }
    std::istringstream lines(tandem_query("phases"));
    std::multiset<std::string> names;
    double previous = 0;
    for (double begin = 0, end = 0; lines >> begin >> end >> std::ws; previous = begin) {
        EXPECT_TRUE(previous <= begin && begin <= end) << previous << ' ' << begin << ' ' << end;
        std::string name;
        std::getline(lines, name);
        names.insert(name);
    }
    EXPECT_EQ(names.count("panel"), 3);
    EXPECT_EQ(names.count("cpu leaf"), 6);
    EXPECT_EQ(names.count("update"), 2);
    EXPECT_TRUE(names.contains("upload") && names.contains("download"));

    geqrf(a, pageable);
    EXPECT_STREQ(tandem_query("phases"), "");
}

TEST_F(Reports, EachErrorHasItsOwnWords) {
    std::set<std::string> meanings;
    for (int code = TANDEM_ERROR_INTERNAL; code <= TANDEM_ERROR_NO_DEVICE; ++code) {
        EXPECT_TRUE(meanings.insert(tandem_strerror(code)).second) << code;
    }
    for (const int code : {-4, 0, 3}) EXPECT_TRUE(meanings.insert(tandem_strerror(code)).second) << code;
}

TEST_F(Reports, BelongToTheCallingThread) {
    EXPECT_EQ(path_of_getrf(40, 40, pageable), "hybrid");
    EXPECT_GT(tandem_last_statistic("cpu_panel_ms"), 0);
    EXPECT_TRUE(std::isnan(tandem_last_statistic("colour")));
    std::thread([] { EXPECT_STREQ(tandem_last_path(), ""); }).join();
}

TEST_F(Reports, QueriesDescribeTheLibrary) {
    for (const char* key : {"version", "device", "host_lapack"}) EXPECT_STRNE(tandem_query(key), "") << key;
    EXPECT_TRUE(holds(tandem_query("settings"), "TANDEM_OFFLOAD"));
    EXPECT_STREQ(tandem_query("TANDEM_OFFLOAD"), "auto");
    EXPECT_EQ(tandem_query("colour"), nullptr);
    EXPECT_EQ(tandem_query(nullptr), nullptr);
}

}  // namespace
}  // namespace tandem::suites
