#include "interfaces/drop_in/call_site.hpp"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <atomic>
#include <span>

#include "interfaces/drop_in/invocation.hpp"

namespace tandem::drop_in {
namespace {

std::atomic<std::uint64_t> unloads = 0;

// RTLD_NEXT starts from the library that dlsym returns to, so this must be no tail call.
void* next_in_global_scope(const char* name) {
    void* volatile found = dlsym(RTLD_NEXT, name);
    return found;
}

int note_unloads(dl_phdr_info* first_library, std::size_t /*size*/, void* /*data*/) {
    unloads = first_library->dlpi_subs;
    return 1;
}

// A hash table without a lock. An entry is never freed, since a thread may be reading it.
class KnownSites {
public:
    const host::CallSite* find(const host::CallOrigin& origin) {
        for (const Slot& slot : slots_for(origin)) {
            if (const Entry* entry = slot; entry != nullptr && entry->origin == origin) return &entry->site;
        }
        return nullptr;
    }

    // Unless its slots are all taken.
    void add(const host::CallOrigin& origin, const host::CallSite& site) {
        if (find(origin) != nullptr) return;
        for (Slot& slot : slots_for(origin)) {
            if (const Entry* entry = slot; entry != nullptr && entry->origin.unloads >= origin.unloads) continue;
            slot = new Entry{origin, site};
            return;
        }
    }

private:
    struct Entry {
        host::CallOrigin origin;
        host::CallSite site;
    };
    using Slot = std::atomic<const Entry*>;

    static constexpr std::size_t buckets = 509;  // a prime
    static constexpr std::size_t ways = 4;

    std::span<Slot, ways> slots_for(const host::CallOrigin& origin) {
        const auto number = [](const void* address) { return reinterpret_cast<std::uintptr_t>(address); };
        return slots_[(number(origin.caller) + number(origin.called)) % buckets];
    }

    std::array<std::array<Slot, ways>, buckets> slots_{};
};

constinit KnownSites known_sites;

}  // namespace

const host::CallSite* known_call_site(const host::Export& called, const void* caller) noexcept {
    return known_sites.find({&called, caller, unloads});
}

host::CallSite call_site(const host::Export& called, const void* caller) {
    const host::CallOrigin origin{&called, caller, unloads};
    if (const host::CallSite* known = known_sites.find(origin)) return *known;
    const host::CallSite site = entries().call_site(origin, next_in_global_scope);
    known_sites.add(origin, site);
    return site;
}

}  // namespace tandem::drop_in

// A plug-in that takes an unloaded one's place may have another LAPACK. To ask the loader at each call would take its
// lock, so we listen here instead.
extern "C" [[gnu::visibility("default")]] int dlclose(void* handle) noexcept {
    using namespace tandem::drop_in;
    const int status = reinterpret_cast<int (*)(void*)>(next_in_global_scope("dlclose"))(handle);
    dl_iterate_phdr(note_unloads, nullptr);
    return status;
}
