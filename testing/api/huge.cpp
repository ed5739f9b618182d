// Matrices whose elements, or whose LAPACK workspace, 32 bits cannot count.
#include <dlfcn.h>
#include <unistd.h>

#include "decompositions.hpp"
#include "reservation.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(Huge);

constexpr Index huge_order = 46341;  // the first whose square overflows 32 bits

// Why `copies` host matrices and one on the device, all of order n, do not fit; empty if they do.
template <Scalar T>
std::string lack_of_room(Index n, std::size_t copies) {
    const std::size_t bytes = array_bytes(n, n, sizeof(T));
    if (copies * bytes > static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)))
        return "too little host memory";
    void* memory = nullptr;
    tandem_release_memory();
    if (tandem_malloc_device(&memory, bytes + bytes / 4) != 0) return "too little device memory";
    tandem_free_device(memory);
    return "";
}

TYPED_TEST(Huge, LuAndQr) {
    if (const auto lack = lack_of_room<TypeParam>(huge_order, 3); !lack.empty()) GTEST_SKIP() << lack;
    const auto a = generate<TypeParam>(huge_order, huge_order);
    const Place& place = is_complex<TypeParam> ? pageable_rows : pageable;
    EXPECT_TRUE(factors(getrf(a, place), a));
    EXPECT_TRUE(factors(geqrf(a, place), a));
}

using HugeEigen = Suite;

TEST_F(HugeEigen, Values) {
    if (const auto lack = lack_of_room<float>(huge_order, 3); !lack.empty()) GTEST_SKIP() << lack;
    const auto a = generate<float>(huge_order, huge_order);
    EXPECT_TRUE(has_spectrum(syevd('N', 'L', a, pageable), a));
}

// LAPACK's workspace overflows 32 bits from one less.
constexpr Index huge_eigen_order = 32768;

TEST_F(HugeEigen, Vectors) {
    constexpr Index n = huge_eigen_order;
    if (const auto lack = lack_of_room<double>(2 * n, 2); !lack.empty()) GTEST_SKIP() << lack;
    const auto a = generate<double>(n, n, {.hermitian = true});
    EXPECT_TRUE(diagonalizes(syevd('V', 'L', a, pageable), a));
}

TEST_F(HugeEigen, VectorsThroughLapacksIlp64Name) {
    constexpr Index n = huge_eigen_order - 1;
    if (const auto lack = lack_of_room<double>(2 * n, 2); !lack.empty()) GTEST_SKIP() << lack;
    void* const library = open_drop_in();
    ASSERT_NE(library, nullptr) << dlerror();
    using Syevd = void(const char*, const char*, const Index*, double*, const Index*, double*, double*, const Index*,
                       Index*, const Index*, Index*);
    const Setting offload("TANDEM_OFFLOAD", "always");
    const auto a = generate<double>(n, n, {.kind = "clustered", .hermitian = true});
    Eigen<double> eigen{0, a, std::vector<double>(n)};
    const Index work_size = 1 + 6 * n + 2 * n * n;
    const Index integer_count = 3 + 5 * n;
    const Reservation work(work_size * sizeof(double));
    std::vector<Index> integers(integer_count);
    Index info = -1;
    reinterpret_cast<Syevd*>(dlsym(library, "dsyevd_64_"))("V", "U", &n, eigen.a.data(), &n, eigen.values.data(),
                                                           static_cast<double*>(work.data()), &work_size,
                                                           integers.data(), &integer_count, &info);
    EXPECT_EQ(info, 0);
    EXPECT_TRUE(diagonalizes(eigen, a, Part::upper));
}

using HugeSvd = Suite;

// From this order on, a 32-bit integer cannot count gesdd's workspace.
constexpr Index huge_svd_order = 26754;

TEST_F(HugeSvd, Vectors) {
    constexpr Index n = huge_svd_order;
    if (const auto lack = lack_of_room<float>(5 * n / 2, 2); !lack.empty()) GTEST_SKIP() << lack;
    const auto a = generate<float>(n, n);
    EXPECT_TRUE(decomposes(svd({'S'}, a, pageable), a));
}

TEST_F(HugeSvd, VectorsThroughLapacksIlp64Name) {
    constexpr Index n = huge_svd_order;
    if (const auto lack = lack_of_room<double>(5 * n / 2, 2); !lack.empty()) GTEST_SKIP() << lack;
    void* const library = open_drop_in();
    ASSERT_NE(library, nullptr) << dlerror();
    const Setting offload("TANDEM_OFFLOAD", "always");
    const auto a = generate<double>(n, n);
    Svd<double> svd{0, std::vector<double>(n), Dense<double>(n, n), Dense<double>(n, n), a};
    const Index work_size = 4 * n * n + 7 * n;
    const Reservation work(work_size * sizeof(double));
    std::vector<Index> integers(8 * n);
    Index info = -1;
    const auto call = [&](auto*... arguments) {
        reinterpret_cast<void (*)(decltype(arguments)...)>(dlsym(library, "dgesdd_64_"))(arguments...);
    };
    call("S", &n, &n, svd.a.data(), &n, svd.values.data(), svd.u.data(), &n, svd.vt.data(), &n, work.data(), &work_size,
         integers.data(), &info);
    EXPECT_EQ(info, 0);
    EXPECT_TRUE(decomposes(svd, a));
}

}  // namespace
}  // namespace tandem::suites
