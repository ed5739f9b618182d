#include "host/loader.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <exception>

namespace tandem::host {
namespace {

// Zero if the object has no such entry.
ElfW(Addr) dynamic_value(const dl_phdr_info& object, ElfW(Sxword) tag) {
    for (const auto& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (segment.p_type != PT_DYNAMIC) continue;
        for (auto entry = std::bit_cast<const ElfW(Dyn)*>(object.dlpi_addr + segment.p_vaddr); entry->d_tag != DT_NULL;
             ++entry) {
            if (entry->d_tag == tag) return entry->d_un.d_ptr;
        }
    }
    return 0;
}

// Null if the object has no such table. The loader relocates the addresses only where it can write to them.
template <typename Entry>
const Entry* dynamic_table(const dl_phdr_info& object, ElfW(Sxword) tag) {
    const ElfW(Addr) address = dynamic_value(object, tag);
    return std::bit_cast<const Entry*>(address != 0 && address < object.dlpi_addr ? address + object.dlpi_addr
                                                                                  : address);
}

// In either kind of hash table, the second word counts a first run of symbols that holds the undefined ones.
void for_each_import(const dl_phdr_info& object, const auto& visit) {
    const auto* hash = dynamic_table<ElfW(Word)>(object, DT_GNU_HASH);
    if (hash == nullptr) hash = dynamic_table<ElfW(Word)>(object, DT_HASH);
    if (hash == nullptr) return;
    const char* names = dynamic_table<char>(object, DT_STRTAB);
    for (const auto& symbol : std::span(dynamic_table<ElfW(Sym)>(object, DT_SYMTAB), hash[1])) {
        if (symbol.st_shndx == SHN_UNDEF) visit(names + symbol.st_name);
    }
}

bool imports(const dl_phdr_info& object, std::string_view name) {
    bool found = false;
    for_each_import(object, [&](std::string_view import) { found |= import == name; });
    return found;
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

// A slot for calls, a slot for the address, or a pointer among the data, as in the tables of SciPy's wrappers.
bool stores_address(const ElfW(Rela) & relocation) {
    [[maybe_unused]] const auto type = ELF64_R_TYPE(relocation.r_info);
#if defined(__x86_64__)
    return relocation.r_addend == 0 && (type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_X86_64_64);
#elif defined(__aarch64__)
    return relocation.r_addend == 0 &&
           (type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT || type == R_AARCH64_ABS64);
#else
    return false;
#endif
}

// Other threads may be calling through the slot. The loader has write-protected the whole pages of PT_GNU_RELRO.
bool overwrite(const dl_phdr_info& object, ElfW(Addr) offset, void* address) {
    const auto page_size = static_cast<ElfW(Addr)>(sysconf(_SC_PAGESIZE));
    const ElfW(Addr) page = offset / page_size * page_size;
    bool is_data = false;
    bool is_protected = false;
    for (const auto& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (offset - segment.p_vaddr >= segment.p_memsz) continue;
        if (segment.p_type == PT_LOAD) is_data = (segment.p_flags & PF_W) != 0;
        if (segment.p_type == PT_GNU_RELRO) is_protected = page + page_size <= segment.p_vaddr + segment.p_memsz;
    }
    const auto protect = [&](int mode) {
        return !is_protected || mprotect(std::bit_cast<void*>(object.dlpi_addr + page), page_size, mode) == 0;
    };
    if (!is_data || !protect(PROT_READ | PROT_WRITE)) return false;
    std::atomic_ref(*std::bit_cast<void**>(object.dlpi_addr + offset)).store(address);
    protect(PROT_READ);
    return true;
}

bool rebind(const dl_phdr_info& object, const std::function<void*(const char*)>& replacement) {
    const auto* symbols = dynamic_table<ElfW(Sym)>(object, DT_SYMTAB);
    const char* names = dynamic_table<char>(object, DT_STRTAB);
    bool is_whole = true;
    for (const auto& [table, bytes] : {std::pair(DT_RELA, DT_RELASZ), std::pair(DT_JMPREL, DT_PLTRELSZ)}) {
        const std::size_t count = dynamic_value(object, bytes) / sizeof(ElfW(Rela));
        for (const auto& relocation : std::span(dynamic_table<ElfW(Rela)>(object, table), count)) {
            const auto& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
            void* const address =
                symbol.st_name != 0 && symbol.st_shndx == SHN_UNDEF ? replacement(names + symbol.st_name) : nullptr;
            if (address != nullptr)
                is_whole &= stores_address(relocation) && overwrite(object, relocation.r_offset, address);
        }
    }
    return is_whole;
}

}  // namespace

// `replacement` may call the loader, so it runs outside the loader's walk, while a handle keeps the library in place.
std::vector<std::string> rebind_imports(const std::function<void*(const char*)>& replacement) {
    std::vector<std::string> unchanged;
    for (const std::string& path : loaded_libraries()) {
        in_library(path.c_str(), [&](void* /*scope*/) {
            dl_phdr_info object{};
            for_each_library([&](const dl_phdr_info& other) {
                if (object.dlpi_name == nullptr && other.dlpi_name == path) object = other;
            });
            if (!rebind(object, replacement)) unchanged.push_back(path);
            return true;
        });
    }
    return unchanged;
}

void visit_imports(const std::function<void(std::string_view library, std::string_view name)>& visit) {
    for_each_library([&](const dl_phdr_info& object) {
        for_each_import(object, [&](std::string_view name) { visit(object.dlpi_name, name); });
    });
}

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
