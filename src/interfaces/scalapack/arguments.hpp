// The arguments of one of ScaLAPACK's drivers. All are addresses, and one that the call does not use may be null.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cctype>
#include <cstdarg>
#include <cstdint>
#include <tuple>

#include "core/symbol.hpp"
#include "interfaces/scalapack/grid.hpp"

namespace tandem::scalapack {

// As in libtandem_blas, Fortran's hidden string lengths are not read, and are added on the way out.
class ArgumentList {
public:
    ArgumentList(std::size_t count, void* first, std::va_list rest) : count_(count) {
        slots_.fill(std::bit_cast<void*>(std::uintptr_t{1}));
        slots_[0] = first;
        for (std::size_t i = 1; i < count; ++i) slots_[i] = va_arg(rest, void*);
    }

    // These read the list from its start, one argument at a time.
    template <typename T>
    T* next() {
        return static_cast<T*>(slots_[read_++]);
    }
    int next_integer() { return *next<const int>(); }
    char next_letter() { return static_cast<char>(std::toupper(*next<const unsigned char>())); }
    int next_length() { return lengths_[read_] = true, next_integer(); }

    template <typename T>
    T* last() const {
        return static_cast<T*>(slots_[count_ - 1]);
    }

    // The routine ignores the slots beyond its own arguments and their lengths.
    void pass_to(void* routine) const {
        std::apply([=](auto... slots) { reinterpret_cast<void (*)(decltype(slots)...)>(routine)(slots...); }, slots_);
    }

    // The same as a workspace query, once the list has been read.
    void query(void* routine) const {
        int minus_one = -1;
        ArgumentList asking = *this;
        for (std::size_t i = 0; i < capacity; ++i) {
            if (lengths_[i]) asking.slots_[i] = &minus_one;
        }
        asking.pass_to(routine);
    }

private:
    static constexpr std::size_t capacity = 39;  // p?hegvx has 36 arguments, of which 3 are letters

    std::size_t count_;
    std::array<void*, capacity> slots_;
    std::bitset<capacity> lengths_;
    std::size_t read_ = 0;
};

// A, IA, JA and DESCA.
template <Scalar T>
struct MatrixArgument {
    static MatrixArgument read(ArgumentList& list) {
        return {list.next<T>(), list.next<const int>(), list.next<const int>(), list.next<const Descriptor>()};
    }

    bool is_on(const Grid& grid) const { return descriptor->context == grid.context(); }

    // Only once ScaLAPACK has checked them.
    Submatrix<T> on(const Grid& grid, Index m, Index n) const {
        const Axis down = grid.down(*descriptor);
        const Axis across = grid.across(*descriptor);
        return {{data, down.local(down.size), across.local(across.size), descriptor->ld},
                {down, {*first_row - 1, *first_row - 1 + m}},
                {across, {*first_col - 1, *first_col - 1 + n}}};
    }

    T* data = nullptr;
    const int* first_row = nullptr;
    const int* first_col = nullptr;
    const Descriptor* descriptor = nullptr;
};

// WORK, RWORK and IWORK, as far as the routine has them with their lengths. Tandem uses none of them.
template <Scalar T>
class WorkArguments {
public:
    WorkArguments() = default;

    WorkArguments(ArgumentList& list, bool has_reals, bool has_integers) : work_(list.next<T>()) {
        given_.work = list.next_length();
        if (has_reals) reals_ = list.next<Real<T>>(), given_.reals = list.next_length();
        if (has_integers) integers_ = list.next<int>(), given_.integers = list.next_length();
    }

    bool is_query() const { return given_.work == -1 || given_.reals == -1 || given_.integers == -1; }

    // After a query, whose answers are in the arrays. Single precision rounds those, so the lengths are rounded alike.
    bool reaches_answer() const {
        return static_cast<Real<T>>(given_.work) >= std::real(*work_) &&
               (reals_ == nullptr || static_cast<Real<T>>(given_.reals) >= *reals_) && has_enough_integers();
    }

    // For a routine whose answers, but for the integers, are more than it demands.
    bool reaches(WorkspaceSizes least) const {
        return given_.work >= least.work && given_.reals >= least.reals && has_enough_integers();
    }

private:
    bool has_enough_integers() const { return integers_ == nullptr || given_.integers >= *integers_; }

    T* work_ = nullptr;
    Real<T>* reals_ = nullptr;
    int* integers_ = nullptr;
    WorkspaceSizes given_;
};

}  // namespace tandem::scalapack
