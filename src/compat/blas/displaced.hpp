// The BLAS that a caller would have reached without Tandem.
#pragma once

#include <array>
#include <atomic>

#include "api/entries.hpp"

namespace tandem::compat {

inline constexpr std::size_t blas_position(Routine routine) {
    return static_cast<std::size_t>(routine) - static_cast<std::size_t>(Routine::gemm);
}

struct Blas {
    std::array<std::array<host::Lapack::Entry, 4>, blas_position(Routine::her2k) + 1> entries;  // by precision within
    bool wide;  // whether its integers, and so the caller's, have 64 bits
    const api::PrivateEntries* tandem;

    // An integer passed by address.
    Index operator[](const void* integer) const {
        return wide ? *static_cast<const Index*>(integer) : *static_cast<const std::int32_t*>(integer);
    }
};

// By family. A BLAS in the global scope serves every caller.
inline std::array<std::atomic<const Blas*>, 4> global_blas{};

const Blas& find_blas(host::Family family, const void* caller) noexcept;

// Ends the process if there is none.
inline const Blas& displaced_blas(host::Family family, const void* caller) {
    const Blas* global = global_blas[static_cast<std::size_t>(family)];
    return global != nullptr ? *global : find_blas(family, caller);
}

// BLAS has no way to report a failure, and to return would pass a wrong answer for a right one.
[[noreturn]] void give_up(const char* what, const char* cause);

}  // namespace tandem::compat
