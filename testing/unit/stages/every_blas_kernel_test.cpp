// The cases of every_kernel_test.cpp for products, solves and passes over a matrix.
#include "algebra.hpp"
#include "device/band.hpp"
#include "device/sums.hpp"
#include "device/triangular.hpp"
#include "host/resources.hpp"
#include "launches.hpp"
#include "support/generate.hpp"
#include "support/identities.hpp"

namespace tandem::stages {
namespace {

using support::generate;
using support::passes;
using support::same_bits;

TANDEM_STAGE_SUITE(EveryKernelOfBlas, Scalars);
using EveryKernelOfDgemm = StageTest;

TYPED_TEST(EveryKernelOfBlas, Products) {
    using T = TypeParam;
    const auto check = [](Op op, Part part, Index m, Index n) {
        Rig rig;
        const Dense<T> a = generate<T>(m, n);
        const Dense<T> x = generate<T>(op == Op::none ? n : m, 1, {.seed = 2});
        const Dense<T> y0 = generate<T>(op == Op::none ? m : n, 1, {.seed = 3});
        const DeviceMatrix<T> y = rig.upload(y0);
        device::Queue& queue = rig.context.urgent;
        part == Part::all ? device::gemv(queue, op, 1, rig.upload(a), rig.upload(x).column(0), 1, y.column(0))
                          : device::hemv(queue, part, 1, rig.upload(a), rig.upload(x).column(0), 1, y.column(0));
        EXPECT_PRED1(passes, support::product_ratio<T>(op, part, 1, a, x, 1, y0, rig.download(y))) << m << " x " << n;
    };
    for (const Op op : {Op::none, Op::adjoint}) {
        check(op, Part::all, 6, 9001);
        check(op, Part::all, 20001, 3);
    }
    for (const Part triangle : {Part::lower, Part::upper}) check(Op::none, triangle, 130, 130);
}

// Copies the corner of a random matrix by its products with the identity.
template <Scalar T>
void check_products(Index n, Index depth) {
    Rig rig;
    device::Queue& queue = rig.context.urgent;
    const DeviceMatrix<T> b = rig.upload(generate<T>(depth, depth), 1 - depth % 2);
    const DeviceMatrix<T> identity = rig.upload(generate<T>(depth, depth, {"identity"}));
    const DeviceMatrix<T> c = rig.matrix<T>(n, n);
    const Dense<T> corner = rig.download(b.corner(n, n));
    for (const Op op : {Op::none, Op::adjoint}) {
        const DeviceMatrix<T> left = op == Op::none ? identity.corner(n, depth) : identity.corner(depth, n);
        const DeviceMatrix<T> right = op == Op::none ? identity.corner(depth, n) : identity.corner(n, depth);
        device::gemm(queue, op, Op::none, 1, left, b.corner(depth, n), 0, c);
        EXPECT_EQ(support::relative_difference(rig.download(c), corner), 0);
        device::gemm(queue, Op::none, op, 2, b.corner(n, depth), right, -1, c);
        EXPECT_EQ(support::relative_difference(rig.download(c), corner), 0);
        if constexpr (std::is_same_v<T, std::complex<float>>) {
            device::gemm3m(queue, op, 2, left, b.corner(depth, n), -1, c);
            EXPECT_LE(support::relative_difference(rig.download(c), corner), 0x1p-50);
        }
    }
}

TYPED_TEST(EveryKernelOfBlas, ProductsInEachSizeOfTile) {
    const SmallGpu gpu(1);
    check_products<TypeParam>(64, 64);
    check_products<TypeParam>(65, 129);
}

TYPED_TEST(EveryKernelOfBlas, ProductsInLayers) {
    const SmallGpu gpu(8);
    check_products<TypeParam>(65, 129);
}

// Each layout of the operands, and each way in which a column of the result can start and end.
TEST_F(EveryKernelOfDgemm, InLargeTiles) {
    const SmallGpu gpu(1);
    for (const Index n : {254, 255}) {
        Rig rig;
        const auto integers = [](Index i, Index j) { return static_cast<double>((3 * i + j * j) % 7); };
        const DeviceMatrix<double> a = rig.upload(tabulate<double>(n, n, integers));
        const DeviceMatrix<double> identity = rig.upload(generate<double>(n, n, {"identity"}));
        const DeviceMatrix<double> c = rig.upload(generate<double>(n, n));
        device::gemm(rig.context.urgent, Op::none, Op::none, 4, a, identity, 0, c);
        device::gemm(rig.context.urgent, Op::transpose, Op::none, -1, identity, a, 1, c);
        device::gemm(rig.context.urgent, Op::none, Op::transpose, -2, a, identity, 1, c);
        EXPECT_TRUE(same_bits(rig.download(c), rig.download(a))) << n;
    }
}

// The pages are still the host's when the copy engine asks for them.
TEST_F(EveryKernelOfDgemm, InManagedMemory) {
    const SmallGpu gpu(1);
    constexpr Index n = 255;
    Rig rig;
    void* memory = nullptr;
    ASSERT_EQ(cudaMallocManaged(&memory, 2 * n * n * sizeof(double)), cudaSuccess);
    const std::unique_ptr<void, decltype(&cudaFree)> owner(memory, cudaFree);
    const DeviceMatrix<double> both{static_cast<double*>(memory), n, 2 * n, n};
    const DeviceMatrix<double> c = both.columns({n, 2 * n});
    std::fill_n(both.data, 2 * n * n, 1);
    device::gemm(rig.context.urgent, Op::none, Op::none, 1, both.corner(n, n), both.corner(n, n), 1, c);
    rig.context.urgent.synchronize();
    EXPECT_EQ(std::count(c.data, c.data + n * n, n + 1), n * n);
}

TYPED_TEST(EveryKernelOfBlas, UpdateOfATriangle) {
    using T = TypeParam;
    const SmallGpu gpu(1);
    constexpr Index n = 65;
    Rig rig;
    const DeviceMatrix<T> ones = rig.upload(tabulate<T>(n, 129, [](Index, Index) {
        if constexpr (is_complex<T>) return T(0, 1);  // which lies on an axis, so that cgemm3m takes its second walk
        return T(1);
    }));
    for (const Part triangle : {Part::lower, Part::upper}) {
        const DeviceMatrix<T> c = rig.upload(generate<T>(n, n, {"zero"}));
        device::add_symmetric_product(rig.context.urgent, {triangle, true}, 1, ones, ones, c);
        const Dense<T> sum = rig.download(c);
        EXPECT_EQ(sum(n - 1, n - 1), T(129));
        EXPECT_EQ(sum(n - 1, 0), T(triangle == Part::lower ? 129 : 0));
        EXPECT_EQ(sum(0, n - 1), T(triangle == Part::upper ? 129 : 0));
    }
}

TYPED_TEST(EveryKernelOfBlas, TriangularSolves) {
    using T = TypeParam;
    const SmallGpu gpu(1);
    constexpr Index n = 150;
    Rig rig;
    const Dense<T> full = generate<T>(n, n, {"dominant"});
    for (const Op op : {Op::none, Op::adjoint}) {
        const Diagonal diagonal = op == Op::none ? Diagonal::unit : Diagonal::stored;
        const T pivot = diagonal == Diagonal::unit ? 1 : 2;
        const Dense<T> a = tabulate<T>(
            n, n, [&](Index i, Index j) { return i > j ? full(i, j) / full(j, j) : pivot * T(i == j ? 1 : 0); });
        for (const Index cols : {1, 2, 5}) {
            const Dense<T> b = generate<T>(n, cols, {.seed = 2});
            const DeviceMatrix<T> x = rig.upload(b);
            device::trsm(rig.context.urgent, Part::lower, op, diagonal, rig.upload(a), x);
            EXPECT_PRED1(passes, error_ratio(product(rig, op, a, rig.download(x)), b, norm(b))) << cols;
        }
    }
}

TYPED_TEST(EveryKernelOfBlas, Passes) {
    using T = TypeParam;
    constexpr Index n = 70;
    Rig rig;
    device::Queue& queue = rig.context.urgent;
    const DeviceMatrix<T> a = rig.matrix<T>(n, n);
    const DeviceMatrix<T> b = rig.matrix<T>(n, n);
    const auto maxima = rig.context.workspace.device_vector<Real<T>>(n);
    device::set_diagonal_matrix(queue, 5, a);
    device::expand_reflectors(queue, a, b);
    device::scale_matrix(queue, 2, b);
    device::scale_hermitian(queue, 3, b);
    for (const Op op : {Op::transpose, Op::adjoint}) device::transpose_in_place(queue, b, op);
    device::take_hermitian_part(queue, b);
    device::copy(queue, Op::adjoint, b, a);
    device::column_maxima<T>(queue, a, maxima);
    EXPECT_EQ(rig.download(maxima), std::vector<Real<T>>(n, 6));
    device::column_minima<T>(queue, a, maxima);
    EXPECT_EQ(rig.download(maxima), std::vector<Real<T>>(n, 6));
    if constexpr (!is_complex<T>) {
        device::copy_real(queue, a, b);
        EXPECT_TRUE(same_bits(rig.download(b), rig.download(a)));
    }
}

TYPED_TEST(EveryKernelOfBlas, HermitianProductOfALargeMatrix) {
    using T = TypeParam;
    constexpr Index n = 3073;
    Rig rig;
    const DeviceMatrix<T> a = rig.matrix<T>(n, n);
    const DeviceMatrix<T> y = rig.matrix<T>(n, 3);
    const Dense<T> u = generate<T>(n, 3);
    device::set_diagonal_matrix(rig.context.urgent, 1, a);
    device::hermitian_product(rig.context.urgent, Part::lower, a, rig.upload(u), y);
    EXPECT_TRUE(same_bits(rig.download(y), u));
}

TYPED_TEST(EveryKernelOfBlas, Sums) {
    using T = TypeParam;
    constexpr Index rows = 5001;
    Rig rig;
    const DeviceMatrix<T> ones = rig.upload(generate<T>(rows, 3, {"ones"}));
    const DeviceMatrix<T> products = rig.matrix<T>(3, 3);
    device::split_digits(rig.context.urgent, ones, rig.matrix<T>(rows, 3));
    device::inner_products(rig.context.urgent, ones, ones, products);
    EXPECT_EQ(rig.download(products)(2, 1), T(rows));
}

}  // namespace
}  // namespace tandem::stages
