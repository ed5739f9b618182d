// Searches among the libraries of the process. A scope is a handle for dlsym. `find(scope)` gives something that is
// empty unless that scope serves.
#pragma once

#include <dlfcn.h>
#include <link.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tandem::host {

// The path of the library that holds an address, and the same pointer for all its addresses. It is empty for the
// program itself, and null for an address in neither. dladdr would read all of the library's symbols.
inline const char* owner_of(const void* address) {
    struct Search {
        std::uintptr_t address;
        const char* owner;
    } search{reinterpret_cast<std::uintptr_t>(address), nullptr};
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* data) {
            auto& [wanted, owner] = *static_cast<Search*>(data);
            for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
                if (segment.p_type == PT_LOAD && wanted - object->dlpi_addr - segment.p_vaddr < segment.p_memsz)
                    owner = object->dlpi_name;
            }
            return owner != nullptr ? 1 : 0;
        },
        &search);
    return search.owner;
}

// Null for Tandem's own exports, which a library that was linked with them finds first.
inline void* if_foreign(void* address) {
    const char* owner = address != nullptr ? owner_of(address) : nullptr;
    if (owner == nullptr) return address;
    const std::string_view path = owner;
    return path.substr(path.rfind('/') + 1).starts_with("libtandem_") ? nullptr : address;
}

inline void* foreign_symbol(void* scope, const std::string& name) { return if_foreign(dlsym(scope, name.c_str())); }

std::vector<std::string> loaded_libraries();

// The same, but those whose scopes the caller most likely had come first.
std::vector<std::string> libraries_nearest_to(const void* caller, std::string_view name);

// Every name that a loaded library, or the program itself, leaves to the loader. `visit` must not call the loader.
void visit_imports(const std::function<void(std::string_view library, std::string_view name)>& visit);

// Does for the libraries that are loaded already what a preload would have done: each name that they import, and that
// `replacement` has an address for, now leads there. Returns the libraries that could not be changed.
std::vector<std::string> rebind_imports(const std::function<void*(const char* name)>& replacement);

// A caller that is bound to Tandem no longer keeps the displaced library from being unloaded.
inline void keep_loaded(const void* address) { dlopen(owner_of(address), RTLD_LAZY | RTLD_NOLOAD); }

// A library that this loads stays if it serves. One that was loaded already can still be unloaded.
template <typename Find>
auto in_library(const char* path, const Find& find, int mode = RTLD_NOLOAD) -> decltype(find(nullptr)) {
    void* library = path != nullptr ? dlopen(path, RTLD_LAZY | RTLD_LOCAL | mode) : nullptr;
    if (library == nullptr) return {};
    auto found = find(library);
    if (!found || mode == RTLD_NOLOAD) dlclose(library);
    return found;
}

template <typename Find>
auto in_libraries(const std::vector<std::string>& paths, const Find& find) -> decltype(find(nullptr)) {
    for (const std::string& path : paths) {
        if (auto found = in_library(path.c_str(), find)) return found;
    }
    return {};
}

// In the order of loading. Python loads its modules, and their libraries, outside the global scope.
template <typename Find>
auto in_any_loaded_library(const Find& find) -> decltype(find(nullptr)) {
    return in_libraries(loaded_libraries(), find);
}

// Where the loader would have looked, after the global scope, for the name that a call returning to `caller` used.
template <typename Find>
auto in_local_scopes(const void* caller, std::string_view name, const Find& find) -> decltype(find(nullptr)) {
    if (auto found = in_library(owner_of(caller), find)) return found;
    return in_libraries(libraries_nearest_to(caller, name), find);
}

}  // namespace tandem::host
