// gebal, gehrd, orghr, hseqr and trevc: each against its identity, and beside the host's companion routines.
#include "decompositions.hpp"
#include "nonsymmetric.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(NonsymmetricSteps);
TANDEM_TYPED_SUITE(HardNonsymmetricSteps);

// Upper triangular outside `active`.
template <Scalar T>
Dense<T> isolated_outside(Range active, Index n) {
    auto a = generate<T>(n, n);
    for_each_element(a, [&](T& entry, Index i, Index j) {
        if (i > j && (j < active.begin || i >= active.end)) entry = 0;
    });
    return a;
}

// The order, and the active rows.
void for_each_range(const std::function<void(Index n, Range active, const Place&)>& body) {
    for_shapes({{0, 0, 0}, {1, 0, 1}, {2, 0, 2}, {9, 0, 9}, {10, 0, 10}, {7, 3, 4}, {7, 4, 6}, {27, 3, 21}},
               [&](Index n, Index begin, Index end, const Place& place) {
                   body(n, {begin, end}, place);
               });
}

template <Scalar T>
Dense<T> q_from_ormhr(const Qr<T>& reduction, Range active) {
    const Dense<T> factors(reduction.factors, {});
    const auto n = static_cast<int>(factors.rows());
    auto q = generate<T>(n, n, {"identity"});
    if (n < 2) return q;
    EXPECT_EQ(lapack::ormhr<T>(LAPACK_COL_MAJOR, 'L', 'N', n, n, static_cast<int>(active.begin + 1),
                               static_cast<int>(active.end), factors.data(), n, reduction.tau.data(), q.data(), n),
              0);
    return q;
}

template <Scalar T>
Dense<T> after_gebak(Side side, const Balancing<T>& balancing, const Dense<T>& vectors) {
    Dense<T> v(vectors, {});
    const auto n = static_cast<int>(v.rows());
    EXPECT_EQ(lapack::gebak<T>(LAPACK_COL_MAJOR, 'B', static_cast<char>(side), n, balancing.ilo, balancing.ihi,
                               balancing.scale.data(), n, v.data(), n),
              0);
    return v;
}

TYPED_TEST(NonsymmetricSteps, GebalIsolatesAndScalesAsItsJobSays) {
    using T = TypeParam;
    for_shapes({{0, 0, 0}, {1, 0, 0}, {8, 0, 0}, {17, 0, 0}, {33, 0, 0}, {66, 0, 0}}, [](Index n, Index, Index,
                                                                                         const Place& place) {
        const auto a = reducible_and_unbalanced<T>(n);
        for (const char job : {'N', 'P', 'S', 'B'}) {
            SCOPED_TRACE(job);
            const Balanced<T> x = gebal(job, a, place);
            ASSERT_TRUE(balances(x, a));
            const Index isolated = job == 'P' || job == 'B' ? n / 4 : 0;
            ASSERT_TRUE(x.ilo == isolated + 1 && x.ihi == n - isolated) << x.ilo << " to " << x.ihi;
            if (job == 'S' || job == 'B') {
                // Beyond 7/3, halving one norm and doubling the other would gain the 5% that LAPACK asks for.
                EXPECT_LT(imbalance(x.b, x), 2.34);
            } else {
                EXPECT_EQ(std::count(x.scale.begin() + isolated, x.scale.end() - isolated, 1), n - 2 * isolated);
            }
        }
    });
}

TYPED_TEST(NonsymmetricSteps, GehrdLeavesWhatOrghrAndTheHostsOrmhrAccept) {
    using T = TypeParam;
    for_each_range([](Index n, Range active, const Place& place) {
        const auto a = isolated_outside<T>(active, n);
        const Qr<T> reduction = gehrd(a, active, place);
        ASSERT_TRUE(returned(reduction.info, 0));
        EXPECT_TRUE(below_limit(hessenberg_ratios(a, reduction.factors, reduction.tau)));
        const Solution<T> q = orghr(reduction, active, place);
        ASSERT_TRUE(returned(q.info, 0));
        EXPECT_TRUE(below_limit(similarity_ratios(a, q.x, hessenberg_part(reduction.factors))));
        EXPECT_TRUE(n == 0 || agrees(q.x, q_from_ormhr(reduction, active)));
    });
}

// The reflectors stay below H, as they do in LAPACK's own drivers.
TYPED_TEST(NonsymmetricSteps, HseqrServesEveryJob) {
    using T = TypeParam;
    for_each_range([](Index n, Range active, const Place& place) {
        const auto a = isolated_outside<T>(active, n);
        const Qr<T> reduction = gehrd(a, active, host_path);
        const Dense<T> h = hessenberg_part(reduction.factors);
        const Dense<T> q = q_from_ormhr(reduction, active);
        EXPECT_TRUE(triangularizes(hseqr('S', 'V', reduction.factors, active, q, place), a));
        EXPECT_TRUE(triangularizes(hseqr('S', 'N', reduction.factors, active, q, place), h));
        const Schur<T> whole = hseqr('S', 'I', h, active, q, place);
        EXPECT_TRUE(triangularizes(whole, h));
        for (const char compz : {'N', 'I'}) {
            const Schur<T> values = hseqr('E', compz, h, active, q, place);
            EXPECT_TRUE(returned(values.info, 0));
            EXPECT_EQ(values.spectrum.stored, whole.spectrum.stored);
        }
    });
}

TYPED_TEST(NonsymmetricSteps, TrevcServesEverySideWithAndWithoutZ) {
    using T = TypeParam;
    for_shapes({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {8, 0, 0}, {9, 0, 0}, {26, 0, 0}},
               [](Index n, Index, Index, const Place& place) {
                   const auto a = generate<T>(n, n);
                   const Schur<T> schur = gees(true, a, host_path);
                   for (const Sides sides : {left_vectors, right_vectors, both_sides}) {
                       EXPECT_TRUE(diagonalizes(trevc(sides, 'A', schur, place), schur.t, Normalization::trevc));
                       EXPECT_TRUE(diagonalizes(trevc(sides, 'B', schur, place), a, Normalization::trevc));
                   }
               });
}

TYPED_TEST(HardNonsymmetricSteps, AndTheHostsGebakMakeAGeev) {
    using T = TypeParam;
    for_each_order([](Index n, const Place& place) {
        const auto a = reducible_and_unbalanced<T>(n);
        const Balanced<T> balancing = gebal('B', a, place);
        ASSERT_TRUE(balances(balancing, a));
        const Range active{balancing.ilo - 1, balancing.ihi};
        const Qr<T> reduction = gehrd(balancing.b, active, place);
        const Schur<T> schur = hseqr('S', 'V', reduction.factors, active, orghr(reduction, active, place).x, place);
        ASSERT_TRUE(triangularizes(schur, balancing.b));
        const Eigensystem<T> x = trevc(both_sides, 'B', schur, place);
        EXPECT_TRUE(diagonalizes(x, balancing.b, Normalization::trevc));
        for (const Side side : {Side::left, Side::right}) {
            const Dense<T> vectors = after_gebak(side, balancing, side == Side::left ? x.left : x.right);
            EXPECT_TRUE(below_limit("residual", eigenvector_ratio(side, a, x.spectrum, vectors)));
        }
    });
}

}  // namespace
}  // namespace tandem::suites
