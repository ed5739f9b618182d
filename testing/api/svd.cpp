// gesdd and gesvd.
#include <cmath>

#include "decompositions.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(SingularValues);
TANDEM_TYPED_SUITE(HardSvd);
TANDEM_TYPED_SUITE(ShapesOfSvd);
TANDEM_TYPED_SUITE(SkinnySvd);

template <Scalar T>
std::vector<double> ratios_of(const Svd<T>& result, const Dense<T>& a) {
    const SvdRatios ratios = svd_ratios(a, result.u, result.values, result.vt);
    return {ratios.values, ratios.residual, ratios.left, ratios.right};
}

// Values that come without both sets of vectors have no residual to vouch for them, so they are compared too.
template <Scalar T>
void expect_decomposed(const std::vector<JobLetters>& jobs, const Dense<T>& a, const Place& place,
                       RatiosBesideTheHost& ratios) {
    std::vector<Real<T>> reference;
    for (const JobLetters job : jobs) {
        SCOPED_TRACE(job);
        const Svd<T> result = svd(job, a, place);
        ASSERT_EQ(result.info, 0) << tandem_last_error();
        ratios.add("SVD", ratios_of(result, a), [&] { return ratios_of(svd(job, a, host_path), a); });
        if (result.u.cols() > 0 && result.vt.cols() > 0) {
            reference = result.values;
        } else {
            if (reference.empty()) reference = svd({'N'}, a, host_path).values;
            EXPECT_TRUE(same_values(result.values, reference, a));
        }
    }
}

// Each hard matrix gets all its vectors, none, and one more job.
template <Scalar T>
void expect_all_decomposed(const std::function<Dense<T>(Index m, Index n)>& make) {
    RatiosBesideTheHost ratios;
    Draws draws(precision_index<T>);
    for_each_scale_and_shape([&](Index m, Index n, const Place& place) {
        std::vector<JobLetters> jobs{{'A'}, {'N'}};
        if (!requested_order || m == n) jobs.push_back(draws.from(all_job_letters()));
        expect_decomposed(jobs, make(m, n), place, ratios);
    });
}

template <Scalar T>
void expect_kinds_decomposed(std::initializer_list<const char*> kinds) {
    for (const char* kind : kinds) {
        SCOPED_TRACE(kind);
        expect_all_decomposed<T>([&](Index m, Index n) { return generate<T>(m, n, {kind}); });
    }
}

// A square or tall matrix is upper bidiagonal, and a wide one lower, so the reduction hands it on as it is.
template <Scalar T>
void expect_bidiagonal_decomposed(const std::function<double(Index)>& diagonal,
                                  const std::function<double(Index)>& beside) {
    expect_all_decomposed<T>([&](Index m, Index n) {
        Dense<T> a = generate<T>(m, n, {"zero"});
        for (Index i = 0; i < std::min(m, n); ++i) {
            a(i, i) = static_cast<Real<T>>(diagonal(i));
            if (i > 0) (m >= n ? a(i - 1, i) : a(i, i - 1)) = static_cast<Real<T>>(beside(i - 1));
        }
        return a;
    });
}

TYPED_TEST(SingularValues, EveryJobInEveryPlace) {
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    RatiosBesideTheHost ratios;
    for (const Extent extent : {Extent{11, 11}, {13, 10}, {10, 13}, {26, 6}, {6, 26}}) {
        SCOPED_TRACE(extent);
        const auto a = generate<TypeParam>(extent.m, extent.n);
        for_each_place([&](const Place& place) { expect_decomposed(all_job_letters(), a, place, ratios); });
    }
}

TYPED_TEST(SingularValues, OnBothSidesOfEveryBlockEdge) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    RatiosBesideTheHost ratios;
    Draws draws(precision_index<TypeParam>);
    for (const Index m : edge_sizes) {
        for (const Index n : edge_sizes) {
            const Place place = draws.from(places);
            SCOPED_TRACE(::testing::Message() << (Extent{m, n}) << ", " << place.name);
            expect_decomposed({{'S'}, draws.from(all_job_letters())}, generate<TypeParam>(m, n), place, ratios);
        }
    }
}

TYPED_TEST(SingularValues, OnBothSidesOfTheDefaultBandsEdges) {
    RatiosBesideTheHost ratios;
    Draws draws(precision_index<TypeParam>);
    for (const Index n : {31, 32, 33, 34, 63, 64, 65, 66, 97}) {
        for (const Extent extent : {Extent{n, n}, {n + 1, n}, {n, n + 1}}) {
            SCOPED_TRACE(extent);
            expect_decomposed({draws.from(all_job_letters())}, generate<TypeParam>(extent.m, extent.n), pageable,
                              ratios);
        }
    }
}

// Wherever between a square and three times its height a QR or an LQ begins to come first.
TYPED_TEST(SingularValues, AtEveryAspect) {
    constexpr Index shorter = 10;
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    RatiosBesideTheHost ratios;
    for (Index longer = shorter; longer <= 3 * shorter; ++longer) {
        for (const Extent extent : {Extent{longer, shorter}, {shorter, longer}}) {
            SCOPED_TRACE(extent);
            expect_decomposed({{'S'}, {'A'}, {'O'}, {'N'}}, generate<TypeParam>(extent.m, extent.n),
                              longer % 2 == 0 ? pageable_rows : on_device, ratios);
        }
    }
}

// As in the eigenproblem. A step in the columns exchanges the sides.
TYPED_TEST(SingularValues, AChaseIsUndoneInTwoParts) {
    const Setting block("TANDEM_BLOCK_SIZE", 2);
    RatiosBesideTheHost ratios;
    for (const char* kind : {"rands", "stepped", "stepped_rows"})
        expect_decomposed(all_job_letters(), generate<TypeParam>(160, 160, {.kind = kind, .cond = 1e10}), pageable,
                          ratios);
}

TYPED_TEST(SingularValues, RandomProblems) {
    RatiosBesideTheHost ratios;
    Draws draws(precision_index<TypeParam>);
    for_random_problems([&](Index m, Index n, const Recipe& recipe, const Place& place) {
        expect_decomposed({draws.from(all_job_letters())}, generate<TypeParam>(m, n, recipe), place, ratios);
    });
}

TYPED_TEST(HardSvd, ARandomMatrix) { expect_kinds_decomposed<TypeParam>({"rands"}); }

TYPED_TEST(HardSvd, NullSpacesGetOrthogonalVectors) { expect_kinds_decomposed<TypeParam>({"zero", "low_rank"}); }

// All but the first reflector come from rounding errors that are alike in every row, so the errors in their product add
// up. Narrow blocks and the CPU's panels then reach 6 times the host's ratios, so only the defaults are held to 4.
TYPED_TEST(HardSvd, SoDoesThatOfAMatrixOfOnes) {
    RatiosBesideTheHost ratios;
    for_each_scale_and_shape([&](Index m, Index n, const Place& place) {
        const auto a = generate<TypeParam>(m, n, {"ones"});
        EXPECT_TRUE(decomposes(svd({'A'}, a, place), a));
        const Setting block("TANDEM_BLOCK_SIZE", "auto");
        const Setting panel("TANDEM_PANEL", "auto");
        expect_decomposed({{'A'}, {'N'}}, a, place, ratios);
    });
}

TYPED_TEST(HardSvd, ClustersGetOrthogonalVectors) {
    expect_kinds_decomposed<TypeParam>({"identity", "clustered", "svd_cluster0"});
}

TYPED_TEST(HardSvd, ValuesThatFallToRoundingGetOrthogonalVectors) {
    using T = TypeParam;
    expect_all_decomposed<T>([](Index m, Index n) {
        return generate<T>(m, n, {.kind = "svd_geo", .cond = 1 / std::pow(Limits<T>::epsilon(), 1.5)});
    });
}

TYPED_TEST(HardSvd, EntriesNearOverflowAndUnderflow) {
    using T = TypeParam;
    expect_all_decomposed<T>([](Index m, Index n) {
        return times(generate<T>(m, n), Limits<T>::max() / (2 * std::sqrt(static_cast<Real<T>>(m + n))));
    });
    for (const Real<T> scale : {Limits<T>::min() * 4, Limits<T>::min() / 1024})
        expect_all_decomposed<T>([&](Index m, Index n) { return times(generate<T>(m, n), scale); });
}

TYPED_TEST(HardSvd, ABidiagonalWithinRoundingOfTheIdentity) {
    const auto few_ulps = [](Index i) { return static_cast<double>(i % 30) * Limits<TypeParam>::epsilon(); };
    expect_bidiagonal_decomposed<TypeParam>([&](Index i) { return 1 + few_ulps(i); }, few_ulps);
}

TYPED_TEST(HardSvd, GluedBidiagonals) {
    constexpr Index piece = 7;
    const double glue = std::sqrt(Limits<TypeParam>::epsilon());
    expect_bidiagonal_decomposed<TypeParam>([](Index i) { return 1 + std::abs(i % piece - piece / 2); },
                                            [&](Index i) { return i % piece == piece - 1 ? glue : 1; });
}

TYPED_TEST(HardSvd, BidiagonalsWithZerosOnTheDiagonal) {
    for (const Index period : {1, 3}) {
        expect_bidiagonal_decomposed<TypeParam>([&](Index i) { return i % period; }, [](Index i) { return 1 + i % 2; });
    }
}

// LAPACK's gesdd can spin on these.
TYPED_TEST(HardSvd, NanAndInfEndTheCallWithoutSuccess) {
    using T = TypeParam;
    for_each_scale_and_shape([](Index m, Index n, const Place& place) {
        auto a = generate<T>(m, n);
        for (const Real<T> entry : {Limits<T>::quiet_NaN(), Limits<T>::infinity(), -Limits<T>::infinity()}) {
            a(m - 2, n / 2) = entry;
            for (const JobLetters job : {JobLetters{'N'}, {'S'}, {'O', 'A'}}) {
                const Svd<T> result = svd(job, a, place);
                EXPECT_EQ(result.info, 1) << job << ", " << entry;
                EXPECT_TRUE(std::ranges::all_of(result.values, [](auto s) { return std::isnan(s); })) << job;
            }
        }
    });
}

TYPED_TEST(HardSvd, TheSameCallGivesTheSameBits) {
    using T = TypeParam;
    for_each_scale_and_shape([](Index m, Index n, const Place& place) {
        const auto a = generate<T>(m, n, {"clustered"});
        const Svd<T> first = svd({'S'}, a, place);
        const Svd<T> second = svd({'S'}, a, place);
        EXPECT_TRUE(first.values == second.values && same_bits(first.u, second.u) && same_bits(first.vt, second.vt));
    });
}

TYPED_TEST(ShapesOfSvd, EmptyMatricesSucceed) {
    for_each_place([](const Place& place) {
        for (const Extent extent : {Extent{0, 0}, {5, 0}, {0, 5}}) {
            for (const JobLetters job : all_job_letters())
                EXPECT_EQ(svd(job, Dense<TypeParam>(extent.m, extent.n), place).info, 0) << extent << ", " << job;
        }
    });
}

template <Scalar T>
void expect_thin_decomposed(Index many, Index few, const Place& place) {
    RatiosBesideTheHost ratios;
    for (const Extent extent : {Extent{many, few}, {few, many}}) {
        SCOPED_TRACE(::testing::Message() << extent << ", " << place.name);
        expect_decomposed({{'S'}, {'O'}, {'N'}}, generate<T>(extent.m, extent.n), place, ratios);
    }
}

TYPED_TEST(ShapesOfSvd, ADimensionAbove65535) {
    expect_thin_decomposed<TypeParam>(70001, 1, on_device);
    expect_thin_decomposed<TypeParam>(70001, 3, is_complex<TypeParam> ? pageable_rows : pageable);
}

TYPED_TEST(ShapesOfSvd, DefaultBlocks) {
    RatiosBesideTheHost ratios;
    const Index n = std::same_as<TypeParam, double> ? 330 : 140;
    expect_decomposed({{'S'}, {'N'}}, generate<TypeParam>(n, n - 9), pageable, ratios);
}

TYPED_TEST(SkinnySvd, TwoMillionRowsOrColumns) {
    expect_thin_decomposed<TypeParam>(2000000, 10, is_complex<TypeParam> ? pageable_rows : pageable);
}

}  // namespace
}  // namespace tandem::suites
