// A place in a program that calls LAPACK: how wide its integers are, and which library it would have reached.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "api/entries.hpp"

namespace tandem::compat {

class Site {
public:
    // Throws TANDEM_ERROR_NO_HOST_LAPACK. Cheap after a thread's first call from that address.
    Site(host::Family family, const void* return_address);

    const host::Lapack& lapack() const { return *host_.lapack; }
    bool wide() const { return host_.wide_caller; }

    template <Scalar T>
    const api::Entries<T>& tandem() const {
        return std::get<api::Entries<T>>(entries().routines);
    }

    // An integer passed by address.
    Index operator[](const void* integer) const {
        return wide() ? *static_cast<const Index*>(integer) : *static_cast<const std::int32_t*>(integer);
    }

    // An integer passed by value. It fills a register or a stack slot, whose upper half a 32-bit caller leaves
    // undefined.
    Index operator()(Index slot) const { return wide() ? slot : static_cast<std::int32_t>(slot); }

    // Calls the xerbla that the host's LAPACK would, for a routine or a fault that the host does not know.
    void report_bad_argument(const std::string& routine, Index position) const;

private:
    static const api::PrivateEntries& entries();

    api::PrivateEntries::Host host_;
};

inline void store_integer(void* target, bool wide, Index value) {
    std::memcpy(target, &value, wide ? sizeof(Index) : sizeof(std::int32_t));  // the low half comes first
}

// An integer array that the routine fills. Tandem writes 32 bits, and the host's width may differ from the caller's.
class IntegerOutput {
public:
    IntegerOutput(const Site& site, void* array, Index size)
        : site_(site), array_(array), size_(std::max<Index>(size, 0)) {}

    Pivot* for_tandem() const { return static_cast<Pivot*>(array_); }

    void* for_host() {
        written_wide_ = site_.lapack().wide();
        if (!written_wide_ || site_.wide()) return array_;
        spare_.resize(size_);
        return spare_.data();
    }

    // Leaves the array in the caller's width, unless `info` says that nothing was written.
    Index settle(Index info) const;

private:
    const Site& site_;
    void* array_;
    Index size_;
    bool written_wide_ = false;
    std::vector<Index> spare_;
};

// Pivots that the routine reads.
class PivotInput {
public:
    PivotInput(const Site& site, const void* array, Index size)
        : site_(site), array_(array), size_(array != nullptr ? std::max<Index>(size, 0) : 0) {}

    const Pivot* for_tandem() { return static_cast<const Pivot*>(in_width(false)); }
    const void* for_host() { return in_width(site_.lapack().wide()); }

private:
    const void* in_width(bool wide);

    const Site& site_;
    const void* array_;
    Index size_;
    std::vector<Index> spare_;
};

struct Outcome {
    Index info;
    bool wide;
};

// Runs `body` for a call from that address. What the program's own xerbla throws passes through.
Outcome serve(const char* routine, host::Family family, const void* return_address,
              Index (*run)(const void* body, const Site&), const void* body);

// There are hundreds of exports, so little of this is a template.
template <typename Body>
Outcome serve(const char* routine, host::Family family, const void* return_address, const Body& body) {
    const auto run = [](const void* erased, const Site& site) -> Index {
        return (*static_cast<const Body*>(erased))(site);
    };
    return serve(routine, family, return_address, run, &body);
}

}  // namespace tandem::compat
