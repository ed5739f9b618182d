// What the steps of a merge leave for each other.
//
// With the pieces' eigenvectors as its basis, a merge is the eigenproblem of D + rho z z^T (Cuppen, 1981). Deflation
// settles some eigenpairs at once. The other entries of D become the *poles* of the secular equation, which has as many
// *roots*. Each eigenpair has a *slot*: first the roots in ascending order, then the deflated ones.
#pragma once

#include <cstddef>

#include "core/scalar.hpp"
#include "device/tridiagonal/arithmetic.hpp"

namespace tandem::tridiagonal {

// The poles, and how many of their vectors have entries in the upper and in the lower piece's rows.
struct PoleCount {
    int poles;
    int upper;
    int lower;

    friend constexpr PoleCount operator+(PoleCount a, PoleCount b) {
        return {a.poles + b.poles, a.upper + b.upper, a.lower + b.lower};
    }
};

// Of an eigenvalue, in the order of the results.
struct Place {
    int slot;
    int roots_before;
};

// A vector's column of the basis in the upper and in the lower piece's rows.
struct Columns {
    static constexpr int none = -1;
    int upper;
    int lower;
};

// A run of such columns in each piece's rows.
struct Span {
    int begin;
    int end;

    constexpr bool has(int column) const { return column >= begin && column < end; }
};

struct BasisColumns {
    Span upper;
    Span lower;
};

// An entry of D and of z.
template <typename R>
struct Item {
    R value;
    R z;
    int source;   // its vector among the upper piece's and then the lower's; the last one, if it is a mixture
    short upper;  // whether the vector has entries in these rows; wide, so that a copy reads no padding
    short lower;
};

// The item that is carried into a stretch of the search for rotations, unless its z is zero.
template <typename R>
struct Carry {
    Item<R> item;
    bool is_new;
};

// A step in gathering the basis. It takes up a vector, and rotates the one in hand into it if it `joins`. What stays of
// it after the next move goes to the target.
template <typename R>
struct alignas(16) Move {
    R cosine;
    R sine;
    int source;
    int joins;
    Columns target;
};

template <typename R>
struct alignas(2 * sizeof(R)) Pole {
    R value;
    R weight;  // rho z^2
};

// A pole's entry of z, and where its vector is.
template <typename R>
struct alignas(8) Component {
    R z;
    Columns columns;
};

// The nearest pole and the distance from it, which give the distance from any pole to full relative accuracy.
template <typename R>
struct alignas(2 * sizeof(R)) Root {
    R origin;
    R offset;

    constexpr R minus(R pole) const { return (origin - pole) + offset; }
};

// One merge's part of each array. Items, poles and roots are multiplied by the scale.
template <typename R>
struct Merge {
    Index begin;  // its first row
    int size;
    int upper_size;

    R* values;
    PoleCount* pole_count;
    Place* places;
    Move<R>* moves;

    R* scale;
    R* slot_values;
    R* normalisers;  // the factor of each root's latest coordinates
    Item<R>* items;
    Item<R>* candidates;
    Carry<R>* carries;
    Pole<R>* poles;
    Component<R>* components;
    Root<R>* roots;
};

// The length of each array in the scratch, which keeps the next one aligned.
constexpr Index scratch_length(Index n) { return (n + 31) / 32 * 32; }

template <typename R>
constexpr Index scratch_bytes(Index n) {
    constexpr Index each = 3 * sizeof(R) + 2 * sizeof(Item<R>) + sizeof(Carry<R>) + sizeof(Pole<R>) +
                           sizeof(Component<R>) + sizeof(Root<R>);
    return scratch_length(n) * each;
}

// A device::Level as the functions of this folder see it.
template <typename R>
struct Merges {
    Index order;
    Index piece;
    R* values;
    PoleCount* pole_counts;
    Place* places;
    Move<R>* moves;
    std::byte* scratch;

    TANDEM_HOST_DEVICE Merge<R> operator[](Index number) const {
        const Index begin = 2 * piece * number;
        const Index left = order - begin;
        Merge<R> merge{};
        merge.begin = begin;
        merge.size = static_cast<int>(left < 2 * piece ? left : 2 * piece);
        merge.upper_size = static_cast<int>(left < piece ? left : piece);
        merge.values = values + begin;
        merge.pole_count = pole_counts + number;
        merge.places = places + begin;
        merge.moves = moves + begin;

        std::byte* next = scratch;
        const auto take = [&](auto*& array) {
            array = reinterpret_cast<std::remove_reference_t<decltype(array)>>(next) + begin;
            next += scratch_length(order) * Index{sizeof(*array)};
        };
        take(merge.scale);
        take(merge.slot_values);
        take(merge.normalisers);
        take(merge.items);
        take(merge.candidates);
        take(merge.carries);
        take(merge.poles);
        take(merge.components);
        take(merge.roots);
        return merge;
    }

    // A GPU divides 32-bit numbers much sooner.
    TANDEM_HOST_DEVICE Merge<R> with_row(Index row) const {
        return (*this)[static_cast<unsigned>(row) / static_cast<unsigned>(2 * piece)];
    }
};

}  // namespace tandem::tridiagonal
