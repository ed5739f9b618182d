// MAGMA's names. magma.h is included because it takes the calls of both of MAGMA's interfaces.
#include <magma.h>

#include "mirrored.hpp"

namespace {

using namespace problems;

constexpr int m = 23, n = 17, nrhs = 3;

template <class T>
struct Names;

#define NAMES(T, M, p, P, sy)                                                                                       \
    template <>                                                                                                     \
    struct Names<T> {                                                                                               \
        using Element = M;                                                                                          \
        static constexpr auto getrf = magma_##p##getrf, getrf_gpu = magma_##p##getrf_gpu,                           \
                              getrf_native = magma_##p##getrf_native;                                               \
        static constexpr auto getrs_gpu = magma_##p##getrs_gpu;                                                     \
        static constexpr auto gesv = magma_##p##gesv, gesv_gpu = magma_##p##gesv_gpu;                               \
        static constexpr auto geqrf = magma_##p##geqrf;                                                             \
        static constexpr auto geqrf2_gpu = magma_##p##geqrf2_gpu;                                                   \
        static constexpr auto geqrf_gpu = magma_##p##geqrf_gpu;                                                     \
        static constexpr auto geqrs_gpu = magma_##p##geqrs_gpu;                                                     \
        static constexpr auto evd = magma_##p##sy##evd;                                                             \
        static constexpr auto evd_m = magma_##p##sy##evd_m;                                                         \
        static constexpr auto evd_gpu = magma_##p##sy##evd_gpu;                                                     \
        static constexpr auto gemv = magmablas_##p##gemv;                                                           \
        static constexpr auto gemvt = magmablas_##p##gemvt;                                                         \
        static constexpr auto hemv = magmablas_##p##sy##mv;                                                         \
        static M make(double real, [[maybe_unused]] double imaginary) { return MAGMA_##P##_MAKE(real, imaginary); } \
    };
NAMES(float, float, s, S, sy)
NAMES(double, double, d, D, sy)
NAMES(std::complex<float>, magmaFloatComplex, c, C, he)
NAMES(std::complex<double>, magmaDoubleComplex, z, Z, he)

template <class T>
using Matrix = Mirrored<T, typename Names<T>::Element>;

template <class T>
struct Magma : testing::Test {};
TYPED_TEST_SUITE(Magma, Scalars, );

TYPED_TEST(Magma, LuSolves) {
    using T = TypeParam;
    using Call = Names<T>;
    const auto square = general<T>(n, n), x = general<T>(n, nrhs);
    int ipiv[n], info = 1;
    Matrix<T> a(square), b(square * x);
    EXPECT_EQ(Call::gesv(n, nrhs, a.h(), n, ipiv, b.h(), n, &info), 0);
    EXPECT_EQ(Call::gesv_gpu(n, nrhs, a.d(), a.ld, ipiv, b.d(), b.ld, &info), 0);
    EXPECT_EQ(info, 0);
    EXPECT_TRUE(near(b.on_host(), x));
    EXPECT_TRUE(near(b.on_device(), x));
    for (const auto getrf_gpu : {Call::getrf_gpu, Call::getrf_native}) {
        Matrix<T> lu(square), c(adjoint(square) * x);
        EXPECT_EQ(Call::getrf(n, n, lu.h(), n, ipiv, &info), 0);
        EXPECT_EQ(getrf_gpu(n, n, lu.d(), lu.ld, ipiv, &info), 0);
        EXPECT_EQ(Call::getrs_gpu(MagmaConjTrans, n, nrhs, lu.d(), lu.ld, ipiv, c.d(), c.ld, &info), 0);
        EXPECT_TRUE(near(lu.on_host(), a.on_host()));
        EXPECT_TRUE(near(c.on_device(), x));
    }
}

TYPED_TEST(Magma, QrPairSolvesWithTheQueriedWorkspace) {
    using T = TypeParam;
    using Call = Names<T>;
    const auto tall = general<T>(m, n), x = general<T>(n, nrhs);
    Matrix<T> a(tall), again(tall), b(tall * x), tau({n, 1}), size({1, 1}), t({2 * n + 32, magma_get_dgeqrf_nb(m, n)});
    int info = 1;
    EXPECT_EQ(Call::geqrs_gpu(m, n, nrhs, nullptr, m, nullptr, nullptr, nullptr, m, size.h(), -1, &info), 0);
    const int lwork = int(std::real(size.on_host()(0, 0)));
    Matrix<T> work({lwork, 1});
    EXPECT_EQ(Call::geqrf(m, n, a.h(), m, tau.h(), work.h(), lwork, &info), 0);
    EXPECT_EQ(Call::geqrf2_gpu(m, n, again.d(), again.ld, tau.h(), &info), 0);
    EXPECT_EQ(Call::geqrf_gpu(m, n, a.d(), a.ld, tau.h(), t.d(), &info), 0);
    EXPECT_EQ(Call::geqrs_gpu(m, n, nrhs, a.d(), a.ld, tau.h(), t.d(), b.d(), b.ld, work.h(), lwork, &info), 0);
    EXPECT_TRUE(near(a.on_device(), a.on_host()));
    EXPECT_TRUE(near(again.on_device(), a.on_host()));
    EXPECT_TRUE(near(b.on_device(), x));
}

TYPED_TEST(Magma, EigensolversWorkWithTheQueriedWorkspace) {
    using T = TypeParam;
    const auto h = hermitian<T>(n);
    Matrix<T> a(lower(h));
    std::vector<Real<T>> w(n);
    const auto query_and_solve = [&](auto solver, auto... matrix) {
        std::vector<T> work(1);
        std::vector<Real<T>> rwork(1);
        std::vector<int> iwork(1);
        const auto call = [&](int lwork, [[maybe_unused]] int lrwork, int liwork) {
            auto* theirs = reinterpret_cast<typename Names<T>::Element*>(work.data());
            int info = 1;
            if constexpr (std::is_floating_point_v<T>) {
                solver(MagmaVec, MagmaLower, n, matrix..., theirs, lwork, iwork.data(), liwork, &info);
            } else {
                solver(MagmaVec, MagmaLower, n, matrix..., theirs, lwork, rwork.data(), lrwork, iwork.data(), liwork,
                       &info);
            }
            return info;
        };
        ASSERT_EQ(call(-1, -1, -1), 0);
        const int lwork = int(std::real(work[0])), lrwork = int(rwork[0]), liwork = iwork[0];
        EXPECT_EQ(liwork, 3 + 5 * n);
        work.resize(lwork);
        rwork.resize(lrwork);
        iwork.resize(liwork);
        EXPECT_EQ(call(lwork - 1, lrwork, liwork), -int(5 + sizeof...(matrix)));
        EXPECT_EQ(call(lwork, lrwork, liwork), 0);
    };
    query_and_solve(Names<T>::evd, a.h(), n, w.data());
    EXPECT_TRUE(diagonalises(h, a.on_host(), w));
    w.assign(n, 0);
    query_and_solve(Names<T>::evd_gpu, a.d(), a.ld, w.data(), a.h(), n);
    EXPECT_TRUE(diagonalises(h, a.on_device(), w));
    Matrix<T> again(lower(h));
    w.assign(n, 0);
    query_and_solve([](auto... arguments) { Names<T>::evd_m(2, arguments...); }, again.h(), n, w.data());
    EXPECT_TRUE(diagonalises(h, again.on_host(), w));
}

TYPED_TEST(Magma, KernelsTakeScalarsByValue) {
    using T = TypeParam;
    using Call = Names<T>;
    const auto tall = general<T>(m, n), h = hermitian<T>(n), u = general<T>(m, 1), v = general<T>(n, 1);
    const Dense<T> factor{1, 1, {number<T>(2, -3)}};
    const auto alpha = Call::make(2, -3), zero = Call::make(0, 0);
    Matrix<T> a(tall), half(lower(h)), x(u), y(v), z(v);
    magma_queue_t queue = nullptr;
    magma_queue_create(0, &queue);
    Call::gemv(MagmaConjTrans, m, n, alpha, a.d(), a.ld, x.d(), 1, zero, z.d(), 1, queue);
    EXPECT_TRUE(near(z.on_device(), adjoint(tall) * u * factor));  // read on the default stream, with no sync
    Call::gemvt(m, n, alpha, a.d(), a.ld, x.d(), z.d());
    EXPECT_TRUE(near(z.on_device(), transpose(tall) * u * factor));
    EXPECT_EQ(Call::hemv(MagmaLower, n, alpha, half.d(), half.ld, y.d(), 1, zero, z.d(), 1, queue), 0);
    magma_queue_sync(queue);
    EXPECT_TRUE(near(z.on_device(), h * v * factor));
    magma_queue_destroy(queue);
}

TEST(MagmaInfo, CountsMagmasOwnArguments) {
    Matrix<double> a(general<double>(n, n));
    double work[2048], w[n];
    int ipiv[n], iwork[1], info = 0;
    EXPECT_EQ(magma_dgetrf(-1, n, a.h(), n, ipiv, &info), -1);
    EXPECT_EQ(magma_dgetrf(n, n, a.h(), n - 1, ipiv, &info), -4);
    EXPECT_EQ(magma_dgesv(n, 1, a.h(), n, ipiv, w, n - 1, &info), -7);
    EXPECT_EQ(magma_dgetrs_gpu(magma_trans_const('X'), n, 1, a.d(), a.ld, ipiv, a.d(), a.ld, &info), -1);
    EXPECT_EQ(magma_dgeqrf(n, n, a.h(), n, w, work, n - 1, &info), -7);
    EXPECT_EQ(magma_dgeqrs_gpu(n - 1, n, 1, a.d(), a.ld, w, a.d(), a.d(), a.ld, work, -1, &info), -2);
    EXPECT_EQ(magma_dgeqrs_gpu(n, n, 1, a.d(), a.ld, w, a.d(), a.h(), n, work, 2048, &info), -8);
    EXPECT_EQ(magma_dgeqrs_gpu(n, n, 1, a.d(), a.ld, w, a.d(), a.d(), n - 1, work, 2048, &info), -9);
    EXPECT_EQ(magma_dgeqrs_gpu(n, n, 1, a.d(), a.ld, w, a.d(), a.d(), a.ld, work, 1, &info), -11);
    EXPECT_EQ(magma_dsyevd(MagmaVec, MagmaFull, n, a.h(), n, w, work, -1, iwork, -1, &info), -2);
    EXPECT_EQ(magma_dsyevd(MagmaVec, MagmaLower, n, a.h(), n, w, work, 2048, iwork, 1, &info), -10);
    EXPECT_EQ(magma_dsyevd_gpu(MagmaVec, MagmaLower, n, a.d(), a.ld, w, a.h(), 1, work, -1, iwork, -1, &info), -8);
    EXPECT_EQ(info, -8);

    double ones[] = {1, 1, 1, 1};
    EXPECT_EQ(magma_dgetrf(2, 2, ones, 2, ipiv, &info), 2);
}

TEST(MagmaWorkspace, AQueryNeitherRoundsDownNorOverflows) {
    float size = 0;
    int isize = 0, info = 0;
    for (int k = 2890; k < 2910; ++k) {
        magma_ssyevd(MagmaVec, MagmaLower, k, nullptr, k, nullptr, &size, -1, &isize, -1, &info);
        EXPECT_GE(int(size), 1 + 6 * k + 2 * k * k);
    }
    EXPECT_EQ(magma_ssyevd(MagmaVec, MagmaLower, 40000, nullptr, 40000, nullptr, &size, -1, &isize, -1, &info), 0);
    EXPECT_EQ(size, 1);
}

TEST(MagmaWorkspace, GetworksizeGivesLapacksSizesAndNeverOverflows) {
    const auto real = [](int order, int wantz) {
        std::vector<int> sizes(2);
        magma_dsyevdx_getworksize(order, 4, wantz, &sizes[0], &sizes[1]);
        return sizes;
    };
    const auto complex = [](int order, int wantz) {
        std::vector<int> sizes(3);
        magma_zheevdx_getworksize(order, 4, wantz, &sizes[0], &sizes[1], &sizes[2]);
        return sizes;
    };
    EXPECT_EQ(real(100, 1), (std::vector{20601, 503}));
    EXPECT_EQ(real(100, 0), (std::vector{3400, 1}));
    EXPECT_EQ(real(0, 1), (std::vector{1, 1}));
    EXPECT_EQ(real(40000, 1), (std::vector{1, 200003}));
    EXPECT_EQ(complex(100, 1), (std::vector{10200, 20501, 503}));
    EXPECT_EQ(complex(100, 0), (std::vector{3300, 100, 1}));
}

TEST(MagmaCopies, KeepStridesAndOddElementSizes) {
    const std::vector<int> source{1, 2, 3, 4, 5, 6};
    std::vector<int> target(6);
    magma_queue_t queue = nullptr;
    magmaInt_ptr first = nullptr, second = nullptr;
    magma_queue_create(&queue);
    ASSERT_EQ(magma_imalloc(&first, 9), MAGMA_SUCCESS);
    ASSERT_EQ(magma_imalloc(&second, 3), MAGMA_SUCCESS);
    magma_isetvector_async(3, source.data(), 2, first, 3, queue);
    magma_icopyvector(3, first, 3, second, 1, queue);
    magma_igetvector(3, second, 1, target.data(), 2);
    EXPECT_EQ(target, (std::vector<int>{1, 0, 3, 0, 5, 0}));

    char text[] = "......";
    magma_setvector(2, 3, "abcdef", 1, first, 1);
    magma_getmatrix(1, 3, 1, first, 2, text, 2);
    EXPECT_STREQ(text, "a.c.e.");
    magma_free(first);
    magma_free(second);
    magma_queue_destroy(queue);
}

TEST(MagmaKernels, TransposeInAndOutOfPlace) {
    const auto tall = general<double>(m, n), square = general<double>(n, n);
    Matrix<double> a(tall), at({n, m}), b(square);
    magmablas_dtranspose(m, n, a.d(), a.ld, at.d(), at.ld);
    magmablas_dtranspose_inplace(n, b.d(), b.ld);
    EXPECT_EQ(at.on_device().values, transpose(tall).values);
    EXPECT_EQ(b.on_device().values, transpose(square).values);
}

TEST(MagmaMemory, NothingHasAnAddressAndTooMuchFails) {
    double* pointer = nullptr;
    ASSERT_EQ(magma_dmalloc(&pointer, 0), MAGMA_SUCCESS);
    EXPECT_NE(pointer, nullptr);
    EXPECT_EQ(magma_free(pointer), MAGMA_SUCCESS);
    EXPECT_EQ(magma_free(nullptr), MAGMA_SUCCESS);
    EXPECT_EQ(magma_dmalloc(&pointer, SIZE_MAX / 8 + 2), MAGMA_ERR_DEVICE_ALLOC);
    EXPECT_EQ(magma_dmalloc_pinned(&pointer, SIZE_MAX / 8 + 2), MAGMA_ERR_HOST_ALLOC);
    EXPECT_EQ(magma_dmalloc_cpu(&pointer, SIZE_MAX / 8 + 2), MAGMA_ERR_HOST_ALLOC);
}

TEST(MagmaStartUp, InitAndFinalizeNest) {
    EXPECT_EQ(magma_init(), MAGMA_SUCCESS);
    EXPECT_EQ(magma_init(), MAGMA_SUCCESS);
    EXPECT_EQ(magma_finalize(), MAGMA_SUCCESS);
    EXPECT_EQ(magma_finalize(), MAGMA_SUCCESS);
    EXPECT_EQ(magma_finalize(), MAGMA_ERR_NOT_INITIALIZED);
}

TEST(MagmaHelpers, HaveMagmasValues) {
    static_assert(MagmaConjTrans == 113 && MagmaLower == 122 && MagmaVec == 302 && MagmaRight == 142);
    static_assert(alignof(magmaDoubleComplex) == 16);
    const magmaDoubleComplex a = MAGMA_Z_MAKE(3, 4), b = MAGMA_Z_MAKE(1, -2);
    EXPECT_TRUE(MAGMA_Z_EQUAL(MAGMA_Z_MUL(a, b), MAGMA_Z_MAKE(11, -2)));
    EXPECT_TRUE(MAGMA_Z_EQUAL(MAGMA_Z_DIV(MAGMA_Z_MAKE(11, -2), b), a));
    EXPECT_TRUE(MAGMA_Z_EQUAL(MAGMA_Z_DIV(MAGMA_Z_MAKE(0, 1e300), MAGMA_Z_MAKE(1e300, 0)), MAGMA_Z_MAKE(0, 1)));
    EXPECT_EQ(MAGMA_Z_ABS(a), 5);
    EXPECT_EQ(MAGMA_Z_IMAG(MAGMA_Z_CONJ(a)), -4);
    EXPECT_EQ(magma_roundup(33, 32), 64);
    EXPECT_EQ(magma_ceildiv(0, 32), 0);
    EXPECT_EQ(magma_uplo_const('l'), MagmaLower);
    EXPECT_EQ(magma_get_dgeqrf_nb(m), magma_get_dgeqrf_nb(m, n));
}

}  // namespace
