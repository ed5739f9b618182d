// The pieces of the QR iteration: its sweeps on the device, and its windows on the CPU.
#include <array>

#include "algebra.hpp"
#include "device/nonsymmetric.hpp"
#include "drivers/nonsymmetric/window/window.hpp"
#include "drivers/nonsymmetric_steps/hseqr.hpp"
#include "support/generate.hpp"
#include "support/identities.hpp"

namespace tandem::stages {
namespace {

using kernels::nonsymmetric::Sweep;
using nonsymmetric::Window;
using support::generate;
using support::passes;

// Upper triangular, but for a subdiagonal within `block`.
template <Scalar T>
Dense<T> hessenberg(Index n, Range block) {
    const Dense<T> a = generate<T>(n, n);
    return tabulate<T>(n, n, [&](Index i, Index j) {
        return i <= j || (i == j + 1 && j >= block.begin && i < block.end) ? a(i, j) : T{0};
    });
}

template <Scalar T>
void expect_similar(const Dense<T>& a, const Dense<T>& t, const Dense<T>& z) {
    Rig rig;
    const Dense<T> identity = generate<T>(a.rows(), a.rows(), {"identity"});
    EXPECT_PRED1(passes, error_ratio(product(rig, Op::none, a, z), product(rig, Op::none, z, t), norm(a)));
    EXPECT_PRED1(passes, error_ratio(product(rig, Op::adjoint, z, z), identity, norm(identity)));
    for (Index j = 0; j < t.cols(); ++j) {
        for (Index i = j + 2; i < t.rows(); ++i) ASSERT_EQ(t(i, j), T{0}) << "at " << i << ", " << j;
    }
}

template <Scalar T>
struct Similar {
    Dense<T> t;
    Dense<T> z;

    explicit Similar(const Dense<T>& a) : t(a), z(generate<T>(a.rows(), a.rows(), {"identity"})) {}

    Window<T> window() { return {t.stored(), z.stored()}; }

    void sweep(Range block, const Dense<T>& shifts) {
        Rig rig;
        device::Queue& queue = rig.context.urgent;
        const Sweep sweep{static_cast<int>(block.size()), static_cast<int>(shifts.cols())};
        const DeviceMatrix<T> h = rig.upload(t, 1);
        const DeviceMatrix<T> vectors = rig.upload(z, 2);
        const DeviceVector<T> reflectors = rig.context.workspace.device_vector<T>(sweep.stored_elements());
        device::chase_bulges(queue, h(block, block), rig.upload(shifts), reflectors);
        device::apply_sweep<T>(queue, sweep, reflectors,
                               {h({0, block.begin}, block), h(block, {block.end, h.cols}), vectors.columns(block)});
        t = rig.download(h);
        z = rig.download(vectors);
    }

    void expect_schur_form() const {
        for (Index i = 1; i < t.rows(); ++i) {
            if (t(i, i - 1) == T{0}) continue;
            ASSERT_FALSE(is_complex<T>);
            EXPECT_EQ(t(i, i), t(i - 1, i - 1));
            EXPECT_NE(t(i - 1, i), T{0});
            EXPECT_NE(std::signbit(std::real(t(i, i - 1))), std::signbit(std::real(t(i - 1, i))));
            EXPECT_TRUE(i + 1 == t.rows() || t(i + 1, i) == T{0});
        }
    }
};

TANDEM_STAGE_SUITE(Sweeps, Scalars);

TYPED_TEST(Sweeps, AreSimilaritiesOnBothSidesOfEachEdge) {
    using T = TypeParam;
    for (const Index order : {3, 4, Sweep::round_steps + 1, Sweep::round_steps + 2, Sweep::window + 1, 140}) {
        for (const Index bulges : {1, Sweep::chain_bulges, Sweep::chain_bulges + 1, 2 * Sweep::chain_bulges + 3}) {
            SCOPED_TRACE(testing::Message() << "order " << order << ", bulges " << bulges);
            const Range block{5, 5 + order};
            const Dense<T> h = hessenberg<T>(block.end + 34, block);
            Similar<T> similar(h);
            similar.sweep(block, generate<T>(3, bulges, {.seed = 2}));
            expect_similar(h, similar.t, similar.z);
        }
    }
}

// Which fixes all of Q, by the implicit Q theorem.
TYPED_TEST(Sweeps, StartWithTheirPolynomialsFirstColumn) {
    using T = TypeParam;
    constexpr Index n = 70;
    const Dense<T> h = hessenberg<T>(n, {0, n});
    const Dense<T> shifts =
        tabulate<T>(3, Sweep::chain_bulges + 2, [](Index i, Index j) { return T(Real<T>(20 + i + j)); });
    Similar<T> similar(h);
    similar.sweep({0, n}, shifts);

    Rig rig;
    Dense<T> x = generate<T>(n, 1, {"identity"});
    const auto shifted = [&](const Dense<T>& y, T shift) {
        const Dense<T> hy = product(rig, Op::none, h, y);
        return tabulate<T>(n, 1, [&](Index i, Index /*j*/) { return hy(i, 0) - shift * y(i, 0); });
    };
    for (Index bulge = 0; bulge < shifts.cols(); ++bulge) {
        const Dense<T> y = shifted(shifted(x, shifts(0, bulge)), shifts(1, bulge));
        const T square = shifts(2, bulge) * shifts(2, bulge);
        x = tabulate<T>(
            n, 1, [&](Index i, Index /*j*/) { return (y(i, 0) + square * x(i, 0)) / (y(0, 0) + square * x(0, 0)); });
    }
    const Dense<T> first = tabulate<T>(n, 1, [&](Index i, Index /*j*/) { return similar.z(i, 0) / similar.z(0, 0); });
    EXPECT_PRED1(passes, error_ratio(first, x, norm(x)));
}

// Rows that rise from near underflow up to 1, or that fall there and rise again.
template <Scalar T>
Dense<T> graded_tridiagonal(Index n, Index least_row, Index width) {
    const double least = std::pow(std::numeric_limits<Real<T>>::min(), 0.7);
    const auto scale = [&](Index i) {
        return std::pow(least,
                        std::max(0.0, 1 - static_cast<double>(std::abs(i - least_row)) / static_cast<double>(width)));
    };
    return tabulate<T>(n, n, [&](Index i, Index j) {
        return T(Real<T>(i == j ? 2 * scale(i) : std::abs(i - j) == 1 ? std::sqrt(scale(i)) * std::sqrt(scale(j)) : 0));
    });
}

// Only the shifts can make the last subdiagonal entry vanish, so they must get past the tiny rows.
TYPED_TEST(Sweeps, CarryTheirShiftsThroughRowsWhereABulgeUnderflows) {
    using T = TypeParam;
    constexpr Index n = 42;
    const Dense<T> h = graded_tridiagonal<T>(n, 0, n - 4);
    Similar<T> exact(h);
    ASSERT_TRUE(nonsymmetric::find_schur_form(exact.window()));
    T largest = 0;
    for (Index i = 0; i < n; ++i) largest = std::max(std::real(largest), std::real(exact.t(i, i)));

    Similar<T> similar(h);
    similar.sweep({0, n}, tabulate<T>(3, 1, [&](Index i, Index /*j*/) { return i < 2 ? largest : T{0}; }));
    expect_similar(h, similar.t, similar.z);
    EXPECT_LT(std::abs(similar.t(n - 1, n - 2)), std::sqrt(std::numeric_limits<Real<T>>::epsilon()));
}

TANDEM_STAGE_SUITE(DeviceReflectors, Scalars);

TYPED_TEST(DeviceReflectors, AreUnitaryAtAnyScale) {
    using T = TypeParam;
    using R = Real<T>;
    using Limits = std::numeric_limits<R>;
    constexpr Index n = 600;
    for (const R scale : {64 * Limits::denorm_min(), std::sqrt(Limits::min()), R{1}, Limits::max() / 64}) {
        Rig rig;
        const Dense<T> unit = generate<T>(n, 1);
        const Dense<T> x = tabulate<T>(n, 1, [&](Index i, Index j) { return scale * unit(i, j); });
        const DeviceMatrix<T> column = rig.upload(x);
        const DeviceMatrix<T> v = rig.matrix<T>(n, 2);
        const DeviceMatrix<T> tau = rig.matrix<T>(1, 1);
        device::make_reflector(rig.context.urgent, column.column(0), tau.column(0), v.column(0), v.column(1));

        const std::complex<double> factor = rig.download(tau)(0, 0);
        const double length = norm(rig.download(v.columns({0, 1})));
        EXPECT_NEAR(std::norm(factor) * length * length, 2 * factor.real(), 16 * Limits::epsilon()) << scale;
        EXPECT_NEAR(std::abs(rig.download(column)(0, 0)), norm(x),
                    8 * Limits::epsilon() * norm(x) + Limits::denorm_min());
    }
}

TANDEM_STAGE_SUITE(SchurWindows, Scalars);

TYPED_TEST(SchurWindows, StandardizeEveryKindOfPair) {
    using T = TypeParam;
    using R = Real<T>;
    const R eps = std::numeric_limits<R>::epsilon();
    const R tiny = std::sqrt(std::numeric_limits<R>::min());
    const std::array<R, 7> entries{0, 1, -1, 1 + eps, -eps, tiny, -1 / tiny};
    for (std::size_t code = 0; code < std::size_t{7} * 7 * 7 * 7; ++code) {
        std::size_t digits = code;
        const Dense<T> a = tabulate<T>(2, 2, [&](Index i, Index j) {
            T entry = entries[std::exchange(digits, digits / 7) % 7];
            if constexpr (is_complex<T>) entry *= std::polar<R>(1, R(code % 3) * R(i + 2 * j));
            return entry;
        });
        SCOPED_TRACE(code);
        Similar<T> similar(a);
        nonsymmetric::standardize_pair(similar.window());
        similar.expect_schur_form();
        if (code % 5 == 0) expect_similar(a, similar.t, similar.z);
    }
}

TYPED_TEST(SchurWindows, KeepTheSmallEigenvalueOfAGradedPair) {
    using T = TypeParam;
    const Real<T> small = std::pow(std::numeric_limits<Real<T>>::epsilon(), Real<T>{2});
    for (const Index large : {0, 1}) {
        Similar<T> similar(tabulate<T>(2, 2, [&](Index i, Index j) {
            return T(i != j ? std::sqrt(small) : i == large ? 1 : 3 * small);
        }));
        nonsymmetric::standardize_pair(similar.window());
        EXPECT_NEAR(std::min(std::abs(similar.t(0, 0)), std::abs(similar.t(1, 1))) / small, 2, 1e-5);
    }
}

TYPED_TEST(SchurWindows, ConvergeAcrossRowsWhereABulgeUnderflows) {
    using T = TypeParam;
    const Dense<T> h = graded_tridiagonal<T>(57, 28, 28);
    Similar<T> similar(h);
    ASSERT_TRUE(nonsymmetric::find_schur_form(similar.window()));
    similar.expect_schur_form();
    expect_similar(h, similar.t, similar.z);
}

TYPED_TEST(SchurWindows, MoveSelectedEigenvaluesToTheTop) {
    using T = TypeParam;
    constexpr Index n = 45;
    const Dense<T> h = hessenberg<T>(n, {0, n});
    Similar<T> similar(h);
    ASSERT_TRUE(nonsymmetric::find_schur_form(similar.window()));
    similar.expect_schur_form();

    std::vector<char> selected(n);
    for (Index i = 0; i < n; ++i) selected[i] = std::real(similar.t(i, i)) < 0 ? 1 : 0;
    const Index count = std::ranges::count(selected, 1);
    ASSERT_TRUE(nonsymmetric::move_to_top(similar.window(), selected));
    similar.expect_schur_form();
    expect_similar(h, similar.t, similar.z);
    for (Index i = 0; i < n; ++i) {
        EXPECT_EQ(selected[i] != 0, i < count);
        EXPECT_EQ(std::real(similar.t(i, i)) < 0, i < count);
    }
}

// Braman, Byers and Mathias's example: no subdiagonal entry is small, but their product is.
TYPED_TEST(SchurWindows, DeflateWhatTheSubdiagonalDoesNotShow) {
    using T = TypeParam;
    constexpr Index n = 12;
    const Dense<T> h = tabulate<T>(n + 1, n + 1, [](Index i, Index j) {
        return T(Real<T>(i == j ? 1.0 + static_cast<double>(i) : i == j + 1 ? 0.001 : i == 0 ? 1.0 : 0.0));
    });
    Similar<T> similar(h);
    const Range rows{1, n + 1};
    const Window<T> window{similar.t.stored()(rows, rows), similar.z.stored()(rows, rows)};
    nonsymmetric::Shifts<T> shifts;
    ASSERT_TRUE(nonsymmetric::find_schur_form(window));
    const Index deflated = nonsymmetric::deflate_early(window, similar.t(1, 0), shifts);

    EXPECT_GE(deflated, n - 4);
    EXPECT_LT(deflated, n);
    EXPECT_EQ(std::ssize(shifts), ceil_div(n - deflated, 2));
    EXPECT_EQ(similar.t(n + 1 - deflated, n - deflated), T{0});
    for (Index j = 1; j <= n; ++j) {
        similar.t(0, j) = 0;
        for (Index k = 1; k <= n; ++k) similar.t(0, j) += h(0, k) * similar.z(k, j);
    }
    expect_similar(h, similar.t, similar.z);
}

class StalledIteration : public StageTest {
protected:
    static constexpr Index n = 30;

    // A cyclic shift deflates nothing before its first exceptional sweep, and gets only one sweep here.
    int run(Rig& rig) {
        const nonsymmetric::IterationPlan plan{.window = 8, .wide_window = 16, .bulges = 4, .most_stalls = 1};
        Residency<double> h(rig.context, rig.upload(shift_));
        Residency<double> z(rig.context, rig.matrix<double>(n, n));
        std::array<std::complex<double>, n> values{};
        const int info =
            nonsymmetric::hseqr<double>(rig.context, plan, true, SchurVectors::own, {0, n}, h, z, {values.data(), n});
        expect_similar(shift_, rig.download(h.view()), rig.download(z.view()));
        return info;
    }

private:
    Dense<double> shift_ = tabulate<double>(n, n, [](Index i, Index j) { return i == (j + 1) % n ? 1 : 0; });
};

TEST_F(StalledIteration, EndsWithASimilarMatrixAndTheRowsThatAreLeft) {
    Rig rig;
    EXPECT_EQ(run(rig), n);
}

TEST_F(StalledIteration, IsLeftToAHostThatMayTakeOver) {
    Rig rig;
    rig.context.call.host_may_take_over = true;
    EXPECT_THROW(run(rig), Declined);
}

}  // namespace
}  // namespace tandem::stages
