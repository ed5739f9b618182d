#pragma once

#include <cstdint>

#include "core/operand.hpp"

namespace tandem {

// LAPACK's itype, and 0 for a problem without B.
enum class Pencil { standard = 0, a_minus_b = 1, a_times_b = 2, b_times_a = 3 };

// The values are LAPACK's letters for `range`.
enum class Wanted : char { all = 'A', by_value = 'V', by_index = 'I' };

// What any of the Hermitian eigenvalue routines was asked.
template <Scalar T>
struct Eigenproblem {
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
    Operand<T> z;
    std::int32_t* found = nullptr;  // starts as 0

    bool selects() const { return found != nullptr; }
};

}  // namespace tandem
