#include <array>

#include "operand.hpp"

namespace tandem::test {
namespace {

constexpr Op ops[] = {Op::none, Op::transpose, Op::adjoint};
constexpr Placement odd_placement = placements[4];

template <Scalar T>
constexpr double epsilon = std::numeric_limits<Real<T>>::epsilon();

// The placements of a call's three matrices.
struct Placements {
    Placement a = odd_placement;
    Placement b = placements[2];
    Placement c = odd_placement;
};

template <Scalar T>
void compare_gemm(Op op_a, Op op_b, Shape shape, Index depth, Same<T> beta, Placements where = {}) {
    const Operand<T> a(op_a == Op::none ? Shape{shape.rows, depth} : Shape{depth, shape.rows}, where.a);
    const Operand<T> b(op_b == Op::none ? Shape{depth, shape.cols} : Shape{shape.cols, depth}, where.b);
    Operand<T> c(shape, where.c);
    if (beta == T{0}) c.fill([](Index, Index) { return not_a_number<T>; });
    device::gemm(queue(), op_a, op_b, number<T>(2, 1), a.gpu, b.gpu, beta, c.gpu);
    reference::gemm(op_a, op_b, number<T>(2, 1), a.host, b.host, beta, c.host);
    ASSERT_TRUE(c.agrees()) << shape << " x " << depth << static_cast<char>(op_a) << static_cast<char>(op_b);
}

template <Scalar T>
void compare_rank_2k(Index n, Index k, Placements where = {}) {
    const Operand<T> v({n, k}, where.a);
    const Operand<T> w({n, k}, where.b);
    Operand<T> c({n, n}, where.c);
    c.spoil_outside(Part::lower);
    device::subtract_rank_2k(queue(), v.gpu, w.gpu, c.gpu);
    reference::subtract_rank_2k(v.host, w.host, c.host);
    ASSERT_TRUE(c.agrees()) << n << " x " << k;
}

// Solves op(A) X = B for the B that a random X gives, and checks each entry of the residual against |op(A)| |X|.
// That holds for substitution however ill-conditioned A is, and fails for a method that inverts blocks.
template <Scalar T, typename Entry>
void expect_stable_solve(Shape shape, Part triangle, Op op, Diagonal diagonal, Entry entry) {
    using Wide = std::complex<long double>;
    const Index n = shape.rows;
    Operand<T> a({n, n}, odd_placement);
    a.fill([&](Index i, Index j) {
        const bool stored = i == j ? diagonal == Diagonal::stored : (i > j) == (triangle == Part::lower);
        return stored ? entry(op == Op::none ? i : j, op == Op::none ? j : i) : not_a_number<T>;
    });
    const bool lower = (triangle == Part::lower) == (op == Op::none);
    const auto product = [&](HostMatrix<T> x, Index i, Index j) {
        std::pair<Wide, long double> sum_and_bound;
        for (Index k = lower ? 0 : i; k < (lower ? i + 1 : n); ++k) {
            const T factor = k == i && diagonal == Diagonal::unit ? T{1} : reference::element<T>(op, a.host, i, k);
            const Wide term = Wide(factor) * Wide(x(k, j));
            sum_and_bound.first += term;
            sum_and_bound.second += std::abs(term.real()) + std::abs(term.imag());
        }
        return sum_and_bound;
    };

    Operand<T> x(shape, odd_placement);
    x.fill_with_fractions();
    Operand<T> b(shape);
    b.fill([&](Index i, Index j) {
        const Wide sum = product(x.host, i, j).first;
        return number<T>(static_cast<double>(sum.real()), static_cast<double>(sum.imag()));
    });
    device::copy(queue(), Op::none, b.gpu, x.gpu);
    device::trsm(queue(), triangle, op, diagonal, a.gpu, x.gpu);
    x.fetch();

    for (Index j = 0; j < shape.cols; ++j) {
        for (Index i = 0; i < n; ++i) {
            const auto [sum, bound] = product(x.host, i, j);
            const long double underflow = std::numeric_limits<Real<T>>::denorm_min();
            ASSERT_TRUE(std::isfinite(bound));
            ASSERT_LE(std::abs(sum - Wide(b.host(i, j))), (n + 8) * (epsilon<T> * bound + underflow))
                << shape << ' ' << static_cast<char>(triangle) << static_cast<char>(op) << static_cast<char>(diagonal)
                << " at (" << i << ", " << j << ")";
        }
    }
}

// entry(i, j) is op(A)'s.
template <Scalar T, typename Entry>
void expect_stable_solves(Shape shape, Diagonal diagonal, Entry entry) {
    for (const Part triangle : {Part::lower, Part::upper}) {
        for (const Op op : ops) expect_stable_solve<T>(shape, triangle, op, diagonal, entry);
    }
}

template <Scalar T>
T dominant_diagonal(Index i, Index j) {
    return i == j ? number<T>(2 + fraction(), fraction()) : number<T>(fraction() / 16, fraction() / 16);
}

template <Scalar T>
void compare_triangular_factor(Index k) {
    Operand<T> gram({k, k}, odd_placement);
    const double size = 1 / std::sqrt(4.0 * static_cast<double>(k));
    gram.fill([&](Index i, Index j) {
        return i < j ? conjugate(gram.host(j, i)) : number<T>(size * fraction(), size * fraction());
    });
    VectorOperand<T> tau(k, -2);
    tau.fill([](Index, Index j) { return j % 7 == 3 ? T{0} : number<T>(1.5 + fraction() / 2, fraction() / 4); });
    Operand<T> t({k, k}, placements[2]);
    t.fill([](Index, Index) { return not_a_number<T>; });
    device::triangular_factor(queue(), gram.gpu, tau.gpu_vector, t.gpu);
    reference::triangular_factor(gram.host, tau.host_vector, t.host);
    ASSERT_TRUE(t.agrees(30 * epsilon<T>)) << k;
}

TANDEM_GPU_SUITE(Cublas);
TANDEM_GPU_SUITE(Trsm);
TANDEM_GPU_SUITE(TriangularFactor);

TYPED_TEST(Cublas, GemmMatchesItsTwin) {
    for (const Op op_a : ops) {
        for (const Op op_b : ops) compare_gemm<TypeParam>(op_a, op_b, {37, 21}, 18, number<TypeParam>(-1, 2));
    }
    compare_gemm<TypeParam>(Op::none, Op::none, {37, 21}, 18, 0);
    compare_gemm<TypeParam>(Op::none, Op::none, {37, 21}, 0, 0);
    compare_gemm<TypeParam>(Op::none, Op::none, {37, 21}, 0, 2);
    compare_gemm<TypeParam>(Op::none, Op::none, {0, 21}, 18, 1);
}

// A product with the identity changes no bit, unless the operands are rounded to TF32 or to a row's fixed point.
TYPED_TEST(Cublas, GemmKeepsEveryBitOfItsOperands) {
    using T = TypeParam;
    constexpr Shape shape{1024, 1024};
    Operand<T> a(shape);
    a.fill([](Index, Index j) { return number<T>(std::ldexp(fraction(), -static_cast<int>(j % 60)), 0); });
    Operand<T> identity(shape);
    identity.fill([](Index i, Index j) { return T(i == j ? 1 : 0); });
    const Operand<T> c(shape);
    device::gemm(queue(), Op::none, Op::none, 1, a.gpu, identity.gpu, 0, c.gpu);
    reference::copy(Op::none, a.host, c.host);
    EXPECT_TRUE(c.agrees());
}

// Each shape has enough tiles for our own kernel, on a GPU that runs it.
using OwnDgemm = GpuTest;

TEST_F(OwnDgemm, MatchesItsTwinOnBothSidesOfEachEdge) {
    for (const auto& [op_a, op_b] :
         {std::pair(Op::none, Op::none), {Op::transpose, Op::none}, {Op::none, Op::transpose}}) {
        for (const Index depth : {1, 15, 16, 17, 64, 65}) compare_gemm<double>(op_a, op_b, {1665, 577}, depth, -3);
        compare_gemm<double>(op_a, op_b, {1024, 1024}, 33, 0);
        compare_gemm<double>(op_a, op_b, {64, 14001}, 5, 1, {{}, {}, {}});
        compare_gemm<double>(op_a, op_b, {14001, 65}, 64, 1, {{}, {}, {}});
    }
}

// The last layer is shallower than the others, or as deep.
TEST_F(OwnDgemm, AddsTheLayersOfADeepProduct) {
    for (const auto& [op_a, op_b] :
         {std::pair(Op::none, Op::none), {Op::transpose, Op::none}, {Op::none, Op::transpose}}) {
        compare_gemm<double>(op_a, op_b, {64, 64}, 4096, 0);
        compare_gemm<double>(op_a, op_b, {65, 191}, 2049, -3);
        compare_gemm<double>(op_a, op_b, {64, 1001}, 129, 1);
    }
}

// These shapes fill whole waves of large tiles on 132 multiprocessors. The placements give every alignment.
TEST_F(OwnDgemm, MatchesItsTwinInLargeTiles) {
    constexpr Placement aligned = placements[1];
    constexpr Placement shifted = placements[2];
    for (const auto& [op_a, op_b] :
         {std::pair(Op::none, Op::none), {Op::transpose, Op::none}, {Op::none, Op::transpose}}) {
        compare_gemm<double>(op_a, op_b, {1408, 1536}, 64, 1, {aligned, aligned, aligned});
        compare_gemm<double>(op_a, op_b, {1407, 1473}, 65, 0, {aligned, aligned, shifted});
        compare_gemm<double>(op_a, op_b, {2689, 1473}, 79, 1);
        compare_gemm<double>(op_a, op_b, {2816, 1409}, 64, 0);  // the last pair's second tile lies beyond C
        compare_gemm<double>(op_a, op_b, {1400, 1535}, 145, 0, {shifted, odd_placement, odd_placement});
    }
}

// The L2 cache makes the last addition. With one exact term, nothing else rounds.
TEST_F(OwnDgemm, RoundsToNearestAndKeepsSubnormals) {
    constexpr Shape shape{1407, 1536};
    for (const double scale : {0x1p-3, std::numeric_limits<double>::denorm_min()}) {
        Operand<double> a({shape.rows, 64});
        const Operand<double> b({64, shape.cols});
        Operand<double> c(shape);
        a.fill([=](Index, Index k) { return k == 5 ? scale * small_integer() : 0; });
        c.fill([=](Index, Index) { return scale * 100 * fraction(); });
        device::gemm(queue(), Op::none, Op::none, -1, a.gpu, b.gpu, 1, c.gpu);
        reference::gemm(Op::none, Op::none, -1, a.host, b.host, 1, c.host);
        ASSERT_TRUE(c.agrees()) << scale;
    }
}

// What lies beside an operand comes along in its slices, and must not reach the result.
TEST_F(OwnDgemm, IgnoresTheNeighboursOfItsOperands) {
    constexpr Index n = 1407;
    constexpr Index depth = 67;
    for (const auto& [op_a, op_b] :
         {std::pair(Op::none, Op::none), {Op::transpose, Op::none}, {Op::none, Op::transpose}}) {
        const auto framed = [](Operand<double>& a) {
            a.fill([&](Index i, Index j) {
                return i % (a.host.rows - 1) == 0 || j % (a.host.cols - 1) == 0 ? not_a_number<double>
                                                                                : small_integer();
            });
        };
        const auto inside = [](auto a) { return a({1, a.rows - 1}, {1, a.cols - 1}); };
        Operand<double> a(op_a == Op::none ? Shape{n + 2, depth + 2} : Shape{depth + 2, n + 2});
        Operand<double> b(op_b == Op::none ? Shape{depth + 2, n + 102} : Shape{n + 102, depth + 2});
        const Operand<double> c({n, n + 100});
        framed(a);
        framed(b);
        device::gemm(queue(), op_a, op_b, 1, inside(a.gpu), inside(b.gpu), 1, c.gpu);
        reference::gemm(op_a, op_b, 1, inside(a.host), inside(b.host), 1, c.host);
        ASSERT_TRUE(c.agrees()) << static_cast<char>(op_a) << static_cast<char>(op_b);
    }
}

TEST_F(OwnDgemm, LargeLeadingDimensionsDoNotOverflow) {
    if (!gpu_holds(0x1.4p31 * sizeof(double))) GTEST_SKIP() << "skipped, since the GPU is too small";
    const Placement far_apart{0, (1 << 21) + 1, 0};
    compare_gemm<double>(Op::none, Op::none, {1001, 1100}, 20, 1, {.c = far_apart});
    compare_gemm<double>(Op::none, Op::none, {1001, 1100}, 20, 1, {.b = far_apart});
    compare_gemm<double>(Op::transpose, Op::none, {1100, 1001}, 20, 1, {.a = far_apart});
    compare_gemm<double>(Op::none, Op::none, {2040, 1001}, 64, 1, {.c = far_apart});
    compare_gemm<double>(Op::none, Op::none, {2040, 1001}, 64, 1, {.b = far_apart});
}

// Hopper runs our own kernel from a depth of 128 on.
using Gemm3m = GpuTest;

TEST_F(Gemm3m, MatchesGemmOnBothSidesOfEachEdge) {
    using T = std::complex<float>;
    for (const Op op : {Op::none, Op::adjoint}) {
        for (const auto& [shape, depth] :
             {std::pair<Shape, Index>{{577, 545}, 127}, {{577, 545}, 129}, {{576, 544}, 128}, {{3, 100001}, 143}}) {
            const Operand<T> a(op == Op::none ? Shape{shape.rows, depth} : Shape{depth, shape.rows}, odd_placement);
            const Operand<T> b({depth, shape.cols}, placements[2]);
            Operand<T> c(shape, odd_placement);
            const float beta = depth % 2 == 0 ? 0 : -3;
            if (beta == 0) c.fill([](Index, Index) { return not_a_number<T>; });
            device::gemm3m(queue(), op, 2, a.gpu, b.gpu, beta, c.gpu);
            reference::gemm(op, Op::none, 2, a.host, b.host, beta, c.host);
            ASSERT_TRUE(c.agrees()) << shape << " x " << depth << static_cast<char>(op);
        }
    }
}

TEST_F(Gemm3m, KeepsARealProductReal) {
    using T = std::complex<float>;
    constexpr Shape shape{600, 600};
    Operand<T> a(shape);
    Operand<T> c(shape);
    a.fill([](Index, Index) { return number<T>(fraction(), 0); });
    device::gemm3m(queue(), Op::adjoint, 1, a.gpu, a.gpu, 0, c.gpu);
    c.fetch();
    for (Index j = 0; j < shape.cols; ++j) {
        for (Index i = 0; i < shape.rows; ++i) ASSERT_EQ(c.host(i, j).imag(), 0);
    }
}

// The parts are integers at two scales, so four real products are exact. With alternating signs every real part
// cancels.
TEST_F(Gemm3m, KeepsTinyImaginaryParts) {
    using T = std::complex<float>;
    constexpr Shape shape{577, 545};
    constexpr Index depth = 130;
    for (const double scale : {0x1p-30, 0x1p-70}) {
        for (const auto& [cancels, unit] : {std::pair<bool, T>{false, 1}, {true, 1}, {true, {0, 1}}}) {
            Operand<T> a({shape.rows, depth});
            Operand<T> b({depth, shape.cols});
            Operand<T> c(shape);
            a.fill([&](Index, Index k) {
                const double sign = k % 2 == 0 ? 1 : -1;
                return unit * number<T>(cancels ? sign : 4 + small_integer(), scale * small_integer());
            });
            b.fill([&](Index, Index j) { return unit * number<T>(static_cast<double>(1 + j % 5), 0); });
            device::gemm3m(queue(), Op::none, 1, a.gpu, b.gpu, 0, c.gpu);
            reference::gemm(Op::none, Op::none, 1, a.host, b.host, 0, c.host);
            ASSERT_TRUE(c.agrees()) << scale << ", " << cancels << ", " << unit;
        }
    }
}

TYPED_TEST(Cublas, Rank2kUpdatesTheLowerTriangleAlone) {
    for (const Shape shape : {Shape{0, 3}, {5, 0}, {1, 1}, {70, 9}, {300, 64}}) {
        compare_rank_2k<TypeParam>(shape.rows, shape.cols);
    }
}

TYPED_TEST(Cublas, LargeShapesAndLeadingDimensionsDoNotOverflow) {
    compare_gemm<TypeParam>(Op::none, Op::none, {2200000, 2}, 2, 1);
    compare_gemm<TypeParam>(Op::none, Op::none, {2, 2200000}, 2, 1);
    if (!gpu_holds(0x1.4p31 * sizeof(TypeParam))) GTEST_SKIP() << "skipped, since the GPU is too small";
    for (const auto& [n, ld] : {std::pair<Index, Index>{300, 1 << 23}, {40, 1 << 26}, {2, (Index{1} << 31) + 1}}) {
        const Placement far_apart{0, ld, 0};
        for (const Placements& where : {Placements{.a = far_apart}, {.b = far_apart}, {.c = far_apart}}) {
            SCOPED_TRACE(testing::Message() << where.a << where.b << where.c);
            compare_gemm<TypeParam>(Op::none, Op::none, {n, n}, n, 1, where);
            compare_gemm<TypeParam>(Op::adjoint, Op::none, {n, n}, n, 1, where);
            compare_gemm<TypeParam>(Op::none, Op::adjoint, {n, n}, n, 1, where);
            compare_rank_2k<TypeParam>(n, n, where);
        }
    }
}

TYPED_TEST(Trsm, SolvesOnBothSidesOfEachEdge) {
    for (const Shape shape :
         {Shape{0, 2}, {2, 0}, {1, 1}, {32, 3}, {33, 5}, {64, 33}, {65, 1}, {128, 1}, {330, 1}, {200, 4}, {37, 1001}}) {
        for (const Diagonal diagonal : {Diagonal::unit, Diagonal::stored}) {
            expect_stable_solves<TypeParam>(shape, diagonal, dominant_diagonal<TypeParam>);
        }
    }
}

TYPED_TEST(Trsm, SolvesOnBothSidesOfEachTilesEdge) {
    for (const Shape shape : {Shape{65, 2}, {72, 8}, {73, 17}, {100, 65}, {127, 9}, {128, 16}, {129, 2}, {250, 3}}) {
        for (const Diagonal diagonal : {Diagonal::unit, Diagonal::stored}) {
            expect_stable_solves<TypeParam>(shape, diagonal, dominant_diagonal<TypeParam>);
        }
    }
}

// A random triangle's condition number grows exponentially with its order.
TYPED_TEST(Trsm, IsBackwardStableOnIllConditionedTriangles) {
    const auto entry = [](Index i, Index j) {
        return number<TypeParam>(i == j ? 0.75 + fraction() / 4 : fraction() - 0.5, i == j ? 0 : fraction() / 4);
    };
    for (const Diagonal diagonal : {Diagonal::unit, Diagonal::stored}) {
        for (const Index cols : {1, 3}) expect_stable_solves<TypeParam>({150, cols}, diagonal, entry);
    }
}

TYPED_TEST(Trsm, DividesByTinyHugeAndImaginaryDiagonals) {
    using T = TypeParam;
    using Limits = std::numeric_limits<Real<T>>;
    const double root = std::sqrt(static_cast<double>(Limits::max()));
    const std::array<double, 5> scales{Limits::min() / 1024, 1 / root / 1e8, 1, root * 1e8, Limits::max() / 64};
    const auto scaled = [&](Index i, Index j) {
        const T phase = is_complex<T> && i % 2 == 0 ? number<T>(0, 1) : T{1};
        const T entry = i == j && i % 4 == 0 ? T{2} : dominant_diagonal<T>(i, j);
        return entry * phase * static_cast<Real<T>>(scales[i % scales.size()]);
    };
    for (const Index cols : {1, 3}) expect_stable_solves<T>({70, cols}, Diagonal::stored, scaled);
}

TYPED_TEST(TriangularFactor, MatchesItsTwinWithSomeZeroTaus) {
    for (const Index k : {0, 1, 2, 31, 32, 33, 64, 100}) compare_triangular_factor<TypeParam>(k);
}

TYPED_TEST(TriangularFactor, LargeOrdersMatch) { compare_triangular_factor<TypeParam>(600); }

}  // namespace
}  // namespace tandem::test
