// Bunch and Kaufman's factorization, and what uses it.
#include "indefinite.hpp"

#include "rank.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(Indefinite);
TANDEM_TYPED_SUITE(HardIndefinite);

std::string describe(SymmetricForm form) {
    return std::string(form.hermitian ? "Hermitian" : "symmetric") + ", uplo " + static_cast<char>(form.triangle);
}

template <Scalar T>
void for_each_form(const std::function<void(SymmetricForm)>& body) {
    for (const SymmetricForm form : symmetric_forms<T>()) {
        SCOPED_TRACE(describe(form));
        body(form);
    }
}

// At a requested order, a complex type takes each symmetry in only one triangle.
template <Scalar T>
void for_each_hard_case(const std::function<void(SymmetricForm, Index n, const Place&)>& body) {
    for_each_form<T>([&](SymmetricForm form) {
        if (requested_order && is_complex<T> && (form.hermitian == form.reversed()) == (sizeof(T) == 16)) return;
        for_each_scale([&](Index n, const Place& place) { body(form, n, place); });
    });
}

// With what no routine may see: NaN in the other triangle, and an imaginary part on a Hermitian diagonal.
template <Scalar T>
Dense<T> as_stored(SymmetricForm form, const Dense<T>& a) {
    Dense<T> stored = only(form.triangle, a);
    for (Index i = 0; i < a.rows() && !form.hermitian; ++i) stored(i, i) = a(i, i);
    return stored;
}

// From its lower triangle in the order of elimination, so that both triangles take the same steps.
template <Scalar T>
Dense<T> tabulate(SymmetricForm form, Index n, const std::function<T(Index i, Index j)>& entry) {
    Dense<T> a(n, n);
    for (Index j = 0; j < n; ++j) {
        for (Index i = j; i < n; ++i) a(form.stored(i, n), form.stored(j, n)) = entry(i, j);
    }
    return completed(form, std::move(a));
}

// The host's sytrs must accept the factors too.
template <Scalar T>
Ldl<T> expect_solved(SymmetricForm form, const Dense<T>& a, const Place& place) {
    const Dense<T> b = generate<T>(a.rows(), 2, {.seed = 2});
    auto [ldl, solution] = sysv(form, as_stored(form, a), b, place);
    EXPECT_TRUE(factors(ldl, a));
    EXPECT_TRUE(solves(solution, a, b));
    EXPECT_TRUE(solves(sytrs(ldl, b, host_path), a, b));
    return std::move(ldl);
}

TYPED_TEST(Indefinite, FactorsSolvesAndInvertsWithinOneTriangle) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for_each_form<T>([](SymmetricForm form) {
        for (const Index n : {0, 1, 2, 3, 7, 8, 9, 16, 17, 27}) {
            SCOPED_TRACE("n = " + std::to_string(n));
            const Dense<T> a = generate_symmetric<T>(form, n);
            const Dense<T> b = generate<T>(n, 1 + n % 3);
            for_each_place([&](const Place& place) {
                const Ldl<T> ldl = sytrf(form, as_stored(form, a), place);
                EXPECT_TRUE(factors(ldl, a));
                EXPECT_TRUE(solves(sytrs(ldl, b, place), a, b));
                EXPECT_TRUE(inverts(sytri(ldl, place), form, a));

                const auto [again, solution] = sysv(form, as_stored(form, a), b, place);
                EXPECT_TRUE(solves(solution, a, b));
                EXPECT_TRUE(same_bits(again.factors, ldl.factors));
                EXPECT_EQ(again.pivots, ldl.pivots);
            });
        }
    });
}

TYPED_TEST(Indefinite, ExchangesFactorsWithLapackOnRandomProblems) {
    using T = TypeParam;
    const std::vector<SymmetricForm> forms = symmetric_forms<T>();
    for_random_problems([&](Index m, Index n, const Recipe& recipe, const Place& place) {
        const SymmetricForm form = forms.at(m % forms.size());
        SCOPED_TRACE(describe(form));
        const Dense<T> a =
            generate_symmetric<T>(form, n, {recipe.kind == "low_rank" ? "saddle" : recipe.kind, recipe.seed});
        const Dense<T> b = generate<T>(n, 1 + m % 5);
        EXPECT_TRUE(inverts(sytri(expect_solved(form, a, place), host_path), form, a));
        const Ldl<T> theirs = lapack_sytrf(form, a);
        EXPECT_TRUE(solves(sytrs(theirs, b, place), a, b));
        EXPECT_TRUE(inverts(sytri(theirs, place), form, a));
    });
}

// In single precision, rounding might decide one of so many comparisons.
TYPED_TEST(Indefinite, ChoosesLapacksPivots) {
    using T = TypeParam;
    const Index n = std::is_same_v<Real<T>, float> ? 20 : 300;
    for_each_form<T>([&](SymmetricForm form) {
        for (const char* kind : {"rands", "saddle"}) {
            const Dense<T> a = generate_symmetric<T>(form, n, {kind});
            EXPECT_EQ(expect_solved(form, a, on_device).pivots, lapack_sytrf(form, a).pivots) << kind;
        }
        const Dense<T> ties = tabulate<T>(form, n, [](Index i, Index j) { return T(i == j ? 0 : 1); });
        const Index first = form.stored(0, n);
        EXPECT_EQ(expect_solved(form, ties, on_device).pivots[first], lapack_sytrf(form, ties).pivots[first]);
    });
}

TYPED_TEST(Indefinite, EstimatesTheConditionAsLapackDoes) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for_each_form<T>([&](SymmetricForm form) {
        for (const Index n : {1, 2, 9, 30}) {
            SCOPED_TRACE("n = " + std::to_string(n));
            const Dense<T> a = generate_symmetric<T>(form, n);
            const Ldl<T> ldl = lapack_sytrf(form, a);
            const Real<T> norm = one_norm(a);
            Real<T> lapacks = 0;
            lapack::sycon<T>(form)(LAPACK_COL_MAJOR, ldl.uplo(), static_cast<lapack_int>(n), ldl.factors.data(),
                                   static_cast<lapack_int>(ldl.factors.ld()), ldl.pivots.data(), norm, &lapacks);
            for_each_place([&](const Place& place) {
                const auto rcond = sycon(ldl, norm, place);
                EXPECT_TRUE(same_estimate(Estimate<T>{rcond.info, rcond.x(0, 0)}, lapacks));
                EXPECT_EQ(sycon(ldl, 0, place).x(0, 0), 0);
            });
        }
        for_each_place([&](const Place& place) { EXPECT_EQ(sycon(Ldl<T>{0, form, {}, {}}, 0, place).x(0, 0), 1); });
    });
}

TYPED_TEST(Indefinite, UnderAutoTheHostAnswersForSingularFactorsAndNan) {
    using T = TypeParam;
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const SymmetricForm form{Part::upper, is_complex<T>};
    Ldl<T> ldl = lapack_sytrf(form, generate_symmetric<T>(form, 12, {"dominant"}));
    EXPECT_GT(sycon(ldl, 1, routed).x(0, 0), 0);
    EXPECT_STRNE(tandem_last_path(), "host");

    ldl.factors(2, 7) = Limits<T>::quiet_NaN();
    const auto expected = sycon(ldl, 1, host_path);
    EXPECT_TRUE(same_bits(sycon(ldl, 1, routed).x, expected.x));
    EXPECT_STREQ(tandem_last_path(), "host");

    ldl.factors(4, 4) = 0;
    EXPECT_EQ(sytri(ldl, routed_rows).info, 5);
    EXPECT_STREQ(tandem_last_path(), "host");
}

TYPED_TEST(Indefinite, UnderAutoTheHostFactorsAMatrixWithNanOrInf) {
    using T = TypeParam;
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    for_each_form<T>([](SymmetricForm form) {
        Dense<T> a = generate_symmetric<T>(form, 12, {"dominant"});
        EXPECT_TRUE(factors(sytrf(form, as_stored(form, a), routed), a));
        EXPECT_STRNE(tandem_last_path(), "host");
        for (const Real<T> spoiler : {Limits<T>::quiet_NaN(), Limits<T>::infinity()}) {
            a(5, 5) = spoiler;
            const Ldl<T> expected = sytrf(form, a, host_path);
            EXPECT_EQ(sytrf(form, a, routed_rows).info, expected.info);
            EXPECT_STREQ(tandem_last_path(), "host");
        }
    });
}

// It makes its unknown zero, and leaves the other equations as they are.
TYPED_TEST(Indefinite, AnInfinitePivotIsDividedBy) {
    using T = TypeParam;
    for_each_form<T>([](SymmetricForm form) {
        constexpr std::array<std::array<float, 3>, 3> entries{{{Limits<float>::infinity()}, {1, 4}, {2, 1, 5}}};
        const auto a = tabulate<T>(form, 3, [&](Index i, Index j) { return T(entries.at(i).at(j)); });
        std::vector<T> x{0, T(4) / T(19), T(3) / T(19)};
        if (form.reversed()) std::ranges::reverse(x);
        for (const Place& place : {pageable, on_device}) {
            const Solution<T> solution = sysv(form, a, generate<T>(3, 1, {"ones"}), place).second;
            EXPECT_EQ(solution.info, 0);
            EXPECT_TRUE(agrees(solution.x, column_of(x)));
        }
    });
}

TYPED_TEST(Indefinite, SolvesForMoreColumnsThanAGridHasLayers) {
    using T = TypeParam;
    const SymmetricForm form{Part::upper, is_complex<T>};
    const Dense<T> a = generate_symmetric<T>(form, 3, {"saddle"});
    const Dense<T> b = generate<T>(3, 70001);
    EXPECT_TRUE(solves(sysv(form, a, b, on_device).second, a, b));
}

TYPED_TEST(Indefinite, PivotsThatNoFactorizationGivesAreRefused) {
    using T = TypeParam;
    const SymmetricForm form{Part::lower, is_complex<T>};
    const Dense<T> a = generate_symmetric<T>(form, 3);
    const std::vector<std::vector<Pivot>> foreign{
        {1, 0, 3},   {4, 2, 3}, {-4, -4, 3}, {1, 2, -3},
        {-2, -3, 3}, {1, 1, 3}, {-1, -1, 3}, {std::numeric_limits<Pivot>::min(), 2, 3}};
    for (const std::vector<Pivot>& pivots : foreign) {
        for_each_place([&](const Place& place) {
            const Ldl<T> ldl{0, form, a, pivots};
            const int layout = place.form == Form::host ? 1 : 0;
            const Solution<T> solution = sytrs(ldl, a, place);
            EXPECT_EQ(solution.info, -6 - layout);
            EXPECT_TRUE(same_bits(solution.x, a));
            EXPECT_EQ(sytri(ldl, place).info, -5 - layout);
            EXPECT_EQ(sycon(ldl, 1, place).info, -5 - layout);
        });
    }
}

TYPED_TEST(Indefinite, NeedsAFewPanelsAndTheInverseOneMatrixMore) {
    using T = TypeParam;
    constexpr Index n = 256;  // the pool rounds a small block up to a power of two
    constexpr double matrix_bytes = n * n * sizeof(T);
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const Ldl<T> ldl = sytrf({Part::lower, is_complex<T>}, generate<T>(n, n, {.hermitian = true}), on_device);
    EXPECT_EQ(ldl.info, 0);
    EXPECT_LT(tandem_last_statistic("device_bytes"), 0.5 * matrix_bytes);
    EXPECT_EQ(sytri(ldl, on_device).info, 0);
    EXPECT_LT(tandem_last_statistic("device_bytes"), 1.5 * matrix_bytes);
}

TYPED_TEST(Indefinite, ATinyPivotIsNotTaken) {
    using T = TypeParam;
    for_each_form<T>([](SymmetricForm form) {
        const auto a =
            tabulate<T>(form, 2, [](Index i, Index j) { return T(i == 0 ? 1e-18F : static_cast<float>(1 + j)); });
        std::vector<T> b{1, 3};
        if (form.reversed()) std::swap(b[0], b[1]);
        for_each_place([&](const Place& place) {
            EXPECT_TRUE(agrees(sysv(form, a, column_of(b), place).second.x, generate<T>(2, 1, {"ones"})));
        });
    });
}

// LAPACK 3.11 forms reciprocals, which overflow, so the host path is left out.
TYPED_TEST(Indefinite, ASubnormalMatrixIsSolved) {
    using T = TypeParam;
    const Real<T> scale = std::ldexp(Real<T>{1}, Limits<T>::min_exponent - 19);
    constexpr std::array<std::array<float, 3>, 3> entries{{{0, 4, 1}, {4, 0, 2}, {1, 2, 0}}};
    Dense<T> a(3, 3);
    for_each_element(a, [&](T& entry, Index i, Index j) { entry = scale * entries.at(i).at(j); });
    const Dense<T> b = column_of(std::vector<T>{5 * scale, 6 * scale, 3 * scale});
    for_each_form<T>([&](SymmetricForm form) {
        for_each_place([&](const Place& place) {
            if (place.route == Route::host) return;
            const Solution<T> solution = sysv(form, a, b, place).second;
            EXPECT_EQ(solution.info, 0);
            EXPECT_TRUE(agrees(solution.x, generate<T>(3, 1, {"ones"})));
        });
    });
}

// The bound that would accept the zero on the diagonal underflows.
TYPED_TEST(Indefinite, AZeroIsNoPivotBesideEntriesOfVeryDifferentSizes) {
    using T = TypeParam;
    const Real<T> large = std::ldexp(Real<T>{1}, 7 * Limits<T>::max_exponent / 16);
    for_each_form<T>([&](SymmetricForm form) {
        const auto a = tabulate<T>(form, 3, [&](Index i, Index j) {
            return T(i == 1 && j == 0 ? 1 / large : i == 2 && j == 1 ? large : i == 2 && j == 2 ? 1 : 0);
        });
        const Ldl<T> ldl = sytrf(form, a, on_device);
        EXPECT_EQ(ldl.info, 0);
        EXPECT_LT(ldl.pivots[form.stored(0, 3)], 0);
    });
}

TYPED_TEST(HardIndefinite, ASaddlePointMatrixIsSolvedAndInverted) {
    using T = TypeParam;
    for_each_hard_case<T>([](SymmetricForm form, Index n, const Place& place) {
        const Dense<T> a = generate_symmetric<T>(form, n, {"saddle"});
        EXPECT_TRUE(inverts(sytri(expect_solved(form, a, place), place), form, a));
    });
}

// After `singles` pivots of order 1, the diagonal is zero, and large entries pair each row with a distant one. So with
// an odd and an even number of singles, the pairs lie both ways round every panel's edge.
TYPED_TEST(HardIndefinite, PairsLieAcrossEveryEdge) {
    using T = TypeParam;
    for_each_hard_case<T>([](SymmetricForm form, Index order, const Place& place) {
        const Dense<T> noise = generate<T>(order, order);
        for (const Index singles : {0, 1}) {
            const Index pairs = (order - 1) / 2;
            const Index n = singles + 2 * pairs;
            const Dense<T> a = tabulate<T>(form, n, [&](Index i, Index j) {
                if (j < singles ? i == j : i == j + pairs) return T(static_cast<Real<T>>(4 * n));
                return i == j ? T(0) : noise(i, j);
            });
            const Ldl<T> ldl = expect_solved(form, a, place);
            EXPECT_EQ(std::ranges::count_if(ldl.pivots, [](Pivot pivot) { return pivot < 0; }), 2 * pairs);
            if (singles == 1) {
                EXPECT_TRUE(inverts(sytri(ldl, requested_order ? place : host_path), form, a));
            }
        }
    });
}

TYPED_TEST(HardIndefinite, InfoNamesTheFirstZeroInD) {
    using T = TypeParam;
    for_each_hard_case<T>([](SymmetricForm form, Index n, const Place& place) {
        Dense<T> a = generate_symmetric<T>(form, n);
        for (const Index zero : {n / 2, n / 3}) {
            for (Index i = 0; i < n; ++i) a(i, zero) = a(zero, i) = 0;
        }
        const Dense<T> b = generate<T>(n, 2);
        const auto [ldl, solution] = sysv(form, a, b, place);
        Index first = 0;
        const auto is_zero = [&ldl = ldl](Index i) { return ldl.pivots[i] > 0 && ldl.factors(i, i) == T(0); };
        while (first < n && !is_zero(form.stored(first, n))) ++first;
        ASSERT_LT(first, n);
        EXPECT_TRUE(factors(ldl, a, static_cast<int>(form.stored(first, n) + 1)));
        EXPECT_TRUE(same_bits(solution.x, b));

        const Solution<T> inverse = sytri(ldl, place);
        EXPECT_EQ(inverse.info, ldl.info);
        EXPECT_TRUE(same_bits(inverse.x, ldl.factors));
        EXPECT_EQ(sycon(ldl, 1, place).x(0, 0), 0);
    });
}

// LAPACK's blocked code does not look for NaN, so the host path is left out.
TYPED_TEST(HardIndefinite, ANanIsNamedAndThePivotsStayInRange) {
    using T = TypeParam;
    for_each_hard_case<T>([](SymmetricForm form, Index n, const Place& place) {
        if (place.route == Route::host) return;
        const auto factor_with_nan = [&](const char* kind, Index i, Index j) {
            Dense<T> a = generate_symmetric<T>(form, n, {kind});
            a(form.stored(i, n), form.stored(j, n)) = Limits<T>::quiet_NaN();
            const Ldl<T> ldl = sytrf(form, a, place);
            EXPECT_TRUE(are_block_pivots(form, ldl.pivots.data(), n));
            return ldl.info;
        };
        EXPECT_EQ(factor_with_nan("dominant", n - 1, n - 1), form.stored(n - 1, n) + 1);
        EXPECT_GT(factor_with_nan("rands", n - 2, n / 2), 0);
    });
}

}  // namespace
}  // namespace tandem::suites
