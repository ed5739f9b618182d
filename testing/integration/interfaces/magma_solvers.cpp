// MAGMA's names for inverses, Cholesky's factorization, Q, LQ, gels, singular values, and selected and generalized
// eigenproblems.
#include "mirrored.hpp"

namespace {

using namespace problems;

constexpr int m = 23, n = 17, nrhs = 3;

template <class T>
struct Names;

#define NAMES(T, M, p, sy, ortho)                                       \
    template <>                                                         \
    struct Names<T> {                                                   \
        using Element = M;                                              \
        static constexpr auto getrf_gpu = magma_##p##getrf_gpu;         \
        static constexpr auto getri_gpu = magma_##p##getri_gpu;         \
        static constexpr auto potrf = magma_##p##potrf;                 \
        static constexpr auto potrf_gpu = magma_##p##potrf_gpu;         \
        static constexpr auto potrf_native = magma_##p##potrf_native;   \
        static constexpr auto potrs_gpu = magma_##p##potrs_gpu;         \
        static constexpr auto posv = magma_##p##posv;                   \
        static constexpr auto posv_gpu = magma_##p##posv_gpu;           \
        static constexpr auto potri = magma_##p##potri;                 \
        static constexpr auto potri_gpu = magma_##p##potri_gpu;         \
        static constexpr auto sytrf = magma_##p##sy##trf;               \
        static constexpr auto sytrf_gpu = magma_##p##sy##trf_gpu;       \
        static constexpr auto sytrs_gpu = magma_##p##sy##trs_gpu;       \
        static constexpr auto sysv = magma_##p##sy##sv;                 \
        static constexpr auto trtri = magma_##p##trtri;                 \
        static constexpr auto trtri_gpu = magma_##p##trtri_gpu;         \
        static constexpr auto geqrf2_gpu = magma_##p##geqrf2_gpu;       \
        static constexpr auto gels = magma_##p##gels;                   \
        static constexpr auto gels_gpu = magma_##p##gels_gpu;           \
        static constexpr auto gels3_gpu = magma_##p##gels3_gpu;         \
        static constexpr auto orgqr = magma_##p##ortho##gqr;            \
        static constexpr auto orgqr2 = magma_##p##ortho##gqr2;          \
        static constexpr auto orgqr_gpu = magma_##p##ortho##gqr_gpu;    \
        static constexpr auto ormqr = magma_##p##ortho##mqr;            \
        static constexpr auto ormqr_gpu = magma_##p##ortho##mqr_gpu;    \
        static constexpr auto ormqr2_gpu = magma_##p##ortho##mqr2_gpu;  \
        static constexpr auto gelqf = magma_##p##gelqf;                 \
        static constexpr auto gelqf_gpu = magma_##p##gelqf_gpu;         \
        static constexpr auto orglq = magma_##p##ortho##glq;            \
        static constexpr auto ormlq = magma_##p##ortho##mlq;            \
        static constexpr auto gesdd = magma_##p##gesdd;                 \
        static constexpr auto geqp3 = magma_##p##geqp3;                 \
        static constexpr auto geqp3_gpu = magma_##p##geqp3_gpu;         \
        static constexpr auto gesvd = magma_##p##gesvd;                 \
        static constexpr auto gvd = magma_##p##sy##gvd;                 \
        static constexpr auto evdx = magma_##p##sy##evdx;               \
        static constexpr auto evdx_2stage = magma_##p##sy##evdx_2stage; \
        static constexpr auto evdx_gpu = magma_##p##sy##evdx_gpu;       \
        static constexpr auto gvdx = magma_##p##sy##gvdx;               \
        static constexpr auto gvdx_2stage = magma_##p##sy##gvdx_2stage; \
    };
// clang-format off
NAMES(float, float, s, sy, or)
NAMES(double, double, d, sy, or)
NAMES(std::complex<float>, magmaFloatComplex, c, he, un)
NAMES(std::complex<double>, magmaDoubleComplex, z, he, un)
// clang-format on

template <class T>
using Matrix = Mirrored<T, typename Names<T>::Element>;

template <class T>
struct MagmaSolvers : testing::Test {};
TYPED_TEST_SUITE(MagmaSolvers, Scalars, );

TYPED_TEST(MagmaSolvers, IndefiniteMatrices) {
    using T = TypeParam;
    using N = Names<T>;
    const auto a = hermitian<T>(n), x = general<T>(n, nrhs);
    std::vector<int> ipiv(n), on_host(n);
    int info = 0;
    Matrix<T> ldl(lower(a)), both(a), b(a * x);
    ASSERT_EQ(N::sytrf_gpu(MagmaLower, n, ldl.d(), ldl.ld, ipiv.data(), &info), 0);
    ASSERT_EQ(N::sytrs_gpu(MagmaLower, n, nrhs, ldl.d(), ldl.ld, ipiv.data(), b.d(), b.ld, &info, nullptr), 0);
    EXPECT_TRUE(near(b.on_device(), x));
    ASSERT_EQ(N::sytrf(MagmaLower, n, ldl.h(), n, on_host.data(), &info), 0);
    EXPECT_TRUE(near(ldl.on_host(), ldl.on_device()));
    EXPECT_EQ(on_host, ipiv);
    ASSERT_EQ(N::sysv(MagmaUpper, n, nrhs, both.h(), n, ipiv.data(), b.h(), n, &info), 0);
    EXPECT_TRUE(near(b.on_host(), x));
}

TYPED_TEST(MagmaSolvers, InversesAndCholesky) {
    using T = TypeParam;
    using N = Names<T>;
    const auto square = general<T>(n, n), spd = definite<T>(n), x = general<T>(n, nrhs), unit = identity<T>(n, n);
    std::vector<int> ipiv(n);
    int info = 0;
    Matrix<T> inverse(square), l(lower(spd)), native(lower(spd)), both(lower(spd)), b(spd * x), c(spd * x);
    ASSERT_EQ(N::getrf_gpu(n, n, inverse.d(), inverse.ld, ipiv.data(), &info), 0);
    ASSERT_EQ(N::getri_gpu(n, inverse.d(), inverse.ld, ipiv.data(), nullptr, 0, &info), 0);
    EXPECT_TRUE(near(inverse.on_device() * square, unit));

    ASSERT_EQ(N::potrf(MagmaLower, n, l.h(), n, &info), 0);
    ASSERT_EQ(N::potrf_gpu(MagmaLower, n, l.d(), l.ld, &info), 0);
    ASSERT_EQ(N::potrf_native(MagmaLower, n, native.d(), native.ld, &info), 0);
    ASSERT_EQ(N::potrs_gpu(MagmaLower, n, nrhs, native.d(), native.ld, b.d(), b.ld, &info), 0);
    const auto factor = l.on_host();
    std::remove_cvref_t<decltype(l)> triangle(factor);
    ASSERT_EQ(N::trtri(MagmaLower, MagmaNonUnit, n, triangle.h(), n, &info), 0);
    ASSERT_EQ(N::trtri_gpu(MagmaLower, MagmaNonUnit, n, triangle.d(), triangle.ld, &info), 0);
    for (const auto& result : {triangle.on_host(), triangle.on_device()})
        EXPECT_TRUE(near(triangular(result) * triangular(factor), unit));
    ASSERT_EQ(N::potri(MagmaLower, n, l.h(), n, &info), 0);
    ASSERT_EQ(N::potri_gpu(MagmaLower, n, l.d(), l.ld, &info), 0);
    ASSERT_EQ(N::posv(MagmaLower, n, nrhs, both.h(), n, c.h(), n, &info), 0);
    ASSERT_EQ(N::posv_gpu(MagmaLower, n, nrhs, both.d(), both.ld, c.d(), c.ld, &info), 0);
    for (const auto& result : {l.on_host(), l.on_device()}) EXPECT_TRUE(near(completed(result) * spd, unit));
    for (const auto& result : {b.on_device(), c.on_host(), c.on_device()}) EXPECT_TRUE(near(result, x));
    EXPECT_EQ(N::potrf(MagmaLower, n, l.h(), n - 1, &info), -4);
}

TYPED_TEST(MagmaSolvers, QAndGels) {
    using T = TypeParam;
    using N = Names<T>;
    const auto tall = general<T>(m, n), x = general<T>(n, nrhs);
    int info = 0;
    Matrix<T> factored(tall), tau(Dense<T>{n, 1}), work(Dense<T>{2 * n, 1});
    ASSERT_EQ(N::geqrf2_gpu(m, n, factored.d(), factored.ld, tau.h(), &info), 0);
    Matrix<T> qr(factored.on_device()), other(factored.on_device()), c(identity<T>(m, n)), e(identity<T>(m, n));
    ASSERT_EQ(N::ormqr(MagmaLeft, MagmaNoTrans, m, n, n, qr.h(), m, tau.h(), c.h(), m, work.h(), -1, &info), 0);
    ASSERT_EQ(work.on_host()(0, 0), T(n));
    ASSERT_EQ(N::ormqr(MagmaLeft, MagmaNoTrans, m, n, n, qr.h(), m, tau.h(), c.h(), m, work.h(), n, &info), 0);
    ASSERT_EQ(N::ormqr_gpu(MagmaLeft, MagmaNoTrans, m, n, n, qr.d(), qr.ld, tau.h(), c.d(), c.ld, work.h(), n, nullptr,
                           32, &info),
              0);
    ASSERT_EQ(N::ormqr2_gpu(MagmaLeft, MagmaNoTrans, m, n, n, qr.d(), qr.ld, tau.h(), e.d(), e.ld, qr.h(), m, &info),
              0);
    ASSERT_EQ(N::orgqr(m, n, n, qr.h(), m, tau.h(), nullptr, 32, &info), 0);
    ASSERT_EQ(N::orgqr2(m, n, n, other.h(), m, tau.h(), &info), 0);
    ASSERT_EQ(N::orgqr_gpu(m, n, n, qr.d(), qr.ld, tau.h(), nullptr, 32, &info), 0);
    for (const auto& q : {c.on_host(), c.on_device(), e.on_device(), qr.on_host(), other.on_host(), qr.on_device()}) {
        EXPECT_TRUE(near(q * (adjoint(q) * tall), tall));
    }

    for (const auto on_device : {N::gels_gpu, N::gels3_gpu}) {
        Matrix<T> a(tall), b(tall * x);
        ASSERT_EQ(N::gels(MagmaNoTrans, m, n, nrhs, a.h(), m, b.h(), m, work.h(), 2 * n, &info), 0);
        ASSERT_EQ(on_device(MagmaNoTrans, m, n, nrhs, a.d(), a.ld, b.d(), b.ld, work.h(), 2 * n, &info), 0);
        EXPECT_TRUE(near(b.on_host(), x));
        EXPECT_TRUE(near(b.on_device(), x));
    }
}

TYPED_TEST(MagmaSolvers, Lq) {
    using T = TypeParam;
    using N = Names<T>;
    const auto wide = adjoint(general<T>(m, n));
    int info = 0;
    Matrix<T> lq(wide), tau(Dense<T>{n, 1}), work(Dense<T>{n, 1}), c(wide);
    ASSERT_EQ(N::gelqf_gpu(n, m, lq.d(), lq.ld, tau.h(), work.h(), n, &info), 0);
    ASSERT_EQ(N::gelqf(n, m, lq.h(), n, tau.h(), work.h(), n, &info), 0);
    EXPECT_TRUE(near(lq.on_device(), lq.on_host()));
    const auto l = triangular(lq.on_host());
    const magma_trans_t adjoint = std::is_floating_point_v<T> ? MagmaTrans : MagmaConjTrans;
    ASSERT_EQ(N::ormlq(MagmaRight, adjoint, n, m, n, lq.h(), n, tau.h(), c.h(), n, work.h(), n, &info), 0);
    EXPECT_TRUE(near(c.on_host(), l));
    ASSERT_EQ(N::orglq(n, m, n, lq.h(), n, tau.h(), nullptr, 32, &info), 0);
    EXPECT_TRUE(near(l * identity<T>(m, n) * lq.on_host(), wide));
}

TYPED_TEST(MagmaSolvers, SingularValues) {
    using T = TypeParam;
    using N = Names<T>;
    const auto tall = general<T>(m, n);
    std::vector<Real<T>> s(n);
    int info = 0;
    Matrix<T> work(Dense<T>{1, 1});
    const auto check = [&](auto... rwork) {
        Matrix<T> a(tall), b(tall), u(Dense<T>{m, m}), vt(Dense<T>{n, n});
        ASSERT_EQ(
            N::gesdd(MagmaAllVec, m, n, a.h(), m, s.data(), u.h(), m, vt.h(), n, work.h(), 1, rwork..., nullptr, &info),
            0);
        EXPECT_TRUE(decomposes(tall, u.on_host(), s, vt.on_host()));
        ASSERT_EQ(N::gesvd(MagmaOverwriteVec, MagmaSomeVec, m, n, b.h(), m, s.data(), nullptr, 1, vt.h(), n, work.h(),
                           1, rwork..., &info),
                  0);
        EXPECT_TRUE(decomposes(tall, b.on_host(), s, vt.on_host()));
    };
    if constexpr (std::is_floating_point_v<T>) {
        check();
    } else {
        check(nullptr);
    }
}

TYPED_TEST(MagmaSolvers, SelectedAndGeneralizedEigenproblems) {
    using T = TypeParam;
    using N = Names<T>;
    const auto h = hermitian<T>(n), spd = definite<T>(n), unit = identity<T>(n, n);
    std::vector<Real<T>> w(n);
    int found = 0;
    const auto solve = [](auto routine, auto... first) {
        typename N::Element work{};
        [[maybe_unused]] Real<T> rwork = 0;
        int iwork = 0, info = 0;
        if constexpr (std::is_floating_point_v<T>) {
            return routine(first..., &work, 1, &iwork, 1, &info);
        } else {
            return routine(first..., &work, 1, &rwork, 1, &iwork, 1, &info);
        }
    };
    const Real<T> unused = 0;
    for (const auto routine : {N::evdx, N::evdx_2stage}) {
        Matrix<T> a(lower(h));
        ASSERT_EQ(
            solve(routine, MagmaVec, MagmaRangeI, MagmaLower, n, a.h(), n, unused, unused, 2, 5, &found, w.data()), 0);
        EXPECT_TRUE(found == 4 && has_eigenpairs(h, unit, a.on_host(), w, found));
        ASSERT_EQ(solve(N::evdx_gpu, MagmaVec, MagmaRangeAll, MagmaLower, n, a.d(), a.ld, unused, unused, 0, 0, &found,
                        w.data(), a.h(), n),
                  0);
        EXPECT_TRUE(found == n && diagonalises(h, a.on_device(), w));
    }
    for (const auto routine : {N::gvdx, N::gvdx_2stage}) {
        Matrix<T> a(lower(h)), b(lower(spd));
        ASSERT_EQ(solve(routine, 1, MagmaVec, MagmaRangeI, MagmaLower, n, a.h(), n, b.h(), n, unused, unused, 1, 3,
                        &found, w.data()),
                  0);
        EXPECT_TRUE(found == 3 && has_eigenpairs(h, spd, a.on_host(), w, found));
    }
    Matrix<T> a(lower(h)), b(lower(spd));
    ASSERT_EQ(solve(N::gvd, 1, MagmaVec, MagmaLower, n, a.h(), n, b.h(), n, w.data()), 0);
    EXPECT_TRUE(has_eigenpairs(h, spd, a.on_host(), w, n));
}

// As in MAGMA's own tests, the _gpu form has tau and its workspace on the device.
TYPED_TEST(MagmaSolvers, PivotedQr) {
    using T = TypeParam;
    using N = Names<T>;
    const auto tall = general<T>(m, n);
    Matrix<T> a(tall), tau(Dense<T>{n, 1}), work(Dense<T>{1, 1});
    std::vector<int> jpvt(n), again(n);
    int info = 0;
    const auto factor = [&](auto routine, auto... arguments) {
        if constexpr (std::is_floating_point_v<T>) {
            return routine(m, n, arguments..., &info);
        } else {
            return routine(m, n, arguments..., nullptr, &info);
        }
    };
    ASSERT_EQ(factor(N::geqp3, a.h(), m, jpvt.data(), tau.h(), work.h(), -1), 0);
    EXPECT_EQ(work.on_host()(0, 0), T(1));
    ASSERT_EQ(factor(N::geqp3, a.h(), m, jpvt.data(), tau.h(), work.h(), 1), 0);
    ASSERT_EQ(factor(N::geqp3_gpu, a.d(), a.ld, again.data(), tau.d(), work.d(), 1), 0);
    const auto r = tabulate<T>(n, n, [&](int i, int j) { return i <= j ? a.on_host()(i, j) : T(0); });
    const auto permuted = tabulate<T>(m, n, [&](int i, int j) { return tall(i, jpvt[j] - 1); });
    EXPECT_TRUE(near(adjoint(r) * r, adjoint(permuted) * permuted));
    EXPECT_TRUE(again == jpvt && near(a.on_device(), a.on_host()) && near(tau.on_device(), tau.on_host()));
}

TEST(MagmaComplexOnly, SelectedEigenproblems) {
    using T = std::complex<double>;
    const auto h = hermitian<T>(n), spd = definite<T>(n), unit = identity<T>(n, n);
    std::vector<double> w(n);
    std::vector<int> indices(std::size_t{2} * n);
    magmaDoubleComplex work{};
    double rwork = 0;
    int iwork = 0, found = 0, info = 0;
    Matrix<T> a(lower(h)), c(lower(h)), e(lower(h)), b(lower(spd)), z(Dense<T>{n, 2});
    const auto select = [&](auto routine, auto* matrix, int ld, auto* vectors, auto... rest) {
        return routine(MagmaVec, MagmaRangeI, MagmaLower, n, matrix, ld, 0, 0, 3, 4, 0, &found, w.data(), vectors, ld,
                       rest..., &info);
    };
    ASSERT_EQ(select(magma_zheevr, a.h(), n, z.h(), indices.data(), &work, 1, &rwork, 1, &iwork, 1), 0);
    ASSERT_EQ(select(magma_zheevr_gpu, a.d(), a.ld, z.d(), indices.data(), nullptr, n, nullptr, n, &work, 1, &rwork, 1,
                     &iwork, 1),
              0);
    EXPECT_TRUE(has_eigenpairs(h, unit, z.on_host(), w, 2) && has_eigenpairs(h, unit, z.on_device(), w, 2));
    Matrix<T> y(Dense<T>{n, 2});
    ASSERT_EQ(select(magma_zheevx, c.h(), n, y.h(), &work, 1, &rwork, &iwork, indices.data()), 0);
    ASSERT_EQ(
        select(magma_zheevx_gpu, c.d(), c.ld, y.d(), nullptr, n, nullptr, n, &work, 1, &rwork, &iwork, indices.data()),
        0);
    EXPECT_TRUE(has_eigenpairs(h, unit, y.on_host(), w, 2) && has_eigenpairs(h, unit, y.on_device(), w, 2));
    ASSERT_EQ(magma_zhegvx(1, MagmaVec, MagmaRangeI, MagmaLower, n, e.h(), n, b.h(), n, 0, 0, 1, 2, 0, &found, w.data(),
                           z.h(), n, &work, 1, &rwork, &iwork, indices.data(), &info),
              0);
    EXPECT_TRUE(found == 2 && has_eigenpairs(h, spd, z.on_host(), w, 2));
}

}  // namespace
