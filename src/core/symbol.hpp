// A routine of LAPACK or BLAS, as the table of signatures describes it. core/generated/symbols.hpp lists them all.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/scalar.hpp"

namespace tandem {

// What an argument is for. That is enough to read a call, to pass it on, and to make an empty one.
enum class Role : char {
    option,  // a letter
    size,
    leading_dimension,
    integer,
    last_index,  // of a range that is counted from 1, and so 0 in an empty call
    scalar,
    array,  // or a function
    count,  // an integer that the routine writes
    info,
    work,
    real_work,
    integer_work,
    logical_work,
    work_length,
    real_work_length,
    integer_work_length,
};

constexpr bool is_workspace(Role role) { return role >= Role::work; }
constexpr bool is_length(Role role) { return role >= Role::work_length; }

// The lengths of work, rwork, iwork and bwork. An array that a routine does not have has 0.
struct WorkspaceSizes {
    Index work = 0;
    Index reals = 0;
    Index integers = 0;
    Index logicals = 0;

    // Of the array that has this role, or whose length has.
    constexpr Index& operator[](Role role) {
        if (role == Role::work || role == Role::work_length) return work;
        if (role == Role::logical_work) return logicals;
        return role == Role::real_work || role == Role::real_work_length ? reals : integers;
    }
};

struct Symbol {
    enum class Kind {
        lapack,     // Tandem serves it
        extension,  // the same, but LAPACK's libraries do not have it
        blas,       // the same, in level-3 BLAS
        helper,     // Tandem only calls it, so its arguments are not listed
    };

    // The real and the complex routine may differ in both.
    struct Form {
        std::string_view stem;        // the name without the precision's letter
        std::span<const Role> roles;  // of the Fortran arguments
    };

    constexpr const Form& form(Precision precision) const { return precision.is_complex() ? complex : real; }
    std::string name(Precision precision) const { return precision.letter() + std::string(form(precision).stem); }

    std::size_t index;  // in symbols::all
    Kind kind;
    Form real;
    Form complex;
    std::string_view letters;  // a valid one for each option
    std::size_t first_size;    // the sizes follow each other, from this position
    std::size_t size_count;
    bool has_superb;  // after the others, in the forms without a workspace, whose callers cannot look there
    bool sizes_all;   // a query also sizes an rwork and an iwork that have no length
};

}  // namespace tandem
