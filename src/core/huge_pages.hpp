#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace tandem {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

// For memory that is about to be filled. Its first touch is several times as quick in huge pages. This is only advice.
inline void advise_huge_pages(void* memory, std::size_t bytes) {
    if (std::align(huge_page_bytes, huge_page_bytes, memory, bytes) != nullptr)
        madvise(memory, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
}

}  // namespace tandem
