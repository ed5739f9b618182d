#include "drivers/eigen/hetrd.hpp"

#include <cmath>
#include <limits>
#include <string>

#include "rig.hpp"
#include "support/checks.hpp"
#include "support/generate.hpp"

namespace tandem::stages {
namespace {

template <Scalar T>
using Wide = std::conditional_t<is_complex<T>, std::complex<long double>, long double>;
template <Scalar T>
using Column = std::vector<Wide<T>>;

template <Scalar T>
Dense<T> hermitian(Index n, const std::string& kind = "rands") {
    return support::generate<T>(n, n, {.kind = kind, .hermitian = true});
}

template <Scalar T>
void change_lower(Dense<T>& a, auto entry) {
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = j; i < a.rows(); ++i) a(i, j) = entry(i, j);
    }
}

struct Choice {
    std::optional<Index> block = {};
    bool gpu_panels = true;
    bool panels_to_the_end = false;  // as on a GPU without clusters
};

template <Scalar T>
struct Outcome {
    Dense<T> reflectors;
    std::vector<Real<T>> d;
    std::vector<Real<T>> e;
    std::vector<T> tau;

    // x = Q x or Q^H x
    void apply(Op op, Column<T>& x) const {
        const Index n = std::ssize(d);
        for (Index k = 0; k < n - 1; ++k) {
            const Index j = op == Op::none ? n - 2 - k : k;
            Wide<T> weight = x[j + 1];
            for (Index i = j + 2; i < n; ++i) weight += Wide<T>(conjugate(reflectors(i, j))) * x[i];
            weight *= Wide<T>(op == Op::none ? tau[j] : conjugate(tau[j]));
            x[j + 1] -= weight;
            for (Index i = j + 2; i < n; ++i) x[i] -= Wide<T>(reflectors(i, j)) * weight;
        }
    }

    Column<T> times_t(const Column<T>& x) const {
        Column<T> y(x.size());
        for (std::size_t i = 0; i < x.size(); ++i) y[i] = Wide<T>(d[i]) * x[i];
        for (std::size_t i = 0; i < e.size(); ++i) {
            y[i] += Wide<T>(e[i]) * x[i + 1];
            y[i + 1] += Wide<T>(e[i]) * x[i];
        }
        return y;
    }
};

// Reduces the lower triangle inside a frame of NaN, at an odd place, and checks that the frame and the upper triangle
// keep their bits.
template <Scalar T>
Outcome<T> reduce(const Dense<T>& a, Choice choice = {}) {
    const Index n = a.rows();
    const Range inner{1, n + 1};
    Dense<T> framed(n + 3, n + 2);
    framed.fill(std::numeric_limits<Real<T>>::quiet_NaN());
    const auto insert = [&](const Dense<T>& from, Index offset) {
        for (Index j = 0; j < n; ++j) std::copy_n(&from(j + offset, j + offset), n - j, &framed(j + 1, j + 1));
    };
    insert(a, 0);

    Rig rig;
    eigen::HetrdPlan plan = eigen_plan<T>(n, choice.block).hetrd;
    plan.block = std::min(choice.block.value_or(plan.block), n);
    plan.gpu_panels = choice.gpu_panels;
    if (choice.panels_to_the_end) plan.end = 0;
    Hetrd<T> hetrd(rig.context, plan, n);
    const DeviceMatrix<T> on_device = rig.upload(framed);
    const auto d = rig.upload(std::vector<Real<T>>(n + 1, support::guard_value));
    const auto e = rig.upload(std::vector<Real<T>>(n, support::guard_value));
    hetrd.reduce(on_device(inner, inner), d.first(n), e.first(n - 1));

    const Dense<T> after = rig.download(on_device);
    insert(after, 1);
    EXPECT_TRUE(same_bits(after, framed));
    Outcome<T> outcome{rig.download(on_device(inner, inner)), rig.download(d), rig.download(e),
                       rig.download(hetrd.tau())};
    for (auto* diagonal : {&outcome.d, &outcome.e}) {
        EXPECT_EQ(diagonal->back(), support::guard_value);
        diagonal->pop_back();
    }
    return outcome;
}

template <Scalar T>
long double distance(const Column<T>& x, const Column<T>& y) {
    long double square = 0;
    for (std::size_t i = 0; i < x.size(); ++i) square += std::norm(x[i] - y[i]);
    return std::sqrt(square);
}

// |A x - Q T Q^H x| / (n |A| ulp) and |x - Q Q^H x| / (n ulp), as in LAPACK's het21, for a random x with entries of
// order one. That gives the errors' Frobenius norms, and |A| is its Frobenius norm too.
template <Scalar T>
void expect_accurate(const Dense<T>& a, const Outcome<T>& outcome) {
    const Index n = a.rows();
    const Dense<T> random = support::generate<T>(n, 1, {.kind = "randn", .seed = 2});
    const Column<T> x(random.data(), random.data() + n);
    Column<T> product(n);
    long double square = 0;
    for (Index j = 0; j < n; ++j) {
        const Wide<T> diagonal = std::real(a(j, j));
        product[j] += diagonal * x[j];
        square += std::norm(diagonal);
        for (Index i = j + 1; i < n; ++i) {
            product[i] += Wide<T>(a(i, j)) * x[j];
            product[j] += Wide<T>(conjugate(a(i, j))) * x[i];
            square += 2 * std::norm(Wide<T>(a(i, j)));
        }
    }
    Column<T> rotated = x;
    outcome.apply(Op::adjoint, rotated);
    Column<T> rebuilt = outcome.times_t(rotated);
    outcome.apply(Op::none, rebuilt);
    outcome.apply(Op::none, rotated);

    // Rounding errors add up like sqrt(n), so this is stricter than LAPACK's n, which hides much in a large matrix.
    const long double allowed = support::ratio_limit * std::sqrt(n) * std::numeric_limits<Real<T>>::epsilon();
    EXPECT_LE(distance<T>(rebuilt, product), allowed * std::sqrt(square));
    EXPECT_LE(distance<T>(rotated, x), allowed * std::sqrt(n));
}

template <Scalar T>
void expect_reduces(const Dense<T>& a, Choice choice = {}) {
    SCOPED_TRACE("n = " + std::to_string(a.rows()) + ", block = " + std::to_string(choice.block.value_or(0)));
    expect_accurate(a, reduce(a, choice));
}

template <Scalar T>
void expect_reduces_hard_kinds(Index n, Choice choice) {
    using R = Real<T>;
    using Limits = std::numeric_limits<R>;
    for (const char* kind : {"zero", "ones", "identity", "low_rank", "clustered", "graded", "glued"}) {
        SCOPED_TRACE(kind);
        expect_reduces(hermitian<T>(n, kind), choice);
    }
    const auto scaled = [&](const char* name, auto factor) {
        SCOPED_TRACE(name);
        Dense<T> a = hermitian<T>(n);
        change_lower(a, [&](Index i, Index j) { return a(i, j) * R(factor(i, j)); });
        expect_reduces(a, choice);
    };
    const R edge = std::sqrt(Limits::min() / Limits::epsilon());
    const auto falling = [&](Index i) { return std::pow(Limits::denorm_min(), R(i) / R(n)); };
    scaled("the least scale", [&](Index, Index) { return edge; });
    scaled("the greatest scale", [&](Index, Index) { return 1 / edge; });
    scaled("subnormal tails", [&](Index i, Index j) { return i == j ? 1 : 64 * Limits::denorm_min(); });
    scaled("tails whose squares underflow", [&](Index i, Index j) { return i > j + 1 ? edge * edge : 1; });
    scaled("a tiny first column", [&](Index, Index j) { return j == 0 ? Limits::min() : 1 / edge; });
    scaled("graded down to underflow", [&](Index i, Index) { return falling(i); });
    scaled("graded up from underflow", [&](Index, Index j) { return falling(n - 1 - j); });
    scaled("zero rows", [&](Index i, Index j) { return i % 3 != 0 && j % 3 != 0; });
}

template <Scalar T>
void expect_same_bits(const Outcome<T>& first, const Outcome<T>& second) {
    EXPECT_TRUE(same_bits(first.reflectors, second.reflectors));
    EXPECT_TRUE(first.d == second.d && first.e == second.e && first.tau == second.tau);
}

TANDEM_STAGE_SUITE(OneStage, Scalars);

TYPED_TEST(OneStage, IsAccurateAroundEachBlockEdge) {
    for (const bool gpu_panels : {false, true}) {
        for (const Index n : {1, 2, 3, 4, 5, 8, 9, 10, 20}) expect_reduces(hermitian<TypeParam>(n), {4, gpu_panels});
        for (const Index n : {63, 64, 65, 128, 129, 130}) expect_reduces(hermitian<TypeParam>(n), {{}, gpu_panels});
        expect_reduces(hermitian<TypeParam>(7), {1, gpu_panels});
    }
}

TYPED_TEST(OneStage, IsAccurateWithPanelsToTheEnd) {
    for (const Index n : {1, 2, 4, 5, 6, 20}) expect_reduces(hermitian<TypeParam>(n), {4, true, true});
    expect_reduces(hermitian<TypeParam>(131), {{}, true, true});
}

TYPED_TEST(OneStage, IsAccurateOnHardMatrices) {
    expect_reduces_hard_kinds<TypeParam>(45, {16});
    expect_reduces_hard_kinds<TypeParam>(24, {});
}

TYPED_TEST(OneStage, MakesTheSameReflectorsAsLarfg) {
    const Dense<TypeParam> a = hermitian<TypeParam>(20);
    const Outcome<TypeParam> ours = reduce(a, {8});
    const Outcome<TypeParam> larfg = reduce(a, {8, false});
    const auto tolerance = std::sqrt(std::numeric_limits<Real<TypeParam>>::epsilon());
    for (Index j = 0; j < a.cols() - 1; ++j) {
        EXPECT_LE(std::abs(ours.e[j] - larfg.e[j]), tolerance) << j;
        EXPECT_LE(std::abs(ours.tau[j] - larfg.tau[j]), tolerance) << j;
    }
}

TYPED_TEST(OneStage, LeavesARealTridiagonalMatrixAsItIs) {
    Dense<TypeParam> a = hermitian<TypeParam>(30);
    change_lower(a, [&](Index i, Index j) { return i <= j + 1 ? std::real(a(i, j)) : 0; });
    const Outcome<TypeParam> outcome = reduce(a, {8});
    for (Index j = 0; j < a.cols(); ++j) EXPECT_EQ(outcome.d[j], a(j, j));
    for (Index j = 0; j < a.cols() - 1; ++j) EXPECT_EQ(outcome.e[j], a(j + 1, j));
    EXPECT_EQ(outcome.tau, std::vector<TypeParam>(a.cols() - 1));
}

TYPED_TEST(OneStage, IgnoresAnImaginaryDiagonal) {
    Dense<TypeParam> a = hermitian<TypeParam>(20);
    if constexpr (is_complex<TypeParam>) {
        for (Index j = 0; j < a.cols(); ++j) a(j, j).imag(3);
    }
    expect_reduces(a, {8});
}

TYPED_TEST(OneStage, IsAccurateWhereTheEndFillsTheDevice) {
    const Index order = device::hetrd_end_order<TypeParam>();
    for (const Index more : {-1, 0, 1, 64, 65}) expect_reduces(hermitian<TypeParam>(std::max<Index>(order + more, 1)));
}

// On an H100 the first order's tiles fit in shared memory, and the second's do not.
TYPED_TEST(OneStage, IsAccurateAndRepeatableWhenLarge) {
    for (const Index n : {1025, is_complex<TypeParam> ? 2501 : 3701}) {
        const Dense<TypeParam> a = hermitian<TypeParam>(n);
        const Outcome<TypeParam> outcome = reduce(a);
        expect_accurate(a, outcome);
        expect_same_bits(outcome, reduce(a));
    }
}

TYPED_TEST(OneStage, IsAccurateOnLargeHardMatrices) { expect_reduces_hard_kinds<TypeParam>(900, {}); }

// Such a panel's strips overflow shared memory, as those of a far larger matrix would.
TYPED_TEST(OneStage, IsAccurateWithAVeryLargeBlock) {
    const Index n = 2000;
    expect_reduces(hermitian<TypeParam>(n), {n - 100, true, true});
}

}  // namespace
}  // namespace tandem::stages
