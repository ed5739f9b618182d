#include "interfaces/drop_in/call_site.hpp"

#include <dlfcn.h>
#include <link.h>

#include "interfaces/drop_in/invocation.hpp"

namespace tandem::drop_in {
namespace {

// RTLD_NEXT starts from the library that dlsym returns to, so this must be no tail call.
void* next_in_global_scope(const char* name) {
    void* volatile found = dlsym(RTLD_NEXT, name);
    return found;
}

int note_unloads(dl_phdr_info* first_library, std::size_t /*size*/, void* /*data*/) {
    unloads = first_library->dlpi_subs;
    return 1;
}

}  // namespace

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
