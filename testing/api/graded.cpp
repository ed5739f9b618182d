// Small eigenvalues, and their vectors, against the host's routine of the same name and extended precision.
#include "support/graded.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include "eigen_steps.hpp"
#include "packed.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(GradedEigenpairs);

constexpr double allowed_factor = 100;

// An error of 1 leaves no digit, and one under eps is luck.
template <Scalar T>
double clamped(long double error) {
    return error < 1 ? std::max<double>(static_cast<double>(error), Limits<T>::epsilon()) : 1;
}

// The sine of the angle between them.
template <Scalar T>
long double distance(const std::vector<Extended<T>>& exact, auto entry) {
    const Index n = std::ssize(exact);
    std::complex<long double> product = 0;
    long double exact_square = 0;
    for (Index i = 0; i < n; ++i) {
        product += std::conj(exact[i]) * Extended<T>(entry(i));
        exact_square += std::norm(exact[i]);
    }
    long double square = 0;
    long double rest = 0;
    for (Index i = 0; i < n; ++i) {
        square += std::norm(Extended<T>(entry(i)));
        rest += std::norm(Extended<T>(entry(i)) - exact[i] * (product / exact_square));
    }
    return std::sqrt(rest / square);
}

// Tandem's way to a result, and the host's with which it is compared.
template <Scalar T>
struct Rivals {
    using Solve = Eigenpairs<T> (*)(const Pencil<T>&, const Request&, const Place&);
    Solve ours = eigenpairs<T>;
    Solve hosts = ours;
};

// A problem with its large entries first or last, and the exact pairs by which the results are judged.
template <Scalar T>
class Trial {
public:
    static constexpr Index most_judged = 130;

    Trial(std::string_view family, Index n, std::uint64_t seed)
        : problem_(solve_graded<T>(family, n, seed)),
          reversed_{problem_.type, reversed(problem_.a), reversed(problem_.b)},
          n_(problem_.a.rows()),
          exact_(n_) {
        for (Index j = 0; j < n_; ++j) {
            if (j <= selected() || j % ceil_div(n_, most_judged) == 0) judged_.push_back(j);
        }
        parallel_for(std::ssize(judged_), 100 * n_, [&](Range part) {
            for (Index k = part.begin; k < part.end; ++k) exact_[judged_[k]] = problem_.pair(judged_[k]);
        });
    }

    // Every routine, with every range that it takes.
    std::vector<Request> requests() const {
        const auto high = static_cast<double>(exact_[selected() - 1].value + exact_[selected()].value) / 2;
        const double low = -2 * std::abs(static_cast<double>(exact_[0].value));
        const double finest = 2 * Limits<T>::min();
        std::vector<Request> all;
        for (const char jobz : {'N', 'V'}) {
            for (const bool twin : {false, true}) {
                all.push_back({.jobz = jobz, .twin = twin});
                if (problem_.type != 0 && !twin) continue;
                for (const char range : {'A', 'I', 'V'}) {
                    for (const double abstol : {0.0, finest})
                        all.push_back({jobz, range, 1, selected(), low, high, twin, abstol});
                }
            }
        }
        // For all vectors, the host's QR iteration and inverse iteration take n^3 operations in level 1.
        std::erase_if(all, [&](const Request& r) {
            return n_ > 1000 && r.jobz == 'V' && r.twin && (r.range == 0 || r.range == 'A');
        });
        return all;
    }

    void expect_as_accurate_as_the_host(bool large_last, Part triangle, const Request& request, const Place& place,
                                        const Rivals<T>& rivals = {}) const {
        std::ostringstream trace;
        trace << (large_last ? "large last, " : "large first, ") << static_cast<char>(triangle) << ", jobz "
              << request.jobz << ", range " << (request.range != 0 ? request.range : '-') << ", twin " << request.twin
              << ", abstol " << request.abstol << ", " << place.name;
        SCOPED_TRACE(trace.str());
        const GradedProblem<T>& given = large_last ? reversed_ : problem_;
        const Pencil<T> pencil{given.type, triangle, given.a, given.type != 0 ? &given.b : nullptr};
        const Eigenpairs<T> result = rivals.ours(pencil, request, place);
        ASSERT_EQ(result.info, 0);
        const Errors ours = errors(result, request, large_last);
        const Errors hosts = errors(rivals.hosts(pencil, request, host_path), request, large_last);
        EXPECT_LE(ours.values, allowed_factor * hosts.values);
        if (request.jobz == 'N') return;
        EXPECT_LE(ours.vectors, allowed_factor * hosts.vectors);
    }

private:
    struct Errors {
        double values = 0;
        double vectors = 0;
    };

    // The lowest pairs, which a range takes.
    Index selected() const { return std::min<Index>(n_ / 2, 40); }

    Errors errors(const Eigenpairs<T>& result, const Request& request, bool large_last) const {
        const Index count = request.range == 'I' || request.range == 'V' ? selected() : n_;
        if (result.info != 0 || std::ssize(result.values) != count) return {1, 1};
        Errors worst;
        for (const Index j : judged_) {
            if (j >= count) break;
            worst.values = std::max(worst.values, clamped<T>(std::abs(result.values[j] / exact_[j].value - 1)));
            if (request.jobz == 'N') continue;
            const auto entry = [&](Index i) { return result.z(large_last ? n_ - 1 - i : i, j); };
            worst.vectors = std::max(worst.vectors, clamped<T>(distance<T>(exact_[j].vector, entry)));
        }
        return worst;
    }

    SolvedProblem<T> problem_;
    GradedProblem<T> reversed_;
    Index n_;
    std::vector<Index> judged_;
    std::vector<ExactPair<T>> exact_;
};

// Where the reduction starts at the small end, the host is seldom accurate, so a sample has fewer such cases.
TYPED_TEST(GradedEigenpairs, AreNearlyAsAccurateAsThoseOfTheHostsSameRoutine) {
    constexpr std::array device_places{pageable, pageable_rows, on_device};
    const Index n = requested_order.value_or(exhaustive ? 130 : 72);
    const Random random(precision_index<TypeParam>);
    Index draws = 0;
    const auto draw = [&](const auto& list) { return list.at(random.bits(draws++) % list.size()); };
    for (const std::string_view family : graded_families()) {
        SCOPED_TRACE(family);
        const Trial<TypeParam> trial(family, n, 1 + precision_index<TypeParam>);
        const std::vector<Request> requests = trial.requests();
        for (const Part triangle : triangles) {
            for (const bool large_last : {false, true}) {
                const bool suits = large_last == (triangle == Part::upper);
                const Index sample = requested_order ? Index{suits} : suits ? 4 : 1;
                for (Index k = 0; k < (exhaustive ? std::ssize(requests) : sample); ++k) {
                    const Request request = exhaustive ? requests[k] : draw(requests);
                    trial.expect_as_accurate_as_the_host(large_last, triangle, request, draw(device_places));
                }
            }
        }
    }
}

// The host's packed routines have no blocks, within which the entries could fall. The real and the complex types share
// out the families, and the large entries come where the reduction starts.
TYPED_TEST(GradedEigenpairs, KeepUpWithTheHostsStepsAndWithItsPackedRoutines) {
    using T = TypeParam;
    const Setting size("TANDEM_MIN_SIZE", 1);
    const std::vector<std::string_view> families = graded_families();
    for (std::size_t i = is_complex<T> ? 1 : 0; i < families.size(); i += 2) {
        SCOPED_TRACE(families[i]);
        const Trial<T> trial(families[i], 72, 1 + precision_index<T>);
        const Part triangle = triangles.at((i / 2 + precision_index<T>) % 2);
        const auto compare = [&](const Request& request, const Place& place, const Rivals<T>& rivals) {
            trial.expect_as_accurate_as_the_host(triangle == Part::upper, triangle, request, place, rivals);
        };
        for (const char jobz : {'N', 'V'}) compare({jobz}, pageable, {eigenpairs_in_steps<T>});
        const Rivals<T> in_packed_storage{packed_eigenpairs<T>, lapack_packed_eigenpairs<T>};
        compare({.range = 'A', .twin = true}, routed, in_packed_storage);
        compare({.jobz = 'N', .twin = true}, host_path, in_packed_storage);
    }
}

TYPED_TEST(GradedEigenpairs, OfAPackedMatrixAreLeftToTheHostOnlyAtAHighStep) {
    using T = TypeParam;
    const Setting size("TANDEM_MIN_SIZE", 1);
    for (const auto& [scale, on_host] : {std::pair(30.0F, false), {1000.0F, true}}) {
        Dense<T> a = definite<T>(40);
        for_each_element(a, [s = scale](T& entry, Index i, Index j) { entry *= (i < 20 ? s : 1) * (j < 20 ? s : 1); });
        const Pencil<T> pencil{0, Part::lower, a};
        EXPECT_TRUE(diagonalizes(packed_eigenpairs(pencil, {}, routed), pencil));
        EXPECT_EQ(tandem_last_path() == std::string("host"), on_host) << scale;
    }
}

// Here only the host's own methods reach the host's accuracy.
TYPED_TEST(GradedEigenpairs, OfAMatrixWithAZeroDiagonalAreLeftToTheHost) {
    using T = TypeParam;
    const Setting size("TANDEM_MIN_SIZE", 1);
    Dense<T> a = generate_graded<T>("ones_with_a_step", 72).a;
    const auto path = [](const Dense<T>& matrix, const Request& request) -> std::string {
        EXPECT_EQ(eigenpairs<T>({0, Part::lower, matrix}, request, routed).info, 0);
        return tandem_last_path();
    };
    EXPECT_NE(path(a, {.twin = true}), "host");
    for (Index i = 0; i < a.rows(); ++i) a(i, i) = 0;
    for (const Dense<T>& matrix : {a, reversed(a)}) {
        EXPECT_EQ(path(matrix, {.twin = true}), "host");
        EXPECT_EQ(path(matrix, {.range = 'A', .twin = true}), "host");
        EXPECT_NE(path(matrix, {.jobz = 'N', .twin = true}), "host");
        EXPECT_NE(path(matrix, {}), "host");
    }
}

// Inputs on which users have met wrong answers.
using SmallEigenvalues = Suite;

constexpr Index order = 600;

template <Scalar T>
Real<T> least_value(const GradedProblem<T>& problem, Part triangle, Request request) {
    request.il = 1;
    request.iu = 3;
    const Pencil<T> pencil{problem.type, triangle, problem.a, problem.type != 0 ? &problem.b : nullptr};
    const Eigenpairs<T> result = eigenpairs(pencil, request, pageable);
    EXPECT_EQ(result.info, 0);
    return result.values.at(0);
}

// They are positive.
template <Scalar T>
void expect_least_values(const GradedProblem<T>& problem, const std::vector<Real<T>>& found, long double error) {
    const auto [low, high] = std::ranges::minmax(found);
    EXPECT_TRUE(lies_above(problem.a, high * (1 - error))) << high;
    EXPECT_FALSE(lies_above(problem.a, low * (1 + error))) << low;
}

template <Scalar T>
GradedProblem<T> rising_covariance() {
    return {0, reversed(generate_graded<T>("smooth", order).a), {}};
}

TEST_F(SmallEigenvalues, OfACovarianceMatrixInTheUpperTriangle) {
    const auto problem = rising_covariance<double>();
    expect_least_values(problem, {least_value(problem, Part::upper, {'N'})}, 1e-9);
    const auto single = rising_covariance<float>();
    expect_least_values(single, {least_value(single, Part::upper, {'N', 'I'})}, 1e-3);
}

TEST_F(SmallEigenvalues, OfACovarianceMatrixWithVectors) {
    const auto problem = generate_graded<double>("smooth", order);
    const GradedProblem<double> pencil{1, problem.a, generate<double>(order, order, {"identity"})};
    expect_least_values(
        problem,
        {least_value(problem, Part::lower, {.range = 'I', .twin = true}),
         least_value(problem, Part::lower, {.twin = true}), least_value(pencil, Part::lower, {'V', 'I'})},
        1e-9);
}

TEST_F(SmallEigenvalues, OfHydrogen) {
    const auto problem = generate_graded<double>("hydrogen", order);
    const Request selection{.range = 'I', .twin = true, .abstol = 2 * Limits<double>::min()};
    for (const Request& request : {selection, Request{.twin = true}})
        EXPECT_NEAR(least_value(problem, Part::lower, request), -0.50003678, 1e-8);
}

// The penalties leave the 1-2-1 matrix of the other rows.
TEST_F(SmallEigenvalues, OfALaplacianWithPenaltiesInItsCorners) {
    auto problem = generate_graded<double>("corner_penalties", order);
    problem.a(order - 1, order - 1) = problem.a(0, 0);
    const double exact = std::pow(2 * std::sin(std::numbers::pi / (2 * (order - 1))), 2);
    EXPECT_NEAR(least_value(problem, Part::upper, {.range = 'I', .twin = true}), exact, 4 * Limits<double>::epsilon());
}

// Up to three values at either end belong to the dependent functions, and B's last digits decide those.
TEST_F(SmallEigenvalues, OfAPencilWhoseLastFunctionsAreNearlyDependent) {
    const auto problem = solve_graded<double>("dependent_basis", 130);
    const Dense<double> a = reversed(problem.a);
    const Dense<double> b = reversed(problem.b);
    for (const char jobz : {'N', 'V'}) {
        const auto values = eigenpairs<double>({1, Part::upper, a, &b}, {.jobz = jobz, .twin = true}, pageable).values;
        for (Index j = 3; j < 20; ++j) EXPECT_LT(std::abs(values.at(j) / problem.pair(j).value - 1), 1e-13) << j;
    }
}

}  // namespace
}  // namespace tandem::suites
