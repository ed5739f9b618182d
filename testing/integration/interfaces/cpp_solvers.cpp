// The C++ interface to inverses, Cholesky's factorization, Q, LQ, least squares, singular values, and selected and
// generalized eigenproblems.
#include "placed.hpp"

namespace {

using namespace problems;
using tandem::Job;
using tandem::Op;
using tandem::Pencil;
using tandem::Selection;
using tandem::Side;
using tandem::Uplo;
using tandem::Vectors;

constexpr int m = 23, n = 17, nrhs = 3;

template <class T, class Matrix>
void check_inverses_and_cholesky() {
    const auto square = general<T>(n, n), spd = definite<T>(n), x = general<T>(n, nrhs);
    std::vector<std::int32_t> ipiv(n);
    Matrix inverse(square), l(lower(spd)), both(lower(spd)), b(spd * x, true), c(spd * x, true),
        indefinite(identity<T>(n, 1) * identity<T>(1, n));
    tandem::getrf(inverse.view, ipiv);
    tandem::getri(inverse.view, ipiv);
    EXPECT_TRUE(near(inverse.dense() * square, identity<T>(n, n)));
    tandem::potrf(Uplo::lower, l.view);
    tandem::potrs(Uplo::lower, l.view, b.view);
    EXPECT_TRUE(near(b.dense(), x));
    Matrix triangle(l.dense()), y(triangular(l.dense()) * x, true);
    tandem::trtrs(Uplo::lower, Op::none, tandem::Diag::stored, l.view, y.view);
    EXPECT_TRUE(near(y.dense(), x));
    tandem::trtri(Uplo::lower, tandem::Diag::stored, triangle.view);
    EXPECT_TRUE(near(triangular(triangle.dense()) * triangular(l.dense()), identity<T>(n, n)));
    tandem::potri(Uplo::lower, l.view);
    EXPECT_TRUE(near(completed(l.dense()) * spd, identity<T>(n, n)));
    tandem::posv(Uplo::lower, both.view, c.view);
    EXPECT_TRUE(near(c.dense(), x));
    EXPECT_THROW(tandem::potrf(Uplo::upper, indefinite.view), tandem::NumericalError);
}

template <class T>
Real<T> one_norm(const Dense<T>& a) {
    const auto sums = tabulate<Real<T>>(1, a.rows, [](int, int) { return 1; }) *
                      tabulate<Real<T>>(a.rows, a.cols, [&](int i, int j) { return std::abs(a(i, j)); });
    return *std::max_element(sums.values.begin(), sums.values.end());
}

// The estimate of the inverse's norm is a lower bound, and seldom under a third of it.
#define CHECK_INDEFINITE(sy, a)                                                                               \
    {                                                                                                         \
        Matrix ldl(lower(a)), both(a), b(a*x, true), inverse(identity<T>(n, n)), zero(Dense<T>{n, n});        \
        tandem::sy##sv(Uplo::upper, both.view, ipiv, inverse.view);                                           \
        EXPECT_TRUE(near(a* inverse.dense(), identity<T>(n, n)));                                             \
        tandem::sy##trf(Uplo::lower, ldl.view, ipiv);                                                         \
        tandem::sy##trs(Uplo::lower, ldl.view, ipiv, b.view);                                                 \
        EXPECT_TRUE(near(b.dense(), x));                                                                      \
        const auto share = 1 / (tandem::sy##con(Uplo::lower, ldl.view, ipiv, 1) * one_norm(inverse.dense())); \
        EXPECT_TRUE(3 * share > 1 && share < 1 + 30 * n * std::numeric_limits<Real<T>>::epsilon()) << share;  \
        tandem::sy##tri(Uplo::lower, ldl.view, ipiv);                                                         \
        EXPECT_TRUE(near(triangular(ldl.dense()), triangular(inverse.dense())));                              \
        EXPECT_THROW(tandem::sy##trf(Uplo::lower, zero.view, ipiv), tandem::NumericalError);                  \
    }

template <class T, class Matrix>
void check_indefinite_matrices() {
    const auto square = general<T>(n, n), x = general<T>(n, nrhs), self_adjoint = hermitian<T>(n);
    const auto symmetric = tabulate<T>(n, n, [&](int i, int j) { return square(i, j) + square(j, i); });
    std::vector<std::int32_t> ipiv(n);
    CHECK_INDEFINITE(sy, symmetric)
    CHECK_INDEFINITE(he, self_adjoint)
}

template <class T, class Matrix>
void check_q_and_gels() {
    const auto tall = general<T>(m, n), x = general<T>(n, nrhs);
    std::vector<T> tau(n);
    Matrix qr(tall), row(identity<T>(n, m), true), wide(adjoint(tall)), b(tall * x, true);
    tandem::geqrf(qr.view, tau);
    tandem::ormqr(Side::right, Op::adjoint, qr.view, tau, row.view);
    EXPECT_THROW(tandem::unmqr(Side::left, Op::none, qr.view, tau, row.view), tandem::Error);
    tandem::ungqr(qr.view, tau);
    EXPECT_TRUE(near(adjoint(row.dense()), qr.dense()));
    EXPECT_TRUE(near(qr.dense() * (row.dense() * tall), tall));
    tandem::gels(Op::adjoint, wide.view, b.view);
    EXPECT_TRUE(near(b.dense(), x));
}

template <class T, class Matrix>
void check_lq() {
    const auto wide = adjoint(general<T>(m, n));
    std::vector<T> tau(n);
    Matrix lq(wide), column(identity<T>(m, n), true), tall(adjoint(wide));
    tandem::gelqf(lq.view, tau);
    const auto l = triangular(lq.dense()) * identity<T>(m, n);
    tandem::ormlq(Side::left, Op::adjoint, lq.view, tau, column.view);
    EXPECT_THROW(tandem::unmlq(Side::right, Op::none, lq.view, tau, column.view), tandem::Error);
    EXPECT_THROW(tandem::orglq(tall.view, tau), tandem::Error);
    tandem::unglq(lq.view, tau);
    EXPECT_TRUE(near(adjoint(column.dense()), lq.dense()));
    EXPECT_TRUE(near(l * lq.dense(), wide));
}

template <class T, class Matrix>
void check_singular_values() {
    const auto tall = general<T>(m, n), wide = adjoint(tall), x = general<T>(n, nrhs);
    std::vector<Real<T>> s(n), alone(n);
    Matrix thin(Dense<T>{m, n}, true), long_side(Dense<T>{m, m}), short_side(Dense<T>{n, n}, true);
    tandem::gesdd(Vectors::thin, Matrix(tall).view, s, thin.view, short_side.view);
    EXPECT_TRUE(decomposes(tall, thin.dense(), s, short_side.dense()));
    tandem::gesdd(Vectors::none, Matrix(wide).view, alone, {}, {});
    EXPECT_NEAR(alone.back(), s.back(), 1e-3);
    Matrix a(wide), b(tall);
    tandem::gesdd(Vectors::overwrite, a.view, s, short_side.view, {});
    EXPECT_TRUE(decomposes(wide, short_side.dense(), s, a.dense()));
    tandem::gesvd(Vectors::thin, Vectors::all, Matrix(wide).view, s, short_side.view, long_side.view);
    EXPECT_TRUE(decomposes(wide, short_side.dense(), s, long_side.dense()));
    EXPECT_THROW(tandem::gesdd(Vectors::all, b.view, s, thin.view, short_side.view), tandem::Error);
    EXPECT_THROW(tandem::gesvd(Vectors::none, Vectors::thin, b.view, s, {}, {}), tandem::Error);

    Matrix rhs(tall * x, true), deficient(tall * identity<T>(n, 2) * identity<T>(2, n));
    EXPECT_EQ(tandem::gelsd(b.view, rhs.view, s), n);
    EXPECT_TRUE(near(rhs.dense(), x));
    EXPECT_EQ(tandem::gelss(deficient.view, rhs.view, s, 1e-3F), 2);
}

template <class T, class Matrix>
void check_eigenproblems() {
    const auto h = hermitian<T>(n), spd = definite<T>(n);
    std::vector<Real<T>> all(n), w(n);
    Matrix whole(lower(h)), part(lower(h)), z(Dense<T>{n, 4}, true), values(lower(h)), none(Dense<T>{0, 0});
    tandem::heev(Job::values, Uplo::lower, whole.view, all);
    ASSERT_EQ(tandem::syevr(Job::vectors, Selection::by_index(2, 6), Uplo::lower, part.view, w, z.view), 4);
    EXPECT_NEAR(w[0], all[2], 1e-3);
    EXPECT_TRUE(has_eigenpairs(h, identity<T>(n, n), z.dense(), w, 4));
    const auto negative = std::count_if(all.begin(), all.end(), [](Real<T> value) { return value < 0; });
    EXPECT_EQ(tandem::heevx(Job::values, Selection::by_value(-1e9, 0), Uplo::lower, values.view, w, none.view),
              negative);
    EXPECT_THROW(tandem::heevr(Job::vectors, Selection::all(), Uplo::lower, values.view, w, z.view), tandem::Error);

    Matrix a(lower(h)), b(lower(spd), true), c(lower(h)), d(lower(spd));
    tandem::sygvd(Pencil::a_minus_b, Job::vectors, Uplo::lower, a.view, b.view, w);
    EXPECT_TRUE(has_eigenpairs(h, spd, a.dense(), w, n));
    Matrix e(lower(h)), f(lower(spd));
    tandem::hegv(Pencil::a_minus_b, Job::vectors, Uplo::lower, e.view, f.view, w);
    EXPECT_TRUE(has_eigenpairs(h, spd, e.dense(), w, n));
    ASSERT_EQ(tandem::hegvx(Pencil::a_times_b, Job::vectors, Selection::by_index(0, 4), Uplo::lower, c.view, d.view, w,
                            z.view),
              4);
    EXPECT_TRUE(has_eigenpairs(h * spd, identity<T>(n, n), z.dense(), w, 4));
}

template <class T, class Matrix>
void check_eigen_steps() {
    const auto h = hermitian<T>(n), l = triangular(definite<T>(n));
    Matrix a(lower(h)), factor(lower(l), true), z(Dense<T>{n, n}, true), none(Dense<T>{0, 0});
    tandem::sygst(Pencil::a_times_b, Uplo::lower, a.view, factor.view);
    const auto c = adjoint(l) * h * l;
    EXPECT_TRUE(near(completed(a.dense()), c));

    std::vector<Real<T>> d(n), e(n - 1);
    std::vector<T> tau(n - 1);
    tandem::hetrd(Uplo::lower, a.view, d, e, tau);
    auto w = d, beside = e;
    tandem::stedc(tandem::Compz::own, w, beside, z.view);
    tandem::ormtr(Side::left, Uplo::lower, Op::none, a.view, tau, z.view);
    EXPECT_TRUE(diagonalises(c, z.dense(), w));
    tandem::ungtr(Uplo::lower, a.view, tau);
    tandem::stedc(tandem::Compz::times_z, d, e, a.view);
    EXPECT_TRUE(diagonalises(c, a.dense(), d));
    EXPECT_NO_THROW(tandem::stedc(tandem::Compz::none, d, e, none.view));
    EXPECT_THROW(tandem::stedc(tandem::Compz::own, d, e, none.view), tandem::Error);
}

// The upper triangle's columns.
template <class T>
Dense<T> packed(const Dense<T>& a) {
    Dense<T> ap{a.rows * (a.rows + 1) / 2, 1};
    for (int j = 0; j < a.cols; ++j) {
        for (int i = 0; i <= j; ++i) ap(i + j * (j + 1) / 2, 0) = a(i, j);
    }
    return ap;
}

template <class T, class Matrix>
void check_packed_storage() {
    const auto h = hermitian<T>(n), spd = definite<T>(n), unit = identity<T>(n, n);
    const auto four = Selection::by_index(2, 6);
    std::vector<Real<T>> w(n);
    Matrix z(Dense<T>{n, n}, true);
    tandem::spev(Job::vectors, Uplo::upper, Matrix(packed(h)).view, w, z.view);
    EXPECT_TRUE(diagonalises(h, z.dense(), w));
    const Real<T> third = w[2];
    tandem::hpevd(Job::values, Uplo::upper, Matrix(packed(h)).view, w, {});
    EXPECT_NEAR(w[2], third, 1e-3);
    ASSERT_EQ(tandem::spevx(Job::vectors, four, Uplo::upper, Matrix(packed(h)).view, w, z.view), 4);
    EXPECT_NEAR(w[0], third, 1e-3);
    EXPECT_TRUE(has_eigenpairs(h, unit, z.dense(), w, 4));

    tandem::hpgv(Pencil::a_minus_b, Job::vectors, Uplo::upper, Matrix(packed(h)).view, Matrix(packed(spd)).view, w,
                 z.view);
    EXPECT_TRUE(has_eigenpairs(h, spd, z.dense(), w, n));
    tandem::spgvd(Pencil::a_times_b, Job::vectors, Uplo::upper, Matrix(packed(h)).view, Matrix(packed(spd)).view, w,
                  z.view);
    EXPECT_TRUE(has_eigenpairs(h * spd, unit, z.dense(), w, n));
    ASSERT_EQ(tandem::hpgvx(Pencil::a_minus_b, Job::vectors, four, Uplo::upper, Matrix(packed(h)).view,
                            Matrix(packed(spd)).view, w, z.view),
              4);
    EXPECT_TRUE(has_eigenpairs(h, spd, z.dense(), w, 4));
    EXPECT_THROW(tandem::spev(Job::values, Uplo::upper, Matrix(Dense<T>{n, 1}).view, w, {}), tandem::Error);
}

// With ones on the diagonal and -1 below it, the inverse is all ones.
template <class T, class Matrix>
void check_condition_and_pivoting() {
    const Matrix l(tabulate<T>(n, n, [](int i, int j) { return T(i == j ? 1 : i == j + 1 ? -1 : 0); }));
    EXPECT_NEAR(tandem::gecon(tandem::Norm::infinity, l.view, 2), 0.5 / n, 1e-6);
    EXPECT_NEAR(tandem::pocon(Uplo::lower, l.view, 4), 0.5 / (n * (n + 1)), 1e-6);
    EXPECT_NEAR(tandem::trcon(tandem::Norm::one, Uplo::lower, tandem::Diag::unit, l.view), 0.5 / n, 1e-6);

    const auto tall = general<T>(m, n), x = general<T>(n, nrhs);
    Matrix a(tall), c(tall), b(tall * x, true);
    std::vector<std::int32_t> jpvt(n), free(n);
    std::vector<T> tau(n);
    jpvt[4] = 1;
    tandem::geqp3(a.view, jpvt, tau);
    const auto factors = a.dense();
    const auto r = tabulate<T>(n, n, [&](int i, int j) { return i <= j ? factors(i, j) : T(0); });
    tandem::orgqr(a.view, tau);
    EXPECT_EQ(jpvt[0], 5);
    EXPECT_TRUE(near(a.dense() * r, tabulate<T>(m, n, [&](int i, int j) { return tall(i, jpvt[j] - 1); })));
    EXPECT_EQ(tandem::gelsy(c.view, b.view, free, 1e-4F), n);
    EXPECT_TRUE(near(b.dense(), x));
    EXPECT_THROW(tandem::gecon(tandem::Norm::one, a.view, 1), tandem::Error);
}

template <class T>
struct CppSolvers : testing::Test {};
TYPED_TEST_SUITE(CppSolvers, Scalars, );

TYPED_TEST(CppSolvers, TakeHostViews) {
    check_inverses_and_cholesky<TypeParam, InHost<TypeParam>>();
    check_indefinite_matrices<TypeParam, InHost<TypeParam>>();
    check_q_and_gels<TypeParam, InHost<TypeParam>>();
    check_lq<TypeParam, InHost<TypeParam>>();
    check_condition_and_pivoting<TypeParam, InHost<TypeParam>>();
    check_singular_values<TypeParam, InHost<TypeParam>>();
    check_eigenproblems<TypeParam, InHost<TypeParam>>();
    check_eigen_steps<TypeParam, InHost<TypeParam>>();
    check_packed_storage<TypeParam, InHost<TypeParam>>();
}

TYPED_TEST(CppSolvers, TakeDeviceViews) {
    check_inverses_and_cholesky<TypeParam, InDevice<TypeParam>>();
    check_indefinite_matrices<TypeParam, InDevice<TypeParam>>();
    check_q_and_gels<TypeParam, InDevice<TypeParam>>();
    check_lq<TypeParam, InDevice<TypeParam>>();
    check_condition_and_pivoting<TypeParam, InDevice<TypeParam>>();
    check_singular_values<TypeParam, InDevice<TypeParam>>();
    check_eigenproblems<TypeParam, InDevice<TypeParam>>();
    check_eigen_steps<TypeParam, InDevice<TypeParam>>();
    check_packed_storage<TypeParam, InDevice<TypeParam>>();
}

}  // namespace
