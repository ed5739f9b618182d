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
    Real<T>* values = nullptr;

    // Only for the routines that select. With the others, the vectors replace A.
    Wanted wanted = Wanted::all;
    Real<T> low = 0;  // the interval is (low, high]
    Real<T> high = 0;
    Range indices;  // all of them, unless they are given
    Real<T> abstol = 0;
    Operand<T> z;

    bool selects() const { return method == EigenMethod::relatively_robust || method == EigenMethod::bisection; }
};

struct EigenOutcome {
    int info = 0;
    Index found = 0;  // eigenvalues
};

}  // namespace tandem
