// The bidiagonal solvers: divide and conquer against the host's bdsdc, and bisection against extended precision.
#include <array>
#include <cfloat>
#include <numeric>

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
    return all;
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

// Tests every `step`-th value, down to where it underflows, or where its ratio to the largest does in double precision.
template <typename R>
void expect_own_digits(const Bidiagonal<R>& b, const std::vector<R>& values, double ulps, Index step = 1) {
    ASSERT_TRUE(std::ranges::is_sorted(values, std::greater()));
    ASSERT_FALSE(std::signbit(values.back()));
    const long double floor = std::numeric_limits<R>::denorm_min() + 16.0L * DBL_MIN * values.front();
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
    return rig.download(BidiagonalBisection<R>(rig.context, b.order()).solve(rig.upload(b.d), rig.upload(b.e)));
}

// With ties, zeros, both signs and a wide range.
template <typename R>
Bidiagonal<R> diagonal_matrix(Index n) {
    const support::Random random(1);
    return by_row<R>("diagonal", n, [&](Index i) {
        const auto kind = static_cast<Index>(random.bits(i) % 7);
        return std::array{kind * random.sign(i, 1) * std::pow(std::numeric_limits<R>::min(), (kind - 1) / 5.0), 0.0};
    });
}

TANDEM_STAGE_SUITE(SingularValueBisection, Reals);

// The bracket leaves 2 ulps. The count changes each entry by under an ulp, and those changes add up at random.
template <typename R>
void check_bisection(Index n, Index step) {
    for (const Bidiagonal<R>& b : families<R>(n)) {
        SCOPED_TRACE(testing::Message() << b.family << ", n = " << n);
        expect_own_digits(b, bisect(b), 2 + std::sqrt(n), step);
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

TYPED_TEST(SingularValueBisection, SortsADiagonalMatrixExactly) {
    for (const Index n : {1, 50}) {
        const Bidiagonal<TypeParam> b = diagonal_matrix<TypeParam>(n);
        std::vector<TypeParam> sizes;
        for (const TypeParam x : b.d) sizes.push_back(std::abs(x));
        std::ranges::sort(sizes, std::greater());
        EXPECT_EQ(bisect(b), sizes);
    }
}

}  // namespace
}  // namespace tandem::stages
