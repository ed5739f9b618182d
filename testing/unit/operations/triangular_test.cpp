#include "device/triangular.hpp"

#include "device/triangle_sums.hpp"
#include "operand.hpp"
#include "simulator/cholesky_reference.hpp"

namespace tandem::test {
namespace {

constexpr Placement odd_placement = placements[4];
constexpr Part triangles[] = {Part::lower, Part::upper};

template <Scalar T>
constexpr double epsilon = std::numeric_limits<Real<T>>::epsilon();

// A triangle with ones and minus ones beside a diagonal of powers of two, so that all that follows is exact. The GPU's
// side has NaN in the other triangle, and the host's side zeros.
template <Scalar T>
void fill_triangle(Operand<T>& a, Part triangle) {
    a.fill(
        [](Index i, Index j) { return i == j ? T(1 << i % 3) : number<T>(small_integer() % 2, small_integer() % 2); });
    a.spoil_outside(triangle);
    for (Index j = 0; j < a.host.cols; ++j) {
        for (Index i = 0; i < a.host.rows; ++i) {
            if (triangle == Part::lower ? i < j : i > j) a.host(i, j) = 0;
        }
    }
}

// Multiplies by the triangle, and from the right also divides again.
template <Scalar T>
void compare_triangular_product(Side side, Part triangle, Op op, Shape shape) {
    SCOPED_TRACE(testing::Message() << shape << char(side) << char(triangle) << char(op));
    const Index n = side == Side::left ? shape.rows : shape.cols;
    Operand<T> a({n, n}, odd_placement);
    fill_triangle(a, triangle);
    const Operand<T> x(shape);
    Operand<T> b(shape, odd_placement);
    device::copy(queue(), Op::none, x.gpu, b.gpu);
    device::trmm(queue(), side, triangle, op, a.gpu, b.gpu);
    if (side == Side::left) {
        reference::gemm(op, Op::none, 1, a.host, x.host, 0, b.host);
    } else {
        reference::gemm(Op::none, op, 1, x.host, a.host, 0, b.host);
        ASSERT_TRUE(b.agrees());
        device::trsm_from_right(queue(), triangle, op, a.gpu, b.gpu);
        reference::copy(Op::none, x.host, b.host);
    }
    ASSERT_TRUE(b.agrees());
}

template <Scalar T>
void compare_herk(Part triangle, Op op, Index n, Index k, Placement where = odd_placement) {
    const Operand<T> a(op == Op::none ? Shape{n, k} : Shape{k, n}, where.offset == 0 ? placements[1] : placements[2]);
    Operand<T> c({n, n}, where);
    c.spoil_outside(triangle);
    device::herk(queue(), triangle, op, -1, a.gpu, c.gpu);
    reference::gemm(op, op == Op::none ? Op::adjoint : Op::none, -1, a.host, a.host, 1, c.host);  // NaN stays NaN
    for (Index j = 0; j < n; ++j) c.host(j, j) = std::real(c.host(j, j));
    ASSERT_TRUE(c.agrees()) << n << " x " << k << char(triangle) << char(op);
}

// B is A with its columns in reverse order, which makes A B^H Hermitian.
template <Scalar T>
void compare_symmetric_product(Part triangle, Index n, Index k, Placement where) {
    const Operand<T> a({n, k}, placements[2]);
    Operand<T> b({n, k}, placements[1]);
    b.fill([&](Index i, Index j) { return a.host(i, k - 1 - j); });
    Operand<T> c({n, n}, where);
    c.spoil_outside(triangle);
    device::add_symmetric_product(queue(), {triangle, true}, -1, a.gpu, b.gpu, c.gpu);
    reference::gemm(Op::none, Op::adjoint, -1, a.host, b.host, 1, c.host);
    for (Index j = 0; j < n; ++j) c.host(j, j) = std::real(c.host(j, j));
    ASSERT_TRUE(c.agrees()) << n << " x " << k << char(triangle) << where;
}

// The pivot in column `failure`, if there is one, is negative.
template <Scalar T>
void compare_leaf(Shape shape, Part triangle = Part::lower, Index failure = -1) {
    Operand<T> a(shape, odd_placement);
    a.fill([&](Index i, Index j) {
        return i == j ? number<T>(j == failure ? -1 : 2, 7) : number<T>(fraction() / 32, fraction() / 32);
    });
    a.spoil_outside(triangle);
    device::factor_cholesky_leaf(queue(), triangle, a.gpu);
    reference::factor_cholesky_leaf(triangle, a.host);
    // The twin adds its products to the diagonal one by one, and their rounding errors grow with the root of their
    // count.
    ASSERT_TRUE(a.agrees(2 * std::sqrt(std::max<Index>(shape.cols, 64)) * epsilon<T>)) << shape << char(triangle);
}

TANDEM_GPU_SUITE(Triangular);
TANDEM_GPU_SUITE(CholeskyLeaf);
TANDEM_GPU_SUITE(GeneralPasses);

TYPED_TEST(Triangular, ProductsAndSolvesFromTheRightAreExact) {
    for (const Part triangle : triangles) {
        for (const Op op : {Op::none, Op::transpose, Op::adjoint}) {
            compare_triangular_product<TypeParam>(Side::left, triangle, op, {70, 37});
            for (const Index n : {1, 33, 64, 65, 128, 150})
                compare_triangular_product<TypeParam>(Side::right, triangle, op, {37, n});
        }
    }
}

TYPED_TEST(Triangular, HerkTouchesOneTriangle) {
    for (const Part triangle : triangles) {
        for (const Op op : {Op::none, Op::adjoint}) {
            for (const Index n : {1, 37, 300, 768, 769}) compare_herk<TypeParam>(triangle, op, n, 19);
        }
    }
}

// Our dgemm's large tiles need this depth.
template <Scalar T>
constexpr Index depth_of_large_update = std::is_same_v<T, double> ? 65 : 2;

TYPED_TEST(Triangular, LargeHerksTouchOneTriangleAtAnyAlignment) {
    for (const Part triangle : triangles) {
        for (const Op op : {Op::none, Op::adjoint}) {
            for (const Placement where : {placements[1], odd_placement})
                compare_herk<TypeParam>(triangle, op, 3100, depth_of_large_update<TypeParam>, where);
        }
    }
}

TYPED_TEST(Triangular, SymmetricProductsTouchOneTriangleAtAnyAlignment) {
    for (const Part triangle : triangles) {
        for (const Placement where : {placements[1], placements[2], odd_placement}) {
            for (const Index n : {1, 37, 769}) compare_symmetric_product<TypeParam>(triangle, n, 19, where);
            compare_symmetric_product<TypeParam>(triangle, 3100, depth_of_large_update<TypeParam>, where);
        }
        compare_symmetric_product<TypeParam>(triangle, 577, 129, odd_placement);
    }
}

TYPED_TEST(Triangular, LargeLeadingDimensionsDoNotMisleadHerk) {
    constexpr Index n = 300;
    constexpr Index ld = (Index{1} << 31) / n + 64;
    if (!gpu_holds(static_cast<double>(n * ld * sizeof(TypeParam)))) GTEST_SKIP() << "the GPU is too small";
    for (const Part triangle : triangles) compare_herk<TypeParam>(triangle, Op::none, n, 19, {0, ld, 0});
}

TYPED_TEST(CholeskyLeaf, MatchesItsTwin) {
    for (const Index cols : {1, 2, 8, 9, 31, 32, 33, 63, 64, 65, 129, 250}) {
        for (const Index rows : {cols, cols + 1, Index{255}, Index{256}, Index{257}, Index{2000}})
            compare_leaf<TypeParam>({rows, cols});
        compare_leaf<TypeParam>({cols, cols}, Part::upper);
    }
}

TYPED_TEST(CholeskyLeaf, LeavesAFailedPivotOnTheDiagonal) {
    for (const Index failure : {0, 7, 19, 64, 99}) compare_leaf<TypeParam>({700, 100}, Part::lower, failure);
}

TYPED_TEST(CholeskyLeaf, LargeLeavesNeedNotBeResident) { compare_leaf<TypeParam>({100000, 70}); }

TYPED_TEST(GeneralPasses, MatchTheirTwins) {
    using T = TypeParam;
    for (const Shape shape : {Shape{1, 1}, Shape{700, 9}, Shape{9, 700}}) {
        Operand<T> a(shape, odd_placement);
        VectorOperand<Real<T>> maxima(shape.cols);
        a.fill_with_fractions();
        device::scale_matrix(queue(), 0.25, a.gpu);
        reference::scale_matrix(0.25, a.host);
        device::column_maxima<T>(queue(), a.gpu, maxima.gpu_vector);
        reference::column_maxima<T>(a.host, maxima.host_vector);
        EXPECT_TRUE(a.agrees() && maxima.agrees()) << shape;
        for (const Part part : {Part::lower, Part::upper, Part::all}) {
            device::set_diagonal_matrix(queue(), number<T>(2, 1), a.gpu, part);
            reference::set_diagonal_matrix(number<T>(2, 1), a.host, part);
            EXPECT_TRUE(a.agrees()) << shape << char(part);
        }
    }
}

TANDEM_GPU_SUITE(TriangleSums);

// The moduli are whole numbers, but CUDA's hypot may be off in its last place.
TYPED_TEST(TriangleSums, RunAlongColumnsAndRows) {
    using T = TypeParam;
    for (const Index n : {1, 33, 300}) {
        for (const Part triangle : triangles) {
            for (const Diagonal diagonal : {Diagonal::stored, Diagonal::unit}) {
                Operand<T> a({n, n}, odd_placement);
                a.fill([&](Index i, Index j) {
                    if (i == j && diagonal == Diagonal::unit) return not_a_number<T>;
                    return i % 2 == 0 ? number<T>(small_integer(), 0) : number<T>(0, small_integer());
                });
                a.spoil_outside(triangle);
                for (const Op op : {Op::none, Op::adjoint}) {
                    const VectorOperand<Real<T>> sums(n, 2);
                    device::triangle_sums<T>(queue(), triangle, op, diagonal, a.gpu, sums.gpu_vector);
                    reference::triangle_sums<T>(triangle, op, diagonal, a.host, sums.host_vector);
                    ASSERT_TRUE(sums.agrees(1e-3)) << n << char(triangle) << char(diagonal) << char(op);
                }
            }
        }
    }
}

}  // namespace
}  // namespace tandem::test
