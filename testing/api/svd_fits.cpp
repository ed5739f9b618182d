// gelsd and gelss.
#include <cmath>

#include "decompositions.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(RankRevealingFits);
TANDEM_TYPED_SUITE(HardFits);
TANDEM_TYPED_SUITE(ShapesOfFits);
TANDEM_TYPED_SUITE(SkinnyFits);

// Far from both the values that count and the noise, for the kinds that are used here.
constexpr double clear_rcond = 1e-3;

template <Scalar T>
double square_of_rows(const Dense<T>& a, Range rows, Index j) {
    double sum = 0;
    for (Index i = rows.begin; i < rows.end; ++i) sum += std::norm(a(i, j));
    return sum;
}

// A well-conditioned matrix of known rank. B's first column is A x for an x in the span of A's rows, which is therefore
// the solution of least norm. Its other columns are random.
template <Scalar T>
struct Problem {
    Problem(Index m, Index n, bool full_rank, Index nrhs = 3)
        : a(generate<T>(m, n, {.kind = full_rank ? "svd_arith" : "half_rank", .cond = 4})),
          rank(full_rank ? std::min(m, n) : ceil_div(std::min(m, n), 2)),
          x(product(Op::adjoint, a, generate<T>(m, 1, {.seed = 3}))),
          b(generate<T>(m, nrhs, {.seed = 2})) {
        const Dense<T> image = product(Op::none, a, x);
        for_each_element(image, [&](T entry, Index i, Index) { b(i, 0) = entry; });
    }

    void expect_solved(FitRoutine routine, const Place& place, RatiosBesideTheHost& ratios) const {
        SCOPED_TRACE(::testing::Message() << routine << ", rank " << rank);
        const Fit<T> result = fit(routine, a, b, clear_rcond, place);
        ASSERT_EQ(result.info, 0) << tandem_last_error();
        EXPECT_EQ(result.rank, rank);
        ratios.add("fit", ratios_of(result), [&] { return ratios_of(fit(routine, a, b, clear_rcond, host_path)); });
        if (rank == a.cols()) expect_residuals_below_solutions(result);
        // Against its own description, LAPACK's gelss leaves the LQ factors of a very wide matrix there.
        if (routine == FitRoutine::gelss && (place.route == Route::device || a.rows() >= a.cols())) {
            const Dense<T> vt = block_of(result.a, {0, std::ssize(result.values)}, {0, a.cols()});
            EXPECT_TRUE(decomposes<T>({0, result.values, {}, vt, {}}, a));
        }
    }

    std::vector<double> ratios_of(const Fit<T>& result) const {
        const double error = relative_difference(block_of(result.x, {0, a.cols()}, {0, 1}), x);
        return {svd_ratios(a, {}, result.values, {}).values, least_squares_ratio(a, result.x, b), error / rounding()};
    }

    void expect_residuals_below_solutions(const Fit<T>& result) const {
        Dense<T> residual = product(Op::none, a, result.x);
        for_each_element(residual, [&](T& entry, Index i, Index j) { entry -= b(i, j); });
        for (Index j = 0; j < b.cols(); ++j) {
            const Range all{0, a.rows()};
            const double error = std::sqrt(square_of_rows(result.b, {a.cols(), a.rows()}, j)) -
                                 std::sqrt(square_of_rows(residual, all, j));
            EXPECT_TRUE(
                below_limit("residual's norm", std::abs(error) / std::sqrt(square_of_rows(b, all, j)) / rounding()));
        }
    }

    double rounding() const { return static_cast<double>(std::max(a.rows(), a.cols())) * Limits<T>::epsilon(); }

    Dense<T> a;
    Index rank;
    Dense<T> x;
    Dense<T> b;
};

TYPED_TEST(RankRevealingFits, BothRoutinesInEveryPlace) {
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    RatiosBesideTheHost ratios;
    for (const Extent extent : {Extent{11, 11}, {13, 10}, {10, 13}, {26, 6}, {6, 26}}) {
        SCOPED_TRACE(extent);
        for (const bool full_rank : {true, false}) {
            const Problem<TypeParam> problem(extent.m, extent.n, full_rank);
            for (const FitRoutine routine : fit_routines)
                for_each_place([&](const Place& place) { problem.expect_solved(routine, place, ratios); });
        }
    }
}

TYPED_TEST(RankRevealingFits, OnBothSidesOfEveryBlockEdge) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    RatiosBesideTheHost ratios;
    Draws draws(precision_index<TypeParam>);
    for (const Index m : edge_sizes) {
        for (const Index n : edge_sizes) {
            const Place place = draws.from(places);
            const Index nrhs = draws.from(std::array{1, 2, 9, 35});
            SCOPED_TRACE(::testing::Message() << (Extent{m, n}) << ", nrhs " << nrhs << ", " << place.name);
            const Problem<TypeParam> problem(m, n, draws.from(std::array{true, false}), nrhs);
            problem.expect_solved(draws.from(fit_routines), place, ratios);
        }
    }
}

// Wherever between a square and three times its height a QR or an LQ begins to come first.
TYPED_TEST(RankRevealingFits, AtEveryAspect) {
    constexpr Index shorter = 10;
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    RatiosBesideTheHost ratios;
    for (Index longer = shorter; longer <= 3 * shorter; ++longer) {
        for (const Extent extent : {Extent{longer, shorter}, {shorter, longer}}) {
            SCOPED_TRACE(extent);
            const Problem<TypeParam> problem(extent.m, extent.n, true);
            for (const FitRoutine routine : fit_routines)
                problem.expect_solved(routine, longer % 2 == 0 ? pageable_rows : on_device, ratios);
        }
    }
}

// The indicators add up to the column of ones.
TYPED_TEST(RankRevealingFits, OfAnInterceptAndThreeGroups) {
    using T = TypeParam;
    Dense<T> a(6, 4);
    Dense<T> b(6, 1);
    for_each_element(a, [](T& entry, Index i, Index j) { entry = j == 0 || j == 1 + i / 2 ? 1 : 0; });
    for_each_element(b, [](T& entry, Index i, Index) { entry = static_cast<Real<T>>(ceil_div(i + 1, 2)); });
    const double rcond = sizeof(Real<T>) == sizeof(double) ? 1e-12 : 1e-5;
    for (const FitRoutine routine : fit_routines) {
        for_each_place([&](const Place& place) {
            const Fit<T> result = fit(routine, a, b, rcond, place);
            EXPECT_EQ(result.rank, 3) << routine;
            EXPECT_TRUE(agrees(result.x, column_of<T>({1.5, -0.5, 0.5, 1.5}))) << routine;
        });
    }
}

// The two routines read rcond differently at zero, below it and from 1 on. Every singular value here is exact.
TYPED_TEST(RankRevealingFits, ReadRcondAsLapackDoes) {
    using T = TypeParam;
    const Real<T> ulp = Limits<T>::epsilon();
    const std::vector<Real<T>> diagonal{ulp / 16, 0.25, 0, 2 * ulp, 1, 3 * ulp / 4, 0.5};
    for (const Extent extent : {Extent{7, 7}, {20, 7}, {7, 20}}) {
        Dense<T> a = generate<T>(extent.m, extent.n, {"zero"});
        for (Index i = 0; i < std::ssize(diagonal); ++i) a(i, i) = diagonal[i];
        const auto b = generate<T>(extent.m, 2);
        for (const FitRoutine routine : fit_routines) {
            for (const double rcond : {-1.0, 0.0, ulp / 64.0, 0.25, 0.3, 1.0, 2.0}) {
                SCOPED_TRACE(::testing::Message() << extent << ", " << routine << ", rcond " << rcond);
                const Fit<T> hosts = fit(routine, a, b, rcond, host_path);
                const Fit<T> ours = fit(routine, a, b, rcond, pageable);
                EXPECT_EQ(ours.rank, hosts.rank);
                EXPECT_TRUE(agrees(ours.x, hosts.x));
            }
        }
    }
}

TYPED_TEST(HardFits, OfFullAndOfHalfRank) {
    RatiosBesideTheHost ratios;
    for_each_scale_and_shape([&](Index m, Index n, const Place& place) {
        for (const bool full_rank : {true, false}) {
            const Problem<TypeParam> problem(m, n, full_rank);
            for (const FitRoutine routine : fit_routines) problem.expect_solved(routine, place, ratios);
        }
    });
}

TYPED_TEST(HardFits, AZeroMatrixHasRankZeroAndSoHasItsSolution) {
    using T = TypeParam;
    for_each_scale_and_shape([](Index m, Index n, const Place& place) {
        for (const FitRoutine routine : fit_routines) {
            const Fit<T> result = fit(routine, generate<T>(m, n, {"zero"}), generate<T>(m, 2), -1, place);
            EXPECT_TRUE(result.info == 0 && result.rank == 0) << routine;
            EXPECT_EQ(result.values, std::vector<Real<T>>(std::min(m, n))) << routine;
            EXPECT_EQ(relative_difference(result.b, generate<T>(std::max(m, n), 2, {"zero"})), 0) << routine;
        }
    });
}

// The scales are powers of two, so they change nothing but the exponents.
TYPED_TEST(HardFits, EntriesNearOverflowAndUnderflow) {
    using T = TypeParam;
    using R = Real<T>;
    const R large = std::ldexp(R{1}, Limits<T>::max_exponent - 4);
    const R small = Limits<T>::min() / Limits<T>::epsilon() / 4;
    const std::array<std::pair<R, R>, 5> scales{
        {{large, large}, {small, small}, {1, large / 1024}, {1, small}, {small, 1}}};
    Draws draws(precision_index<T>);
    for_each_scale_and_shape([&](Index m, Index n, const Place& place) {
        const Problem<T> problem(m, n, false, 1);
        for (const auto& [of_a, of_b] : scales) {
            const FitRoutine routine = draws.from(fit_routines);
            SCOPED_TRACE(::testing::Message() << routine << ", A by " << of_a << ", B by " << of_b);
            const Fit<T> result = fit(routine, times(problem.a, of_a), times(problem.b, of_b), clear_rcond, place);
            EXPECT_TRUE(result.info == 0 && result.rank == problem.rank) << result.info << ", " << result.rank;
            EXPECT_TRUE(below_limit("largest value", std::abs(result.values[0] / of_a - 1) / problem.rounding()));
            EXPECT_TRUE(agrees(times(result.x, of_a / of_b), problem.x));
        }
    });
}

// LAPACK's gelsd can call xerbla on these.
TYPED_TEST(HardFits, NanAndInfEndTheCallWithoutSuccess) {
    using T = TypeParam;
    for_each_scale_and_shape([](Index m, Index n, const Place& place) {
        auto a = generate<T>(m, n);
        for (const Real<T> entry : {Limits<T>::quiet_NaN(), Limits<T>::infinity()}) {
            a(m - 2, n / 2) = entry;
            for (const FitRoutine routine : fit_routines) {
                const Fit<T> result = fit(routine, a, generate<T>(m, 2), -1, place);
                EXPECT_EQ(result.info, 1) << routine << ", " << entry;
                EXPECT_TRUE(std::ranges::all_of(result.values, [](auto s) { return std::isnan(s); })) << routine;
            }
        }
    });
}

TYPED_TEST(HardFits, ANanInOneRightHandSideShowsInItsSolution) {
    using T = TypeParam;
    for_each_scale_and_shape([](Index m, Index n, const Place& place) {
        Problem<T> problem(m, n, true, 2);
        problem.b(m / 2, 1) = Limits<T>::quiet_NaN();
        const Fit<T> result = fit(FitRoutine::gelsd, problem.a, problem.b, clear_rcond, place);
        EXPECT_TRUE(result.info > 0 || (result.info == 0 && std::isnan(std::abs(result.x(0, 1))))) << result.info;
    });
}

TYPED_TEST(ShapesOfFits, EmptyProblemsSucceed) {
    using T = TypeParam;
    for (const FitRoutine routine : fit_routines) {
        for_each_place([&](const Place& place) {
            for (const Extent extent : {Extent{0, 0}, {5, 0}, {0, 5}}) {
                const Fit<T> result = fit(routine, Dense<T>(extent.m, extent.n), generate<T>(extent.m, 2), -1, place);
                EXPECT_TRUE(result.info == 0 && result.rank == 0) << routine << ", " << extent;
            }
            const Problem<T> problem(6, 4, true);
            const Fit<T> result = fit(routine, problem.a, Dense<T>(6, 0), -1, place);
            EXPECT_EQ(result.rank, 4) << routine;
            EXPECT_TRUE(decomposes<T>({result.info, result.values, {}, {}, {}}, problem.a)) << routine;
        });
    }
}

template <Scalar T>
void expect_thin_solved(Index many, Index few, const Place& place) {
    RatiosBesideTheHost ratios;
    for (const Extent extent : {Extent{many, few}, {few, many}}) {
        SCOPED_TRACE(extent);
        const Problem<T> problem(extent.m, extent.n, true, 2);
        for (const FitRoutine routine : fit_routines) problem.expect_solved(routine, place, ratios);
    }
}

TYPED_TEST(ShapesOfFits, ADimensionAbove65535) {
    expect_thin_solved<TypeParam>(70001, 3, is_complex<TypeParam> ? pageable_rows : on_device);
    RatiosBesideTheHost ratios;
    Problem<TypeParam>(3, 3, true, 70001).expect_solved(FitRoutine::gelsd, pageable, ratios);
}

TYPED_TEST(SkinnyFits, TwoMillionRowsOrColumns) {
    expect_thin_solved<TypeParam>(2000000, 10, is_complex<TypeParam> ? pageable_rows : pageable);
}

}  // namespace
}  // namespace tandem::suites
