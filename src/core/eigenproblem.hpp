#pragma once

#include "core/operand.hpp"

namespace tandem {

// LAPACK's itype, and 0 for a problem without B.
enum class Pencil { standard = 0, a_minus_b = 1, a_times_b = 2, b_times_a = 3 };

// The values are LAPACK's letters for `range`.
enum class Wanted : char { all = 'A', by_value = 'V', by_index = 'I' };

// How LAPACK's routine of that name solves the tridiagonal problem, and so how accurate its callers expect it to be.
enum class EigenMethod {
    divide_and_conquer,  // syevd, sygvd
    qr_iteration,        // syev, sygv
    relatively_robust,   // syevr
    bisection,           // syevx, sygvx
};

// What any of the Hermitian eigenvalue routines was asked.
template <Scalar T>
struct Eigenproblem {
    EigenMethod method = EigenMethod::divide_and_conquer;
    Pencil pencil = Pencil::standard;
    bool vectors = false;
    Part triangle = Part::lower;
    Operand<T> a;
    Operand<T> b;
    bool packed = false;  // then A and B lie as core/packed.hpp says, and their leading dimensions mean nothing
    Real<T>* values = nullptr;
    Operand<T> z;

    // Only for the routines that select.
    Wanted wanted = Wanted::all;
    Real<T> low = 0;  // the interval is (low, high]
    Real<T> high = 0;
    Range indices;  // all of them, unless they are given
    Real<T> abstol = 0;

    bool selects() const { return method == EigenMethod::relatively_robust || method == EigenMethod::bisection; }
    bool vectors_replace_a() const { return !selects() && !packed; }
};

// Which eigenvectors stedc finds. The values are LAPACK's letters for `compz`.
enum class TridiagonalVectors : char { none = 'N', own = 'I', times_z = 'V' };

struct EigenOutcome {
    int info = 0;
    Index found = 0;  // eigenvalues
};

}  // namespace tandem
