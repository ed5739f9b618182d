#include "support/generate.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <stdexcept>
#include <string_view>

#include "support/parallel.hpp"
#include "support/random.hpp"

namespace tandem::support {
namespace {

using Value = std::complex<double>;
// Fills one column of a matrix, or one row.
using Line = std::function<void(bool is_row, Index position, HostVector<Value> line)>;

constexpr std::array<std::string_view, 19> plain_kinds = {
    "zero",   "ones",        "identity",  "rand",         "rands",     "randn",       "dominant",
    "graded", "graded_rows", "stepped",   "stepped_rows", "two_steps", "vandermonde", "wilkinson",
    "glued",  "low_rank",    "clustered", "half_rank",    "saddle"};
constexpr std::array<std::string_view, 4> families = {"svd", "heev", "poev", "diag"};
constexpr std::array<std::string_view, 5> spreads = {"arith", "geo", "logrand", "cluster0", "cluster1"};

constexpr Index glued_block = 21;
constexpr Index rank_divisor = 10;
constexpr Index cluster_count = 4;
constexpr Index constraint_divisor = 3;

// A recipe with its defaults filled in.
struct Request {
    std::string_view kind;
    Index rows;
    Index cols;
    bool complex;
    bool hermitian;
    double epsilon;
    double cond;
    Random random;

    Index order() const { return std::min(rows, cols); }
};

// From 0 for the first of `count` to 1 for the last.
double fraction(Index i, Index count) {
    return count > 1 ? static_cast<double>(i) / static_cast<double>(count - 1) : 0;
}

template <typename Entry>
Line by_entry(bool hermitian, const Entry& entry) {
    return [=](bool is_row, Index position, HostVector<Value> line) {
        for (Index k = 0; k < line.size; ++k) {
            const Index i = is_row ? position : k;
            const Index j = is_row ? k : position;
            const bool mirror = hermitian && i < j;
            const Value value = entry(mirror ? j : i, mirror ? i : j);
            line[k] = mirror ? std::conj(value) : value;
        }
        if (hermitian) line[position].imag(0);
    };
}

// Entries whose real and imaginary parts are each draw(random, i, j).
template <typename Draw>
Line by_draw(const Request& request, const Draw& draw) {
    return by_entry(request.hermitian,
                    [=, real = request.random, imaginary = request.random.fork(0), complex = request.complex](
                        Index i, Index j) { return Value(draw(real, i, j), complex ? draw(imaginary, i, j) : 0); });
}

std::vector<Index> permutation(Index count, Random random) {
    std::vector<Index> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (Index i = count - 1; i > 0; --i) std::swap(order[i], order[random.bits(i) % (i + 1)]);
    return order;
}

// The i-th of the values from 1 down to 1 / cond, spread as in LAPACK's latms.
double spread_value(const Request& request, std::string_view spread, Index i) {
    const double least = 1 / request.cond;
    const double x = fraction(i, request.order());
    if (spread == "arith") return 1 - x + x * least;
    if (spread == "geo") return std::pow(least, x);
    if (spread == "logrand") return std::pow(least, request.random.fork(1).uniform(i));
    if (spread == "cluster0") return i == 0 ? 1 : least;
    if (spread == "cluster1") return x == 1 ? least : 1;
    if (spread == "low_rank") return i < ceil_div(request.order(), rank_divisor) ? 1 - x : 0;
    if (spread == "half_rank") return i < ceil_div(request.order(), 2) ? 1 - x : 0;
    return static_cast<double>(1 + i % cluster_count) * (1 + x * least);
}

// With C the orthogonal DCT-II matrix, C^T diag(d) C is Toeplitz plus Hankel: its entry (p, q) is
// t[|p - q|] + t[p + q + 1]. That gives a dense matrix with a chosen spectrum without an O(n^3) product.
std::vector<double> cosine_sums(const std::vector<double>& d) {
    const Index n = std::ssize(d);
    std::vector<double> cosine(2 * n);
    for (Index k = 0; k < 2 * n; ++k)
        cosine[k] = static_cast<double>(std::cos(std::numbers::pi_v<long double> * k / n));
    std::vector<double> t(2 * n);
    parallel_for(2 * n, n, [&](Range range) {
        for (Index s = range.begin; s < range.end; ++s) {
            long double sum = d[0] / 2;
            for (Index k = 1, angle = s; k < n; ++k, angle += angle + s < 2 * n ? s : s - 2 * n) {
                sum += d[k] * cosine[angle];
            }
            t[s] = static_cast<double>(sum / n);
        }
    });
    return t;
}

// A random isometry from `order` dimensions into `count`, with one entry in each row.
struct Embedding {
    std::vector<Index> source;
    std::vector<Value> weight;
};

Embedding embedding(Index count, Index order, bool complex, Random random) {
    Embedding result{permutation(count, random.fork(0)), std::vector<Value>(count)};
    std::vector<double> squares(order);
    for (Index i = 0; i < count; ++i) {
        const Value phase = complex ? std::polar(1.0, std::numbers::pi * random.centred(i, 0)) : random.sign(i, 0);
        result.source[i] %= order;
        result.weight[i] = phase * (1 + random.uniform(i, 1));
        squares[result.source[i]] += std::norm(result.weight[i]);
    }
    for (Index i = 0; i < count; ++i) result.weight[i] /= std::sqrt(squares[result.source[i]]);
    return result;
}

Line with_spectrum(const Request& request, std::string_view family, std::string_view spread) {
    const Index order = request.order();
    std::vector<double> d(order);
    if (family == "diag") {
        for (Index i = 0; i < order; ++i) d[i] = spread_value(request, spread, i);
        return by_entry(false, [d](Index i, Index j) { return i == j ? d[i] : 0; });
    }
    const std::vector<Index> shuffled = permutation(order, request.random.fork(2));
    for (Index i = 0; i < order; ++i) {
        d[shuffled[i]] = spread_value(request, spread, i) * (family == "poev" ? 1 : request.random.fork(3).sign(i));
    }
    Embedding left = embedding(request.rows, order, request.complex, request.random.fork(4));
    Embedding right =
        request.hermitian ? left : embedding(request.cols, order, request.complex, request.random.fork(5));
    return by_entry(request.hermitian,
                    [t = cosine_sums(d), left = std::move(left), right = std::move(right)](Index i, Index j) {
                        const Index p = left.source[i];
                        const Index q = right.source[j];
                        return left.weight[i] * std::conj(right.weight[j]) * (t[std::abs(p - q)] + t[p + q + 1]);
                    });
}

// Wilkinson's W+ matrices of order `block` along the diagonal, joined by `glue`.
Line wilkinson(Index block, double glue) {
    return by_entry(false, [=](Index i, Index j) {
        if (i == j) return std::abs(static_cast<double>(2 * (i % block) + 1 - block)) / 2;
        if (std::abs(i - j) > 1) return 0.0;
        return std::max(i, j) % block == 0 ? glue : 1;
    });
}

// Columns or rows scaled from 1 down to 1 / cond; a Hermitian matrix shares that between both.
Line graded(const Request& request) {
    const bool by_rows = request.kind.ends_with("_rows");
    std::vector<double> scale(by_rows ? request.rows : request.cols);
    const double least = 1 / (request.hermitian ? std::sqrt(request.cond) : request.cond);
    for (Index k = 0; k < std::ssize(scale); ++k) {
        const double along = fraction(k, std::ssize(scale));
        scale[k] = std::pow(least, request.kind.starts_with("stepped") ? std::round(along) : along);
    }
    return by_draw(request, [scale, by_rows, both = request.hermitian](Random random, Index i, Index j) {
        return random.centred(i, j) * (both || !by_rows ? scale[j] : 1) * (both || by_rows ? scale[i] : 1);
    });
}

Line two_steps(const Request& request) {
    return by_draw(request, [order = request.order(), least = 1 / request.cond](Random random, Index i, Index j) {
        return random.centred(i, j) * (2 * i < order ? 1 : least) * (4 * j < order ? 1 : least);
    });
}

// Box and Muller's transform.
double normal(Random random, Index i, Index j) {
    const double angle = std::numbers::pi * Random(random.bits(i, j)).uniform(0);
    return std::sqrt(-2 * std::log(random.uniform(i, j))) * std::cos(angle);
}

Line lines_of(const Request& request) {
    const std::string_view kind = request.kind;
    if (kind == "zero" || kind == "ones" || kind == "identity") {
        return by_entry(false, [diagonal = kind != "zero", rest = kind == "ones"](Index i, Index j) {
            return (i == j ? diagonal : rest) ? 1.0 : 0.0;
        });
    }
    if (kind == "rand") return by_draw(request, [](Random random, Index i, Index j) { return random.uniform(i, j); });
    if (kind == "rands" || kind == "dominant") {
        const double shift = kind == "dominant" ? static_cast<double>(std::max(request.rows, request.cols) + 1) : 0;
        return by_draw(
            request, [=](Random random, Index i, Index j) { return random.centred(i, j) + (i == j ? 2 * shift : 0); });
    }
    if (kind == "saddle") {
        return by_draw(
            request, [free = request.order() - request.order() / constraint_divisor](Random random, Index i, Index j) {
                return std::min(i, j) < free ? random.centred(i, j) : 0;
            });
    }
    if (kind == "randn") return by_draw(request, normal);
    if (kind.starts_with("graded") || kind.starts_with("stepped")) return graded(request);
    if (kind == "two_steps") return two_steps(request);
    if (kind == "vandermonde") {
        return by_entry(request.hermitian,
                        [m = request.rows](Index i, Index j) { return std::pow(fraction(i, m), j); });
    }
    if (kind == "wilkinson") return wilkinson(std::max(request.rows, request.cols), 0);
    if (kind == "glued") return wilkinson(glued_block, std::sqrt(request.epsilon));
    if (kind == "low_rank" || kind == "half_rank" || kind == "clustered") return with_spectrum(request, "svd", kind);
    const std::size_t separator = kind.find('_');
    return with_spectrum(request, kind.substr(0, separator), kind.substr(separator + 1));
}

}  // namespace

std::vector<std::string> matrix_kinds() {
    std::vector<std::string> kinds(plain_kinds.begin(), plain_kinds.end());
    for (const std::string_view family : families) {
        for (const std::string_view spread : spreads) kinds.push_back(std::string(family).append("_").append(spread));
    }
    return kinds;
}

template <Scalar T>
void generate(Dense<T>& a, const Recipe& recipe) {
    static const std::vector<std::string> kinds = matrix_kinds();
    if (std::find(kinds.begin(), kinds.end(), recipe.kind) == kinds.end()) {
        throw std::invalid_argument("there is no kind of matrix named " + recipe.kind);
    }
    const bool hermitian = recipe.hermitian || recipe.kind.starts_with("heev_") || recipe.kind.starts_with("poev_");
    if (hermitian && a.rows() != a.cols()) {
        throw std::invalid_argument("a Hermitian matrix of kind " + recipe.kind + " must be square");
    }
    const HostMatrix<T> stored = a.stored();
    if (stored.empty()) return;

    const double epsilon = std::numeric_limits<Real<T>>::epsilon();
    const double cond = recipe.cond > 0 ? recipe.cond : 1 / std::sqrt(epsilon);
    const Line make_line =
        lines_of({recipe.kind, a.rows(), a.cols(), is_complex<T>, hermitian, epsilon, cond, Random(recipe.seed)});
    parallel_for(stored.cols, stored.rows, [&](Range range) {
        std::vector<Value> line(stored.rows);
        for (Index j = range.begin; j < range.end; ++j) {
            make_line(a.row_major(), j, {line.data(), stored.rows});
            for (Index i = 0; i < stored.rows; ++i) {
                if constexpr (is_complex<T>) {
                    stored(i, j) = static_cast<T>(line[i]);
                } else {
                    stored(i, j) = static_cast<T>(line[i].real());
                }
            }
        }
    });
}

#define INSTANTIATE(T) template void generate(Dense<T>&, const Recipe&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
