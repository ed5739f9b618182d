#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "host/search.hpp"

namespace tandem::drop_in {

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

}  // namespace tandem::drop_in
