// Selected and generalized eigenproblems.
#include <cmath>
#include <numeric>

#include "decompositions.hpp"
#include "solvers.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(SelectedEigenpairs);
TANDEM_TYPED_SUITE(GeneralizedEigenpairs);
TANDEM_TYPED_SUITE(HardEigenPencils);

// The eigenvalues are 1 to n.
template <Scalar T>
Dense<T> counting_spectrum(Index n) {
    Dense<T> a = generate<T>(n, n, {.kind = "poev_arith", .cond = static_cast<double>(n), .hermitian = true});
    for_each_element(a, [n](T& entry, Index, Index) { entry *= static_cast<Real<T>>(n); });
    return a;
}

template <Scalar T>
Verdict has_values(const Eigenpairs<T>& pairs, std::span<const Real<T>> all, Range wanted) {
    if (std::ssize(pairs.values) != wanted.size())
        return ::testing::AssertionFailure() << "found " << pairs.values.size();
    std::vector<Real<T>> merged(all.begin(), all.end());
    std::ranges::copy(pairs.values, merged.begin() + wanted.begin);
    return succeeds(pairs.info, "eigenvalue", eigenvalue_ratio<T>(merged, all));
}

TYPED_TEST(SelectedEigenpairs, EveryRangeFindsItsPairsAndWritesNoOtherColumn) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    constexpr Index n = 21;
    std::vector<Real<T>> all(n);
    std::iota(all.begin(), all.end(), 1);
    const std::pair<Request, Range> cases[] = {{{.twin = true}, {0, n}},
                                               {{'V', 'A'}, {0, n}},
                                               {{'V', 'I', 1, n}, {0, n}},
                                               {{'V', 'I', 1, 1}, {0, 1}},
                                               {{.range = 'I', .il = 9, .iu = n, .twin = true}, {8, n}},
                                               {{'N', 'I', 3, 5}, {2, 5}},
                                               {{.range = 'V', .vl = 2.5, .vu = 12.5}, {2, 12}},
                                               {{.jobz = 'N', .range = 'V', .vl = -1, .vu = 4.5, .twin = true}, {0, 4}},
                                               {{.range = 'V', .vl = 3.25, .vu = 3.75}, {3, 3}}};
    std::size_t turn = 0;
    for_each_place([&](const Place& place) {
        for (const auto& [request, wanted] : cases) {
            SCOPED_TRACE("case " + std::to_string(turn % std::size(cases)));
            const Part triangle = triangles.at(turn++ % 2);
            const Dense<T> a = only(triangle, counting_spectrum<T>(n));
            const Eigenpairs<T> pairs = eigenpairs<T>({0, triangle, a}, request, place);
            ASSERT_TRUE(has_values(pairs, all, wanted));
            if (request.jobz == 'V') {
                EXPECT_TRUE(diagonalizes(pairs, {0, triangle, a}));
            }
            for (Index j = request.jobz == 'V' ? wanted.size() : 0; j < pairs.z.cols(); ++j)
                EXPECT_EQ(pairs.z(0, j), T(guard_value));
        }
    });
}

TYPED_TEST(SelectedEigenpairs, AnIntervalHoldsItsUpperEndAlone) {
    using T = TypeParam;
    Dense<T> a = generate<T>(5, 5, {"zero"});
    for (Index i = 0; i < 5; ++i) a(i, i) = static_cast<Real<T>>(5 - i);
    for_each_place([&](const Place& place) {
        const auto pairs = eigenpairs<T>({0, Part::lower, a}, {.range = 'V', .vl = 2, .vu = 4}, place);
        EXPECT_TRUE(has_values<T>(pairs, std::vector<Real<T>>{1, 2, 3, 4, 5}, {2, 4}));
    });
}

TYPED_TEST(SelectedEigenpairs, IndexArraysAreWrittenWhereLapackWritesThem) {
    using Indices = std::vector<std::int32_t>;
    const auto a = counting_spectrum<TypeParam>(3);
    const Dense<TypeParam> empty;
    for_each_place([&](const Place& place) {
        const auto indices = [&](const Request& request) {
            return eigenpairs<TypeParam>({0, Part::upper, a}, request, place).indices;
        };
        EXPECT_EQ(indices({'V', 'A'}), Indices({1, 3, 1, 3, 1, 3}));
        EXPECT_EQ(indices({'V', 'I', 2, 3}), Indices(6, -1));
        EXPECT_EQ(indices({.range = 'I', .il = 2, .iu = 3, .twin = true}), Indices({0, 0, -1, -1, -1, -1}));
        EXPECT_EQ(indices({.jobz = 'N', .range = 'A', .twin = true}), Indices(6, -1));
        EXPECT_EQ(eigenpairs<TypeParam>({0, Part::upper, empty}, {'V', 'I', 1, 0}, place).info, 0);
    });
}

TYPED_TEST(GeneralizedEigenpairs, EveryTypeInEitherTriangle) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    std::size_t turn = 0;
    for_each_place([&](const Place& place) {
        for (const int type : {1, 2, 3}) {
            for (const Part triangle : triangles) {
                const Index n = std::array{1, 8, 9, 17, 26}.at(turn++ % 5);
                SCOPED_TRACE("type " + std::to_string(type) + ", n = " + std::to_string(n) + ", " +
                             static_cast<char>(triangle));
                const Dense<T> a = only(triangle, generate<T>(n, n, {.hermitian = true}));
                const Dense<T> b = only(triangle, definite<T>(n, 2));
                const Pencil<T> pencil{type, triangle, a, &b};
                const Eigenpairs<T> all = eigenpairs(pencil, {}, place);
                EXPECT_TRUE(diagonalizes(all, pencil));
                EXPECT_TRUE(below_limit("factor", cholesky_ratio(b, triangle, all.factor, n)));
                EXPECT_TRUE(has_values<T>(eigenpairs(pencil, {.jobz = 'N', .twin = true}, place), all.values, {0, n}));

                const Eigenpairs<T> some = eigenpairs(pencil, {'V', 'I', n / 2 + 1, n}, place);
                EXPECT_TRUE(has_values<T>(some, all.values, {n / 2, n}));
                EXPECT_TRUE(diagonalizes(some, pencil));
            }
        }
    });
}

TYPED_TEST(GeneralizedEigenpairs, AnIndefiniteBIsNamedAfterN) {
    using T = TypeParam;
    const Dense<T> a = generate<T>(9, 9, {.hermitian = true});
    Dense<T> b = definite<T>(9);
    b(5, 5) = -1;
    for_each_place([&](const Place& place) {
        for (const Request& request : {Request{}, Request{'V', 'A'}}) {
            const Eigenpairs<T> pairs = eigenpairs<T>({1, Part::lower, a, &b}, request, place);
            EXPECT_EQ(pairs.info, 9 + 6);
            EXPECT_TRUE(same_bits(pairs.a, a));
        }
    });
}

TYPED_TEST(GeneralizedEigenpairs, ANanInAGivesOne) {
    using T = TypeParam;
    Dense<T> a = generate<T>(9, 9, {.hermitian = true});
    const Dense<T> b = definite<T>(9);
    a(7, 2) = Limits<T>::quiet_NaN();
    for_each_place([&](const Place& place) {
        EXPECT_EQ(eigenpairs<T>({1, Part::lower, a, &b}, {}, place).info, 1);
        const Eigenpairs<T> pairs = eigenpairs<T>({0, Part::lower, a}, {'V', 'I', 1, 2}, place);
        EXPECT_EQ(pairs.info, 1);
        EXPECT_TRUE(pairs.values.empty());
    });
}

TYPED_TEST(GeneralizedEigenpairs, APivotOfBThatIsNotFiniteIsNamed) {
    using T = TypeParam;
    const Dense<T> a = generate<T>(9, 9, {.hermitian = true});
    Dense<T> b = definite<T>(9);
    for (const Real<T> entry : {Limits<T>::infinity(), Limits<T>::quiet_NaN()}) {
        b(3, 3) = entry;
        for (const Place& place : {pageable, on_device}) {
            EXPECT_EQ(eigenpairs<T>({1, Part::lower, a, &b}, {}, place).info, 9 + 4) << entry;
        }
    }
}

// Each vector is judged by its own length. Those of the low eigenvalues are far shorter than the others.
template <Scalar T>
double worst_residual(const Pencil<T>& pencil, const Place& place) {
    const Eigenpairs<T> pairs = eigenpairs(pencil, {}, place);
    EXPECT_EQ(pairs.info, 0);
    const Dense<T> az = product(Op::none, pencil.a, pairs.z);
    const Dense<T> bz = product(Op::none, *pencil.b, pairs.z);
    double worst = 0;
    for (Index j = 0; j < az.cols(); ++j) {
        double error = 0;
        double length = 0;
        for (Index i = 0; i < az.rows(); ++i) {
            error += std::abs(az(i, j) - pairs.values[j] * bz(i, j));
            length += std::abs(pairs.z(i, j));
        }
        worst = std::max(worst, error / length / (1 + std::abs(pairs.values[j])));
    }
    return worst;
}

// The kinetic energy and the overlap of Gaussians on a line, which are so wide that B has about eps^(-3/4) for its
// condition number.
TYPED_TEST(HardEigenPencils, ANearlyDependentBasisCostsNoMoreThanOnTheHost) {
    using T = TypeParam;
    constexpr Index n = 120;
    const double exponent = sizeof(Real<T>) == sizeof(float) ? 0.2 : 0.09;
    const auto centre = [](Index k) { return static_cast<double>(k) + 0.1 * std::sin(k * k); };
    Dense<T> a(n, n);
    Dense<T> b(n, n);
    for_each_element(a, [&](T& entry, Index i, Index j) {
        const double square = exponent * std::pow(centre(i) - centre(j), 2);
        entry = static_cast<Real<T>>(exponent * (1 - 2 * square) * std::exp(-square));
        b(i, j) = static_cast<Real<T>>(std::exp(-square));
    });
    for (const Part triangle : triangles) {
        const Pencil<T> pencil{1, triangle, a, &b};
        EXPECT_LE(worst_residual(pencil, pageable), 4 * worst_residual(pencil, host_path));
    }
}

TYPED_TEST(HardEigenPencils, ASelectionMayCutThroughACluster) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        if (place.route == Route::host) return;  // inverse iteration promises less
        const Dense<T> a = generate<T>(n, n, {.kind = "clustered", .hermitian = true});
        const Dense<T> b = definite<T>(n);
        for (const Pencil<T>& pencil : {Pencil<T>{0, Part::upper, a}, Pencil<T>{1, Part::lower, a, &b}}) {
            const Eigenpairs<T> pairs = eigenpairs(pencil, {'V', 'I', n / 10, n / 3}, place);
            EXPECT_EQ(std::ssize(pairs.values), n / 3 - n / 10 + 1);
            EXPECT_TRUE(diagonalizes(pairs, pencil));
        }
    });
}

}  // namespace
}  // namespace tandem::suites
