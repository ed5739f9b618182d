#include "compat/blas/displaced.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "compat/scopes.hpp"
#include "core/lifetime.hpp"

namespace tandem::compat {
namespace {

using host::Family;

const api::PrivateEntries& private_entries() {
    const api::PrivateEntries* table = tandem_private_entries(TANDEM_VERSION);
    if (table == nullptr) throw Error(TANDEM_ERROR_INTERNAL, "libtandem is not of version " TANDEM_VERSION);
    return *table;
}

void* look_up(void* scope, Family family, const std::string& name) {
    const bool scipy = family == Family::scipy || family == Family::scipy_ilp64;
    return foreign_symbol(scope, (scipy ? "scipy_" : "") + name + (host::is_ilp64(family) ? "_64_" : "_"));
}

// BLAS has no ilaver. This length is 1 to a library that reads 32 bits, and negative to one that reads 64.
bool has_wide_integers(void* idamax) {
    const Index length = 1 - (Index{1} << 32);
    const Index stride = 1;
    const double x = 1;
    return reinterpret_cast<std::int32_t (*)(const Index*, const double*, const Index*)>(idamax)(&length, &x,
                                                                                                 &stride) == 0;
}

std::optional<Blas> in_scope(void* scope, Family family) {
    void* idamax = look_up(scope, family, "idamax");
    if (idamax == nullptr) return std::nullopt;
    Blas blas{{}, has_wide_integers(idamax), &private_entries()};
    for (std::size_t position = 0; position < blas.entries.size(); ++position) {
        const auto routine = static_cast<Routine>(static_cast<std::size_t>(Routine::gemm) + position);
        for (std::size_t precision = 0; precision < 4; ++precision) {
            void* entry = look_up(scope, family, Problem{routine, "sdcz"[precision], 0, 0}.name());
            if (entry == nullptr) return std::nullopt;
            blas.entries[position][precision] = reinterpret_cast<host::Lapack::Entry>(entry);
        }
    }
    return blas;
}

// A program that calls nothing but our names may have been linked with no BLAS at all, and gets that of Tandem's host
// LAPACK.
Blas outside_global_scope(Family family, const void* caller) {
    const auto find = [=](void* scope) { return in_scope(scope, family); };
    if (const auto blas = in_local_scopes(caller, find)) return *blas;
    const auto gemm = private_entries().host_for(family, caller).lapack->entry<double>(host::Symbol::gemm);
    if (const auto blas = in_loaded_library(owner_of(reinterpret_cast<void*>(gemm)).dli_fname, find)) return *blas;
    throw Error(TANDEM_ERROR_NO_HOST_LAPACK, "no library has the names that the program calls");
}

}  // namespace

const Blas& find_blas(Family family, const void* caller) noexcept {
    try {
        auto& by_caller = per_thread<std::map<std::pair<const void*, Family>, Blas>>();
        if (const auto known = by_caller.find({caller, family}); known != by_caller.end()) return known->second;
        const std::optional<Blas> next = in_scope(RTLD_NEXT, family);
        if (!next) return by_caller[{caller, family}] = outside_global_scope(family, caller);

        keep_loaded(reinterpret_cast<void*>(next->entries[0][0]));
        auto made = std::make_unique<const Blas>(*next);
        const Blas* earlier = nullptr;
        return global_blas[static_cast<std::size_t>(family)].compare_exchange_strong(earlier, made.get())
                   ? *made.release()
                   : *earlier;
    } catch (const std::exception& error) {
        give_up("the search for the host's BLAS", error.what());
    }
}

void give_up(const char* what, const char* cause) {
    std::fprintf(stderr, "tandem: %s failed, and BLAS cannot return an error: %s\n", what, cause);
    std::abort();
}

}  // namespace tandem::compat
