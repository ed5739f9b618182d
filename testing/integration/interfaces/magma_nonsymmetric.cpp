// MAGMA's names for nonsymmetric eigenproblems.
#include "mirrored.hpp"

namespace {

using namespace problems;

constexpr int n = 17;

template <class T, class M>
void check_geev(auto geev) {
    const auto original = general<T>(n, n);
    Mirrored<T, M> a(original), vr(Dense<T>{n, n}), parts(Dense<T>{n, 2}), work(Dense<T>{1, 1});
    int info = 0;
    const auto call = [&](int ldvr, int lwork) {
        if constexpr (std::is_floating_point_v<T>) {
            return geev(MagmaNoVec, MagmaVec, n, a.h(), n, parts.h(), parts.h() + n, nullptr, 1, vr.h(), ldvr, work.h(),
                        lwork, &info);
        } else {
            return geev(MagmaNoVec, MagmaVec, n, a.h(), n, parts.h(), nullptr, 1, vr.h(), ldvr, work.h(), lwork,
                        nullptr, &info);
        }
    };
    ASSERT_EQ(call(n, -1), 0);
    ASSERT_EQ(work.on_host()(0, 0), T(1));
    ASSERT_EQ(call(n, 1), 0);
    std::vector<std::complex<Real<T>>> w(n);
    for (int i = 0; i < n; ++i) w[i] = parts.on_host()(i, 0) + std::complex<Real<T>>(0, 1) * parts.on_host()(i, 1);
    EXPECT_TRUE(near(original * vr.on_host(), vr.on_host() * spectrum<T>(w)));
    EXPECT_EQ(call(n - 1, -1), std::is_floating_point_v<T> ? -11 : -10);
    EXPECT_EQ(call(n, 0), std::is_floating_point_v<T> ? -13 : -12);
}

template <class T, class M>
void check_hessenberg(auto gehrd, auto gehrd2, auto orghr) {
    const auto original = general<T>(n, n);
    Mirrored<T, M> a(original), q(original), tau(Dense<T>{n, 1}), work(Dense<T>{n, 1});
    int info = 0;
    ASSERT_EQ(gehrd2(n, 1, n, a.h(), n, tau.h(), work.h(), n, &info), 0);
    ASSERT_EQ(gehrd(n, 1, n, q.h(), n, tau.h(), work.h(), n, nullptr, &info), 0);
    ASSERT_EQ(orghr(n, 1, n, q.h(), n, tau.h(), nullptr, 0, &info), 0);
    EXPECT_TRUE(near(q.on_host() * upper_part(a.on_host(), 1) * adjoint(q.on_host()), original));
    EXPECT_EQ(gehrd2(n, 1, n + 1, a.h(), n, tau.h(), work.h(), -1, &info), -3);
    EXPECT_EQ(gehrd2(n, 1, n, a.h(), n, tau.h(), work.h(), n - 1, &info), -8);
    EXPECT_EQ(orghr(n, 0, n, q.h(), n, tau.h(), nullptr, 0, &info), -2);
}

#define CHECK(T, M, p, ortho)            \
    check_geev<T, M>(magma_##p##geev);   \
    check_geev<T, M>(magma_##p##geev_m); \
    check_hessenberg<T, M>(magma_##p##gehrd, magma_##p##gehrd2, magma_##p##ortho##ghr)

TEST(MagmaNonsymmetric, FindEigenvectorsAndTheHessenbergForm) {
    // clang-format off
    CHECK(float, float, s, or);
    CHECK(double, double, d, or);
    CHECK(std::complex<float>, magmaFloatComplex, c, un);
    CHECK(std::complex<double>, magmaDoubleComplex, z, un);
    // clang-format on
}

}  // namespace
