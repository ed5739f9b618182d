// orgqr, ormqr and gels.
#include "solvers.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(Reflectors);
TANDEM_TYPED_SUITE(Gels);
TANDEM_TYPED_SUITE(HardGels);

constexpr std::array ops{Op::none, Op::adjoint};

template <Scalar T>
Verdict solves_fully(const Solution<T>& solution, Op op, const Dense<T>& a, const Dense<T>& b) {
    const Dense<T> system = op == Op::none ? a : adjoint_of(a);
    if (system.rows() >= system.cols()) return fits(solution, system, b);
    if (const Verdict verdict = solves(solution, system, b); !verdict) return verdict;
    const Qr<T> rows = lapack_geqrf(adjoint_of(system));
    return below_limit("least-norm", least_norm_ratio(rows.factors, rows.tau, solution.x));
}

TYPED_TEST(Reflectors, FormTheFirstColumnsOfQ) {
    for_shapes({{0, 0, 0}, {5, 0, 0}, {1, 1, 1}, {9, 4, 0}, {8, 8, 8}, {17, 17, 17}, {27, 16, 9}, {90, 71, 70}},
               [](Index m, Index n, Index k, const Place& place) {
                   auto qr = lapack_geqrf(generate<TypeParam>(m, n));
                   qr.tau.resize(k);
                   const auto q = orgqr(qr, place);
                   EXPECT_TRUE(succeeds(q.info, "product",
                                        reflection_ratio(Side::left, Op::none, qr.factors, qr.tau,
                                                         generate<TypeParam>(m, n, {"identity"}), q.x)));
               });
}

// The tail of each of these reflectors is constant, so the rounding errors of a plain V^H V would add up.
TYPED_TEST(Reflectors, OfEqualEntriesGiveQNearlyAsAccuratelyAsLapack) {
    using T = TypeParam;
    constexpr int n = 230;
    Qr<T> qr = lapack_geqrf(generate<T>(n, n));
    const auto tail = [](Index j) { return 1 / (1 + std::sqrt(static_cast<Real<T>>(n - j))); };
    for_each_element(qr.factors, [&](T& x, Index /*i*/, Index j) { x = tail(j); });
    for (Index j = 0; j < n; ++j) qr.tau[j] = 2 / (1 + static_cast<Real<T>>(n - j - 1) * tail(j) * tail(j));
    const auto identity = generate<T>(n, n, {"identity"});
    const auto error = [&](const Dense<T>& q) {
        return reflection_ratio(Side::left, Op::none, qr.factors, qr.tau, identity, q);
    };
    Dense<T> lapacks(qr.factors);
    ASSERT_EQ(lapack::orgqr<T>(LAPACK_COL_MAJOR, n, n, n, lapacks.data(), n, qr.tau.data()), 0);
    EXPECT_LE(error(orgqr(qr, pageable).x), 4 * error(lapacks));
}

TYPED_TEST(Reflectors, ActFromEitherSide) {
    for_shapes({{5, 0, 3}, {5, 2, 0}, {1, 1, 1}, {8, 8, 1}, {17, 17, 5}, {27, 16, 30}, {75, 70, 3}},
               [](Index order, Index k, Index other, const Place& place) {
                   const auto qr = lapack_geqrf(generate<TypeParam>(order, k));
                   for (const Side side : {Side::left, Side::right}) {
                       const auto c =
                           side == Side::left ? generate<TypeParam>(order, other) : generate<TypeParam>(other, order);
                       for (const Op op : ops) {
                           const auto product = ormqr(side, op, qr, c, place);
                           EXPECT_TRUE(succeeds(product.info, "product",
                                                reflection_ratio(side, op, qr.factors, qr.tau, c, product.x)))
                               << static_cast<char>(side) << static_cast<char>(op);
                       }
                   }
               });
}

TYPED_TEST(Gels, GivesLapacksSolutionResidualAndFactors) {
    using T = TypeParam;
    for_shapes({{1, 1, 1}, {9, 1, 2}, {1, 9, 2}, {27, 8, 1}, {8, 27, 1}, {41, 17, 9}, {17, 41, 9}},
               [](Index m, Index n, Index nrhs, const Place& place) {
                   const Dense<T> a = generate<T>(m, n);
                   const Dense<T> b = generate<T>(std::max(m, n), nrhs, {.seed = 2});
                   for (const Op op : ops) {
                       Dense<T> factors = a;
                       Dense<T> x = b;
                       ASSERT_EQ(lapack::gels<T>(LAPACK_COL_MAJOR, op == Op::none ? 'N' : "TC"[is_complex<T>], m, n,
                                                 nrhs, factors.data(), factors.ld(), x.data(), x.ld()),
                                 0);
                       const Solved<T> ours = gels(op, a, b, place);
                       EXPECT_TRUE(solves_fully(ours, op, a, b));
                       EXPECT_TRUE(agrees(ours.x, x));
                       EXPECT_TRUE(agrees(ours.factors, factors));
                   }
               });
}

TYPED_TEST(Gels, AZeroOrEmptyMatrixGivesZero) {
    using T = TypeParam;
    for_shapes({{0, 0, 2}, {0, 5, 2}, {5, 0, 2}, {9, 4, 0}, {9, 4, 2}, {4, 9, 2}}, [](Index m, Index n, Index nrhs,
                                                                                      const Place& place) {
        const Solved<T> result = gels(Op::none, generate<T>(m, n, {"zero"}), generate<T>(std::max(m, n), nrhs), place);
        EXPECT_EQ(result.info, 0);
        EXPECT_TRUE(same_bits(result.x, generate<T>(std::max(m, n), nrhs, {"zero"})));
    });
}

TYPED_TEST(HardGels, InfoNamesAZeroOnTheDiagonal) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        Dense<T> a = generate<T>(n + 3, n);
        for (Index i = 0; i < a.rows(); ++i) a(i, n - 2) = 0;
        const Dense<T> b = generate<T>(n + 3, 1);
        EXPECT_EQ(gels(Op::none, a, b, place).info, n - 1);
        EXPECT_EQ(gels(Op::none, adjoint_of(a), b, place).info, n - 1);
    });
}

TYPED_TEST(HardGels, ScalesMatricesNearOverflowAndUnderflow) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        for (const int exponent : {Limits<T>::max_exponent - 2, Limits<T>::min_exponent - 6}) {
            const auto scaled = [exponent](Dense<T> x) {
                for_each_element(x, [&](T& entry, Index, Index) { entry *= std::ldexp(Real<T>{1}, exponent); });
                return x;
            };
            const auto restored = [exponent](Dense<T> x) {  // exactly, but without the bits that underflowed
                for_each_element(x, [&](T& entry, Index, Index) { entry /= std::ldexp(Real<T>{1}, exponent); });
                return x;
            };
            const Dense<T> a = scaled(exponent > 0 ? generate<T>(n, n / 2) : generate<T>(n / 2, n));
            const Dense<T> b = scaled(generate<T>(n, 2, {.seed = 2}));
            for (const Op op : ops)
                EXPECT_TRUE(solves_fully(gels(op, a, b, place), op, restored(a), restored(b))) << exponent;
        }
    });
}

}  // namespace
}  // namespace tandem::suites
