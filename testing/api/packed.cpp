// The eigenvalue routines in packed storage.
#include "packed.hpp"

#include <cmath>

#include "calls.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(PackedEigenpairs);

// Every routine, and every range.
std::vector<Request> requests(Index n, char jobz) {
    return {{.jobz = jobz},
            {.jobz = jobz, .twin = true},
            {.jobz = jobz, .range = 'A', .twin = true},
            {.jobz = jobz, .range = 'I', .il = 1 + n / 3, .iu = n - n / 4, .twin = true},
            {.jobz = jobz, .range = 'V', .vl = -0.5, .vu = 20, .twin = true}};
}

// Calls body(pencil, request) for each of them, and each triangle. The type of the generalized problems takes turns.
template <Scalar T>
void for_each_problem(const Dense<T>& a, const Dense<T>& b, char jobz, auto body) {
    int turn = 0;
    for (const Part triangle : triangles) {
        for (const Request& request : requests(a.rows(), jobz)) {
            SCOPED_TRACE("turn " + std::to_string(turn));
            body(Pencil<T>{0, triangle, a}, request);
            body(Pencil<T>{1 + turn++ % 3, triangle, a, &b}, request);
        }
    }
}

TYPED_TEST(PackedEigenpairs, SolveTheirProblemsAndLeaveTheFactorOfB) {
    using T = TypeParam;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    std::size_t turn = 0;
    for (const Index n : {1, 2, 7, 8, 9, 17}) {
        const auto a = generate<T>(n, n, {.hermitian = true});
        const auto b = definite<T>(n, 2);
        for_each_problem(a, b, 'V', [&](const Pencil<T>& pencil, const Request& request) {
            for (int repeat = 0; repeat < 3; ++repeat) {  // so that each routine meets each place
                const Place& place = places.at(turn++ % places.size());
                SCOPED_TRACE("n = " + std::to_string(n) + ", " + place.name);
                const Eigenpairs<T> pairs = packed_eigenpairs(pencil, request, place);
                EXPECT_TRUE(diagonalizes(pairs, pencil));
                EXPECT_EQ(pairs.values.size(), eigenpairs(pencil, request, host_path).values.size());
                if (pencil.type == 0) continue;
                EXPECT_TRUE(below_limit("factor", cholesky_ratio(b, pencil.triangle, pairs.factor, n)));
            }
        });
    }
}

TYPED_TEST(PackedEigenpairs, HaveLapackesValuesAndFactorInEveryPlaceAndWriteNoVectorsUnasked) {
    using T = TypeParam;
    constexpr Index n = 11;
    const auto a = generate<T>(n, n, {.hermitian = true});
    const auto b = definite<T>(n, 2);
    for_each_place([&](const Place& place) {
        for_each_problem(a, b, 'N', [&](const Pencil<T>& pencil, const Request& request) {
            const Eigenpairs<T> ours = packed_eigenpairs(pencil, request, place);
            const Eigenpairs<T> theirs = lapack_packed_eigenpairs(
                pencil, request, place.storage.layout == Layout::row_major ? host_path_rows : host_path);
            ASSERT_EQ(ours.values.size(), theirs.values.size());
            EXPECT_TRUE(succeeds(ours.info, "values", eigenvalue_ratio<T>(ours.values, theirs.values)));
            for_each_element(ours.z, [](T entry, Index, Index) { ASSERT_EQ(entry, T{guard_value}); });
            if (pencil.type == 0) return;
            EXPECT_TRUE(agrees(ours.factor, theirs.factor));
        });
    });
}

// So their signs, their order of ties and their ifail are the same too.
TYPED_TEST(PackedEigenpairs, HaveTheBitsOfTheirTwinsInFullStorage) {
    using T = TypeParam;
    constexpr Index n = 27;
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const char* kind : {"rands", "diag_cluster1"}) {
        const auto a = generate<T>(n, n, {.kind = kind, .hermitian = true});
        for_each_problem(a, definite<T>(n, 2), 'V', [&](const Pencil<T>& pencil, const Request& request) {
            const Eigenpairs<T> full = eigenpairs(pencil, request, pageable);
            const Eigenpairs<T> ours = packed_eigenpairs(pencil, request, pageable_rows);
            EXPECT_EQ(ours.values, full.values);
            EXPECT_EQ(ours.indices, full.indices);
            EXPECT_TRUE(same_bits(ours.z, full.z) && same_bits(ours.factor, full.factor));
        });
    }
}

TYPED_TEST(PackedEigenpairs, HaveTheSameSignsWhenTheHostStandsIn) {
    using T = TypeParam;
    constexpr Index n = 12;
    const Setting size("TANDEM_MIN_SIZE", 1);
    const auto a = generate<T>(n, n, {.hermitian = true});
    for_each_problem(a, definite<T>(n, 2), 'V', [&](const Pencil<T>& pencil, const Request& request) {
        const Eigenpairs<T> late = packed_eigenpairs(pencil, request, pageable);
        const Setting memory("TANDEM_GPU_MEMORY", "512");
        for (const Place& place : {routed, routed_rows}) {
            const Eigenpairs<T> early = packed_eigenpairs(pencil, request, place);
            ASSERT_STREQ(tandem_last_path(), "host");
            const Range found{0, std::ssize(late.values)};
            EXPECT_LT(relative_difference(block_of(early.z, {0, n}, found), block_of(late.z, {0, n}, found)),
                      std::cbrt(Limits<T>::epsilon()));
        }
    });
}

TYPED_TEST(PackedEigenpairs, NameAnIndefiniteB) {
    using T = TypeParam;
    constexpr Index n = 9;
    const auto a = generate<T>(n, n, {.hermitian = true});
    Dense<T> b = definite<T>(n);
    b(4, 4) = -1;
    for_each_place([&](const Place& place) {
        EXPECT_EQ(packed_eigenpairs<T>({1, Part::upper, a, &b}, {}, place).info, n + 5);
    });
}

TYPED_TEST(PackedEigenpairs, AnswerNanAndInfWithInfoOneAndLeaveThemToTheHostUnderAuto) {
    using T = TypeParam;
    constexpr Index n = 9;
    const Setting size("TANDEM_MIN_SIZE", 1);
    const auto b = definite<T>(n);
    for (const Real<T> entry : {Limits<T>::quiet_NaN(), Limits<T>::infinity()}) {
        Dense<T> a = b;
        a(7, 2) = entry;
        for (const Place& place : {pageable, all_on_device, host_path_rows, routed}) {
            const Eigenpairs<T> all = packed_eigenpairs<T>({0, Part::lower, a}, {.twin = true}, place);
            EXPECT_TRUE(all.info == 1 && std::isnan(all.values.at(0))) << place.name;
            const Eigenpairs<T> some = packed_eigenpairs<T>({1, Part::lower, a, &b}, {.range = 'A'}, place);
            EXPECT_TRUE(some.info == 1 && some.values.empty()) << place.name;
        }
        EXPECT_STREQ(tandem_last_path(), "host");
    }
}

// The call ends before it reads the matrix.
TEST(PackedOnTheHost, AnOrderWhoseEntriesLapackCannotCountIsRefused) {
    constexpr Index n = 46341;
    const Setting offload("TANDEM_OFFLOAD", "never");
    std::vector<float> w(n);
    float entry = 0;
    EXPECT_EQ(tandem_sspevd(TANDEM_COL_MAJOR, 'N', 'U', n, &entry, w.data(), nullptr, 1), TANDEM_ERROR_TOO_LARGE);
}

TYPED_TEST(PackedEigenpairs, OfAnEmptyMatrixAreNone) {
    const Dense<TypeParam> empty;
    for_each_place([&](const Place& place) {
        const auto pairs = packed_eigenpairs<TypeParam>({2, Part::upper, empty, &empty}, {.range = 'A'}, place);
        EXPECT_TRUE(returned(pairs.info, 0) && pairs.values.empty());
    });
}

}  // namespace
}  // namespace tandem::suites
