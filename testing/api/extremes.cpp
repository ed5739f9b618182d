// What every routine must bear: values that are not finite, and extreme shapes.
#include <cmath>
#include <numeric>

#include "decompositions.hpp"
#include "jobs.hpp"
#include "reservation.hpp"
#include "support/device_dense.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(HardValues);
TANDEM_TYPED_SUITE(Shapes);
TANDEM_TYPED_SUITE(Skinny);

template <Scalar T>
bool finite(const Dense<T>& a) {
    const HostMatrix<const T> stored = a.stored();
    for (Index j = 0; j < stored.cols; ++j) {
        for (Index i = 0; i < stored.rows; ++i) {
            if (!std::isfinite(std::real(stored(i, j))) || !std::isfinite(std::imag(stored(i, j)))) return false;
        }
    }
    return true;
}

// One NaN, one Inf, and all NaN. A routine that spun on them would exceed CTest's time limit.
template <Scalar T>
void for_each_spoiled_matrix(const std::function<void(const Dense<T>&, const Place&)>& body) {
    for_each_scale([&](Index n, const Place& place) {
        auto a = generate<T>(n, n);
        for (const Real<T> value : {Limits<T>::quiet_NaN(), Limits<T>::infinity()}) {
            SCOPED_TRACE(value);
            a(n - 2, n / 2) = value;
            body(a, place);
        }
        a.fill(Limits<T>::quiet_NaN());
        body(a, place);
        expect_right(jobs<T>(20), place);
    });
}

TYPED_TEST(HardValues, LuShowsNanAndInfAndKeepsItsPivotsInRange) {
    using T = TypeParam;
    for_each_spoiled_matrix<T>([](const Dense<T>& a, const Place& place) {
        const auto lu = gesv(a, generate<T>(a.rows(), 1), place).first;
        EXPECT_GE(lu.info, 0);
        EXPECT_FALSE(finite(lu.factors));
        for (Index i = 0; i < a.rows(); ++i) ASSERT_TRUE(lu.pivots[i] > i && lu.pivots[i] <= a.rows()) << "pivot " << i;
    });
}

TYPED_TEST(HardValues, QrShowsNanAndInf) {
    using T = TypeParam;
    for_each_spoiled_matrix<T>([](const Dense<T>& a, const Place& place) {
        const auto qr = geqrf(a, place);
        EXPECT_EQ(qr.info, 0);
        EXPECT_FALSE(finite(qr.factors));
        const auto solution = geqrs(qr, generate<T>(a.rows(), 1), place);
        EXPECT_TRUE(solution.info > 0 || (solution.info == 0 && !finite(solution.x)));
    });
}

TYPED_TEST(HardValues, TheEigensolverReportsNanAndInf) {
    using T = TypeParam;
    for_each_spoiled_matrix<T>([](const Dense<T>& a, const Place& place) {
        for (const char jobz : {'N', 'V'}) {
            const auto eigen = syevd(jobz, 'L', a, place);
            EXPECT_EQ(eigen.info, 1);
            EXPECT_TRUE(std::all_of(eigen.values.begin(), eigen.values.end(), [](auto w) { return std::isnan(w); }));
        }
    });
}

// Cholesky's factorization and the pencils have such tests of their own.
TYPED_TEST(HardValues, InversesQAndLeastSquaresShowNanAndInf) {
    using T = TypeParam;
    for_each_spoiled_matrix<T>([](const Dense<T>& a, const Place& place) {
        const Index n = a.rows();
        const auto expect_shown = [](const Solution<T>& solution) {
            EXPECT_TRUE(solution.info > 0 || (solution.info == 0 && !finite(solution.x))) << solution.info;
        };
        Lu<T> lu{0, a, std::vector<Pivot>(n)};
        std::iota(lu.pivots.begin(), lu.pivots.end(), 1);
        const Qr<T> qr{0, a, std::vector<T>(n, T(0.5) / Real<T>(n))};
        const auto b = generate<T>(n, 2, {.seed = 2});
        expect_shown(getrs('N', lu, b, place));
        expect_shown(getri(lu, place));
        expect_shown(potri(Part::lower, a, place));
        expect_shown(orgqr(qr, place));
        expect_shown(ormqr(Side::left, Op::none, qr, b, place));
        if (place.route == Route::host) return;  // LAPACK's gels scales by the norm, and so may turn Inf into zeros
        const Solved<T> fit = gels(Op::none, a, b, place);
        EXPECT_TRUE(fit.info >= 0 && !finite(fit.factors));
    });
}

template <Scalar T>
void expect_factored(Index m, Index n, const Place& place) {
    SCOPED_TRACE(std::to_string(m) + " x " + std::to_string(n) + ", " + place.name);
    const auto a = generate<T>(m, n);
    EXPECT_TRUE(factors(getrf(a, place), a));
    const auto qr = geqrf(a, place);
    EXPECT_TRUE(factors(qr, a));
    if (m < n) return;
    const auto b = generate<T>(m, 2, {.seed = 2});
    EXPECT_TRUE(fits(geqrs(qr, b, place), a, b));
}

TYPED_TEST(Shapes, EmptyProblemsSucceed) {
    using T = TypeParam;
    for_each_place([](const Place& place) {
        for (const Dense<T>& a : {Dense<T>(0, 0), Dense<T>(5, 0), Dense<T>(0, 5)}) {
            EXPECT_EQ(getrf(a, place).info, 0);
            EXPECT_EQ(geqrf(a, place).info, 0);
        }
        const Dense<T> none;
        EXPECT_EQ(syevd('V', 'L', none, place).info, 0);
        EXPECT_EQ(gesv(none, Dense<T>(0, 2), place).second.info, 0);
        EXPECT_EQ(getrs('N', getrf(none, place), Dense<T>(0, 2), place).info, 0);

        const auto b = generate<T>(5, 2);
        const auto without_columns = geqrs(geqrf(Dense<T>(5, 0), place), b, place);
        EXPECT_TRUE(without_columns.info == 0 && same_bits(without_columns.x, b));

        const auto a = generate<T>(5, 5);
        const Dense<T> no_sides(5, 0);
        EXPECT_TRUE(factors(gesv(a, no_sides, place).first, a));
        EXPECT_EQ(getrs('N', lapack_getrf(a), no_sides, place).info, 0);
        EXPECT_EQ(geqrs(lapack_geqrf(a), no_sides, place).info, 0);
    });
}

TYPED_TEST(Shapes, ADimensionAbove65535) {
    using T = TypeParam;
    constexpr Index many = 70001;
    const auto a = generate<T>(3, 3);
    const auto b = generate<T>(3, many, {.seed = 2});
    for (const Place& place : {pageable, pageable_rows, on_device, host_path_rows}) {
        for (const Index few : {1, 3}) {
            expect_factored<T>(many, few, place);
            expect_factored<T>(few, many, place);
        }
        EXPECT_TRUE(solves(gesv(a, b, place).second, a, b));
        EXPECT_TRUE(solves(geqrs(lapack_geqrf(a), b, place), a, b));
    }
}

// The host path works in panels of up to 64 columns, and in place on a row-major matrix of more than 4 MiB.
TYPED_TEST(Shapes, TheHostPathCrossesItsOwnEdges) {
    using T = TypeParam;
    for (const Place& place : {host_path, host_path_rows}) {
        for (const Index n : {63, 64, 65, 129}) expect_right(jobs<T>(n), place);
        expect_factored<T>(8200, 130, place);
        expect_factored<T>(130, 8200, place);
    }
    if constexpr (std::same_as<T, std::complex<double>>) expect_right(jobs<T>(515), host_path_rows);
}

TYPED_TEST(Shapes, DefaultBlocks) {
    expect_right(jobs<TypeParam>(std::same_as<TypeParam, double> ? 1100 : 300),
                 is_complex<TypeParam> ? pageable_rows : pageable);
}

constexpr Index sparse_order = 18;
constexpr Index sparse_ld = (Index{1} << 27) + 1;  // the last column starts beyond 2^31 elements
constexpr Index sparse_elements = (sparse_order - 1) * sparse_ld + sparse_order;

TYPED_TEST(Shapes, AHostMatrixThatSpansMoreThan2To31Elements) {
    using T = TypeParam;
    constexpr Index n = sparse_order;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const Setting offload("TANDEM_OFFLOAD", "always");
    const Reservation memory(sparse_elements * sizeof(T));
    T* const data = static_cast<T*>(memory.data());
    const auto a = generate<T>(n, n);
    for (const int layout : {TANDEM_COL_MAJOR, TANDEM_ROW_MAJOR}) {
        const auto at = [=](Index i, Index j) -> T& {
            return data[layout == TANDEM_COL_MAJOR ? i + j * sparse_ld : j + i * sparse_ld];
        };
        const auto run = [&](auto& result, Dense<T>& output, auto call) {
            for_each_element(a, [&](T x, Index i, Index j) { at(i, j) = x; });
            result.info = call();
            for_each_element(output, [&](T& x, Index i, Index j) { x = at(i, j); });
        };
        Lu<T> lu{0, a, std::vector<Pivot>(n)};
        Qr<T> qr{0, a, std::vector<T>(n)};
        Eigen<T> eigen{0, a, std::vector<Real<T>>(n)};
        run(lu, lu.factors, [&] { return api::getrf<T>(layout, n, n, data, sparse_ld, lu.pivots.data()); });
        run(qr, qr.factors, [&] { return api::geqrf<T>(layout, n, n, data, sparse_ld, qr.tau.data()); });
        run(eigen, eigen.a, [&] { return api::syevd<T>(layout, 'V', 'L', n, data, sparse_ld, eigen.values.data()); });
        EXPECT_TRUE(factors(lu, a));
        EXPECT_TRUE(factors(qr, a));
        EXPECT_TRUE(diagonalizes(eigen, a));

        Svd<T> svd{0,
                   std::vector<Real<T>>(n),
                   a,
                   Dense<T>(n, n, {layout == TANDEM_COL_MAJOR ? Layout::column_major : Layout::row_major}),
                   {}};
        run(svd, svd.u, [&] {
            return api::gesdd<T>(layout, 'O', n, n, data, sparse_ld, svd.values.data(), nullptr, 1, svd.vt.data(), n);
        });
        EXPECT_TRUE(decomposes(svd, a));
    }
}

TYPED_TEST(Shapes, ADeviceMatrixThatSpansMoreThan2To31Elements) {
    using T = TypeParam;
    constexpr Index n = sparse_order;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    void* memory = nullptr;
    if (tandem_malloc_device(&memory, sparse_elements * sizeof(T)) != 0) GTEST_SKIP() << tandem_last_error();
    const std::unique_ptr<T, int (*)(void*)> owner(static_cast<T*>(memory), tandem_free_device);
    T* const da = owner.get();
    const auto a = generate<T>(n, n);
    const auto run = [&](auto& result, Dense<T>& output, auto call) {
        require(api::setmatrix<T>(TANDEM_COL_MAJOR, n, n, a.data(), n, da, sparse_ld, nullptr), "setmatrix");
        result.info = call();
        require(api::getmatrix<T>(TANDEM_COL_MAJOR, n, n, da, sparse_ld, output.data(), n, nullptr), "getmatrix");
    };
    Lu<T> lu{0, a, std::vector<Pivot>(n)};
    Qr<T> qr{0, a, std::vector<T>(n)};
    Eigen<T> eigen{0, a, std::vector<Real<T>>(n)};
    run(lu, lu.factors, [&] { return api::getrf_gpu<T>(n, n, da, sparse_ld, lu.pivots.data(), nullptr); });
    run(qr, qr.factors, [&] { return api::geqrf_gpu<T>(n, n, da, sparse_ld, qr.tau.data(), nullptr); });
    run(eigen, eigen.a, [&] { return api::syevd_gpu<T>('V', 'U', n, da, sparse_ld, eigen.values.data(), nullptr); });
    EXPECT_TRUE(factors(lu, a));
    EXPECT_TRUE(factors(qr, a));
    EXPECT_TRUE(diagonalizes(eigen, a, Part::upper));

    Svd<T> svd{0, std::vector<Real<T>>(n), a, {}, {}};
    DeviceDense<T> dvt(n, n);
    run(svd, svd.u, [&] {
        return api::gesdd_gpu<T>('O', n, n, da, sparse_ld, svd.values.data(), nullptr, 1, dvt.data(), n, nullptr);
    });
    svd.vt = dvt.download();
    EXPECT_TRUE(decomposes(svd, a));
}

using ShapesInBytes = Suite;

// The columns lie further apart than the pitch of CUDA's two-dimensional copies can say.
TEST_F(ShapesInBytes, ColumnsThatAre2GiBApartChangeNoResult) {
    using T = std::complex<double>;
    constexpr Index n = sparse_order;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    void* memory = nullptr;
    if (tandem_malloc_device(&memory, (sparse_elements + n) * sizeof(T)) != 0) GTEST_SKIP() << tandem_last_error();
    const std::unique_ptr<T, int (*)(void*)> owner(static_cast<T*>(memory), tandem_free_device);
    T* const a = owner.get();
    T* const b = a + n;  // between A's columns
    const Dense<T> given = definite<T>(n);
    const auto expect_unmoved = [&](const char* routine, const std::function<int(Index ld)>& call) {
        const auto result = [&](Index ld) {
            Dense<T> both(2 * n, n);
            for (T* matrix : {a, b}) {
                require(tandem_zsetmatrix(TANDEM_COL_MAJOR, n, n, given.data(), n, matrix, ld, nullptr), "setmatrix");
            }
            EXPECT_EQ(call(ld), 0) << routine << ": " << tandem_last_error();
            require(tandem_zgetmatrix(TANDEM_COL_MAJOR, 2 * n, n, a, ld, both.data(), 2 * n, nullptr), "getmatrix");
            return both;
        };
        EXPECT_TRUE(agrees(result(sparse_ld), result(2 * n))) << routine;
    };
    std::vector<Pivot> p(n);
    const std::vector<T> tau(n, 0.5);
    std::vector<double> w(n);
    expect_unmoved("gesv", [&](Index ld) { return tandem_zgesv_gpu(n, n, a, ld, p.data(), b, ld, nullptr); });
    expect_unmoved("getri", [&](Index ld) { return tandem_zgetri_gpu(n, a, ld, p.data(), nullptr); });
    expect_unmoved("hesv", [&](Index ld) { return tandem_zhesv_gpu('U', n, n, a, ld, p.data(), b, ld, nullptr); });
    expect_unmoved("hetri", [&](Index ld) { return tandem_zhetri_gpu('U', n, a, ld, p.data(), nullptr); });
    expect_unmoved("posv", [&](Index ld) { return tandem_zposv_gpu('U', n, n, a, ld, b, ld, nullptr); });
    expect_unmoved("potri", [&](Index ld) { return tandem_zpotri_gpu('L', n, a, ld, nullptr); });
    expect_unmoved("ungqr", [&](Index ld) { return tandem_zungqr_gpu(n, n, n, a, ld, tau.data(), nullptr); });
    expect_unmoved("unmqr",
                   [&](Index ld) { return tandem_zunmqr_gpu('R', 'C', n, n, n, a, ld, tau.data(), b, ld, nullptr); });
    expect_unmoved("gels", [&](Index ld) { return tandem_zgels_gpu('N', n / 2, n, n, a, ld, b, ld, nullptr); });
    std::int32_t rank = 0;
    expect_unmoved("gesvd", [&](Index ld) {
        return tandem_zgesvd_gpu('O', 'S', n, n, a, ld, w.data(), nullptr, 1, b, ld, nullptr, nullptr);
    });
    expect_unmoved(
        "gelss", [&](Index ld) { return tandem_zgelss_gpu(n / 3, n, n, a, ld, b, ld, w.data(), -1, &rank, nullptr); });
    expect_unmoved("hegvd",
                   [&](Index ld) { return tandem_zhegvd_gpu(2, 'N', 'L', n, a, ld, b, ld, w.data(), nullptr); });
}

// The arrays have one element, so a routine that went on would overrun them.
TEST_F(ShapesInBytes, ThatOverflowAreRefusedAtOnce) {
    constexpr int columns = TANDEM_COL_MAJOR;
    constexpr Index most = std::numeric_limits<Index>::max();
    double a = 1;
    Pivot p = 1;
    double* const da = &a;
    for (const char* offload : {"auto", "always", "never"}) {
        const Setting route("TANDEM_OFFLOAD", offload);
        for (const Index n : {Index{1} << 31, Index{1} << 32, most}) {
            const std::array codes{
                tandem_dgetrf(columns, n, n, &a, n, &p),
                tandem_dgetrf(columns, n, 1, &a, n, &p),  // more rows than a pivot can name
                tandem_dgetrs(TANDEM_ROW_MAJOR, 'N', n, 1, &a, n, &p, &a, 1),
                tandem_dgesv(columns, 1, most, &a, 1, &p, &a, n),
                tandem_dgetri(columns, n, &a, n, &p),
                tandem_dposv(columns, 'L', n, 1, &a, n, &a, n),
                tandem_dgeqrf(TANDEM_ROW_MAJOR, n, n, &a, n, &a),
                tandem_dorgqr(columns, n, n, 1, &a, n, &a),
                tandem_dormqr(columns, 'L', 'N', n, n, 1, &a, n, &a, &a, n),
                tandem_dgels(columns, 'N', n, n, 1, &a, n, &a, n),
                tandem_dsyevd(columns, 'V', 'L', n, &a, n, &a),
                tandem_dsygvd(columns, 1, 'N', 'U', 2, &a, 2, &a, most, &a),
                tandem_dgesdd(columns, 'N', n, n, &a, n, &a, nullptr, 1, nullptr, 1),
                tandem_dgesvd(columns, 'A', 'N', n, 1, &a, n, &a, &a, n, nullptr, 1, nullptr),  // U is n x n
                tandem_dgelsd(columns, n, n, 1, &a, n, &a, n, &a, -1, &p),
                tandem_dgeqrf_gpu(n, n, da, n, &a, nullptr),
                tandem_dgemv_gpu('N', 2, 2, 1, da, 2, da, -most, 0, da, 1, nullptr),
                tandem_dtranspose_gpu(n, n, da, n, da, n, nullptr),
                tandem_dsetmatrix(columns, n, n, &a, n, da, n, nullptr),
                tandem_copy_bytes(n, most, &a, n, da, n, nullptr),
            };
            for (std::size_t i = 0; i < codes.size(); ++i)
                EXPECT_EQ(codes.at(i), TANDEM_ERROR_TOO_LARGE) << "call " << i;
        }
    }
    void* memory = nullptr;
    EXPECT_EQ(tandem_malloc_pinned(&memory, std::numeric_limits<std::size_t>::max()), TANDEM_ERROR_HOST_MEMORY);
    EXPECT_TRUE(a == 1 && p == 1);
}

TYPED_TEST(Skinny, TwoMillionRows) {
    expect_factored<TypeParam>(2000000, 10, is_complex<TypeParam> ? pageable_rows : pageable);
}
TYPED_TEST(Skinny, TwoMillionColumns) {
    expect_factored<TypeParam>(10, 2000000, is_complex<TypeParam> ? pageable_rows : pageable);
}

}  // namespace
}  // namespace tandem::suites
