// Matrices beyond the device's memory, and progress reports. The entries named *.slabs also run the other suites'
// factorizations and solves out of core.
#include <algorithm>

#include "jobs.hpp"
#include "solvers.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(OutOfCore);
using Slabs = Suite;
using SimulatedSlabs = SimulatorSuite;
using Progress = Suite;

constexpr std::array host_places{pageable, pageable_rows, pinned, pinned_rows};

simulator::Counters counters() { return simulator_controls().counters(); }

std::string logged(const std::function<void()>& calls) {
    const Setting log("TANDEM_LOG", 1);
    ::testing::internal::CaptureStderr();
    calls();
    return ::testing::internal::GetCapturedStderr();
}

// Each routine that has slabs and takes this shape or its transpose. `check` judges the latest call's memory.
template <Scalar T>
void run_all(Index m, Index n, Index nrhs, const Place& place, const std::function<void()>& check) {
    const auto expect = [&](const char* routine, const Verdict& verdict) {
        SCOPED_TRACE(std::string(routine) + ", " + place.name);
        EXPECT_TRUE(verdict);
        EXPECT_STREQ(tandem_last_path(), "out-of-core");
        check();
    };
    const Dense<T> a = generate<T>(m, n);
    const Dense<T> b = generate<T>(std::max(m, n), nrhs, {.seed = 2});
    expect("getrf", factors(getrf(a, place), a));
    expect("geqrf", factors(geqrf(a, place), a));
    const Dense<T> tall = m >= n ? a : adjoint_of(a);
    expect("geqrs", fits(geqrs(lapack_geqrf(tall), b, place), tall, b));
    expect("gels", fits(gels(m >= n ? Op::none : Op::adjoint, a, b, place), tall, b));
    expect("gels", solves(gels(m >= n ? Op::adjoint : Op::none, a, b, place), adjoint_of(tall),
                          block_of(b, {0, tall.cols()}, {0, nrhs})));
    if (m != n) return;

    const auto [lu, solution] = gesv(a, b, place);
    expect("gesv", solves(solution, a, b));
    EXPECT_TRUE(factors(lu, a));
    const Dense<T> spd = definite<T>(n);
    for (const Part triangle : triangles) {
        const Solution<T> l = potrf(triangle, only(triangle, spd), place);
        expect("potrf", succeeds(l.info, "residual", cholesky_ratio(spd, triangle, l.x, n)));
        expect("posv", solves(posv(triangle, only(triangle, spd), b, place), spd, b));
    }
}

// With default blocks. On a GPU the sizes are those at which slabs are aligned and the tuned kernels run.
TYPED_TEST(OutOfCore, EveryRoutineStaysWithinTheCap) {
    using T = TypeParam;
    const Index n = on_simulator() ? 97 : 1101;
    std::size_t turn = precision_index<T>;
    for (const auto& shape : {std::array{n, n, n}, {n, n, Index{1}}, {2 * n, n, Index{3}}, {n / 2, 3 * n, Index{2}}}) {
        SCOPED_TRACE(::testing::PrintToString(shape));
        const Index bytes = shape[0] * shape[1] * Index{sizeof(T)} * 2 / 3;
        const Setting cap("TANDEM_GPU_MEMORY", std::to_string(bytes) + "B");
        tandem_release_memory();
        if (on_simulator()) simulator_controls().arrange({});
        run_all<T>(shape[0], shape[1], shape[2], host_places.at(turn++ % host_places.size()), [&] {
            EXPECT_LE(tandem_last_statistic("device_bytes"), bytes);
            if (!on_simulator()) return;
            EXPECT_LE(counters().peak_device_bytes, bytes);
            EXPECT_EQ(counters().violations, 0) << counters().first_violation;
        });
    }
}

TEST_F(Slabs, AMatrixThatFitsStaysInCore) {
    const Setting cap("TANDEM_GPU_MEMORY", "1M");
    const auto a = generate<double>(100, 100);
    EXPECT_TRUE(factors(getrf(a, pageable), a));
    EXPECT_STRNE(tandem_last_path(), "out-of-core");
}

TEST_F(Slabs, GiveLapacksPivotsAndFactorsAndAlwaysTheSameBits) {
    const Setting cap("TANDEM_GPU_MEMORY", "48K");
    const auto a = generate<double>(120, 100);
    const Lu<double> lu = getrf(a, pageable);
    const Qr<double> qr = geqrf(a, pageable);
    EXPECT_EQ(lu.pivots, lapack_getrf(a).pivots);
    EXPECT_TRUE(agrees(lu.factors, lapack_getrf(a).factors));
    EXPECT_TRUE(agrees(qr.factors, lapack_geqrf(a).factors));
    EXPECT_TRUE(agrees(column_of(qr.tau), column_of(lapack_geqrf(a).tau)));

    tandem_release_memory();  // what the pools hold must not matter
    EXPECT_TRUE(same_bits(geqrf(a, pageable).factors, qr.factors));
    EXPECT_TRUE(same_bits(getrf(a, pageable).factors, lu.factors));
}

// Every cap from one that holds a few columns works, and below that the error is named and nothing is touched.
TEST_F(Slabs, NarrowToOneColumn) {
    constexpr Index rows = 1 << 13;
    constexpr Index column_bytes = rows * sizeof(double);
    const auto a = generate<double>(rows, 9);
    for (Index bytes = column_bytes / 2; bytes < 10 * column_bytes; bytes += column_bytes) {
        SCOPED_TRACE(bytes);
        const Setting cap("TANDEM_GPU_MEMORY", std::to_string(bytes) + "B");
        const Lu<double> lu = getrf(a, pageable_rows);
        if (bytes > 3 * column_bytes) {
            EXPECT_TRUE(factors(lu, a));
        } else {
            EXPECT_EQ(lu.info, TANDEM_ERROR_DEVICE_MEMORY);
            EXPECT_NE(std::string(tandem_last_error()).find("slab"), std::string::npos) << tandem_last_error();
            EXPECT_TRUE(same_bits(lu.factors, a));
        }
    }
}

TEST_F(Slabs, TheLogNamesThePathOrWhyTheHostTookOver) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const auto a = generate<double>(60, 60);
    const auto lu = [&] { EXPECT_TRUE(factors(getrf(a, routed), a)); };
    const auto eigen = [&] { EXPECT_TRUE(diagonalizes(syevd('V', 'L', a, routed), a)); };
    const auto expect_line = [](const char* bytes, const std::function<void()>& call, const char* start) {
        const Setting cap("TANDEM_GPU_MEMORY", bytes);
        const std::string line = logged(call);
        EXPECT_TRUE(line.starts_with(start)) << line;
    };
    expect_line("20K", lu, "tandem: dgetrf m=60 n=60 path=out-of-core ms=");
    expect_line("1K", lu, "tandem: dgetrf m=60 n=60 path=host reason=device-memory ms=");
    expect_line("20K", eigen, "tandem: dsyevd m=60 n=60 path=host reason=device-memory ms=");
}

TEST_F(SimulatedSlabs, ServeADeviceWithLittleFreeMemory) {
    constexpr std::size_t free = 40000;
    tandem_release_memory();
    simulator_controls().arrange({.device_bytes = free});
    run_all<double>(80, 80, 2, pageable, [] {});
    EXPECT_LE(tandem_last_statistic("device_bytes"), free);
}

// Slabs of 20 columns and panels of 4: the matrix goes up and down once, and L's trapezoids go up for each later slab.
TEST_F(SimulatedSlabs, CarryOnlyWhatIsNeeded) {
    constexpr Index n = 70;
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    const Setting slab("TANDEM_SLAB_SIZE", 20);
    const Setting panels("TANDEM_PANEL", "gpu");
    Index streamed = 0;
    for (const Index left : {10, 30, 50}) streamed += left * n - left * (left - 4) / 2;
    const auto a = generate<double>(n, n);
    EXPECT_TRUE(factors(getrf(a, pageable), a));
    EXPECT_LE(counters().uploaded_bytes, (n * n + streamed) * sizeof(double));
    EXPECT_LE(counters().downloaded_bytes, (n * n + 2 * n) * sizeof(double));  // with the diagonal and the pivots
}

// Slabs of a few columns would lose seconds, so not even a minimum size sends the call there.
TEST_F(SimulatedSlabs, RoutingCountsTheirCopies) {
    constexpr Index n = 1500;
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const Setting cap("TANDEM_GPU_MEMORY", 6 * n * Index{sizeof(float)});
    const auto a = generate<float>(n, n, {"identity"});
    const std::string line = logged([&] { EXPECT_EQ(potrf(Part::lower, a, routed).info, 0); });
    EXPECT_NE(line.find("path=host reason=device-memory"), std::string::npos) << line;
    EXPECT_EQ(counters().uploaded_bytes, 0U);
}

// Collects this thread's reports.
struct Reports {
    Reports() {
        tandem_set_progress(
            [](const char* name, double fraction, void* self) {
                static_cast<Reports*>(self)->routine = name;
                static_cast<Reports*>(self)->fractions.push_back(fraction);
            },
            this);
    }
    Reports(const Reports&) = delete;
    Reports& operator=(const Reports&) = delete;
    ~Reports() { tandem_set_progress(nullptr, nullptr); }

    void expect_whole(const std::string& name) const {
        EXPECT_EQ(routine, name);
        ASSERT_GE(fractions.size(), 2U);
        EXPECT_EQ(fractions.front(), 0);
        EXPECT_EQ(fractions.back(), 1);
        EXPECT_EQ(std::ranges::adjacent_find(fractions, std::greater_equal()), fractions.end());
    }

    std::string routine;
    std::vector<double> fractions;
};

TEST_F(Progress, RisesSteadilyInCoreAndOutOfItAndChangesNoBit) {
    const Setting block("TANDEM_BLOCK_SIZE", 2);
    const std::vector<Job> list = every_job(80);
    for (const Index width : {80, 24}) {
        const Setting slab("TANDEM_SLAB_SIZE", width);
        for (const char* name : {"dgetrf", "dgeqrf", "dposv"}) {
            SCOPED_TRACE(name + (", slabs of " + std::to_string(width)));
            const Job& job = *std::ranges::find(list, name, &Job::name);
            const std::size_t bits = job.run(pageable).bits;
            const Reports reports;
            EXPECT_EQ(job.run(pageable).bits, bits);
            reports.expect_whole(name);
            EXPECT_GT(reports.fractions.size(), 15U);
            EXPECT_GT(reports.fractions.rbegin()[1], 0.7);
        }
    }
}

// The panels are undone last, in small steps, and are about a third of the flops.
TEST_F(Progress, OfADecompositionCoversItsStagesAndLeavesRoomForTheLast) {
    constexpr int n = 96;
    const Setting block("TANDEM_BLOCK_SIZE", 2);
    const Setting offload("TANDEM_OFFLOAD", "always");
    const Setting stages("TANDEM_EIG_STAGES", 2);
    for (const std::string name : {"dsyevd", "dgesdd"}) {
        SCOPED_TRACE(name);
        Dense<double> a = generate<double>(n, n, {.hermitian = true});
        Dense<double> vt = a;
        std::array<double, n> values{};
        const Reports reports;
        ASSERT_EQ(name == "dsyevd" ? tandem_dsyevd(TANDEM_COL_MAJOR, 'V', 'L', n, a.data(), n, values.data())
                                   : tandem_dgesdd(TANDEM_COL_MAJOR, 'O', n, n, a.data(), n, values.data(), nullptr, 1,
                                                   vt.data(), n),
                  0);
        reports.expect_whole(name);
        const auto late = std::ranges::count_if(reports.fractions, [](double share) { return share > 0.75; });
        EXPECT_GE(late, 8);
        EXPECT_GT(reports.fractions.rbegin()[1], 0.85);
    }
}

TEST_F(Progress, OfTheNonsymmetricEigenproblemGoesOnThroughItsIteration) {
    constexpr int n = 96;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const Setting offload("TANDEM_OFFLOAD", "always");
    for (const char job : {'N', 'V'}) {
        SCOPED_TRACE(job);
        Dense<double> a = generate<double>(n, n);
        Dense<double> vectors = a;
        std::array<double, n> real{};
        std::array<double, n> imaginary{};
        const Reports reports;
        ASSERT_EQ(tandem_dgeev(TANDEM_COL_MAJOR, 'N', job, n, a.data(), n, real.data(), imaginary.data(), nullptr, 1,
                               vectors.data(), n),
                  0);
        reports.expect_whole("dgeev");
        EXPECT_GT(reports.fractions.size(), 15U);
        EXPECT_GT(reports.fractions.rbegin()[1], 0.7);
    }
}

TEST_F(Progress, OfAShortCallIsNotReportedUnlessItIsOutOfCore) {
    const auto a = generate<float>(30, 30);
    const Reports reports;
    for_each_place([&](const Place& place) { EXPECT_TRUE(factors(getrf(a, place), a)); });
    EXPECT_TRUE(reports.fractions.empty());

    const Setting slab("TANDEM_SLAB_SIZE", 10);
    EXPECT_TRUE(factors(getrf(a, pageable), a));
    reports.expect_whole("sgetrf");
}

TEST_F(Progress, OnTheHostPathHasABeginningAndAnEnd) {
    const Setting block("TANDEM_BLOCK_SIZE", 2);
    const Reports reports;
    EXPECT_EQ(geqrf(generate<double>(9, 9), host_path).info, 0);
    reports.expect_whole("dgeqrf");
}

}  // namespace
}  // namespace tandem::suites
