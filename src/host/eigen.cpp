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

// A solver of the standard problem takes all its memory when it is made, and so before a pencil is reduced.
template <Scalar T>
class DivideAndConquer {
public:
    DivideAndConquer(Index n, bool vectors)
        : work_(work_size(n, vectors)),
          reals_(is_complex<T> ? 1 + 5 * n + (vectors ? 2 * n * n : 0) : 0),
          integers_(3 + 5 * n) {}

    int operator()(const Lapack& lapack, const Eigenproblem<T>& problem, Operand<T> a) const {
        const auto call = [&](auto... real_work) {
            return lapack.call_for_info<T>(Symbol::heevd, problem.vectors ? 'V' : 'N',
                                           stored_triangle(problem.triangle, a), a.rows, a.data, a.ld, problem.values,
                                           work_.data, work_.size, real_work..., integers_.data, integers_.size);
        };
        return is_complex<T> ? call(reals_.data, reals_.size) : call();
    }

private:
    static Index work_size(Index n, bool vectors) {
        if (!vectors) return 1 + 2 * n + tuning::host_block * n;
        return is_complex<T> ? 1 + 2 * n + n * n + blocking_room(n) : largest_heevd_workspace(n);
    }

    Scratch<T> work_;
    Scratch<Real<T>> reals_;
    Scratch<Index> integers_;
};

template <Scalar T>
class RelativelyRobust {
public:
    explicit RelativelyRobust(Index n)
        : work_(26 * n + blocking_room(n)), reals_(24 * n), support_(2 * n), integers_(10 * n) {}

    // The selected eigenpairs of the matrix as it is stored, with the vectors in z.
    int operator()(const Lapack& lapack, const Eigenproblem<T>& problem, HostMatrix<T> z, Index& found) const {
        const HostMatrix<T> a = problem.a.storage();
        const auto call = [&](auto... real_work) {
            return lapack.call_for_info<T>(Symbol::heevr, problem.vectors ? 'V' : 'N', problem.wanted,
                                           stored_triangle(problem.triangle, problem.a), a.rows, a.data, a.ld,
                                           problem.low, problem.high, problem.indices.begin + 1, problem.indices.end,
                                           Real<T>{0}, &found, problem.values, z.data, z.ld, support_.data, work_.data,
                                           work_.size, real_work..., integers_.data, integers_.size);
        };
        found = 0;
        return is_complex<T> ? call(reals_.data, reals_.size) : call();
    }

private:
    Scratch<T> work_;
    Scratch<Real<T>> reals_;
    Scratch<Index> support_;
    Scratch<Index> integers_;
};

// As LAPACK's generalized routines: reduces to a standard problem by B's Cholesky factor, and transforms back.
template <Scalar T, typename Standard>
int reduce_and_solve(const Lapack& lapack, const Eigenproblem<T>& problem, bool answers_nan, Standard standard) {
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
    const int info = standard();
    if (info != 0 || problem.pencil == Pencil::standard || !problem.vectors) return info;

    const Operand<T> z = problem.selects() ? problem.z({0, n}, {0, *problem.found}) : a;
    if (problem.pencil == Pencil::b_times_a) {
        multiply_triangular(lapack, problem.triangle, to_lower(problem.triangle), b, z);
    } else {
        solve_triangular(lapack, problem.triangle, to_upper(problem.triangle), Diagonal::stored, b, z);
    }
    return 0;
}

// The transpose of a Hermitian matrix is its conjugate, whose eigenvectors are the conjugates of ours.
template <Scalar T>
int all_eigenpairs(const Lapack& lapack, const Eigenproblem<T>& problem, bool answers_nan) {
    const Operand<T> a = problem.a;
    const Index n = a.rows;
    const auto in_place = [&](auto solve_as_stored) {
        return reduce_and_solve(lapack, problem, answers_nan, [&] {
            const int info = solve_as_stored();
            if (problem.vectors && a.row_major()) turn_in_place(Op::adjoint, a.storage());
            return info;
        });
    };
    if (problem.vectors && !lapack.can_count_to(largest_heevd_workspace(n))) {  // as a 32-bit LAPACK may not
        const RelativelyRobust<T> solver(n);
        const Scratch<T> z(n * n);
        return in_place([&] {
            Index found = 0;
            const int info = solver(lapack, problem, {z.data, n, n, n}, found);
            for (Index j = 0; j < n; ++j) std::copy_n(z.data + j * n, n, &a.storage()(0, j));
            return info;
        });
    }
    const DivideAndConquer<T> solver(n, problem.vectors);
    const auto solve = [&](Operand<T> matrix) { return solver(lapack, problem, matrix); };
    if (!is_small_and_row_major(a)) return in_place([&] { return solve(a); });
    const Buffer<T> buffer(n, n + 1);  // OpenBLAS's complex gemv reads past the end of a row of A
    return reduce_and_solve(lapack, problem, answers_nan, [&] {
        return buffer.through(a, solve, problem.triangle, problem.vectors ? Part::all : problem.triangle);
    });
}

template <Scalar T>
int selected_eigenpairs(const Lapack& lapack, const Eigenproblem<T>& problem, bool answers_nan) {
    const Operand<T> z = problem.z;
    const RelativelyRobust<T> solver(problem.a.rows);
    const Scratch<T> room(z.row_major() ? z.rows * z.cols : 0);
    const HostMatrix<T> vectors = z.row_major() ? HostMatrix<T>{room.data}.packed(z.rows, z.cols) : z.storage();
    return reduce_and_solve(lapack, problem, answers_nan, [&] {
        Index found = 0;
        const int info = solver(lapack, problem, vectors, found);
        *problem.found = static_cast<std::int32_t>(found);
        if (!z.row_major()) return info;
        for (Index i = 0; i < z.rows; ++i) {
            for (Index j = 0; j < found; ++j) z.storage()(j, i) = conjugate(vectors(i, j));
        }
        return info;
    });
}

template <Scalar T>
int solve(const Lapack& lapack, const Eigenproblem<T>& problem, bool answers_nan) {
    return (problem.selects() ? selected_eigenpairs<T> : all_eigenpairs<T>)(lapack, problem, answers_nan);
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
