// sygst, sytrd, stedc, orgtr and ormtr, one by one.
#include "eigen_steps.hpp"

#include <cmath>

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(EigenSteps);
TANDEM_TYPED_SUITE(HardEigenSteps);

// One more than an edge size has that many reflectors.
void for_each_order(const std::function<void(Index n, Part triangle, const Place&)>& body) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const Index n : {0, 1, 2, 3, 7, 8, 9, 10, 16, 17, 18, 27}) {
        for (const Part triangle : triangles) {
            SCOPED_TRACE("n = " + std::to_string(n) + ", " + static_cast<char>(triangle));
            for_each_place([&](const Place& place) { body(n, triangle, place); });
            if (::testing::Test::HasFailure()) return;
        }
    }
}

template <Scalar T>
Dense<T> random_hermitian(Index n) {
    return generate<T>(n, n, {.hermitian = true});
}

template <Scalar T>
Dense<T> times(Dense<T> a, Real<T> factor) {
    for_each_element(a, [=](T& entry, Index, Index) { entry *= factor; });
    return a;
}

TYPED_TEST(EigenSteps, SygstGivesTheStandardFormOfEachType) {
    using T = TypeParam;
    for_each_order([](Index n, Part triangle, const Place& place) {
        const Dense<T> a = only(triangle, random_hermitian<T>(n));
        const Dense<T> factor = potrf(triangle, only(triangle, definite<T>(n)), host_path).x;
        for (const int type : {1, 2, 3}) {
            const Pencil<T> factored{type, triangle, a, &factor};
            const Solution<T> c = sygst(factored, place);
            EXPECT_TRUE(succeeds(c.info, "standard form", standard_form_ratio(factored, c.x)));
            for (Index i = 0; i < n && place.route == Route::device; ++i) EXPECT_EQ(std::imag(c.x(i, i)), 0);
        }
    });
}

TYPED_TEST(EigenSteps, SytrdLeavesWhatLapacksOrgtrTakes) {
    for_each_order([](Index n, Part triangle, const Place& place) {
        const auto a = only(triangle, random_hermitian<TypeParam>(n));
        EXPECT_TRUE(reduces(sytrd(triangle, a, place), a));
    });
}

// Any other sign would be as right, but a program would then see its vectors change with the path.
TYPED_TEST(EigenSteps, SytrdChoosesLapacksReflectors) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    for (const char* kind : {"rands", "wilkinson", "identity"}) {
        const auto a = generate<T>(13, 13, {.kind = kind, .hermitian = true});
        for (const Part triangle : triangles) {
            const Reduction<T> ours = sytrd(triangle, a, pageable);
            const Reduction<T> theirs = sytrd(triangle, a, host_path);
            const double far_below_a_sign = std::sqrt(Limits<T>::epsilon());
            EXPECT_LT(relative_difference(ours.factors, theirs.factors), far_below_a_sign) << kind;
            for (std::size_t i = 0; i < ours.tau.size(); ++i)
                EXPECT_LT(std::abs(ours.tau[i] - theirs.tau[i]), far_below_a_sign) << kind;
        }
    }
}

TYPED_TEST(EigenSteps, OrgtrAndOrmtrTakeLapacksReflectors) {
    using T = TypeParam;
    for_each_order([](Index n, Part triangle, const Place& place) {
        const Reduction<T> reduction = sytrd(triangle, only(triangle, random_hermitian<T>(n)), host_path);
        const Dense<T> q = lapack_q(reduction);
        const Solution<T> formed = orgtr(reduction, place);
        EXPECT_TRUE(succeeds(formed.info, "Q",
                             rotation_ratio(Side::left, Op::none, q, generate<T>(n, n, {"identity"}), formed.x)));
        for (const Side side : {Side::left, Side::right}) {
            for (const Op op : {Op::none, Op::adjoint}) {
                const Index vectors = op == Op::none ? 11 : 1;
                const Dense<T> c = side == Side::left ? generate<T>(n, vectors) : generate<T>(vectors, n);
                const Solution<T> product = ormtr(side, op, reduction, c, place);
                EXPECT_TRUE(succeeds(product.info, "product", rotation_ratio(side, op, q, c, product.x)));
            }
        }
    });
}

TYPED_TEST(EigenSteps, StedcFindsTheValuesAloneWithTheirVectorsOrWithThoseOfTheFullMatrix) {
    using T = TypeParam;
    for_each_order([](Index n, Part triangle, const Place& place) {
        const Dense<T> a = random_hermitian<T>(n);
        const Reduction<T> reduction = sytrd(triangle, a, host_path);
        EXPECT_TRUE(diagonalizes(stedc('v', reduction.t, lapack_q(reduction), place), a));
        EXPECT_TRUE(diagonalizes(stedc('I', reduction.t, only(triangle, a), place), reduction.t.template dense<T>()));
        const Eigen<T> values = stedc('N', reduction.t, a, place);
        EXPECT_TRUE(has_spectrum(values, a));
        EXPECT_TRUE(same_bits(values.a, a));
    });
}

TYPED_TEST(EigenSteps, StedcHasTheSameSignsAndOrderOfTiesWhenTheHostStandsIn) {
    using T = TypeParam;
    constexpr Index n = 30;
    const Setting size("TANDEM_MIN_SIZE", 1);
    const Reduction<T> reduction = sytrd(Part::upper, random_hermitian<T>(n), host_path);
    Tridiagonal<Real<T>> with_ties = reduction.t;
    for (const Index i : {0, 1, 2}) {
        with_ties.d[i] = 0.25;
        with_ties.e[i] = 0;
    }
    for (const auto& [compz, t] : {std::pair('V', reduction.t), {'I', with_ties}}) {
        const Dense<T> late = stedc(compz, t, lapack_q(reduction), pageable).a;
        const Setting memory("TANDEM_GPU_MEMORY", "512");
        for (const Place& place : {routed, routed_rows}) {
            const Dense<T> early = stedc(compz, t, lapack_q(reduction), place).a;
            ASSERT_STREQ(tandem_last_path(), "host");
            EXPECT_LT(relative_difference(early, late), std::cbrt(Limits<T>::epsilon()));
            for (Index j = 0; j < n; ++j) EXPECT_EQ(std::imag(late(n - 1, j)), 0);  // as Q's last row is real
        }
    }
}

TYPED_TEST(EigenSteps, StedcLeavesAMatrixOfSmallBlocksToTheHost) {
    using T = TypeParam;
    const Setting size("TANDEM_MIN_SIZE", 1);
    auto t = generate_tridiagonal<Real<T>>("one_two_one", 20);
    const auto path = [&]() -> std::string {
        EXPECT_TRUE(diagonalizes(stedc('I', t, t.template dense<T>(), routed), t.template dense<T>()));
        return tandem_last_path();
    };
    t.e[8] = 0;
    EXPECT_EQ(path(), "gpu");
    t.e[15] = Limits<T>::epsilon() / 4;
    EXPECT_EQ(path(), "host");
    const auto vectors = [&](const Place& place) { return stedc('I', t, t.template dense<T>(), place).a; };
    EXPECT_TRUE(same_bits(vectors(routed), vectors(host_path)))
        << "no GPU takes this call, so its signs are the host's";
}

TYPED_TEST(HardEigenSteps, TogetherSolveAPencilAndAClusteredMatrix) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        const Dense<T> a = generate<T>(n, n, {.kind = "heev_cluster1", .hermitian = true});
        const Dense<T> b = definite<T>(n, 2);
        for (const Pencil<T>& pencil : {Pencil<T>{0, Part::lower, a}, Pencil<T>{1, Part::upper, a, &b}})
            EXPECT_TRUE(diagonalizes(eigenpairs_in_steps(pencil, {}, place), pencil));
    });
}

TYPED_TEST(HardEigenSteps, StedcSolvesEachHardFamily) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const std::string_view family : tridiagonal_families()) {
        const auto t = generate_tridiagonal<Real<T>>(family, 45);
        const Dense<T> dense = t.template dense<T>();
        EXPECT_TRUE(diagonalizes(stedc('I', t, dense, all_on_device), dense)) << family;
        EXPECT_TRUE(has_spectrum(stedc('N', t, dense, pageable), dense)) << family;
    }
}

TYPED_TEST(HardEigenSteps, WorkNearOverflowAndUnderflow) {
    using T = TypeParam;
    using R = Real<T>;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const R scale : {Limits<T>::max() / 64, Limits<T>::min() / Limits<T>::epsilon()}) {
        const Dense<T> a = times(random_hermitian<T>(19), scale);
        for (const Part triangle : triangles) {
            const Reduction<T> reduction = sytrd(triangle, a, pageable);
            EXPECT_TRUE(diagonalizes(stedc('V', reduction.t, orgtr(reduction, pageable).x, pageable), a)) << scale;
        }
    }
}

// LAPACK's steps do not scale a matrix as a whole, so they keep both parts of this one.
TYPED_TEST(HardEigenSteps, LeaveToTheHostWhatScalingWouldLose) {
    using T = TypeParam;
    using R = Real<T>;
    constexpr Index n = 12;
    const Setting size("TANDEM_MIN_SIZE", 1);
    const R small = Limits<T>::min() / Limits<T>::epsilon();
    Dense<T> a = generate_tridiagonal<R>("one_two_one", n).template dense<T>();
    for_each_element(a, [&](T& entry, Index i, Index j) {
        entry *= std::max(i, j) < n - 1 ? Limits<T>::max() / 64 : i == j ? small / std::real(entry) : 0;
    });
    const Eigenpairs<T> pairs = eigenpairs_in_steps<T>({0, Part::lower, a}, {.jobz = 'N'}, routed);
    EXPECT_STREQ(tandem_last_path(), "host");
    EXPECT_NEAR(pairs.values.at(0) / small, 1, 4 * Limits<T>::epsilon());
}

TYPED_TEST(HardEigenSteps, PassNanAndInfOnAndLeaveThemToTheHostUnderAuto) {
    using T = TypeParam;
    using R = Real<T>;
    constexpr Index n = 9;
    const Setting size("TANDEM_MIN_SIZE", 1);
    const Dense<T> sound = definite<T>(n);
    const auto is_finite = [](const std::vector<R>& x) {
        return std::ranges::all_of(x, [](R entry) { return std::isfinite(entry); });
    };
    for (const R entry : {Limits<T>::quiet_NaN(), Limits<T>::infinity()}) {
        Dense<T> a = sound;
        a(7, 2) = entry;
        auto t = generate_tridiagonal<R>("one_two_one", n);
        t.e[3] = entry;
        for (const Place& place : {pageable, all_on_device, host_path_rows, routed}) {
            SCOPED_TRACE(place.name);
            const auto expect_path = [&] {
                EXPECT_EQ(tandem_last_path() == std::string("host"), place.route != Route::device);
            };
            EXPECT_FALSE(std::isfinite(std::real(sygst<T>({1, Part::lower, a, &sound}, place).x(7, 2))));
            expect_path();
            const Reduction<T> reduction = sytrd(Part::lower, a, place);
            EXPECT_TRUE(reduction.info == 0 && !is_finite(reduction.t.d) && !is_finite(reduction.t.e));
            expect_path();
            const Eigen<T> eigen = stedc('V', t, sound, place);
            EXPECT_TRUE(eigen.info == 1 && std::isnan(eigen.values.at(0)) && same_bits(eigen.a, sound));
            expect_path();
        }
    }
}

}  // namespace
}  // namespace tandem::suites
