#include "support/indefinite.hpp"

#include "support/terms.hpp"

namespace tandem::support {
namespace {

// A factor P(k) L(k) in the product that LAPACK's documentation gives for L, or for U.
struct Elimination {
    Range block;
    Range others;  // the rows of its multipliers
    Index swapped;
    Index partner;
};

std::vector<Elimination> eliminations(Part triangle, std::span<const Pivot> pivots) {
    const Index n = std::ssize(pivots);
    std::vector<Elimination> all;
    for (Index done = 0; done < n; done += all.back().block.size()) {
        const Pivot pivot = pivots[triangle == Part::lower ? done : n - 1 - done];
        const Index end = done + (pivot < 0 ? 2 : 1);
        all.push_back(triangle == Part::lower
                          ? Elimination{{done, end}, {end, n}, end - 1, std::abs(pivot) - 1}
                          : Elimination{{n - end, n - done}, {0, n - end}, n - end, std::abs(pivot) - 1});
    }
    return all;
}

// x = L D L^T x, or the same with the adjoint.
template <Scalar T>
void multiply_by_factors(SymmetricForm form, const Dense<T>& factors, std::vector<Elimination> steps, Wide<T>* x) {
    using W = Wide<T>;
    const auto mirrored = [&](Index i, Index j) {
        return W(form.hermitian ? conjugate(factors(i, j)) : factors(i, j));
    };
    const auto d = [&](Index i, Index j) {
        return (i >= j) == (form.triangle == Part::lower) || i == j ? W(factors(i, j)) : mirrored(j, i);
    };
    for (const Elimination& step : steps) {
        std::swap(x[step.swapped], x[step.partner]);
        for (Index j = step.block.begin; j < step.block.end; ++j) {
            W sum = 0;
            for (Index i = step.others.begin; i < step.others.end; ++i) sum += mirrored(i, j) * x[i];
            x[j] += sum;
        }
        const Index k = step.block.begin;
        if (step.block.size() == 1) {
            x[k] *= d(k, k);
        } else {
            std::tie(x[k], x[k + 1]) =
                std::pair(d(k, k) * x[k] + d(k, k + 1) * x[k + 1], d(k + 1, k) * x[k] + d(k + 1, k + 1) * x[k + 1]);
        }
    }
    std::ranges::reverse(steps);
    for (const Elimination& step : steps) {
        for (Index j = step.block.begin; j < step.block.end; ++j) {
            for (Index i = step.others.begin; i < step.others.end; ++i) x[i] += W(factors(i, j)) * x[j];
        }
        std::swap(x[step.swapped], x[step.partner]);
    }
}

}  // namespace

template <Scalar T>
Dense<T> completed(SymmetricForm form, Dense<T> a) {
    parallel_for(a.cols(), a.rows(), [&](Range cols) {
        for_each_in_tiles({0, a.rows()}, cols, [&](Index i, Index j) {
            if (i == j && form.hermitian) a(i, i) = std::real(a(i, i));
            if (form.triangle == Part::lower ? i < j : i > j) a(i, j) = form.hermitian ? conjugate(a(j, i)) : a(j, i);
        });
    });
    return a;
}

template <Scalar T>
Dense<T> generate_symmetric(SymmetricForm form, Index n, Recipe recipe) {
    recipe.hermitian = true;
    Dense<T> a = generate<T>(n, n, recipe);
    if constexpr (is_complex<T>) {
        if (form.hermitian) return a;
        for (Index i = 0; i < n; ++i) a(i, i) *= T(0.6F, 0.8F);
        return completed(form, std::move(a));
    }
    return a;
}

// The probes are real, so A^H Y is A Y or its conjugate.
template <Scalar T>
double indefinite_ratio(SymmetricForm form, const Dense<T>& a, const Dense<T>& factors, std::span<const Pivot> pivots) {
    using W = Wide<T>;
    const Index n = a.rows();
    if (!are_block_pivots(form, pivots.data(), n)) return infinity;
    const std::vector<Elimination> steps = eliminations(form.triangle, pivots);
    const Probes<W> probes(n, n);
    Dense<W> y = probes.vectors();
    parallel_for(y.cols(), n * n, [&](Range cols) {
        for (Index p = cols.begin; p < cols.end; ++p) {
            multiply_by_factors(form, factors, steps, &y(0, p));
            if (!form.hermitian) std::transform(&y(0, p), &y(0, p) + n, &y(0, p), conjugate<W>);
        }
    });
    const Implicit<W> original = scaled(a, 1);
    return ratio(worst_of(probes.column_errors(original.adjoint_times(probes.vectors()), y)),
                 worst_of(probes.column_norms(original)), n, eps<T>);
}

#define INSTANTIATE(T)                                                  \
    template Dense<T> completed(SymmetricForm, Dense<T>);               \
    template Dense<T> generate_symmetric(SymmetricForm, Index, Recipe); \
    template double indefinite_ratio(SymmetricForm, const Dense<T>&, const Dense<T>&, std::span<const Pivot>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
