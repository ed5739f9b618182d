#include "support/graded.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "support/extended.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace tandem::support {
namespace {

constexpr Index largest_jacobi_order = 130;

template <Scalar T>
Dense<T> hermitian(Index n, Index cost, auto entry) {
    Dense<T> a(n, n);
    parallel_for(n, n * cost, [&](Range cols) {
        for (Index j = cols.begin; j < cols.end; ++j) {
            for (Index i = j; i < n; ++i) {
                a(i, j) = i == j ? static_cast<Real<T>>(std::real(entry(i, j))) : static_cast<T>(entry(i, j));
                a(j, i) = conjugate(a(i, j));
            }
        }
    });
    return a;
}

// The parts from which the families are made.
template <Scalar T>
struct Maker {
    using Sample = std::conditional_t<is_complex<T>, std::complex<double>, double>;
    static constexpr bool is_single = sizeof(Real<T>) == sizeof(float);
    static constexpr double largest_scale = is_single ? 1e4 : 1e10;  // whose square is well beyond 1 / eps

    Sample sample(Index i, Index j) const {
        if constexpr (is_complex<T>) return {random.centred(i, j), random.fork(0).centred(i, j)};
        return random.centred(i, j);
    }

    // The inner products of n unit vectors with 4 n random entries, in a metric that rises from 1 to `heaviest`. Each
    // of the first `dependent` vectors nearly equals a later one.
    Dense<T> gram(double heaviest = 1, Index dependent = 0) const {
        const Index length = 4 * n;
        std::vector<Sample> x(length * n);
        for (Index i = n - 1; i >= 0; --i) {
            double square = 0;
            for (Index k = 0; k < length; ++k) {
                Sample& entry = x[k + i * length] = sample(k, i);
                if (i < dependent) entry = sample(k, n - 1 - 3 * i) + entry * (is_single ? 1e-2 : 1e-5);
                square += std::norm(entry);
            }
            for (Index k = 0; k < length; ++k)
                x[k + i * length] *= std::sqrt(std::lerp(1, heaviest, along(k) / 4) / square);
        }
        return hermitian<T>(n, length, [&](Index i, Index j) {
            Sample sum = 0;
            for (Index k = 0; k < length; ++k) sum += conjugate(x[k + i * length]) * x[k + j * length];
            return sum;
        });
    }

    Dense<T> indefinite() const {
        return hermitian<T>(n, 1, [&](Index i, Index j) { return sample(i + 4 * n, j); });
    }

    Dense<T> tridiagonal(auto diagonal, auto beside) const {
        return hermitian<T>(n, 1, [&](Index i, Index j) {
            return i == j ? diagonal(j) : i == j + 1 ? beside(j) : 0.0;
        });
    }

    // D C D, where D(i) is the largest scale to the power height(along(i)).
    Dense<T> scaled(const Dense<T>& c, auto height) const {
        std::vector<double> d(n);
        for (Index i = 0; i < n; ++i) d[i] = std::pow(largest_scale, height(along(i)));
        return hermitian<T>(n, 1, [&](Index i, Index j) { return Sample(c(i, j)) * (d[i] * d[j]); });
    }

    // From 0 in the first row to 1 in the last.
    double along(Index i) const { return static_cast<double>(i) / static_cast<double>(std::max<Index>(n - 1, 1)); }

    // The radial equation on a logarithmic grid.
    Dense<T> hydrogen() const {
        const double first = std::log(is_single ? 1e-4 : 1e-8);
        const double h = (std::log(60.0) - first) * along(1);
        const auto r = [&](Index i) { return std::exp(first + h * static_cast<double>(i)); };
        return tridiagonal([&](Index i) { return (1 / (h * h) + 0.125) / (r(i) * r(i)) - 1 / r(i); },
                           [&](Index i) { return -1 / (2 * h * h * r(i) * r(i + 1)); });
    }

    // The 1-2-1 matrix. The penalties differ, so that the vectors of their own eigenvalues are determined.
    Dense<T> penalized(double penalty, std::initializer_list<Index> rows) const {
        return tridiagonal([&](Index i) { return std::ranges::count(rows, i) > 0 ? penalty * (1 + along(i)) : 2; },
                           [](Index) { return -1.0; });
    }

    Dense<T> first_row_penalized() const {
        Dense<T> a = gram();
        a(0, 0) += static_cast<Real<T>>(largest_scale * largest_scale);
        return a;
    }

    // Every third principal block of these ones is singular, though not the one of the large rows.
    Dense<T> ones_with_a_step() const {
        const auto one = [](Index) { return 1.0; };
        return scaled(tridiagonal(one, one), [last = along(n / 6 * 3)](double x) { return x <= last ? 1.0 : 0.0; });
    }

    Dense<T> random_tridiagonal() const {
        return tridiagonal([&](Index i) { return random.centred(i); }, [&](Index i) { return random.centred(i, 1); });
    }

    Index n;
    Random random;
};

double falling(double x) { return 1 - x; }
double rising(double x) { return x - 1; }
double step(double x) { return x < 0.55 ? 1 : 0; }
double stairs(double x) { return std::floor(4.99 * (1 - x)) / 4; }
double valley(double x) { return std::abs(1 - 2 * x); }

template <Scalar T>
struct Family {
    std::string_view name;
    GradedProblem<T> (*make)(const Maker<T>&);
};

template <Scalar T>
GradedProblem<T> standard(Dense<T> a) {
    return {0, std::move(a), {}};
}

template <Scalar T>
GradedProblem<T> pencil(int type, Dense<T> a, Dense<T> b) {
    return {type, std::move(a), std::move(b)};
}

template <Scalar T, typename In = const Maker<T>&>
constexpr Family<T> families[] = {
    {"smooth", [](In m) { return standard(m.scaled(m.gram(), falling)); }},
    {"smooth_indefinite", [](In m) { return standard(m.scaled(m.indefinite(), falling)); }},
    {"steep", [](In m) { return standard(m.scaled(m.gram(), [](double x) { return 1.5 - 3 * x; })); }},
    {"step", [](In m) { return standard(m.scaled(m.indefinite(), step)); }},
    {"stairs", [](In m) { return standard(m.scaled(m.gram(), stairs)); }},
    {"valley", [](In m) { return standard(m.scaled(m.gram(), valley)); }},
    {"penalty", [](In m) { return standard(m.first_row_penalized()); }},
    {"hydrogen", [](In m) { return standard(m.hydrogen()); }},
    {"corner_penalties",
     [](In m) {
         return standard(m.penalized(1e30, {0, m.n - 1}));
     }},
    {"inner_penalty", [](In m) { return standard(m.penalized(100 * m.largest_scale, {m.n / 3})); }},
    {"smooth_tridiagonal", [](In m) { return standard(m.scaled(m.random_tridiagonal(), falling)); }},
    {"tridiagonal_stairs", [](In m) { return standard(m.scaled(m.penalized(0, {}), stairs)); }},
    {"ones_with_a_step", [](In m) { return standard(m.ones_with_a_step()); }},
    {"dependent_basis", [](In m) { return pencil(1, m.indefinite(), m.gram(1, 3)); }},
    {"projection_on_dependent_basis", [](In m) { return pencil(1, m.gram(9, 3), m.gram(1, 3)); }},
    {"graded_b", [](In m) { return pencil(1, m.indefinite(), m.scaled(m.gram(), rising)); }},
    {"graded_a_times_b", [](In m) { return pencil(2, m.indefinite(), m.scaled(m.gram(), falling)); }},
    {"b_times_graded_a", [](In m) { return pencil(3, m.scaled(m.indefinite(), falling), m.gram()); }},
};

template <Scalar T>
Dense<T> kronecker(const Dense<T>& outer, const Dense<T>& inner) {
    const Index m = inner.rows();
    return hermitian<T>(outer.rows() * m, 1,
                        [&](Index i, Index j) { return outer(i / m, j / m) * inner(i % m, j % m); });
}

template <Scalar T>
bool is_tridiagonal(const GradedProblem<T>& problem) {
    return problem.type == 0 && problem.a(2, 0) == T{0};
}

template <Scalar T>
SolvedProblem<T> solve_tridiagonal(GradedProblem<T> problem) {
    std::vector<long double> d;
    std::vector<long double> e;
    for (Index i = 0; i < problem.a.rows(); ++i) {
        d.push_back(std::real(problem.a(i, i)));
        if (i > 0) e.push_back(std::real(problem.a(i, i - 1)));
    }
    return {std::move(problem), [d, e](Index place) { return extended::tridiagonal_pair<T>(d, e, place); }};
}

// Rounding the product moves each entry by less than any solver's own errors do.
template <Scalar T>
SolvedProblem<T> solve_product(const GradedProblem<T>& outer, const GradedProblem<T>& inner) {
    const auto left = extended::eigenpairs(outer);
    const auto right = extended::eigenpairs(inner);
    const Index m = inner.a.rows();
    std::vector<std::pair<long double, Index>> values(left.size() * right.size());
    for (Index k = 0; k < std::ssize(values); ++k) values[k] = {left[k / m].value * right[k % m].value, k};
    std::ranges::sort(values);
    const auto pair = [=](Index place) {
        const auto [value, k] = values[place];
        ExactPair<T> product{value, {}};
        for (const Extended<T> x : left[k / m].vector) {
            for (const Extended<T> y : right[k % m].vector) product.vector.push_back(x * y);
        }
        return product;
    };
    return {{outer.type, kronecker(outer.a, inner.a), kronecker(outer.b, inner.b)}, pair};
}

}  // namespace

std::vector<std::string_view> graded_families() {
    std::vector<std::string_view> names;
    for (const Family<double>& family : families<double>) names.push_back(family.name);
    return names;
}

template <Scalar T>
GradedProblem<T> generate_graded(std::string_view family, Index n, std::uint64_t seed) {
    const Family<T>* found = std::ranges::find(families<T>, family, &Family<T>::name);
    if (found == std::end(families<T>)) throw std::invalid_argument("no graded family is named " + std::string(family));
    return found->make({n, Random(seed)});
}

template <Scalar T>
SolvedProblem<T> solve_graded(std::string_view family, Index n, std::uint64_t seed) {
    const Maker<T> inner{ceil_div(n, largest_jacobi_order), Random(seed + 1)};
    const GradedProblem<T> outer = generate_graded<T>(family, ceil_div(n, inner.n), seed);
    if (is_tridiagonal(outer)) return solve_tridiagonal(generate_graded<T>(family, n, seed));
    return solve_product<T>(outer, {outer.type, inner.gram(), Maker<T>{inner.n, Random(seed + 2)}.gram()});
}

template <Scalar T>
Dense<T> reversed(const Dense<T>& a) {
    const Index last = a.rows() - 1;
    return hermitian<T>(a.rows(), 1, [&](Index i, Index j) { return a(last - i, last - j); });
}

template <Scalar T>
bool lies_above(const Dense<T>& a, long double bound) {
    extended::Square<T> shifted(a);
    for (Index i = 0; i < a.rows(); ++i) shifted(i, i) -= bound;
    return extended::factor(shifted);
}

#define INSTANTIATE(T)                                                                 \
    template GradedProblem<T> generate_graded(std::string_view, Index, std::uint64_t); \
    template SolvedProblem<T> solve_graded(std::string_view, Index, std::uint64_t);    \
    template Dense<T> reversed(const Dense<T>&);                                       \
    template bool lies_above(const Dense<T>&, long double);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
