// The checks judge everything else, so they are judged here: they must pass LAPACK's answers and fail damaged ones.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "support/checks.hpp"
#include "support/generate.hpp"
#include "support/lapack.hpp"
#include "support/nonsymmetric.hpp"

namespace tandem::support {
namespace {

constexpr int layout = TANDEM_COL_MAJOR;

template <Scalar T>
class Checks : public testing::Test {
protected:
    using R = Real<T>;
    static constexpr bool single = std::same_as<R, float>;

    // Calls test(a) for an exact and an estimated size, at three scales.
    static void for_each_matrix(int extra_rows, bool hermitian,
                                const std::function<void(const Dense<T>&, int m, int n)>& test) {
        for (const int n : {20, 270}) {
            for (const double scale : {1.0, single ? 1e25 : 1e200, single ? 1e-25 : 1e-200}) {
                SCOPED_TRACE(testing::Message() << "n " << n << ", scale " << scale);
                Dense<T> a = generate<T>(n + extra_rows, n, {.hermitian = hermitian});
                std::for_each_n(a.data(), a.rows() * n, [&](T& x) { x *= static_cast<R>(scale); });
                test(a, n + extra_rows, n);
            }
        }
    }

    // `ratio` must pass as things stand, and fail once `entry` is off by a little of `size`, or is NaN.
    template <typename Entry>
    static void expect_sensitive(Entry& entry, R size, const std::function<double()>& ratio) {
        EXPECT_LT(ratio(), ratio_limit);
        const Entry original = entry;
        entry += size * R(single ? 2 : 1e-8);
        EXPECT_GE(ratio(), ratio_limit);
        entry = std::numeric_limits<R>::quiet_NaN();
        EXPECT_GE(ratio(), ratio_limit);
        entry = original;
    }

    static R largest(const Dense<T>& a) {
        R size = 0;
        std::for_each_n(a.data(), a.rows() * a.cols(), [&](T x) { size = std::max(size, std::abs(x)); });
        return size;
    }
};

using Scalars = testing::Types<float, double, std::complex<float>, std::complex<double>>;
TYPED_TEST_SUITE(Checks, Scalars, );

TYPED_TEST(Checks, LuAndSolvesPassOnlyWhenRight) {
    using T = TypeParam;
    this->for_each_matrix(0, false, [&](const Dense<T>& a, int, int n) {
        Dense<T> lu = a;
        std::vector<Pivot> pivots(n);
        ASSERT_EQ(lapack::getrf2<T>(layout, n, n, lu.data(), n, pivots.data()), 0);
        this->expect_sensitive(lu(n - 1, 3), 1, [&] { return lu_ratio(a, lu, pivots); });
        this->expect_sensitive(lu(3, n - 1), this->largest(a), [&] { return lu_ratio(a, lu, pivots); });
        EXPECT_LT(lu_ratio(a, Dense<T>(lu, {.layout = Layout::row_major}), pivots), ratio_limit);

        for (const Op op : {Op::none, Op::transpose, Op::adjoint}) {
            const Dense<T> b = generate<T>(n, 2, {.seed = 2});
            Dense<T> x = b;
            ASSERT_EQ(lapack::getrs<T>(layout, static_cast<char>(op), n, 2, lu.data(), n, pivots.data(), x.data(), n),
                      0);
            this->expect_sensitive(x(5, 1), this->largest(x), [&] { return solve_ratio(a, x, b, op); });
        }

        EXPECT_TRUE(multipliers_bounded(lu));
        lu(n - 1, 0) = 1.5;
        EXPECT_FALSE(multipliers_bounded(lu));
        pivots[0] = n + 1;
        EXPECT_GE(lu_ratio(a, lu, pivots), ratio_limit);
    });
}

TYPED_TEST(Checks, QrAndLeastSquaresPassOnlyWhenRight) {
    using T = TypeParam;
    this->for_each_matrix(13, false, [&](const Dense<T>& a, int m, int n) {
        Dense<T> qr = a;
        std::vector<T> tau(n);
        ASSERT_EQ(lapack::geqrf<T>(layout, m, n, qr.data(), m, tau.data()), 0);
        this->expect_sensitive(qr(2, n - 1), this->largest(a), [&] { return qr_ratios(a, qr, tau).residual; });
        this->expect_sensitive(tau[n - 1], 1, [&] { return qr_ratios(a, qr, tau).orthogonality; });

        const Dense<T> b = generate<T>(m, 1, {.seed = 2});
        Dense<T> x = b;
        qr = a;
        ASSERT_EQ(lapack::gels<T>(layout, 'N', m, n, 1, qr.data(), m, x.data(), m), 0);
        this->expect_sensitive(x(5, 0), 1 / this->largest(a), [&] { return least_squares_ratio(a, x, b); });
    });
}

TYPED_TEST(Checks, EigenpairsPassOnlyWhenRight) {
    using T = TypeParam;
    this->for_each_matrix(0, true, [&](Dense<T> a, int, int n) {
        EXPECT_TRUE(is_hermitian(a));
        Dense<T> z = a;
        std::vector<Real<T>> w(n);
        ASSERT_EQ(lapack::syevd<T>(layout, 'V', 'U', n, z.data(), n, w.data()), 0);
        const std::vector<Real<T>> reference = w;
        a(1, 0) = std::numeric_limits<Real<T>>::quiet_NaN();
        EXPECT_FALSE(is_hermitian(a));

        const Real<T> size = this->largest(z) * reference.back();
        this->expect_sensitive(z(1, 2), 1, [&] { return eigen_ratios(a, Part::upper, z, w).orthogonality; });
        this->expect_sensitive(w.back(), size, [&] { return eigen_ratios(a, Part::upper, z, w).residual; });
        this->expect_sensitive(w.back(), size, [&] { return spectrum_ratio(a, Part::upper, w); });
        this->expect_sensitive(w.back(), size, [&] { return eigenvalue_ratio<T>(w, reference); });
        std::swap(w[0], w[1]);
        EXPECT_GE(spectrum_ratio(a, Part::upper, w), ratio_limit);
    });
}

TEST(SolveRatio, FindsOneWrongSolutionAmongMany) {
    const Dense<double> a = generate<double>(500, 500, {.kind = "identity"});
    const Dense<double> b = generate<double>(500, 300);
    Dense<double> x = b;
    EXPECT_LT(solve_ratio(a, x, b), ratio_limit);
    x(7, 211) += 1e-6;
    EXPECT_GE(solve_ratio(a, x, b), ratio_limit);
}

TEST(Generate, DependsOnTheSeedAndNotOnTheStorage) {
    using T = std::complex<double>;
    for (const std::string& kind : matrix_kinds()) {
        const Dense<T> a = generate<T>(45, 45, {.kind = kind, .hermitian = true});
        const Dense<T> b = generate<T>(45, 45, {.kind = kind, .hermitian = true}, {Layout::row_major, 3});
        EXPECT_TRUE(same_bits(a, b) && b.padding_intact()) << kind;
        EXPECT_TRUE(is_hermitian(a)) << kind;
    }
    EXPECT_FALSE(same_bits(generate<T>(3, 3, {.seed = 1}), generate<T>(3, 3, {.seed = 2})));
}

using NonsymmetricChecks = Checks<double>;

TEST_F(NonsymmetricChecks, SeeAWrongValueOrVectorOnEitherSide) {
    for_each_matrix(0, false, [](const Dense<double>& a, int, int n) {
        Dense<double> work = a;
        Dense<double> u(n, n);
        Dense<double> v(n, n);
        auto w = Spectrum<double>::of_order(n);
        ASSERT_EQ(
            LAPACKE_dgeev(layout, 'V', 'V', n, work.data(), n, &w.stored[0], &w.stored[n], u.data(), n, v.data(), n),
            0);
        const Index real = std::find(w.stored.begin() + n, w.stored.end(), 0) - (w.stored.begin() + n);
        ASSERT_LT(real, n);
        expect_sensitive(w.stored[real], largest(a), [&] { return trace_ratio(a, w); });
        expect_sensitive(u(1, n - 1), 1, [&] { return eigenvector_ratio(Side::left, a, w, u); });
        expect_sensitive(v(n - 1, 1), 1, [&] { return eigenvector_ratio(Side::right, a, w, v); });
        expect_sensitive(v(2, 3), 1, [&] { return normalization_ratio(Normalization::geev, w, v); });
        for (Index i = n; i < std::ssize(w.stored); ++i) w.stored[i] = -w.stored[i];
        EXPECT_FALSE(passes(trace_ratio(a, w)));
    });
}

TEST_F(NonsymmetricChecks, SeeAWrongSchurOrHessenbergForm) {
    for_each_matrix(0, false, [](const Dense<double>& a, int, int n) {
        Dense<double> t = a;
        Dense<double> z(n, n);
        auto w = Spectrum<double>::of_order(n);
        int sdim = 0;
        ASSERT_EQ(
            LAPACKE_dgees(layout, 'V', 'N', nullptr, n, t.data(), n, &sdim, &w.stored[0], &w.stored[n], z.data(), n),
            0);
        expect_sensitive(t(2, n - 1), largest(a), [&] { return similarity_ratios(a, z, t).residual; });
        expect_sensitive(z(n - 1, 2), 1, [&] { return similarity_ratios(a, z, t).orthogonality; });
        for (double* entry : {&t(3, 3), &t(4, 3), &t(n - 1, 0)})
            expect_sensitive(*entry, largest(a), [&] { return is_schur_form(t, w) ? 0 : ratio_limit; });

        Dense<double> h = a;
        std::vector<double> tau(n - 1);
        ASSERT_EQ(LAPACKE_dgehrd(layout, n, 1, n, h.data(), n, tau.data()), 0);
        expect_sensitive(h(3, 2), largest(a), [&] { return hessenberg_ratios(a, h, tau).residual; });
        expect_sensitive(tau[1], 1, [&] { return hessenberg_ratios(a, h, tau).orthogonality; });
    });
}

TEST(Generate, GivesTheSingularValuesAskedFor) {
    for (const auto& [m, n] : {std::pair(40, 40), std::pair(97, 40), std::pair(40, 97)}) {
        auto a = generate<std::complex<double>>(m, n, {.kind = "svd_geo", .cond = 1e10});
        std::vector<double> sigma(40);
        ASSERT_EQ(LAPACKE_zgesdd(layout, 'N', m, n, a.data(), m, sigma.data(), nullptr, 1, nullptr, 1), 0);
        for (int i = 0; i < 40; ++i) EXPECT_NEAR(sigma[i], std::pow(1e-10, i / 39.0), 1e-14);
    }
}

TEST(Generate, GivesTheEigenvaluesAskedFor) {
    Dense<double> a = generate<double>(31, 31, {.kind = "poev_arith", .cond = 31});
    std::vector<double> w(31);
    ASSERT_EQ(LAPACKE_dsyevd(layout, 'N', 'L', 31, a.data(), 31, w.data()), 0);
    for (int i = 0; i < 31; ++i) EXPECT_NEAR(w[i], (i + 1) / 31.0, 1e-14);
}

}  // namespace
}  // namespace tandem::support
