// A call of p?gesvd. gathered_call.hpp lists its members' duties.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/svd_problem.hpp"
#include "device/singular_vector_sign.hpp"
#include "interfaces/scalapack/arguments.hpp"
#include "interfaces/scalapack/signs.hpp"
#include "interfaces/scalapack/transfer.hpp"

namespace tandem::scalapack {

template <Scalar T>
class SvdCall {
public:
    using Element = T;

    SvdCall(ArgumentList& list, SvdMethod method) : method_(method) {
        wants_u_ = list.next_letter() == 'V';
        wants_vt_ = list.next_letter() == 'V';
        m = list.next_integer();
        n = list.next_integer();
        a_ = MatrixArgument<T>::read(list);
        values_ = list.next<Real<T>>();
        u_ = MatrixArgument<T>::read(list);
        vt_ = MatrixArgument<T>::read(list);
        work = {list, false, false};
        if (is_complex<T>) list.next<Real<T>>();  // RWORK, which has no length
        info = list.next<int>();
    }

    static bool returns_at_once() { return false; }
    int context() const { return a_.descriptor->context; }

    bool is_sound(const Grid& grid) const {
        const Submatrix<T> a = a_.on(grid, m, n);
        if (wants_u_ && !(u_.is_on(grid) && a.rows.is_aligned_with(u_.on(grid, m, order()).rows))) return false;
        if (wants_vt_ && !(vt_.is_on(grid) && a.cols.is_aligned_with(vt_.on(grid, order(), n).cols))) return false;
        return a.has_square_blocks() && work.reaches_answer();
    }

    std::array<Index, 2> copy_sizes() const { return {m * n, wants_u_ || wants_vt_ ? order() * order() : 0}; }

    SvdProblem<T> shape() const { return with_vectors(wants_u_, wants_vt_, {}); }

    // ScaLAPACK's vectors have the same signs with their partners and without. Ours take theirs from the shorter ones,
    // so those are found for either side.
    SvdProblem<T> problem(std::array<T*, 2> copies) const {
        return with_vectors(wants_u_ || (wants_vt_ && m < n), wants_vt_ || (wants_u_ && m >= n), copies);
    }

    void gather(const Grid& grid, const Transfer<T>& transfer, const SvdProblem<T>& placed) const {
        transfer.gather(a_.on(grid, m, n), Part::all, placed.a.storage());
    }

    void scatter(const Grid& grid, const Transfer<T>& transfer, const SvdProblem<T>& placed, Index found) const {
        if (wants_u_) transfer.scatter(placed.left().storage(), Part::all, u_.on(grid, m, found));
        if (wants_vt_) transfer.scatter(placed.right().storage(), Part::all, vt_.on(grid, found, n));
    }

    void imitate_device(const Grid& grid, const auto& hand_on) const {
        const bool is_wide = m < n;
        const bool wants_shorter = is_wide ? wants_u_ : wants_vt_;
        const bool wants_longer = is_wide ? wants_vt_ : wants_u_;
        if (!wants_shorter && !wants_longer) return hand_on();
        const Signs<T> signs(grid, deciding_real_row);
        std::vector<typename Signs<T>::Sums> of_a;
        if (!wants_shorter) of_a = signs.sums_of({a_.on(grid, m, n), !is_wide});

        hand_on();
        const bool has_vectors = *info == 0 && (!wants_u_ || u_.is_on(grid)) && (!wants_vt_ || vt_.is_on(grid));
        if (grid.agree({has_vectors ? nullptr : "arguments"}).reason != nullptr) return;
        const auto side = [&](bool left) {
            return left ? Vectors<T>{u_.on(grid, m, order())} : Vectors<T>{vt_.on(grid, order(), n), true};
        };
        if (!wants_longer) return signs.choose(side(is_wide));
        const Vectors<T> longer = side(!is_wide);
        if (wants_shorter) return signs.choose(side(is_wide), &longer);
        if (!of_a.empty()) signs.choose_without_partners(longer, of_a, values_);
    }

    Index m = 0;
    Index n = 0;
    WorkArguments<T> work;
    int* info = nullptr;

private:
    Index order() const { return std::min(m, n); }

    // The longer vectors overwrite A, and the shorter ones fill a square.
    SvdProblem<T> with_vectors(bool left, bool right, std::array<T*, 2> copies) const {
        const Operand<T> square{copies[1], order(), order(), order()};
        SvdProblem<T> placed;
        placed.method = method_;
        placed.a = {copies[0], m, n, m};
        placed.values = values_;
        if (left) placed.left_job = m >= n ? SvdJob::overwrite : SvdJob::thin;
        if (right) placed.right_job = m >= n ? SvdJob::thin : SvdJob::overwrite;
        if (placed.left_job == SvdJob::thin) placed.u = square;
        if (placed.right_job == SvdJob::thin) placed.vt = square;
        return placed;
    }

    SvdMethod method_;
    bool wants_u_ = false;
    bool wants_vt_ = false;
    Real<T>* values_ = nullptr;
    MatrixArgument<T> a_;
    MatrixArgument<T> u_;
    MatrixArgument<T> vt_;
};

}  // namespace tandem::scalapack
