// Our LAPACKE names beside the real LAPACKE's, declared by its own header: the same arguments must give the same
// results, in both layouts and with integers of both widths.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <tandem/tandem.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <random>
#include <tuple>
#include <vector>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

namespace {

using Complex = std::complex<double>;
using Matrix = std::vector<Complex>;

constexpr int n = 13;
constexpr int k = 5;
constexpr std::size_t order = n;

// Every array that a call may take. The matrices are n x n, so either layout fits, and a and b are positive definite.
template <class Integer>
struct Arrays {
    Arrays() {
        std::mt19937 engine(n);
        std::uniform_real_distribution part(-0.5, 0.5);
        for (Matrix* x : {&a, &b, &tau}) {
            for (Complex& entry : *x) entry = {part(engine), part(engine)};
        }
        for (int i = 0; i < n; ++i) {
            a[i * (order + 1)] = n + i;
            b[i * (order + 1)] = 2 * n - i;
            ipiv[i] = n - i % 3 * (n - i > 2);
        }
    }

    Matrix a = Matrix(order * order), b = a, z = a, tau = Matrix(n), work = Matrix(4 * order * order);
    std::vector<double> w = std::vector<double>(n), rwork = std::vector<double>(16 * order * order);
    std::vector<Integer> ipiv = std::vector<Integer>(n), indices = std::vector<Integer>(2 * order),
                         iwork = std::vector<Integer>(14 * order);
    Integer found = 0;
};

// Eigenvectors and singular vectors have no definite phase, so magnitudes are compared.
template <class Values>
void expect_close(const Values& ours, const Values& theirs) {
    for (std::size_t i = 0; i < ours.size(); ++i) ASSERT_NEAR(std::abs(ours[i]), std::abs(theirs[i]), 1e-9) << i;
}

// The same function with 64-bit integers.
template <class Argument>
using Wide =
    std::conditional_t<std::is_same_v<Argument, int>, std::int64_t,
                       std::conditional_t<std::is_same_v<Argument, int*> || std::is_same_v<Argument, const int*>,
                                          std::int64_t*, Argument>>;

// call(routine, layout, arrays) returns info. `keeps_a` is false if A is only destroyed.
template <class... Arguments, class Call>
void compare(const std::string& name, int (*ours)(int, Arguments...), bool keeps_a, Call call) {
    static void* const lapacke = dlopen(TANDEM_LAPACKE_PATH, RTLD_NOW);
    const auto theirs = reinterpret_cast<decltype(ours)>(dlsym(lapacke, name.c_str()));
    const auto wide =
        reinterpret_cast<std::int64_t (*)(int, Wide<Arguments>...)>(dlsym(RTLD_DEFAULT, (name + "_64").c_str()));
    ASSERT_TRUE(theirs != nullptr && theirs != ours && wide != nullptr) << name;
    for (const int layout : {LAPACK_COL_MAJOR, LAPACK_ROW_MAJOR}) {
        SCOPED_TRACE(name + ", layout " + std::to_string(layout));
        Arrays<int> expected;
        tandem_set_local("TANDEM_OFFLOAD", "never");
        ASSERT_EQ(call(theirs, layout, expected), 0);
        tandem_set_local("TANDEM_OFFLOAD", nullptr);
        const auto check = [&](auto routine, auto x) {
            ASSERT_EQ(call(routine, layout, x), 0);
            if (keeps_a) expect_close(x.a, expected.a);
            expect_close(x.b, expected.b);
            expect_close(x.z, expected.z);
            EXPECT_EQ(x.found, expected.found);
            if (x.found > 0) x.w.resize(x.found);
            expect_close(x.w, expected.w);
        };
        check(ours, Arrays<int>());
        check(wide, Arrays<std::int64_t>());
    }
}

// Pivots as from the factorization of a lower triangle.
auto* with_a_pair(auto& ipiv) {
    ipiv[2] = ipiv[3] = -n;
    return ipiv.data();
}

#define COMPARE(name, keeps_a, ...)                    \
    compare("LAPACKE_" #name, LAPACKE_##name, keeps_a, \
            [](auto routine, int layout, auto& x) { return routine(layout, __VA_ARGS__); })
#define A x.a.data(), n
#define B x.b.data(), n
#define WORK(size) x.work.data(), (size)
#define SELECTION 0.0, 0.0, 2, 4, 0.0, &x.found, x.w.data(), x.z.data(), n

TEST(LapackeTwins, LinearSystemsAndInverses) {
    COMPARE(zgetrs, true, 'C', n, k, A, x.ipiv.data(), B);
    COMPARE(zgetri, true, n, A, x.ipiv.data());
    COMPARE(zgetri_work, true, n, A, x.ipiv.data(), WORK(n));
    COMPARE(zpotrf, true, 'U', n, A);
    COMPARE(zpotrs, true, 'L', n, k, A, B);
    COMPARE(zposv_work, true, 'U', n, k, A, B);
    COMPARE(zpotri, true, 'L', n, A);
    COMPARE(ztrtri, true, 'U', 'U', n, A);
    COMPARE(ztrtrs_work, true, 'L', 'C', 'N', n, k, A, B);
}

TEST(LapackeTwins, IndefiniteMatrices) {
    COMPARE(zsytrf, true, 'U', n, A, x.ipiv.data());
    COMPARE(zhetrf_work, true, 'L', n, A, x.ipiv.data(), WORK(1));
    COMPARE(zhesv, true, 'U', n, k, A, x.ipiv.data(), B);
    COMPARE(zsysv_work, true, 'L', n, k, A, x.ipiv.data(), B, WORK(1));
    COMPARE(zsytrs, true, 'L', n, k, A, with_a_pair(x.ipiv), B);
    COMPARE(zhetrs_work, true, 'L', n, k, A, with_a_pair(x.ipiv), B);
    COMPARE(zhetri, true, 'L', n, A, with_a_pair(x.ipiv));
    COMPARE(zsytri_work, true, 'L', n, A, with_a_pair(x.ipiv), x.work.data());
    COMPARE(zhecon, true, 'L', n, A, with_a_pair(x.ipiv), 1.0, x.w.data());
    COMPARE(zsycon_work, true, 'L', n, A, with_a_pair(x.ipiv), 1.0, x.w.data(), x.work.data());
}

TEST(LapackeTwins, QAndGelsInTheLeastWorkspace) {
    COMPARE(zungqr, true, n, k + 1, k, A, x.tau.data());
    COMPARE(zungqr_work, true, n, k, k, A, x.tau.data(), WORK(k));
    COMPARE(zunmqr, true, 'L', 'C', n, k + 1, k, A, x.tau.data(), B);
    COMPARE(zunmqr_work, true, 'R', 'N', k + 1, n, k, A, x.tau.data(), B, WORK(k + 1));
    COMPARE(zgels, true, 'N', k, n, 2, A, B);
    COMPARE(zgels_work, true, 'C', n, k, 2, A, B, WORK(2 * k));
}

TEST(LapackeTwins, LqInTheLeastWorkspace) {
    COMPARE(zgelqf, true, k, n, A, x.z.data());
    COMPARE(zgelqf_work, true, n, k, A, x.z.data(), WORK(n));
    COMPARE(zunglq, true, k + 1, n, k, A, x.tau.data());
    COMPARE(zunglq_work, true, k, n, k, A, x.tau.data(), WORK(k));
    COMPARE(zunmlq, true, 'L', 'C', n, k + 1, k, A, x.tau.data(), B);
    // By rows, LAPACKE 3.11 copies m columns of the reflectors, even from the right.
    COMPARE(zunmlq_work, true, 'R', 'N', n, n, k, A, x.tau.data(), B, WORK(n));
}

TEST(LapackeTwins, SingularValuesInTheLeastWorkspace) {
    COMPARE(zgesdd, false, 'S', n, k, A, x.w.data(), B, x.z.data(), n);
    COMPARE(zgesdd_work, true, 'O', k, n, A, x.w.data(), B, nullptr, n, WORK(2 * k * k + 3 * k), x.rwork.data(),
            x.iwork.data());
    COMPARE(zgesvd, true, 'O', 'A', n, k, A, x.w.data(), nullptr, 1, B, x.rwork.data());
    COMPARE(zgesvd_work, false, 'N', 'S', k, n, A, x.w.data(), nullptr, 1, B, WORK(2 * k + n), x.rwork.data());
    COMPARE(zgelsd, false, k, n, 2, A, B, x.w.data(), -1.0, &x.found);
    COMPARE(zgelsd_work, false, n, n, 1, A, B, x.w.data(), 0.7, &x.found, WORK(3 * n), x.rwork.data(), x.iwork.data());
    COMPARE(zgelss, true, n, n, 2, A, B, x.w.data(), 0.7, &x.found);
    COMPARE(zgelss_work, false, k, n, 1, A, B, x.w.data(), -1.0, &x.found, WORK(2 * k + n), x.rwork.data());
}

TEST(LapackeTwins, EigenStepsInTheLeastWorkspace) {
    const auto diagonal = [](auto& x) {
        for (int i = 0; i < n; ++i) x.w[i] = i * i;
        std::fill_n(x.rwork.begin(), n, 7.0);
        return x.w.data();
    };
    COMPARE(zhegst, true, 1, 'U', n, A, B);
    COMPARE(zhegst_work, true, 3, 'L', n, A, B);
    COMPARE(zhetrd, true, 'U', n, A, x.w.data(), x.rwork.data(), x.z.data());
    COMPARE(zhetrd_work, true, 'L', n, A, x.w.data(), x.rwork.data(), x.z.data(), WORK(1));
    COMPARE(zungtr, true, 'L', n, A, x.tau.data());
    COMPARE(zungtr_work, true, 'U', n, A, x.tau.data(), WORK(n - 1));
    COMPARE(zunmtr, true, 'L', 'U', 'C', n, k, A, x.tau.data(), B);
    COMPARE(zunmtr_work, true, 'R', 'L', 'N', k, n, A, x.tau.data(), B, WORK(k));
    compare("LAPACKE_zstedc", LAPACKE_zstedc, true,
            [&](auto routine, int layout, auto& x) { return routine(layout, 'V', n, diagonal(x), x.rwork.data(), A); });
    compare("LAPACKE_zstedc_work", LAPACKE_zstedc_work, true, [&](auto routine, int layout, auto& x) {
        return routine(layout, 'I', n, diagonal(x), x.rwork.data(), A, WORK(1), &x.rwork[n], 2 * (n - 1),
                       x.iwork.data(), 1);
    });
}

// The steps that have only one right answer.
TEST(LapackeTwins, NonsymmetricStepsInTheLeastWorkspace) {
    const auto two_flags = [](auto& x) {
        x.indices[1] = x.indices[n - 1] = 1;
        return x.indices.data();
    };
    const auto unbalanced = [](auto& x) {
        for (int i = 1; i < n; ++i) x.a[i * order] *= 1024, x.a[i] /= 1024;
        for (int i = 0; i < n - 1; ++i) x.a[i * order + n - 1] = x.a[(n - 1) * order + i] = 0;
        return x.a.data();
    };
    compare("LAPACKE_zgebal", LAPACKE_zgebal, true, [&](auto routine, int layout, auto& x) {
        return routine(layout, 'B', n, unbalanced(x), n, x.indices.data(), &x.found, x.w.data());
    });
    COMPARE(zgehrd, true, n, 1, n, A, x.z.data());
    COMPARE(zgehrd_work, true, n, 3, n - 2, A, x.z.data(), WORK(n));
    COMPARE(zunghr, true, n, 1, n, A, x.tau.data());
    COMPARE(zunghr_work, true, n, 3, n - 2, A, x.tau.data(), WORK(n - 5));
    COMPARE(ztrevc, true, 'B', 'A', nullptr, n, A, B, x.z.data(), n, n, &x.found);
    COMPARE(ztrevc_work, true, 'L', 'B', nullptr, n, A, B, nullptr, n, n, &x.found, x.work.data(), x.rwork.data());
    compare("LAPACKE_ztrevc", LAPACKE_ztrevc, true, [&](auto routine, int layout, auto& x) {
        return routine(layout, 'R', 'S', two_flags(x), n, A, nullptr, n, B, 2, &x.found);
    });
}

TEST(LapackeTwins, PackedEigenproblems) {
    const auto packed_b = [](auto& x, int layout, char uplo) {
        const bool short_lines_first = (uplo == 'U') == (layout == LAPACK_COL_MAJOR);
        std::ranges::transform(x.b, x.b.begin(), [](Complex entry) { return entry / (4.0 * n); });
        for (int j = 0; j < n; ++j) x.b[short_lines_first ? j * (j + 3) / 2 : j * (2 * n - j + 1) / 2] = 3 + j;
        return x.b.data();
    };
    COMPARE(zhpev, false, 'V', 'U', n, x.a.data(), x.w.data(), x.z.data(), n);
    COMPARE(zhpevd_work, false, 'V', 'L', n, x.a.data(), x.w.data(), x.z.data(), n, WORK(2 * n), x.rwork.data(),
            1 + 5 * n + 2 * n * n, x.iwork.data(), 3 + 5 * n);
    COMPARE(zhpevx, false, 'V', 'I', 'L', n, x.a.data(), SELECTION, x.indices.data());
    compare("LAPACKE_zhpgv_work", LAPACKE_zhpgv_work, false, [&](auto routine, int layout, auto& x) {
        return routine(layout, 1, 'V', 'L', n, x.a.data(), packed_b(x, layout, 'L'), x.w.data(), x.z.data(), n,
                       x.work.data(), x.rwork.data());
    });
    compare("LAPACKE_zhpgvx", LAPACKE_zhpgvx, false, [&](auto routine, int layout, auto& x) {
        return routine(layout, 2, 'V', 'I', 'U', n, x.a.data(), packed_b(x, layout, 'U'), SELECTION, x.indices.data());
    });
}

// A query gives the larger of Tandem's least size and the host's. If that were Tandem's, a program with LAPACK's
// documented workspace would never be offloaded.
TEST(LapackeTwins, DivideAndConquerNeedsNoMoreWorkspaceThanLapacks) {
    void* const lapacke = dlopen(TANDEM_LAPACKE_PATH, RTLD_NOW);
    const auto expect_same_sizes = [=](const char* name, auto ours, auto... arguments) {
        const auto ask = [&](auto routine) {
            Complex work = 0;
            double reals = 0;
            int integers = 0;
            if constexpr (std::is_invocable_v<decltype(ours), int, decltype(arguments)..., double*, int, int*, int>) {
                EXPECT_EQ(routine(LAPACK_COL_MAJOR, arguments..., &reals, -1, &integers, -1), 0);
            } else {
                EXPECT_EQ(routine(LAPACK_COL_MAJOR, arguments..., &work, -1, &reals, -1, &integers, -1), 0);
            }
            return std::tuple(work, reals, integers);
        };
        const auto given = ask(ours);
        tandem_set_local("TANDEM_OFFLOAD", "never");  // so that a tiny query is handed on
        EXPECT_EQ(given, ask(reinterpret_cast<decltype(ours)>(dlsym(lapacke, name)))) << name;
        tandem_set_local("TANDEM_OFFLOAD", nullptr);
    };
#define SIZES(name, ...) \
    expect_same_sizes("LAPACKE_" #name "_work", LAPACKE_##name##_work, __VA_ARGS__, nullptr, nullptr, nullptr, size)
    for (const int size : {1, 2, 25, 26, 32, 33, 125}) {
        SCOPED_TRACE(size);
        for (const char compz : {'N', 'I', 'V'}) {
            SIZES(dstedc, compz, size);
            SIZES(zstedc, compz, size);
        }
        for (const char jobz : {'N', 'V'}) {
            SIZES(dspevd, jobz, 'L', size);
            SIZES(zhpevd, jobz, 'L', size);
            SIZES(dspgvd, 1, jobz, 'U', size, nullptr);
            SIZES(zhpgvd, 1, jobz, 'U', size, nullptr);
        }
    }
#undef SIZES
}

TEST(LapackeTwins, ConditionNumbers) {
    COMPARE(zgecon, true, 'I', n, A, 20.0, x.w.data());
    COMPARE(zgecon_work, true, '1', n, A, 20.0, x.w.data(), x.work.data(), x.rwork.data());
    COMPARE(zpocon, true, 'L', n, A, 20.0, x.w.data());
    COMPARE(ztrcon_work, true, 'I', 'U', 'N', n, A, x.w.data(), x.work.data(), x.rwork.data());
}

// Half of the columns are fixed, by a flag that has only its highest bit set.
TEST(LapackeTwins, PivotedQrWritesNothingPastTheLeastWorkspace) {
    constexpr int least = n + 1;
    const auto with_flags = [](auto& x) {
        using Integer = decltype(x.found);
        for (int j = 0; j < n; ++j) x.ipiv[j] = j % 2 == 0 ? 0 : std::numeric_limits<Integer>::min();
        return x.ipiv.data();
    };
    compare("LAPACKE_zgeqp3_work", LAPACKE_zgeqp3_work, true, [&](auto routine, int layout, auto& x) {
        const auto info = routine(layout, n, n, A, with_flags(x), x.tau.data(), WORK(least), x.rwork.data());
        EXPECT_TRUE(std::all_of(x.work.begin() + least, x.work.end(), [](Complex entry) { return entry == 0.0; }));
        std::ranges::copy(x.ipiv, x.w.begin());
        return info;
    });
    compare("LAPACKE_zgelsy", LAPACKE_zgelsy, false, [&](auto routine, int layout, auto& x) {
        const auto info = routine(layout, k, n, 2, A, B, with_flags(x), 1e-9, &x.found);
        std::ranges::copy(x.ipiv, x.w.begin());
        return info;
    });
}

// The real routine has another least size, and this matrix is large enough for Tandem to look at the call.
TEST(LapackeTwins, RealPivotedQrWritesNothingPastTheLeastWorkspace) {
    constexpr int size = 128;
    constexpr int least = 3 * size + 1;
    constexpr double guard = 77;
    std::vector<double> a(std::size_t{size} * size), tau(size), work(std::size_t{2} * least, guard);
    std::vector<int> jpvt(size);
    for (int j = 0; j < size; ++j) {
        a[j * (std::size_t{size} + 1)] = j + 1;
        jpvt[j] = j % 2;
    }
    int info = -1;
    LAPACK_dgeqp3(&size, &size, a.data(), &size, jpvt.data(), tau.data(), work.data(), &least, &info);
    EXPECT_EQ(info, 0);
    EXPECT_EQ(std::tuple(jpvt[0], jpvt[size / 2], jpvt.back()), std::tuple(2, size - 1, 1));
    EXPECT_EQ(std::count(work.begin() + least, work.end(), guard), least);
}

TEST(LapackeTwins, EigenproblemsInTheLeastWorkspace) {
    COMPARE(zheev, false, 'N', 'U', n, A, x.w.data());
    COMPARE(zheev_work, false, 'N', 'L', n, A, x.w.data(), WORK(2 * n - 1), x.rwork.data());
    COMPARE(zheevr, false, 'V', 'I', 'U', n, A, SELECTION, x.indices.data());
    COMPARE(zheevr_work, false, 'V', 'I', 'L', n, A, SELECTION, x.indices.data(), WORK(2 * n), x.rwork.data(), 24 * n,
            x.iwork.data(), 10 * n);
    COMPARE(zheevx, false, 'V', 'I', 'L', n, A, SELECTION, x.indices.data());
    COMPARE(zheevx_work, false, 'V', 'I', 'U', n, A, SELECTION, WORK(2 * n), x.rwork.data(), x.iwork.data(),
            x.indices.data());
    COMPARE(zhegv, false, 2, 'N', 'U', n, A, B, x.w.data());
    COMPARE(zhegv_work, false, 3, 'N', 'L', n, A, B, x.w.data(), WORK(2 * n - 1), x.rwork.data());
    COMPARE(zhegvd, true, 1, 'V', 'L', n, A, B, x.w.data());
    COMPARE(zhegvd_work, false, 1, 'N', 'U', n, A, B, x.w.data(), WORK(n + 1), x.rwork.data(), n, x.iwork.data(), 1);
    COMPARE(zhegvx, false, 3, 'V', 'I', 'U', n, A, B, SELECTION, x.indices.data());
    COMPARE(zhegvx_work, false, 1, 'V', 'I', 'L', n, A, B, SELECTION, WORK(2 * n), x.rwork.data(), x.iwork.data(),
            x.indices.data());
}

TEST(LapackeTwins, NanIsFoundInVectorsAndScalarsToo) {
    Arrays<int> x;
    x.tau[k - 1] = NAN;
    EXPECT_EQ(LAPACKE_zungqr(LAPACK_ROW_MAJOR, n, k, k, A, x.tau.data()), -7);
    EXPECT_EQ(LAPACKE_zheevr(LAPACK_COL_MAJOR, 'N', 'V', 'U', n, A, 0, NAN, 0, 0, 0, &x.found, x.w.data(), nullptr, 1,
                             nullptr),
              -9);
    EXPECT_EQ(LAPACKE_zgelsd(LAPACK_COL_MAJOR, n, k, 1, A, B, x.w.data(), NAN, &x.found), -10);
}

// No library here has the names that end in 64_, so no routine stands behind Tandem's to take a bad call.
template <class... Arguments>
std::int64_t call_alone(const std::string& name, int layout, Arguments... arguments) {
    void* const routine = dlsym(RTLD_DEFAULT, (name + "64_").c_str());
    return reinterpret_cast<std::int64_t (*)(int, Wide<Arguments>...)>(routine)(layout, arguments...);
}

TEST(LapackeAlone, ANullOutputIsRefused) {
    Arrays<std::int64_t> x;
    EXPECT_EQ(call_alone("LAPACKE_zheevd", LAPACK_COL_MAJOR, 'N', 'U', n, A, nullptr), -7);
}

TEST(LapackeAlone, SuperbIsClearedAndNeverTakenForAWorkspace) {
    Arrays<std::int64_t> x;
    std::vector<double> superb(k, 7);
    EXPECT_EQ(call_alone("LAPACKE_zgesvd", LAPACK_COL_MAJOR, 'N', 'N', n, k, A, x.w.data(), nullptr, 1, nullptr, 1,
                         superb.data()),
              0);
    EXPECT_EQ(superb, std::vector<double>({0, 0, 0, 0, 7}));
    x.rwork[0] = 7;
    EXPECT_EQ(call_alone("LAPACKE_zgesvd_work", LAPACK_COL_MAJOR, 'N', 'N', n, k, A, x.w.data(), nullptr, 1, nullptr, 1,
                         WORK(3 * k), x.rwork.data()),
              0);
    EXPECT_EQ(x.rwork[0], 7);
}

TEST(LapackeAlone, GesddTakesNanForABadArgumentAndInfForAFailure) {
    Arrays<std::int64_t> x;
    const auto values = [&](double entry) {
        x.a[3] = entry;
        return call_alone("LAPACKE_zgesdd_work", LAPACK_COL_MAJOR, 'N', n, n, A, x.w.data(), nullptr, 1, nullptr, 1,
                          WORK(3 * n), x.rwork.data(), x.iwork.data());
    };
    EXPECT_EQ(values(NAN), -5);
    EXPECT_EQ(values(INFINITY), 1);
}

TEST(LapackeAlone, AStrayPivotIsRefused) {
    Arrays<std::int64_t> x;
    x.ipiv[3] = n + 1;
    EXPECT_EQ(call_alone("LAPACKE_zgetri", LAPACK_COL_MAJOR, n, A, x.ipiv.data()), -5);
    EXPECT_EQ(call_alone("LAPACKE_zgetrs", LAPACK_ROW_MAJOR, 'N', n, k, A, x.ipiv.data(), B), -7);
}

}  // namespace
