// PBLAS asks this routine for the depth of its distributed products. Where libtandem_scalapack is preloaded, its own
// pilaenv_ comes first, and asks this one only within large products.
#include <dlfcn.h>

#include <cctype>

#include "interfaces/drop_in/invocation.hpp"

using namespace tandem;

namespace {

// The reference PBLAS's depth serves where the program's own is not in the global scope.
Index own_block(const void* context, const char* letter) {
    constexpr Index reference_block = 32;
    using Pilaenv = int (*)(const void*, const char*, std::size_t);
    static const auto displaced = reinterpret_cast<Pilaenv>(dlsym(RTLD_NEXT, "pilaenv_"));
    return displaced != nullptr ? displaced(context, letter, 1) : reference_block;
}

}  // namespace

// A caller with 32-bit integers reads the low half.
extern "C" [[gnu::visibility("default")]] Index pilaenv_(const void* context, const char* letter) {
    const auto named = std::ranges::find(all_precisions, std::tolower(*letter), &Precision::letter);
    const Index block = drop_in::entries().pblas_block(named != all_precisions.end() ? *named : precision_of<float>);
    return block > 0 ? block : own_block(context, letter);
}
