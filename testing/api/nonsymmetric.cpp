// geev, gees and their expert forms.
#include <cmath>

#include "nonsymmetric_judge.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(Nonsymmetric);
using NonsymmetricSorting = Suite;

using Complex = std::complex<double>;

TYPED_TEST(Nonsymmetric, EveryJobInEveryPlace) {
    using T = TypeParam;
    Judge<T> judge;
    for_shapes({{0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {19, 19, 0}}, [&](Index n, Index, Index, const Place& place) {
        const auto a = generate<T>(n, n);
        for (const Sides sides : {no_vectors, left_vectors, right_vectors, both_sides}) judge.vectors(sides, a, place);
        judge.schur_form(a, place);
        judge.schur_form(a, place, selecting<T, is_stable>);
        EXPECT_TRUE(triangularizes(gees(false, a, place), a));
        EXPECT_TRUE(triangularizes(gees<T>(true, a, place, nullptr, 'N'), a));
    });
}

// The deflation window is the block size, but 8 at least and 64 by default. Only larger blocks get sweeps, in which a
// wider window gives more chains of bulges. A chain's own window has 63 rows.
TYPED_TEST(Nonsymmetric, OnBothSidesOfEveryEdge) {
    using T = TypeParam;
    Judge<T> judge;
    Draws draws(precision_index<T>);
    const auto at_orders = [&](const char* block_size, const std::vector<Index>& orders) {
        const Setting block("TANDEM_BLOCK_SIZE", block_size);
        for (const Index n : orders) {
            const Place place = draws.from(std::array{pageable, pageable_rows, on_device, all_on_device});
            SCOPED_TRACE(::testing::Message() << "n = " << n << ", blocks of " << block_size << ", " << place.name);
            judge.both(generate<T>(n, n, {.seed = static_cast<std::uint64_t>(n)}), place);
        }
    };
    at_orders("1", {3, 8, 9, 10});
    at_orders("8", {3, 4, 7, 8, 9, 10, 11, 15, 16, 17, 18, 27});
    at_orders("16", {16, 17, 62, 63, 64, 65});
    at_orders("18", {18, 19, 66});
    at_orders("auto", {63, 64, 65, 66, 97});
    if (std::same_as<T, double> || !on_simulator()) at_orders("auto", {128, 129, 193});
}

TYPED_TEST(Nonsymmetric, ExpertFormReportsEveryKindOfBalancing) {
    using T = TypeParam;
    Judge<T> judge;
    for_shapes({{21, 21, 0}}, [&](Index n, Index, Index, const Place& place) {
        const auto a = reducible_and_unbalanced<T>(n);
        for (const char balanc : {'N', 'P', 'S', 'B'}) {
            SCOPED_TRACE(balanc);
            const Eigensystem<T> x = judge.vectors(both_sides, a, place, balanc);
            const Balanced<T> alone = gebal(balanc, a, place);
            ASSERT_TRUE(balances(alone, a));
            EXPECT_TRUE(x.balancing.ilo == alone.ilo && x.balancing.ihi == alone.ihi &&
                        x.balancing.scale == alone.scale);

            std::vector<double> sums(n);
            for_each_element(alone.b, [&](T entry, Index, Index j) { sums[j] += std::abs(entry); });
            EXPECT_NEAR(x.norm / std::ranges::max(sums), 1, static_cast<double>(n) * Limits<T>::epsilon());
            EXPECT_TRUE(triangularizes<T>({x.info, x.a, x.spectrum, {}}, alone.b));

            const Eigensystem<T> values = judge.vectors(no_vectors, a, place, balanc);
            EXPECT_TRUE(values.balancing.scale == alone.scale && values.norm == x.norm);
        }
    });
}

// rconde belongs to the matrix. rcondv is estimated in the 1-norm, which depends on the Schur vectors.
TYPED_TEST(Nonsymmetric, ConditionNumbersAreTheHosts) {
    using T = TypeParam;
    constexpr Index n = 12;
    const auto a = generate<T>(n, n);
    const auto expect_near = [](double rconde, double rcondv, double hosts_rconde, double hosts_rcondv) {
        EXPECT_NEAR(rconde / hosts_rconde, 1, std::sqrt(Limits<T>::epsilon()));
        EXPECT_TRUE(rcondv > hosts_rcondv / n && rcondv < hosts_rcondv * n) << rcondv << ", host " << hosts_rcondv;
    };
    const Eigensystem<T> hosts = geev(both_sides, a, host_path, 'B', 'B');
    const std::vector<Complex> values = hosts.spectrum.values();
    const Schur<T> hosts_form = gees(true, a, host_path, selecting<T, is_stable>, 'B');
    for_shapes({{n, n, 0}}, [&](Index, Index, Index, const Place& place) {
        const Eigensystem<T> x = geev(both_sides, a, place, 'B', 'B');
        ASSERT_TRUE(diagonalizes(x, a));
        for (Index i = 0; i < n; ++i) {
            const auto distance = [&](Complex value) { return std::abs(value - x.spectrum[i]); };
            const Index k = std::ranges::min_element(values, {}, distance) - values.begin();
            expect_near(x.rconde[i], x.rcondv[i], hosts.rconde[k], hosts.rcondv[k]);
        }
        EXPECT_EQ(geev(both_sides, a, place, 'B', 'E').rconde, x.rconde);
        EXPECT_EQ(geev(no_vectors, a, place, 'B', 'V').rcondv, x.rcondv);

        const Schur<T> form = gees(true, a, place, selecting<T, is_stable>, 'B');
        EXPECT_TRUE(triangularizes(form, a));
        EXPECT_TRUE(is_sorted_by(is_stable, form));
        expect_near(form.rconde, form.rcondv, hosts_form.rconde, hosts_form.rcondv);
    });
}

bool never(Complex /*value*/) { return false; }
bool always(Complex /*value*/) { return true; }
bool is_below_the_axis(Complex value) { return value.imag() < 0; }  // which names only the second half of a pair
bool is_small(Complex value) { return std::abs(value) < 2; }

TYPED_TEST(Nonsymmetric, AnyChoiceComesFirstWithOrWithoutVectors) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const auto a = generate<T>(41, 41);
    const auto expect_sorted = [&](Choice choice, Select<T> select, const Place& place) {
        const Schur<T> x = gees(true, a, place, select);
        EXPECT_TRUE(triangularizes(x, a));
        EXPECT_TRUE(is_sorted_by(choice, x));
        EXPECT_EQ(x.sdim, gees(false, a, host_path, select).sdim);
        const Schur<T> alone = gees(false, a, place, select, 'N');
        EXPECT_TRUE(alone.sdim == x.sdim && same_bits(alone.t, x.t));
    };
    expect_sorted(never, selecting<T, never>, pageable);
    expect_sorted(always, selecting<T, always>, on_device);
    expect_sorted(is_below_the_axis, selecting<T, is_below_the_axis>, pageable_rows);
    expect_sorted(is_small, selecting<T, is_small>, all_on_device);
}

// The second look at the eigenvalues finds the chosen ones last. LAPACK's complex routine takes none.
TEST_F(NonsymmetricSorting, AChoiceThatChangesGivesNPlusTwo) {
    constexpr Index n = 20;
    static Index questions = 0;
    questions = 0;
    const Select<double> fickle = [](const double* real, const double* /*imaginary*/) -> std::int32_t {
        return (*real < 0) == (questions++ < n) ? 1 : 0;
    };
    EXPECT_EQ(gees(true, generate<double>(n, n, {.hermitian = true}), pageable, fickle).info, n + 2);
}

using NonsymmetricMemory = Suite;

// The cap counts A and the vectors. A call takes its memory before it looks at A, so a NaN spares the simulator the
// work.
TEST_F(NonsymmetricMemory, FourMatricesSufficeWithOneSetOfVectors) {
    for (const Index n : {1024, 1201, 2048, 4096}) {
        auto a = generate<double>(n, n);
        if (on_simulator()) a(0, 0) = Limits<double>::quiet_NaN();
        const auto matrix_bytes = static_cast<double>(array_bytes(n, n, sizeof(double)));
        const auto expect_within_cap = [&](const auto& x) {
            EXPECT_TRUE(returned(x.info, on_simulator() ? static_cast<int>(n) : 0));
            EXPECT_LE(tandem_last_statistic("device_bytes") / matrix_bytes, 4) << n;
            EXPECT_GE(tandem_last_statistic("device_bytes") / matrix_bytes, 2) << n;
        };
        expect_within_cap(geev(right_vectors, a, pageable));
        expect_within_cap(gees(true, a, n < 4096 ? pageable : pageable_rows));  // which adds the copies' tiles
    }
}

}  // namespace
}  // namespace tandem::suites
