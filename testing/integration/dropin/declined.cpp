// What a program would get from its own LAPACK, it gets with Tandem in front: on the host, and on a device.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <tandem/tandem.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "simulator/controls.hpp"

using In = const int*;
using Letter = const char*;

extern "C" {
void dgeqrf_(In m, In n, double* a, In lda, double* tau, double* work, In lwork, int* info);
void dgelsd_(In m, In n, In nrhs, double* a, In lda, double* b, In ldb, double* s, const double* rcond, int* rank,
             double* work, In lwork, int* iwork, int* info);
void dgetri_(In n, double* a, In lda, In ipiv, double* work, In lwork, int* info);
void dsyevr_(Letter jobz, Letter range, Letter uplo, In n, double* a, In lda, const double* vl, const double* vu, In il,
             In iu, const double* abstol, int* m, double* w, double* z, In ldz, int* isuppz, double* work, In lwork,
             int* iwork, In liwork, int* info);
void dsyevx_(Letter jobz, Letter range, Letter uplo, In n, double* a, In lda, const double* vl, const double* vu, In il,
             In iu, const double* abstol, int* m, double* w, double* z, In ldz, double* work, In lwork, int* iwork,
             int* ifail, int* info);
void dsygvx_(In itype, Letter jobz, Letter range, Letter uplo, In n, double* a, In lda, double* b, In ldb,
             const double* vl, const double* vu, In il, In iu, const double* abstol, int* m, double* w, double* z,
             In ldz, double* work, In lwork, int* iwork, int* ifail, int* info);
void dsyev_(Letter jobz, Letter uplo, In n, double* a, In lda, double* w, double* work, In lwork, int* info);
void dspevd_(Letter jobz, Letter uplo, In n, double* ap, double* w, double* z, In ldz, double* work, In lwork,
             int* iwork, In liwork, int* info);
int LAPACKE_dsyevx(int layout, char jobz, char range, char uplo, int n, double* a, int lda, double vl, double vu,
                   int il, int iu, double abstol, int* m, double* w, double* z, int ldz, int* ifail);
int LAPACKE_dsyevr(int layout, char jobz, char range, char uplo, int n, double* a, int lda, double vl, double vu,
                   int il, int iu, double abstol, int* m, double* w, double* z, int ldz, int* isuppz);
}

namespace {

constexpr int query = -1;
constexpr int one = 1;

// 1, 2, ..., n times `step`.
std::vector<double> diagonal_matrix(int n, double step = 1) {
    std::vector<double> a(static_cast<std::size_t>(n) * n);
    for (int i = 0; i < n; ++i) a[i * (std::size_t{1} + n)] = 1 + step * i;
    return a;
}

class OnHost {
public:
    OnHost() { tandem_set_local("TANDEM_OFFLOAD", "never"); }
    OnHost(const OnHost&) = delete;
    OnHost& operator=(const OnHost&) = delete;
    ~OnHost() { tandem_set_local("TANDEM_OFFLOAD", nullptr); }
};

// The larger order is past the size below which a call is handed on unread.
TEST(LikeLapack, BoundsThatTheRangeDoesNotUseMayBeNull) {
    for (const int n : {5, 130}) {
        const double low = 1.5, high = 3.5, abstol = 0;
        const int first = 2, last = 3, length = 30 * n;
        std::vector<double> w(n), work(length);
        std::vector<int> iwork(length);
        for (const char range : {'A', 'V', 'I'}) {
            const double* const vl = range == 'V' ? &low : nullptr;
            const double* const vu = range == 'V' ? &high : nullptr;
            const int* const il = range == 'I' ? &first : nullptr;
            const int* const iu = range == 'I' ? &last : nullptr;
            int m = 0, info = 1;
            const auto expect_found = [&](const char* routine) {
                EXPECT_EQ(std::exchange(info, 1), 0) << routine << ' ' << range;
                EXPECT_EQ(std::exchange(m, 0), range == 'A' ? n : 2) << routine << ' ' << range;
                EXPECT_NEAR(std::exchange(w[0], 0), range == 'A' ? 1 : 2, 1e-12) << routine << ' ' << range;
            };
            dsyevr_("N", &range, "L", &n, diagonal_matrix(n).data(), &n, vl, vu, il, iu, &abstol, &m, w.data(), nullptr,
                    &one, nullptr, work.data(), &length, iwork.data(), &length, &info);
            expect_found("dsyevr");

            dsyevx_("N", &range, "L", &n, diagonal_matrix(n).data(), &n, vl, vu, il, iu, &abstol, &m, w.data(), nullptr,
                    &one, work.data(), &length, iwork.data(), nullptr, &info);
            expect_found("dsyevx");
            dsygvx_(&one, "N", &range, "L", &n, diagonal_matrix(n).data(), &n, diagonal_matrix(n, 0).data(), &n, vl, vu,
                    il, iu, &abstol, &m, w.data(), nullptr, &one, work.data(), &length, iwork.data(), nullptr, &info);
            expect_found("dsygvx");
        }
    }
}

TEST(LikeLapack, ACallLeavesInItsWorkspaceWhatAQueryGives) {
    constexpr int n = 150;
    const double abstol = 0;
    const int least = 26 * n, least_integers = 10 * n;
    std::vector<double> w(n), work(least);
    std::vector<int> pivots(n), iwork(least_integers);
    for (int i = 0; i < n; ++i) pivots[i] = i + 1;
    int m = 0, info = 0;
    const auto expect_as_asked = [&](const char* routine, int lwork, auto call) {
        call(&query, &query);
        const std::pair asked(std::exchange(work[0], 0), std::exchange(iwork[0], 0));
        call(&lwork, &least_integers);
        EXPECT_EQ(info, 0) << routine;
        EXPECT_GT(asked.first, lwork) << routine;
        const bool offloaded = std::string_view(tandem_last_path()) != "host";
        if (offloaded) {
            EXPECT_EQ(std::pair(work[0], iwork[0]), asked) << routine;
        }
    };
    expect_as_asked("dgeqrf", n, [&](In lwork, In) {
        dgeqrf_(&n, &n, diagonal_matrix(n).data(), &n, w.data(), work.data(), lwork, &info);
    });
    expect_as_asked("dgetri", n, [&](In lwork, In) {
        dgetri_(&n, diagonal_matrix(n).data(), &n, pivots.data(), work.data(), lwork, &info);
    });
    expect_as_asked("dsyevr", least, [&](In lwork, In liwork) {
        dsyevr_("N", "A", "U", &n, diagonal_matrix(n).data(), &n, nullptr, nullptr, nullptr, nullptr, &abstol, &m,
                w.data(), nullptr, &one, nullptr, work.data(), lwork, iwork.data(), liwork, &info);
    });
    EXPECT_EQ(m, n);
}

// What is logged while the body runs with every call worth offloading.
std::string log_under_auto(const std::function<void()>& body) {
    const std::array settings{std::pair("TANDEM_OFFLOAD", "auto"), std::pair("TANDEM_MIN_SIZE", "1"),
                              std::pair("TANDEM_LOG", "1")};
    for (const auto& [name, value] : settings) tandem_set_local(name, value);
    testing::internal::CaptureStderr();
    body();
    for (const auto& [name, value] : settings) tandem_set_local(name, nullptr);
    return testing::internal::GetCapturedStderr();
}

TEST(TooLargeForTheDevice, ATallFitStillHasItsQrOffloaded) {
    if (int devices = 0; tandem_device_count(&devices) != 0 || devices == 0) GTEST_SKIP() << "there is no device";
    constexpr int m = 4000, n = 40, length = 10000;
    std::vector<double> a(std::size_t{m} * n), b(m, 1), s(n), work(length);
    for (int i = 0; i < m; ++i) a[i + i % n * m] = 1 + i % n;
    std::vector<int> iwork(length);
    const double rcond = -1;
    int rank = 0, info = 1;

    tandem_set_local("TANDEM_GPU_MEMORY", "1M");
    const std::string log = log_under_auto([&] {
        dgelsd_(&m, &n, &one, a.data(), &m, b.data(), &m, s.data(), &rcond, &rank, work.data(), &length, iwork.data(),
                &info);
    });
    tandem_set_local("TANDEM_GPU_MEMORY", nullptr);

    EXPECT_NE(log.find("dgelsd m=4000 n=40 nrhs=1 path=host reason=device-memory"), std::string::npos) << log;
    EXPECT_NE(log.find("dgeqrf m=4000 n=40 path=out-of-core"), std::string::npos) << log;
    EXPECT_EQ(std::pair(info, rank), std::pair(0, n));
    for (int j = 0; j < n; ++j) EXPECT_NEAR(b[j], 1.0 / (1 + j), 1e-13);
}

// The host's syev does not read the info of its sytrd and orgtr.
TEST(TooLargeForTheDevice, AStepThatFailsAfterWritingFailsTheCall) {
    const char* backend = std::getenv("TANDEM_BACKEND");
    if (backend == nullptr || std::string(backend) != "sim") GTEST_SKIP() << "only the simulator can be made to fail";
    const auto& simulator = *reinterpret_cast<decltype(&tandem_simulator_controls)>(
        dlsym(dlopen(TANDEM_SIMULATOR_PATH, RTLD_NOW), "tandem_simulator_controls"))();
    constexpr int n = 40, length = n * n;
    int info = 0;
    const auto solve = [&] {
        std::vector<double> a(length), w(n), work(length);
        for (int i = 0; i < length; ++i) a[i] = std::sin(i * i);
        return log_under_auto([&] { dsyev_("V", "L", &n, a.data(), &n, w.data(), work.data(), &length, &info); });
    };
    for (int kib = 4; solve().find("dsytrd m=40 n=40 path=host") != std::string::npos || kib == 4; kib += 4)
        tandem_set_local("TANDEM_GPU_MEMORY", (std::to_string(kib) + "Ki").c_str());

    simulator.arrange({});
    solve();
    int spoilt = 0;
    for (auto operation = simulator.counters().operations; operation > 0; --operation) {
        simulator.arrange({.failing_operation = operation});
        const bool is_spoilt = solve().find("dsytrd failed after it had begun") != std::string::npos;
        EXPECT_TRUE(!is_spoilt || info == TANDEM_ERROR_DEVICE_FAILED) << "operation " << operation << ", info " << info;
        spoilt += is_spoilt ? 1 : 0;
    }
    simulator.arrange({});
    tandem_set_local("TANDEM_GPU_MEMORY", nullptr);
    EXPECT_GT(spoilt, 0);
}

// The host's routines call sytrd, orgtr, ormtr and stedc under Tandem's names.
TEST(LeftToTheHostForAccuracy, ACallKeepsAllItsStepsThere) {
    if (int devices = 0; tandem_device_count(&devices) != 0 || devices == 0) GTEST_SKIP() << "there is no device";
    constexpr int n = 130, length = 2 * n * n, first = 2, last = 3;
    const double abstol = 0;
    std::vector<double> graded(std::size_t{n} * n), z = graded, w(n), work(length), spoiled(n * (n + 1) / 2, 1);
    for (int j = 0; j + 1 < n; ++j) graded[1 + j * (n + std::size_t{1})] = j < n / 2 ? 1e20 : 1;
    spoiled[1] = std::numeric_limits<double>::infinity();
    std::vector<int> iwork(length), ifail(n);
    int m = 0, info = 0;
    const auto expect_one_line = [](const char* line, const std::function<void()>& call) {
        const std::string log = log_under_auto(call);
        EXPECT_NE(log.find(line), std::string::npos) << log;
        EXPECT_EQ(std::ranges::count(log, '\n'), 1) << log;
    };
    expect_one_line("dsyev m=130 n=130 path=host reason=graded",
                    [&] { dsyev_("V", "L", &n, graded.data(), &n, w.data(), work.data(), &length, &info); });
    expect_one_line("dsyevx m=130 n=130 path=host reason=ties", [&] {
        dsyevx_("V", "I", "U", &n, diagonal_matrix(n, 0).data(), &n, nullptr, nullptr, &first, &last, &abstol, &m,
                w.data(), z.data(), &n, work.data(), &length, iwork.data(), ifail.data(), &info);
    });
    expect_one_line("dspevd m=130 n=130 path=host reason=not-finite", [&] {
        dspevd_("V", "L", &n, spoiled.data(), w.data(), z.data(), &n, work.data(), &length, iwork.data(), &length,
                &info);
    });
}

// With LAPACKE behind Tandem's name, and through the C API, where nothing is.
TEST(LikeLapack, TheHostPathKeepsAbstolAndIsuppz) {
    constexpr int n = 8;
    const OnHost host;
    void* const lapacke = dlopen(TANDEM_LAPACKE_PATH, RTLD_NOW);
    const auto own_dsyevx = reinterpret_cast<decltype(&LAPACKE_dsyevx)>(dlsym(lapacke, "LAPACKE_dsyevx"));
    const auto own_dsyevr = reinterpret_cast<decltype(&LAPACKE_dsyevr)>(dlsym(lapacke, "LAPACKE_dsyevr"));

    struct Result {
        bool operator==(const Result&) const = default;
        std::vector<double> w = std::vector<double>(n), z = std::vector<double>(std::size_t{n} * n);
        std::vector<int> indices = std::vector<int>(std::size_t{2} * n);
    };
    for (const int layout : {TANDEM_COL_MAJOR, TANDEM_ROW_MAJOR}) {
        const auto solve = [&](auto routine, std::vector<double> a) {
            Result r;
            int m = 0;
            EXPECT_EQ(routine(layout, 'V', 'A', 'U', n, a.data(), n, 0, 0, 0, 0, 2 * std::numeric_limits<double>::min(),
                              &m, r.w.data(), r.z.data(), n, r.indices.data()),
                      0);
            return r;
        };
        std::vector<double> graded(std::size_t{n} * n);
        for (int j = 0; j < n; ++j) {
            for (int i = 0; i < n; ++i) graded[i + j * n] = std::pow(0.25, std::abs(i - j)) * std::pow(100.0, i + j);
        }
        const Result by_bisection = solve(own_dsyevx, graded);
        EXPECT_NEAR(by_bisection.w[0], 15.0 / 16, 1e-4);  // the last Schur complement
        EXPECT_TRUE(solve(LAPACKE_dsyevx, graded) == by_bisection);
        EXPECT_TRUE(solve(tandem_dsyevx, graded) == by_bisection);

        const Result by_mrrr = solve(own_dsyevr, diagonal_matrix(n));
        EXPECT_EQ(by_mrrr.indices[2], 2);
        EXPECT_TRUE(solve(LAPACKE_dsyevr, diagonal_matrix(n)) == by_mrrr);
        EXPECT_TRUE(solve(tandem_dsyevr, diagonal_matrix(n)) == by_mrrr);
    }
}

}  // namespace
