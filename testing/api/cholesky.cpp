// Cholesky's factorization and the inverses.
#include <cstdlib>
#include <fstream>
#include <memory>

#include "calls.hpp"
#include "decompositions.hpp"
#include "solvers.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(Cholesky);
TANDEM_TYPED_SUITE(Inverses);
TANDEM_TYPED_SUITE(HardCholesky);

void for_each_order(const std::function<void(Index n, Part triangle, const Place&)>& body) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const Index n : {0, 1, 2, 4, 5, 8, 9, 16, 17, 27, 41}) {
        for (const Part triangle : triangles) {
            SCOPED_TRACE("n = " + std::to_string(n) + ", uplo " + static_cast<char>(triangle));
            for_each_place([&](const Place& place) { body(n, triangle, place); });
        }
    }
}

template <Scalar T>
Verdict factors(const Solution<T>& l, const Dense<T>& a, Part triangle) {
    return succeeds(l.info, "residual", cholesky_ratio(a, triangle, l.x, a.rows()));
}

TYPED_TEST(Cholesky, FactorsSolvesAndInvertsWithinOneTriangle) {
    using T = TypeParam;
    for_each_order([](Index n, Part triangle, const Place& place) {
        const Dense<T> a = definite<T>(n);
        const Dense<T> b = generate<T>(n, 1 + n % 3);
        const Solution<T> l = potrf(triangle, only(triangle, a), place);
        EXPECT_TRUE(factors(l, a, triangle));
        EXPECT_TRUE(solves(potrs(triangle, l.x, b, place), a, b));

        const Solved<T> both = posv(triangle, only(triangle, a), b, place);
        EXPECT_TRUE(solves(both, a, b));
        EXPECT_TRUE(same_bits(both.factors, l.x));

        const Solution<T> inverse = potri(triangle, l.x, place);
        EXPECT_TRUE(succeeds(inverse.info, "inverse", inverse_ratio(a, triangle, inverse.x)));
    });
}

TYPED_TEST(Cholesky, DefaultBlocksHoldSeveralLeaves) {
    const auto a = definite<TypeParam>(300);
    for (const Part triangle : triangles) {
        for (const Place& place : {on_device, pageable_rows})
            EXPECT_TRUE(factors(potrf(triangle, a, place), a, triangle));
    }
}

TYPED_TEST(HardCholesky, InfoNamesTheFirstBlockThatIsNotPositiveDefinite) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const Dense<T> b = generate<T>(n, 2);
        Dense<T> a = definite<T>(n);
        for (const Index failure : {n - 1, 2 * n / 3, Index{0}}) {
            const Part triangle = triangles.at(failure % 2);
            a(failure, failure) = 0;
            const Solved<T> result = posv(triangle, a, b, place);
            ASSERT_EQ(result.info, failure + 1);
            EXPECT_TRUE(below_limit("residual", cholesky_ratio(a, triangle, result.factors, failure)));
            EXPECT_TRUE(same_bits(result.x, b));
        }
        EXPECT_EQ(potrf(Part::upper, generate<T>(n, n, {"ones"}), place).info, 2);
    });
}

// With default blocks, GPU panels come only before a last leaf of thousands of columns. These orders have one and
// three.
TYPED_TEST(Cholesky, PanelsHandOverToTheLastLeaf) {
    using T = TypeParam;
    if (on_simulator()) GTEST_SKIP() << "needs a GPU";
    const Setting panel("TANDEM_PANEL", "gpu");
    for (const auto& [n, triangle] : {std::pair<Index, Part>(5201, Part::upper), {7301, Part::lower}}) {
        Dense<T> a = definite<T>(n);
        EXPECT_TRUE(factors(potrf(triangle, a, pageable), a, triangle)) << n;
        for (const Index failure : {n - 70, Index{600}}) {
            a(failure, failure) = 0;
            EXPECT_EQ(potrf(triangle, a, on_device).info, failure + 1) << n;
        }
    }
}

TYPED_TEST(HardCholesky, ANanIsAFailedPivot) {
    for_each_scale([](Index n, const Place& place) {
        if (place.route == Route::host) return;  // OpenBLAS does not notice it
        auto a = definite<TypeParam>(n);
        a(n - 2, 1) = Limits<TypeParam>::quiet_NaN();
        EXPECT_EQ(potrf(Part::lower, a, place).info, n - 1);
    });
}

// Scaling rows and columns by powers of two scales the factor, and changes nothing else.
TYPED_TEST(HardCholesky, GradedAndIllConditionedMatrices) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const double cond = 1 / (64 * std::sqrt(n) * Limits<T>::epsilon());
        const Dense<T> a = generate<T>(n, n, {.kind = "poev_geo", .cond = cond, .hermitian = true});
        const auto scale = [](Index i) {
            return std::ldexp(Real<T>{1}, static_cast<int>(i % 3 - 1) * Limits<T>::max_exponent / 4);
        };
        Dense<T> graded = a;
        for_each_element(graded, [&](T& entry, Index i, Index j) { entry *= scale(i) * scale(j); });
        Solution<T> l = potrf(Part::lower, graded, place);
        for_each_element(l.x, [&](T& entry, Index i, Index) { entry /= scale(i); });
        EXPECT_TRUE(factors(l, a, Part::lower));
    });
}

TYPED_TEST(Cholesky, AMatrixThatFailsAtAnEarlyPivotIsNotSentToTheDevice) {
    using T = TypeParam;
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    for (const Place& place : {routed, routed_rows}) {
        for (const Part triangle : triangles) {
            for (const Index pivot : {2, 32, 33}) {
                Dense<T> a = definite<T>(50);
                a(pivot - 1, 0) = a(0, pivot - 1) = 100;  // the diagonal alone shows nothing
                EXPECT_TRUE(returned(potrf(triangle, only(triangle, a), place).info, static_cast<int>(pivot)));
                EXPECT_EQ(std::string_view(tandem_last_path()) == "host", pivot <= 32);
            }
        }
    }
}

// A definite matrix of this order would pay for the start at once. Most of its pages are never touched.
TEST(Process, AMatrixThatFailsAtAnEarlyPivotDoesNotLoadTheDeviceLibrary) {
    in_new_process([] {
        constexpr Index n = 9000;
        const std::unique_ptr<double, decltype(&std::free)> a(static_cast<double*>(std::calloc(n * n, sizeof(double))),
                                                              std::free);
        *a = 1;
        EXPECT_EQ(tandem_dpotrf(TANDEM_COL_MAJOR, 'L', n, a.get(), n), 2);
        std::ifstream maps("/proc/self/maps");
        const std::string loaded(std::istreambuf_iterator<char>(maps), {});
        EXPECT_NE(loaded.find("libtandem.so"), std::string::npos);
        EXPECT_EQ(loaded.find(on_simulator() ? "libtandem_sim" : "libtandem_cuda"), std::string::npos);
    });
}

TYPED_TEST(Inverses, ComeFromLusFactors) {
    for_each_order([](Index n, Part triangle, const Place& place) {
        const auto a = generate<TypeParam>(n, n, {triangle == Part::lower ? "rands" : "svd_geo"});
        const auto inverse = getri(lapack_getrf(a), place);
        EXPECT_TRUE(succeeds(inverse.info, "inverse", inverse_ratio(a, Part::all, inverse.x)));
    });
}

// A Gaussian process's kernel with a jitter of eps^(2/3). LAPACK's ratio divides by the condition number, and would
// pass an inverse that solves nothing. The host is accurate only for the lower triangle.
TYPED_TEST(Inverses, OfAnIllConditionedKernelAreAsGoodAsTheHosts) {
    using T = TypeParam;
    constexpr Index n = 150;
    const double jitter = std::pow(Limits<T>::epsilon(), 2.0 / 3);
    Dense<T> a(n, n);
    for_each_element(a, [&](T& entry, Index i, Index j) {
        const double distance = static_cast<double>(i - j) / n;
        entry = static_cast<Real<T>>(std::exp(-50 * distance * distance) + (i == j ? jitter : 0));
    });
    const auto error = [&](Part triangle, const Place& place) {
        Dense<T> x = potri(triangle, potrf(triangle, a, host_path).x, place).x;
        for_each_element(x, [&](T& entry, Index i, Index j) {
            if (triangle == Part::lower ? i < j : i > j) entry = conjugate(x(j, i));
        });
        return relative_difference(product(Op::none, a, x), generate<T>(n, n, {"identity"}));
    };
    for (const Part triangle : triangles) EXPECT_LE(error(triangle, pageable), 10 * error(Part::lower, host_path));
}

TYPED_TEST(Inverses, AZeroOnTheDiagonalIsNamedAndChangesNothing) {
    using T = TypeParam;
    Lu<T> lu = lapack_getrf(generate<T>(12, 12));
    lu.factors(7, 7) = lu.factors(9, 9) = 0;
    for_each_place([&](const Place& place) {
        for (const Solution<T>& result : {getri(lu, place), potri(Part::upper, lu.factors, place)}) {
            EXPECT_EQ(result.info, 8);
            EXPECT_TRUE(same_bits(result.x, lu.factors));
        }
    });
}

}  // namespace
}  // namespace tandem::suites
