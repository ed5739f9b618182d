// PBLAS asks this routine for the depth of its distributed products. Where libtandem_scalapack is preloaded, its own
// pilaenv_ comes first, and asks this one only within large products.
#include <cctype>

#include "interfaces/drop_in/invocation.hpp"

using namespace tandem;

// A caller with 32-bit integers reads the low half.
extern "C" [[gnu::visibility("default")]] Index pilaenv_(const void* /*context*/, const char* letter) {
    const auto named = std::ranges::find(all_precisions, std::tolower(*letter), &Precision::letter);
    return drop_in::entries().pblas_block(named != all_precisions.end() ? *named : precision_of<float>);
}
