// Small singular values, and fits with badly scaled columns, against the host's routine of the same name and extended
// precision.
#include <algorithm>
#include <cmath>

#include "decompositions.hpp"
#include "support/graded_svd.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(GradedSingularValues);
TANDEM_TYPED_SUITE(GradedFits);

constexpr double allowed_factor = 100;
constexpr std::array orders{Order::falling, Order::rising, Order::shuffled};

// The default settings, except that size keeps no call on the host.
constexpr std::array default_places{routed, routed_rows, on_device};

// What ordinary data may span, a range that costs most of the digits, and one far beyond 1 / eps.
template <Scalar T>
constexpr std::array ranges = sizeof(Real<T>) == sizeof(float) ? std::array{1e3, 1e5, 1e14}
                                                               : std::array{1e3, 1e12, 1e40};

// The worst relative error. One of 1 leaves no digit, and one under eps is luck.
template <Scalar T>
double error_of(const Svd<T>& result, const std::vector<long double>& exact) {
    EXPECT_EQ(result.info, 0);
    long double worst = Limits<T>::epsilon();
    for (std::size_t i = 0; i < exact.size(); ++i) {
        const long double error = std::abs(result.values[i] / exact[i] - 1);
        worst = error < 1 ? std::max(worst, error) : 1;
    }
    return static_cast<double>(worst);
}

template <Scalar T>
void expect_as_accurate_as_the_host(JobLetters job, const Dense<T>& a, const std::vector<long double>& exact,
                                    const Place& place) {
    const double ours = error_of(svd(job, a, place), exact);
    const std::string path = tandem_last_path();
    EXPECT_LE(ours, allowed_factor * error_of(svd(job, a, host_path), exact))
        << job << ", " << Extent{a.rows(), a.cols()} << ", " << place.name << ", path " << path;
}

// A square, and heights on either side of where gesvd and gesdd take a QR first.
std::array<Extent, 4> extents() {
    const Index n = requested_order.value_or(exhaustive ? 100 : 72);
    return {{{n, n}, {n + n / 8, n}, {n * 17 / 10, n}, {2 * n, n}}};
}

// Calls body(recipe, extent) for every family, with every range and shape or with one of each.
template <Scalar T>
void for_each_family(Draws& draws, const std::function<void(const GradedRecipe&, Extent)>& body) {
    const Setting size("TANDEM_MIN_SIZE", 1);
    for (const std::string& family : graded_matrix_families()) {
        const auto visit = [&](double range, Extent extent) {
            SCOPED_TRACE(::testing::Message() << family << ", range " << range << ", " << extent);
            body({family, range, static_cast<std::uint64_t>(precision_index<T> + 4 * extent.m)}, extent);
        };
        if (!exhaustive) {
            const double range = draws.from(ranges<T>);
            visit(range, draws.from(extents()));
            continue;
        }
        for (const double range : ranges<T>) {
            for (const Extent extent : extents()) visit(range, extent);
        }
    }
}

// Unless the large rows and columns come first the host is seldom accurate, so that order is always among those tried.
TYPED_TEST(GradedSingularValues, AreNearlyAsAccurateAsThoseOfTheHostsSameRoutine) {
    using T = TypeParam;
    Draws draws(precision_index<T>);
    // The host's QR iteration takes n^3 operations in level 1 for its vectors.
    const std::vector<JobLetters> jobs = requested_order
                                             ? std::vector<JobLetters>{{'N'}, {'N', 'N'}, {'S'}}
                                             : std::vector<JobLetters>{{'N'}, {'N', 'N'}, {'S'}, {'S', 'S'}};
    for_each_family<T>(draws, [&](const GradedRecipe& recipe, Extent extent) {
        const GradedMatrix<T> graded = solve_graded_matrix<T>(recipe, extent.m, extent.n);
        const auto check = [&](Order rows, Order cols, bool adjoint) {
            SCOPED_TRACE(::testing::Message() << "orders " << static_cast<int>(rows) << " and "
                                              << static_cast<int>(cols) << (adjoint ? ", adjoint" : ""));
            const Dense<T> a = reordered(graded.a, rows, cols);
            const JobLetters job = draws.from(jobs);
            expect_as_accurate_as_the_host(job, adjoint ? adjoint_of(a) : a, graded.values, draws.from(default_places));
        };
        for (const bool adjoint : {false, true}) check(Order::falling, Order::falling, adjoint);
        for (int others = exhaustive ? 3 : 1; others > 0; --others) {
            const Order rows = draws.from(orders);
            const Order cols = draws.from(orders);
            check(rows, cols, draws.from(std::array{false, true}));
        }
    });
}

// Such as a time stamp among the last columns of a table. Unsorted, a band would lose 100 times what the host does.
TYPED_TEST(GradedSingularValues, KeepTheirDigitsWhereverOneLargeRowOrColumnLies) {
    using T = TypeParam;
    const Setting size("TANDEM_MIN_SIZE", 1);
    for (const char* family : {"one_large_columns", "one_large_rows", "one_large_both"}) {
        const GradedMatrix<T> graded = solve_graded_matrix<T>({family, ranges<T>[1]}, 75, 60);
        const double in_front = error_of(svd({'N'}, graded.a, host_path), graded.values);
        for (const Order order : {Order::rising, Order::shuffled}) {
            const Dense<T> a = reordered(graded.a, order, order);
            for (const Dense<T>& either : {a, adjoint_of(a)}) {
                const Svd<T> result = svd({'A'}, either, routed);
                EXPECT_LE(error_of(result, graded.values), allowed_factor * in_front) << family;
                EXPECT_TRUE(decomposes(result, either)) << family;
            }
        }
    }
}

// An unpivoted QR loses the small values here, and the host's gesdd takes one only for the longest of these shapes.
TYPED_TEST(GradedSingularValues, SurviveLargeRowsThatBeginWithDependentColumns) {
    using T = TypeParam;
    for (const Index m : {60, 102, 111, 125}) {
        for (const Index large_columns : {9, 60}) {
            Dense<T> a = generate_graded_matrix<T>({"few_large_rows", ranges<T>[1]}, m, 60);
            for_each_element(a, [&](T& entry, Index i, Index j) {
                if (i < 5 && j == 1) entry = a(i, 0);
                if (i < 5 && j >= large_columns) entry /= static_cast<Real<T>>(ranges<T>[1]);
            });
            const std::vector<long double> exact = exact_singular_values(a);
            for (const Dense<T>& either : {a, adjoint_of(a)})
                expect_as_accurate_as_the_host({'N'}, either, exact, on_device);
        }
    }
}

// Each column of the large rows recurs in other sizes, so sorting would bring dependent ones to the front.
TYPED_TEST(GradedSingularValues, SurviveLargeRowsWhoseColumnsRecur) {
    using T = TypeParam;
    Dense<T> a = generate_graded_matrix<T>({"few_large_rows", ranges<T>[1]}, 125, 60);
    for (Index j = 5; j < a.cols(); ++j) {
        for (Index i = 0; i < 5; ++i) a(i, j) = a(i, j % 5) * static_cast<Real<T>>(j % 5 == 0 ? 64 : 1);
    }
    expect_as_accurate_as_the_host({'N'}, a, exact_singular_values(a), on_device);
}

using SteppedSingularValues = Suite;

// A Kronecker product has singular blocks, so an unprepared band meets small pivots at the step, and loses five digits.
TEST_F(SteppedSingularValues, SurviveAStepAmongSingularBlocks) {
    using T = double;
    for (const char* family : {"step_rows", "step_columns"}) {
        const GradedMatrix<T> graded = solve_graded_matrix<T>({family, ranges<T>[1]}, 601, 601);
        const double condition = static_cast<double>(graded.values.front() / graded.values.back()) / ranges<T>[1];
        EXPECT_LE(error_of(svd({'N'}, graded.a, pageable), graded.values), 30 * condition * Limits<T>::epsilon())
            << family;
    }
}

// Greedy pivots leave for last what is one direction in every block. A band made from R^H would meet that in a panel of
// rows, and lose six digits.
TEST_F(SteppedSingularValues, SurviveStepsInDifferentPlacesAmongSingularBlocks) {
    using T = double;
    for (const std::uint64_t seed : {1, 2, 3, 4}) {
        const auto blocks = generate<T>(36, 36, {.seed = seed});
        const auto block = generate<T>(4, 4, {.seed = seed + 10});
        Dense<T> a(144, 144);
        for_each_element(a, [&](T& entry, Index i, Index j) {
            entry = blocks(i / 4, j / 4) * block(i % 4, j % 4) * (i < 36 ? 1 : 1e-12) * (j < 79 ? 1 : 1e-12);
        });
        expect_as_accurate_as_the_host({'N'}, a, exact_singular_values(a), pageable);
    }
}

// The other columns hold a few entries each, and there a QR and a band would lose all the digits that the host keeps.
TEST_F(SteppedSingularValues, OfASparseMatrixSurviveAFullFirstColumn) {
    using T = double;
    constexpr Index n = 100;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const auto chance = generate<T>(n, n, {.kind = "rand", .seed = seed + 10});
        for (const bool apart : {false, true}) {
            Dense<T> a = generate<T>(n, n, {.seed = seed});
            for_each_element(a, [&](T& entry, Index i, Index j) {
                const auto fall = static_cast<T>(apart ? std::min(2 * i, n) + std::max<Index>(2 * j - n, 0) : i + j);
                entry = ((j == 0 || chance(i, j) < 0.02 ? entry : 0) + (i == j ? 3 : 0)) * std::pow(1e30, -fall / n);
            });
            expect_as_accurate_as_the_host({'N'}, a, exact_singular_values(a), pageable);
        }
    }
}

// These take an LQ, a QR or an adjoint, or several, and the left and right vectors may then change places.
TYPED_TEST(GradedSingularValues, HaveTheirVectorsHoweverTheMatrixIsPrepared) {
    using T = TypeParam;
    for (const Extent extent : {Extent{70, 70}, {79, 70}, {140, 70}}) {
        for (const char* family : {"step_rows", "step_both", "smooth_rows", "slope_and_step_apart"}) {
            const Dense<T> tall = generate_graded_matrix<T>({family, ranges<T>[2]}, extent.m, extent.n);
            for (const Dense<T>& a : {tall, adjoint_of(tall)}) {
                for (const JobLetters job : {JobLetters{'A'}, {'O'}, {'N', 'S'}, {'S', 'N'}})
                    EXPECT_TRUE(decomposes(svd(job, a, pageable), a)) << family << ", " << extent << ", " << job;
            }
        }
    }
}

// Every row and column is about as large. The least value falls geometrically with the order. It is all that the last
// panel holds, and lies below its diagonal.
TYPED_TEST(GradedSingularValues, OfASparseMatrixAreNotTakenForRoundingErrors) {
    using T = TypeParam;
    constexpr Index n = 129;
    const Setting block("TANDEM_BLOCK_SIZE", "auto");
    const Setting panel("TANDEM_PANEL", "cpu");
    const Real<T> ratio = std::is_same_v<Real<T>, float> ? 1.5 : 2;
    Dense<T> a = generate<T>(2 * n, n, {"zero"});
    for_each_element(a, [=](T& entry, Index i, Index j) { entry = i == n + j ? 1 : i == n + j + 1 ? ratio : 0; });
    const Real<T> exact = (ratio * ratio - 1) * std::pow(ratio, -Real<T>{n + 1});
    EXPECT_NEAR(svd({'N'}, a, pageable).values.back() / exact, 1, 4 * n * Limits<T>::epsilon());
}

// Its first row holds the other coefficients of exp's Taylor polynomial over the leading one, or over the constant one.
template <Scalar T>
Dense<T> companion_of_exp(Index degree, bool reciprocal_roots) {
    Dense<T> a = generate<T>(degree, degree, {"zero"});
    long double coefficient = 1;
    for (Index j = 0; j < degree; ++j) {
        coefficient = reciprocal_roots ? coefficient / (j + 1) : coefficient * (degree - j);
        a(0, j) = static_cast<Real<T>>(-coefficient);
        if (j > 0) a(j, j - 1) = 1;
    }
    return a;
}

// With vectors, LAPACK's gesdd returns rounding errors of the largest value in place of all the others.
TYPED_TEST(GradedSingularValues, OfACompanionMatrixAreAsGoodWithVectorsAsWithout) {
    using T = TypeParam;
    for (const bool reciprocal_roots : {false, true}) {
        const Dense<T> companion = companion_of_exp<T>(26, reciprocal_roots);
        const std::vector<long double> exact = exact_singular_values(companion);
        for (const Dense<T>& a : {companion, adjoint_of(companion)}) {
            SCOPED_TRACE(::testing::Message() << "reciprocal roots " << reciprocal_roots << ", A(2, 1) " << a(1, 0));
            const double without = error_of(svd({'N'}, a, pageable), exact);
            for (const JobLetters job : {JobLetters{'N'}, {'A'}, {'S', 'S'}}) {
                expect_as_accurate_as_the_host(job, a, exact, pageable);
                EXPECT_LE(error_of(svd(job, a, pageable), exact), 2 * without) << job;
            }
        }
    }
}

// Every column contributes as much to b, so the solution is judged with each entry weighted by its column's size.
// There are several solutions, since the error of one lies mostly along one vector and can be small by chance.
TYPED_TEST(GradedFits, AreNearlyAsAccurateAsThoseOfTheHostsSameRoutine) {
    using T = TypeParam;
    Draws draws(precision_index<T>);
    for_each_family<T>(draws, [&](const GradedRecipe& recipe, Extent extent) {
        const bool has_graded_rows = recipe.family.ends_with("_rows") || recipe.family.ends_with("_apart");
        if (!has_graded_rows && !recipe.family.ends_with("_columns")) return;
        const Dense<T> falling = generate_graded_matrix<T>(recipe, extent.m, extent.n);
        for (const Order order : {Order::falling, draws.from(std::array{Order::rising, Order::shuffled})}) {
            const Dense<T> a = reordered(falling, order, order);
            std::vector<Real<T>> sizes(a.cols());
            for_each_element(a, [&](T entry, Index, Index j) { sizes[j] = std::max(sizes[j], std::abs(entry)); });
            const auto weighted = generate<T>(a.cols(), 8, {.seed = 2});
            Dense<T> x = weighted;
            for_each_element(x, [&](T& entry, Index i, Index) { entry /= sizes[i]; });
            const Dense<T> b = product(Op::none, a, x);

            const FitRoutine routine = requested_order ? FitRoutine::gelsd : draws.from(fit_routines);
            const auto error = [&](const Place& place) {
                Fit<T> result = fit(routine, a, b, Limits<T>::min(), place);
                EXPECT_EQ(result.info, 0);
                for_each_element(result.x, [&](T& entry, Index i, Index) { entry *= sizes[i]; });
                return std::clamp<double>(relative_difference(result.x, weighted), Limits<T>::epsilon(), 1);
            };
            // Beyond 1 / eps, only QR iteration resolves the vectors, and a _gpu routine cannot ask the host for it.
            const bool needs_host =
                routine == FitRoutine::gelss && has_graded_rows && recipe.range * Limits<T>::epsilon() > 1;
            const Place place = needs_host ? routed : draws.from(default_places);
            const double ours = error(place);
            EXPECT_LE(ours, allowed_factor * error(host_path))
                << routine << ", order " << static_cast<int>(order) << ", " << place.name;
        }
    });
}

// A fit with an intercept among features in a large unit. The error is the geometric mean over the shapes, since on
// either path it depends much on where divide and conquer cuts.
template <Scalar T>
double error_with_intercept(FitRoutine routine, Real<T> unit, const Place& place, Index intercept = 0) {
    double errors = 1;
    for (const Index m : {72, 81, 122, 144}) {
        Dense<T> a = times(generate<T>(m, 72), unit);
        for (Index i = 0; i < m; ++i) a(i, intercept) = 1;
        const auto weighted = generate<T>(a.cols(), 8, {.seed = 2});
        Dense<T> x = weighted;
        for_each_element(x, [&](T& entry, Index i, Index) { entry /= i == intercept ? 1 : unit; });
        Fit<T> result = fit(routine, a, product(Op::none, a, x), Limits<T>::min(), place);
        for_each_element(result.x, [&](T& entry, Index i, Index) { entry *= i == intercept ? 1 : unit; });
        errors *= relative_difference(result.x, weighted);
    }
    return std::pow(errors, 0.25);
}

// If it were sorted like any other, the errors would be alike.
TYPED_TEST(GradedFits, LoseLessOfASmallColumnInTheFirstPlaceThanInAnother) {
    const auto error = [](Index place) {
        return error_with_intercept<TypeParam>(FitRoutine::gelsd, 1e5F, pageable, place);
    };
    EXPECT_LT(4 * error(0), error(40));
}

// The units lie just short of where each routine is left to the host, and far beyond.
TYPED_TEST(GradedFits, KeepTheDigitsOfASmallFirstColumn) {
    using T = TypeParam;
    const Setting size("TANDEM_MIN_SIZE", 1);
    for (const FitRoutine routine : fit_routines) {
        for (const Real<T> unit : {9e3F, 9e5F, 1e10F}) {
            const double ours = error_with_intercept<T>(routine, unit, routed);
            if (routine == FitRoutine::gelsd) {  // gelss has another reason to leave, at this rcond
                EXPECT_EQ(tandem_last_path() == std::string("host"), unit > 1e6);
            }
            EXPECT_LE(ours, allowed_factor * error_with_intercept<T>(routine, unit, host_path))
                << routine << ", " << unit;
        }
    }
}

class GradedRouting : public Suite {
protected:
    static constexpr Index n = 128;

    static bool stays(const Dense<double>& a) {
        const Setting size("TANDEM_MIN_SIZE", 1);
        const Setting log("TANDEM_LOG", 1);
        ::testing::internal::CaptureStderr();
        EXPECT_TRUE(decomposes(svd({'N'}, a, routed), a));
        const std::string printed = ::testing::internal::GetCapturedStderr();
        const bool left = printed.find("path=host reason=graded") != std::string::npos;
        EXPECT_EQ(left, tandem_last_path() == std::string("host")) << printed;
        return !left;
    }

    static Dense<double> graded(const std::string& family, double range, Order order = Order::falling) {
        return reordered(generate_graded_matrix<double>({family, range}, n + 9, n), order, order);
    }
};

TEST_F(GradedRouting, OrdinaryDataStaysOnTheDevice) {
    for (const char* kind : {"randn", "zero", "ones", "identity", "low_rank", "svd_geo", "wilkinson"})
        EXPECT_TRUE(stays(generate<double>(n, n, {kind}))) << kind;
    for (const std::string& family : graded_matrix_families()) {
        if (!family.ends_with("_columns") && !family.ends_with("_rows")) continue;
        for (const Order order : orders) EXPECT_TRUE(stays(graded(family, 1e3, order))) << family;
    }
    auto a = generate<double>(n, n);
    for_each_element(a, [](double& entry, Index i, Index j) { entry = i % 3 == 0 || j >= n / 2 ? 0 : entry; });
    EXPECT_TRUE(stays(a)) << "zero rows and columns";
    a(1, 0) = 1e12;
    EXPECT_TRUE(stays(a)) << "an outlier";
}

TEST_F(GradedRouting, SoDoesAStepInTheColumnsOrOneThatTheHostCannotKeepEither) {
    EXPECT_TRUE(stays(graded("step_columns", 1e12)));
    EXPECT_TRUE(stays(graded("step_rows", 1e12, Order::shuffled)));
    EXPECT_TRUE(stays(graded("few_large_columns", 1e12)));
    EXPECT_TRUE(stays(graded("step_both", 1e12, Order::rising)));
    EXPECT_TRUE(stays(graded("smooth_both", 1e4, Order::shuffled)));
}

TEST_F(GradedRouting, ASparseMatrixIsLeftToTheHostUnlessItsLargeEntriesComeFirst) {
    for (const char* family : {"bidiagonal", "tridiagonal"}) {
        EXPECT_TRUE(stays(graded(family, 100))) << family;
        EXPECT_FALSE(stays(reordered(graded(family, 100), Order::falling, Order::shuffled))) << family;
        EXPECT_TRUE(stays(graded(family, 10, Order::shuffled))) << family;
    }
}

TEST_F(GradedRouting, SoIsAGelssThatKeepsValuesBelowTheRoundingOfTheLargest) {
    const Setting size("TANDEM_MIN_SIZE", 1);
    const auto stays_with = [](FitRoutine routine, double rcond, double range) {
        const Dense<double> a = graded("one_large_rows", range);
        EXPECT_EQ(fit(routine, a, generate<double>(a.rows(), 1), rcond, routed).info, 0);
        return tandem_last_path() != std::string("host");
    };
    EXPECT_FALSE(stays_with(FitRoutine::gelss, 0, 1e20));
    EXPECT_TRUE(stays_with(FitRoutine::gelss, 0, 1e3));
    EXPECT_TRUE(stays_with(FitRoutine::gelss, -1, 1e20));
    EXPECT_FALSE(stays_with(FitRoutine::gelss, 1e-30, 1e12));
    EXPECT_TRUE(stays_with(FitRoutine::gelsd, 1e-30, 1e12));
}

TEST_F(GradedRouting, RowsAndColumnsWithHighStepsInDifferentPlacesStay) {
    for (const char* family : {"early_and_late_step_apart", "late_and_early_step_apart"})
        EXPECT_TRUE(stays(graded(family, 1e12))) << family;
}

TEST_F(GradedRouting, RowsThatFallMoreSteeplyThanTheColumnsStay) {
    for (const char* family : {"smooth_rows", "step_rows", "few_large_rows", "few_small_rows"}) {
        for (const Index m : {n, n + 9, 2 * n})
            EXPECT_TRUE(stays(generate_graded_matrix<double>({family, 1e14}, m, n))) << family << ", " << m;
    }
}

TEST_F(GradedRouting, ColumnsThatFallAsSteeplyAsTheRowsStay) {
    for (const char* family : {"smooth_columns", "smooth_both", "step_both", "stairs_both"})
        EXPECT_TRUE(stays(graded(family, 1e14))) << family;
    const auto tall = generate_graded_matrix<double>({"step_columns", 1e12}, 2 * n, n / 2);
    for (const Order order : orders) EXPECT_TRUE(stays(adjoint_of(reordered(tall, order, order))));
}

TEST_F(GradedRouting, ALargeMatrixStaysEvenWithoutABand) {
    if (on_simulator() && !exhaustive) GTEST_SKIP() << "it takes the simulator several seconds";
    const Dense<double> sparse = generate_graded_matrix<double>({"tridiagonal", 1e6}, 1009, 1000);
    EXPECT_TRUE(stays(reordered(sparse, Order::falling, Order::shuffled)));
}

}  // namespace
}  // namespace tandem::suites
