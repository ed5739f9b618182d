#include "host/search.hpp"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/lifetime.hpp"
#include "core/loading.hpp"
#include "core/log.hpp"

namespace tandem::host {
namespace {

constexpr std::array all_families{Family::plain, Family::scipy, Family::ilp64, Family::scipy_ilp64};
constexpr std::array well_known{"libopenblas.so.0", "libmkl_rt.so.3",    "libmkl_rt.so.2",
                                "libmkl_rt.so",     "libflexiblas.so.3", "liblapack.so.3"};

std::string spelled(Family family, const std::string& name, const char* underscore = "_") {
    const bool scipy = family == Family::scipy || family == Family::scipy_ilp64;
    return (scipy ? "scipy_" : "") + name + underscore + (is_ilp64(family) ? "64_" : "");
}

// Handles are never closed: we keep addresses from these libraries.
void* open_loaded(const char* path) { return dlopen(path, RTLD_LAZY | RTLD_NOLOAD); }

template <typename Function>
Function* look_up(void* library, const std::string& name) {
    return reinterpret_cast<Function*>(dlsym(library, name.c_str()));
}

// Libraries differ in the width of their integers even under the same names. ilaver overwrites half or all of a slot.
bool has_wide_integers(void* library, Family family) {
    const auto ilaver = look_up<void(Index*, Index*, Index*)>(library, spelled(family, "ilaver"));
    if (ilaver == nullptr) return is_ilp64(family);
    std::array<Index, 3> version{-1, -1, -1};
    ilaver(&version[0], &version[1], &version[2]);
    return version[0] >= 0;
}

std::string describe(void* library, Family family, const char* path) {
    std::error_code ignored;
    const std::string file = std::filesystem::weakly_canonical(path, ignored);
    const auto openblas = look_up<const char*()>(library, spelled(family, "openblas_get_config", ""));
    return openblas != nullptr ? std::string(openblas()) + " (" + file + ")" : file;
}

std::optional<Lapack> read_table(const char* path, Family family) {
    void* library = open_loaded(path);
    if (library == nullptr) return std::nullopt;
    Lapack::Entries entries{};
    for (std::size_t symbol = 0; symbol < symbol_names.size(); ++symbol) {
        for (std::size_t precision = 0; precision < 4; ++precision) {
            const std::string_view stem = precision < 2 ? symbol_names[symbol].real : symbol_names[symbol].complex;
            if (stem.empty()) continue;
            const std::string name = spelled(family, "sdcz"[precision] + std::string(stem));
            Lapack::Entry& entry = entries[symbol][precision];
            entry = look_up<void()>(library, name);
            if (entry == nullptr) return std::nullopt;
        }
    }
    return Lapack(entries, look_up<Lapack::XerblaArray>(library, spelled(family, "xerbla_array")),
                  has_wide_integers(library, family), describe(library, family, path));
}

struct Tables {
    std::map<const void*, std::optional<Lapack>> by_landmark;
    std::map<std::string, const Lapack*> by_setting;
    std::map<std::pair<Family, const void*>, const Lapack*> by_caller;
};

// The LAPACK that a lookup in `scope` reaches. Tandem exports no getrf2, so that symbol always leads to a real one.
const Lapack* reached_from(void* scope, Family family) {
    const void* landmark = dlsym(scope, spelled(family, "dgetrf2").c_str());
    if (landmark == nullptr) return nullptr;
    auto& tables = per_process<Tables>();
    std::unique_lock lock(table_mutex());
    auto known = tables.by_landmark.find(landmark);
    if (known == tables.by_landmark.end()) {
        lock.unlock();
        Dl_info owner{};
        std::optional<Lapack> table =
            dladdr(landmark, &owner) != 0 ? read_table(owner.dli_fname, family) : std::nullopt;
        lock.lock();
        known = tables.by_landmark.try_emplace(landmark, std::move(table)).first;
    }
    return known->second ? &*known->second : nullptr;
}

const Lapack* reached_from(void* scope, std::span<const Family> families) {
    for (const Family family : families) {
        if (const Lapack* lapack = reached_from(scope, family)) return lapack;
    }
    return nullptr;
}

const Lapack* in_library(const char* name, int mode, std::span<const Family> families) {
    void* library = dlopen(name, mode);
    if (library == nullptr) return nullptr;
    const Lapack* lapack = reached_from(library, families);
    if (lapack == nullptr) dlclose(library);
    return lapack;
}

// Python loads its modules, and their LAPACKs, outside the global scope.
const Lapack* in_any_loaded_library(std::span<const Family> families) {
    std::vector<std::string> paths;
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* list) {
            if (*object->dlpi_name != '\0')
                static_cast<std::vector<std::string>*>(list)->emplace_back(object->dlpi_name);
            return 0;
        },
        &paths);
    for (const std::string& path : paths) {
        if (const Lapack* lapack = in_library(path.c_str(), RTLD_LAZY | RTLD_NOLOAD, families)) return lapack;
    }
    return nullptr;
}

// A library's calls to its own routines go to the program's LAPACK if that has the same names.
bool clashes_with_the_programs(const char* name) {
    constexpr Family plain = Family::plain;
    const Lapack* const programs = reached_from(RTLD_DEFAULT, plain);
    const Lapack* const named = in_library(name, RTLD_LAZY | RTLD_LOCAL, {&plain, 1});
    return programs != nullptr && named != nullptr && programs->wide() != named->wide();
}

const Lapack* named_by(const std::string& setting) {
    const bool clashes = clashes_with_the_programs(setting.c_str());
    const Lapack* lapack = clashes ? nullptr : in_library(setting.c_str(), RTLD_LAZY | RTLD_LOCAL, all_families);
    if (lapack != nullptr) return lapack;
    warn_once("TANDEM_HOST_LAPACK cannot be \"" + setting + "\": " +
              (clashes ? "the program has a LAPACK with the same names and integers of another width"
                       : "it accepts the name or path of a library with BLAS and LAPACK 3.6 or later") +
              ". Using the default.");
    return nullptr;
}

const Lapack* search(const std::string& setting) {
    if (const Lapack* lapack = setting.empty() ? nullptr : named_by(setting)) return lapack;
    if (const Lapack* lapack = reached_from(RTLD_DEFAULT, all_families)) return lapack;
    if (const Lapack* lapack = in_any_loaded_library(all_families)) return lapack;
    for (const char* name : well_known) {
        if (const Lapack* lapack = in_library(name, RTLD_LAZY | RTLD_LOCAL, all_families)) return lapack;
    }
    throw Error(TANDEM_ERROR_NO_HOST_LAPACK, "no host LAPACK was found: install OpenBLAS, or set TANDEM_HOST_LAPACK");
}

const Lapack* search(Family family, const void* caller) {
    if (const Lapack* lapack = reached_from(RTLD_DEFAULT, family)) return lapack;
    if (Dl_info module{}; dladdr(caller, &module) != 0) {
        if (const Lapack* lapack = in_library(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD, {&family, 1})) return lapack;
    }
    return in_any_loaded_library({&family, 1});
}

template <typename Key, typename Search>
const Lapack* remembered(std::map<Key, const Lapack*>& answers, const Key& key, Search look) {
    std::unique_lock lock(table_mutex());
    if (const auto known = answers.find(key); known != answers.end()) return known->second;
    lock.unlock();
    const Loading loading;
    const Lapack* found = look();
    lock.lock();
    return answers.try_emplace(key, found).first->second;
}

struct LastFound {
    std::string setting;
    const Lapack* lapack = nullptr;
};

}  // namespace

const Lapack& find_lapack(const std::string& setting) {
    auto& last = per_thread<LastFound>();  // small calls from many threads must not queue for the lock
    if (last.lapack == nullptr || last.setting != setting) {
        last = {setting, remembered(per_process<Tables>().by_setting, setting, [&] { return search(setting); })};
    }
    return *last.lapack;
}

const Lapack* find_displaced_lapack(Family family, const void* caller) {
    return remembered(per_process<Tables>().by_caller, {family, caller}, [=] { return search(family, caller); });
}

}  // namespace tandem::host
