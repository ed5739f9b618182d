#include "compat/lapack/site.hpp"

#include <cstdio>
#include <map>
#include <new>
#include <utility>

#include "core/lifetime.hpp"

namespace tandem::compat {
namespace {

// Callers of LAPACK often ignore info, so a failure that LAPACK has no code for goes to stderr too.
Index announce_failure(const char* routine, int code, const char* cause) {
    std::fprintf(stderr, "tandem: %s failed with info = %d (%s): %s\n", routine, code, tandem_strerror(code), cause);
    return code;
}

}  // namespace

Site::Site(host::Family family, const void* return_address) {
    auto& known = per_thread<std::map<std::pair<const void*, host::Family>, api::PrivateEntries::Host>>();
    auto site = known.find({return_address, family});
    if (site == known.end())
        site = known.try_emplace({return_address, family}, entries().host_for(family, return_address)).first;
    host_ = site->second;
}

const api::PrivateEntries& Site::entries() {
    static const api::PrivateEntries* const table = tandem_private_entries(TANDEM_VERSION);
    if (table == nullptr) throw Error(TANDEM_ERROR_INTERNAL, "libtandem is not of version " TANDEM_VERSION);
    return *table;
}

// Linking or looking up xerbla ourselves would miss one that only the host's LAPACK can see, as NumPy's.
void Site::report_bad_argument(const std::string& routine, Index position) const {
    const Index length = std::ssize(routine) + 1;  // an xerbla in C reads up to the null
    if (const auto xerbla_array = lapack().xerbla_array()) return xerbla_array(routine.data(), &length, &position, 1);
    std::fprintf(stderr, "tandem: argument %d of %s is bad\n", static_cast<int>(position), routine.c_str());
}

Index IntegerOutput::settle(Index info) const {
    if (info < 0 || written_wide_ == site_.wide()) return info;
    const std::size_t width = site_.wide() ? sizeof(Index) : sizeof(std::int32_t);
    for (Index i = size_ - 1; i >= 0; --i) {  // backwards, so that widening in place reads each entry before it is hit
        store_integer(static_cast<char*>(array_) + i * width, site_.wide(),
                      written_wide_ ? spare_[i] : for_tandem()[i]);
    }
    return info;
}

const void* PivotInput::in_width(bool wide) {
    if (wide == site_.wide() || size_ == 0) return array_;
    spare_.resize(size_);
    const auto width = [](bool is_wide) { return is_wide ? sizeof(Index) : sizeof(std::int32_t); };
    for (Index i = 0; i < size_; ++i) {
        store_integer(reinterpret_cast<char*>(spare_.data()) + i * width(wide), wide,
                      site_[static_cast<const char*>(array_) + i * width(!wide)]);
    }
    return spare_.data();
}

Outcome serve(const char* routine, host::Family family, const void* return_address,
              Index (*run)(const void* body, const Site&), const void* body) {
    bool wide = host::is_ilp64(family);
    try {
        const Site site(family, return_address);
        wide = site.wide();
        const Index info = run(body, site);
        if (info <= TANDEM_ERROR_NO_DEVICE) announce_failure(routine, static_cast<int>(info), tandem_last_error());
        return {info, wide};
    } catch (const Error& error) {
        return {announce_failure(routine, error.code(), error.what()), wide};
    } catch (const std::bad_alloc&) {
        return {announce_failure(routine, TANDEM_ERROR_HOST_MEMORY, "out of memory"), wide};
    }
}

}  // namespace tandem::compat
