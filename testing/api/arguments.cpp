// A bad argument i gives -i and a sentence that names it, and touches nothing.
#include <tuple>

#include "routines.hpp"
#include "support/device_dense.hpp"

namespace tandem::suites {
namespace {

void expect_refusal(int info, int position) {
    EXPECT_EQ(info, -position);
    EXPECT_NE(std::string(tandem_last_error()).find("argument " + std::to_string(position)), std::string::npos)
        << tandem_last_error();
}

// A valid call, to be spoiled one argument at a time.
template <typename... Arguments>
class Call {
public:
    explicit Call(int (*function)(Arguments...), Same<Arguments>... arguments)
        : function_(function), arguments_(arguments...) {}

    template <int position>
    Call& refuses(std::tuple_element_t<position - 1, std::tuple<Arguments...>> bad) {
        std::tuple<Arguments...> spoiled = arguments_;
        std::get<position - 1>(spoiled) = bad;
        expect_refusal(std::apply(function_, spoiled), position);
        return *this;
    }

private:
    int (*function_)(Arguments...);
    std::tuple<Arguments...> arguments_;
};

// All precisions share their checks.
using T = double;
constexpr int columns = TANDEM_COL_MAJOR;
constexpr int rows = TANDEM_ROW_MAJOR;

class BadArguments : public Suite {
protected:
    void TearDown() override {
        for (const Dense<T>& now :
             {host[0], host[1], host[2], device[0].download(), device[1].download(), device[2].download()}) {
            EXPECT_TRUE(same_bits(now, original));
        }
        EXPECT_EQ(pivots, original_pivots);
        Suite::TearDown();
    }

    const Setting offload{"TANDEM_OFFLOAD", "always"};
    const Dense<T> original = generate<T>(6, 6);
    const std::vector<Pivot> original_pivots{1, 2, 3, 4, 5, 6};
    std::array<Dense<T>, 3> host{original, original, original};
    std::array<DeviceDense<T>, 3> device{DeviceDense(original), DeviceDense(original), DeviceDense(original)};
    std::vector<Pivot> pivots = original_pivots;
    DevicePivots device_pivots{original_pivots};

    T* const a = host[0].data();
    T* const b = host[1].data();
    T* const w = host[2].data();
    T* const da = device[0].data();
    T* const db = device[1].data();
    T* const dy = device[2].data();
    Pivot* const ipiv = pivots.data();
};

// clang-format off
TEST_F(BadArguments, OfHostForms) {
    Call(tandem_dgetrf, columns, 5, 3, a, 5, ipiv)
        .refuses<1>(0).refuses<2>(-1).refuses<3>(-1).refuses<4>(nullptr).refuses<5>(4).refuses<6>(nullptr);
    Call(tandem_dgetrs, columns, 'N', 4, 2, a, 4, ipiv, b, 4)
        .refuses<1>(103).refuses<2>('X').refuses<3>(-1).refuses<4>(-1).refuses<5>(nullptr).refuses<6>(3)
        .refuses<7>(nullptr).refuses<8>(nullptr).refuses<9>(3);
    Call(tandem_dgesv, columns, 4, 2, a, 4, ipiv, b, 4)
        .refuses<1>(0).refuses<2>(-1).refuses<3>(-1).refuses<4>(nullptr).refuses<5>(3).refuses<6>(nullptr)
        .refuses<7>(nullptr).refuses<8>(3);
    Call(tandem_dgeqrf, columns, 5, 3, a, 5, w)
        .refuses<1>(0).refuses<2>(-1).refuses<3>(-1).refuses<4>(nullptr).refuses<5>(4).refuses<6>(nullptr);
    Call(tandem_dgeqrs, columns, 5, 3, 2, a, 5, w, b, 5)
        .refuses<1>(0).refuses<2>(-1).refuses<3>(-1).refuses<3>(6).refuses<4>(-1).refuses<5>(nullptr).refuses<6>(4)
        .refuses<7>(nullptr).refuses<8>(nullptr).refuses<9>(4);
    Call(tandem_dsyevd, columns, 'V', 'L', 4, a, 4, w)
        .refuses<1>(0).refuses<2>('I').refuses<3>('A').refuses<4>(-1).refuses<5>(nullptr).refuses<6>(3)
        .refuses<7>(nullptr);
}

TEST_F(BadArguments, OfTheNonsymmetricProblem) {
    T* const wi = w + 4;
    std::int32_t* const ihi = ipiv + 1;
    const auto select = +[](const T*, const T*) -> std::int32_t { return 1; };
    Call(tandem_dgeev, columns, 'V', 'V', 4, a, 4, w, wi, b, 4, b + 16, 4)
        .refuses<1>(0).refuses<2>('I').refuses<3>('A').refuses<4>(-1).refuses<5>(nullptr).refuses<6>(3)
        .refuses<7>(nullptr).refuses<8>(nullptr).refuses<9>(nullptr).refuses<10>(3).refuses<11>(nullptr).refuses<12>(3);
    Call(tandem_dgeev_gpu, 'N', 'V', 4, da, 4, w, wi, nullptr, 1, db, 4, nullptr)
        .refuses<4>(a).refuses<5>(3).refuses<9>(0).refuses<10>(b).refuses<11>(3);
    Call(tandem_dgeevx, rows, 'B', 'N', 'V', 'N', 4, a, 4, w, wi, nullptr, 4, b, 4, ipiv, ihi, w + 8, w + 12, nullptr, nullptr)
        .refuses<2>('X').refuses<5>('X').refuses<5>('E').refuses<6>(-1).refuses<8>(3).refuses<14>(3)
        .refuses<15>(nullptr).refuses<16>(nullptr).refuses<17>(nullptr).refuses<18>(nullptr);
    Call(tandem_dgees, columns, 'V', 'S', select, 4, a, 4, ipiv, w, wi, b, 4)
        .refuses<2>('I').refuses<3>('V').refuses<4>(nullptr).refuses<5>(-1).refuses<6>(nullptr).refuses<7>(3)
        .refuses<8>(nullptr).refuses<9>(nullptr).refuses<10>(nullptr).refuses<11>(nullptr).refuses<12>(3);
    Call(tandem_dgeesx, columns, 'V', 'N', nullptr, 'N', 4, a, 4, ipiv, w, wi, b, 4, w + 8, w + 9)
        .refuses<5>('X').refuses<5>('E').refuses<6>(-1).refuses<13>(3);
    Call(tandem_dgebal, columns, 'B', 4, a, 4, ipiv, ihi, w)
        .refuses<2>('V').refuses<3>(-1).refuses<4>(nullptr).refuses<5>(3).refuses<6>(nullptr).refuses<7>(nullptr)
        .refuses<8>(nullptr);
    Call(tandem_dgehrd, columns, 4, 2, 3, a, 4, w)
        .refuses<2>(-1).refuses<3>(0).refuses<3>(5).refuses<4>(1).refuses<4>(5).refuses<5>(nullptr).refuses<6>(3)
        .refuses<7>(nullptr);
    Call(tandem_dorghr, columns, 4, 2, 3, a, 4, w)
        .refuses<2>(-1).refuses<3>(0).refuses<4>(1).refuses<4>(5).refuses<5>(nullptr).refuses<6>(3).refuses<7>(nullptr);
    Call(tandem_dhseqr, columns, 'S', 'I', 4, 2, 3, a, 4, w, wi, b, 4)
        .refuses<2>('N').refuses<3>('S').refuses<4>(-1).refuses<5>(0).refuses<6>(5).refuses<7>(nullptr).refuses<8>(3)
        .refuses<9>(nullptr).refuses<10>(nullptr).refuses<11>(nullptr).refuses<12>(3);
    Call(tandem_dtrevc, columns, 'B', 'A', nullptr, 4, a, 4, b, 4, w, 4, 4, ipiv)
        .refuses<2>('N').refuses<3>('N').refuses<5>(-1).refuses<6>(nullptr).refuses<7>(3).refuses<8>(nullptr)
        .refuses<9>(3).refuses<10>(nullptr).refuses<11>(3).refuses<12>(3).refuses<13>(nullptr);
}

TEST_F(BadArguments, OfIndefiniteMatrices) {
    Call(tandem_dsytrf, columns, 'L', 4, a, 4, ipiv)
        .refuses<2>('A').refuses<3>(-1).refuses<4>(nullptr).refuses<5>(3).refuses<6>(nullptr);
    Call(tandem_dsytrs, rows, 'U', 4, 2, a, 4, ipiv, b, 2)
        .refuses<2>('A').refuses<3>(-1).refuses<4>(-1).refuses<6>(3).refuses<7>(nullptr).refuses<9>(1);
    Call(tandem_dsysv_gpu, 'U', 4, 2, da, 4, ipiv, db, 4, nullptr)
        .refuses<1>('A').refuses<2>(-1).refuses<3>(-1).refuses<4>(a).refuses<5>(3).refuses<7>(b).refuses<8>(3);
    Call(tandem_dsytri, columns, 'L', 4, a, 4, ipiv).refuses<2>('A').refuses<3>(-1).refuses<5>(3).refuses<6>(nullptr);
    Call(tandem_dsycon, columns, 'L', 4, a, 4, ipiv, 1.0, w)
        .refuses<2>('A').refuses<3>(-1).refuses<5>(3).refuses<6>(nullptr).refuses<7>(-1.0).refuses<8>(nullptr);
}

TEST_F(BadArguments, OfInversesCholeskyAndQ) {
    std::array<Pivot, 4> stray{1, 2, 5, 4};
    Call(tandem_dgetri, columns, 4, a, 4, ipiv)
        .refuses<2>(-1).refuses<3>(nullptr).refuses<4>(3).refuses<5>(nullptr).refuses<5>(stray.data());
    for (const auto routine : {tandem_dpotrf, tandem_dpotri}) {
        Call(routine, columns, 'L', 4, a, 4).refuses<2>('A').refuses<3>(-1).refuses<4>(nullptr).refuses<5>(3);
    }
    Call(tandem_dpotrs, rows, 'U', 4, 2, a, 4, b, 2)
        .refuses<2>('A').refuses<3>(-1).refuses<4>(-1).refuses<6>(3).refuses<7>(nullptr).refuses<8>(1);
    Call(tandem_dposv_gpu, 'U', 4, 2, da, 4, db, 4, nullptr)
        .refuses<1>('A').refuses<2>(-1).refuses<3>(-1).refuses<4>(a).refuses<5>(3).refuses<6>(b).refuses<7>(3);
    Call(tandem_dorgqr, columns, 5, 3, 2, a, 5, w)
        .refuses<2>(-1).refuses<3>(6).refuses<4>(-1).refuses<4>(4).refuses<6>(4).refuses<7>(nullptr);
    Call(tandem_dormqr, columns, 'R', 'T', 3, 5, 4, a, 5, w, b, 3)
        .refuses<2>('U').refuses<3>('C').refuses<4>(-1).refuses<5>(-1).refuses<6>(6).refuses<8>(4).refuses<9>(nullptr)
        .refuses<11>(2);
    Call(tandem_dgelqf, columns, 3, 5, a, 3, w).refuses<2>(-1).refuses<3>(-1).refuses<5>(2).refuses<6>(nullptr);
    Call(tandem_dorglq, columns, 3, 5, 2, a, 3, w)
        .refuses<2>(-1).refuses<3>(2).refuses<4>(-1).refuses<4>(4).refuses<6>(2).refuses<7>(nullptr);
    Call(tandem_dormlq, columns, 'R', 'T', 3, 5, 4, a, 4, w, b, 3)
        .refuses<2>('U').refuses<3>('C').refuses<4>(-1).refuses<5>(-1).refuses<6>(6).refuses<8>(3).refuses<11>(2);
    Call(tandem_dgels, columns, 'N', 3, 5, 2, a, 3, b, 5)
        .refuses<2>('C').refuses<3>(-1).refuses<4>(-1).refuses<5>(-1).refuses<7>(2).refuses<8>(nullptr).refuses<9>(4);
}

TEST_F(BadArguments, OfEigenStepsAndPackedStorage) {
    std::int32_t m = 0;
    Call(tandem_dsygst, columns, 1, 'L', 4, a, 4, b, 4)
        .refuses<2>(4).refuses<3>('A').refuses<4>(-1).refuses<5>(nullptr).refuses<6>(3).refuses<7>(nullptr).refuses<8>(3);
    Call(tandem_dsytrd, rows, 'U', 4, a, 4, w, w + 4, b)
        .refuses<2>('A').refuses<3>(-1).refuses<5>(3).refuses<6>(nullptr).refuses<7>(nullptr).refuses<8>(nullptr);
    Call(tandem_dstedc_gpu, 'I', 4, w, b, da, 4, nullptr)
        .refuses<1>('A').refuses<2>(-1).refuses<3>(nullptr).refuses<4>(nullptr).refuses<5>(a).refuses<6>(3);
    Call(tandem_dorgtr, columns, 'L', 4, a, 4, w).refuses<2>('A').refuses<3>(-1).refuses<5>(3).refuses<6>(nullptr);
    Call(tandem_dormtr, columns, 'R', 'U', 'T', 3, 5, a, 5, w, b, 3)
        .refuses<2>('U').refuses<3>('A').refuses<4>('C').refuses<5>(-1).refuses<6>(-1).refuses<8>(4).refuses<11>(2);
    Call(tandem_dspev, columns, 'V', 'L', 4, a, w, b, 4)
        .refuses<2>('I').refuses<3>('A').refuses<4>(-1).refuses<5>(nullptr).refuses<6>(nullptr).refuses<8>(3);
    Call(tandem_dspgvx_gpu, 1, 'V', 'I', 'U', 3, da, db, 0, 0, 2, 3, 0, &m, w, dy, 3, ipiv, nullptr)
        .refuses<1>(0).refuses<3>('X').refuses<6>(a).refuses<7>(b).refuses<10>(0).refuses<11>(1).refuses<16>(2);
}

TEST_F(BadArguments, OfSelectedAndGeneralizedEigenproblems) {
    std::int32_t m = 0;
    Call(tandem_dsyevr, columns, 'V', 'I', 'L', 3, a, 3, 0, 0, 1, 3, 0, &m, w, b, 3, ipiv)
        .refuses<2>('X').refuses<3>('X').refuses<4>('X').refuses<5>(-1).refuses<7>(2).refuses<10>(0).refuses<10>(4)
        .refuses<11>(0).refuses<11>(4).refuses<13>(nullptr).refuses<14>(nullptr).refuses<15>(nullptr).refuses<16>(2)
        .refuses<17>(nullptr);
    Call(tandem_dsyevx_gpu, 'V', 'V', 'L', 3, da, 3, 0, 1, 0, 0, 0, &m, w, db, 3, ipiv, nullptr)
        .refuses<5>(a).refuses<8>(0).refuses<12>(device_pivots.data()).refuses<14>(b).refuses<16>(device_pivots.data());
    Call(tandem_dsygvd, columns, 1, 'V', 'L', 4, a, 4, b, 4, w)
        .refuses<2>(0).refuses<2>(4).refuses<3>('X').refuses<5>(-1).refuses<8>(nullptr).refuses<9>(3)
        .refuses<10>(nullptr);
    Call(tandem_dsygvx_gpu, 1, 'V', 'I', 'U', 3, da, 3, db, 3, 0, 0, 2, 3, 0, &m, w, dy, 3, ipiv, nullptr)
        .refuses<1>(0).refuses<3>('X').refuses<8>(b).refuses<12>(0).refuses<13>(1).refuses<18>(2).refuses<19>(nullptr);
}

TEST_F(BadArguments, OfTheSvdAndItsLeastSquares) {
    std::array<T, 3> s{};
    std::int32_t rank = 0;
    Call(tandem_dgesdd, columns, 'A', 5, 3, a, 5, s.data(), b, 5, w, 3)
        .refuses<2>('V').refuses<3>(-1).refuses<4>(-1).refuses<5>(nullptr).refuses<6>(4).refuses<7>(nullptr)
        .refuses<8>(nullptr).refuses<9>(4).refuses<10>(nullptr).refuses<11>(2);
    Call(tandem_dgesvd, rows, 'O', 'S', 3, 5, a, 5, s.data(), nullptr, 1, w, 5, nullptr)
        .refuses<2>('V').refuses<3>('O').refuses<7>(4).refuses<11>(nullptr).refuses<12>(4);
    Call(tandem_dgesdd_gpu, 'S', 5, 3, da, 5, s.data(), db, 5, dy, 3, nullptr)
        .refuses<4>(a).refuses<7>(b).refuses<9>(w);
    for (const auto routine : {tandem_dgelsd, tandem_dgelss}) {
        Call(routine, columns, 3, 5, 2, a, 3, b, 5, s.data(), -1, &rank)
            .refuses<2>(-1).refuses<3>(-1).refuses<4>(-1).refuses<5>(nullptr).refuses<6>(2).refuses<7>(nullptr)
            .refuses<8>(4).refuses<9>(nullptr).refuses<11>(nullptr);
    }
    Call(tandem_dgelsd_gpu, 3, 5, 2, da, 3, db, 5, s.data(), -1, &rank, nullptr)
        .refuses<4>(a).refuses<6>(b).refuses<10>(device_pivots.data());
}

TEST_F(BadArguments, OfConditionEstimatesAndPivotedQr) {
    std::int32_t rank = 0;
    Call(tandem_dgecon, columns, '1', 5, a, 5, 1, w)
        .refuses<2>('F').refuses<3>(-1).refuses<4>(nullptr).refuses<5>(4).refuses<6>(-1).refuses<7>(nullptr);
    Call(tandem_dpocon_gpu, 'L', 5, da, 5, 1, w, nullptr).refuses<1>('A').refuses<3>(a).refuses<5>(-1).refuses<6>(dy);
    Call(tandem_dtrcon, rows, 'I', 'U', 'N', 5, a, 5, w)
        .refuses<2>('2').refuses<3>('A').refuses<4>('X').refuses<5>(-1).refuses<7>(4).refuses<8>(nullptr);
    Call(tandem_dgeqp3, columns, 5, 3, a, 5, ipiv, w)
        .refuses<2>(-1).refuses<3>(-1).refuses<4>(nullptr).refuses<5>(4).refuses<6>(nullptr).refuses<7>(nullptr);
    Call(tandem_dgelsy_gpu, 3, 5, 2, da, 3, db, 5, ipiv, 0.1, &rank, nullptr)
        .refuses<3>(-1).refuses<4>(a).refuses<6>(b).refuses<7>(4).refuses<8>(nullptr).refuses<10>(device_pivots.data());
}

// An empty call needs no device, but still reports that it has found nothing.
TEST_F(BadArguments, ACountInDeviceMemory) {
    std::int32_t m = 0;
    for (const Index n : {0, 3}) {
        for (const auto routine : {tandem_dsyevr_gpu, tandem_dsyevx_gpu}) {
            Call(routine, 'V', 'A', 'L', n, da, 3, 0, 0, 0, 0, 0, &m, w, db, 3, ipiv, nullptr)
                .refuses<12>(device_pivots.data());
        }
        Call(tandem_dsygvx_gpu, 1, 'N', 'A', 'U', n, da, 3, db, 3, 0, 0, 0, 0, 0, &m, w, dy, 3, ipiv, nullptr)
            .refuses<15>(device_pivots.data());
    }
}

TEST_F(BadArguments, ARowMajorLeadingDimensionCountsColumns) {
    Call(tandem_dgetrf, rows, 3, 5, a, 5, ipiv).refuses<5>(4);
    Call(tandem_dgeqrf, rows, 3, 5, a, 5, w).refuses<5>(4);
    Call(tandem_dgesv, rows, 2, 4, a, 2, ipiv, b, 4).refuses<5>(1).refuses<8>(3);
    Call(tandem_dgeqrs, rows, 3, 2, 5, a, 2, w, b, 5).refuses<6>(1).refuses<9>(4);
    Call(tandem_dsetmatrix, rows, 3, 5, a, 5, da, 3, nullptr).refuses<5>(4).refuses<7>(2);
}

TEST_F(BadArguments, OfGpuFormsAndHostMatricesGivenToThem) {
    Call(tandem_dgetrf_gpu, 5, 3, da, 5, ipiv, nullptr)
        .refuses<1>(-1).refuses<2>(-1).refuses<3>(nullptr).refuses<3>(a).refuses<4>(4).refuses<5>(nullptr);
    Call(tandem_dgetrs_gpu, 'N', 4, 2, da, 4, ipiv, db, 4, nullptr)
        .refuses<1>('X').refuses<2>(-1).refuses<3>(-1).refuses<4>(a).refuses<5>(3).refuses<6>(nullptr).refuses<7>(b)
        .refuses<8>(3);
    Call(tandem_dgesv_gpu, 4, 2, da, 4, ipiv, db, 4, nullptr)
        .refuses<1>(-1).refuses<2>(-1).refuses<3>(a).refuses<4>(3).refuses<5>(nullptr).refuses<6>(b).refuses<7>(3);
    Call(tandem_dgeqrf_gpu, 5, 3, da, 5, w, nullptr)
        .refuses<1>(-1).refuses<2>(-1).refuses<3>(a).refuses<4>(4).refuses<5>(nullptr);
    Call(tandem_dgeqrs_gpu, 5, 3, 2, da, 5, w, db, 5, nullptr)
        .refuses<1>(-1).refuses<2>(6).refuses<3>(-1).refuses<4>(a).refuses<5>(4).refuses<6>(nullptr).refuses<7>(b)
        .refuses<8>(4);
    Call(tandem_dsyevd_gpu, 'V', 'L', 4, da, 4, w, nullptr)
        .refuses<1>('I').refuses<2>('A').refuses<3>(-1).refuses<4>(a).refuses<5>(3).refuses<6>(nullptr);
}

TEST_F(BadArguments, OfKernelsAndCopies) {
    Call(tandem_dgemv_gpu, 'N', 5, 3, 1, da, 5, db, 1, 0, dy, 1, nullptr)
        .refuses<1>('X').refuses<2>(-1).refuses<3>(-1).refuses<5>(a).refuses<6>(4).refuses<7>(b).refuses<8>(0)
        .refuses<10>(w).refuses<11>(0);
    Call(tandem_dgemvt_gpu, 5, 3, 1, da, 5, db, dy, nullptr)
        .refuses<1>(-1).refuses<2>(-1).refuses<4>(a).refuses<5>(4).refuses<6>(nullptr).refuses<7>(w);
    Call(tandem_dsymv_gpu, 'L', 4, 1, da, 4, db, 1, 0, dy, 1, nullptr)
        .refuses<1>('A').refuses<2>(-1).refuses<4>(a).refuses<5>(3).refuses<6>(b).refuses<7>(0).refuses<9>(w)
        .refuses<10>(0);
    Call(tandem_dlaswp_gpu, 4, da, 6, 1, 3, device_pivots.data(), 1, nullptr)
        .refuses<1>(-1).refuses<2>(a).refuses<3>(0).refuses<4>(0).refuses<6>(ipiv);
    Call(tandem_dtranspose_gpu, 5, 3, da, 5, db, 3, nullptr)
        .refuses<1>(-1).refuses<2>(-1).refuses<3>(a).refuses<4>(4).refuses<5>(b).refuses<5>(da).refuses<6>(2);
    Call(tandem_dsetmatrix, columns, 5, 3, a, 5, da, 5, nullptr)
        .refuses<1>(0).refuses<2>(-1).refuses<3>(-1).refuses<4>(nullptr).refuses<5>(4).refuses<6>(b).refuses<7>(4);
    Call(tandem_dgetmatrix, columns, 5, 3, da, 5, a, 5, nullptr)
        .refuses<1>(0).refuses<2>(-1).refuses<3>(-1).refuses<4>(b).refuses<5>(4).refuses<6>(nullptr).refuses<7>(4);
}
// clang-format on

TEST_F(BadArguments, TheFirstOfSeveralIsNamed) {
    expect_refusal(tandem_dgetrf(columns, 5, -1, nullptr, 0, nullptr), 3);
}

TEST_F(BadArguments, EmptyMatricesNeedNoPointers) {
    EXPECT_EQ(tandem_dgetrf(columns, 0, 5, nullptr, 1, nullptr), 0);
    EXPECT_EQ(tandem_dgeqrf_gpu(5, 0, nullptr, 5, nullptr, nullptr), 0);
    EXPECT_EQ(tandem_dsyevd(rows, 'V', 'U', 0, nullptr, 1, nullptr), 0);
}

TEST_F(BadArguments, OfAllocations) {
    expect_refusal(tandem_malloc_device(nullptr, 8), 1);
    expect_refusal(tandem_malloc_pinned(nullptr, 8), 1);
    void* pointer = nullptr;
    EXPECT_EQ(tandem_malloc_device(&pointer, std::size_t{1} << 60), TANDEM_ERROR_DEVICE_MEMORY);
    EXPECT_EQ(tandem_free_device(nullptr), 0);
    EXPECT_EQ(tandem_free_pinned(nullptr), 0);
}

}  // namespace
}  // namespace tandem::suites
