// libtandem_blas's exports, loaded so that they do not displace the BLAS that the checks use.
#pragma once

#include <dlfcn.h>
#include <tandem/tandem.h>

#include <filesystem>
#include <stdexcept>
#include <string>

namespace tandem::support {

inline void* tandem_blas(const std::string& symbol) {
    static void* const library = [] {
        Dl_info neighbour{};
        dladdr(dlsym(RTLD_DEFAULT, "tandem_query"), &neighbour);
        const auto path = std::filesystem::path(neighbour.dli_fname).replace_filename("libtandem_blas.so");
        return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    }();
    void* entry = library != nullptr ? dlsym(library, symbol.c_str()) : nullptr;
    if (entry == nullptr) throw std::runtime_error("cannot load " + symbol + " from libtandem_blas.so");
    return entry;
}

// Calls a routine in Fortran's way. Every argument is an address.
template <typename... Addresses>
void call_blas(void* entry, Addresses... addresses) {
    reinterpret_cast<void (*)(Addresses...)>(entry)(addresses...);
}

}  // namespace tandem::support
