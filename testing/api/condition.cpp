#include "decompositions.hpp"
#include "rank.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {
namespace {

constexpr std::array norms{'1', 'o', 'I'};

template <Scalar T>
Real<T> norm_of(char norm, const Dense<T>& a) {
    return one_norm(a, norm == 'I' ? Op::adjoint : Op::none);
}

// With NaN wherever no routine may look.
template <Scalar T>
Dense<T> triangle_of(Dense<T> a, Part triangle, Diagonal diagonal = Diagonal::stored) {
    for_each_element(a, [&](T& entry, Index i, Index j) {
        if (i == j ? diagonal == Diagonal::unit : (i < j) == (triangle == Part::lower)) entry = Limits<T>::quiet_NaN();
    });
    return a;
}

TANDEM_TYPED_SUITE(Condition);

// A triangle's solutions hold zeros. LAPACK may give a real zero either sign, and then takes other steps.
TYPED_TEST(Condition, EstimatesAreLapacks) {
    using T = TypeParam;
    for (const int n : {1, 2, 3, 9, 30}) {
        SCOPED_TRACE(n);
        const auto a = generate<T>(n, n);
        const Dense<T> lu = lapack_getrf(a).factors;
        const Dense<T> spd = definite<T>(n);
        Real<T> expected = -1;
        for (const char norm : norms) {
            lapack::gecon<T>(LAPACK_COL_MAJOR, norm, n, lu.data(), n, norm_of(norm, a), &expected);
            for_each_place([&](const Place& place) {
                EXPECT_TRUE(same_estimate(gecon(norm, lu, norm_of(norm, a), place), expected)) << norm;
            });
        }
        for (const Part triangle : triangles) {
            const char uplo = static_cast<char>(triangle);
            const Dense<T> factor = triangle_of(Dense<T>(potrf(triangle, spd, host_path).x, {}), triangle);
            lapack::pocon<T>(LAPACK_COL_MAJOR, uplo, n, factor.data(), n, one_norm(spd), &expected);
            for_each_place([&](const Place& place) {
                EXPECT_TRUE(same_estimate(pocon(triangle, factor, one_norm(spd), place), expected)) << uplo;
            });
            for (const Diagonal diagonal : {Diagonal::stored, Diagonal::unit}) {
                const Dense<T> t = triangle_of(lu, triangle, diagonal);
                for (const char norm : {'O', 'i'}) {
                    lapack::trcon<T>(LAPACK_COL_MAJOR, norm, uplo, static_cast<char>(diagonal), n, t.data(), n,
                                     &expected);
                    for_each_place([&](const Place& place) {
                        const Estimate<T> ours = trcon(norm, triangle, diagonal, t, place);
                        EXPECT_TRUE(is_complex<T> ? same_estimate(ours, expected)
                                                  : succeeds(ours.info, "rcond", condition_ratio(ours.rcond, expected)))
                            << uplo << norm;
                    });
                }
            }
        }
    }
}

TYPED_TEST(Condition, AnEmptyMatrixGivesOneAndASingularOneZero) {
    using T = TypeParam;
    Dense<T> a = lapack_getrf(generate<T>(6, 6)).factors;
    for_each_place([&](const Place& place) {
        EXPECT_TRUE(same_estimate(gecon('1', Dense<T>(), 0, place), 1));
        EXPECT_TRUE(same_estimate(pocon(Part::lower, Dense<T>(), 0, place), 1));
        EXPECT_TRUE(same_estimate(trcon('1', Part::lower, Diagonal::unit, Dense<T>(), place), 1));
        EXPECT_TRUE(same_estimate(gecon('1', a, 0, place), 0));
    });
    a(3, 3) = 0;
    for_each_place([&](const Place& place) {
        EXPECT_TRUE(same_estimate(gecon('I', a, 1, place), 0));
        EXPECT_TRUE(same_estimate(pocon(Part::upper, a, 1, place), 0));
        EXPECT_TRUE(same_estimate(trcon('1', Part::upper, Diagonal::stored, a, place), 0));
    });
}

TYPED_TEST(Condition, ANormThatIsNotFiniteIsNoBadArgument) {
    using T = TypeParam;
    const auto lu = generate<T>(5, 5, {"dominant"});
    for_each_place([&](const Place& place) {
        EXPECT_TRUE(same_estimate(gecon('1', lu, Limits<T>::infinity(), place), 0));
        const Estimate<T> unknown = gecon('1', lu, Limits<T>::quiet_NaN(), place);
        EXPECT_TRUE(unknown.info == 0 && std::isnan(unknown.rcond));
    });
}

TYPED_TEST(Condition, ScalingChangesNothingUntilTheInverseOverflows) {
    using T = TypeParam;
    const Dense<T> a = generate<T>(12, 12, {"dominant"});
    for_each_place([&](const Place& place) {
        const Real<T> expected = trcon('1', Part::upper, Diagonal::stored, a, place).rcond;
        for (const Real<T> factor : {Limits<T>::min() * 1024, Limits<T>::max() / 1024})
            EXPECT_TRUE(same_estimate(trcon('1', Part::upper, Diagonal::stored, times(a, factor), place), expected));
        const Dense<T> tiny = times(a, Limits<T>::min() / 1024);
        EXPECT_TRUE(same_estimate(trcon('1', Part::upper, Diagonal::stored, tiny, place), 0));
    });
}

// U = (h h; 0 1/h) has an inverse of norm 2h, but substitution forms h h.
TYPED_TEST(Condition, AnOverflowOnTheWayToAFiniteSolutionIsSurvived) {
    using T = TypeParam;
    const Real<T> h = std::ldexp(Real<T>{1}, Limits<T>::max_exponent * 5 / 8);
    Dense<T> lu(2, 2);
    lu(0, 0) = lu(0, 1) = h;
    lu(1, 0) = 0;
    lu(1, 1) = 1 / h;
    for_each_place([&](const Place& place) { EXPECT_TRUE(same_estimate(gecon('1', lu, 1, place), 1 / (2 * h))); });
}

TYPED_TEST(Condition, UnderAutoTheHostAnswersForNanAndForAZeroOnTheDiagonal) {
    using T = TypeParam;
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const Dense<T> regular = generate<T>(9, 9, {"dominant"});
    gecon('1', regular, 1, routed);
    EXPECT_STRNE(tandem_last_path(), "host");
    for (const T entry : {T(0), T(Limits<T>::quiet_NaN())}) {
        Dense<T> a = regular;
        a(4, 4) = entry;
        gecon('1', a, 1, routed);
        EXPECT_STREQ(tandem_last_path(), "host");
        trcon('I', Part::lower, Diagonal::stored, a, routed);
        EXPECT_STREQ(tandem_last_path(), "host");
        EXPECT_TRUE(same_estimate(pocon(Part::lower, a, 1, on_device), 0));
    }
}

TANDEM_TYPED_SUITE(HardCondition);

// With ones on the diagonal and -1 beside it, A has norm 2, and its inverse, which is all ones, has norm n. With -2^60
// there, the inverse overflows.
TYPED_TEST(HardCondition, BidiagonalMatricesGiveTheirClosedForms) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const auto order = static_cast<Real<T>>(n);
        for (const Real<T> beside : {Real<T>{1}, Real<T>{0x1p60}}) {
            Dense<T> a(n, n);
            for_each_element(a, [&](T& entry, Index i, Index j) { entry = i == j ? 1 : i + 1 == j ? -beside : 0; });
            const Real<T> is_finite = beside == 1 ? 1 : 0;
            EXPECT_TRUE(same_estimate(trcon('I', Part::upper, Diagonal::unit, a, place), is_finite / (2 * order)));
            EXPECT_TRUE(same_estimate(gecon('1', a, 2, place), is_finite / (2 * order)));
            EXPECT_TRUE(same_estimate(pocon(Part::upper, a, 4, place), is_finite / (2 * order * (order + 1))));
        }
    });
}

}  // namespace
}  // namespace tandem::suites
