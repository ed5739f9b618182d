#include "operand.hpp"
#include "simulator/qr_reference.hpp"

namespace tandem::test {
namespace {

using device::accepted;
using device::rejected;
using device::Verdict;

template <Scalar T>
using Limits = std::numeric_limits<Real<T>>;

// A leaf with everything that its operations need.
template <Scalar T>
struct Leaf {
    explicit Leaf(Shape shape)
        : a(shape, placements[4]),
          v(shape, placements[2]),
          top({shape.cols, shape.cols}, placements[4]),
          multiplier({shape.cols, shape.cols}, placements[1]),
          t({shape.cols, shape.cols}, placements[3]),
          tau(shape.cols) {
        a.fill_with_fractions();
    }

    // Returns the GPU's verdict, which must be the twin's.
    Verdict propose() {
        device::propose_qr(queue(), a.gpu, proposal());
        Verdict found = -1;
        device::download(queue(), proposal().verdict, HostVector<Verdict>{&found, 1});
        queue().synchronize();
        EXPECT_EQ(found, reference::propose_qr(a.host, top.host, multiplier.host, t.host));
        return found;
    }

    void complete(Verdict given, Real<T> negligible = 0) {
        device::upload(queue(), HostVector<Verdict>{&given, 1}, proposal().verdict);
        device::complete_qr(queue(), proposal(), a.gpu, tau.gpu_vector, v.gpu, negligible);
        queue().synchronize();
        reference::complete_qr(given, top.host, multiplier.host, t.host, a.host, tau.host_vector, v.host, negligible);
    }

    void accept() {
        device::accept_qr(queue(), proposal(), a.gpu, tau.gpu_vector, v.gpu);
        reference::accept_qr(top.host, multiplier.host, t.host, a.host, tau.host_vector, v.host);
    }

    // Column by column, in one block if the leaf is short enough.
    void factor(Real<T> negligible = 0) {
        if (a.host.rows > device::tallest_short_qr_leaf<T>) return complete(rejected, negligible);
        device::factor_short_qr(queue(), a.gpu, tau.gpu_vector, v.gpu, t.gpu, negligible);
        queue().synchronize();
        reference::factor_leaf(a.host, tau.host_vector, v.host, t.host, negligible);
    }

    void expect_householder_agrees(double scale = 1) {
        factor();
        expect_agreement(scale);
    }

    // R's entries are about `scale` times the square root of the number of rows, and the others are at most about 1.
    void expect_agreement(double scale = 1) {
        const double tolerance = (200 + static_cast<double>(a.host.rows) / 100) * Limits<T>::epsilon();
        EXPECT_TRUE(a.agrees(tolerance * std::max(1.0, scale * std::sqrt(a.host.rows))));
        EXPECT_TRUE(v.agrees(tolerance));
        EXPECT_TRUE(t.agrees(tolerance));
        EXPECT_TRUE(tau.agrees(tolerance));
    }

    device::QrProposal<T> proposal() const {
        return {{static_cast<Verdict*>(verdict.get()), 1}, top.gpu, multiplier.gpu, t.gpu};
    }

    Operand<T> a, v, top, multiplier, t;
    VectorOperand<T> tau;
    DeviceMemory verdict = device_memory(sizeof(Verdict));
};

// The last is too tall for any GPU's registers.
constexpr Shape shapes[] = {{9, 1}, {40, 2}, {127, 17}, {128, 32}, {257, 33}, {300, 63}, {1100, 64}, {33000, 3}};

// Tall enough for random columns to pass the guard.
constexpr Shape slender_shapes[] = {{9, 1},    {40, 2},    {255, 17},  {512, 32},  {513, 33},
                                    {900, 63}, {1100, 64}, {2049, 32}, {4200, 64}, {33000, 3}};

TANDEM_GPU_SUITE(QrLeaf);

TYPED_TEST(QrLeaf, AProposalIsTheTwins) {
    for (const Shape shape : slender_shapes) {
        SCOPED_TRACE(testing::Message() << shape);
        Leaf<TypeParam> leaf(shape);
        ASSERT_EQ(leaf.propose(), accepted);
        const double tolerance = 50 * Limits<TypeParam>::epsilon();
        EXPECT_TRUE(leaf.top.agrees(tolerance * std::sqrt(shape.rows)));
        EXPECT_TRUE(leaf.multiplier.agrees(tolerance));
        EXPECT_TRUE(leaf.t.agrees(tolerance));
    }
}

TYPED_TEST(QrLeaf, TheGuardRejectsWhatTheGramMatrixCannotResolve) {
    using T = TypeParam;
    for (const Index bad : {1, 40, 63}) {
        const auto verdict_with = [&](auto entry) {
            Leaf<T> leaf({400, 64});
            const HostMatrix<T> a = leaf.a.host;
            leaf.a.fill([&](Index i, Index j) { return j == bad ? T(entry(a, i)) : a(i, j); });
            return leaf.propose();
        };
        EXPECT_EQ(verdict_with([&](auto a, Index i) { return a(i, 0) + a(i, bad) / T{100}; }), rejected);
        EXPECT_EQ(verdict_with([&](auto a, Index i) { return a(i, bad) * std::sqrt(Limits<T>::min()); }), rejected);
        EXPECT_EQ(verdict_with([&](auto a, Index i) { return a(i, bad) * std::sqrt(Limits<T>::max()); }), rejected);
        EXPECT_EQ(verdict_with([&](auto a, Index i) { return i == 399 ? not_a_number<T> : a(i, bad); }), rejected);
        EXPECT_EQ(verdict_with([&](auto, Index) { return T{0}; }), rejected);
        EXPECT_EQ(verdict_with([&](auto a, Index i) { return a(i, bad) / T{1e6}; }), accepted);
    }
}

TYPED_TEST(QrLeaf, AnAcceptedProposalMovesIntoPlace) {
    for (const Shape shape : slender_shapes) {
        for (const bool is_known : {false, true}) {
            Leaf<TypeParam> leaf(shape);
            leaf.a.fill([](Index, Index) { return number<TypeParam>(small_integer(), small_integer()); });
            leaf.multiplier.fill(
                [](Index i, Index j) { return i <= j ? number<TypeParam>(small_integer(), 1) : TypeParam{0}; });
            is_known ? leaf.accept() : leaf.complete(accepted);
            EXPECT_TRUE(leaf.a.agrees() && leaf.v.agrees() && leaf.t.agrees() && leaf.tau.agrees())
                << shape << is_known;
        }
    }
}

TYPED_TEST(QrLeaf, HouseholderIsTheTwins) {
    for (const Shape shape : shapes) {
        SCOPED_TRACE(testing::Message() << shape);
        Leaf<TypeParam> leaf(shape);
        leaf.complete(rejected);
        leaf.expect_agreement();
    }
}

TYPED_TEST(QrLeaf, AShortLeafIsTheTwins) {
    constexpr Index tallest = device::tallest_short_qr_leaf<TypeParam>;
    for (const Index cols : {1, 2, 15, 16, 17, 32, 33, 49, 64}) {
        for (const Index rows : {cols + 20, Index{97}, tallest - 1, tallest}) {
            SCOPED_TRACE(testing::Message() << rows << " x " << cols);
            Leaf<TypeParam>({rows, cols}).expect_householder_agrees();
        }
    }
    for (const Index order : {1, 2, 7}) Leaf<TypeParam>({order, order}).expect_householder_agrees();
}

TYPED_TEST(QrLeaf, LargeHouseholderIsTheTwins) {
    for (const Shape shape : {Shape{16000, 64}, Shape{40001, 64}, Shape{300000, 16}}) {
        SCOPED_TRACE(testing::Message() << shape);
        Leaf<TypeParam>(shape).expect_householder_agrees();
    }
}

// The squares leave the range, and each block finds another exponent.
TYPED_TEST(QrLeaf, HouseholderTakesAnyScale) {
    using T = TypeParam;
    for (const Real<T> scale : {Limits<T>::max() / 1024, Limits<T>::min() * 1024}) {
        for (const Index rows : {100, 700, 33000}) {
            SCOPED_TRACE(testing::Message() << scale << ", " << rows);
            Leaf<T> leaf({rows, 5});
            leaf.a.fill([&](Index i, Index j) { return leaf.a.host(i, j) * std::ldexp(scale, -(i / 256 % 5)); });
            leaf.expect_householder_agrees(scale);
        }
    }
}

TYPED_TEST(QrLeaf, HouseholderLeavesARealTriangleAlone) {
    using T = TypeParam;
    for (const Index rows : {100, 300}) {
        Leaf<T> leaf({rows, 40});
        leaf.a.fill([](Index i, Index j) { return T(i <= j ? small_integer() : 0); });
        leaf.factor();
        EXPECT_TRUE(leaf.a.agrees() && leaf.v.agrees() && leaf.t.agrees() && leaf.tau.agrees());
    }
}

// Its square vanishes beside the diagonal's, and larfg still reflects.
TYPED_TEST(QrLeaf, ATinyTailIsStillRemoved) {
    using T = TypeParam;
    for (const Index rows : {100, 300}) {
        Leaf<T> leaf({rows, 3});
        leaf.a.fill([](Index i, Index j) { return T(i <= j ? 1 : Limits<T>::min() * 1024); });
        leaf.expect_householder_agrees();
        EXPECT_EQ(leaf.tau.host_vector[0], T{2});
    }
}

TYPED_TEST(QrLeaf, NegligibleTailsAreDropped) {
    using T = TypeParam;
    for (const Index rows : {100, 300, 33000}) {
        Leaf<T> leaf({rows, 6});
        leaf.factor(1);
        EXPECT_TRUE(leaf.a.agrees() && leaf.v.agrees() && leaf.t.agrees() && leaf.tau.agrees());
        EXPECT_EQ(leaf.a.host(rows - 1, 5), T{0});
        EXPECT_EQ(leaf.tau.host_vector[0], T{0});
    }
}

TYPED_TEST(QrLeaf, OneEntryKeepsALeafFromBeingATriangle) {
    using T = TypeParam;
    for (const Index rows : {100, 300, 33000}) {
        for (const Index row : {Index{5}, Index{6}, rows - 1}) {
            Leaf<T> leaf({rows, 6});
            const T entry = leaf.a.host(row, 5);  // which has an imaginary part, if it can
            leaf.a.fill([&](Index i, Index j) { return i == row && j == 5 ? entry : T(i <= j ? 1 : 0); });
            leaf.expect_householder_agrees();
        }
    }
}

TYPED_TEST(QrLeaf, ClearTouchesOnlyItsOperand) {
    Operand<TypeParam> a({37, 5}, placements[4]);
    device::clear(queue(), a.gpu);
    for (Index j = 0; j < a.host.cols; ++j) reference::scale(TypeParam{0}, a.host.column(j));
    EXPECT_TRUE(a.agrees());
}

TYPED_TEST(QrLeaf, LargePitchesAreClearedToo) {
    if (!gpu_holds(0x1p32)) GTEST_SKIP() << "skipped, since the GPU is too small";
    Operand<TypeParam> a({37, 2}, {0, (Index{1} << 32) / Index{sizeof(TypeParam)}, 0});
    device::clear(queue(), a.gpu);
    for (Index j = 0; j < a.host.cols; ++j) reference::scale(TypeParam{0}, a.host.column(j));
    EXPECT_TRUE(a.agrees());
}

}  // namespace
}  // namespace tandem::test
