// Plain host twins of the operations in device/operations.hpp and device/level3.hpp, which say what each one does.
// The simulator runs them, and the CUDA operations are compared with them.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "core/matrix.hpp"
#include "device/operations.hpp"
#include "device/sums.hpp"

namespace tandem::reference {

using device::Conjugate;
using device::Direction;

// Element (i, j) of op(A).
template <Scalar T>
T element(Op op, HostMatrix<const T> a, Index i, Index j) {
    if (op == Op::none) return a(i, j);
    return op == Op::adjoint ? conjugate(a(j, i)) : a(j, i);
}

// The rows of column j that lie in the named part, diagonal included.
constexpr Range rows_in(Part part, Index rows, Index j) {
    return {part == Part::lower ? std::min(j, rows) : 0, part == Part::upper ? std::min(j + 1, rows) : rows};
}

// No kernel adds a long sum in one run, whose error on equal terms would grow with its length.
template <Scalar T>
T sum_in_runs(Index count, const auto& term) {
    const Index length = device::run_length(count);
    T sum = 0;
    for (Index first = 0; first < count; first += length) {
        T run = 0;
        for (Index i = first; i < std::min(first + length, count); ++i) run += term(i);
        sum += run;
    }
    return sum;
}

// y = beta y, without reading y if beta = 0.
template <Scalar T>
void scale(T beta, HostVector<T> y) {
    if (beta == T{1}) return;
    for (Index i = 0; i < y.size; ++i) y[i] = beta == T{0} ? T{0} : beta * y[i];
}

template <Scalar T>
void gemv(Op op, Same<T> alpha, HostMatrixIn<T> a, HostVectorIn<T> x, Same<T> beta, HostVector<T> y,
          Conjugate conjugate_x = Conjugate::no) {
    if (a.empty()) return;
    scale(beta, y);
    if (alpha == T{0}) return;
    const auto x_at = [&](Index i) { return conjugate_x == Conjugate::yes ? conjugate(x[i]) : x[i]; };
    for (Index j = 0; j < a.cols; ++j) {
        if (op == Op::none) {
            const T weight = alpha * x_at(j);
            for (Index i = 0; i < a.rows; ++i) y[i] += a(i, j) * weight;
        } else {
            y[j] += alpha * sum_in_runs<T>(a.rows, [&](Index i) { return element(op, a, j, i) * x_at(i); });
        }
    }
}

template <Scalar T>
void hemv(Part triangle, Same<T> alpha, HostMatrixIn<T> a, HostVectorIn<T> x, Same<T> beta, HostVector<T> y) {
    if (a.empty()) return;
    scale(beta, y);
    if (alpha == T{0}) return;
    for (Index i = 0; i < a.rows; ++i) {
        y[i] += alpha * sum_in_runs<T>(a.cols, [&](Index j) {
                    if (i == j) return std::real(a(i, i)) * x[i];
                    return ((i > j) == (triangle == Part::lower) ? a(i, j) : conjugate(a(j, i))) * x[j];
                });
    }
}

template <Scalar T>
void swap_rows(HostMatrix<T> a, Index first_row, HostVectorIn<Pivot> pivots, Direction direction = Direction::forward) {
    for (Index j = 0; j < a.cols; ++j) {
        for (Index step = 0; step < pivots.size; ++step) {
            const Index i = direction == Direction::forward ? step : pivots.size - 1 - step;
            const Index other = Index{pivots[i]} - 1;
            if (other >= 0 && other < a.rows && other != first_row + i) std::swap(a(first_row + i, j), a(other, j));
        }
    }
}

template <Scalar T>
void copy(Op op, HostMatrixIn<T> source, HostMatrix<T> target, Part part = Part::all) {
    for (Index j = 0; j < target.cols; ++j) {
        const Range rows = rows_in(part, target.rows, j);
        for (Index i = rows.begin; i < rows.end; ++i) target(i, j) = element(op, source, i, j);
    }
}

template <Scalar T>
void set_diagonal_matrix(Same<T> diagonal, HostMatrix<T> a, Part part = Part::all) {
    for (Index j = 0; j < a.cols; ++j) {
        const Range rows = rows_in(part, a.rows, j);
        for (Index i = rows.begin; i < rows.end; ++i) a(i, j) = i == j ? diagonal : T{0};
    }
}

template <Scalar T>
void scale_matrix(Same<Real<T>> factor, HostMatrix<T> a) {
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = 0; i < a.rows; ++i) a(i, j) *= factor;
    }
}

template <std::floating_point R>
R magnitude(R x) {
    return std::isnan(x) ? std::numeric_limits<R>::infinity() : std::abs(x);
}

template <Scalar T>
void column_maxima(HostMatrix<const T> a, HostVector<Real<T>> largest) {
    for (Index j = 0; j < a.cols; ++j) {
        largest[j] = 0;
        for (Index i = 0; i < a.rows; ++i) {
            largest[j] = std::max({largest[j], magnitude(std::real(a(i, j))), magnitude(std::imag(a(i, j)))});
        }
    }
}

template <Scalar T>
void column_minima(HostMatrix<const T> a, HostVector<Real<T>> least) {
    for (Index j = 0; j < a.cols; ++j) {
        least[j] = 0;
        for (Index i = 0; i < a.rows; ++i) {
            for (const Real<T> size : {magnitude(std::real(a(i, j))), magnitude(std::imag(a(i, j)))}) {
                if (size > 0 && (least[j] == 0 || size < least[j])) least[j] = size;
            }
        }
    }
}

template <Scalar T>
void row_maxima(HostMatrix<const T> a, HostVector<Real<T>> largest) {
    for (Index i = 0; i < a.rows; ++i) {
        largest[i] = 0;
        for (Index j = 0; j < a.cols; ++j) {
            largest[i] = std::max({largest[i], magnitude(std::real(a(i, j))), magnitude(std::imag(a(i, j)))});
        }
    }
}

template <Scalar T>
void divide_rows(HostVectorIn<Real<T>> divisors, HostMatrix<T> a) {
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = 0; i < a.rows; ++i) a(i, j) /= divisors[i];
    }
}

template <Scalar T>
void transpose_in_place(HostMatrix<T> a, Op op) {
    const auto moved = [op](T x) { return op == Op::adjoint ? conjugate(x) : x; };
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = 0; i <= j; ++i) std::tie(a(i, j), a(j, i)) = std::pair(moved(a(j, i)), moved(a(i, j)));
    }
}

template <Scalar T>
void take_hermitian_part(HostMatrix<T> a) {
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = 0; i <= j; ++i) {
            a(i, j) = a(i, j) / Real<T>{2} + conjugate(a(j, i)) / Real<T>{2};
            if (i < j) a(j, i) = conjugate(a(i, j));
        }
    }
}

template <Scalar T>
void copy_real(HostMatrixIn<Real<T>> source, HostMatrix<T> target) {
    for (Index j = 0; j < target.cols; ++j) {
        for (Index i = 0; i < target.rows; ++i) target(i, j) = source(i, j);
    }
}

template <Scalar T>
void permute_rows(HostMatrix<T> a, HostVectorIn<Pivot> sources) {
    std::vector<T> column(a.rows);
    for (Index j = 0; j < a.cols; ++j) {
        for (Index i = 0; i < a.rows; ++i) column[i] = a(sources[i], j);
        std::ranges::copy(column, &a(0, j));
    }
}

template <Scalar T>
void expand_reflectors(HostMatrixIn<T> a, HostMatrix<T> v) {
    for (Index j = 0; j < v.cols; ++j) {
        for (Index i = 0; i < v.rows; ++i) v(i, j) = i > j ? a(i, j) : T(i == j ? 1 : 0);
    }
}

template <Scalar T>
void triangular_factor(HostMatrixIn<T> gram, HostVectorIn<T> tau, HostMatrix<T> t) {
    for (Index j = 0; j < t.cols; ++j) {
        for (Index i = 0; i < j; ++i) {
            T sum = 0;
            for (Index k = i; k < j; ++k) sum += t(i, k) * gram(k, j);
            t(i, j) = -tau[j] * sum;
        }
        for (Index i = j; i < t.rows; ++i) t(i, j) = i == j ? tau[j] : T{0};
    }
}

// The rows of column j in a triangle, without the diagonal.
inline Range off_diagonal(Part triangle, Index j, Index n) {
    return triangle == Part::lower ? Range{j + 1, n} : Range{0, j};
}

template <Scalar T>
void hermitian_column_maxima(HostMatrix<const T> a, HostVector<Real<T>> largest, Part triangle) {
    for (Index j = 0; j < a.cols; ++j) {
        largest[j] = magnitude(std::real(a(j, j)));
        const Range rows = off_diagonal(triangle, j, a.rows);
        for (Index i = rows.begin; i < rows.end; ++i) {
            largest[j] = std::max({largest[j], magnitude(std::real(a(i, j))), magnitude(std::imag(a(i, j)))});
        }
    }
}

template <Scalar T>
void scale_hermitian(Real<T> factor, HostMatrix<T> a, Part triangle) {
    for (Index j = 0; j < a.cols; ++j) {
        a(j, j) = factor * std::real(a(j, j));
        const Range rows = off_diagonal(triangle, j, a.rows);
        for (Index i = rows.begin; i < rows.end; ++i) a(i, j) *= factor;
    }
}

// The simulator leaves the next three to the host's BLAS.

template <Scalar T>
void gemm(Op op_a, Op op_b, Same<T> alpha, HostMatrixIn<T> a, HostMatrixIn<T> b, Same<T> beta, HostMatrix<T> c) {
    const Index depth = op_a == Op::none ? a.cols : a.rows;
    for (Index j = 0; j < c.cols; ++j) {
        scale(beta, c.column(j));
        if (alpha == T{0}) continue;
        for (Index k = 0; k < depth; ++k) {
            const T weight = alpha * element(op_b, b, k, j);
            for (Index i = 0; i < c.rows; ++i) c(i, j) += element(op_a, a, i, k) * weight;
        }
    }
}

template <Scalar T>
void trsm(Part triangle, Op op, Diagonal diagonal, HostMatrixIn<T> a, HostMatrix<T> b) {
    const bool downwards = (triangle == Part::lower) == (op == Op::none);
    for (Index j = 0; j < b.cols; ++j) {
        for (Index step = 0; step < b.rows; ++step) {
            const Index i = downwards ? step : b.rows - 1 - step;
            const Range solved = downwards ? Range{0, i} : Range{i + 1, b.rows};
            for (Index k = solved.begin; k < solved.end; ++k) b(i, j) -= element(op, a, i, k) * b(k, j);
            if (diagonal == Diagonal::stored) b(i, j) /= element(op, a, i, i);
        }
    }
}

template <Scalar T>
void triangle_sums(Part triangle, Op op, Diagonal diagonal, HostMatrix<const T> a, HostVector<Real<T>> sums) {
    const Index unit = diagonal == Diagonal::unit ? 1 : 0;
    for (Index j = 0; j < a.cols; ++j) {
        const bool lower = (triangle == Part::lower) == (op == Op::none);
        const Range rows = lower ? Range{j + unit, a.rows} : Range{0, j + 1 - unit};
        sums[j] = static_cast<Real<T>>(unit);
        for (Index i = rows.begin; i < rows.end; ++i) sums[j] += std::abs(element(op, a, i, j));
    }
}

// As in her2k, the diagonal comes out real.
template <Scalar T>
void subtract_rank_2k(HostMatrixIn<T> v, HostMatrixIn<T> w, HostMatrix<T> c) {
    if (v.empty()) return;
    for (Index j = 0; j < c.cols; ++j) {
        for (Index k = 0; k < v.cols; ++k) {
            for (Index i = j; i < c.rows; ++i) c(i, j) -= v(i, k) * conjugate(w(j, k)) + w(i, k) * conjugate(v(j, k));
        }
        c(j, j) = std::real(c(j, j));
    }
}

}  // namespace tandem::reference
