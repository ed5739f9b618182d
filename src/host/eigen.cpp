#include <algorithm>
#include <cmath>
#include <limits>

#include "host/path.hpp"
#include "host/row_major.hpp"

namespace tandem::host::path {
namespace {

template <Scalar T>
bool is_finite(Part triangle, HostMatrix<T> a) {
    for (Index j = 0; j < a.cols; ++j) {
        const Range beside = triangle == Part::lower ? Range{j + 1, a.rows} : Range{0, j};
        if (!std::isfinite(std::real(a(j, j)))) return false;
        for (Index i = beside.begin; i < beside.end; ++i) {
            if (!std::isfinite(std::real(a(i, j))) || !std::isfinite(std::imag(a(i, j)))) return false;
        }
    }
    return true;
}

// Room for a blocked reduction or back-transformation. Small matrices are quicker without.
constexpr Index blocking_room(Index n) { return n <= 128 ? 0 : 64 * (n + 65); }
constexpr Index largest_heevd_workspace(Index n) { return 1 + 6 * n + 2 * n * n; }

template <Scalar T>
int divide_and_conquer(const Lapack& lapack, bool vectors, Part triangle, HostMatrix<T> a, Real<T>* values) {
    const Index n = a.rows;
    const Index square = vectors ? n * n : 0;
    const Index reduction_room = tuning::host_block * n;
    const Scratch<Index> integers(3 + 5 * n);
    const auto call = [&](auto... work) {
        return lapack.call_for_info<T>(Symbol::heevd, vectors ? 'V' : 'N', triangle, n, a.data, a.ld, values, work...,
                                       integers.data, integers.size);
    };
    if constexpr (is_complex<T>) {
        const Scratch<T> work(1 + 2 * n + square + (vectors ? blocking_room(n) : reduction_room));
        const Scratch<Real<T>> reals(1 + 5 * n + 2 * square);
        return call(work.data, work.size, reals.data, reals.size);
    } else {
        const Scratch<T> work(vectors ? largest_heevd_workspace(n) : 1 + 2 * n + reduction_room);
        return call(work.data, work.size);
    }
}

// The selected eigenpairs of the matrix as it is stored, with the vectors in z.
template <Scalar T>
int relatively_robust(const Lapack& lapack, const Eigenproblem<T>& problem, HostMatrix<T> z, Index& found) {
    const HostMatrix<T> a = problem.a.storage();
    const Index n = a.rows;
    const Scratch<T> work(26 * n + blocking_room(n));
    const Scratch<Real<T>> reals(24 * n);
    const Scratch<Index> support(2 * n);
    const Scratch<Index> integers(10 * n);
    const auto call = [&](auto... real_work) {
        return lapack.call_for_info<T>(Symbol::heevr, problem.vectors ? 'V' : 'N', problem.wanted,
                                       stored_triangle(problem.triangle, problem.a), n, a.data, a.ld, problem.low,
                                       problem.high, problem.indices.begin + 1, problem.indices.end, Real<T>{0}, &found,
                                       problem.values, z.data, z.ld, support.data, work.data, work.size, real_work...,
                                       integers.data, integers.size);
    };
    found = 0;
    return is_complex<T> ? call(reals.data, reals.size) : call();
}

// The transpose of a Hermitian matrix is its conjugate, whose eigenvectors are the conjugates of ours.
template <Scalar T>
int all_eigenpairs(const Lapack& lapack, Eigenproblem<T> problem) {
    const Operand<T> a = problem.a;
    const Index n = a.rows;
    if (is_small_and_row_major(a)) {
        const auto solve = [&](Operand<T> copy) {
            problem.a = copy;
            return all_eigenpairs(lapack, problem);
        };
        const Buffer<T> buffer(n, n + 1);  // OpenBLAS's complex gemv reads past the end of a row of A
        return buffer.through(a, solve, problem.triangle, problem.vectors ? Part::all : problem.triangle);
    }
    int info = 0;
    if (!problem.vectors || lapack.can_count_to(largest_heevd_workspace(n))) {
        info = divide_and_conquer(lapack, problem.vectors, stored_triangle(problem.triangle, a), a.storage(),
                                  problem.values);
    } else {  // a 32-bit LAPACK cannot count that routine's workspace
        const Scratch<T> z(n * n);
        Index found = 0;
        info = relatively_robust(lapack, problem, {z.data, n, n, n}, found);
        for (Index j = 0; j < n; ++j) std::copy_n(z.data + j * n, n, &a.storage()(0, j));
    }
    if (problem.vectors && a.row_major()) turn_in_place(Op::adjoint, a.storage());
    return info;
}

template <Scalar T>
int selected_eigenpairs(const Lapack& lapack, const Eigenproblem<T>& problem) {
    const Operand<T> z = problem.z;
    const Scratch<T> room(z.row_major() ? z.rows * z.cols : 0);
    const HostMatrix<T> vectors = z.row_major() ? HostMatrix<T>{room.data}.packed(z.rows, z.cols) : z.storage();
    Index found = 0;
    const int info = relatively_robust(lapack, problem, vectors, found);
    *problem.found = static_cast<std::int32_t>(found);
    if (!z.row_major()) return info;
    for (Index i = 0; i < z.rows; ++i) {
        for (Index j = 0; j < found; ++j) z.storage()(j, i) = conjugate(vectors(i, j));
    }
    return info;
}

// As LAPACK's generalized routines: reduces to a standard problem by B's Cholesky factor, and transforms back.
template <Scalar T>
int solve(const Lapack& lapack, const Eigenproblem<T>& problem, bool answers_nan) {
    const Operand<T> a = problem.a;
    const Operand<T> b = problem.b;
    const Part stored = stored_triangle(problem.triangle, a);
    const Index n = a.rows;
    if (problem.pencil != Pencil::standard) {
        if (const int info = potrf(lapack, problem.triangle, b)) return static_cast<int>(n + info);
        lapack.call_for_info<T>(Symbol::hegst, static_cast<Index>(problem.pencil), stored, n, a.data, a.ld, b.data,
                                b.ld);
    }
    if (answers_nan && !is_finite(stored, a.storage())) {
        std::fill_n(problem.values, n, std::numeric_limits<Real<T>>::quiet_NaN());
        return 1;
    }
    const int info = problem.selects() ? selected_eigenpairs(lapack, problem) : all_eigenpairs(lapack, problem);
    if (info != 0 || problem.pencil == Pencil::standard || !problem.vectors) return info;

    const Operand<T> z = problem.selects() ? problem.z({0, n}, {0, *problem.found}) : a;
    if (problem.pencil == Pencil::b_times_a) {
        multiply_triangular(lapack, problem.triangle, to_lower(problem.triangle), b, z);
    } else {
        solve_triangular(lapack, problem.triangle, to_upper(problem.triangle), Diagonal::stored, b, z);
    }
    return 0;
}

}  // namespace

template <Scalar T>
int eigen(const Lapack& lapack, const Eigenproblem<T>& problem) {
    return solve(lapack, problem, false);
}

template <Scalar T>
int eigen_if_finite(const Lapack& lapack, const Eigenproblem<T>& problem) {
    return solve(lapack, problem, true);
}

#define INSTANTIATE(T)                                         \
    template int eigen(const Lapack&, const Eigenproblem<T>&); \
    template int eigen_if_finite(const Lapack&, const Eigenproblem<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
