// getrf, getrs and gesv.
#include <numeric>

#include "routines.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(LuFactors);
TANDEM_TYPED_SUITE(LuSolves);
TANDEM_TYPED_SUITE(HardLu);

TYPED_TEST(LuFactors, EveryShapeAroundTheBlockEdges) {
    for_each_edge_shape([](Index m, Index n, const Place& place) {
        const auto a = generate<TypeParam>(m, n);
        EXPECT_TRUE(factors(getrf(a, place), a));
    });
}

TYPED_TEST(LuFactors, RandomProblems) {
    for_random_problems([](Index m, Index n, const Recipe& recipe, const Place& place) {
        const auto a = generate<TypeParam>(m, n, recipe);
        EXPECT_TRUE(factors(getrf(a, place), a, std::nullopt));
    });
}

TYPED_TEST(LuFactors, AShortPanelMaySpanSeveralSlicesOfAHostMatrix) {
    const auto a = generate<TypeParam>(520, 520);
    EXPECT_TRUE(factors(getrf(a, pageable), a));
}

TYPED_TEST(LuFactors, MatchLapacksPivotsAndFactors) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const auto a = generate<TypeParam>(37, 29);
    const auto reference = lapack_getrf(a);
    for_each_place([&](const Place& place) {
        const auto lu = getrf(a, place);
        EXPECT_EQ(lu.pivots, reference.pivots);
        EXPECT_TRUE(agrees(lu.factors, reference.factors));
    });
}

TYPED_TEST(LuFactors, ServeLapacksGetrs) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    constexpr int n = 35;
    const auto a = generate<T>(n, n);
    const auto b = generate<T>(n, 2, {.seed = 2});
    for_each_place([&](const Place& place) {
        const auto lu = getrf(a, place);
        Solution<T> solution{0, Dense<T>(b, place.storage)};
        solution.info = lapack::getrs<T>(lu.factors.layout(), 'N', n, 2, lu.factors.data(), lu.factors.ld(),
                                         lu.pivots.data(), solution.x.data(), solution.x.ld());
        EXPECT_TRUE(solves(solution, a, b));
    });
}

TYPED_TEST(LuSolves, GetrsTakesLapacksFactorsWithEveryOption) {
    for_each_edge_shape([](Index n, Index nrhs, const Place& place) {
        if (nrhs != 1 && nrhs != small_block + 1) return;
        const auto a = generate<TypeParam>(n, n);
        const auto b = generate<TypeParam>(n, nrhs, {.seed = 2});
        const auto lu = lapack_getrf(a);
        for (const Op op : {Op::none, Op::transpose, Op::adjoint}) {
            EXPECT_TRUE(solves(getrs(static_cast<char>(op), lu, b, place), a, b, op)) << static_cast<char>(op);
        }
    });
}

TYPED_TEST(LuSolves, GesvGivesTheFactorsAndTheSolution) {
    for_each_edge_shape([](Index n, Index nrhs, const Place& place) {
        if (nrhs != 1 && nrhs != edge_sizes.back()) return;
        const auto a = generate<TypeParam>(n, n);
        const auto b = generate<TypeParam>(n, nrhs, {.seed = 2});
        const auto [lu, solution] = gesv(a, b, place);
        EXPECT_TRUE(factors(lu, a));
        EXPECT_TRUE(solves(solution, a, b));
    });
}

TYPED_TEST(HardLu, InfoNamesTheFirstZeroColumnAndGesvLeavesB) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const Index first = n - n / 4;
        auto a = generate<T>(n, n);
        for (Index i = 0; i < n; ++i) a(i, first) = a(i, n - 2) = 0;
        EXPECT_TRUE(factors(getrf(a, place), a, first + 1));

        const auto b = generate<T>(n, 2);
        const Solution<T> solution = gesv(a, b, place).second;
        EXPECT_EQ(solution.info, first + 1);
        EXPECT_TRUE(same_bits(solution.x, b));
    });
}

TYPED_TEST(HardLu, AMatrixOfOnesIsFactoredToTheEnd) {
    for_each_scale([](Index n, const Place& place) {
        const auto a = generate<TypeParam>(n, n, {"ones"});
        EXPECT_TRUE(factors(getrf(a, place), a, 2));
    });
}

// In each column of a lower triangle, every entry from the diagonal down has abs(re) + abs(im) = 2. The complex
// diagonal has the smallest modulus.
TYPED_TEST(HardLu, TheFirstOfEqualCandidatesIsThePivot) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const T diagonal = is_complex<T> ? T{1} + turn<T>() : T{2};
        Dense<T> a(n, n);
        for_each_element(a, [&](T& x, Index i, Index j) { x = i < j ? T{0} : (i + j) % 3 ? T{2} : T{2} * turn<T>(); });
        for (Index j = 0; j < n; ++j) a(j, j) = diagonal;
        std::vector<Pivot> expected(n);
        std::iota(expected.begin(), expected.end(), 1);

        // Here the diagonal is no candidate.
        a(n - 3, n - 3) = 1.75;
        a(n - 2, n - 3) = diagonal;
        ++expected[n - 3];
        expected.resize(n - 2);

        auto lu = getrf(a, place);
        EXPECT_TRUE(factors(lu, a));
        lu.pivots.resize(expected.size());
        EXPECT_TRUE(lu.pivots == expected);
    });
}

TYPED_TEST(HardLu, SubnormalAndImaginaryPivotsDoNotOverflow) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        if (place.route == Route::host) return;  // behaves as the host's getrf does, and OpenBLAS's overflows
        const T subnormal = Limits<T>::min() / 16;
        const std::vector<std::pair<Index, T>> pivots{
            {0, subnormal}, {n / 2, subnormal * turn<T>()}, {n - 3, turn<T>()}};
        auto a = generate<T>(n, n, {"identity"});
        for (const auto& [j, pivot] : pivots) {
            a(j, j) = pivot;
            a(n - 1, j) = pivot / Real<T>{2};
        }
        const auto lu = getrf(a, place);
        EXPECT_TRUE(factors(lu, a));
        for (const auto& [j, pivot] : pivots) EXPECT_EQ(lu.factors(n - 1, j), T{0.5}) << "column " << j;
    });
}

// A = [L, L X; C, D] with -0.9 below L's unit diagonal, so that U's first rows are L^-1 (L X). Multiplying by the
// inverse, whose entries grow as 1.9^k, would leave a residual that much too large.
TYPED_TEST(HardLu, AnIllConditionedBlockOfLIsSolvedStably) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const Index k = std::min<Index>(n / 2, Limits<T>::digits);
        const Real<T> below = -0.9F;
        auto a = generate<T>(n, n);
        for (Index j = 0; j < n; ++j) {
            T sum = 0;
            for (Index i = 0; i < k; ++i) {
                const T x = j < k ? T(i == j ? 1 : 0) : a(i, j);
                a(i, j) = x + below * sum;
                sum += x;
            }
            for (Index i = k; i < n && j < k; ++i) a(i, j) /= 4;
        }
        EXPECT_TRUE(factors(getrf(a, place), a));
    });
}

}  // namespace
}  // namespace tandem::suites
