// The C++ interface to nonsymmetric eigenproblems and their steps.
#include <algorithm>
#include <stdexcept>

#include "placed.hpp"

namespace {

using namespace problems;
using tandem::Balance;
using tandem::Howmny;
using tandem::Job;
using tandem::Sense;
using tandem::Sides;

constexpr int n = 17;

template <class T>
using Values = std::vector<std::complex<Real<T>>>;

constexpr auto is_stable = [](auto w) { return w.real() < 0; };

template <class T, class Matrix>
void check_eigenvectors() {
    const auto original = general<T>(n, n);
    Values<T> w(n);
    Matrix a(original), vl(Dense<T>{n, n}, true), vr(Dense<T>{n, n});
    tandem::geev(Job::vectors, Job::vectors, a.view, w, vl.view, vr.view);
    EXPECT_TRUE(near(original * vr.dense(), vr.dense() * spectrum<T>(w)));
    EXPECT_TRUE(near(adjoint(original) * vl.dense(), vl.dense() * adjoint(spectrum<T>(w))));

    auto reducible = original;
    for (int j = 0; j < n - 1; ++j) reducible(n - 1, j) = 0;
    std::vector<Real<T>> scale(n);
    Matrix b(reducible, true);
    const auto [active, norm] =
        tandem::geevx(Balance::permute, Job::values, Job::vectors, Sense::none, b.view, w, {}, vr.view, scale);
    EXPECT_TRUE(near(reducible * vr.dense(), vr.dense() * spectrum<T>(w)));
    EXPECT_TRUE(active.begin == 0 && active.end == n - 1 && scale[0] == 1 && scale[n - 1] == n);
    EXPECT_TRUE(norm > n && norm < 2 * n) << norm;
    EXPECT_THROW(tandem::geev(Job::vectors, Job::values, a.view, w, {}, {}), tandem::Error);
}

template <class T, class Matrix>
void check_schur_form() {
    const auto original = general<T>(n, n);
    Values<T> w(n);
    Matrix a(original), vs(Dense<T>{n, n}, true);
    const auto stable = tandem::gees(Job::vectors, is_stable, a.view, w, vs.view);
    EXPECT_TRUE(near(vs.dense() * a.dense() * adjoint(vs.dense()), original));
    EXPECT_EQ(stable, n / 2);
    EXPECT_TRUE(std::all_of(w.begin(), w.begin() + stable, is_stable));

    EXPECT_EQ(tandem::geesx(Job::values, is_stable, Sense::none, Matrix(original).view, w, {}).size, stable);
    EXPECT_EQ(tandem::gees(Job::values, {}, Matrix(original).view, w, {}), 0);
    const auto throws = [](auto) -> bool { throw std::domain_error("from select"); };
    EXPECT_THROW(tandem::gees(Job::values, throws, Matrix(original).view, w, {}), std::domain_error);
}

// Its eigenvalues are perfectly conditioned, and 2 apart.
template <class T>
Dense<T> evenly_spaced() {
    return tabulate<T>(n, n, [](int i, int j) { return T(i == j ? 2 * i - 5 : 0); });
}

template <class T, class Matrix>
void check_condition_numbers() {
    Values<T> w(n);
    std::vector<Real<T>> scale(n), rconde(n), rcondv(n);
    Matrix a(evenly_spaced<T>()), vl(Dense<T>{n, n}), vr(Dense<T>{n, n});
    tandem::geevx(Balance::none, Job::vectors, Job::vectors, Sense::both, a.view, w, vl.view, vr.view, scale, rconde,
                  rcondv);
    EXPECT_TRUE(rconde[3] == 1 && rcondv[3] == 2);
    const auto cluster = tandem::geesx(Job::values, is_stable, Sense::both, a.view, w, {});
    EXPECT_TRUE(cluster.size == 3 && cluster.rconde == 1 && cluster.rcondv == 2);
}

template <class T, class Matrix>
void check_steps() {
    Values<T> w(n);
    std::vector<Real<T>> scale(n);
    std::vector<T> tau(n - 1);
    Matrix a(general<T>(n, n));
    const tandem::Active active = tandem::gebal(Balance::both, a.view, scale);
    const auto balanced = a.dense();
    tandem::gehrd(active, a.view, tau);
    Matrix z(a.dense(), true), again(a.dense());
    tandem::orghr(active, z.view, tau);
    tandem::unghr(active, again.view, tau);
    EXPECT_TRUE(near(z.dense() * upper_part(a.dense(), 1) * adjoint(again.dense()), balanced));
    tandem::hseqr(tandem::Schur::form, tandem::Compz::times_z, active, a.view, w, z.view);
    EXPECT_EQ(tandem::trevc(Sides::right, Howmny::times_z, {}, a.view, {}, z.view), n);
    EXPECT_TRUE(near(balanced * z.dense(), z.dense() * spectrum<T>(w)));
}

template <class T>
struct CppNonsymmetric : testing::Test {};
TYPED_TEST_SUITE(CppNonsymmetric, Scalars, );

TYPED_TEST(CppNonsymmetric, TakeHostViews) {
    check_eigenvectors<TypeParam, InHost<TypeParam>>();
    check_schur_form<TypeParam, InHost<TypeParam>>();
    check_condition_numbers<TypeParam, InHost<TypeParam>>();
    check_steps<TypeParam, InHost<TypeParam>>();
}

TYPED_TEST(CppNonsymmetric, TakeDeviceViews) {
    check_eigenvectors<TypeParam, InDevice<TypeParam>>();
    check_schur_form<TypeParam, InDevice<TypeParam>>();
    check_condition_numbers<TypeParam, InDevice<TypeParam>>();
    check_steps<TypeParam, InDevice<TypeParam>>();
}

TYPED_TEST(CppNonsymmetric, OnlyHostViewsMaySelectVectors) {
    using T = TypeParam;
    const auto t = evenly_spaced<T>();
    std::vector<std::int32_t> select(n);
    select[2] = select[7] = 1;
    InHost<T> two(Dense<T>{n, 2});
    EXPECT_EQ(tandem::trevc(Sides::left, Howmny::selected, select, InHost<T>(t, true).view, two.view, {}), 2);
    EXPECT_TRUE(two.dense()(2, 0) == T(1) && two.dense()(7, 1) == T(1));

    const tandem::DeviceView<T> none;
    EXPECT_THROW(tandem::trevc(Sides::left, Howmny::selected, select, none, none, none), tandem::Error);
    EXPECT_STREQ(tandem_last_error(), "argument 2 (howmny) must be 'A' or 'B' for matrices on the device");
}

}  // namespace
