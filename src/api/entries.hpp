// The libraries under other projects' names reach the routines through one private symbol, so that settings, the log
// and the host tables exist once.
#pragma once

#include "api/level3.hpp"
#include "api/routines.hpp"
#include "drivers/seam.hpp"
#include "host/search.hpp"

namespace tandem::api {

template <Scalar T>
struct Entries {
    decltype(&api::getrf<T>) getrf = api::getrf<T>;
    decltype(&api::getrs<T>) getrs = api::getrs<T>;
    decltype(&api::gesv<T>) gesv = api::gesv<T>;
    decltype(&api::getri<T>) getri = api::getri<T>;
    decltype(&api::potrf<T>) potrf = api::potrf<T>;
    decltype(&api::potrs<T>) potrs = api::potrs<T>;
    decltype(&api::posv<T>) posv = api::posv<T>;
    decltype(&api::potri<T>) potri = api::potri<T>;
    decltype(&api::geqrf<T>) geqrf = api::geqrf<T>;
    decltype(&api::geqrs<T>) geqrs = api::geqrs<T>;
    decltype(&api::orgqr<T>) orgqr = api::orgqr<T>;
    decltype(&api::ormqr<T>) ormqr = api::ormqr<T>;
    decltype(&api::gels<T>) gels = api::gels<T>;
    decltype(&api::heevd<T>) heevd = api::heevd<T>;
    decltype(&api::heev<T>) heev = api::heev<T>;
    decltype(&api::heevr<T>) heevr = api::heevr<T>;
    decltype(&api::heevx<T>) heevx = api::heevx<T>;
    decltype(&api::hegvd<T>) hegvd = api::hegvd<T>;
    decltype(&api::hegv<T>) hegv = api::hegv<T>;
    decltype(&api::hegvx<T>) hegvx = api::hegvx<T>;
    decltype(&api::level3<T>) level3 = api::level3<T>;
};

struct PrivateEntries {
    ForEachScalar<Entries> routines;

    // The LAPACK for a call that came from `caller` under this family's names, and whether the caller's integers are
    // 64 bits wide. Throws TANDEM_ERROR_NO_HOST_LAPACK.
    struct Host {
        const host::Lapack* lapack;
        bool wide_caller;
    };
    Host (*host_for)(host::Family family, const void* caller);

    decltype(&api::small_calls_matter) small_calls_matter = api::small_calls_matter;
    decltype(&api::pblas_block) pblas_block = api::pblas_block;
    decltype(&api::row_swap_threads) row_swap_threads = api::row_swap_threads;
};

}  // namespace tandem::api

// Null if `version` is not the library's own.
extern "C" [[gnu::visibility("default")]] const tandem::api::PrivateEntries* tandem_private_entries(
    const char* version);
