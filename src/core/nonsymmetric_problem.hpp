// The nonsymmetric eigenproblems and their steps, as the caller passed them. A matrix that is not wanted is empty.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "core/operand.hpp"

namespace tandem {

// LAPACK's w, or for a real matrix its wr and wi.
template <Scalar T>
using EigenvalueArrays = std::array<T*, is_complex<T> ? 1 : 2>;

// gees's callback takes an eigenvalue in the same parts. Its LOGICAL may be wider, and then the low half says all.
template <Scalar T>
using SelectFunction =
    std::conditional_t<is_complex<T>, std::int32_t (*)(const T*), std::int32_t (*)(const T*, const T*)>;

// Where gebal and geevx describe the balancing.
template <std::floating_point R>
struct BalanceOutputs {
    std::int32_t* ilo = nullptr;
    std::int32_t* ihi = nullptr;
    R* scale = nullptr;

    void set_active(Range active) const {
        *ilo = static_cast<std::int32_t>(active.begin + 1);
        *ihi = static_cast<std::int32_t>(active.end);
    }
};

// What geevx and geesx find if `sense` is not 'N'.
template <std::floating_point R>
struct ConditionNumbers {
    char sense = 'N';
    R* of_values = nullptr;
    R* of_vectors = nullptr;

    bool wants_values() const { return sense == 'E' || sense == 'B'; }
    bool wants_vectors() const { return sense == 'V' || sense == 'B'; }
};

template <Scalar T>
struct GeevProblem {
    Operand<T> a;
    EigenvalueArrays<T> values;
    Operand<T> left;
    Operand<T> right;

    bool is_expert = false;  // the routine is geevx, which alone has what follows
    char balance = 'B';
    BalanceOutputs<Real<T>> balancing = {};
    Real<T>* norm = nullptr;
    ConditionNumbers<Real<T>> conditions = {};

    Index sides() const { return (left.rows > 0 ? 1 : 0) + (right.rows > 0 ? 1 : 0); }
};

template <Scalar T>
struct GeesProblem {
    SelectFunction<T> select;  // null without sorting
    Operand<T> a;
    std::int32_t* selected;
    EigenvalueArrays<T> values;
    Operand<T> vectors;

    bool is_expert = false;  // the routine is geesx
    ConditionNumbers<Real<T>> conditions = {};
};

// The values are hseqr's letters.
enum class SchurVectors : char { none = 'N', own = 'I', times_z = 'V' };

template <Scalar T>
struct HseqrProblem {
    bool wants_t;
    SchurVectors vectors;
    Range active;
    Operand<T> h;
    EigenvalueArrays<T> values;
    Operand<T> z;
};

// The values are trevc's letters.
enum class WhichVectors : char { all = 'A', times_z = 'B', selected = 'S' };

template <Scalar T>
struct TrevcProblem {
    char side;
    WhichVectors which;
    HostVector<std::int32_t> select;
    Operand<const T> t;
    Operand<T> left;
    Operand<T> right;
    std::int32_t* found;

    Index columns() const { return std::max(left.cols, right.cols); }
};

}  // namespace tandem
