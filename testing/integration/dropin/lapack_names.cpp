// What LAPACK's and LAPACKE's names add to the C API: workspace, xerbla, NaN scans and wide integers.
// Netlib's programs check the mathematics at length; here answers are compared with the C API's.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <tandem/tandem.h>

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

using Complex = std::complex<double>;
using In = const int*;
using WideIn = const int64_t*;

extern "C" {
void dgetrf_(In m, In n, double* a, In lda, int* ipiv, int* info);
void dgeqrf_(In m, In n, double* a, In lda, double* tau, double* work, In lwork, int* info);
void dgeqrs_(In m, In n, In nrhs, const double* a, In lda, const double* tau, double* b, In ldb, double* work, In lwork,
             int* info);
void ssyevd_(const char* jobz, const char* uplo, In n, float* a, In lda, float* w, float* work, In lwork, int* iwork,
             In liwork, int* info);
void dsyevd_(const char* jobz, const char* uplo, In n, double* a, In lda, double* w, double* work, In lwork, int* iwork,
             In liwork, int* info);
void zheevd_(const char* jobz, const char* uplo, In n, Complex* a, In lda, double* w, Complex* work, In lwork,
             double* rwork, In lrwork, int* iwork, In liwork, int* info);
void dgelsd_(In m, In n, In nrhs, double* a, In lda, double* b, In ldb, double* s, const double* rcond, int* rank,
             double* work, In lwork, int* iwork, int* info);
void dgelsy_(In m, In n, In nrhs, double* a, In lda, double* b, In ldb, int* jpvt, const double* rcond, int* rank,
             double* work, In lwork, int* info);
void dsyevx_(const char* jobz, const char* range, const char* uplo, In n, double* a, In lda, const double* vl,
             const double* vu, In il, In iu, const double* abstol, int* found, double* w, double* z, In ldz,
             double* work, In lwork, int* iwork, int* ifail, int* info);
void dgesv_64_(WideIn n, WideIn nrhs, double* a, WideIn lda, int64_t* ipiv, double* b, WideIn ldb, int64_t* info);
void dsyevd_64_(const char* jobz, const char* uplo, WideIn n, double* a, WideIn lda, double* w, double* work,
                WideIn lwork, int64_t* iwork, WideIn liwork, int64_t* info);
int LAPACKE_dgetrf(int layout, int m, int n, double* a, int lda, int* ipiv);
int LAPACKE_dgetrf_work(int layout, int m, int n, double* a, int lda, int* ipiv);
int64_t LAPACKE_dgetrf_64(int layout, int64_t m, int64_t n, double* a, int64_t lda, int64_t* ipiv);
int LAPACKE_dgesv(int layout, int n, int nrhs, double* a, int lda, int* ipiv, double* b, int ldb);
int LAPACKE_dgeqrf(int layout, int m, int n, double* a, int lda, double* tau);
int LAPACKE_dgeqrf_work(int layout, int m, int n, double* a, int lda, double* tau, double* work, int lwork);
int LAPACKE_dsyevd(int layout, char jobz, char uplo, int n, double* a, int lda, double* w);
int LAPACKE_dsyevd_work(int layout, char jobz, char uplo, int n, double* a, int lda, double* w, double* work, int lwork,
                        int* iwork, int liwork);
}

namespace {

using Report = std::pair<std::string, int>;
Report reported;
bool xerbla_throws = false;

Report take_report() { return std::exchange(reported, {}); }

constexpr int columns = TANDEM_COL_MAJOR;
constexpr int rows = TANDEM_ROW_MAJOR;
constexpr int query = -1;
constexpr int m = 37;
constexpr int n = 21;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::vector<double> random_numbers(int count) {
    std::mt19937 engine(count);
    std::vector<double> numbers(count);
    for (double& x : numbers) x = std::uniform_real_distribution(-1.0, 1.0)(engine);
    return numbers;
}

void expect_close(const std::vector<double>& got, const std::vector<double>& wanted) {
    ASSERT_EQ(got.size(), wanted.size());
    for (std::size_t i = 0; i < got.size(); ++i) ASSERT_NEAR(got[i], wanted[i], 1e-10) << "element " << i;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void xerbla_(const char* routine, In position, int length) {
    const std::string name(routine, length);
    reported = {name.substr(0, name.find_first_of(std::string(" \0", 2))), *position};
    if (xerbla_throws) throw std::invalid_argument(reported.first);
}

extern "C" [[gnu::visibility("default")]] void LAPACKE_xerbla(const char* routine, int info) {
    reported = {routine, info};
}

// As Octave's does. Tandem has a C++ runtime of its own, which at first has seen no exception.
TEST(LapackNames, TheProgramsXerblaMayThrow) {
    std::vector<double> a = random_numbers(m * n), tau(n), work(n);
    std::vector<int> ipiv(n);
    const int negative = -1;
    int info = 0;
    xerbla_throws = true;
    EXPECT_THROW(dgetrf_(&m, &n, a.data(), &n, ipiv.data(), &info), std::invalid_argument);
    EXPECT_THROW(dgetrf_(&negative, &negative, a.data(), &m, ipiv.data(), &info), std::invalid_argument);
    EXPECT_THROW(LAPACKE_dgetrf_work(columns, m, n, a.data(), n, ipiv.data()), std::invalid_argument);
    EXPECT_THROW(dgeqrs_(&n, &m, &n, a.data(), &m, tau.data(), a.data(), &m, work.data(), &n, &info),
                 std::invalid_argument);
    xerbla_throws = false;
    EXPECT_EQ(take_report(), Report("DGEQRS", 2));
    EXPECT_EQ(std::uncaught_exceptions(), 0);
    dgetrf_(&m, &n, a.data(), &m, ipiv.data(), &info);
    EXPECT_EQ(info, 0);
}

TEST(LapackNames, BadArgumentsReachTheProgramsXerblaAndTouchNothing) {
    std::vector<double> a = random_numbers(m * n), tau(n), work(n);
    std::vector<int> ipiv(n, 7);
    const int too_few = n - 1;
    int info = 0;
    dgetrf_(&m, &n, a.data(), &n, ipiv.data(), &info);
    EXPECT_EQ(info, -4);
    EXPECT_EQ(take_report(), Report("DGETRF", 4));
    dgeqrf_(&m, &n, a.data(), &m, tau.data(), work.data(), &too_few, &info);
    EXPECT_EQ(info, -7);
    EXPECT_EQ(take_report(), Report("DGEQRF", 7));
    dgeqrs_(&n, &m, &n, a.data(), &m, tau.data(), a.data(), &m, work.data(), &n, &info);
    EXPECT_EQ(info, -2);
    EXPECT_EQ(take_report(), Report("DGEQRS", 2));
    dgeqrs_(&m, &n, &n, a.data(), &m, tau.data(), a.data(), &m, work.data(), &too_few, &info);
    EXPECT_EQ(info, -10);
    EXPECT_EQ(take_report(), Report("DGEQRS", 10));
    EXPECT_EQ(a, random_numbers(m * n));
    EXPECT_EQ(ipiv, std::vector<int>(n, 7));
}

// NumPy's lstsq asks for the workspace before it has set its pointer to rcond.
TEST(LapackNames, AQueryReadsNoNumberThatLapacksDoesNot) {
    void* const page = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ASSERT_NE(page, MAP_FAILED);
    const auto* const wild = static_cast<const double*>(page);
    const double low = -1, high = 1;
    double best = 0;
    int count = 0, iwork = 0, info = 1;
    const auto expect_answered = [&] {
        EXPECT_EQ(std::exchange(info, 1), 0);
        EXPECT_GE(std::exchange(best, 0), n);
    };
    dgelsd_(&m, &n, &n, nullptr, &m, nullptr, &m, nullptr, wild, &count, &best, &query, &iwork, &info);
    expect_answered();
    dgelsy_(&m, &n, &n, nullptr, &m, nullptr, &m, nullptr, wild, &count, &best, &query, &info);
    expect_answered();
    dsyevx_("V", "V", "L", &n, nullptr, &n, &low, &high, &n, &n, wild, &count, nullptr, nullptr, &n, &best, &query,
            &iwork, nullptr, &info);
    expect_answered();
    munmap(page, 1);
}

TEST(LapackNames, LeastSquaresWorksInTheLeastWorkspace) {
    constexpr int nrhs = 3;
    std::vector<double> a = random_numbers(m * n), b = random_numbers(m * nrhs), tau(n), work(n + 1, -5);
    std::vector<double> wanted_a = a, wanted_b = b, wanted_tau(n);
    ASSERT_EQ(tandem_dgeqrf(columns, m, n, wanted_a.data(), m, wanted_tau.data()), 0);
    ASSERT_EQ(tandem_dgeqrs(columns, m, n, nrhs, wanted_a.data(), m, wanted_tau.data(), wanted_b.data(), m), 0);

    int info = 1;
    double best = 0;
    dgeqrf_(&m, &n, nullptr, &m, nullptr, &best, &query, &info);
    EXPECT_EQ(info, 0);
    EXPECT_GE(best, n);
    dgeqrf_(&m, &n, a.data(), &m, tau.data(), work.data(), &n, &info);
    EXPECT_EQ(info, 0);
    EXPECT_GE(work[0], n);
    EXPECT_EQ(work[n], -5);
    expect_close(a, wanted_a);

    dgeqrs_(&m, &n, &nrhs, nullptr, &m, nullptr, nullptr, &m, &best, &query, &info);
    EXPECT_EQ(info, 0);
    EXPECT_EQ(best, nrhs);
    dgeqrs_(&m, &n, &nrhs, a.data(), &m, tau.data(), b.data(), &m, work.data(), &nrhs, &info);
    EXPECT_EQ(info, 0);
    expect_close(b, wanted_b);

    a[4 + 4 * m] = 0;
    dgeqrs_(&m, &n, &nrhs, a.data(), &m, tau.data(), b.data(), &m, work.data(), &nrhs, &info);
    EXPECT_EQ(info, 5);
}

TEST(LapackNames, HeevdTakesEachLeastWorkspaceAndNoLess) {
    const std::vector<double> entries = random_numbers(n * n);
    std::vector<double> real = entries, wanted(n), w(n);
    ASSERT_EQ(tandem_dsyevd(columns, 'N', 'U', n, real.data(), n, wanted.data()), 0);
    for (const int short_one : {8, 10, 12, 0}) {
        const int lwork = 2 * n + n * n - (short_one == 8);
        const int lrwork = 1 + 5 * n + 2 * n * n - (short_one == 10);
        const int liwork = 3 + 5 * n - (short_one == 12);
        std::vector<Complex> a(entries.begin(), entries.end()), work(lwork);
        std::vector<double> rwork(lrwork);
        std::vector<int> iwork(liwork);
        int info = 1;
        zheevd_("v", "u", &n, a.data(), &n, w.data(), work.data(), &lwork, rwork.data(), &lrwork, iwork.data(), &liwork,
                &info);
        EXPECT_EQ(info, -short_one);
        EXPECT_EQ(take_report().second, short_one);
        if (short_one != 0) continue;
        EXPECT_GE(work[0].real(), lwork);
        EXPECT_GE(rwork[0], lrwork);
        EXPECT_GE(iwork[0], liwork);
    }
    expect_close(w, wanted);
}

TEST(LapackNames, SinglePrecisionQueriesNeverRoundBelowTheMinimum) {
    for (int order = 2890; order < 32767; order += 97) {
        float lwork = 0;
        int liwork = 0;
        int info = 1;
        ssyevd_("V", "L", &order, nullptr, &order, nullptr, &lwork, &query, &liwork, &query, &info);
        ASSERT_EQ(info, 0);
        ASSERT_GE(static_cast<double>(lwork), 1 + 6.0 * order + 2.0 * order * order) << order;
        ASSERT_GE(liwork, 3 + 5 * order);
    }
}

TEST(LapackNames, AWorkspaceThatOverflows32BitsIsReportedAndNeverOverrun) {
    for (const int order : {32767, 32768, 46341, 65536}) {
        const int most = std::numeric_limits<int>::max();
        double a = 0, w = 0, work = 0;
        int iwork = 0, info = 0;
        dsyevd_("V", "L", &order, &a, &order, &w, &work, &most, &iwork, &most, &info);
        EXPECT_EQ(info, -8);
        EXPECT_EQ(take_report(), Report("DSYEVD", 8));

        const int64_t wide_order = order, wide_query = query;
        int64_t liwork = -1, wide_info = -1;
        dsyevd_64_("V", "L", &wide_order, nullptr, &wide_order, nullptr, &work, &wide_query, &liwork, &wide_query,
                   &wide_info);
        EXPECT_EQ(wide_info, 0);
        EXPECT_GE(work, 1 + 6.0 * order + 2.0 * order * order);
        EXPECT_EQ(liwork, 3 + 5 * order);
    }
}

TEST(LapackNames, WideCallersGetWidePivotsFromANarrowHost) {
    std::vector<double> a = random_numbers(n * n), b = random_numbers(n), wanted_a = a, wanted_b = b, again = a;
    std::vector<int> wanted(n);
    ASSERT_EQ(tandem_dgesv(columns, n, 1, wanted_a.data(), n, wanted.data(), wanted_b.data(), n), 0);

    const int64_t order = n, one = 1;
    std::vector<int64_t> ipiv(n, -1);
    int64_t info = -1;
    dgesv_64_(&order, &one, a.data(), &order, ipiv.data(), b.data(), &order, &info);
    EXPECT_EQ(info, 0);
    EXPECT_EQ(ipiv, std::vector<int64_t>(wanted.begin(), wanted.end()));
    expect_close(b, wanted_b);

    ipiv.assign(n, -1);
    EXPECT_EQ(LAPACKE_dgetrf_64(columns, n, n, again.data(), n, ipiv.data()), 0);
    EXPECT_EQ(ipiv, std::vector<int64_t>(wanted.begin(), wanted.end()));
}

TEST(LapackeNames, BothLayoutsAndBothFormsAgreeWithTheCApi) {
    for (const int layout : {columns, rows}) {
        const int ld = layout == columns ? m : n;
        const std::vector<double> given = random_numbers(m * n);
        std::vector<double> a, wanted, scalars(n), wanted_scalars(n), work(1 + 6 * n + 2 * n * n);
        std::vector<int> ipiv(n), wanted_ipiv(n), iwork(3 + 5 * n);
        const auto agrees = [&](int info) {
            EXPECT_EQ(info, 0);
            expect_close(std::exchange(a, given), wanted);
            expect_close(scalars, wanted_scalars);
            EXPECT_EQ(ipiv, wanted_ipiv);
        };
        a = given;
        tandem_dgetrf(layout, m, n, (wanted = given).data(), ld, wanted_ipiv.data());
        agrees(LAPACKE_dgetrf(layout, m, n, a.data(), ld, ipiv.data()));
        agrees(LAPACKE_dgetrf_work(layout, m, n, a.data(), ld, ipiv.data()));

        tandem_dgeqrf(layout, m, n, (wanted = given).data(), ld, wanted_scalars.data());
        agrees(LAPACKE_dgeqrf(layout, m, n, a.data(), ld, scalars.data()));
        ASSERT_EQ(LAPACKE_dgeqrf_work(layout, m, n, a.data(), ld, scalars.data(), work.data(), query), 0);
        EXPECT_GE(work[0], n);
        agrees(LAPACKE_dgeqrf_work(layout, m, n, a.data(), ld, scalars.data(), work.data(), n));

        tandem_dsyevd(layout, 'V', 'L', n, (wanted = given).data(), n, wanted_scalars.data());
        agrees(LAPACKE_dsyevd(layout, 'V', 'L', n, a.data(), n, scalars.data()));
        agrees(LAPACKE_dsyevd_work(layout, 'V', 'L', n, a.data(), n, scalars.data(), work.data(),
                                   static_cast<int>(work.size()), iwork.data(), static_cast<int>(iwork.size())));
    }
}

TEST(LapackeNames, BadArgumentsAreNumberedAndReportedAsLapackeDoes) {
    std::vector<double> a = random_numbers(m * n), w(n);
    std::vector<int> ipiv(n);
    EXPECT_EQ(LAPACKE_dgetrf(0, m, n, a.data(), m, ipiv.data()), -1);
    EXPECT_EQ(take_report(), Report("LAPACKE_dgetrf", -1));
    EXPECT_EQ(LAPACKE_dgetrf(rows, m, n, a.data(), n - 1, ipiv.data()), -5);
    EXPECT_EQ(take_report(), Report("LAPACKE_dgetrf_work", -5));
    EXPECT_EQ(LAPACKE_dgetrf(rows, -1, n, a.data(), n, ipiv.data()), -2);
    EXPECT_EQ(take_report(), Report("DGETRF", 1));
    EXPECT_EQ(LAPACKE_dgeqrf(columns, m, n, a.data(), m - 1, w.data()), -5);
    EXPECT_EQ(take_report(), Report("DGEQRF", 4));
    EXPECT_EQ(LAPACKE_dsyevd(rows, 'V', 'X', n, a.data(), n, w.data()), -3);
    EXPECT_EQ(take_report(), Report("DSYEVD", 2));
    EXPECT_EQ(a, random_numbers(m * n));
}

TEST(LapackeNames, OnlyTheHighLevelFormsScanForNan) {
    constexpr int order = 1100;  // enough for the scan to use threads
    std::vector<double> a = random_numbers(order * order), w(order), b(n, not_a_number);
    std::vector<int> ipiv(order);
    EXPECT_EQ(LAPACKE_dgesv(columns, n, 1, a.data(), n, ipiv.data(), b.data(), n), -7);
    a[a.size() - 2] = not_a_number;  // above the diagonal by columns, below it by rows
    EXPECT_EQ(LAPACKE_dgetrf(columns, order, order, a.data(), order, ipiv.data()), -4);
    EXPECT_EQ(LAPACKE_dsyevd(columns, 'N', 'u', order, a.data(), order, w.data()), -5);
    EXPECT_EQ(LAPACKE_dsyevd(rows, 'N', 'L', order, a.data(), order, w.data()), -5);
    EXPECT_EQ(take_report(), Report());

    a[n] = not_a_number;
    EXPECT_EQ(LAPACKE_dsyevd(columns, 'N', 'L', n, a.data(), n, w.data()), 0);
    EXPECT_GE(LAPACKE_dgetrf_work(columns, n, n, a.data(), n, ipiv.data()), 0);
}

TEST(LapackNames, AFailureThatLapackHasNoCodeForIsAlsoPrinted) {
    std::vector<double> a = random_numbers(m * n);
    std::vector<int> ipiv(n);
    int info = 0;
    tandem_set_local("TANDEM_OFFLOAD", "always");
    tandem_set_local("TANDEM_GPU_MEMORY", "1");
    testing::internal::CaptureStderr();
    dgetrf_(&m, &n, a.data(), &m, ipiv.data(), &info);
    EXPECT_NE(testing::internal::GetCapturedStderr().find("dgetrf_ failed"), std::string::npos);
    EXPECT_LE(info, TANDEM_ERROR_NO_DEVICE);
    EXPECT_EQ(a, random_numbers(m * n));
    tandem_set_local("TANDEM_OFFLOAD", nullptr);
    tandem_set_local("TANDEM_GPU_MEMORY", nullptr);
}
