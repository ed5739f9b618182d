// A call of p?syev, p?syevd, p?syevr, p?syevx, p?sygvx or a Hermitian twin. gathered_call.hpp lists its members'
// duties.
#pragma once

#include <algorithm>
#include <array>

#include "core/eigenproblem.hpp"
#include "interfaces/scalapack/arguments.hpp"
#include "interfaces/scalapack/signs.hpp"
#include "interfaces/scalapack/transfer.hpp"

namespace tandem::scalapack {

template <Scalar T>
class EigenCall {
    using R = Real<T>;

public:
    using Element = T;

    // The argument lists are made of the same runs. Nothing is checked yet, so sizes are only kept within bounds.
    EigenCall(ArgumentList& list, EigenMethod method, bool generalized = false) {
        const bool bisects = method == EigenMethod::bisection;
        problem_.method = method;
        if (generalized) problem_.pencil = static_cast<Pencil>(std::clamp(list.next_integer(), 1, 3));
        problem_.vectors = list.next_letter() == 'V';
        if (problem_.selects()) problem_.wanted = static_cast<Wanted>(list.next_letter());
        problem_.triangle = list.next_letter() == 'U' ? Part::upper : Part::lower;
        n = m = list.next_integer();
        problem_.indices = {0, n};
        a_ = MatrixArgument<T>::read(list);
        if (generalized) b_ = MatrixArgument<T>::read(list);
        if (problem_.selects()) read_selection(list, bisects);
        problem_.values = list.next<R>();
        if (bisects) list.next<R>();  // ORFAC: all our vectors are orthogonal
        z_ = MatrixArgument<T>::read(list);
        work = {list, is_complex<T>, method != EigenMethod::qr_iteration};
        if (bisects) failures_ = list.next<int>(), clusters_ = list.next<int>(), gaps_ = list.next<R>();
        info = list.next<int>();
    }

    bool returns_at_once() const { return n == 0 && !problem_.selects(); }
    int context() const { return a_.descriptor->context; }

    bool is_sound(const Grid& grid) const {
        const Submatrix<T> a = a_.on(grid, n, n);
        if (!a.has_square_blocks() || (problem_.vectors && !a.rows.is_aligned_with(z_.on(grid, n, n).rows)))
            return false;
        return work.reaches_answer() || (problem_.selects() && work.reaches(least_workspace(grid)));
    }

    std::array<Index, 2> copy_sizes() const { return {n * n, is_generalized() ? n * n : 0}; }

    Eigenproblem<T> shape() const { return problem({}); }

    // The vectors take the place of A, which is on the device before the first of them comes back.
    Eigenproblem<T> problem(std::array<T*, 2> copies) const {
        Eigenproblem<T> placed = problem_;
        placed.a = {copies[0], n, n, n};
        if (is_generalized()) placed.b = {copies[1], n, n, n};
        if (placed.selects() && placed.vectors) placed.z = {copies[0], n, placed.indices.size(), n};
        return placed;
    }

    void gather(const Grid& grid, const Transfer<T>& transfer, const Eigenproblem<T>& placed) const {
        transfer.gather(a_.on(grid, n, n), placed.triangle, placed.a.storage());
        if (is_generalized()) transfer.gather(b_.on(grid, n, n), placed.triangle, placed.b.storage());
    }

    // B gets its Cholesky factor. A, which ScaLAPACK would destroy, stays as it is.
    void scatter(const Grid& grid, const Transfer<T>& transfer, const Eigenproblem<T>& placed, Index found) const {
        if (is_generalized()) transfer.scatter(placed.b.storage(), placed.triangle, b_.on(grid, n, n));
        if (placed.selects()) *values_found_ = static_cast<int>(found);
        if (!placed.vectors) return;
        transfer.scatter(placed.a.storage(), Part::all, z_.on(grid, n, found));
        if (placed.selects()) *vectors_found_ = static_cast<int>(found);
        if (placed.method != EigenMethod::bisection) return;
        std::fill_n(failures_, found, 0);
        std::fill_n(clusters_, 2 * grid.size(), 0);
        std::fill_n(gaps_, grid.size(), R{-1});  // what p?stein leaves where there is no cluster
    }

    // Up to 7, the info of p?syevx only warns of vectors that are inaccurate, not orthogonal, or fewer than asked for.
    void imitate_device(const Grid& grid, const auto& hand_on) const {
        hand_on();
        if (!problem_.vectors) return;
        const int last_warning = problem_.method == EigenMethod::bisection ? 7 : 0;
        const bool has_vectors = *info >= 0 && *info <= last_warning && z_.is_on(grid);
        const Index own = has_vectors && problem_.selects() ? std::clamp<Index>(*vectors_found_, 0, n) : n;
        const Vote found = grid.agree({has_vectors ? nullptr : "arguments", own});
        if (found.reason == nullptr)
            Signs<T>(grid, real_row(problem_.triangle, n)).choose({z_.on(grid, n, found.number)});
    }

    Index m = 0;
    Index n = 0;
    WorkArguments<T> work;
    int* info = nullptr;

private:
    bool is_generalized() const { return problem_.pencil != Pencil::standard; }

    void read_selection(ArgumentList& list, bool has_tolerance) {
        const R *low = list.next<const R>(), *high = list.next<const R>();
        const int *first = list.next<const int>(), *last = list.next<const int>();
        if (problem_.wanted == Wanted::by_value) problem_.low = *low, problem_.high = *high;
        if (problem_.wanted == Wanted::by_index && *first >= 1 && *first <= *last && *last <= n)
            problem_.indices = {*first - 1, *last};
        if (has_tolerance) problem_.abstol = *list.next<const R>();
        values_found_ = list.next<int>();
        vectors_found_ = list.next<int>();
    }

    // What a routine that selects demands in ScaLAPACK 2.2. Its queries answer with the size at which it is quickest.
    WorkspaceSizes least_workspace(const Grid& grid) const {
        const Index nb = a_.descriptor->block_cols;
        const auto share = [=](Index size, int processes) { return Axis{size, nb, 0, processes, 0}.local(size); };
        const Index k = problem_.indices.size();
        const Index rows = share(n, grid.rows());
        const Index vectors_each = ceil_div(k, grid.size());

        if (problem_.method == EigenMethod::relatively_robust) {
            const Index cols = share(k, grid.cols());
            const Index for_vectors = std::max(18 * n, rows * cols + 2 * nb * nb) + (vectors_each + 2) * n;
            const Index reals = 5 * n + 2 + (problem_.vectors ? for_vectors : 12 * n);
            if (!is_complex<T>) return {reals};
            return {n + nb * std::max<Index>(rows + (problem_.vectors ? cols + nb : 1), 3), reals};
        }
        const Index nn = std::max({n, nb, Index{2}});
        if (!problem_.vectors || problem_.wanted == Wanted::by_value) {
            if (!is_complex<T>) return {5 * n + std::max(5 * nn, nb * (rows + 1))};
            return {n + std::max<Index>(nb * (rows + 1), 3), 4 * n + 5 * nn};
        }
        const Index z = rows * share(std::max({k, nb, Index{2}}), grid.cols());
        if (!is_complex<T>) return {5 * n + std::max(5 * nn, z + 2 * nb * nb) + vectors_each * nn};
        return {n + nb * (rows + share(nn, grid.cols()) + nb), 4 * n + std::max(5 * nn, z) + vectors_each * nn};
    }

    Eigenproblem<T> problem_;
    MatrixArgument<T> a_;
    MatrixArgument<T> b_;
    MatrixArgument<T> z_;
    int* values_found_ = nullptr;   // M
    int* vectors_found_ = nullptr;  // NZ
    int* failures_ = nullptr;       // IFAIL
    int* clusters_ = nullptr;       // ICLUSTR
    R* gaps_ = nullptr;
};

}  // namespace tandem::scalapack
