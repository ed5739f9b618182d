// syevd and heevd.
#include <cmath>

#include "routines.hpp"
#include "support/lapack.hpp"
#include "support/tridiagonal.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(Eigenproblem);
TANDEM_TYPED_SUITE(HardEigen);

template <Scalar T>
Dense<T> hermitian(Index n, const char* kind = "rands") {
    return generate<T>(n, n, {.kind = kind, .hermitian = true});
}

// Large problems take only the first triangle and no values-only run.
template <Scalar T>
void expect_solved(const Dense<T>& a, const Place& place) {
    for (const Part triangle : {Part::lower, Part::upper}) {
        const char uplo = static_cast<char>(triangle);
        EXPECT_TRUE(diagonalizes(syevd('V', uplo, a, place), a, triangle)) << uplo;
        if (requested_order) return;
        EXPECT_TRUE(has_spectrum(syevd('N', uplo, a, place), a, triangle)) << uplo;
    }
}

template <Scalar T>
void expect_kind_solved(const char* kind) {
    for_each_scale([=](Index n, const Place& place) { expect_solved(hermitian<T>(n, kind), place); });
}

// The triangles of this matrix differ, so that reading the wrong one shows.
TYPED_TEST(Eigenproblem, EveryOrderAroundTheBlockEdges) {
    for_each_edge_shape([](Index m, Index n, const Place& place) {
        if (m == n) expect_solved(generate<TypeParam>(n, n), place);
    });
}

TYPED_TEST(Eigenproblem, RandomProblems) {
    for_random_problems([](Index m, Index n, Recipe recipe, const Place& place) {
        recipe.hermitian = true;
        const auto a = generate<TypeParam>(n, n, recipe);
        EXPECT_TRUE(diagonalizes(syevd('V', m % 2 ? 'L' : 'U', a, place), a));
    });
}

// The last merge's lower piece has 32 rows, and a real matrix has room to undo that much of the chase before it.
TYPED_TEST(Eigenproblem, AChaseIsUndoneInTwoParts) {
    const Setting stages("TANDEM_EIG_STAGES", 2);
    const Setting block("TANDEM_BLOCK_SIZE", 2);
    expect_solved(hermitian<TypeParam>(160), pageable);
}

TYPED_TEST(Eigenproblem, ValuesMatchLapacks) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    constexpr int n = 43;
    const auto a = hermitian<T>(n);
    Dense<T> destroyed(a);
    std::vector<Real<T>> reference(n);
    ASSERT_EQ(lapack::syevd<T>(LAPACK_COL_MAJOR, 'N', 'L', n, destroyed.data(), n, reference.data()), 0);
    for_each_place([&](const Place& place) {
        for (const char jobz : {'N', 'V'}) {
            EXPECT_TRUE(below_limit("eigenvalue", eigenvalue_ratio<T>(syevd(jobz, 'U', a, place).values, reference)));
        }
    });
}

// A ratio under 1 is rounding noise, in which a factor of 4 means nothing.
template <Scalar T>
void expect_nearly_as_accurate_as_lapack(std::string_view name, const Dense<T>& a) {
    SCOPED_TRACE(std::string(name) + " of order " + std::to_string(a.rows()));
    const Eigen<T> eigen = syevd('V', 'L', a, pageable);
    const FactorRatios ours = eigen_ratios(a, Part::lower, eigen.a, eigen.values);
    EXPECT_TRUE(below_limit("worst", ours.worst()));
    if (ours.worst() <= 1) return;

    const auto n = static_cast<int>(a.rows());
    Dense<T> vectors(a);
    std::vector<Real<T>> values(n);
    ASSERT_EQ(lapack::syevd<T>(LAPACK_COL_MAJOR, 'V', 'L', n, vectors.data(), n, values.data()), 0);
    const FactorRatios theirs = eigen_ratios(a, Part::lower, vectors, values);
    EXPECT_LE(ours.residual, std::max(4 * theirs.residual, 1.0));
    EXPECT_LE(ours.orthogonality, std::max(4 * theirs.orthogonality, 1.0));
}

TYPED_TEST(HardEigen, SpectraComeOutNearlyAsAccurateAsLapacks) {
    using T = TypeParam;
    const Index n = requested_order.value_or(on_simulator() ? 70 : 300);
    for (const char* kind :
         {"rands", "ones", "low_rank", "clustered", "graded", "stepped", "heev_geo", "heev_cluster0"}) {
        expect_nearly_as_accurate_as_lapack(kind, hermitian<T>(n, kind));
    }
    for (const std::string_view family : tridiagonal_families()) {
        expect_nearly_as_accurate_as_lapack(family, generate_tridiagonal<Real<T>>(family, n).template dense<T>());
    }
}

TYPED_TEST(HardEigen, Zero) { expect_kind_solved<TypeParam>("zero"); }
TYPED_TEST(HardEigen, Identity) { expect_kind_solved<TypeParam>("identity"); }
TYPED_TEST(HardEigen, Ones) { expect_kind_solved<TypeParam>("ones"); }
TYPED_TEST(HardEigen, TightClusters) { expect_kind_solved<TypeParam>("clustered"); }
TYPED_TEST(HardEigen, GluedWilkinsonMatrices) { expect_kind_solved<TypeParam>("glued"); }

TYPED_TEST(HardEigen, ALowRankGramMatrixWithZeroRows) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        auto x = generate<T>(n, 3);
        for_each_element(x, [](T& entry, Index i, Index /*j*/) { entry = i % 3 == 1 ? entry : T{0}; });
        auto a = hermitian<T>(n, "zero");
        for (Index k = 0; k < x.cols(); ++k) {
            for_each_element(a, [&](T& entry, Index i, Index j) { entry += x(i, k) * conjugate(x(j, k)); });
        }
        expect_solved(a, place);
    });
}

TYPED_TEST(HardEigen, EntriesNearOverflowAndUnderflow) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        for (const Real<T> scale : {Limits<T>::max() / static_cast<Real<T>>(2 * n), Limits<T>::min() * 1024}) {
            SCOPED_TRACE(scale);
            auto a = hermitian<T>(n);
            for_each_element(a, [=](T& x, Index /*i*/, Index /*j*/) { x *= scale; });
            expect_solved(a, place);
        }
    });
}

TYPED_TEST(HardEigen, ScalingSparesSmallEigenvaluesThatLapackKeeps) {
    using T = TypeParam;
    const Real<T> small = std::ldexp(Limits<T>::min(), 20);
    auto a = hermitian<T>(2);
    a(0, 0) = std::ldexp(Real<T>{1}, Limits<T>::max_exponent / 3);
    a(1, 0) = a(0, 1) = 0;
    a(1, 1) = small;
    for (const char jobz : {'N', 'V'}) EXPECT_EQ(syevd(jobz, 'L', a, pageable).values[0], small);
}

TYPED_TEST(HardEigen, GradedAndSplitMatricesKeepTheirSmallEigenvalues) {
    using T = TypeParam;
    using R = Real<T>;
    const auto expect_values = [](const Tridiagonal<R>& t, std::array<R, 3> exact) {
        for (const char jobz : {'N', 'V'}) {
            const std::vector<R> values = syevd(jobz, 'L', t.template dense<T>(), pageable).values;
            for (std::size_t i = 0; i < exact.size(); ++i) {
                EXPECT_NEAR(values[i], exact[i], 8 * Limits<T>::epsilon() * exact[i]) << jobz;
            }
        }
    };
    expect_values({{0x1p70, 2, 2}, {1, 1}}, {1, 3, 0x1p70});
    expect_values({{2, 2, 0x1p-100}, {1, 0}}, {0x1p-100, 1, 3});
}

TYPED_TEST(Eigenproblem, DeviceMemoryStaysWithinItsBound) {
    const Index n = on_simulator() ? 256 : 1500;
    const auto a = hermitian<TypeParam>(n);
    const auto squares = [&] {
        return tandem_last_statistic("device_bytes") / static_cast<double>(n * n * sizeof(TypeParam));
    };
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    EXPECT_TRUE(has_spectrum(syevd('N', 'U', a, pageable), a, Part::upper));
    EXPECT_LE(squares(), 1.5);
    EXPECT_TRUE(diagonalizes(syevd('V', 'U', a, pageable), a, Part::upper));
    EXPECT_LE(squares(), 5);
}

TYPED_TEST(HardEigen, DivideAndConquerOverSeveralLevels) {
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    for (const Index n : {5, 9, 17, 67}) expect_solved(hermitian<TypeParam>(n), pageable);
}

TYPED_TEST(HardEigen, NanInTheOtherTriangleIsIgnoredAndKept) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        for (const Part triangle : {Part::lower, Part::upper}) {
            const char uplo = static_cast<char>(triangle);
            SCOPED_TRACE(uplo);
            const auto named = [=](Index i, Index j) { return triangle == Part::lower ? i >= j : i <= j; };
            auto a = hermitian<T>(n);
            for_each_element(a, [&](T& x, Index i, Index j) { x = named(i, j) ? x : T(Limits<T>::quiet_NaN()); });
            EXPECT_TRUE(diagonalizes(syevd('V', uplo, a, place), a, triangle));

            auto eigen = syevd('N', uplo, a, place);
            EXPECT_TRUE(has_spectrum(eigen, a, triangle));
            for_each_element(eigen.a, [&](T& x, Index i, Index j) { x = named(i, j) ? a(i, j) : x; });
            EXPECT_TRUE(same_bits(eigen.a, a));
        }
    });
}

template <Scalar T>
class HardHermitian : public Suite {};
using ComplexScalars = ::testing::Types<std::complex<float>, std::complex<double>>;
TYPED_TEST_SUITE(HardHermitian, ComplexScalars, PrecisionName);

// If it were seen, a part this large would also have the matrix scaled down to nothing.
TYPED_TEST(HardHermitian, AnImaginaryPartOnTheDiagonalIsIgnored) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        auto a = hermitian<T>(n);
        for (Index i = 0; i < n; ++i) a(i, i).imag(i % 2 ? Limits<T>::max() : 3);
        expect_solved(a, place);
    });
}

}  // namespace
}  // namespace tandem::suites
