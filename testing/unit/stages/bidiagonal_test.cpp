// The bidiagonal solvers: divide and conquer against the host's bdsdc, and bisection against extended precision.
#include <array>
#include <cfloat>
#include <numeric>
#include <set>

#include "drivers/common/scaling.hpp"
#include "drivers/svd/bdsdc.hpp"
#include "drivers/svd/bisection.hpp"
#include "rig.hpp"
#include "support/checks.hpp"
#include "support/lapack.hpp"
#include "support/random.hpp"
#include "support/tridiagonal.hpp"

namespace tandem::stages {
namespace {

template <typename R>
constexpr double ulp = std::numeric_limits<R>::epsilon();

template <typename R>
struct Bidiagonal {
    std::string_view family;
    std::vector<R> d;
    std::vector<R> e;

    Index order() const { return std::ssize(d); }
};

// `row` gives a diagonal entry and the one beside it.
template <typename R>
Bidiagonal<R> by_row(std::string_view family, Index n, auto row) {
    Bidiagonal<R> b{family, {}, {}};
    for (Index i = 0; i < n; ++i) {
        const std::array<double, 2> entries = row(i);
        b.d.push_back(static_cast<R>(entries[0]));
        if (i + 1 < n) b.e.push_back(static_cast<R>(entries[1]));
    }
    return b;
}

// Nearly what the reduction of a dense random matrix gives.
template <typename R>
Bidiagonal<R> dense_like(Index n) {
    const support::Random random(1);
    return by_row<R>("dense_like", n, [&](Index i) {
        const double length = std::sqrt(n - i);
        return std::array{length + random.centred(i), (length + random.centred(i, 1)) * random.sign(i, 2)};
    });
}

// The entries of the hard tridiagonal matrices, and some that are hard only here.
template <typename R>
std::vector<Bidiagonal<R>> families(Index n, std::uint64_t seed = 1) {
    std::vector<Bidiagonal<R>> all{dense_like<R>(n)};
    for (const std::string_view family : support::tridiagonal_families()) {
        const support::Tridiagonal<R> t = support::generate_tridiagonal<R>(family, n, seed);
        all.push_back({family, t.d, t.e});
    }
    const support::Random random(seed);
    const auto add = [&](std::string_view family, auto d, auto e) {
        all.push_back(by_row<R>(family, n, [&](Index i) { return std::array<double, 2>{d(i), e(i)}; }));
    };
    const auto constant = [](double x) { return [x](Index) { return x; }; };
    const auto ulps = [&](int j, double base) {
        return [&, j, base](Index i) { return base + std::floor(30 * random.uniform(i, j)) * ulp<R>; };
    };
    const auto holed = [&](int j, double share) {
        return [&, j, share](Index i) { return random.uniform(i, j) < share ? 0 : random.centred(i, j + 2); };
    };
    const auto wild = [&](int j) {  // as in LAPACK's own tests
        return [&, j](Index i) { return random.sign(i, j) * std::pow(ulp<R>, 2 * random.centred(i, j + 2)); };
    };
    const auto copies = [&](int j, double glue) {
        return [&, j, glue](Index i) { return j == 1 && i % 6 == 5 ? glue : random.centred(i % 6, j); };
    };
    add("ones", constant(1), constant(1));
    add("one_tiny_value", constant(0.5), constant(1));
    add("ulps_apart", ulps(0, 1), ulps(1, 0));
    add("some_zeros_on_diagonal", holed(0, 0.1), holed(1, 0));
    add("half_zeros", holed(0, 0.5), holed(1, 0.5));
    add("wild", wild(0), wild(1));
    add("glued_copies", copies(0, 0), copies(1, 100 * ulp<R>));
    add("nearly_singular_pieces", constant(std::sqrt(ulp<R>)), holed(1, 0));
    for (const int exponent : {safe_for_products<R>.least, safe_for_products<R>.most}) {
        const auto scaled = [&](int j) {
            return [&, j](Index i) { return std::ldexp(1 + random.uniform(i, j), exponent); };
        };
        add(exponent < 0 ? "least_norm" : "largest_norm", scaled(0), scaled(1));
    }
    return all;
}

template <typename R>
std::vector<Bidiagonal<R>> named(Index n, const std::set<std::string_view>& names) {
    std::vector<Bidiagonal<R>> some = families<R>(n);
    std::erase_if(some, [&](const Bidiagonal<R>& b) { return !names.contains(b.family); });
    EXPECT_EQ(some.size(), names.size());
    return some;
}

// The singular values below x, from the Golub-Kahan form in extended precision.
template <typename R>
Index count_below(const Bidiagonal<R>& b, long double x) {
    Index count = 0;
    long double pivot = -x;
    for (Index i = 0; i + 1 < 2 * b.order(); ++i) {
        const long double entry = i % 2 == 0 ? b.d[i / 2] : b.e[i / 2];
        pivot = -x - entry * entry / pivot;
        if (pivot == 0) pivot = 1e-2000L;
        count += pivot < 0;
    }
    return count + 1 - b.order();
}

// Tests every `step`-th value, down to where it underflows, or is only `range` times the largest.
template <typename R>
void expect_own_digits(const Bidiagonal<R>& b, const std::vector<R>& values, double ulps, long double range,
                       Index step = 1) {
    ASSERT_TRUE(std::ranges::is_sorted(values, std::greater()));
    ASSERT_FALSE(std::signbit(values.back()));
    const long double floor = std::numeric_limits<R>::denorm_min() * ulps + ulps * ulp<R> * range * values.front();
    for (Index j = b.order() - 1; j >= 0; j -= step) {
        const long double slack = ulps * ulp<R> * static_cast<long double>(values[j]) + floor;
        const Index smaller = b.order() - 1 - j;
        ASSERT_TRUE(values[j] <= slack || count_below(b, values[j] - slack) <= smaller) << j << ": " << values[j];
        ASSERT_GT(count_below(b, values[j] + slack), smaller) << j << ": " << values[j];
    }
}

template <typename R>
std::vector<R> bisect(const Bidiagonal<R>& b) {
    Rig rig;
    const BidiagonalBisection<R> bisection(rig.context, b.order());
    return rig.download(bisection.solve(rig.context.urgent, rig.upload(b.d), rig.upload(b.e)));
}

// With ties, zeros, both signs and a wide range.
template <typename R>
Bidiagonal<R> diagonal_matrix(Index n) {
    const support::Random random(1);
    return by_row<R>("diagonal", n, [&](Index i) {
        const auto kind = static_cast<int>(random.bits(i) % 7);
        return std::array{kind * random.sign(i, 1) * std::pow(std::numeric_limits<R>::min(), (kind - 1) / 5.0), 0.0};
    });
}

template <typename R>
struct Svd {
    std::vector<R> values;
    Dense<R> u;
    Dense<R> v;
};

template <typename R>
svd::BdsdcPlan plan_for(Index n, std::optional<Index> block_size = {}) {
    return svd::bdsdc_plan(machine_under(with_gpu_panels(block_size), precision_of<R>), n);
}

// The solver with its matrices, which start out full of NaN. U's padding makes its alignment differ from V's.
template <typename R>
struct Solver {
    Solver(Index n, std::optional<Index> block_size, Index padding = 0)
        : u(rig.spoiled<R>(n, padding)),
          v(rig.spoiled<R>(n, 0)),
          bdsdc(rig.context, plan_for<R>(n, block_size), u, v, rig.spoiled<R>(n, padding)) {}

    Svd<R> solve(const Bidiagonal<R>& b) {
        const DeviceVector<const R> values = bdsdc.solve(rig.upload(b.d), rig.upload(b.e));
        bdsdc.vectors();
        return {rig.download(values), rig.download(u), rig.download(v)};
    }

    Rig rig;
    DeviceMatrix<R> u;
    DeviceMatrix<R> v;
    Bdsdc<R> bdsdc;
};

template <typename R>
Svd<R> on_host(Bidiagonal<R> b) {
    const auto n = static_cast<lapack_int>(b.order());
    Dense<R> u(n, n);
    Dense<R> v(n, n, {Layout::row_major});
    b.e.push_back(0);
    const auto bdsdc = support::pick<R>(LAPACKE_sbdsdc, LAPACKE_dbdsdc, nullptr, nullptr);
    EXPECT_EQ(bdsdc(LAPACK_COL_MAJOR, 'U', 'I', n, b.d.data(), b.e.data(), u.data(), n, v.data(), n, nullptr, nullptr),
              0);
    return {b.d, u, v};
}

// Of an n x n matrix. NaN counts as infinity.
long double one_norm(Index n, auto entry) {
    long double norm = 0;
    for (Index j = 0; j < n; ++j) {
        long double sum = 0;
        for (Index i = 0; i < n; ++i) sum += std::abs(entry(i, j));
        norm = std::isnan(sum) ? HUGE_VALL : std::max(norm, sum);
    }
    return norm;
}

// |I - Q^T Q| / (n ulp). A small Q needs extended precision, or the check's own rounding would be much of the result.
// A larger one is checked as the zero matrix's eigenvectors.
template <typename R>
double orthogonality_ratio(const Dense<R>& q) {
    const Index n = q.rows();
    if (n > 16) {
        Dense<R> zero(n, n);
        zero.fill(0);
        return support::eigen_ratios(zero, Part::lower, q, std::vector<R>(n)).orthogonality;
    }
    return static_cast<double>(one_norm(n,
                                        [&](Index i, Index j) {
                                            long double sum = i == j ? -1 : 0;
                                            for (Index k = 0; k < n; ++k) sum += 1.0L * q(k, i) * q(k, j);
                                            return sum;
                                        }) /
                               n / ulp<R>);
}

// |B V - U S| / (n |B| ulp) in the 1-norm, and the worse of the orthogonalities.
template <typename R>
support::FactorRatios ratios(const Bidiagonal<R>& b, const Svd<R>& svd) {
    const Index n = b.order();
    long double norm = std::numeric_limits<R>::min();
    for (Index j = 0; j < n; ++j)
        norm = std::max<long double>(norm, std::abs(b.d[j]) + (j > 0 ? std::abs(b.e[j - 1]) : 0));
    const long double residual = one_norm(n, [&](Index i, Index j) {
        const long double beside = i + 1 < n ? 1.0L * b.e[i] * svd.v(i + 1, j) : 0;
        return 1.0L * b.d[i] * svd.v(i, j) + beside - 1.0L * svd.u(i, j) * svd.values[j];
    });
    return {static_cast<double>(residual / norm / n / ulp<R>),
            std::max(orthogonality_ratio(svd.u), orthogonality_ratio(svd.v))};
}

template <typename R>
void expect_as_accurate_as_lapack(const Bidiagonal<R>& b, const Svd<R>& found) {
    EXPECT_TRUE(std::ranges::is_sorted(found.values, std::greater()));
    EXPECT_FALSE(std::signbit(found.values.back()));
    const support::FactorRatios ours = ratios(b, found);
    if (ours.worst() < 1) return;
    const support::FactorRatios theirs = ratios(b, on_host(b));
    EXPECT_LT(ours.worst(), support::ratio_limit);
    EXPECT_LT(ours.residual, std::max(4 * theirs.residual, 1.0));
    EXPECT_LT(ours.orthogonality, std::max(4 * theirs.orthogonality, 1.0));
}

template <typename R>
void check_families(Index n, std::optional<Index> block_size, Index padding = 0) {
    Solver<R> solver(n, block_size, padding);
    for (const Bidiagonal<R>& b : families<R>(n)) {
        SCOPED_TRACE(testing::Message() << b.family << ", n = " << n << ", block size " << block_size.value_or(0));
        expect_as_accurate_as_lapack(b, solver.solve(b));
    }
}

TANDEM_STAGE_SUITE(BidiagonalDivideAndConquer, Reals);

TYPED_TEST(BidiagonalDivideAndConquer, SolvesEveryFamilyWithSmallLeaves) {
    for (const Index block_size : {1, 4}) {
        for (const Index n : {1, 2, 3, 4, 5, 8, 9, 20, 33}) check_families<TypeParam>(n, block_size);
    }
}

TYPED_TEST(BidiagonalDivideAndConquer, SolvesEveryFamilyAroundTheDefaultLeavesAndLevels) {
    constexpr Index leaf = tuning::tridiagonal_piece;
    for (const Index edge : {leaf, 2 * leaf, 3 * leaf, 4 * leaf, 8 * leaf, 32 * leaf}) {
        for (const Index n : {edge - 1, edge, edge + 1}) check_families<TypeParam>(n, {});
    }
}

TYPED_TEST(BidiagonalDivideAndConquer, TakesAnyLeadingDimension) {
    for (const Index padding : {0, 1, 2}) check_families<TypeParam>(70, 3, padding);
}

TYPED_TEST(BidiagonalDivideAndConquer, IsAsAccurateAsLapackWhenLarge) {
    check_families<TypeParam>(1025, {});
    constexpr Index n = 4 * tuning::counted_piece + 4;
    Solver<TypeParam> solver(n, {}, 1);
    for (const auto& b : named<TypeParam>(n, {"dense_like", "ones", "glued_copies", "some_zeros_on_diagonal"})) {
        SCOPED_TRACE(b.family);
        expect_as_accurate_as_lapack(b, solver.solve(b));
    }
}

// To what an ulp's change in each of the 2 n entries could do, within the range of a merge's squares.
TYPED_TEST(BidiagonalDivideAndConquer, KeepsTheDigitsOfSmallValues) {
    constexpr Index n = 50;
    Solver<TypeParam> solver(n, {});
    for (const auto& b : families<TypeParam>(n)) {
        SCOPED_TRACE(b.family);
        expect_own_digits(b, solver.solve(b).values, 2 * n, std::sqrt(tridiagonal::merge_range<TypeParam>));
    }
}

TYPED_TEST(BidiagonalDivideAndConquer, PermutesADiagonalMatrixAndKeepsTheOrderOfTies) {
    using R = TypeParam;
    for (const Index n : {1, 4, 37, 64}) {
        const auto identity = by_row<R>("identity", n, [](Index) { return std::array{1.0, 0.0}; });
        for (const Bidiagonal<R>& b : {identity, diagonal_matrix<R>(n)}) {
            std::vector<Index> order(n);
            std::iota(order.begin(), order.end(), 0);
            std::ranges::stable_sort(order, std::greater(), [&](Index i) { return std::abs(b.d[i]); });
            const Svd<R> found = Solver<R>(n, {}).solve(b);
            for (Index j = 0; j < n; ++j) {
                const Index row = order[j];
                ASSERT_EQ(found.u(row, j) * found.values[j] * found.v(row, j), b.d[row]);
                if (b.d[row] > 0) {
                    ASSERT_EQ(found.v(row, j), 1);
                }
                for (Index i = 0; i < n; ++i) {
                    ASSERT_EQ(std::abs(found.u(i, j)), i == row ? 1 : 0);
                    ASSERT_EQ(std::abs(found.v(i, j)), i == row ? 1 : 0);
                }
            }
        }
    }
}

template <typename R>
void expect_same_bits_on_repeat(Index n, std::optional<Index> block_size) {
    Solver<R> solver(n, block_size);
    for (const Bidiagonal<R>& b : named<R>(n, {"dense_like", "glued_copies"})) {
        const Svd<R> first = Solver<R>(n, block_size).solve(b);
        const Svd<R> second = solver.solve(b);
        EXPECT_EQ(first.values, second.values);
        EXPECT_TRUE(same_bits(first.u, second.u) && same_bits(first.v, second.v));
    }
}

TYPED_TEST(BidiagonalDivideAndConquer, RepeatsItsBits) { expect_same_bits_on_repeat<TypeParam>(100, 8); }

TYPED_TEST(BidiagonalDivideAndConquer, RepeatsItsBitsWhenLarge) { expect_same_bits_on_repeat<TypeParam>(2500, {}); }

TYPED_TEST(BidiagonalDivideAndConquer, TakesAQuarterOfAMatrixBesideTheThreeThatItIsLent) {
    constexpr Index n = 4096;
    Rig rig;
    const DeviceMatrix<TypeParam> unused{nullptr, n, n, n};
    const Bdsdc<TypeParam> bdsdc(rig.context, plan_for<TypeParam>(n), unused, unused, unused);
    EXPECT_LE(rig.context.workspace.device_bytes(), (n * n / 4 + 64 * n) * sizeof(TypeParam));
}

TANDEM_STAGE_SUITE(SingularValueBisection, Reals);

// The bracket leaves 2 ulps. The count changes each entry by under an ulp, and those changes add up at random.
template <typename R>
void check_bisection(Index n, Index step) {
    for (const Bidiagonal<R>& b : families<R>(n)) {
        SCOPED_TRACE(testing::Message() << b.family << ", n = " << n);
        expect_own_digits(b, bisect(b), 2 + std::sqrt(n), 16 * DBL_MIN / ulp<R>, step);
    }
}

TYPED_TEST(SingularValueBisection, FindsEachValueToItsOwnSize) {
    for (const Index n : {1, 2, 3, 4, 5, 41, 100}) check_bisection<TypeParam>(n, 1);
}

TYPED_TEST(SingularValueBisection, FindsEachValueToItsOwnSizeWhenLarge) {
    for (const Index n : {511, 513, 4100}) check_bisection<TypeParam>(n, n / 20);
}

// An unreduced block has one zero value if it has any zero on its diagonal.
TYPED_TEST(SingularValueBisection, GivesExactZeros) {
    Bidiagonal<TypeParam> b = dense_like<TypeParam>(40);
    b.e[9] = b.e[19] = b.e[29] = 0;
    b.d[0] = b.d[13] = b.d[16] = b.d[39] = 0;
    EXPECT_EQ(std::ranges::count(bisect(b), 0), 3);
}

// As the rounding errors of a matrix of ones do.
TYPED_TEST(SingularValueBisection, KeepsTheDigitsOfEntriesThatFallThroughUnderflow) {
    using R = TypeParam;
    constexpr Index n = 120;
    constexpr int fall = (std::numeric_limits<R>::digits - std::numeric_limits<R>::min_exponent) / 100 + 1;
    Bidiagonal<R> b = dense_like<R>(n);
    for (int i = 0; i < n; ++i) b.d[i] = std::ldexp(b.d[i], -fall * i);
    for (int i = 0; i < n - 1; ++i) b.e[i] = std::ldexp(b.e[i], -fall * i);
    const std::vector<R> values = bisect(b);
    EXPECT_TRUE(std::ranges::is_sorted(values, std::greater()));
    expect_own_digits(b, values, 2 + std::sqrt(n), 16 * std::numeric_limits<R>::min() / ulp<R>, 1);
}

// On both sides of the two sizes at which the count changes its ways. Small entries in a row shrink it the fastest.
TYPED_TEST(SingularValueBisection, KeepsTheDigitsBehindAStepOfAnyHeight) {
    using R = TypeParam;
    constexpr Index n = 60;
    for (const int step : {45, 54, 58, 80, 92, 96, 99, 104}) {
        SCOPED_TRACE(step);
        Bidiagonal<R> b = dense_like<R>(n);
        for (Index i = n / 3; i < n; ++i) b.d[i] = std::ldexp(b.d[i], -step);
        for (Index i = n / 3; i < n - 1; ++i) b.e[i] = std::ldexp(b.e[i], -step);
        const std::vector<R> values = bisect(b);
        EXPECT_TRUE(std::ranges::is_sorted(values, std::greater()));
        expect_own_digits(b, values, 2 + std::sqrt(n), 16 * std::numeric_limits<R>::min() / ulp<R>, 1);
    }
}

TYPED_TEST(SingularValueBisection, SortsADiagonalMatrixExactly) {
    for (const Index n : {1, 50}) {
        const Bidiagonal<TypeParam> b = diagonal_matrix<TypeParam>(n);
        std::vector<TypeParam> sizes = b.d;
        for (TypeParam& x : sizes) x = std::abs(x);
        std::ranges::sort(sizes, std::greater());
        EXPECT_EQ(bisect(b), sizes);
    }
}

}  // namespace
}  // namespace tandem::stages
