// MAGMA's names for the steps of an eigenproblem.
#include "mirrored.hpp"

namespace {

using namespace problems;

constexpr int n = 17;

// Q T Q^H is a quarter of A, since B's factor is 2 I.
template <class T, class M>
void check(auto gst, auto gst_gpu, auto trd, auto trd_gpu, auto trd2_gpu, auto mtr, auto mtr_gpu, auto stedx) {
    const auto h = hermitian<T>(n), unit = identity<T>(n, n);
    const auto twice = tabulate<T>(n, n, [](int i, int j) { return T(i == j ? 2 : 0); });
    Mirrored<T, M> a(lower(twice * h * twice)), b(twice), q(unit), again(lower(h)), tau(Dense<T>{n, 1}),
        work(Dense<T>{n, 1});
    std::vector<Real<T>> d(n), e(n);
    const auto is_similar = [&](const Dense<T>& by) {
        const auto entry = [&](int i, int j) {
            return T(i == j ? d[i] : std::abs(i - j) == 1 ? e[std::min(i, j)] : 0);
        };
        return near(by * tabulate<T>(n, n, entry) * adjoint(by), h);
    };
    int info = 0;
    ASSERT_EQ(gst(1, MagmaLower, n, a.h(), n, b.h(), n, &info), 0);
    ASSERT_EQ(trd(MagmaLower, n, a.h(), n, d.data(), e.data(), tau.h(), work.h(), 1, &info), 0);
    ASSERT_EQ(mtr(MagmaLeft, MagmaLower, MagmaNoTrans, n, n, a.h(), n, tau.h(), q.h(), n, work.h(), n, &info), 0);
    EXPECT_TRUE(is_similar(q.on_host()));

    ASSERT_EQ(gst_gpu(1, MagmaLower, n, a.d(), a.ld, b.d(), b.ld, &info), 0);
    ASSERT_EQ(trd_gpu(MagmaLower, n, a.d(), a.ld, d.data(), e.data(), tau.h(), nullptr, n, work.h(), 1, &info), 0);
    ASSERT_EQ(mtr_gpu(MagmaRight, MagmaLower, MagmaNoTrans, n, n, a.d(), a.ld, tau.h(), q.d(), q.ld, nullptr, n, &info),
              0);
    EXPECT_TRUE(is_similar(q.on_device()));
    ASSERT_EQ(trd2_gpu(MagmaLower, n, again.d(), again.ld, d.data(), e.data(), tau.h(), again.h(), n, work.h(), 1,
                       nullptr, 0, &info),
              0);
    EXPECT_TRUE(near(again.on_device(), a.on_device()));
    EXPECT_TRUE(near(again.on_host(), again.on_device()));

    Real<T> real_work = 0;
    int integer_work = 0;
    const auto solve = [&](int iu) {
        return stedx(MagmaRangeI, n, 0, 0, 1, iu, d.data(), e.data(), b.h(), n, &real_work, 1, &integer_work, 1,
                     nullptr, &info);
    };
    EXPECT_EQ(solve(n + 1), -6);
    ASSERT_EQ(solve(n), 0);
    std::ranges::fill(e, 0);
    EXPECT_TRUE(is_similar(q.on_device() * b.on_host()));

    EXPECT_EQ(mtr(MagmaRight, MagmaLower, MagmaNoTrans, 5, n, nullptr, n, nullptr, nullptr, 5, work.h(), -1, &info), 0);
    EXPECT_EQ(work.on_host()(0, 0), T(5));
    EXPECT_EQ(mtr(MagmaRight, MagmaLower, MagmaNoTrans, 5, n, a.h(), n, tau.h(), q.h(), 5, work.h(), 4, &info), -12);
    EXPECT_EQ(trd(MagmaLower, n, a.h(), n, d.data(), e.data(), tau.h(), work.h(), 0, &info), -9);
    EXPECT_EQ(trd_gpu(MagmaLower, n, a.d(), a.ld, d.data(), e.data(), tau.h(), nullptr, 1, work.h(), 1, &info), -9);
}

#define CHECK(T, M, p, sy, ortho)                                                                       \
    check<T, M>(magma_##p##sy##gst, magma_##p##sy##gst_gpu, magma_##p##sy##trd, magma_##p##sy##trd_gpu, \
                magma_##p##sy##trd2_gpu, magma_##p##ortho##mtr, magma_##p##ortho##mtr_gpu, magma_##p##stedx)

TEST(MagmaEigenSteps, ReduceAPencilToTridiagonalForm) {
    // clang-format off
    CHECK(float, float, s, sy, or);
    CHECK(double, double, d, sy, or);
    CHECK(std::complex<float>, magmaFloatComplex, c, he, un);
    CHECK(std::complex<double>, magmaDoubleComplex, z, he, un);
    // clang-format on
}

}  // namespace
