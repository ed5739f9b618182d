// What LAPACK leaves open in an eigenproblem comes out the same on the host and on the device.
#include <dlfcn.h>

#include <algorithm>
#include <cmath>

#include "solvers.hpp"
#include "support/tridiagonal.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(EigenvectorConventions);

constexpr Index order = 24;
constexpr std::array<Request, 5> requests{
    {{}, {.twin = true}, {.range = 'A'}, {.range = 'A', .twin = true}, {.range = 'I', .il = 3, .iu = 9, .twin = true}}};

// A call that would have been offloaded, as one is before CUDA has started.
template <Scalar T>
Eigenpairs<T> with_the_host_standing_in(const Pencil<T>& pencil, const Request& request, const Place& place) {
    const Setting size("TANDEM_MIN_SIZE", 1);
    const Setting memory("TANDEM_GPU_MEMORY", "1K");
    Eigenpairs<T> result = eigenpairs(pencil, request, place);
    EXPECT_STREQ(tandem_last_path(), "host");
    return result;
}

template <Scalar T>
Eigenpairs<T> offloaded_by_choice(const Pencil<T>& pencil, const Request& request) {
    const Setting size("TANDEM_MIN_SIZE", 1);
    return eigenpairs(pencil, request, routed);
}

// Far below what another sign or order would make it, and above the errors of close pairs.
template <Scalar T>
void expect_same_vectors(const Eigenpairs<T>& early, const Eigenpairs<T>& late) {
    ASSERT_EQ(early.info, 0);
    ASSERT_EQ(late.values.size(), early.values.size());
    for (Index j = 0; j < std::ssize(early.values); ++j) {
        double square = 0;
        for (Index i = 0; i < early.z.rows(); ++i) square += std::norm(early.z(i, j) - late.z(i, j));
        ASSERT_LT(std::sqrt(square), std::cbrt(Limits<T>::epsilon())) << "vector " << j;
    }
}

template <Scalar T>
void expect_same_on_both_paths(const Dense<T>& a, int type = 0) {
    const Dense<T> b = definite<T>(a.rows(), 2);
    for (const Part triangle : triangles) {
        for (const Request& request : requests) {
            const Pencil<T> pencil{type, triangle, a, type != 0 ? &b : nullptr};
            const Eigenpairs<T> late = offloaded_by_choice(pencil, request);
            for (const Place& place : {routed, routed_rows})
                expect_same_vectors(with_the_host_standing_in(pencil, request, place), late);
        }
    }
}

template <Scalar T>
Dense<T> diagonal_matrix(Index n, Index distinct) {
    Dense<T> a = generate<T>(n, n, {"zero"});
    for (Index i = 0; i < n; ++i) a(i, i) = static_cast<Real<T>>(1 + i * 7 % distinct);
    return a;
}

TYPED_TEST(EigenvectorConventions, SignsAreTheSameOnBothPaths) {
    for (const int type : {0, 1, 2, 3})
        expect_same_on_both_paths(generate<TypeParam>(order, order, {.hermitian = true}), type);
}

// Their entries tie in size, and the antisymmetric ones add up to zero.
TYPED_TEST(EigenvectorConventions, SoAreThoseOfSymmetricAndAntisymmetricVectors) {
    using T = TypeParam;
    expect_same_on_both_paths(generate_tridiagonal<Real<T>>("one_two_one", order).template dense<T>());
}

TYPED_TEST(EigenvectorConventions, SoAreThoseOfVectorsThatVanishInTheOuterRows) {
    using T = TypeParam;
    Dense<T> a = generate<T>(order, order, {.hermitian = true});
    const auto is_outer = [](Index i) { return i == 0 || i == order - 1; };
    for_each_element(a, [&](T& entry, Index i, Index j) {
        if (i != j && (is_outer(i) || is_outer(j))) entry *= Limits<T>::epsilon();
    });
    expect_same_on_both_paths(a);
}

TYPED_TEST(EigenvectorConventions, TiesAreInTheSameOrderOnBothPaths) {
    for (const Index distinct : {1, 5}) expect_same_on_both_paths(diagonal_matrix<TypeParam>(order, distinct));
}

TYPED_TEST(EigenvectorConventions, TheSupportsOfTiedVectorsMoveWithThem) {
    const auto a = diagonal_matrix<TypeParam>(order, 5);
    const auto result = with_the_host_standing_in<TypeParam>({0, Part::lower, a}, {.range = 'A'}, routed);
    for (Index j = 0; j < order; ++j) EXPECT_EQ(result.z(result.indices.at(2 * j) - 1, j), TypeParam{1});
}

TYPED_TEST(EigenvectorConventions, TheIdentityHasTheIdentity) {
    for (const Index n : {1, 5, 70}) {
        const auto a = generate<TypeParam>(n, n, {"identity"});
        for_each_place([&](const Place& place) {
            for (const Part triangle : triangles) {
                if (place.route == Route::host) return;
                EXPECT_EQ(relative_difference(eigenpairs<TypeParam>({0, triangle, a}, {}, place).z, a), 0);
            }
        });
    }
}

TYPED_TEST(EigenvectorConventions, VectorsAreRealInTheRowWhereLapacksAre) {
    const auto a = generate<TypeParam>(order, order, {.hermitian = true});
    for (const Part triangle : triangles) {
        const Dense<TypeParam> z = eigenpairs<TypeParam>({0, triangle, a}, {}, pageable).z;
        for (Index j = 0; j < order; ++j) EXPECT_EQ(std::imag(z(triangle == Part::lower ? 0 : order - 1, j)), 0);
    }
}

TYPED_TEST(EigenvectorConventions, APositiveMatrixHasAPositiveLeadingVector) {
    using T = TypeParam;
    Dense<T> a = generate<T>(order, order, {.hermitian = true});
    for_each_element(a, [](T& entry, Index, Index) { entry = std::abs(entry); });
    const Dense<T> z = eigenpairs<T>({0, Part::lower, a}, {}, pageable).z;
    for (Index i = 0; i < order; ++i) EXPECT_GT(std::real(z(i, order - 1)), 0);
}

TEST(EigenvectorsEarlyAndLate, KeepTheirSignsWhenTheDeviceStarts) {
    in_new_process([] {
        constexpr Index n = 700;
        const Setting panel("TANDEM_PANEL", "auto");
        const auto a = generate<double>(n, n, {.hermitian = true});
        const auto solve = [&] { return eigenpairs<double>({0, Part::lower, a}, {}, routed); };
        const Eigenpairs<double> early = solve();
        ASSERT_STREQ(tandem_last_path(), "host");
        eigenpairs<double>({0, Part::lower, diagonal_matrix<double>(2, 2)}, {}, pageable);  // starts the device
        const Eigenpairs<double> late = solve();
        ASSERT_STREQ(tandem_last_path(), "gpu");
        expect_same_vectors(early, late);
    });
}

using EigenproblemsWithNan = Suite;

// What dsygv_ or dsyev_ returns and leaves in its arrays.
std::vector<double> outcome(void* library, Dense<double> a, Dense<double> b) {
    const int n = static_cast<int>(a.rows());
    const int size = 100 * n;
    const int type = 1;
    std::vector<double> w(n);
    std::vector<double> work(size);
    int info = 0;
    const auto call = [&](const char* name, auto*... arguments) {
        using Routine = void(decltype(arguments)..., std::size_t, std::size_t);
        reinterpret_cast<Routine*>(dlsym(library, name))(arguments..., 1, 1);
    };
    if (b.rows() == 0) {
        call("dsyev_", "V", "L", &n, a.data(), &n, w.data(), work.data(), &size, &info);
    } else {
        call("dsygv_", &type, "V", "L", &n, a.data(), &n, b.data(), &n, w.data(), work.data(), &size, &info);
    }
    for (const Dense<double>* m : {&a, &b}) {
        for_each_element(*m, [&](double entry, Index, Index) { w.push_back(std::abs(entry)); });
    }
    w.push_back(info);
    std::ranges::replace_if(
        w, [](double x) { return std::isnan(x); }, guard_value);
    return w;
}

TEST_F(EigenproblemsWithNan, GetTheHostsAnswerThroughTheDropIn) {
    void* const drop_in = open_drop_in();
    ASSERT_NE(drop_in, nullptr) << dlerror();
    const Setting size("TANDEM_MIN_SIZE", 1);
    const Dense<double> sound = definite<double>(order);
    outcome(drop_in, sound, sound);
    ASSERT_STRNE(tandem_last_path(), "host");
    for (const double entry : {Limits<double>::quiet_NaN(), Limits<double>::infinity()}) {
        Dense<double> spoiled = sound;
        spoiled(order - 2, 3) = entry;
        for (const auto& [a, b] : {std::pair(spoiled, Dense<double>()), {spoiled, sound}, {sound, spoiled}}) {
            const std::vector<double> ours = outcome(drop_in, a, b);
            EXPECT_STREQ(tandem_last_path(), "host");
            EXPECT_EQ(ours, outcome(RTLD_DEFAULT, a, b));
        }
    }
}

}  // namespace
}  // namespace tandem::suites
