#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/scalar.hpp"

namespace tandem {

enum class Routine { getrf, getrs, gesv, geqrf, geqrs, heevd };

struct RoutineName {
    std::string_view real;
    std::string_view complex = real;
};

// In the order of Routine, without the precision's letter.
inline constexpr std::array<RoutineName, 6> routine_names{{
    {"getrf"},
    {"getrs"},
    {"gesv"},
    {"geqrf"},
    {"geqrs"},
    {"syevd", "heevd"},
}};

// What routing, tuning and the log know about a call.
struct Problem {
    Routine routine;
    char precision;  // s, d, c or z
    Index m;
    Index n;
    Index nrhs = 0;
    bool vectors = false;

    bool complex() const { return precision == 'c' || precision == 'z'; }
    bool double_precision() const { return precision == 'd' || precision == 'z'; }
    Index min_size() const { return std::min(m, n); }
    bool only_solves() const { return routine == Routine::getrs || routine == Routine::geqrs; }
    bool empty() const { return min_size() == 0 || (only_solves() && nrhs == 0); }

    std::string name() const {
        const RoutineName& names = routine_names[static_cast<std::size_t>(routine)];
        return precision + std::string(complex() ? names.complex : names.real);
    }
};

}  // namespace tandem
