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

// The program's contexts live in the BLACS that the loader binds, and it looks in the global scope first.
template <typename Function>
bool find_in_blacs(void* scope, const std::string& name, Function& function) {
    void* address = foreign_symbol(RTLD_DEFAULT, name);
    if (address == nullptr) address = foreign_symbol(scope, name);
    if (address != nullptr) keep_loaded(address);
    function = reinterpret_cast<Function>(address);
    return address != nullptr;
}

bool find_messages(void* scope, char precision, Blacs& blacs) {
    const std::string matrix(1, precision);
    const std::string real(1, precision == 's' || precision == 'c' ? 's' : 'd');
    return find_in_blacs(scope, "igamx2d_", blacs.largest) && find_in_blacs(scope, "igesd2d_", blacs.send_integers) &&
           find_in_blacs(scope, "igerv2d_", blacs.receive_integers) &&
           find_in_blacs(scope, matrix + "gesd2d_", blacs.send) &&
           find_in_blacs(scope, matrix + "gerv2d_", blacs.receive) &&
           find_in_blacs(scope, real + "gamx2d_", blacs.largest_reals) &&
           find_in_blacs(scope, real + "gsum2d_", blacs.sum_reals) &&
           find_in_blacs(scope, real + "gebs2d_", blacs.broadcast_reals) &&
           find_in_blacs(scope, real + "gebr2d_", blacs.receive_broadcast_reals);
}

// Null unless the name is in the library that holds `neighbour`.
void* symbol_beside(const void* neighbour, void* scope, const std::string& name) {
    void* const address = foreign_symbol(scope, name);
    return address != nullptr && owner_of(address) == owner_of(neighbour) ? address : nullptr;
}

// A library that replaces some of ScaLAPACK's routines has none of its small tools.
bool is_in_narrow_scalapack(const void* address, void* scope) {
    void* const iceil = symbol_beside(address, scope, "iceil_");
    return iceil != nullptr && has_narrow_integers(iceil);
}

std::optional<Displaced> in_scope(void* scope, const char* symbol) {
    Displaced found{};
    found.routine = foreign_symbol(scope, symbol);
    if (found.routine == nullptr) return std::nullopt;
    keep_loaded(found.routine);
    found.swap = symbol_beside(found.routine, scope, std::string(symbol, 2) + "swap_");
    found.replaceable =
        is_in_narrow_scalapack(found.routine, scope) && find_in_blacs(scope, "blacs_gridinfo_", found.blacs.grid_info);
    found.has_all_of_blacs = found.replaceable && find_messages(scope, symbol[1], found.blacs);
    return found;
}

Displaced search(const char* symbol, const void* caller) noexcept {
    try {
        const auto find = [=](void* scope) { return in_scope(scope, symbol); };
        if (const auto found = find(RTLD_NEXT)) return *found;
        if (const auto found = in_local_scopes(caller, symbol, find)) return *found;
        throw std::runtime_error("no other library has it");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "tandem: the search for the program's %s failed: %s\n", symbol, error.what());
        std::abort();
    }
}

std::optional<Pblas> search_pblas(const void* caller) noexcept {
    return in_library(owner_of(caller), [=](void* scope) -> std::optional<Pblas> {
        Pblas found{reinterpret_cast<Pilaenv>(symbol_beside(caller, scope, "pilaenv_")), {}};
        if (found.pilaenv == nullptr || !is_in_narrow_scalapack(caller, scope)) return std::nullopt;
        keep_loaded(caller);
        return find_in_blacs(scope, "blacs_gridinfo_", found.blacs.grid_info) ? std::optional(found) : std::nullopt;
    });
}

}  // namespace

Displaced displaced(const char* symbol, const void* caller) noexcept {
    try {
        auto& by_caller = per_thread<std::map<std::pair<const void*, const void*>, std::optional<Displaced>>>();
        std::optional<Displaced>& known = by_caller[{caller, symbol}];
        if (!known) known = search(symbol, caller);
        return *known;
    } catch (const std::bad_alloc&) {  // the global scope and the caller's own take no memory to search
        return search(symbol, caller);
    }
}

std::optional<Pblas> pblas_of(const void* caller) noexcept {
    try {
        const auto [known, is_new] = per_thread<std::map<const void*, std::optional<Pblas>>>().try_emplace(caller);
        if (is_new) known->second = search_pblas(caller);
        return known->second;
    } catch (const std::bad_alloc&) {
        return search_pblas(caller);
    }
}

}  // namespace tandem::scalapack
