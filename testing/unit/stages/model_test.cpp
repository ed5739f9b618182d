// The cost model, on machines that the tests do not have.
#include "dispatch/model.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <map>

#include "core/cgroup.hpp"
#include "host/resources.hpp"
#include "routines/cholesky.hpp"
#include "routines/eigen_steps.hpp"
#include "routines/level3.hpp"
#include "routines/lu.hpp"
#include "routines/packed.hpp"
#include "routines/qr.hpp"
#include "routines/svd.hpp"

namespace tandem::dispatch {
namespace {

using namespace routines;

// NVIDIA's peak figures, with tensor cores where they have double precision. The bus's rate is for one direction.
struct DataSheet {
    const char* name;
    double fp32_flops;
    double fp64_flops;
    double memory_bytes;
    double bus_bytes;
};

constexpr DataSheet h100{"H100", 67e12, 67e12, 3350e9, 64e9};
constexpr DataSheet a100{"A100", 19.5e12, 19.5e12, 1555e9, 32e9};
constexpr DataSheet b200{"B200", 75e12, 37e12, 7700e9, 64e9};
constexpr DataSheet t4{"T4", 8.1e12, 0.25e12, 320e9, 16e9};
constexpr DataSheet l4{"L4", 30.3e12, 0.47e12, 300e9, 32e9};
constexpr DataSheet rtx_4090{"RTX 4090", 82.6e12, 1.29e12, 1008e9, 32e9};
constexpr DataSheet rtx_3060{"RTX 3060", 12.7e12, 0.2e12, 360e9, 32e9};

struct Call {
    Precision precision;
    std::function<Cost(const Machine&)> cost;
    double bytes_read = 0;  // from the GPU's memory, where those and not the flops bound a routine
};

template <template <Scalar> class Routine, Scalar T = double>
Call call(auto... arguments) {
    Arguments check({.is_query = true});
    return {precision_of<T>, [routine = Routine<T>::parse(check, arguments...)](const Machine& machine) {
                return routine.cost(routine.plan(machine));
            }};
}

template <Scalar T = double>
Call gemm(Index m, Index n, Index k) {
    return call<Gemm, T>('N', 'N', m, n, k, T{1}, nullptr, m, nullptr, k, T{0}, nullptr, m);
}

template <Scalar T = double>
Call getrf(Index n) {
    return call<Getrf, T>(n, n, nullptr, n, nullptr);
}

template <Scalar T = double>
Call geqrf(Index n) {
    return call<Geqrf, T>(n, n, nullptr, n, nullptr);
}

// In one stage, each column reads the triangle that is left.
Call with_reduction(Index n, Call made) {
    made.bytes_read = std::pow(n, 3) / 6 * static_cast<double>(made.precision.element_bytes());
    return made;
}

template <Scalar T = double>
Call syevd(Index n, char jobz = 'V') {
    return with_reduction(n, call<Heevd, T>(jobz, 'L', n, nullptr, n, nullptr));
}

template <Scalar T = double>
Call sygvd(Index n) {
    return call<Hegvd, T>(1, 'V', 'L', n, nullptr, n, nullptr, n, nullptr);
}

template <Scalar T>
std::map<std::string, Call> calls_of_order(Index n) {
    return {{"gemm", gemm<T>(n, n, n)},
            {"deep gemm", gemm<T>(n / 16, n / 16, 64 * n)},
            {"flat gemm", gemm<T>(4 * n, 4 * n, n / 32)},
            {"getrf", getrf<T>(n)},
            {"potrf", call<Potrf, T>('L', n, nullptr, n)},
            {"geqrf", geqrf<T>(n)},
            {"syevd", syevd<T>(n)},
            {"syevd for values", syevd<T>(n, 'N')},
            {"sygvd", sygvd<T>(n)},
            {"spev for values", with_reduction(n, call<Hpev, T>('N', 'L', n, nullptr, nullptr, nullptr, 1))},
            {"sygst", call<Hegst, T>(1, 'L', n, nullptr, n, nullptr, n)},
            {"sytrd", with_reduction(n, call<Hetrd, T>('L', n, nullptr, n, nullptr, nullptr, nullptr))},
            {"stedc", call<Stedc, T>('I', n, nullptr, nullptr, nullptr, n)},
            {"orgtr", call<Orgtr, T>('L', n, nullptr, n, nullptr)},
            {"ormtr", call<Ormtr, T>('L', 'L', 'N', n, n, nullptr, n, nullptr, nullptr, n)},
            {"gesdd", call<Gesdd, T>('S', n, n, nullptr, n, nullptr, nullptr, n, nullptr, n)}};
}

struct Estimate {
    Cost cost;
    Rates rates;

    bool offloads() const { return seconds_saved(cost, rates) > 0; }
};

Estimate estimate(const Call& call, const DataSheet& gpu, const Callers& callers) {
    const Settings settings;
    const double host = host_flops(call.precision, callers.cores_each);
    const double device = call.precision.is_double() ? gpu.fp64_flops : gpu.fp32_flops;
    return {call.cost({settings, call.precision, {}, host, device}),
            {call.precision, host, device, bus_rate(gpu.fp32_flops, gpu.fp64_flops),
             std::min(callers.cores_each, tuning::most_copy_threads), callers.on_gpu}};
}

Callers alone_on(Index cores) { return {1, cores}; }

// Nothing overlaps here, and each part runs at three quarters of its peak.
double seconds_by_data_sheet(const Call& call, const Estimate& of, const DataSheet& gpu) {
    const double arithmetic = real_flops(of.cost.device_flops, call.precision) / of.rates.device_flops;
    const double copies = of.cost.elements_moved * static_cast<double>(call.precision.element_bytes()) / gpu.bus_bytes;
    return (std::max(arithmetic, call.bytes_read / gpu.memory_bytes) + copies) / 0.75;
}

template <Scalar T>
void expect_no_loss(const DataSheet& gpu) {
    for (const Index cores : {2, 8, 16, 64}) {
        for (Index n = 128; n < 40000; n += n / 4) {
            for (const auto& [name, call] : calls_of_order<T>(n)) {
                const Estimate of = estimate(call, gpu, alone_on(cores));
                if (!of.offloads()) continue;
                EXPECT_LT(seconds_by_data_sheet(call, of, gpu), seconds_on_host(of.cost, of.rates))
                    << gpu.name << ", " << cores << " cores, " << call.precision.letter() << name << " at " << n;
            }
        }
    }
}

TEST(Model, OffloadsNothingThatADataSheetSaysWouldLose) {
    for (const DataSheet& gpu : {h100, a100, b200, t4, l4, rtx_4090, rtx_3060}) {
        expect_no_loss<float>(gpu);
        expect_no_loss<double>(gpu);
    }
}

TEST(Model, OffloadsEveryLargeCallToAGpuThatIsQuickInItsPrecision) {
    for (const DataSheet& gpu : {h100, a100, b200}) {
        for (const auto& [name, call] : calls_of_order<double>(16384))
            EXPECT_TRUE(estimate(call, gpu, alone_on(16)).offloads()) << gpu.name << ", " << name;
    }
    for (const DataSheet& gpu : {t4, l4, rtx_4090, rtx_3060}) {
        for (const Call& call : {gemm<float>(8192, 8192, 8192), geqrf<float>(8192), sygvd<float>(8192)})
            EXPECT_TRUE(estimate(call, gpu, alone_on(16)).offloads()) << gpu.name;
    }
}

TEST(Model, KeepsDoublePrecisionOnAHostThatOutrunsTheGpu) {
    for (const DataSheet& gpu : {t4, l4, rtx_3060}) {
        for (const Index n : {2048, 8192, 32768}) {
            for (const Call& call : {gemm(n, n, n), getrf(n), sygvd(n)})
                EXPECT_FALSE(estimate(call, gpu, alone_on(64)).offloads()) << gpu.name << " at " << n;
        }
    }
    EXPECT_TRUE(estimate(sygvd(8192), rtx_4090, alone_on(8)).offloads());
}

// With a sixty-fourth of the GPU's peak in 8-bit integers, on 16 cores.
Estimate emulated(const Call& call, const DataSheet& gpu, double int8_operations, Emulation wanted, Index least) {
    Settings settings;
    settings.emulation = wanted;
    Estimate of = estimate(call, gpu, alone_on(16));
    const Machine native{settings, call.precision, {}, of.rates.host_flops, of.rates.device_flops};
    const Machine machine = with_emulation(native, int8_operations / 64, least);
    of.cost = call.cost(machine);
    of.rates.product_flops = machine.product_flops;
    return of;
}

TEST(Model, OffloadsLargeProductsThatOnlyEmulationMakesWorthwhile) {
    constexpr Index n = 16384;
    for (const Call& call : {gemm(n, n, n), getrf(n)}) {
        EXPECT_FALSE(emulated(call, l4, 242e12, Emulation::off, n).offloads());
        EXPECT_TRUE(emulated(call, l4, 242e12, Emulation::large_products, n).offloads());
        EXPECT_FALSE(emulated(call, t4, 0, Emulation::always, n).offloads());
    }
    EXPECT_FALSE(emulated(gemm(n, n, 200), l4, 242e12, Emulation::large_products, 200).offloads());
}

TEST(Model, EmulatesOnlyDoublePrecisionAndUnlessForcedOnlyWhereThatIsQuicker) {
    const auto peak = [](const Call& call, const DataSheet& gpu, double int8_operations, Emulation wanted, Index n) {
        return emulated(call, gpu, int8_operations, wanted, n).rates.product_flops;
    };
    EXPECT_EQ(peak(getrf(4096), h100, 1979e12, Emulation::large_products, 4096), h100.fp64_flops);
    EXPECT_EQ(peak(getrf(4096), h100, 1979e12, Emulation::always, 4096), 1979e12 / 64);
    EXPECT_EQ(peak(getrf<float>(4096), h100, 1979e12, Emulation::always, 4096), h100.fp32_flops);
    EXPECT_EQ(peak(getrf(100), l4, 242e12, Emulation::large_products, 100), l4.fp64_flops);
}

// Each of these was measured to lose, or to gain nothing, on an H100 with 16 cores.
TEST(Model, KeepsWhatWasMeasuredToLose) {
    EXPECT_FALSE(estimate(gemm(256, 256, 4660), h100, alone_on(16)).offloads());
    for (const Call& call : {geqrf(400), getrf(700), geqrf(800), syevd(600)})
        EXPECT_FALSE(estimate(call, h100, {16, 1}).offloads());
}

TEST(Model, StillOffloadsWhatPaysForManyCallersOrForOne) {
    for (const Call& call : {geqrf(2000), getrf(4000), syevd(1500)})
        EXPECT_TRUE(estimate(call, h100, {16, 1}).offloads());
    for (const Call& call : {geqrf(1024), syevd(512)}) EXPECT_TRUE(estimate(call, h100, alone_on(16)).offloads());
}

TEST(Model, PresumesAsManyCallersAsWouldFillTheJob) {
    const auto presumed = [](const host::Cores& cores, Index threads) {
        const Callers callers = presumed_callers(cores, threads);
        return std::array{callers.on_gpu, callers.cores_each};
    };
    using Pair = std::array<Index, 2>;
    EXPECT_EQ(presumed({16, 16, 16}, 1), (Pair{1, 16}));
    EXPECT_EQ(presumed({16, 1, 1}, 1), (Pair{16, 1})) << "bound to a core";
    EXPECT_EQ(presumed({16, 16, 4}, 1), (Pair{4, 4})) << "with a limit on BLAS";
    EXPECT_EQ(presumed({16, 16, 16}, 8), (Pair{8, 2})) << "in threads";
    EXPECT_EQ(presumed({16, 16, 1}, 16), (Pair{16, 1})) << "the limit is for those threads";
    EXPECT_EQ(presumed({16, 4, 4}, 100), (Pair{16, 1})) << "more threads than cores";
    EXPECT_EQ(presumed({16, 15, 14}, 1), (Pair{1, 14})) << "no room for another";
}

class CpuQuota : public ::testing::Test {
protected:
    ~CpuQuota() override { std::filesystem::remove_all(root_); }

    std::optional<Index> with(const std::map<std::string, std::string>& files) const {
        for (const auto& [name, text] : files) {
            std::filesystem::create_directories((root_ / name).parent_path());
            std::ofstream(root_ / name) << text << '\n';
        }
        return cpu_quota(root_);
    }

private:
    std::filesystem::path root_ = ::testing::TempDir() + "tandem-cgroup-" + std::to_string(getpid());
};

TEST_F(CpuQuota, IsTheTightestAlongThePathRoundedUp) {
    EXPECT_EQ(with({}), std::nullopt);
    EXPECT_EQ(with({{"proc/self/cgroup", "0::/pod/job:1"}, {"sys/fs/cgroup/pod/job:1/cpu.max", "max 100000"}}),
              std::nullopt);
    EXPECT_EQ(with({{"sys/fs/cgroup/cpu.max", "800000 100000"}}), 8);
    EXPECT_EQ(with({{"sys/fs/cgroup/pod/cpu.max", "250000 100000"}}), 3);
    EXPECT_EQ(with({{"sys/fs/cgroup/pod/job:1/cpu.max", "1000 100000"}}), 1);
    for (const char* nonsense : {"", "100000", "100000 0", "-5 100", "99999999999999999999 1"})
        EXPECT_EQ(with({{"sys/fs/cgroup/pod/job:1/cpu.max", nonsense}}), 3) << nonsense;
}

TEST_F(CpuQuota, IsFoundInAContainerOfVersionOne) {
    EXPECT_EQ(with({{"proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n0::/"},
                    {"sys/fs/cgroup/cpuset/cpu.max", "100000 100000"},
                    {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"},
                    {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1"}}),
              std::nullopt);
    EXPECT_EQ(with({{"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "400000"}}), 4);
}

TEST(Cores, OfAForkedChildAreThoseThatItBindsItselfTo) {
    if (host::cores().of_process == 1) GTEST_SKIP() << "skipped, since this process has one core";
    const pid_t child = fork();
    if (child == 0) {
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        const bool is_bound = sched_setaffinity(0, sizeof one, &one) == 0;
        const Callers callers = presumed_callers(host::cores(), 1);
        _exit(is_bound && callers.on_gpu > 1 && callers.cores_each == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace tandem::dispatch
