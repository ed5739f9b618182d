// Searches for a library that a preload has displaced. `find(scope)` gives an optional table, from a handle for dlsym.
#pragma once

#include <dlfcn.h>
#include <link.h>

#include <string>
#include <vector>

namespace tandem::compat {

inline Dl_info owner_of(const void* address) {
    Dl_info owner{};
    return dladdr(address, &owner) != 0 ? owner : Dl_info{};
}

// Null for the preload's own exports, which a library that was linked with them finds first.
inline void* foreign_symbol(void* scope, const std::string& name) {
    static constexpr char ours = 0;
    void* found = dlsym(scope, name.c_str());
    return found != nullptr && owner_of(found).dli_fbase != owner_of(&ours).dli_fbase ? found : nullptr;
}

// A caller that is bound to the preload no longer keeps the displaced library from being unloaded.
inline void keep_loaded(const void* address) { dlopen(owner_of(address).dli_fname, RTLD_LAZY | RTLD_NOLOAD); }

// The handle of a library that serves is never closed: we keep addresses from it.
template <typename Find>
auto in_loaded_library(const char* path, const Find& find) -> decltype(find(nullptr)) {
    void* library = path != nullptr ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (library == nullptr) return {};
    auto table = find(library);
    if (!table) dlclose(library);
    return table;
}

inline std::vector<std::string> loaded_libraries() {
    std::vector<std::string> paths;
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* list) {
            static_cast<std::vector<std::string>*>(list)->emplace_back(object->dlpi_name);
            return 0;
        },
        &paths);
    return paths;
}

// Python loads its modules, and their libraries, outside the global scope. The caller's own come first.
template <typename Find>
auto in_local_scopes(const void* caller, const Find& find) -> decltype(find(nullptr)) {
    if (auto table = in_loaded_library(owner_of(caller).dli_fname, find)) return table;
    for (const std::string& path : loaded_libraries()) {
        if (auto table = in_loaded_library(path.c_str(), find)) return table;
    }
    return {};
}

}  // namespace tandem::compat
