#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/scalar.hpp"

namespace tandem {

// The eigenproblems come last, and among them the generalized ones.
enum class Routine {
    getrf,
    getrs,
    gesv,
    getri,
    potrf,
    potrs,
    posv,
    potri,
    geqrf,
    geqrs,
    orgqr,
    ormqr,
    gels,
    gemm,  // level-3 BLAS, up to her2k
    trsm,
    trmm,
    syrk,
    herk,
    syr2k,
    her2k,
    heevd,
    heev,
    heevr,
    heevx,
    hegvd,
    hegv,
    hegvx
};

struct RoutineName {
    std::string_view real;
    std::string_view complex = real;
};

// In the order of Routine, without the precision's letter.
inline constexpr auto routine_names = std::to_array<RoutineName>({
    {"getrf"},          {"getrs"},          {"gesv"},           {"getri"},          {"potrf"},
    {"potrs"},          {"posv"},           {"potri"},          {"geqrf"},          {"geqrs"},
    {"orgqr", "ungqr"}, {"ormqr", "unmqr"}, {"gels"},           {"gemm"},           {"trsm"},
    {"trmm"},           {"syrk"},           {"syrk", "herk"},   {"syr2k"},          {"syr2k", "her2k"},
    {"syevd", "heevd"}, {"syev", "heev"},   {"syevr", "heevr"}, {"syevx", "heevx"}, {"sygvd", "hegvd"},
    {"sygv", "hegv"},   {"sygvx", "hegvx"},
});

// What routing, tuning and the log know about a call. ormqr counts as a solve with m x n factors, from either side.
struct Problem {
    Routine routine;
    char precision;  // s, d, c or z
    Index m;
    Index n;
    Index nrhs = 0;
    bool vectors = false;
    Index reflectors = 0;  // of orgqr
    Index depth = 0;       // of level-3 BLAS, whose output is m x n: k, or the order of the triangle
    bool pays = false;     // the verdict of level-3 BLAS's own cost model

    bool complex() const { return precision == 'c' || precision == 'z'; }
    bool double_precision() const { return precision == 'd' || precision == 'z'; }
    Index element_bytes() const { return Index{double_precision() ? 8 : 4} * (complex() ? 2 : 1); }
    Index min_size() const { return is_level3() ? std::min({m, n, depth}) : std::min(m, n); }
    bool is_level3() const { return routine >= Routine::gemm && routine <= Routine::her2k; }
    bool is_eigenproblem() const { return routine >= Routine::heevd; }
    bool is_generalized() const { return routine >= Routine::hegvd; }

    // For a real matrix. A triangle halves a product's.
    double level3_flops() const {
        const bool whole = routine == Routine::gemm || routine == Routine::syr2k || routine == Routine::her2k;
        return (whole ? 2 : 1) * static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(depth);
    }

    bool empty() const {
        switch (routine) {
            case Routine::getrs:
            case Routine::potrs:
            case Routine::geqrs:
            case Routine::ormqr: return min_size() == 0 || nrhs == 0;
            case Routine::gels: return std::max(m, n) == 0 || nrhs == 0;  // an empty A still gives X = 0
            default: return min_size() == 0;
        }
    }

    std::string name() const {
        const RoutineName& names = routine_names[static_cast<std::size_t>(routine)];
        return precision + std::string(complex() ? names.complex : names.real);
    }
};

}  // namespace tandem
