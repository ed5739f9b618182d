#include "host/loader.hpp"

#include <algorithm>
#include <bit>
#include <exception>

namespace tandem::host {
namespace {

// Null if the object has no such table. The loader relocates the addresses only where it can write to them.
template <typename Entry>
const Entry* dynamic_table(const dl_phdr_info& object, ElfW(Sxword) tag) {
    for (const auto& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (segment.p_type != PT_DYNAMIC) continue;
        for (auto entry = std::bit_cast<const ElfW(Dyn)*>(object.dlpi_addr + segment.p_vaddr); entry->d_tag != DT_NULL;
             ++entry) {
            const ElfW(Addr) address = entry->d_un.d_ptr;
            if (entry->d_tag == tag)
                return std::bit_cast<const Entry*>(address < object.dlpi_addr ? address + object.dlpi_addr : address);
        }
    }
    return nullptr;
}

// In either kind of hash table, the second word counts a first run of symbols that holds the undefined ones.
bool imports(const dl_phdr_info& object, std::string_view name) {
    const auto* hash = dynamic_table<ElfW(Word)>(object, DT_GNU_HASH);
    if (hash == nullptr) hash = dynamic_table<ElfW(Word)>(object, DT_HASH);
    if (hash == nullptr) return false;
    const char* names = dynamic_table<char>(object, DT_STRTAB);
    return std::ranges::any_of(
        std::span(dynamic_table<ElfW(Sym)>(object, DT_SYMTAB), hash[1]),
        [&](const auto& symbol) { return symbol.st_shndx == SHN_UNDEF && names + symbol.st_name == name; });
}

// An exception must not pass through the loader, which holds a lock.
void for_each_library(const auto& visit) {
    std::exception_ptr failure;
    auto guarded = [&](const dl_phdr_info& object) {
        try {
            visit(object);
        } catch (...) {
            failure = std::current_exception();
        }
        return failure ? 1 : 0;
    };
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* call) { return (*static_cast<decltype(guarded)*>(call))(*object); },
        &guarded);
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

std::vector<std::string> loaded_libraries() {
    std::vector<std::string> paths;
    for_each_library([&](const dl_phdr_info& object) { paths.emplace_back(object.dlpi_name); });
    return paths;
}

// A library that does not name its LAPACK got it from the module that brought it in, and dlopen loads a module right
// before its dependencies. So the search goes backwards from the caller. If the caller does not import the name, a tail
// call has hidden the true one, and the search starts from the latest library that does.
std::vector<std::string> libraries_nearest_to(const void* caller, std::string_view name) {
    const char* const owner = owner_of(caller);
    std::vector<std::string> paths;
    std::ptrdiff_t up_to_caller = 0;
    bool is_settled = false;
    for_each_library([&](const dl_phdr_info& object) {
        paths.emplace_back(object.dlpi_name);
        if (is_settled || !imports(object, name)) return;
        up_to_caller = std::ssize(paths);
        is_settled = object.dlpi_name == owner;
    });
    std::reverse(paths.begin(), paths.begin() + up_to_caller);
    return paths;
}

}  // namespace tandem::host
