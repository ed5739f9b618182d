#include "interfaces/scalapack/displaced.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <new>
#include <optional>
#include <stdexcept>

#include "core/lifetime.hpp"
#include "host/loader.hpp"

namespace tandem::scalapack {
namespace {

using namespace host;

// The quotient is 1 only to a library that reads 32 bits.
bool has_narrow_integers(void* iceil) {
    const std::int64_t dividend = (std::int64_t{1} << 32) + 4;
    const std::int64_t divisor = 4;
    return reinterpret_cast<int (*)(const void*, const void*)>(iceil)(&dividend, &divisor) == 1;
}

std::optional<Scalapack> in_scope(void* scope, const std::string& prefix) {
    void* laswp = foreign_symbol(scope, prefix + "laswp_");
    if (laswp == nullptr) return std::nullopt;
    keep_loaded(laswp);
    void* swap = foreign_symbol(scope, prefix + "swap_");
    void* grid_info = foreign_symbol(scope, "blacs_gridinfo_");
    void* iceil = foreign_symbol(scope, "iceil_");
    keep_loaded(grid_info);
    const bool complete = swap != nullptr && grid_info != nullptr && iceil != nullptr;
    return Scalapack{reinterpret_cast<Scalapack::Laswp>(laswp), reinterpret_cast<Scalapack::Swap>(swap),
                     reinterpret_cast<Scalapack::GridInfo>(grid_info),
                     complete && owner_of(laswp) == owner_of(swap) && has_narrow_integers(iceil)};
}

Scalapack search(char precision, const void* caller) noexcept {
    try {
        const auto find = [=](void* scope) { return in_scope(scope, {'p', precision}); };
        if (const auto table = find(RTLD_NEXT)) return *table;
        if (const auto table = in_local_scopes(caller, std::string{'p', precision} + "laswp_", find)) return *table;
        throw std::runtime_error("no other library has it");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tandem: the search for the program's p%claswp failed: %s\n", precision, error.what());
        std::abort();
    }
}

}  // namespace

Scalapack displaced_scalapack(char precision, const void* caller) noexcept {
    try {
        auto& by_caller = per_thread<std::map<std::pair<const void*, char>, std::optional<Scalapack>>>();
        std::optional<Scalapack>& known = by_caller[{caller, precision}];
        if (!known) known = search(precision, caller);
        return *known;
    } catch (const std::bad_alloc&) {  // the global scope and the caller's own take no memory to search
        return search(precision, caller);
    }
}

}  // namespace tandem::scalapack
