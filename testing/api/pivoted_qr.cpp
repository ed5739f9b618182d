#include "decompositions.hpp"
#include "rank.hpp"

namespace tandem::suites {
namespace {

using Order = std::vector<Pivot>;

template <Scalar T>
Dense<T> with_rows(std::initializer_list<std::initializer_list<double>> rows) {
    Dense<T> a(std::ssize(rows), std::ssize(*rows.begin()));
    for_each_element(a, [&](T& entry, Index i, Index j) { entry = static_cast<Real<T>>(rows.begin()[i].begin()[j]); });
    return a;
}

// Kahan's matrix, reflected so that it is dense. All its columns stay equally long, and their coefficients in the
// earlier ones grow as (1 + c)^k. The first columns are slightly longer, so that pivoting leaves them in place.
template <Scalar T>
Dense<T> kahan(Index n) {
    const double c = 0.3;
    Dense<T> a(n, n);
    std::vector<double> column(n);
    for (Index j = 0; j < n; ++j) {
        double power = 1 - 32 * static_cast<double>(j) * Limits<T>::epsilon();
        for (Index i = 0; i < n; ++i, power *= std::sqrt(1 - c * c))
            column[i] = i < j ? -c * power : i == j ? power : 0;
        const double shift = 2 * std::accumulate(column.begin(), column.end(), 0.0) / static_cast<double>(n);
        for (Index i = 0; i < n; ++i) a(i, j) = static_cast<Real<T>>(column[i] - shift);
    }
    return a;
}

// Its rows fall through most of the range, so the longest columns change every few steps.
template <Scalar T>
Dense<T> with_falling_rows(Index m, Index n) {
    Dense<T> a = generate<T>(m, n);
    std::vector<Real<T>> factors(m);
    for (Index i = 0; i < m; ++i) factors[i] = std::pow(Limits<T>::min(), Real<T>(0.75) * Real<T>(i) / Real<T>(m));
    for_each_element(a, [&](T& entry, Index i, Index) { entry *= factors[i]; });
    return a;
}

TANDEM_TYPED_SUITE(PivotedFactors);

TYPED_TEST(PivotedFactors, AreGreedyOnBothSidesOfEachBlockEdge) {
    for_shapes({{1, 1}, {1, 9}, {9, 1}, {7, 7}, {8, 8}, {9, 9}, {17, 8}, {8, 17}, {27, 16}, {15, 27}},
               [](Index m, Index n, Index, const Place& place) {
                   const auto a = generate<TypeParam>(m, n);
                   EXPECT_TRUE(factors(geqp3(a, place), a));
               });
}

TYPED_TEST(PivotedFactors, OfRandomProblemsAreGreedy) {
    for_random_problems([](Index m, Index n, const Recipe& recipe, const Place& place) {
        const auto a = generate<TypeParam>(m, n, recipe);
        EXPECT_TRUE(factors(geqp3(a, place), a));
    });
}

// The wide matrix has several columns in each of the candidates' groups.
TYPED_TEST(PivotedFactors, WithDefaultBlocksAreGreedyForEachKindOfMatrix) {
    using T = TypeParam;
    constexpr Index n = 135;
    std::vector<Dense<T>> matrices{kahan<T>(n), with_falling_rows<T>(n, n), generate<T>(12, 1100)};
    for (const char* kind : {"rand", "ones", "vandermonde", "low_rank"}) matrices.push_back(generate<T>(n, n, {kind}));
    for (const Dense<T>& a : matrices) EXPECT_TRUE(factors(geqp3(a, on_device), a)) << &a - matrices.data();
}

TYPED_TEST(PivotedFactors, NeedOnlyAFewPanels) {
    using T = TypeParam;
    constexpr Index n = 200;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    EXPECT_EQ(geqp3(generate<T>(n, n), on_device).info, 0);
    EXPECT_LT(tandem_last_statistic("device_bytes"), 0.5 * n * n * sizeof(T));
}

TYPED_TEST(PivotedFactors, EqualColumnsComeInLapacksOrder) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    Dense<T> diagonal(21, 21);
    for_each_element(diagonal, [](T& entry, Index i, Index j) { entry = Real<T>(i == j ? i % 3 : 0); });
    for (const Dense<T>& a : {diagonal, generate<T>(19, 21, {"identity"}), generate<T>(21, 19, {"zero"})}) {
        const Order lapacks = geqp3(a, host_path).order;
        for_each_place([&](const Place& place) { EXPECT_EQ(geqp3(a, place).order, lapacks); });
    }
}

TYPED_TEST(PivotedFactors, NormsThatCancelAreFoundAgain) {
    const auto a = with_rows<TypeParam>({{2, 1, 1}, {0, 1e-10, 0}, {0, 0, 1e-9}});
    for_each_place([&](const Place& place) { EXPECT_EQ(geqp3(a, place).order, (Order{1, 3, 2})); });
}

// There may be more of them than rows, or no rows at all.
TYPED_TEST(PivotedFactors, FixedColumnsComeFirstInTheirOwnOrder) {
    for_shapes({{20, 20, 2}, {25, 9, 1}, {5, 21, 2}, {12, 17, 17}, {0, 5, 2}},
               [](Index m, Index n, Index period, const Place& place) {
                   const auto a = generate<TypeParam>(m, n);
                   Order is_fixed(n);
                   Order expected;
                   for (auto j = static_cast<Pivot>(period); j <= n; j += static_cast<Pivot>(period)) {
                       is_fixed[j - 1] = j % 3 == 0 ? -j : 1;
                       expected.push_back(j);
                   }
                   const auto qr = geqp3(a, place, is_fixed);
                   EXPECT_TRUE(factors(qr, a, std::ssize(expected)));
                   EXPECT_EQ(Order(qr.order.begin(), qr.order.begin() + std::ssize(expected)), expected);
               });
}

// LAPACK overflows on the first scale, so the host path is left out.
TYPED_TEST(PivotedFactors, EntriesMayBeNearOverflowOrUnderflow) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const auto& [m, n] : {std::pair(11, 20), std::pair(20, 11)}) {
        const auto moderate = generate<T>(m, n);
        Dense<T> spread = moderate;
        for_each_element(spread, [](T& entry, Index, Index j) {
            entry *= std::ldexp(Real<T>{1}, static_cast<int>(j % 3 - 1) * Limits<T>::max_exponent * 3 / 4);
        });
        for (const Dense<T>& a :
             {times(moderate, Limits<T>::max() / 8), times(moderate, Limits<T>::min() * 64), spread}) {
            for (const Place& place : {pageable_rows, on_device}) EXPECT_TRUE(factors(geqp3(a, place), a));
        }
    }
}

TYPED_TEST(PivotedFactors, NanAndInfShowAndUnderAutoGoToTheHost) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    for (const Real<T> bad : {Limits<T>::quiet_NaN(), Limits<T>::infinity()}) {
        auto a = generate<T>(20, 20);
        a(5, 11) = bad;
        const PivotedQr<T> qr = geqp3(a, on_device);
        EXPECT_FALSE(std::isfinite(std::abs(qr.factors(19, 19))));
        EXPECT_EQ(qr.order.back(), 20);
        const PivotedFit<T> fit = gelsy(a, generate<T>(20, 1), 0.01, pageable);
        EXPECT_TRUE(fit.rank == 0 && std::isnan(std::real(fit.x(0, 0))));
        geqp3(a, routed);
        EXPECT_STREQ(tandem_last_path(), "host");
    }
}

// The solution of least norm is the only one that minimises the residual and lies in the span of A's rows. So with
// X = A^H Y and B = A X, it is X.
template <Scalar T>
void expect_least_norm(const Dense<T>& a, Index rank, const Place& place, const Order& is_fixed = {}) {
    constexpr double rcond = 1e-4;
    const Dense<T> x = product(Op::adjoint, a, generate<T>(a.rows(), 2, {.seed = 2}));
    const PivotedFit<T> fit = gelsy(a, product(Op::none, a, x), rcond, place, is_fixed);
    EXPECT_EQ(fit.rank, rank);
    const auto size = static_cast<double>(std::max(a.rows(), a.cols()));
    EXPECT_TRUE(succeeds(fit.info, "error", relative_difference(fit.x, x) / (size * Limits<T>::epsilon())));
}

// Well conditioned within its rank: random columns, and then combinations of them.
template <Scalar T>
Dense<T> of_rank(Index m, Index n, Index rank) {
    const auto basis = generate<T>(m, rank, {.kind = "svd_arith", .cond = 2});
    Dense<T> a(m, n);
    for_each_element(a, [&](T& entry, Index i, Index j) {
        entry = basis(i, j % rank) + (j < rank ? T(0) : turn<T>() * basis(i, (3 * j + 1) % rank) / Real<T>(3));
    });
    return a;
}

TANDEM_TYPED_SUITE(PivotedFits);

TYPED_TEST(PivotedFits, HaveTheLeastNormForEachShapeAndRank) {
    for_shapes({{1, 1, 1}, {1, 9, 1}, {9, 9, 9}, {20, 17, 17}, {17, 27, 17}, {27, 24, 8}, {24, 27, 19}, {9, 30, 2}},
               [](Index m, Index n, Index rank, const Place& place) {
                   expect_least_norm(of_rank<TypeParam>(m, n, rank), rank, place, rank > 1 ? Order{0, 1} : Order{});
               });
}

// The spectrum has no gap, so only the same estimator finds the same rank.
TYPED_TEST(PivotedFits, FindLapacksRankAndLeaveItsTriangle) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    auto a = generate<T>(33, 30, {.kind = "svd_geo", .cond = 100});
    for_each_element(a, [](T& entry, Index, Index j) { entry *= 1 + Real<T>(j) / 64; });  // or some lengths would tie
    const auto b = generate<T>(33, 3, {.seed = 2});
    for (const double rcond : {2.0, 0.5, 0.2, 0.1, 0.05, 0.03, 0.0, -1.0}) {
        SCOPED_TRACE(rcond);
        const PivotedFit<T> lapacks = gelsy(a, b, rcond, host_path);
        for (const Place& place : {pageable_rows, all_on_device}) {
            const PivotedFit<T> fit = gelsy(a, b, rcond, place);
            ASSERT_EQ(fit.rank, lapacks.rank);
            EXPECT_EQ(fit.order, lapacks.order);
            const auto triangle = [&](const Dense<T>& factors) {
                Dense<T> t = block_of(factors, {0, fit.rank}, {0, fit.rank});
                for_each_element(t, [](T& entry, Index i, Index j) { entry = i > j ? T(0) : entry; });
                return t;
            };
            EXPECT_LT(relative_difference(fit.b, lapacks.b), std::sqrt(Limits<T>::epsilon()));
            EXPECT_LT(relative_difference(triangle(fit.a), triangle(lapacks.a)), std::sqrt(Limits<T>::epsilon()));
        }
    }
}

TYPED_TEST(PivotedFits, AZeroColumnIsDroppedUnlessItIsFixedInFront) {
    using T = TypeParam;
    const auto a = with_rows<T>({{0, 3}, {0, 4}, {0, 0}});
    const auto b = with_rows<T>({{6}, {8}, {0}});
    for_each_place([&](const Place& place) {
        const PivotedFit<T> free = gelsy(a, b, 1e-4, place);
        EXPECT_EQ(free.rank, 1);
        EXPECT_TRUE(agrees(free.x, with_rows<T>({{0}, {2}})));
        for (const PivotedFit<T>& none : {gelsy(a, b, 1e-4, place, {1, 0}), gelsy(times(a, 0), b, 1e-4, place)}) {
            EXPECT_EQ(none.rank, 0);
            EXPECT_TRUE(same_bits(none.b, generate<T>(3, 1, {"zero"})));
        }
        EXPECT_EQ(gelsy(a, Dense<T>(3, 0), 1e-4, place).rank, 0);
    });
}

TYPED_TEST(PivotedFits, ScaleWithTheirData) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const Dense<T> a = of_rank<T>(20, 14, 10);
    const auto b = generate<T>(20, 2, {.seed = 2});
    for_each_place([&](const Place& place) {
        const Dense<T> x = gelsy(a, b, 1e-4, place).x;
        for (const Real<T> factor : {Limits<T>::max() / 2, Limits<T>::min() * 1024})
            EXPECT_TRUE(agrees(gelsy(times(a, factor), times(b, factor), 1e-4, place).x, x));
    });
}

void expect_long_shapes(Index longer, Index shorter) {
    const auto b = generate<double>(longer, 1, {.seed = 2});
    const auto tall = generate<double>(longer, shorter);
    const auto wide = generate<double>(shorter, longer);
    EXPECT_TRUE(factors(geqp3(tall, pageable), tall));
    EXPECT_TRUE(factors(geqp3(wide, on_device), wide));
    EXPECT_TRUE(fits(gelsy(tall, b, 1e-9, on_device), tall, b));
    const Dense<double> top = block_of(b, {0, shorter}, {0, 1});
    EXPECT_TRUE(solves(gelsy(wide, top, 1e-9, pageable), wide, top));
}

using ShapesWithPivoting = Suite;

TEST_F(ShapesWithPivoting, ADimensionAbove65535) { expect_long_shapes(70001, 3); }

// The columns span more than 2^31 elements, and the memory between them is never touched.
TEST_F(ShapesWithPivoting, AHugeLeadingDimensionChangesNoResult) {
    constexpr Index n = 5;
    constexpr Index far = (Index{1} << 29) + 4;
    void* memory = nullptr;
    if (tandem_malloc_device(&memory, (far * (n - 1) + 2 * n) * sizeof(float)) != 0)
        GTEST_SKIP() << tandem_last_error();
    const std::unique_ptr<void, int (*)(void*)> owner(memory, tandem_free_device);
    auto* const a = static_cast<float*>(memory);
    const auto input = generate<float>(2 * n, n);
    const auto results = [&](Index ld) {
        std::array<float, 3> rconds{};
        std::array<float, n> tau{};
        Order order(n);
        std::int32_t rank = 0;
        Dense<float> output(2 * n, n);
        require(tandem_ssetmatrix(TANDEM_COL_MAJOR, 2 * n, n, input.data(), 2 * n, a, ld, nullptr), "setmatrix");
        require(tandem_sgecon_gpu('1', n, a, ld, 1, &rconds[0], nullptr), "gecon");
        require(tandem_spocon_gpu('L', n, a, ld, 1, &rconds[1], nullptr), "pocon");
        require(tandem_strcon_gpu('I', 'U', 'N', n, a, ld, &rconds[2], nullptr), "trcon");
        require(tandem_sgeqp3_gpu(n, n, a, ld, order.data(), tau.data(), nullptr), "geqp3");
        require(tandem_sgelsy_gpu(n - 1, n, n, a, ld, a + n, ld, Order(n).data(), 1e-4F, &rank, nullptr), "gelsy");
        require(tandem_sgetmatrix(TANDEM_COL_MAJOR, 2 * n, n, a, ld, output.data(), 2 * n, nullptr), "getmatrix");
        for (Index i = 0; i < std::ssize(rconds); ++i) output(n - 1, i) = rconds.at(i);
        return output;
    };
    EXPECT_LT(relative_difference(results(far), results(2 * n)), 1e-3);
}

using SkinnyWithPivoting = Suite;

TEST_F(SkinnyWithPivoting, TwoMillionRowsOrColumns) { expect_long_shapes(2000000, 10); }

TANDEM_TYPED_SUITE(HardPivoting);

TYPED_TEST(HardPivoting, KahansMatrixAndFallingRowsGetGreedyPivots) {
    for_each_scale([](Index n, const Place& place) {
        for (const Dense<TypeParam>& a : {kahan<TypeParam>(n), with_falling_rows<TypeParam>(n / 2, n)})
            EXPECT_TRUE(factors(geqp3(a, place), a));
    });
}

TYPED_TEST(HardPivoting, HalfOfFullRankGivesTheLeastNorm) {
    for_each_scale(
        [](Index n, const Place& place) { expect_least_norm(of_rank<TypeParam>(n, n / 2, n / 4), n / 4, place); });
}

}  // namespace
}  // namespace tandem::suites
