// A bad argument gets its position in MAGMA's list, in a workspace query as in a call.
#include <array>
#include <tuple>

#include "mirrored.hpp"

namespace {

// A valid call, without info, to be spoiled one argument at a time.
template <class Routine, class... Arguments>
class Call {
public:
    explicit Call(Routine routine, Arguments... arguments) : routine_(routine), arguments_(arguments...) {}

    template <int position>
    Call& refuses(std::tuple_element_t<position - 1, std::tuple<Arguments...>> bad) {
        auto spoiled = arguments_;
        std::get<position - 1>(spoiled) = bad;
        EXPECT_EQ(result(spoiled), -position);
        return *this;
    }

    Call& is_valid() {
        EXPECT_EQ(result(arguments_), 0);
        return *this;
    }

private:
    int result(const std::tuple<Arguments...>& arguments) const {
        int info = 1;
        testing::internal::CaptureStderr();
        std::apply([&](auto... each) { routine_(each..., &info); }, arguments);
        EXPECT_EQ(testing::internal::GetCapturedStderr().empty(), info == 0);
        return info;
    }

    Routine routine_;
    std::tuple<Arguments...> arguments_;
};

// All precisions share their checks, and the complex ones have every routine.
struct MagmaArguments : testing::Test {
    static constexpr int query = -1;
    static constexpr auto no_job = MagmaSomeVec;
    static constexpr auto no_range = static_cast<magma_range_t>(0);

    magmaDoubleComplex element{};
    double real = 0;
    int integer = 0;
    magmaDoubleComplex* const a = nullptr;
    magmaDoubleComplex* const work = &element;
    double* const w = &real;
    int* const i = &integer;
};

// clang-format off
TEST_F(MagmaArguments, QueriesOfQrAndItsSolvers) {
    Call(magma_zgeqrf, 5, 3, a, 5, a, work, query).is_valid().refuses<1>(-1).refuses<2>(-1).refuses<4>(4).refuses<7>(0);
    for (const auto routine : {magma_zgeqrs_gpu, magma_zgeqrs3_gpu}) {
        Call(routine, 5, 3, 2, a, 5, a, a, a, 5, work, query).is_valid()
            .refuses<1>(-1).refuses<2>(-1).refuses<2>(6).refuses<3>(-1).refuses<5>(4).refuses<9>(4).refuses<11>(0);
    }
    for (const auto routine : {magma_zgels, magma_zgels_gpu, magma_zgels3_gpu}) {
        Call(routine, MagmaNoTrans, 3, 5, 2, a, 3, a, 5, work, query).is_valid()
            .refuses<1>(MagmaTrans).refuses<2>(-1).refuses<3>(-1).refuses<4>(-1).refuses<6>(2).refuses<8>(4)
            .refuses<10>(0);
    }
    const auto check_product = [&](auto routine, auto... last) {
        Call(routine, MagmaRight, MagmaConjTrans, 3, 5, 4, a, 5, a, a, 3, work, query, last...).is_valid()
            .template refuses<1>(MagmaBothSides).template refuses<2>(MagmaTrans).template refuses<3>(-1)
            .template refuses<4>(-1).template refuses<5>(-1).template refuses<5>(6).template refuses<7>(4)
            .template refuses<10>(2).template refuses<12>(0);
    };
    check_product(magma_zunmqr);
    check_product(magma_zunmqr_gpu, a, 32);
}

TEST_F(MagmaArguments, QueriesOfLq) {
    for (const auto routine : {magma_zgelqf, magma_zgelqf_gpu})
        Call(routine, 3, 5, a, 3, a, work, query).is_valid().refuses<1>(-1).refuses<2>(-1).refuses<4>(2).refuses<7>(2);
    Call(magma_zunglq, 3, 5, 2, a, 3, a, work, query).is_valid().refuses<1>(-1).refuses<2>(2).refuses<3>(4).refuses<5>(2);
    Call(magma_zunmlq, MagmaRight, MagmaConjTrans, 3, 5, 4, a, 4, a, a, 3, work, query).is_valid()
        .refuses<2>(MagmaTrans).refuses<5>(6).refuses<7>(3).refuses<10>(2).refuses<12>(0);
}

TEST_F(MagmaArguments, QueriesOfSingularValues) {
    Call(magma_zgesdd, MagmaOverwriteVec, 5, 3, a, 5, w, a, 1, a, 3, work, query, w, i).is_valid()
        .refuses<1>(MagmaVec).refuses<2>(-1).refuses<3>(-1).refuses<5>(4).refuses<8>(0).refuses<10>(2).refuses<12>(0);
    Call(magma_zgesvd, MagmaOverwriteVec, MagmaAllVec, 3, 5, a, 3, w, a, 1, a, 5, work, query, w).is_valid()
        .refuses<1>(MagmaVec).refuses<2>(MagmaOverwriteVec).refuses<3>(-1).refuses<4>(-1).refuses<6>(2).refuses<9>(0)
        .refuses<11>(4).refuses<13>(0);
}

TEST_F(MagmaArguments, QueriesOfWholeSpectra) {
    Call(magma_zheevd, MagmaVec, MagmaLower, 4, a, 4, w, work, query, w, 1000, i, 1000).is_valid()
        .refuses<1>(no_job).refuses<2>(MagmaFull).refuses<3>(-1).refuses<5>(3).refuses<8>(0);
    Call(magma_zheevd_gpu, MagmaVec, MagmaLower, 4, a, 4, w, a, 4, work, query, w, 1000, i, 1000).is_valid()
        .refuses<1>(no_job).refuses<2>(MagmaFull).refuses<3>(-1).refuses<5>(3).refuses<8>(3).refuses<10>(0);
    Call(magma_zhegvd, 1, MagmaVec, MagmaLower, 4, a, 4, a, 4, w, work, query, w, 1, i, 1).is_valid()
        .refuses<1>(0).refuses<1>(4).refuses<2>(no_job).refuses<3>(MagmaFull).refuses<4>(-1).refuses<6>(3)
        .refuses<8>(3).refuses<11>(0);
}

TEST_F(MagmaArguments, QueriesOfSelections) {
    const auto standard = [&](auto routine, auto... rest) {
        Call(routine, MagmaVec, MagmaRangeV, MagmaLower, 4, a, 4, 0.0, 1.0, 0, 0, rest...).is_valid()
            .template refuses<8>(0);
        return Call(routine, MagmaVec, MagmaRangeI, MagmaLower, 4, a, 4, 0.0, 0.0, 2, 3, rest...).is_valid()
            .template refuses<1>(no_job).template refuses<2>(no_range).template refuses<3>(MagmaFull)
            .template refuses<4>(-1).template refuses<6>(3).template refuses<9>(0).template refuses<9>(5)
            .template refuses<10>(1).template refuses<10>(5);
    };
    for (const auto routine : {magma_zheevdx, magma_zheevdx_2stage}) {
        standard(routine, i, w, work, query, w, 1, i, 1).refuses<14>(0);
    }
    standard(magma_zheevdx_gpu, i, w, a, 4, work, query, w, 1, i, 1).refuses<14>(3).refuses<16>(0);
    standard(magma_zheevr, 0.0, i, w, a, 4, i, work, query, w, 1, i, 1).refuses<15>(3).refuses<18>(0);
    standard(magma_zheevr_gpu, 0.0, i, w, a, 4, i, a, 4, a, 4, work, query, w, 1, i, 1)
        .refuses<15>(3).refuses<18>(3).refuses<20>(3).refuses<22>(0);
    standard(magma_zheevx, 0.0, i, w, a, 4, work, query, w, i, i).refuses<15>(3).refuses<17>(0);
    standard(magma_zheevx_gpu, 0.0, i, w, a, 4, a, 4, a, 4, work, query, w, i, i)
        .refuses<15>(3).refuses<17>(3).refuses<19>(3).refuses<21>(0);

    const auto generalized = [&](auto routine, auto... rest) {
        return Call(routine, 1, MagmaVec, MagmaRangeI, MagmaLower, 4, a, 4, a, 4, 0.0, 0.0, 2, 3, rest...).is_valid()
            .template refuses<1>(0).template refuses<2>(no_job).template refuses<3>(no_range)
            .template refuses<4>(MagmaFull).template refuses<5>(-1).template refuses<7>(3).template refuses<9>(3)
            .template refuses<12>(0).template refuses<13>(5);
    };
    for (const auto routine : {magma_zhegvdx, magma_zhegvdx_2stage}) {
        generalized(routine, i, w, work, query, w, 1, i, 1).refuses<17>(0);
    }
    generalized(magma_zhegvx, 0.0, i, w, a, 4, work, query, w, i, i).refuses<18>(3).refuses<20>(0);
}

TEST_F(MagmaArguments, OutputsOfASelectionInTheWrongPlace) {
    problems::Mirrored<std::complex<double>, magmaDoubleComplex> matrix({1, 1}), other({1, 1});
    magmaDoubleComplex *const da = matrix.d(), *const dz = other.d();
    int* const on_device = reinterpret_cast<int*>(dz);
    std::array<int, 2> indices{};
    for (const int n : {0, 1}) {
        const auto select = [&](auto routine, auto... rest) {
            return Call(routine, MagmaVec, MagmaRangeAll, MagmaLower, n, da, 1, 0.0, 0.0, 0, 0, rest...);
        };
        select(magma_zheevdx_gpu, i, w, a, 1, work, 1, w, 1, i, 1).refuses<11>(on_device);
        select(magma_zheevr_gpu, 0.0, i, w, dz, 1, indices.data(), a, 1, a, 1, work, 1, w, 1, i, 1)
            .refuses<12>(on_device);
        auto by_bisection = select(magma_zheevx_gpu, 0.0, i, w, dz, 1, a, 1, a, 1, work, 1, w, i, indices.data());
        by_bisection.refuses<12>(on_device);
        if (n > 0) by_bisection.refuses<24>(on_device);
    }
    Call(magma_zheevdx, MagmaVec, MagmaRangeAll, MagmaLower, 1, matrix.h(), 1, 0.0, 0.0, 0, 0, i, w,
         work, 1, w, 1, i, 1)
        .refuses<11>(nullptr).refuses<12>(nullptr);
    Call(magma_zhegvdx, 1, MagmaVec, MagmaRangeAll, MagmaLower, 1, matrix.h(), 1, other.h(), 1, 0.0, 0.0, 0, 0, i, w,
         work, 1, w, 1, i, 1).refuses<14>(nullptr).refuses<15>(nullptr);
}
// clang-format on

}  // namespace
