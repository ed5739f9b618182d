// geev and gees on matrices that are known to give trouble.
#include <cmath>
#include <numbers>

#include "nonsymmetric_judge.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(HardNonsymmetric);

using Complex = std::complex<double>;

template <Scalar T>
Dense<T> matrix_of(Index n, const std::function<double(Index, Index)>& entry) {
    Dense<T> a(n, n);
    for_each_element(a, [&](T& target, Index i, Index j) { target = static_cast<Real<T>>(entry(i, j)); });
    return a;
}

// For eigenvalues that are well conditioned.
template <Scalar T>
Verdict matches(const Spectrum<T>& spectrum, const std::vector<Complex>& expected) {
    const double rounding = static_cast<double>(expected.size()) * Limits<T>::epsilon();
    return below_limit("distance of the values", matching_distance(spectrum.values(), expected) / rounding);
}

Complex root_of_unity(Index k, Index n) {
    return std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(n));
}

// A matrix that was found at a small order runs at that order too.
void for_own_and_each_order(Index own, const std::function<void(Index, const Place&)>& body) {
    if (!requested_order) body(own, pageable);
    for_each_order(body);
}

template <Scalar T>
void expect_kinds_solved(std::initializer_list<const char*> kinds) {
    Judge<T> judge;
    for (const char* kind : kinds) {
        SCOPED_TRACE(kind);
        for_each_order([&](Index n, const Place& place) { judge.both(generate<T>(n, n, {kind}), place); });
    }
}

TYPED_TEST(HardNonsymmetric, ARandomMatrixHasTheSameBitsWhateverIsWanted) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        const auto a = generate<T>(n, n);
        const Eigensystem<T> whole = judge.vectors(both_sides, a, place);
        for (const Sides sides : {no_vectors, left_vectors, right_vectors}) {
            const Eigensystem<T> x = geev(sides, a, place);
            EXPECT_TRUE(same_bits(column_of(x.spectrum.stored), column_of(whole.spectrum.stored)));
            EXPECT_TRUE(!sides.left || same_bits(x.left, whole.left));
            EXPECT_TRUE(!sides.right || same_bits(x.right, whole.right));
        }
    });
}

TYPED_TEST(HardNonsymmetric, ASortedSchurFormHasTheSameBitsOnEveryRun) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        const auto a = generate<T>(n, n, {"randn"});
        const Schur<T> first = judge.schur_form(a, place, selecting<T, is_stable>);
        const Schur<T> second = gees(true, a, place, selecting<T, is_stable>);
        EXPECT_TRUE(same_bits(first.t, second.t) && same_bits(first.z, second.z));
    });
}

// The usual shifts are all zero, and a sweep with those changes nothing.
TYPED_TEST(HardNonsymmetric, ACyclicShiftConverges) {
    using T = TypeParam;
    Judge<T> judge;
    for_own_and_each_order(4, [&](Index n, const Place& place) {
        const auto a = matrix_of<T>(n, [=](Index i, Index j) { return i == (j + 1) % n ? 1 : 0; });
        std::vector<Complex> roots(n);
        for (Index k = 0; k < n; ++k) roots[k] = root_of_unity(k, n);
        EXPECT_TRUE(matches(judge.both(a, place).spectrum, roots));
    });
}

// With m blocks, the characteristic polynomial is (w^2 - 1)^m - coupling^m.
TYPED_TEST(HardNonsymmetric, ARingOfSwapsConverges) {
    using T = TypeParam;
    constexpr double coupling = 1e-6;
    Judge<T> judge;
    for_own_and_each_order(6, [&](Index order, const Place& place) {
        const Index m = order / 2;
        const auto a = matrix_of<T>(2 * m, [=](Index i, Index j) {
            return (i ^ 1) == j ? 1 : i == (j + 1) % (2 * m) ? coupling : 0;
        });
        std::vector<Complex> roots;
        for (Index k = 0; k < m; ++k) {
            for (const double sign : {-1, 1}) roots.push_back(sign * std::sqrt(1.0 + coupling * root_of_unity(k, m)));
        }
        EXPECT_TRUE(matches(judge.both(a, place).spectrum, roots));
    });
}

// Each of the six entries is off in each direction: first alone, and then in the blocks of a larger matrix.
TYPED_TEST(HardNonsymmetric, ANearlySkewTridiagonalConverges) {
    using T = TypeParam;
    using R = Real<T>;
    constexpr std::array entries{0.5, 0.006, 0.008};
    constexpr Index variants = 12;
    const double sum = entries[0] * entries[0] + entries[1] * entries[1] + entries[2] * entries[2];
    const double product = entries[0] * entries[2];
    const double large = std::sqrt((sum + std::sqrt(sum * sum - 4 * product * product)) / 2);
    ASSERT_NEAR(large, 0.50003601, 1e-8);
    ASSERT_NEAR(product / large, 0.00799942, 1e-8);

    Judge<T> judge;
    const auto expect_solved = [&](Index blocks, Index first_variant, const Place& place) {
        auto a = generate<T>(4 * blocks, 4 * blocks, {"zero"});
        std::vector<Complex> roots;
        for (Index block = 0; block < blocks; ++block) {
            const Index variant = (first_variant + block) % variants;
            for (Index k = 0; k < 6; ++k) {
                auto entry = static_cast<R>(entries.at(k / 2));
                if (k == variant / 2) entry = std::nextafter(entry, static_cast<R>(variant % 2));
                a(4 * block + k / 2 + k % 2, 4 * block + k / 2 + 1 - k % 2) = k % 2 == 0 ? entry : -entry;
            }
            for (const double root : {large, -large, product / large, -product / large}) roots.emplace_back(0, root);
        }
        EXPECT_TRUE(matches(judge.both(a, place).spectrum, roots));
    };
    for (Index variant = 0; variant < variants && !requested_order; ++variant) expect_solved(1, variant, pageable);
    for_each_order([&](Index n, const Place& place) { expect_solved(n / 4, 0, place); });
}

// Balancing that ignored the diagonal would spread the corner along the ring, and ruin the vectors.
TYPED_TEST(HardNonsymmetric, ATinyCornerDoesNotMisleadBalancing) {
    using T = TypeParam;
    Judge<T> judge;
    for_own_and_each_order(5, [&](Index n, const Place& place) {
        for (const Index band : {Index{1}, n}) {
            auto a = matrix_of<T>(n, [=](Index i, Index j) { return i == j ? i + 1 : i < j && j <= i + band ? 1 : 0; });
            a(n - 1, 0) = static_cast<Real<T>>(1e-40);
            judge.vectors(both_sides, a, place);
        }
    });
}

TYPED_TEST(HardNonsymmetric, JordanBlocksHaveFiniteVectors) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        for (const Index offset : {1, -1}) {
            const double value = offset > 0 ? 2 : 0;
            const auto a = matrix_of<T>(n, [=](Index i, Index j) { return i == j ? value : j == i + offset ? 1 : 0; });
            EXPECT_EQ(judge.both(a, place).spectrum.values(), std::vector<Complex>(n, value));
        }
    });
}

// Each row of a substitution multiplies a vector by about 1 / eps. The second matrix has 2 x 2 blocks on its diagonal.
TYPED_TEST(HardNonsymmetric, VectorsThatWouldOverflowAreScaled) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        auto a = matrix_of<T>(n, [](Index i, Index j) {
            return i == j ? 1 + static_cast<double>(i) * Limits<T>::epsilon() : i < j ? -1 : 0;
        });
        judge.vectors(both_sides, a, place);
        for (Index i = 1; i < n; i += 2) a(i, i - 1) = 1, a(i, i) = a(i - 1, i - 1);
        judge.vectors(both_sides, a, place);
    });
}

TYPED_TEST(HardNonsymmetric, ATriangularMatrixIsItsOwnSchurForm) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        auto a = generate<T>(n, n);
        for_each_element(a, [](T& entry, Index i, Index j) { entry = i > j ? 0 : entry; });
        const Schur<T> schur = judge.schur_form(a, place);
        EXPECT_EQ(relative_difference(schur.t, a) + relative_difference(schur.z, generate<T>(n, n, {"identity"})), 0);
        EXPECT_EQ(judge.vectors(both_sides, a, place).spectrum.stored, schur.spectrum.stored);
        judge.both(adjoint_of(a), place);
    });
}

TYPED_TEST(HardNonsymmetric, TheIdentityAndZeroHaveTheIdentity) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        const auto identity = generate<T>(n, n, {"identity"});
        for (const Real<T> value : {1.0F, 0.0F}) {
            const Eigensystem<T> x = judge.both(times(identity, value), place);
            EXPECT_EQ(x.spectrum.values(), std::vector<Complex>(n, value));
            EXPECT_EQ(relative_difference(x.left, identity) + relative_difference(x.right, identity), 0);
        }
    });
}

// All but one eigenvalue come from rounding errors that are alike in every row, so the errors in Z add up. A narrow
// window sweeps such a matrix where the host has nothing left to do, so only the default one is held to 4 times the
// host's ratios.
TYPED_TEST(HardNonsymmetric, AMatrixOfOnes) {
    Judge<TypeParam> judge;
    for_each_order([&](Index n, const Place& place) {
        const auto a = generate<TypeParam>(n, n, {"ones"});
        EXPECT_TRUE(triangularizes(gees(true, a, place), a));
        const Setting block("TANDEM_BLOCK_SIZE", "auto");
        judge.both(a, place);
    });
}

// Residuals cannot tell whether the vectors span the space. These matrices have an orthonormal basis of them.
// Ours must have a condition number under n, or else under that of the host's.
template <Scalar T>
void expect_independent_vectors(const std::function<double(Index i, Index j, Index n)>& entry_at) {
    const Index n = requested_order.value_or(200);
    Dense<T> a(n, n);
    for_each_element(a, [&](T& entry, Index i, Index j) { entry = static_cast<Real<T>>(entry_at(i, j, n)); });
    const Eigensystem<T> x = geev(both_sides, a, pageable);
    EXPECT_TRUE(diagonalizes(x, a));
    const auto condition = [](const Eigensystem<T>& of) {
        const auto left = svd({'N'}, of.left, pageable).values;
        const auto right = svd({'N'}, of.right, pageable).values;
        return std::max(left.front() / left.back(), right.front() / right.back());
    };
    if (const double ours = condition(x); ours > static_cast<double>(n)) {
        EXPECT_LE(ours, condition(geev(both_sides, a, host_path)));
    }
}

// The sine transform is its own inverse, so half of its eigenvalues are 1 and half -1.
TYPED_TEST(HardNonsymmetric, RepeatedEigenvaluesHaveIndependentVectors) {
    expect_independent_vectors<TypeParam>([](Index i, Index j, Index n) {
        const double sine = root_of_unity((i + 1) * (j + 1) % (2 * n + 2), 2 * n + 2).imag();
        return std::sqrt(2 / static_cast<double>(n + 1)) * sine;
    });
}

// Four groups of equal rows, whose rounding errors are equal too, so the computed zeros fall far below eps.
TYPED_TEST(HardNonsymmetric, ARepeatedZeroHasIndependentVectors) {
    expect_independent_vectors<TypeParam>([](Index i, Index j, Index n) {
        const Index distance = std::abs(4 * i / n - 4 * j / n);
        return 1 / static_cast<double>(1 + distance);
    });
}

// The block lies within the rounding of the first row and the last column, so no row or column is small. Its part of
// its vectors is still the block's own.
TYPED_TEST(HardNonsymmetric, ATinyBlockIsNotTakenForRounding) {
    using T = TypeParam;
    constexpr Index n = 12;
    constexpr Real<T> tiny = Limits<T>::epsilon() / 1024;
    const Dense<T> block = generate<T>(n, n);
    Dense<T> a = generate<T>(n + 2, n + 2, {"zero"});
    for_each_element(a, [&](T& entry, Index i, Index j) {
        if (i == 0 || j == n + 1) entry = i == 0 && j == 0 ? 2 : 1;
        if (i > 0 && i <= n && j > 0 && j <= n) entry = tiny * block(i - 1, j - 1);
    });
    const Eigensystem<T> x = geev(right_vectors, a, pageable);

    // Balancing isolates the first eigenvalue and the last.
    Spectrum<T> spectrum = Spectrum<T>::of_order(n);
    for (Index k = 0; k < std::ssize(spectrum.stored); ++k)
        spectrum.stored[k] = x.spectrum.stored[k / n * (n + 2) + k % n + 1] / tiny;
    Dense<T> vectors(n, n);
    for_each_element(vectors, [&](T& entry, Index i, Index j) { entry = x.right(i + 1, j + 1); });
    EXPECT_TRUE(below_limit("residual", eigenvector_ratio(Side::right, block, spectrum, vectors)));
}

TYPED_TEST(HardNonsymmetric, ALowRankMatrix) { expect_kinds_solved<TypeParam>({"low_rank"}); }

TYPED_TEST(HardNonsymmetric, GradedRowsAndColumns) { expect_kinds_solved<TypeParam>({"graded", "graded_rows"}); }

TYPED_TEST(HardNonsymmetric, AReducibleMatrix) {
    Judge<TypeParam> judge;
    for_each_order([&](Index n, const Place& place) { judge.both(reducible_and_unbalanced<TypeParam>(n), place); });
}

// Without balancing, the errors in D^-1 A D's values would be 1 / eps times larger.
TYPED_TEST(HardNonsymmetric, BadScalingCostsTheValuesNothing) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        auto a = generate<T>(n, n, {.hermitian = true});
        const std::vector<Real<T>> values = syevd('N', 'L', a, place).values;
        const auto exponent = [](Index i) { return static_cast<int>(i * 7 % Limits<T>::digits); };
        for_each_element(
            a, [&](T& entry, Index i, Index j) { entry *= std::ldexp(Real<T>{1}, exponent(i) - exponent(j)); });
        EXPECT_TRUE(matches(judge.vectors(both_sides, a, place).spectrum, {values.begin(), values.end()}));
    });
}

using SparseNonsymmetric = Suite;

// The generators of M/M/infinity queues. Their eigenvalues are so ill-conditioned that only the matrix's zeros save
// any digits. How many is chance in each, so the mean is what counts.
TEST_F(SparseNonsymmetric, AQueuesGeneratorKeepsAboutAsManyDigitsAsOnTheHost) {
    constexpr Index n = 100;
    double lost_digits = 0;
    double count = 0;
    for (double arrivals = 10; arrivals <= n; arrivals += 10) {
        auto generator = generate<double>(n, n, {"zero"});
        Dense<double> symmetric = generator;
        for (Index k = 1; k < n; ++k) {
            const auto departures = static_cast<double>(k);
            generator(k - 1, k - 1) -= generator(k - 1, k) = arrivals;
            generator(k, k) -= generator(k, k - 1) = departures;
            symmetric(k, k - 1) = std::sqrt(arrivals * departures);
        }
        for (Index k = 0; k < n; ++k) symmetric(k, k) = generator(k, k);
        const std::vector<double> exact = syevd('N', 'L', symmetric, host_path).values;
        const auto digits_of = [&](const Dense<double>& a, const Place& place) {
            const std::vector<Complex> found = geev(no_vectors, a, place).spectrum.values();
            double digits = 0;
            for (const double value : exact) {
                const auto error = [=](Complex near) { return std::abs(near - value); };
                digits -= std::log10(error(std::ranges::min(found, {}, error)) + Limits<double>::epsilon()) / n;
            }
            return digits;
        };
        for (const Dense<double>& a : {generator, adjoint_of(generator)}) {
            lost_digits += digits_of(a, host_path) - digits_of(a, pageable);
            ++count;
        }
    }
    EXPECT_LE(lost_digits / count, std::log10(4));
}

TYPED_TEST(HardNonsymmetric, EntriesNearOverflow) {
    using T = TypeParam;
    Judge<T> judge;
    for_each_order([&](Index n, const Place& place) {
        judge.both(times(generate<T>(n, n), Limits<T>::max() / (4 * std::sqrt(static_cast<Real<T>>(n)))), place);
    });
}

TYPED_TEST(HardNonsymmetric, EntriesNearUnderflow) {
    using T = TypeParam;
    Judge<T> judge;
    for (const Real<T> scale : {Limits<T>::min() * 4, Limits<T>::min() / 1024})
        for_each_order([&](Index n, const Place& place) { judge.both(times(generate<T>(n, n), scale), place); });
}

TYPED_TEST(HardNonsymmetric, TwoInfsOrNansEndTheCallWithoutSuccess) {
    using T = TypeParam;
    for_each_order([](Index n, const Place& place) {
        auto a = generate<T>(n, n);
        const auto is_nan = [](T value) { return std::isnan(std::real(value)); };
        for (const Real<T> entry : {Limits<T>::infinity(), Limits<T>::quiet_NaN()}) {
            a(n - 2, n / 2) = entry;
            a(1, 2) = -entry;
            const Eigensystem<T> x = geev(right_vectors, a, place);
            const Schur<T> schur = gees(false, a, place);
            EXPECT_EQ(x.info, n);
            EXPECT_EQ(schur.info, n);
            EXPECT_TRUE(std::ranges::all_of(x.spectrum.stored, is_nan) &&
                        std::ranges::all_of(schur.spectrum.stored, is_nan));
            EXPECT_GT(hseqr('E', 'N', hessenberg_part(a), {0, n}, a, place).info, 0);
        }
    });
}

}  // namespace
}  // namespace tandem::suites
