// The ScaLAPACK that a caller would have reached without Tandem.
#pragma once

#include <cstddef>
#include <optional>

namespace tandem::scalapack {

// Under their Fortran names, which every implementation has. Matrices are in the precision of the routine at hand.
struct Blacs {
    using In = const int*;
    using Letters = const char*;

    void (*grid_info)(In context, int* rows, int* cols, int* row, int* col);
    void (*largest)(In context, Letters scope, Letters topology, In m, In n, int* a, In lda, int* from_row,
                    int* from_col, In ld_from, In to_row, In to_col, std::size_t, std::size_t);
    void (*largest_reals)(In context, Letters scope, Letters topology, In m, In n, void* a, In lda, int* from_row,
                          int* from_col, In ld_from, In to_row, In to_col, std::size_t, std::size_t);
    void (*sum_reals)(In context, Letters scope, Letters topology, In m, In n, void* a, In lda, In to_row, In to_col,
                      std::size_t, std::size_t);
    void (*send_integers)(In context, In m, In n, const int* a, In lda, In to_row, In to_col);
    void (*receive_integers)(In context, In m, In n, int* a, In lda, In from_row, In from_col);
    void (*send)(In context, In m, In n, const void* a, In lda, In to_row, In to_col);
    void (*receive)(In context, In m, In n, void* a, In lda, In from_row, In from_col);
    void (*broadcast_reals)(In context, Letters scope, Letters topology, In m, In n, const void* a, In lda, std::size_t,
                            std::size_t);
    void (*receive_broadcast_reals)(In context, Letters scope, Letters topology, In m, In n, void* a, In lda,
                                    In from_row, In from_col, std::size_t, std::size_t);
};

// A library that was linked with a static ScaLAPACK has only the routines that it uses.
struct Displaced {
    void* routine;
    void* swap;  // p?swap, if the routine's own library has it
    Blacs blacs;

    // Whether the routine is ScaLAPACK's own, takes 32-bit integers, and has BLACS with it.
    bool replaceable;
    bool has_all_of_blacs;  // and not only grid_info
};

// `symbol` is a literal, such as "pdsyevd_". Ends the process if no other library has it.
Displaced displaced(const char* symbol, const void* caller) noexcept;

using Pilaenv = int (*)(const int* context, const char* precision, std::size_t);

struct Pblas {
    Pilaenv pilaenv;
    Blacs blacs;  // only grid_info
};

// Nothing unless the caller lies in a ScaLAPACK with 32-bit integers and a pilaenv_ of its own. A static one that was
// linked with libtandem_blas has none.
std::optional<Pblas> pblas_of(const void* caller) noexcept;

}  // namespace tandem::scalapack
