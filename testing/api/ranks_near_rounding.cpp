// gelsd, gelss and gelsy with an rcond near eps, as SciPy's default is.
#include <cmath>

#include "decompositions.hpp"
#include "rank.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(RankNearRounding);
TANDEM_TYPED_SUITE(HardRanks);

// Calls body(solution, rank) for each routine. Each call must stay on the device.
template <Scalar T>
void for_each_fit(const Dense<T>& a, const Dense<T>& b, const Place& place, auto body) {
    const double rcond = Limits<T>::epsilon();
    for (const FitRoutine routine : fit_routines) {
        SCOPED_TRACE(routine);
        const Fit<T> result = fit(routine, a, b, rcond, place);
        EXPECT_STRNE(tandem_last_path(), "host");
        const auto counts = [&](Real<T> value) { return value > rcond * result.values[0]; };
        EXPECT_EQ(std::ranges::count_if(result.values, counts), result.rank);
        body(result, result.rank);
    }
    SCOPED_TRACE("gelsy");
    const PivotedFit<T> result = gelsy(a, b, rcond, place);
    EXPECT_STRNE(tandem_last_path(), "host");
    body(result, result.rank);
}

// The solution of least norm is the one in the span of A's rows.
template <Scalar T>
void expect_exact_rank(const Dense<T>& a, Index rank, const Place& place, Real<T> scale) {
    SCOPED_TRACE(::testing::Message() << (Extent{a.rows(), a.cols()}) << ", rank " << rank << ", " << place.name);
    const Dense<T> x = product(Op::adjoint, a, generate<T>(a.rows(), 1, {.seed = 2}));
    const double rounding = static_cast<double>(std::max(a.rows(), a.cols())) * Limits<T>::epsilon();
    const Dense<T> b = product(Op::none, a, x);
    for_each_fit(times(a, scale), times(b, scale), place, [&](const Solution<T>& solution, Index found) {
        EXPECT_EQ(found, rank);
        EXPECT_TRUE(succeeds(solution.info, "error", relative_difference(solution.x, x) / rounding));
    });
}

template <Scalar T>
void expect_exact_ranks(Index m, Index n, const Place& place, Real<T> scale = 1) {
    const Index half = std::min(m, n) / 2;
    const auto basis = generate<T>(m, half, {.kind = "svd_arith", .cond = 2});
    Dense<T> a(m, n);
    for_each_element(a, [&](T& entry, Index i, Index j) { entry = basis(i, j % half); });
    expect_exact_rank(a, half, place, scale);

    // An intercept, and copies of the indicators of three groups, which add up to it.
    for_each_element(a, [](T& entry, Index i, Index j) { entry = j == 0 || j % 3 == i % 3 ? 1 : 0; });
    expect_exact_rank(a, 3, place, scale);
    expect_exact_rank(generate<T>(m, n, {"ones"}), 1, place, scale);
}

TYPED_TEST(RankNearRounding, OfASingularMatrixIsExactWithoutTheHost) {
    const Setting size("TANDEM_MIN_SIZE", 1);
    for (const auto& [m, n] : {Extent{40, 40}, {50, 37}, {37, 50}, {120, 21}, {21, 120}}) {
        for (const Place& place : {routed, routed_rows}) expect_exact_ranks<TypeParam>(m, n, place);
    }
}

TYPED_TEST(RankNearRounding, IsExactNearOverflowAndUnderflowToo) {
    using T = TypeParam;
    const Real<T> large = std::ldexp(Real<T>{1}, Limits<T>::max_exponent - 20);
    for (const Real<T> scale : {large, Limits<T>::min() / Limits<T>::epsilon() / 4}) {
        SCOPED_TRACE(scale);
        expect_exact_ranks<T>(50, 37, pageable, scale);
    }
}

TYPED_TEST(HardRanks, OfSingularMatricesAreExact) {
    for_each_scale([](Index n, const Place& place) {
        if (place.route == Route::host) return;
        expect_exact_ranks<TypeParam>(n, n / 2, place.form == Form::host ? place : pageable);
    });
}

// The last column or row is a few eps of the others, and fixes a part of the solution that nothing else does.
TYPED_TEST(RankNearRounding, CountsASmallValueThatTheMatrixReallyHas) {
    using T = TypeParam;
    constexpr Index n = 40;
    const Real<T> small = 12 * Limits<T>::epsilon();
    for (const bool is_row : {false, true}) {
        SCOPED_TRACE(is_row ? "a small row" : "a small column");
        Dense<T> a = generate<T>(n, n, {.kind = "svd_arith", .cond = 2});
        for_each_element(a, [&](T& entry, Index i, Index j) { entry *= (is_row ? i : j) == n - 1 ? small : 1; });
        Dense<T> x = generate<T>(n, 1, {.seed = 2});
        x(n - 1, 0) /= is_row ? 1 : small;
        for (const Place& place : {pageable, pageable_rows}) {
            for_each_fit(a, product(Op::none, a, x), place, [&](const Solution<T>& solution, Index rank) {
                EXPECT_EQ(rank, n);
                EXPECT_LT(relative_difference(solution.x, x), 0.1);
            });
        }
    }
}

TYPED_TEST(RankNearRounding, AnRcondOfNanDropsNothing) {
    const auto a = generate<TypeParam>(12, 9);
    for (const FitRoutine routine : fit_routines) EXPECT_EQ(fit(routine, a, a, NAN, pageable).rank, 9);
}

}  // namespace
}  // namespace tandem::suites
