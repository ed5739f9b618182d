#include "operand.hpp"

namespace tandem::test {
namespace {

using device::Conjugate;

constexpr Op ops[] = {Op::none, Op::transpose, Op::adjoint};
constexpr Part triangles[] = {Part::lower, Part::upper};

template <Scalar T>
struct Call {
    T alpha = number<T>(2, -1);
    T beta = number<T>(-3, 2);
    Index x_stride = 1;
    Index y_stride = 1;
    Conjugate conjugate_x = Conjugate::no;
};

// As BLAS promises, whatever a zero scalar multiplies is not read.
template <Scalar T>
void spoil_unread(const Call<T>& call, Operand<T>& x, Operand<T>& y) {
    if (call.alpha == T{0}) x.fill([](Index, Index) { return not_a_number<T>; });
    if (call.beta == T{0}) y.fill([](Index, Index) { return not_a_number<T>; });
}

template <Scalar T>
void compare_gemv(Shape shape, Placement placement, const Call<T>& call = {}) {
    const Operand<T> a(shape, placement);
    for (const Op op : ops) {
        VectorOperand<T> x(op == Op::none ? shape.cols : shape.rows, call.x_stride);
        VectorOperand<T> y(op == Op::none ? shape.rows : shape.cols, call.y_stride);
        spoil_unread<T>(call, x, y);
        device::gemv(queue(), op, call.alpha, a.gpu, x.gpu_vector, call.beta, y.gpu_vector, call.conjugate_x);
        reference::gemv(op, call.alpha, a.host, x.host_vector, call.beta, y.host_vector, call.conjugate_x);
        ASSERT_TRUE(y.agrees()) << shape << placement << static_cast<char>(op);
    }
}

template <Scalar T>
void compare_hemv(Index n, Placement placement, const Call<T>& call = {}) {
    for (const Part triangle : triangles) {
        Operand<T> a({n, n}, placement);
        a.spoil_outside(triangle);
        VectorOperand<T> x(n, call.x_stride);
        VectorOperand<T> y(n, call.y_stride);
        spoil_unread<T>(call, x, y);
        device::hemv(queue(), triangle, call.alpha, a.gpu, x.gpu_vector, call.beta, y.gpu_vector);
        reference::hemv(triangle, call.alpha, a.host, x.host_vector, call.beta, y.host_vector);
        ASSERT_TRUE(y.agrees()) << n << placement << static_cast<char>(triangle);
    }
}

template <Scalar T>
std::vector<Call<T>> unusual_calls() {
    return {{.x_stride = -1, .y_stride = 3},
            {.x_stride = 37, .y_stride = -2, .conjugate_x = Conjugate::yes},
            {.beta = 0},
            {.alpha = 0},
            {.alpha = 0, .beta = 0},
            {.alpha = 0, .beta = 1}};
}

// Calls product(y) many times, on fractions, whose sums show their order.
template <Scalar T, typename Product>
void expect_same_bits(Index size, Product product) {
    VectorOperand<T> y(size);
    product(y.gpu_vector);
    y.fetch();
    for (int repeat = 0; repeat < 20; ++repeat) {
        product(y.gpu_vector);
        ASSERT_TRUE(y.agrees()) << "repeat " << repeat;
    }
}

TANDEM_GPU_SUITE(Gemv);
TANDEM_GPU_SUITE(Hemv);

TYPED_TEST(Gemv, MatchesItsTwinAtEveryAlignment) {
    for (const Shape shape : {Shape{0, 3},
                              {3, 0},
                              {1, 1},
                              {2, 5},
                              {3, 1},
                              {1, 70},
                              {16, 300},
                              {33, 31},
                              {64, 64},
                              {257, 129},
                              {1000, 3},
                              {6, 9001},
                              {20001, 5},
                              {130, 2100}}) {
        for (const Placement placement : placements) compare_gemv<TypeParam>(shape, placement);
    }
}

TYPED_TEST(Gemv, TakesAnyStridesAndScalars) {
    for (const auto& call : unusual_calls<TypeParam>()) {
        for (const Shape shape : {Shape{67, 45}, {9, 9000}, {9000, 9}}) compare_gemv(shape, placements[2], call);
    }
}

TYPED_TEST(Gemv, LargeShapesMatch) {
    for (const Shape shape : {Shape{2000000, 3},
                              {3, 2000000},
                              {70001, 17},
                              {17, 70001},
                              {16384, 128},
                              {128, 16384},
                              {1024, 1024},
                              {3201, 3199}}) {
        compare_gemv<TypeParam>(shape, placements[2], {.alpha = 1, .beta = 1});
    }
}

TYPED_TEST(Gemv, GivesTheSameBitsEveryTime) {
    for (const Op op : {Op::none, Op::adjoint}) {
        Operand<TypeParam> a(op == Op::none ? Shape{10, 30000} : Shape{30000, 10});
        VectorOperand<TypeParam> x(30000);
        a.fill_with_fractions();
        x.fill_with_fractions();
        expect_same_bits<TypeParam>(10, [&](auto y) { device::gemv(queue(), op, 1, a.gpu, x.gpu_vector, 0, y); });
    }
}

TYPED_TEST(Gemv, SeesTheResultOfTheKernelJustBefore) {
    constexpr Index n = 700;
    Operand<TypeParam> shift({n, n});
    shift.fill([](Index i, Index j) { return TypeParam(i == (j + 1) % n ? 1 : 0); });
    const VectorOperand<TypeParam> x(n);
    const VectorOperand<TypeParam> y(n);
    for (int step = 0; step < 15; ++step) {
        device::gemv(queue(), Op::none, 1, shift.gpu, x.gpu_vector, 0, y.gpu_vector);
        device::hemv(queue(), Part::lower, 1, shift.gpu, y.gpu_vector, 0, x.gpu_vector);
    }
    for (int step = 0; step < 15; ++step) {
        reference::gemv(Op::none, 1, shift.host, x.host_vector, 0, y.host_vector);
        reference::hemv(Part::lower, 1, shift.host, y.host_vector, 0, x.host_vector);
    }
    EXPECT_TRUE(x.agrees());
}

TYPED_TEST(Hemv, MatchesItsTwinAtEveryAlignment) {
    for (const Index n : {0, 1, 2, 7, 8, 9, 63, 64, 65, 129, 300}) {
        for (const Placement placement : placements) compare_hemv<TypeParam>(n, placement);
    }
}

TYPED_TEST(Hemv, TakesAnyStridesAndScalars) {
    for (const auto& call : unusual_calls<TypeParam>()) compare_hemv(150, placements[2], call);
}

TYPED_TEST(Hemv, LargeOrdersMatch) {
    compare_hemv<TypeParam>(1024, placements[0]);
    compare_hemv<TypeParam>(1301, placements[4]);
    compare_hemv<TypeParam>(2500, placements[3]);
}

// Too large for the twin, and for one panel. Columns that overlap keep the memory small: A(i, j) = a(i + 4 j) and
// a sparse x give a sum of a few columns.
TYPED_TEST(Hemv, LargeOrdersTakeSeveralPanels) {
    using T = TypeParam;
    constexpr Index n = 50001;
    constexpr Index ld = 4;
    const Operand<T> entries({n + ld * (n - 1), 1}, placements[2]);
    const HostMatrix<T> a{entries.host.data, n, n, ld};
    const auto chosen = [](Index j) { return j % 1000 == 0 || j % 1000 == 337; };
    VectorOperand<T> x(n);
    x.fill([&](Index, Index j) { return chosen(j) ? x.host_vector[j] : T{0}; });

    for (const Part triangle : triangles) {
        const VectorOperand<T> y(n);
        device::hemv(queue(), triangle, 1, {entries.gpu.data, n, n, ld}, x.gpu_vector, 2, y.gpu_vector);
        reference::scale(T{2}, y.host_vector);
        for (Index j = 0; j < n; ++j) {
            for (Index i = 0; chosen(j) && i < n; ++i) {
                const T entry = (i > j) == (triangle == Part::lower) ? a(i, j) : conjugate(a(j, i));
                y.host_vector[i] += (i == j ? T{std::real(entry)} : entry) * x.host_vector[j];
            }
        }
        EXPECT_TRUE(y.agrees()) << static_cast<char>(triangle);
    }
}

TYPED_TEST(Hemv, GivesTheSameBitsEveryTime) {
    Operand<TypeParam> a({500, 500});
    VectorOperand<TypeParam> x(500);
    a.fill_with_fractions();
    x.fill_with_fractions();
    expect_same_bits<TypeParam>(500, [&](auto y) { device::hemv(queue(), Part::lower, 1, a.gpu, x.gpu_vector, 0, y); });
}

TYPED_TEST(Gemv, LargeLeadingDimensionsDoNotOverflow) {
    if (!gpu_holds(0x1.4p31 * sizeof(TypeParam))) GTEST_SKIP() << "skipped, since the GPU is too small";
    compare_gemv<TypeParam>({100, 40}, {0, Index{1} << 26, 0});
    compare_gemv<TypeParam>({100, 2}, {0, Index{1} << 31, 1});
    compare_hemv<TypeParam>(40, {0, Index{1} << 26, 0});
}

}  // namespace
}  // namespace tandem::test
