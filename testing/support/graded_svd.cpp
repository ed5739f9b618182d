// A family is named PROFILE_SIDE, and is a random matrix whose rows, columns or both are scaled by that profile. The
// families that are named after a pattern of zeros are scaled smoothly on both sides. Those that end in "apart" have
// one profile in their rows and another in their columns.
#include "support/graded_svd.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "support/extended.hpp"
#include "support/generate.hpp"
#include "support/random.hpp"

namespace tandem::support {
namespace {

constexpr Index largest_jacobi_order = 200;

// The power of the range by which row or column i is scaled, of which n decide the singular values.
struct Profile {
    const char* name;
    double (*height)(Index i, Index n);
};

double along(Index i, Index n) { return std::min(static_cast<double>(i) / static_cast<double>(n - 1), 1.0); }
double flat(Index /*i*/, Index /*n*/) { return 0; }
double smooth(Index i, Index n) { return 1 - along(i, n); }
double step(Index i, Index n) { return along(i, n) < 0.55 ? 1 : 0; }
double early_step(Index i, Index n) { return along(i, n) < 0.25 ? 1 : 0; }

constexpr std::array<Profile, 6> profiles{{
    {"smooth", smooth},
    {"step", step},
    {"stairs", [](Index i, Index n) { return std::floor(4.99 * smooth(i, n)) / 4; }},
    {"one_large", [](Index i, Index) { return i == 0 ? 1.0 : 0.0; }},
    {"few_large", [](Index i, Index) { return i < 5 ? 1.0 : 0.0; }},
    {"few_small", [](Index i, Index n) { return i < n - 3 ? 1.0 : 0.0; }},
}};

struct Family {
    std::string name;
    decltype(Profile::height) rows;
    decltype(Profile::height) cols;
    Index below = std::numeric_limits<Index>::max();  // the diagonals that are not zero
    Index above = below;
};

std::vector<Family> families() {
    std::vector<Family> all;
    for (const auto& [name, height] : profiles) {
        all.push_back({std::string(name) + "_rows", height, flat});
        all.push_back({std::string(name) + "_columns", flat, height});
        all.push_back({std::string(name) + "_both", height, height});
    }
    all.push_back({"bidiagonal", smooth, smooth, 0, 1});
    all.push_back({"tridiagonal", smooth, smooth, 1, 1});
    all.push_back({"triangular", smooth, smooth, 0, std::numeric_limits<Index>::max()});
    all.push_back({"early_and_late_step_apart", early_step, step});
    all.push_back({"late_and_early_step_apart", step, early_step});
    all.push_back({"slope_and_step_apart", smooth, step});
    return all;
}

template <Scalar T>
using Column = std::vector<Extended<T>>;

// x^H y, from row `first` on.
template <Scalar T>
Extended<T> inner(const Column<T>& x, const Column<T>& y, Index first = 0) {
    Extended<T> sum = 0;
    for (Index i = first; i < std::ssize(x); ++i) sum += extended::conj<T>(x[i]) * y[i];
    return sum;
}

// The columns of R^H, from Householder's QR with complete pivoting, whose errors are small in each row and in each
// column (Powell and Reid, 1969).
template <Scalar T>
std::vector<Column<T>> pivoted_triangle(std::vector<Column<T>> a) {
    const Index n = std::ssize(a);
    for (Index k = 0; k < n; ++k) {
        const auto square = [k](const Column<T>& x) { return std::real(inner<T>(x, x, k)); };
        std::iter_swap(a.begin() + k, std::ranges::max_element(a.begin() + k, a.end(), {}, square));
        const auto size = [](Extended<T> x) { return std::norm(x); };
        const Index row = std::ranges::max_element(a[k].begin() + k, a[k].end(), {}, size) - a[k].begin();
        if (a[k][row] == Extended<T>(0)) break;
        for (Index j = k; j < n; ++j) std::swap(a[j][k], a[j][row]);

        Column<T> v = a[k];
        v[k] += v[k] * (std::sqrt(square(v)) / std::abs(v[k]));
        const long double half_square = square(v) / 2;
        for (Index j = k; j < n; ++j) {
            const Extended<T> weight = inner<T>(v, a[j], k) / half_square;
            for (Index i = k; i < std::ssize(v); ++i) a[j][i] -= weight * v[i];
        }
    }
    std::vector<Column<T>> adjoint(n, Column<T>(n));
    for (Index j = 0; j < n; ++j) {
        for (Index i = 0; i <= j; ++i) adjoint[i][j] = extended::conj<T>(a[j][i]);
    }
    return adjoint;
}

// One step of the one-sided Jacobi method. Returns whether the columns were not yet orthogonal.
template <Scalar T>
bool orthogonalize(Column<T>& x, Column<T>& y) {
    const long double xx = std::real(inner<T>(x, x));
    const long double yy = std::real(inner<T>(y, y));
    const Extended<T> xy = inner<T>(x, y);
    const long double size = std::abs(xy);
    const long double tolerance = std::numeric_limits<long double>::epsilon() * static_cast<long double>(x.size());
    if (size <= tolerance * std::sqrt(xx * yy)) return false;
    const long double half_gap = (yy - xx) / 2;
    const long double tangent = size / (half_gap + std::copysign(std::hypot(half_gap, size), half_gap));
    const long double cosine = 1 / std::hypot(1.0L, tangent);
    const Extended<T> sine = xy * (tangent * cosine / size);
    for (std::size_t i = 0; i < x.size(); ++i)
        y[i] = sine * std::exchange(x[i], cosine * x[i] - extended::conj<T>(sine) * y[i]) + cosine * y[i];
    return true;
}

std::vector<Index> positions(Index count, Order order, Random random) {
    std::vector<Index> result(count);
    std::iota(result.begin(), result.end(), 0);
    if (order == Order::rising) std::ranges::reverse(result);
    if (order == Order::shuffled) std::ranges::sort(result, {}, [&](Index i) { return random.bits(i); });
    return result;
}

}  // namespace

std::vector<std::string> graded_matrix_families() {
    std::vector<std::string> names;
    for (const Family& family : families()) names.push_back(family.name);
    return names;
}

// A heavy diagonal keeps a matrix with zeros well conditioned before it is scaled, as a dense random one is anyway.
template <Scalar T>
Dense<T> generate_graded_matrix(const GradedRecipe& recipe, Index m, Index n) {
    const std::vector<Family> all = families();
    const auto found = std::ranges::find(all, recipe.family, &Family::name);
    if (found == all.end()) throw std::invalid_argument("no graded family is named " + recipe.family);
    const Family& family = *found;
    const Random random(recipe.seed);
    const double diagonal = family.below < m ? 1 + std::sqrt(std::min(family.above, n)) : 0;
    Dense<T> a(m, n);
    for (Index j = 0; j < n; ++j) {
        for (Index i = 0; i < m; ++i) {
            const bool stored = i - j <= family.below && j - i <= family.above;
            const double scale = stored ? std::pow(recipe.range, family.rows(i, n) + family.cols(j, n)) : 0;
            a(i, j) = static_cast<Real<T>>(scale * (random.centred(i, j) + (i == j ? diagonal : 0)));
            if constexpr (is_complex<T>) a(i, j).imag(static_cast<Real<T>>(scale * random.fork(0).centred(i, j)));
        }
    }
    return a;
}

// Drmac and Veselic, "New fast and accurate Jacobi SVD algorithm" (2008).
template <Scalar T>
std::vector<long double> exact_singular_values(const Dense<T>& a) {
    std::vector<Column<T>> columns(a.cols(), Column<T>(a.rows()));
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = 0; i < a.rows(); ++i) columns[j][i] = a(i, j);
    }
    columns = pivoted_triangle<T>(std::move(columns));
    for (bool rotated = true; std::exchange(rotated, false);) {
        for (Index p = 0; p < a.cols(); ++p) {
            for (Index q = p + 1; q < a.cols(); ++q) rotated |= orthogonalize<T>(columns[p], columns[q]);
        }
    }
    std::vector<long double> values(columns.size());
    std::ranges::transform(columns, values.begin(), [](const auto& x) { return std::sqrt(std::real(inner<T>(x, x))); });
    std::ranges::sort(values, std::greater());
    return values;
}

// Rounding the product moves each entry by less than any solver's own errors do.
template <Scalar T>
GradedMatrix<T> solve_graded_matrix(const GradedRecipe& recipe, Index m, Index n) {
    const Index order = ceil_div(n, largest_jacobi_order);
    const Dense<T> outer = generate_graded_matrix<T>(recipe, ceil_div(m, order), ceil_div(n, order));
    if (order == 1) return {outer, exact_singular_values(outer)};

    const Dense<T> block = generate<T>(order, order, {.seed = recipe.seed + 1});
    GradedMatrix<T> product{Dense<T>(outer.rows() * order, outer.cols() * order), {}};
    for (Index j = 0; j < product.a.cols(); ++j) {
        for (Index i = 0; i < product.a.rows(); ++i)
            product.a(i, j) = outer(i / order, j / order) * block(i % order, j % order);
    }
    const std::vector<long double> block_values = exact_singular_values(block);
    for (const long double x : exact_singular_values(outer)) {
        for (const long double y : block_values) product.values.push_back(x * y);
    }
    std::ranges::sort(product.values, std::greater());
    return product;
}

template <Scalar T>
Dense<T> reordered(const Dense<T>& a, Order rows, Order cols) {
    const std::vector<Index> row = positions(a.rows(), rows, Random(1));
    const std::vector<Index> col = positions(a.cols(), cols, Random(2));
    Dense<T> result(a.rows(), a.cols());
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = 0; i < a.rows(); ++i) result(i, j) = a(row[i], col[j]);
    }
    return result;
}

#define INSTANTIATE(T)                                                               \
    template Dense<T> generate_graded_matrix(const GradedRecipe&, Index, Index);     \
    template GradedMatrix<T> solve_graded_matrix(const GradedRecipe&, Index, Index); \
    template std::vector<long double> exact_singular_values(const Dense<T>&);        \
    template Dense<T> reordered(const Dense<T>&, Order, Order);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
