#include "support/tridiagonal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "support/random.hpp"

namespace tandem::support {
namespace {

struct Request {
    Index n;
    Random random;
    double ulp;
    double tiny;
};

// A diagonal entry and the one below it.
struct Row {
    double d;
    double e;
};
using Rows = std::vector<Row>;

Rows by_row(const Request& request, auto row) {
    Rows rows;
    for (Index i = 0; i < request.n; ++i) rows.push_back(row(i, static_cast<double>(i)));
    return rows;
}

// Nearly the distribution that the reduction of a dense random matrix gives (Trotter, 1984).
Rows reduced(const Request& r, double scale) {
    return by_row(r, [&](Index i, double) {
        const double length = std::sqrt(static_cast<double>(r.n - 1 - i)) + 1.2 * r.random.centred(i, 1);
        return Row{2.4 * r.random.centred(i) * scale, length * scale};
    });
}

// Random entries, with row i multiplied by size(i).
Rows weighted(const Request& r, auto size) {
    return by_row(r, [&](Index i, double) {
        const double beside = std::sqrt(size(i)) * std::sqrt(size(i + 1));
        return Row{r.random.centred(i) * size(i), r.random.centred(i, 1) * beside};
    });
}

Rows graded(const Request& r, double top, double bottom) {
    const double step = (std::log(bottom) - std::log(top)) / static_cast<double>(r.n);
    return weighted(r, [&](Index i) { return top * std::exp(step * static_cast<double>(i)); });
}

Rows wilkinson(const Request& r, Index block, double glue) {
    return by_row(r, [&](Index i, double) {
        return Row{std::abs(static_cast<double>(2 * (i % block) + 1 - block)) / 2, (i + 1) % block == 0 ? glue : 1};
    });
}

// Blocks of many lengths, whose norms lie far apart.
Rows split(const Request& r) {
    double size = 1;
    return by_row(r, [&](Index i, double) {
        Row row{r.random.centred(i) * size, r.random.centred(i, 1) * size};
        if (r.random.bits(i, 2) % 11 == 0) {
            row.e = 0;
            size = std::pow(r.tiny, r.random.centred(i, 3) / 2.5);
        }
        return row;
    });
}

// Without reorthogonalisation, the outer eigenvalues of a small matrix come back again and again (Paige, 1971).
Rows lanczos(const Request& r) {
    const Index size = std::clamp<Index>(r.n / 4, 4, 256);
    std::vector<double> previous(size);
    std::vector<double> current(size);
    for (Index k = 0; k < size; ++k) current[k] = 1 + r.random.uniform(k);
    const auto dot = [](const auto& x, const auto& y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    };
    double beta = std::sqrt(dot(current, current));
    return by_row(r, [&](Index, double) {
        std::vector<double> next(size);
        for (Index k = 0; k < size; ++k) {
            current[k] /= beta;
            next[k] = current[k] / static_cast<double>(k + 1) - beta * previous[k];
        }
        const double alpha = dot(next, current);
        for (Index k = 0; k < size; ++k) next[k] -= alpha * current[k];
        beta = std::sqrt(dot(next, next));
        previous = std::exchange(current, next);
        return Row{alpha, beta};
    });
}

// Eigenvalues within `width` of 1, whose vectors reach every row.
Rows cluster(const Request& r, double width) {
    return by_row(r, [&](Index, double) { return Row{1, width / 2}; });
}

struct Family {
    std::string_view name;
    Rows (*make)(const Request&);
};

using In = const Request&;

constexpr Family families[] = {
    {"reduced", [](In r) { return reduced(r, 1); }},
    {"random", [](In r) { return graded(r, 1, 1); }},
    {"wilkinson", [](In r) { return wilkinson(r, r.n, 0); }},
    {"glued", [](In r) { return wilkinson(r, 21, std::sqrt(r.ulp)); }},
    {"barely_glued", [](In r) { return wilkinson(r, 5, 50 * r.ulp); }},
    {"one_two_one", [](In r) { return by_row(r, [](Index, double) {
                                   return Row{2, 1};
                               }); }},
    {"clement",
     [](In r) {
         return by_row(r, [&](Index, double i) { return Row{0, std::sqrt((i + 1) * (double(r.n) - 1 - i))}; });
     }},
    {"laguerre", [](In r) { return by_row(r, [](Index, double i) {
                                return Row{2 * i + 1, -(i + 1)};
                            }); }},
    {"graded_down", [](In r) { return graded(r, 1, r.ulp * r.ulp); }},
    {"graded_up", [](In r) { return graded(r, r.ulp * r.ulp, 1); }},
    {"graded_to_underflow", [](In r) { return graded(r, 1, r.tiny * r.ulp); }},
    {"ragged", [](In r) { return weighted(r, [&](Index i) { return std::pow(r.ulp, 2 * r.random.uniform(i, 2)); }); }},
    {"low_rank",
     [](In r) {
         Rows rows = reduced(r, 1);
         for (Index i = r.n / 10 + 1; i < r.n; ++i) rows[i] = {rows[i].d * r.ulp, rows[i].e * r.ulp};
         return rows;
     }},
    {"lanczos", lanczos},
    {"zero", [](In r) { return Rows(r.n); }},
    {"identity", [](In r) { return cluster(r, 0); }},
    {"diagonal", [](In r) { return by_row(r, [&](Index i, double) {
                                return Row{r.random.centred(i / 2), 0};
                            }); }},
    {"split", split},
    {"cluster", [](In r) { return cluster(r, std::sqrt(r.ulp)); }},
    {"tight_cluster", [](In r) { return cluster(r, 20 * std::sqrt(static_cast<double>(r.n)) * r.ulp); }},
    {"tiny", [](In r) { return reduced(r, std::sqrt(r.tiny)); }},
    {"huge", [](In r) { return reduced(r, 1 / std::sqrt(r.tiny)); }},
};

}  // namespace

std::vector<std::string_view> tridiagonal_families() {
    std::vector<std::string_view> names;
    for (const Family& family : families) names.push_back(family.name);
    return names;
}

template <std::floating_point R>
Tridiagonal<R> generate_tridiagonal(std::string_view family, Index n, std::uint64_t seed) {
    const Family* found = std::ranges::find(families, family, &Family::name);
    if (found == std::end(families))
        throw std::invalid_argument("no tridiagonal family is named " + std::string(family));
    Tridiagonal<R> t;
    for (const Row row :
         found->make({n, Random(seed), std::numeric_limits<R>::epsilon(), std::numeric_limits<R>::min()})) {
        t.d.push_back(static_cast<R>(row.d));
        t.e.push_back(static_cast<R>(row.e));
    }
    t.e.pop_back();
    return t;
}

template Tridiagonal<float> generate_tridiagonal(std::string_view, Index, std::uint64_t);
template Tridiagonal<double> generate_tridiagonal(std::string_view, Index, std::uint64_t);

}  // namespace tandem::support
