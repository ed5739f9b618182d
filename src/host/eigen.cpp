#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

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

template <Scalar T>
void adjoint_in_place(HostMatrix<T> a) {
    for (Index top = 0; top < a.rows; top += transposition_tile) {
        for (Index j = top; j < a.cols; ++j) {
            for (Index i = top; i < std::min(top + transposition_tile, j + 1); ++i) {
                a(j, i) = conjugate(std::exchange(a(i, j), conjugate(a(j, i))));
            }
        }
    }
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

// With vectors, for sizes at which a 32-bit LAPACK cannot count heevd's workspace.
template <Scalar T>
int relatively_robust(const Lapack& lapack, Part triangle, HostMatrix<T> a, Real<T>* values) {
    const Index n = a.rows;
    const Scratch<T> z(n * n);
    const Scratch<T> work(26 * n + blocking_room(n));
    const Scratch<Real<T>> reals(24 * n);
    const Scratch<Index> support(2 * n);
    const Scratch<Index> integers(10 * n);
    const auto call = [&](auto... real_work) {
        constexpr Real<T> unused = 0;
        Index found = 0;
        return lapack.call_for_info<T>(Symbol::heevr, 'V', 'A', triangle, n, a.data, a.ld, unused, unused, Index{1}, n,
                                       unused, &found, values, z.data, n, support.data, work.data, work.size,
                                       real_work..., integers.data, integers.size);
    };
    const int info = is_complex<T> ? call(reals.data, reals.size) : call();
    for (Index j = 0; j < n; ++j) std::copy_n(z.data + j * n, n, &a(0, j));
    return info;
}

}  // namespace

// The transpose of a Hermitian matrix is its conjugate, whose eigenvectors are the conjugates of ours.
template <Scalar T>
int heevd(const Lapack& lapack, bool vectors, Part triangle, Operand<T> a, Real<T>* values) {
    if (is_small_and_row_major(a)) {
        const auto solve = [&](Operand<T> copy) { return heevd(lapack, vectors, triangle, copy, values); };
        const Buffer<T> buffer(a.rows, a.cols + 1);  // OpenBLAS's complex gemv reads past the end of a row of A
        return buffer.through(a, solve, triangle, vectors ? Part::all : triangle);
    }
    const Part stored = a.row_major() ? mirrored(triangle) : triangle;
    const int info = !vectors || lapack.can_count_to(largest_heevd_workspace(a.rows))
                         ? divide_and_conquer(lapack, vectors, stored, a.storage(), values)
                         : relatively_robust(lapack, stored, a.storage(), values);
    if (vectors && a.row_major()) adjoint_in_place(a.storage());
    return info;
}

template <Scalar T>
int heevd_if_finite(const Lapack& lapack, bool vectors, Part triangle, Operand<T> a, Real<T>* values) {
    if (is_finite(a.row_major() ? mirrored(triangle) : triangle, a.storage()))
        return heevd(lapack, vectors, triangle, a, values);
    std::fill_n(values, a.rows, std::numeric_limits<Real<T>>::quiet_NaN());
    return 1;
}

#define INSTANTIATE(T)                                                   \
    template int heevd(const Lapack&, bool, Part, Operand<T>, Real<T>*); \
    template int heevd_if_finite(const Lapack&, bool, Part, Operand<T>, Real<T>*);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
