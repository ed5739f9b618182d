// Divide and conquer, and bisection, against the host's stedc.
#include "support/tridiagonal.hpp"

#include "drivers/eigen/stebz.hpp"
#include "drivers/eigen/stedc.hpp"
#include "rig.hpp"
#include "support/checks.hpp"
#include "support/generate.hpp"
#include "support/lapack.hpp"

namespace tandem::stages {
namespace {

using support::generate_tridiagonal;
using support::Tridiagonal;
using support::tridiagonal_families;

template <typename R>
constexpr double ulp = std::numeric_limits<R>::epsilon();

template <typename R>
struct Eigenpairs {
    std::vector<R> values;
    Dense<R> vectors;
};

// The solver with its matrices, which start out full of NaN.
template <typename R>
struct Solver {
    Solver(Index n, std::optional<Index> block_size, Index padding = 0)
        : z(rig.spoiled<R>(n, padding)),
          stedc(rig.context, eigen_plan<R>(n, block_size).stedc, z, rig.spoiled<R>(n, padding)) {}

    std::vector<R> values(const Tridiagonal<R>& t) {
        return rig.download(stedc.solve(rig.upload(t.d), rig.upload(t.e)));
    }

    Dense<R> vectors(Range wanted) {
        stedc.vectors(wanted);
        return rig.download(z.columns({0, wanted.size()}));
    }

    Eigenpairs<R> solve(const Tridiagonal<R>& t) { return {values(t), vectors(z.all_cols())}; }

    Rig rig;
    DeviceMatrix<R> z;
    Stedc<R> stedc;
};

template <typename R>
Eigenpairs<R> on_host(Tridiagonal<R> t) {
    const auto n = static_cast<lapack_int>(t.order());
    Dense<R> z(n, n);
    z.fill(0);
    t.e.push_back(0);
    const auto stedc = support::pick<R>(LAPACKE_sstedc, LAPACKE_dstedc, nullptr, nullptr);
    EXPECT_EQ(stedc(LAPACK_COL_MAJOR, 'I', n, t.d.data(), t.e.data(), z.data(), n), 0);
    return {t.d, z};
}

template <typename R>
void expect_as_accurate_as_lapack(const Tridiagonal<R>& t, const Eigenpairs<R>& found) {
    const Dense<R> a = t.dense();
    const support::FactorRatios ours = support::eigen_ratios(a, Part::lower, found.vectors, found.values);
    if (ours.worst() < 1) return;
    const Eigenpairs<R> reference = on_host(t);
    const support::FactorRatios theirs = support::eigen_ratios(a, Part::lower, reference.vectors, reference.values);
    EXPECT_LT(ours.worst(), support::ratio_limit);
    EXPECT_LT(ours.residual, std::max(4 * theirs.residual, 1.0));
    EXPECT_LT(ours.orthogonality, std::max(4 * theirs.orthogonality, 1.0));
}

template <typename R>
void check_families(Index n, std::optional<Index> block_size, Index padding = 0) {
    Solver<R> solver(n, block_size, padding);
    for (const std::string_view family : tridiagonal_families()) {
        SCOPED_TRACE(testing::Message() << family << ", n = " << n << ", block size " << block_size.value_or(0));
        const Tridiagonal<R> t = generate_tridiagonal<R>(family, n);
        expect_as_accurate_as_lapack(t, solver.solve(t));
    }
}

template <typename R>
std::vector<R> bisect(const Tridiagonal<R>& t) {
    Rig rig;
    return rig.download(Stebz<R>(rig.context, t.order()).solve(rig.upload(t.d), rig.upload(t.e)));
}

// The eigenvalues below x, by the textbook's recurrence in extended precision.
template <typename R>
Index count_below(const Tridiagonal<R>& t, long double x) {
    Index count = 0;
    long double pivot = 1;
    for (Index i = 0; i < t.order(); ++i) {
        const long double e = i > 0 ? t.e[i - 1] : 0;
        pivot = t.d[i] - x - e * e / pivot;
        if (pivot == 0) pivot = 1e-2000L;
        count += pivot < 0;
    }
    return count;
}

// Tests every `step`-th value.
template <typename R>
void expect_within_ulps_of_norm(const Tridiagonal<R>& t, const std::vector<R>& values, double ulps, Index step = 1) {
    ASSERT_TRUE(std::ranges::is_sorted(values));
    const long double slack = ulps * ulp<R> * std::max(-values.front(), values.back()) + 1e-1000L;
    for (Index j = 0; j < t.order(); j += step) {
        ASSERT_LE(count_below(t, values[j] - slack), j);
        ASSERT_GT(count_below(t, values[j] + slack), j);
    }
}

TANDEM_STAGE_SUITE(DivideAndConquer, Reals);

TYPED_TEST(DivideAndConquer, SolvesEveryFamilyWithSmallLeaves) {
    for (const Index block_size : {1, 4}) {
        for (const Index n : {1, 2, 3, 4, 5, 8, 9, 20, 33}) check_families<TypeParam>(n, block_size);
    }
}

TYPED_TEST(DivideAndConquer, SolvesEveryFamilyAroundTheDefaultLeaves) {
    constexpr Index leaf = tuning::tridiagonal_piece;
    for (const Index n : {leaf - 1, leaf, leaf + 1, 2 * leaf, 2 * leaf + 1, 8 * leaf - 1, 32 * leaf + 1}) {
        check_families<TypeParam>(n, {});
    }
}

TYPED_TEST(DivideAndConquer, TakesAnyLeadingDimension) {
    for (const Index padding : {0, 1, 2}) check_families<TypeParam>(70, 3, padding);
}

TYPED_TEST(DivideAndConquer, FormsAnySubsetOfTheVectors) {
    constexpr Index n = 75;
    for (const std::optional<Index> block_size : {std::optional<Index>(), std::optional<Index>(4)}) {
        for (const std::string_view family : {"reduced", "glued", "one_two_one"}) {
            Solver<TypeParam> solver(n, block_size, 1);
            const Dense<TypeParam> all = solver.solve(generate_tridiagonal<TypeParam>(family, n)).vectors;
            for (const Range wanted : {Range{0, 1}, Range{n - 1, n}, Range{7, 7}, Range{3, 60}, Range{40, n}}) {
                const Dense<TypeParam> some = solver.vectors(wanted);
                for (Index j = 0; j < wanted.size(); ++j) {
                    for (Index i = 0; i < n; ++i) ASSERT_NEAR(some(i, j), all(i, wanted.begin + j), 8 * ulp<TypeParam>);
                }
            }
        }
    }
}

TYPED_TEST(DivideAndConquer, SolvesEachBlockOfASplitMatrixToItsOwnNorm) {
    using R = TypeParam;
    constexpr Index n = 150;
    const Tridiagonal<R> t = generate_tridiagonal<R>("split", n);
    const Eigenpairs<R> found = Solver<R>(n, 4).solve(t);
    for (Index begin = 0, end = 1; begin < n; begin = end++) {
        while (end < n && t.e[end - 1] != 0) ++end;
        const Tridiagonal<R> block{{&t.d[begin], t.d.data() + end}, {t.e.data() + begin, t.e.data() + end - 1}};
        Eigenpairs<R> own{{}, Dense<R>(end - begin, end - begin)};
        for (Index j = 0; j < n; ++j) {
            const R* top = &found.vectors(begin, j);
            if (std::count(top, top + block.order(), R{0}) == block.order()) continue;
            ASSERT_LT(std::ssize(own.values), block.order());
            std::copy_n(top, block.order(), &own.vectors(0, std::ssize(own.values)));
            own.values.push_back(found.values[j]);
        }
        ASSERT_EQ(std::ssize(own.values), block.order());
        expect_as_accurate_as_lapack(block, own);
    }
}

TYPED_TEST(DivideAndConquer, SortsADiagonalMatrixExactly) {
    Tridiagonal<TypeParam> t = generate_tridiagonal<TypeParam>("diagonal", 50);
    const std::vector<TypeParam> values = Solver<TypeParam>(t.order(), 4).values(t);
    std::ranges::sort(t.d);
    EXPECT_EQ(values, t.d);
}

TYPED_TEST(DivideAndConquer, TakesAQuarterOfAMatrixBesideTheTwoThatItIsLent) {
    constexpr Index n = 4096;
    Rig rig;
    const DeviceMatrix<TypeParam> unused{nullptr, n, n, n};
    const Stedc<TypeParam> stedc(rig.context, eigen_plan<TypeParam>(n).stedc, unused, unused);
    EXPECT_LE(rig.context.workspace.device_bytes(), (n * n / 4 + 64 * n) * sizeof(TypeParam));
}

template <typename R>
void expect_same_bits_on_repeat(Index n, std::optional<Index> block_size) {
    Solver<R> solver(n, block_size);
    for (const std::string_view family : {"reduced", "lanczos"}) {
        const Tridiagonal<R> t = generate_tridiagonal<R>(family, n);
        const Eigenpairs<R> first = Solver<R>(n, block_size).solve(t);
        const Eigenpairs<R> second = solver.solve(t);
        EXPECT_EQ(first.values, second.values);
        EXPECT_TRUE(same_bits(first.vectors, second.vectors));
    }
}

TYPED_TEST(DivideAndConquer, RepeatsItsBits) { expect_same_bits_on_repeat<TypeParam>(100, 8); }

TYPED_TEST(DivideAndConquer, RepeatsItsBitsWhenLarge) { expect_same_bits_on_repeat<TypeParam>(2500, {}); }

// Z goes through the device's gemv, so that it need not come to the host: T Z x = Z W x, and Z^T Z x = x.
template <typename R>
void check_with_a_probe(Solver<R>& solver, const Tridiagonal<R>& t) {
    const Index n = t.order();
    const std::vector<R> w = solver.values(t);
    solver.stedc.vectors({0, n});
    const auto times_z = [&](Op op, const std::vector<R>& x) {
        const DeviceVector<R> y = solver.rig.upload(x);
        device::gemv(solver.rig.context.urgent, op, 1, solver.z, solver.rig.upload(x), 0, y);
        return solver.rig.download(y);
    };
    const Dense<R> probe = support::generate<R>(n, 1);
    const std::vector<R> x(probe.data(), probe.data() + n);
    std::vector<R> wx(n);
    std::ranges::transform(w, x, wx.begin(), std::multiplies());
    const std::vector<R> zx = times_z(Op::none, x);
    const std::vector<R> zwx = times_z(Op::none, wx);
    const std::vector<R> back = times_z(Op::transpose, zx);

    // An entry's error is about the norm of a row of the residual. LAPACK's ratio of 1 would allow n ulps.
    const double allowed = 4 * std::sqrt(n) * ulp<R>;
    const double norm = std::max(-w.front(), w.back());
    ASSERT_TRUE(std::ranges::is_sorted(w));
    for (Index i = 0; i < n; ++i) {
        double tzx = double{t.d[i]} * zx[i];
        if (i > 0) tzx += double{t.e[i - 1]} * zx[i - 1];
        if (i + 1 < n) tzx += double{t.e[i]} * zx[i + 1];
        ASSERT_NEAR(tzx, zwx[i], allowed * norm) << "row " << i;
        ASSERT_NEAR(back[i], x[i], allowed) << "column " << i;
    }
}

TYPED_TEST(DivideAndConquer, SolvesEveryFamilyWhenLarge) {
    for (const Index n : {tuning::counted_piece * 2, tuning::counted_piece * 4 + 1, Index{10000}}) {
        Solver<TypeParam> solver(n, {});
        for (const std::string_view family : tridiagonal_families()) {
            SCOPED_TRACE(testing::Message() << family << ", n = " << n);
            check_with_a_probe(solver, generate_tridiagonal<TypeParam>(family, n));
        }
    }
}

TYPED_TEST(DivideAndConquer, IsAsAccurateAsLapackWhenLarge) { check_families<TypeParam>(1025, {}); }

TYPED_TEST(DivideAndConquer, TakesMatricesTooLargeFor32BitIndices) {
    constexpr Index n = 46344;
    const auto memory = static_cast<Index>(device::attributes(device::current_device()).memory_bytes);
    if (memory < 3 * n * n * Index{sizeof(TypeParam)}) GTEST_SKIP() << "skipped, since the GPU is too small";
    Solver<TypeParam> solver(n, {});
    check_with_a_probe(solver, generate_tridiagonal<TypeParam>("reduced", n));
}

TANDEM_STAGE_SUITE(Bisection, Reals);

TYPED_TEST(Bisection, FindsEveryFamilysValuesToTwoUlpsOfTheNorm) {
    for (const std::string_view family : tridiagonal_families()) {
        for (const Index n : {1, 2, 3, 7, 8, 9, 41, 100}) {
            SCOPED_TRACE(testing::Message() << family << ", n = " << n);
            const Tridiagonal<TypeParam> t = generate_tridiagonal<TypeParam>(family, n);
            expect_within_ulps_of_norm(t, bisect(t), 2);
        }
    }
}

TYPED_TEST(Bisection, FindsEveryFamilysValuesWhenLarge) {
    for (const std::string_view family : tridiagonal_families()) {
        for (const Index n : {1023, 1025, 4097, 20000}) {
            SCOPED_TRACE(testing::Message() << family << ", n = " << n);
            const Tridiagonal<TypeParam> t = generate_tridiagonal<TypeParam>(family, n);
            expect_within_ulps_of_norm(t, bisect(t), 2, n / 20);
        }
    }
}

TYPED_TEST(Bisection, SortsADiagonalMatrixExactly) {
    for (const std::string_view family : {"zero", "identity", "diagonal"}) {
        for (const Index n : {1, 50}) {
            Tridiagonal<TypeParam> t = generate_tridiagonal<TypeParam>(family, n);
            const std::vector<TypeParam> values = bisect(t);
            std::ranges::sort(t.d);
            EXPECT_EQ(values, t.d);
        }
    }
}

TYPED_TEST(Bisection, KeepsALastEigenvalueThatScalingWouldMakeSubnormal) {
    using R = TypeParam;
    Tridiagonal<R> t = generate_tridiagonal<R>("zero", 3);
    const R large = std::ldexp(R{1}, std::numeric_limits<R>::max_exponent - 8);
    t.d = {2 * large, 2 * large, 0x1p-16};
    t.e = {large, 0};
    EXPECT_EQ(bisect(t)[0], t.d[2]);
}

TYPED_TEST(Bisection, RepeatsItsBits) {
    const Tridiagonal<TypeParam> t = generate_tridiagonal<TypeParam>("glued", 100);
    EXPECT_EQ(bisect(t), bisect(t));
}

}  // namespace
}  // namespace tandem::stages
