// The routines behind every interface, with LAPACK's argument lists. libtandem_lapack reaches them through one private
// symbol, so that settings, the log and the host tables exist once.
#pragma once

#include "api/caller.hpp"
#include "drivers/seam.hpp"
#include "host/search.hpp"

namespace tandem::api {

template <Scalar T>
struct Entries {
    int (*getrf)(const Caller&, Index m, Index n, T* a, Index lda, Pivot* ipiv);
    int (*gesv)(const Caller&, Index n, Index nrhs, T* a, Index lda, Pivot* ipiv, T* b, Index ldb);
    int (*geqrf)(const Caller&, Index m, Index n, T* a, Index lda, T* tau);
    int (*geqrs)(const Caller&, Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b, Index ldb);
    int (*heevd)(const Caller&, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w);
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
};

}  // namespace tandem::api

// Null if `version` is not the library's own.
extern "C" [[gnu::visibility("default")]] const tandem::api::PrivateEntries* tandem_private_entries(
    const char* version);
