// The headers that lead to the program's own LAPACK and threads.
#include <complex>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <cblas.h>
#include <lapack.h>
#include <magma_lapack.h>
#include <magma_threadsetting.h>

#include <cstdlib>
#include <thread>
#include <tuple>

#include "problems.hpp"

namespace {

using namespace problems;

// A parameter as lapack.h has it. Neither header's const matters to Fortran.
template <class T>
T* comparable(const T*);
std::complex<float>* comparable(const magmaFloatComplex*);
std::complex<double>* comparable(const magmaDoubleComplex*);
std::tuple<> as_list(std::size_t hidden_length);

template <class T>
auto as_list(T* pointer) -> std::tuple<decltype(comparable(pointer))>;

template <class Result, class... Parameters>
auto signature(Result (*)(Parameters...)) -> decltype(std::tuple_cat(std::tuple<Result*>(), as_list(Parameters())...));

#define CHECK_blasf77(ours, theirs)
#define CHECK_lapackf77(ours, theirs) \
    static_assert(std::is_same_v<decltype(signature(ours)), decltype(signature(theirs))>);
#define CHECK(result, prefix, name, ...) CHECK_##prefix(prefix##_##name, name##_)
TANDEM_MAGMA_HOST_ROUTINES(CHECK)

TEST(MagmaLapack, NamesReachTheProgramsOwnRoutines) {
    using Z = std::complex<double>;
    const int n = 7, one = 1;
    const magmaDoubleComplex unit = MAGMA_Z_ONE, zero = MAGMA_Z_ZERO;
    const auto theirs = [](Dense<Z>& a) { return reinterpret_cast<magmaDoubleComplex*>(a.data()); };
    auto a = general<Z>(n, n), x = general<Z>(n, 1), b = Dense<Z>{n, 1};
    int ipiv[n], info = 1;
    blasf77_zgemm(MagmaNoTransStr, MagmaNoTransStr, &n, &one, &n, &unit, theirs(a), &n, theirs(x), &n, &zero, theirs(b),
                  &n);
    lapackf77_zgesv(&n, &one, theirs(a), &n, ipiv, theirs(b), &n, &info);
    EXPECT_EQ(info, 0);
    EXPECT_TRUE(near(b, x));

    const float values[n] = {1, 2, -9, 3, 4, 5, 6};
    EXPECT_EQ(blasf77_isamax(&n, values, &one), 3);
    EXPECT_EQ(lapackf77_slange("M", &n, &one, values, &n, nullptr), 9);
}

TEST(MagmaThreads, AreThoseOfTheProgramsBlas) {
    const int before = openblas_get_num_threads();
    for (const int threads : {2, 1}) {
        magma_set_lapack_numthreads(threads);
        magma_set_lapack_numthreads(0);
        EXPECT_EQ(openblas_get_num_threads(), threads);
        EXPECT_EQ(magma_get_lapack_numthreads(), threads);
    }
    openblas_set_num_threads(before);
}

TEST(MagmaThreads, TheVariableCountsBetweenOneAndTheCores) {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    for (const auto& [value, threads] : {std::pair("1", 1), {"many", 1}, {"99999999999", cores}}) {
        setenv("MAGMA_NUM_THREADS", value, 1);
        EXPECT_EQ(magma_get_parallel_numthreads(), threads);
    }
    unsetenv("MAGMA_NUM_THREADS");
}

}  // namespace
