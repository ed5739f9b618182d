// geqrf and geqrs.
#include <cmath>

#include "routines.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(QrFactors);
TANDEM_TYPED_SUITE(LeastSquares);
TANDEM_TYPED_SUITE(HardQr);

TYPED_TEST(QrFactors, EveryShapeAroundTheBlockEdges) {
    for_each_edge_shape([](Index m, Index n, const Place& place) {
        const auto a = generate<TypeParam>(m, n);
        EXPECT_TRUE(factors(geqrf(a, place), a));
    });
}

TYPED_TEST(QrFactors, RandomProblems) {
    for_random_problems([](Index m, Index n, const Recipe& recipe, const Place& place) {
        const auto a = generate<TypeParam>(m, n, recipe);
        EXPECT_TRUE(factors(geqrf(a, place), a));
    });
}

TYPED_TEST(QrFactors, MatchLapacksRVAndTau) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const Index m : {21, 29, 45}) {
        const auto a = generate<TypeParam>(m, 29);
        const auto reference = lapack_geqrf(a);
        for_each_place([&](const Place& place) {
            const auto qr = geqrf(a, place);
            EXPECT_TRUE(agrees(qr.factors, reference.factors));
            EXPECT_TRUE(agrees(column_of(qr.tau), column_of(reference.tau)));
        });
    }
}

TYPED_TEST(QrFactors, ServeLapacksOrmqrAndOrgqr) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    constexpr int m = 41;
    constexpr int n = 27;
    const auto a = generate<T>(m, n);
    Qr<T> reference = lapack_geqrf(a);
    ASSERT_EQ(lapack::orgqr<T>(LAPACK_COL_MAJOR, m, n, n, reference.factors.data(), m, reference.tau.data()), 0);
    for_each_place([&](const Place& place) {
        auto qr = geqrf(a, place);
        Dense<T>& v = qr.factors;
        Dense<T> product(v);
        for_each_element(product, [](T& x, Index i, Index j) { x = i <= j ? x : T{0}; });
        lapack::ormqr<T>(v.layout(), 'L', 'N', m, n, n, v.data(), v.ld(), qr.tau.data(), product.data(), product.ld());
        EXPECT_TRUE(agrees(product, a));
        lapack::orgqr<T>(v.layout(), m, n, n, v.data(), v.ld(), qr.tau.data());
        EXPECT_TRUE(agrees(v, reference.factors));
    });
}

TYPED_TEST(LeastSquares, EveryShapeAroundTheBlockEdges) {
    for_each_edge_shape([](Index m, Index n, const Place& place) {
        if (m < n) return;
        const auto a = generate<TypeParam>(m, n);
        const auto b = generate<TypeParam>(m, (m + n) % 2 ? 1 : small_block + 3, {.seed = 2});
        EXPECT_TRUE(fits(geqrs(lapack_geqrf(a), b, place), a, b));
    });
}

TYPED_TEST(LeastSquares, AllOfBMatchesLapacksGels) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    constexpr int m = 50;
    constexpr int n = 19;
    constexpr int nrhs = 60;
    const auto a = generate<T>(m, n);
    const auto b = generate<T>(m, nrhs, {.seed = 2});
    Dense<T> destroyed(a);
    Dense<T> reference(b);
    ASSERT_EQ(lapack::gels<T>(LAPACK_COL_MAJOR, 'N', m, n, nrhs, destroyed.data(), m, reference.data(), m), 0);
    for_each_place([&](const Place& place) { EXPECT_TRUE(agrees(geqrs(geqrf(a, place), b, place).x, reference)); });
}

TYPED_TEST(HardQr, ATriangularMatrixIsItsOwnR) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        for (const char* kind : {"identity", "rands"}) {
            auto a = generate<T>(n, n, {kind});
            for_each_element(a, [](T& x, Index i, Index j) { x = i < j ? x : T(i == j ? std::real(x) : 0); });
            const auto qr = geqrf(a, place);
            EXPECT_TRUE(qr.tau == std::vector<T>(n)) << kind;
            EXPECT_EQ(relative_difference(qr.factors, a), 0) << kind;
        }
    });
}

// With tau = 0, only the right sign in R's last row gives a small residual. A complex tau makes the diagonal real.
TYPED_TEST(HardQr, TheLastReflectorOfARealWideMatrixIsTheIdentity) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        for (const Index m : {n, n - 5}) {
            const auto a = generate<T>(m, n);
            const auto qr = geqrf(a, place);
            EXPECT_TRUE(factors(qr, a));
            EXPECT_EQ(is_complex<T> ? T(std::imag(qr.factors(m - 1, m - 1))) : qr.tau.back(), T{0});
        }
    });
}

TYPED_TEST(HardQr, Vandermonde) {
    for_each_scale([](Index n, const Place& place) {
        const auto a = generate<TypeParam>(n + 9, n, {"vandermonde"});
        EXPECT_TRUE(factors(geqrf(a, place), a));
    });
}

TYPED_TEST(HardQr, EqualNearlyEqualAndZeroColumns) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        auto a = generate<T>(n + 9, n);
        for (const Index j : {Index{0}, n / 2 - 1, n - 4}) {
            for (Index i = 0; i < a.rows(); ++i) {
                a(i, j + 1) = a(i, j);
                a(i, j + 2) = a(i, j) + 8 * Limits<T>::epsilon() * a(i, j + 2);
                a(i, j + 3) = 0;
            }
        }
        EXPECT_TRUE(factors(geqrf(a, place), a));
    });
}

// LAPACK's own reflector overflows here.
TYPED_TEST(HardQr, AColumnWhoseNormIsAboveHalfTheOverflowThreshold) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        if (place.route == Route::host) return;
        auto a = generate<T>(n + 9, n);
        for (Index i = 0; i < a.rows(); ++i) a(i, 0) *= Limits<T>::max() / 8 / static_cast<Real<T>>(a.rows());
        a(0, 0) = Limits<T>::max() * Real<T>(0.7);
        EXPECT_TRUE(factors(geqrf(a, place), a));
    });
}

TYPED_TEST(HardQr, ColumnsOfWildlyDifferentScales) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const double widest = std::same_as<Real<T>, float> ? 1e30 : 1e200;
        constexpr std::array powers{1.0, -1.0, 0.0, -0.5, 0.9, -0.9, 0.5};
        auto a = generate<T>(n + 9, n);
        for (Index j = 0; j < n; ++j) {
            const auto scale = static_cast<Real<T>>(std::pow(widest, powers.at(j % powers.size())));
            for (Index i = 0; i < a.rows(); ++i) a(i, j) *= scale;
        }
        EXPECT_TRUE(factors(geqrf(a, place), a));
    });
}

// R^H R = A^H A: each column of the upper triangle has the norm of A's.
TYPED_TEST(HardQr, TheUpperTriangleIsRAfterAGpuCall) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& /*place*/) {
        const auto a = generate<T>(n + 9, n);
        const auto qr = geqrf(a, all_on_device);
        std::vector<double> of_a(n);
        std::vector<double> of_r(n);
        for_each_element(a, [&](T x, Index i, Index j) {
            of_a[j] += std::norm(x);
            if (i <= j) of_r[j] += std::norm(qr.factors(i, j));
        });
        const double difference = relative_difference(column_of(of_r), column_of(of_a));
        EXPECT_TRUE(below_limit("norm", difference / (static_cast<double>(n) * Limits<T>::epsilon())));
    });
}

TYPED_TEST(HardQr, GeqrsNamesTheFirstZeroOnRsDiagonalAndLeavesB) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const Index first = n - n / 4;
        auto a = generate<T>(n + 9, n);
        for (Index i = 0; i < a.rows(); ++i) a(i, first) = a(i, n - 1) = 0;
        const auto b = generate<T>(n + 9, 2, {.seed = 2});
        const auto solution = geqrs(geqrf(a, place), b, place);
        EXPECT_EQ(solution.info, first + 1);
        EXPECT_TRUE(same_bits(solution.x, b));
    });
}

// A triangular matrix is its own R and its own U. The inverse of each of its diagonal blocks grows as 1.9^k, while the
// solution stays near 1: multiplying by that inverse would leave a large residual.
TYPED_TEST(HardQr, IllConditionedTriangularBlocksAreSolvedStably) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        constexpr Index k = Limits<T>::digits - 4;
        const auto x = generate<T>(n, 3);
        Qr<T> qr{0, generate<T>(n, n, {"identity"}), std::vector<T>(n)};
        Dense<T>& r = qr.factors;
        Dense<T> b(x);
        for (Index j = 0; j < n; ++j) {
            for (Index i = j / k * k; i < j; ++i) {
                r(i, j) = -0.9F;
                for (Index side = 0; side < b.cols(); ++side) b(i, side) += r(i, j) * x(j, side);
            }
        }
        EXPECT_TRUE(solves(geqrs(qr, b, place), r, b));
        EXPECT_TRUE(solves(gesv(r, b, place).second, r, b));
    });
}

}  // namespace
}  // namespace tandem::suites
