#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/operand.hpp"

namespace tandem {

// A hash of a host matrix's entries in any order, and so in either layout.
template <Scalar T>
std::uint64_t fingerprint_of(Operand<T> a) {
    const HostMatrix<T> stored = a.storage();
    std::uint64_t sum = 0;
    for (Index j = 0; j < stored.cols; ++j) {
        for (Index i = 0; i < stored.rows; ++i)
            sum += std::hash<std::string_view>()({reinterpret_cast<const char*>(&stored(i, j)), sizeof(T)});
    }
    return sum;
}

}  // namespace tandem
