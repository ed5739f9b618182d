// Swaps of neighbouring diagonal blocks of a Schur form (Bai and Demmel, 1993).
#include <algorithm>
#include <numeric>
#include <utility>

#include "drivers/nonsymmetric/window/similarity.hpp"
#include "drivers/nonsymmetric/window/widest_vectors.hpp"

namespace tandem::nonsymmetric {
namespace {

template <typename E>
void swap_eigenvalues(const PlainWindow<E>& window, int first) {
    auto block = Small<E, 2>::copied_from(window.t, first);
    const E gap = block(1, 1) - block(0, 0);
    if (gap == E{}) return;
    const Small<E, 2> q = rotation_towards(block(0, 1), gap);  // the second eigenvector
    block = {{block(1, 1), E{}, conj(block(0, 1)), block(0, 0)}};
    if constexpr (!is_real<E>) {
        auto product = Small<E, 2>::copied_from(window.t, first);
        multiply_rows(product.view(), 0, 0, q);
        multiply_columns(product.view(), 1, 0, q);
        block(0, 1) = product(0, 1);
    }
    transform_around(window, first, q);
    block.copy_to(window.t, first);
}

// Of a small matrix, by columns.
template <typename R, std::size_t rows, std::size_t cols>
using Entries = std::array<R, rows * cols>;

// Solves with complete pivoting. A pivot under `least` is raised to it.
template <typename R, int n>
std::array<R, n> solve(Small<R, n> a, std::array<R, n> b, R least) {
    std::array<int, n> unknowns;
    std::iota(unknowns.begin(), unknowns.end(), 0);
    for (int k = 0; k < n; ++k) {
        int row = k;
        int col = k;
        for (int j = k; j < n; ++j) {
            for (int i = k; i < n; ++i) {
                if (std::abs(a(i, j)) > std::abs(a(row, col))) row = i, col = j;
            }
        }
        for (int j = 0; j < n; ++j) std::swap(a(k, j), a(row, j));
        for (int i = 0; i < n; ++i) std::swap(a(i, k), a(i, col));
        std::swap(b[k], b[row]);
        std::swap(unknowns[k], unknowns[col]);
        if (std::abs(a(k, k)) < least) a(k, k) = least;
        for (int i = k + 1; i < n; ++i) {
            const R multiplier = a(i, k) / a(k, k);
            b[i] -= multiplier * b[k];
            for (int j = k + 1; j < n; ++j) a(i, j) -= multiplier * a(k, j);
        }
    }
    std::array<R, n> x;
    for (int k = n - 1; k >= 0; --k) {
        for (int j = k + 1; j < n; ++j) b[k] -= a(k, j) * b[j];
        x[unknowns[k]] = b[k] /= a(k, k);
    }
    return x;
}

// The X of A X - X B = C, for D = (A, C; 0, B). `size` is that of D's largest entry, and bounds X.
template <int upper, int lower, typename R>
Entries<R, upper, lower> solve_sylvester(const Small<R, upper + lower>& d, R size) {
    Small<R, upper * lower> system;
    Entries<R, upper, lower> rhs;
    for (int j = 0; j < lower; ++j) {
        for (int i = 0; i < upper; ++i) {
            rhs[i + j * upper] = d(i, upper + j) / size;
            for (int k = 0; k < upper; ++k) system(i + j * upper, k + j * upper) += d(i, k) / size;
            for (int k = 0; k < lower; ++k) system(i + j * upper, i + k * upper) -= d(upper + k, upper + j) / size;
        }
    }
    R largest = 0;
    for (const R entry : system.entries) largest = std::max(largest, std::abs(entry));
    return solve<R, upper * lower>(system, rhs, std::max(ulp<R> * largest, least_divisor<R>));
}

// The columns of (-X; I) span the lower block's invariant subspace. This is the Q of their QR factorization.
template <int upper, int lower, typename R>
Small<R, upper + lower> basis_of(const Entries<R, upper, lower>& x) {
    constexpr int n = upper + lower;
    Entries<R, n, lower> entries = {};
    const MatrixRef<R> columns{entries.data(), n, lower, n};
    for (int j = 0; j < lower; ++j) {
        for (int i = 0; i < upper; ++i) columns(i, j) = -x[i + j * upper];
        columns(upper + j, j) = 1;
    }
    auto q = Small<R, n>::identity();
    std::array<R, n> sums;
    for (int j = 0; j < lower; ++j) {
        const std::span v(&columns(j, j), upper + 1);
        const R tau = make_reflector<R>(v).tau;
        reflect_rows<R>(v, tau, columns, j, j + 1);
        reflect_columns<R>(v, tau, q.view(), j, sums);
    }
    return q;
}

template <int upper, int lower, typename R>
bool swap_with_pair(const PlainWindow<R>& window, int first) {
    constexpr int n = upper + lower;
    constexpr R tolerated_ulps = 10;  // as in LAPACK
    const auto before = Small<R, n>::copied_from(window.t, first);
    R size = 0;
    for (const R entry : before.entries) size = std::max(size, std::abs(entry));

    Small<R, n> q = basis_of<upper, lower, R>(solve_sylvester<upper, lower>(before, size));
    Small<R, n> after = before;
    multiply_rows(after.view(), 0, 0, q);
    multiply_columns(after.view(), n, 0, q);

    // The entries whose exact values are known get them, if rounding has not taken them far from there.
    R error = 0;
    const auto restore = [&](R& entry, R exact) {
        error = std::max(error, std::abs(std::exchange(entry, exact) - exact));
    };
    for (int j = 0; j < lower; ++j) {
        for (int i = lower; i < n; ++i) restore(after(i, j), 0);
    }
    if (lower == 1) restore(after(0, 0), before(n - 1, n - 1));
    if (upper == 1) restore(after(n - 1, n - 1), before(0, 0));
    if (!(error <= std::max(tolerated_ulps * ulp<R> * size, least_divisor<R>))) return false;

    if constexpr (lower == 2) standardize_at(PlainWindow<R>{after.view(), q.view()}, 0);
    if constexpr (upper == 2) standardize_at(PlainWindow<R>{after.view(), q.view()}, lower);
    transform_around(window, first, q);
    after.copy_to(window.t, first);
    return true;
}

template <typename E>
bool swap_any_blocks(const PlainWindow<E>& window, int row) {
    if constexpr (is_real<E>) {
        const bool lower_is_pair = window.block_at(row) == 2;
        if (window.block_before(row) == 2)
            return lower_is_pair ? swap_with_pair<2, 2>(window, row - 2) : swap_with_pair<2, 1>(window, row - 2);
        if (lower_is_pair) return swap_with_pair<1, 2>(window, row - 1);
    }
    swap_eigenvalues(window, row - 1);
    return true;
}

}  // namespace

template <typename E>
bool swap_blocks(const PlainWindow<E>& window, int row) {
    return with_widest_vectors([&] { return swap_any_blocks(window, row); });
}

// Of a pair that has come apart on its way, the first moves on, and the second has its turn later.
template <Scalar T>
bool move_to_top(const Window<T>& window, std::span<char> selected) {
    const auto w = plain_window(window);
    for (int placed = 0; placed < w.order(); placed += w.block_at(placed)) {
        auto row = static_cast<int>(std::ranges::find(selected.subspan(placed), true) - selected.begin());
        if (row == w.order()) break;
        while (row > placed) {
            const int above = row - w.block_before(row);
            const int end = row + w.block_at(row);
            if (!swap_blocks(w, row)) return false;
            std::rotate(selected.begin() + above, selected.begin() + row, selected.begin() + end);
            row = above;
        }
    }
    return true;
}

#define INSTANTIATE_ELEMENT(E) template bool swap_blocks(const PlainWindow<E>&, int);
#define INSTANTIATE(T) template bool move_to_top(const Window<T>&, std::span<char>);
TANDEM_FOR_EACH_ELEMENT(INSTANTIATE_ELEMENT)
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::nonsymmetric
