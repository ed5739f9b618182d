// Where an SVD runs, the memory that it takes there, and that the caller cannot tell the two paths apart.
#include <cmath>

#include "decompositions.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(SingularVectorConventions);

constexpr std::array<Extent, 5> extents{{{14, 14}, {17, 14}, {14, 17}, {40, 9}, {9, 40}}};

// A call that would have been offloaded, as one is before CUDA has started.
template <Scalar T>
Svd<T> with_the_host_standing_in(JobLetters job, const Dense<T>& a, const Place& place) {
    const Setting size("TANDEM_MIN_SIZE", 1);
    const Setting memory("TANDEM_GPU_MEMORY", "512B");
    Svd<T> result = svd(job, a, place);
    EXPECT_STREQ(tandem_last_path(), "host");
    return result;
}

// Far below what another sign would make it. The vectors of a null space beyond min(m, n) are not determined.
template <Scalar T>
void expect_same_vectors(const Svd<T>& early, const Svd<T>& late) {
    ASSERT_TRUE(early.info == 0 && late.info == 0);
    for (Index j = 0; j < std::ssize(early.values); ++j) {
        double square = 0;
        for (Index i = 0; i < early.u.rows(); ++i) square += std::norm(early.u(i, j) - late.u(i, j));
        for (Index i = 0; i < early.vt.cols(); ++i) square += std::norm(early.vt(j, i) - late.vt(j, i));
        ASSERT_LT(std::sqrt(square), std::cbrt(Limits<T>::epsilon())) << "pair " << j;
    }
}

template <Scalar T>
void expect_same_on_both_paths(const Dense<T>& a) {
    for (const JobLetters job : all_job_letters()) {
        SCOPED_TRACE(::testing::Message() << (Extent{a.rows(), a.cols()}) << ", " << job);
        const Svd<T> late = svd(job, a, pageable);
        for (const Place& place : {routed, routed_rows})
            expect_same_vectors(with_the_host_standing_in(job, a, place), late);
    }
}

TYPED_TEST(SingularVectorConventions, SignsAreTheSameOnBothPaths) {
    for (const Extent extent : extents) expect_same_on_both_paths(generate<TypeParam>(extent.m, extent.n));
}

// Their entries tie in size, and the antisymmetric ones add up to zero.
TYPED_TEST(SingularVectorConventions, SoAreThoseOfSymmetricAndAntisymmetricVectors) {
    Dense<TypeParam> a(14, 14);
    for_each_element(a, [](TypeParam& entry, Index i, Index j) { entry = i == j ? 2 : std::abs(i - j) == 1 ? -1 : 0; });
    expect_same_on_both_paths(a);
}

TYPED_TEST(SingularVectorConventions, SoAreThoseThatGelssLeavesInA) {
    using T = TypeParam;
    const auto a = generate<T>(17, 14);
    const auto vectors = [&](const Place& place) {
        const Fit<T> result = fit(FitRoutine::gelss, a, generate<T>(a.rows(), 1), -1, place);
        return Svd<T>{result.info, result.values, {}, block_of(result.a, {0, a.cols()}, {0, a.cols()}), {}};
    };
    const Svd<T> late = vectors(pageable);
    const Setting size("TANDEM_MIN_SIZE", 1);
    const Setting memory("TANDEM_GPU_MEMORY", "512B");
    expect_same_vectors(vectors(routed), late);
}

TYPED_TEST(SingularVectorConventions, TheIdentityHasTheIdentity) {
    for (const Index n : {1, 5, 70}) {
        const auto a = generate<TypeParam>(n, n, {"identity"});
        const Svd<TypeParam> result = svd({'A'}, a, pageable);
        EXPECT_EQ(relative_difference(result.u, a) + relative_difference(result.vt, a), 0) << n;
    }
}

TEST(SingularVectorsEarlyAndLate, KeepTheirSignsWhenTheDeviceStarts) {
    in_new_process([] {
        const Index n = on_simulator() ? 400 : 600;
        const Setting panel("TANDEM_PANEL", "auto");
        const auto a = generate<double>(n, n);
        const Svd<double> early = svd({'S'}, a, routed);
        ASSERT_STREQ(tandem_last_path(), "host");
        svd({'S'}, generate<double>(2, 2), pageable);  // starts the device
        const Svd<double> late = svd({'S'}, a, routed);
        ASSERT_STREQ(tandem_last_path(), "gpu");
        expect_same_vectors(early, late);
    });
}

using SvdRouting = Suite;
using SvdMemory = Suite;

std::string log_of(const std::function<void()>& call) {
    const Setting log("TANDEM_LOG", 1);
    ::testing::internal::CaptureStderr();
    call();
    return ::testing::internal::GetCapturedStderr();
}

TEST_F(SvdRouting, LeavesANanToTheHost) {
    const Setting size("TANDEM_MIN_SIZE", 1);
    auto a = generate<double>(20, 15);
    a(7, 3) = Limits<double>::quiet_NaN();
    for (const JobLetters job : {JobLetters{'N'}, {'S'}}) {
        const int hosts = svd(job, a, host_path).info;
        EXPECT_NE(hosts, 0);
        const std::string log = log_of([&] { EXPECT_EQ(svd(job, a, routed).info, hosts); });
        EXPECT_NE(log.find("path=host reason=not-finite"), std::string::npos) << log;
    }
}

// The statistic counts A, U and V.
template <Scalar T>
void expect_within_limits(const Dense<T>& a) {
    SCOPED_TRACE(testing::Message() << a.rows() << " x " << a.cols() << " of " << sizeof(T) << " bytes");
    const auto matrix_bytes = static_cast<double>(array_bytes(a.cols(), a.cols(), sizeof(T)));
    for (const auto& [job, matrices] : {std::pair(JobLetters{'N'}, 1.5), {{'A'}, 7}, {{'O', 'S'}, 7}}) {
        EXPECT_TRUE(decomposes(svd(job, a, pageable), a)) << job;
        EXPECT_LE(tandem_last_statistic("device_bytes") / matrix_bytes, matrices) << job;
        EXPECT_GE(tandem_last_statistic("device_bytes") / matrix_bytes, 1) << job;
    }
}

// Blocks are narrow beside a matrix for which memory matters, and so they are made here.
TEST_F(SvdMemory, SevenMatricesSufficeWithVectorsAndOneAndAHalfWithout) {
    const Index n = on_simulator() ? 256 : 4096;
    std::optional<Setting> block;
    if (on_simulator()) block.emplace("TANDEM_BLOCK_SIZE", 4);
    expect_within_limits(generate<double>(n, n));
    expect_within_limits(generate<double>(n, n, {"stepped"}));       // which takes a QR first
    expect_within_limits(generate<double>(n, n, {"stepped_rows"}));  // an LQ
    expect_within_limits(generate<double>(n, n, {"two_steps"}));     // and both
    expect_within_limits(generate<double>(n - 1, n));
    expect_within_limits(generate<std::complex<float>>(n - 1, n));
}

// At these orders the usual blocks are widest beside the matrix, and its size is rounded up the most.
TEST_F(SvdMemory, TheySufficeFromOrder1024) {
    if (on_simulator()) GTEST_SKIP() << "it takes the simulator minutes";
    const Setting block("TANDEM_BLOCK_SIZE", "auto");
    for (const Index n : {1024, 1025}) {
        for (const char* kind : {"rands", "stepped", "stepped_rows", "two_steps"}) {
            SCOPED_TRACE(kind);
            expect_within_limits(generate<float>(n, n, {kind}));
            expect_within_limits(generate<double>(n, n, {kind}));
            expect_within_limits(generate<std::complex<float>>(n, n, {kind}));
        }
    }
}

// The simulator can afford this much of that test.
TEST_F(SvdMemory, AQrBeforeTheBandSharesItsWorkspace) {
    constexpr Index n = 1025;
    const Setting block("TANDEM_BLOCK_SIZE", "auto");
    ASSERT_EQ(svd({'N'}, generate<float>(n, n, {"stepped"}), pageable).info, 0);
    EXPECT_LE(tandem_last_statistic("device_bytes"), 1.5 * array_bytes(n, n, sizeof(float)));
}

// The statistic leaves out the caller's device matrix.
TEST_F(SvdMemory, AWideMatrixIsNotCopiedForItsValues) {
    const Index n = on_simulator() ? 256 : 2048;
    std::optional<Setting> block;
    if (on_simulator()) block.emplace("TANDEM_BLOCK_SIZE", 4);
    for (const Index cols : {n + 1, 2 * n}) {
        for (const char* kind : {"rands", "graded", "stepped", "stepped_rows"}) {
            const auto a = generate<double>(n, cols, {kind});
            EXPECT_TRUE(decomposes(svd({'N'}, a, on_device), a)) << kind << ", " << cols << " columns";
            EXPECT_LE(tandem_last_statistic("device_bytes"), array_bytes(n, cols, sizeof(double)) / 2)
                << kind << ", " << cols << " columns";
        }
    }
}

TEST_F(SvdRouting, LeavesWhatDoesNotFitToTheHostAndSaysSo) {
    constexpr Index n = 128;
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    const Setting size("TANDEM_MIN_SIZE", 1);
    const auto a = generate<double>(n, n);
    ASSERT_TRUE(decomposes(svd({'S'}, a, routed), a));
    const Setting cap("TANDEM_GPU_MEMORY",
                      std::to_string(std::lround(tandem_last_statistic("device_bytes")) - 1) + "B");

    const std::string log = log_of([&] { EXPECT_TRUE(decomposes(svd({'S'}, a, routed), a)); });
    EXPECT_NE(log.find("path=host reason=device-memory"), std::string::npos) << log;
    const Svd<double> forced = svd({'O'}, generate<double>(2 * n, 2 * n), pageable);
    EXPECT_EQ(forced.info, TANDEM_ERROR_DEVICE_MEMORY);
    EXPECT_TRUE(same_bits(forced.a, generate<double>(2 * n, 2 * n)));
    EXPECT_TRUE(decomposes(svd({'N'}, a, routed), a));
    EXPECT_STRNE(tandem_last_path(), "host");
}

}  // namespace
}  // namespace tandem::suites
