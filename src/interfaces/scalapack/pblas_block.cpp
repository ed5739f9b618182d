// Keeps libtandem_blas's deep block for the products that a GPU could take. It would only slow the rest of PBLAS.
//
// pilaenv_ is told nothing of the call that asks, and pdtrsm even passes it a context that is not set yet. So the
// routines of level 3 note their sizes and their grid on the way to PBLAS. The ranks of a grid must get the same
// answer, and so it depends only on those global sizes and on the size of the grid.
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <optional>
#include <utility>

#include "core/tuning.hpp"
#include "dispatch/entries.hpp"
#include "dispatch/gathering.hpp"
#include "interfaces/scalapack/arguments.hpp"

namespace tandem::scalapack {
namespace {

// A product's m, n and k, in any order.
using Extents = std::array<Index, 3>;

struct Product {
    Extents extents;
    int context;
};

thread_local std::optional<Product> in_progress;

Extents of_general(ArgumentList& list) {
    list.next_letter(), list.next_letter();
    return {list.next_integer(), list.next_integer(), list.next_integer()};
}

Extents of_rank_update(ArgumentList& list) {
    list.next_letter(), list.next_letter();
    const Index n = list.next_integer();
    return {n, n, list.next_integer()};
}

// With a symmetric or triangular matrix, whose side is the first of the letters.
template <int letters>
Extents of_one_side(ArgumentList& list) {
    const bool is_left = list.next_letter() == 'L';
    for (int i = 1; i < letters; ++i) list.next_letter();
    const Index m = list.next_integer();
    const Index n = list.next_integer();
    return {m, n, is_left ? m : n};
}

void pass_on(const char* symbol, const void* caller, const ArgumentList& arguments, const Extents& extents) {
    const auto outer = std::exchange(in_progress, Product{extents, arguments.last<const Descriptor>()->context});
    arguments.pass_to(displaced(symbol, caller).routine);
    in_progress = outer;
}

// PBLAS leaves the largest of the three matrices where it is, and cuts the remaining extent into blocks.
bool gains_from_deep_block(Extents extents, Index ranks, Index own_block) {
    std::ranges::sort(extents);
    return extents[0] > own_block && extents[1] * extents[2] >= tuning::pblas_deep_from_elements * ranks;
}

int pblas_block(const void* caller, const int* context, const char* letter) {
    const dispatch::PrivateEntries* tandem = tandem_private_entries(TANDEM_VERSION);
    const std::optional<Pblas> pblas = pblas_of(caller);
    if (pblas && tandem != nullptr && tandem->gathering.may_vary_pblas_block()) {
        const int own = pblas->pilaenv(context, letter, 1);
        if (!in_progress) return own;
        if (!gains_from_deep_block(in_progress->extents, Grid(pblas->blacs, in_progress->context).size(), own))
            return own;
    }
    static void* const next = dlsym(RTLD_NEXT, "pilaenv_");  // libtandem_blas's, under `tandem run`
    void* const pilaenv = next != nullptr ? next : displaced("pilaenv_", caller).routine;
    return reinterpret_cast<Pilaenv>(pilaenv)(context, letter, 1);
}

}  // namespace

// The result is wide for a caller with 64-bit integers.
extern "C" [[gnu::visibility("default")]] Index pilaenv_(const int* context, const char* letter) {
    return pblas_block(__builtin_return_address(0), context, letter);
}

// As in eigensolvers.cpp, with the numbers of their arguments.
#define EXPORT(name, count, extents_of)                                                \
    extern "C" [[gnu::visibility("default")]] void name(void* first, ...) {            \
        std::va_list rest;                                                             \
        va_start(rest, first);                                                         \
        ArgumentList arguments(count, first, rest);                                    \
        va_end(rest);                                                                  \
        pass_on(#name, __builtin_return_address(0), arguments, extents_of(arguments)); \
    }

#define EXPORT_SYMMETRIC(x, sy)               \
    EXPORT(p##x##sy##mm_, 18, of_one_side<2>) \
    EXPORT(p##x##sy##rk_, 14, of_rank_update) \
    EXPORT(p##x##sy##r2k_, 18, of_rank_update)

#define EXPORT_ALL(x, T)                    \
    EXPORT(p##x##gemm_, 19, of_general)     \
    EXPORT(p##x##trmm_, 15, of_one_side<4>) \
    EXPORT(p##x##trsm_, 15, of_one_side<4>) \
    EXPORT_SYMMETRIC(x, sy)

TANDEM_FOR_EACH_PRECISION(EXPORT_ALL)
EXPORT_SYMMETRIC(c, he)
EXPORT_SYMMETRIC(z, he)

}  // namespace tandem::scalapack
