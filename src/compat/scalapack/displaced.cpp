#include "compat/scalapack/displaced.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <stdexcept>

#include "compat/scopes.hpp"
#include "core/lifetime.hpp"

namespace tandem::compat {
namespace {

// The quotient is 1 only to a library that reads 32 bits.
bool has_narrow_integers(void* iceil) {
    const std::int64_t dividend = (std::int64_t{1} << 32) + 4;
    const std::int64_t divisor = 4;
    return reinterpret_cast<int (*)(const void*, const void*)>(iceil)(&dividend, &divisor) == 1;
}

std::optional<Scalapack> in_scope(void* scope) {
    Scalapack table{};
    void* iceil = foreign_symbol(scope, "iceil_");
    table.grid_info = reinterpret_cast<Scalapack::GridInfo>(foreign_symbol(scope, "blacs_gridinfo_"));
    table.usable = table.grid_info != nullptr && iceil != nullptr && has_narrow_integers(iceil);
    for (std::size_t precision = 0; precision < 4; ++precision) {
        const std::string prefix{'p', "sdcz"[precision]};
        table.laswp[precision] = reinterpret_cast<Scalapack::Laswp>(foreign_symbol(scope, prefix + "laswp_"));
        table.swap[precision] = reinterpret_cast<Scalapack::Swap>(foreign_symbol(scope, prefix + "swap_"));
        if (table.laswp[precision] == nullptr) return std::nullopt;
        table.usable = table.usable && table.swap[precision] != nullptr;
    }
    return table;
}

}  // namespace

const Scalapack& displaced_scalapack(const void* caller) noexcept {
    try {
        auto& by_caller = per_thread<std::map<const void*, Scalapack>>();
        if (const auto known = by_caller.find(caller); known != by_caller.end()) return known->second;
        std::optional<Scalapack> table = in_scope(RTLD_NEXT);
        if (!table) table = in_local_scopes(caller, in_scope);
        if (!table) throw std::runtime_error("no library has p?laswp in all four precisions");
        return by_caller[caller] = *table;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tandem: the search for the program's ScaLAPACK failed: %s\n", error.what());
        std::abort();
    }
}

}  // namespace tandem::compat
