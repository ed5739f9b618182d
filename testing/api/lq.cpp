// gelqf, orglq and ormlq.
#include "lq.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(LqFactors);
TANDEM_TYPED_SUITE(LqReflectors);
TANDEM_TYPED_SUITE(HardLq);

TYPED_TEST(LqFactors, AreLapacks) {
    using T = TypeParam;
    for_shapes({{1, 1}, {1, 9}, {9, 1}, {8, 8}, {7, 27}, {16, 17}, {27, 9}, {41, 70}},
               [](Index m, Index n, Index, const Place& place) {
                   const Dense<T> a = generate<T>(m, n);
                   const Lq<T> ours = gelqf(a, place);
                   const Lq<T> lapacks = lapack_gelqf(a);
                   EXPECT_TRUE(factors(ours, a));
                   EXPECT_TRUE(agrees(ours.factors, lapacks.factors));
                   EXPECT_TRUE(agrees(column_of(ours.tau), column_of(lapacks.tau)));
               });
}

TYPED_TEST(LqFactors, OfAnEmptyMatrixAreEmpty) {
    for_shapes({{0, 0}, {0, 5}, {5, 0}}, [](Index m, Index n, Index, const Place& place) {
        EXPECT_EQ(gelqf(generate<TypeParam>(m, n), place).info, 0);
    });
}

TYPED_TEST(LqReflectors, FormTheFirstRowsOfQ) {
    for_shapes({{0, 0, 0}, {0, 5, 0}, {1, 1, 1}, {4, 9, 0}, {8, 8, 8}, {16, 27, 9}, {71, 90, 70}},
               [](Index m, Index n, Index k, const Place& place) {
                   auto lq = lapack_gelqf(generate<TypeParam>(m, n));
                   lq.tau.resize(k);
                   EXPECT_TRUE(is_q(orglq(lq, place), lq));
               });
}

TYPED_TEST(LqReflectors, ActFromEitherSide) {
    using T = TypeParam;
    for_shapes({{5, 0, 3}, {5, 2, 0}, {1, 1, 1}, {17, 17, 5}, {27, 16, 30}},
               [](Index order, Index k, Index other, const Place& place) {
                   const Lq<T> lq = lapack_gelqf(generate<T>(k, order));
                   for (const Side side : {Side::left, Side::right}) {
                       const auto c = side == Side::left ? generate<T>(order, other) : generate<T>(other, order);
                       for (const Op op : {Op::none, Op::adjoint})
                           EXPECT_TRUE(multiplies(ormlq(side, op, lq, c, place), side, op, lq, c))
                               << static_cast<char>(side) << static_cast<char>(op);
                   }
               });
}

TYPED_TEST(HardLq, ALowRankMatrixHasAnOrthogonalQ) {
    using T = TypeParam;
    for_each_scale([](Index n, const Place& place) {
        Dense<T> a = generate<T>(n / 2, n);
        for_each_element(a, [&](T& entry, Index i, Index j) { entry = a(i % 3, j); });
        const Lq<T> lq = gelqf(a, place);
        EXPECT_TRUE(factors(lq, a));
        EXPECT_TRUE(is_q(orglq(lq, place), lq));
    });
}

}  // namespace
}  // namespace tandem::suites
