#include "calls.hpp"
#include "solvers.hpp"

namespace tandem::suites {
namespace {

constexpr std::array diagonals{Diagonal::stored, Diagonal::unit};

// A well-conditioned triangle: as a whole matrix, and with NaN wherever no routine may look.
template <Scalar T>
struct Triangle {
    Triangle(Index n, Part triangle, Diagonal diagonal) : whole(generate<T>(n, n)), given(n, n) {
        for_each_element(whole, [&](T& entry, Index i, Index j) {
            const bool outside = triangle == Part::lower ? i < j : i > j;
            const bool implied = i == j && diagonal == Diagonal::unit;
            entry = outside ? T(0) : implied ? T(1) : i == j ? entry + T(2) : entry / Real<T>(n);
            given(i, j) = outside || implied ? T(Limits<T>::quiet_NaN()) : entry;
        });
    }

    // A result of the same shape, as a whole matrix. It fails the test unless the NaNs are still there.
    Dense<T> completed(const Dense<T>& result) const {
        Dense<T> x(result, {});
        bool kept = true;
        for_each_element(x, [&](T& entry, Index i, Index j) {
            if (!std::isnan(std::real(given(i, j)))) return;
            if (!std::isnan(std::real(entry))) kept = false;
            entry = whole(i, j);
        });
        EXPECT_TRUE(kept) << "an entry outside the triangle was written";
        return x;
    }

    Dense<T> whole;
    Dense<T> given;
};

template <Scalar T>
void expect_inverse_and_solutions(Index n, Index nrhs, const Place& place) {
    const auto b = generate<T>(n, nrhs, {.seed = 2});
    for (const Part triangle : triangles) {
        for (const Diagonal diagonal : diagonals) {
            SCOPED_TRACE(std::string({static_cast<char>(triangle), static_cast<char>(diagonal)}));
            const Triangle<T> a(n, triangle, diagonal);
            const Solution<T> inverse = trtri(triangle, diagonal, a.given, place);
            EXPECT_TRUE(succeeds(inverse.info, "inverse", inverse_ratio(a.whole, Part::all, a.completed(inverse.x))));
            for (const Op op : {Op::none, Op::transpose, Op::adjoint})
                EXPECT_TRUE(solves(trtrs(triangle, op, diagonal, a.given, b, place), a.whole, b, op));
        }
    }
}

TANDEM_TYPED_SUITE(Triangular);

TYPED_TEST(Triangular, InversesAndSolutionsAreRightOnBothSidesOfEachBlockEdge) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for_each_place([](const Place& place) {
        for (const Index n : {1, 2, 7, 8, 9, 17}) expect_inverse_and_solutions<TypeParam>(n, 1 + n % 3, place);
    });
}

TYPED_TEST(Triangular, TheFirstZeroOnTheDiagonalIsReportedAndNothingChanges) {
    using T = TypeParam;
    Triangle<T> a(12, Part::upper, Diagonal::stored);
    a.given(4, 4) = a.given(9, 9) = 0;
    for_each_place([&](const Place& place) {
        const Solution<T> inverse = trtri(Part::upper, Diagonal::stored, a.given, place);
        EXPECT_TRUE(returned(inverse.info, 5));
        EXPECT_TRUE(same_bits(inverse.x, a.given));
        for (const Index nrhs : {0, 2}) {
            const auto b = generate<T>(12, nrhs);
            const Solution<T> solution = trtrs(Part::upper, Op::none, Diagonal::stored, a.given, b, place);
            EXPECT_TRUE(returned(solution.info, 5));
            EXPECT_TRUE(same_bits(solution.x, b));
        }
        EXPECT_TRUE(returned(trtri(Part::upper, Diagonal::unit, a.given, place).info, 0));
    });
}

TANDEM_TYPED_SUITE(HardTriangular);

TYPED_TEST(HardTriangular, LargeTrianglesAreInvertedAndSolved) {
    for_each_scale([](Index n, const Place& place) {
        const Triangle<TypeParam> a(n, Part::lower, Diagonal::unit);
        const auto b = generate<TypeParam>(n, 3, {.seed = 2});
        const auto inverse = trtri(Part::lower, Diagonal::unit, a.given, place);
        EXPECT_TRUE(succeeds(inverse.info, "inverse", inverse_ratio(a.whole, Part::all, a.completed(inverse.x))));
        EXPECT_TRUE(
            solves(trtrs(Part::lower, Op::adjoint, Diagonal::unit, a.given, b, place), a.whole, b, Op::adjoint));
    });
}

// An inverse that multiplies by inverted blocks fails this.
TYPED_TEST(HardTriangular, AnIllConditionedTriangleKeepsASmallResidual) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        Dense<T> r(lapack_geqrf(generate<T>(n, n, {.kind = "svd_geo", .cond = 0.01 / Limits<T>::epsilon()})).factors,
                   {});
        for_each_element(r, [](T& entry, Index i, Index j) { entry = i > j ? T(0) : entry; });
        const Solution<T> inverse = trtri(Part::upper, Diagonal::stored, r, place);
        EXPECT_TRUE(succeeds(inverse.info, "inverse", inverse_ratio(r, Part::all, inverse.x)));
    });
}

}  // namespace
}  // namespace tandem::suites
