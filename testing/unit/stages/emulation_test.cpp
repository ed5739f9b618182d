// Products on a queue that emulates double precision.
#include "device/emulation.hpp"

#include "algebra.hpp"
#include "device/triangular.hpp"
#include "support/generate.hpp"

namespace tandem::stages {
namespace {

using support::generate;

template <typename T>
class EmulatedProducts : public StageTest {
protected:
    void SetUp() override {
        StageTest::SetUp();
        if (!IsSkipped() && device::attributes(device::current_device()).emulated_fp64_flops == 0)
            GTEST_SKIP() << "skipped, since this GPU or its cuBLAS cannot emulate";
    }
};
using Doubles = testing::Types<double, std::complex<double>>;
TYPED_TEST_SUITE(EmulatedProducts, Doubles, );

// What an operation makes of C, without emulation and with it.
template <Scalar T>
std::pair<Dense<T>, Dense<T>> both_ways(Rig& rig, const Dense<T>& c, const auto& operation) {
    const auto under = [&](Emulation emulation) {
        rig.context.emulate(emulation);
        const DeviceMatrix<T> result = rig.upload(c, 1);
        operation(rig.context.urgent, result);
        return rig.download(result);
    };
    return {under(Emulation::off), under(Emulation::every_product)};
}

TYPED_TEST(EmulatedProducts, AgreeWithNativeOnesAcrossEachEdgeOfATile) {
    using T = TypeParam;
    constexpr Index wide = tuning::emulated_tile + 5;
    for (const auto& [m, n, k] : {std::array<Index, 3>{wide, 33, 40}, {35, wide, 17}, {31, 34, wide}, {9, 9, 0}}) {
        for (const Op op : {Op::none, Op::adjoint}) {
            Rig rig;
            const auto a = rig.upload(op == Op::none ? generate<T>(m, k) : generate<T>(k, m));
            const auto b = rig.upload(op == Op::none ? generate<T>(k, n, {.seed = 2}) : generate<T>(n, k, {.seed = 2}));
            const auto [native, emulated] = both_ways(rig, generate<T>(m, n, {.seed = 3}), [&](auto& queue, auto c) {
                device::gemm(queue, op, op, -2, a, b, 3, c);
            });
            EXPECT_LT(error_ratio(emulated, native, norm(native)), 4) << m << " x " << n << " x " << k;
        }
    }
}

TYPED_TEST(EmulatedProducts, AgreeWithNativeOnesInRankKUpdates) {
    using T = TypeParam;
    Rig rig;
    const auto v = rig.upload(generate<T>(601, 130));
    const auto w = rig.upload(generate<T>(601, 130, {.seed = 2}));
    const auto [native, emulated] =
        both_ways(rig, generate<T>(601, 601, {.hermitian = true}), [&](auto& queue, auto c) {
            device::herk(queue, Part::lower, Op::none, -1, v, c);
            device::subtract_rank_2k(queue, v, w, c);
        });
    EXPECT_LT(error_ratio(emulated, native, norm(native)), 4);
}

TYPED_TEST(EmulatedProducts, RepeatTheirBitsWhichOnAGpuAreNotTheNativeOnes) {
    using T = TypeParam;
    Rig rig;
    const Dense<T> a = generate<T>(300, 300);
    const Dense<T> native = product(rig, Op::none, a, a);
    rig.context.emulate(Emulation::every_product);
    const Dense<T> emulated = product(rig, Op::none, a, a);
    EXPECT_TRUE(same_bits(product(rig, Op::none, a, a), emulated));
    EXPECT_EQ(same_bits(native, emulated), on_simulator());
    rig.context.emulate(Emulation::off);
    EXPECT_TRUE(same_bits(product(rig, Op::none, a, a), native));
}

// A fixed number of slices would lose the small entry of each row, which alone meets an entry of B that is not zero.
TYPED_TEST(EmulatedProducts, KeepTinyEntriesAndNan) {
    using T = TypeParam;
    constexpr Index n = 256;
    constexpr double tiny = 0x1.0000000000001p-300;
    Rig rig;
    rig.context.emulate(Emulation::every_product);
    Dense<T> a = tabulate<T>(n, n, [](Index, Index j) { return j == 0 ? tiny : 1; });
    const Dense<T> b = tabulate<T>(n, n, [](Index i, Index) { return i == 0 ? 1 : 0; });
    EXPECT_EQ(product(rig, Op::none, a, b)(n - 1, n - 1), T{tiny});
    a.fill(1);
    a(3, 0) = std::numeric_limits<double>::quiet_NaN();
    const Dense<T> c = product(rig, Op::none, a, b);
    EXPECT_TRUE(std::isnan(std::real(c(3, 7))));
    EXPECT_EQ(c(4, 7), T{1});
}

}  // namespace
}  // namespace tandem::stages
