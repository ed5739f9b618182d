#include "operand.hpp"

namespace tandem::test {
namespace {

using device::Direction;

constexpr Shape shapes[] = {{0, 4}, {4, 0}, {1, 1}, {1, 1100}, {1100, 1}, {32, 32}, {33, 31}, {65, 130}, {1030, 16}};
constexpr Placement odd_placement = placements[4];

template <Scalar T>
void compare_copy(Shape shape, Op op, Part part, Placement target_placement = odd_placement) {
    Operand<T> source(op == Op::none ? shape : Shape{shape.cols, shape.rows}, placements[2]);
    source.spoil_outside(op == Op::none ? part : mirrored(part));
    const Operand<T> target(shape, target_placement);
    device::copy(queue(), op, source.gpu, target.gpu, part);
    reference::copy(op, source.host, target.host, part);
    ASSERT_TRUE(target.agrees()) << shape << ' ' << static_cast<char>(op) << static_cast<char>(part);
}

template <Scalar T>
void compare_transpose_in_place(Index n, Op op, Placement placement = odd_placement) {
    const Operand<T> a({n, n}, placement);
    device::transpose_in_place(queue(), a.gpu, op);
    reference::transpose_in_place(a.host, op);
    ASSERT_TRUE(a.agrees()) << n;
}

template <Scalar T>
void compare_swaps(Shape shape, Index first_row, const std::vector<Pivot>& pivots,
                   Placement placement = odd_placement) {
    const auto count = static_cast<Index>(pivots.size());
    const DeviceMemory memory = device_memory(std::max<Index>(count, 1) * sizeof(Pivot));
    const HostVector<const Pivot> host_pivots{pivots.data(), count};
    const DeviceVector<Pivot> gpu_pivots{static_cast<Pivot*>(memory.get()), count};
    device::upload(queue(), host_pivots, gpu_pivots);

    Operand<T> a(shape, placement);
    for (const Direction direction : {Direction::forward, Direction::backward}) {
        a.fill_with_fractions();  // distinct entries
        device::swap_rows(queue(), a.gpu, first_row, gpu_pivots, direction);
        reference::swap_rows(a.host, first_row, host_pivots, direction);
        ASSERT_TRUE(a.agrees()) << shape << " with " << count << " pivots";
    }
    device::swap_rows(queue(), a.gpu, first_row, gpu_pivots.reversed());
    reference::swap_rows(a.host, first_row, host_pivots.reversed());
    ASSERT_TRUE(a.agrees()) << shape << " with " << count << " reversed pivots";
}

std::vector<Pivot> random_pivots(Index count, Index rows) {
    std::vector<Pivot> pivots(count);
    for (Pivot& pivot : pivots) pivot = 1 + static_cast<Pivot>(std::abs(fraction()) * static_cast<double>(rows));
    return pivots;
}

TANDEM_GPU_SUITE(Passes);
TANDEM_GPU_SUITE(SwapRows);

TYPED_TEST(Passes, CopyTouchesTheNamedPartAlone) {
    for (const Shape shape : shapes) {
        for (const Op op : {Op::none, Op::transpose, Op::adjoint}) {
            for (const Part part : {Part::all, Part::lower, Part::upper}) compare_copy<TypeParam>(shape, op, part);
        }
    }
}

TYPED_TEST(Passes, TransposeInPlaceMeetsEveryPairOnce) {
    for (const Index n : {0, 1, 31, 32, 33, 64, 65, 128, 150, 190}) {
        for (const Op op : {Op::transpose, Op::adjoint}) compare_transpose_in_place<TypeParam>(n, op);
    }
}

TYPED_TEST(Passes, TheHermitianPartAveragesEveryPair) {
    for (const Index n : {0, 1, 31, 32, 33, 64, 65, 128, 150, 190}) {
        const Operand<TypeParam> a({n, n}, odd_placement);
        device::take_hermitian_part(queue(), a.gpu);
        reference::take_hermitian_part(a.host);
        ASSERT_TRUE(a.agrees()) << n;
    }
}

TYPED_TEST(Passes, CopyRealClearsImaginaryParts) {
    for (const Shape shape : shapes) {
        const Operand<Real<TypeParam>> source(shape, placements[2]);
        const Operand<TypeParam> target(shape, odd_placement);
        device::copy_real(queue(), source.gpu, target.gpu);
        reference::copy_real(source.host, target.host);
        ASSERT_TRUE(target.agrees()) << shape;
    }
}

TYPED_TEST(Passes, ExpandReflectorsReadsBelowTheDiagonalAlone) {
    for (const Shape shape : shapes) {
        Operand<TypeParam> a(shape, placements[2]);
        a.fill([&](Index i, Index j) { return i > j ? a.host(i, j) : not_a_number<TypeParam>; });
        const Operand<TypeParam> v(shape, odd_placement);
        device::expand_reflectors(queue(), a.gpu, v.gpu);
        reference::expand_reflectors(a.host, v.host);
        ASSERT_TRUE(v.agrees()) << shape;
    }
}

// The last column is too long for any GPU's shared memory, and scratch has room for fewer than all of them.
TYPED_TEST(Passes, RowsArePermutedInPlace) {
    for (const Shape shape : {Shape{1, 1}, {33, 70}, {2100, 3}, {13001, 2}, {70001, 62}}) {
        const Operand<TypeParam> a(shape, odd_placement);
        std::vector<Pivot> sources(shape.rows);
        for (Index i = 0; i < shape.rows; ++i) sources[i] = static_cast<Pivot>((101 * i + 5) % shape.rows);
        const DeviceMemory memory = device_memory(sources.size() * sizeof(Pivot));
        const DeviceVector<Pivot> on_gpu{static_cast<Pivot*>(memory.get()), shape.rows};
        device::upload(queue(), {sources.data(), shape.rows}, on_gpu);
        device::permute_rows(queue(), a.gpu, on_gpu);
        reference::permute_rows(a.host, {sources.data(), shape.rows});
        ASSERT_TRUE(a.agrees()) << shape;
    }
}

TYPED_TEST(Passes, ColumnMaximaCountNanAsInfinity) {
    using T = TypeParam;
    for (const Index n : {0, 1, 33, 300}) {
        Operand<T> a({n, n}, odd_placement);
        a.fill([](Index i, Index j) {
            if (i < j || (i == 20 && j == 7)) return not_a_number<T>;
            return number<T>(fraction(), i == j ? 9 : fraction());
        });
        const VectorOperand<Real<T>> largest(n, -2);
        for (const Part triangle : {Part::lower, Part::upper}) {
            device::hermitian_column_maxima<T>(queue(), a.gpu, largest.gpu_vector, triangle);
            reference::hermitian_column_maxima<T>(a.host, largest.host_vector, triangle);
            ASSERT_TRUE(largest.agrees()) << n;
        }
    }
}

TYPED_TEST(Passes, ColumnMinimaLeaveOutZeros) {
    using T = TypeParam;
    for (const Shape shape : {Shape{1, 1}, {33, 7}, {700, 9}}) {
        Operand<T> a(shape, odd_placement);
        a.fill([](Index i, Index j) { return j == 3 || i % 3 == 1 ? T{0} : number<T>(fraction(), fraction()); });
        const VectorOperand<Real<T>> least(shape.cols, -2);
        device::column_minima<T>(queue(), a.gpu, least.gpu_vector);
        reference::column_minima<T>(a.host, least.host_vector);
        ASSERT_TRUE(least.agrees()) << shape;
    }
}

TYPED_TEST(Passes, RowMaximaCountNanAsInfinityAndDivideRows) {
    using T = TypeParam;
    for (const Shape shape : {Shape{1, 1}, {33, 7}, {300, 70}}) {
        Operand<T> a(shape, odd_placement);
        const VectorOperand<Real<T>> largest(shape.rows, -2);
        const auto compare_maxima = [&] {
            device::row_maxima<T>(queue(), a.gpu, largest.gpu_vector);
            reference::row_maxima<T>(a.host, largest.host_vector);
            ASSERT_TRUE(largest.agrees()) << shape.rows;
        };
        a.fill([](Index i, Index j) { return i == 20 && j == 5 ? not_a_number<T> : number<T>(1, 2); });
        compare_maxima();
        a.fill([](Index, Index) { return number<T>(fraction() + 2, fraction()); });
        compare_maxima();
        device::divide_rows<T>(queue(), largest.gpu_vector, a.gpu);
        reference::divide_rows<T>(largest.host_vector, a.host);
        ASSERT_TRUE(a.agrees()) << shape.rows;
    }
}

TYPED_TEST(Passes, ScaleHermitianLeavesTheOtherTriangle) {
    for (const Index n : {0, 1, 33, 300}) {
        const Operand<TypeParam> a({n, n}, odd_placement);
        for (const Part triangle : {Part::lower, Part::upper}) {
            device::scale_hermitian(queue(), 3, a.gpu, triangle);
            reference::scale_hermitian(3, a.host, triangle);
            ASSERT_TRUE(a.agrees()) << n;
        }
    }
}

TYPED_TEST(Passes, LargeShapesNeedNoLargeGrid) {
    for (const Shape shape : {Shape{2200000, 2}, {2, 2200000}}) {
        for (const Op op : {Op::none, Op::adjoint}) compare_copy<TypeParam>(shape, op, Part::all);
    }
    compare_swaps<TypeParam>({2, 2200000}, 0, {2, 2});
}

TYPED_TEST(Passes, LargeLeadingDimensionsDoNotOverflow) {
    if (!gpu_holds(0x1.4p31 * sizeof(TypeParam))) GTEST_SKIP() << "skipped, since the GPU is too small";
    constexpr Placement far_apart{0, Index{1} << 26, 0};
    compare_copy<TypeParam>({50, 40}, Op::none, Part::all, far_apart);
    compare_copy<TypeParam>({50, 2}, Op::transpose, Part::all, {0, Index{1} << 31, 1});
    compare_transpose_in_place<TypeParam>(40, Op::transpose, far_apart);
    compare_swaps<TypeParam>({50, 40}, 0, random_pivots(20, 50), far_apart);
}

TYPED_TEST(SwapRows, MatchesSwappingInTurn) {
    for (const Index count : {0, 1, 32, 33, 512, 513, 1100}) {
        compare_swaps<TypeParam>({count + 40, 19}, 5, random_pivots(count, count + 40));
    }
    compare_swaps<TypeParam>({5000, 3}, 100, random_pivots(64, 5000));
}

TYPED_TEST(SwapRows, FollowsAChainThroughOneRow) {
    compare_swaps<TypeParam>({700, 5}, 0, std::vector<Pivot>(600, 700));
    compare_swaps<TypeParam>({700, 5}, 1, std::vector<Pivot>(600, 1));
}

TYPED_TEST(SwapRows, SkipsPivotsThatNameNoRow) {
    compare_swaps<TypeParam>({8, 5}, 1, {0, 7, 9, -3, std::numeric_limits<Pivot>::min(), 2});
}

}  // namespace
}  // namespace tandem::test
