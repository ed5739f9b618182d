// Level-3 BLAS on host matrices, for libtandem_blas, and what ScaLAPACK needs beside it.
#pragma once

#include <functional>

#include "core/problem.hpp"

namespace tandem::api {

// BLAS's arguments under BLAS's names. Each routine fills those that it has; trsm's and trmm's B is `c`.
template <Scalar T>
struct BlasCall {
    Routine routine;
    char side = 0;
    char uplo = 0;
    char trans_a = 0;
    char trans_b = 0;
    char diag = 0;
    Index m = 0;
    Index n = 0;
    Index k = 0;
    T alpha = 0;
    const T* a = nullptr;
    Index lda = 0;
    const T* b = nullptr;
    Index ldb = 0;
    T beta = 0;
    T* c = nullptr;
    Index ldc = 0;
};

// BLAS has no info, so whoever calls must act on this.
enum class BlasOutcome {
    done,
    for_host,  // nothing was written, and the host should report the bad argument or do the work
    failed,    // tandem_last_error() says why
};

// `host_path` hands the original call to the displaced BLAS.
template <Scalar T>
BlasOutcome level3(const BlasCall<T>& call, const std::function<int()>& host_path);

// Whether the settings ask to log or to offload calls that the cost model would never look at.
bool small_calls_matter() noexcept;

// The depth to which PBLAS should cut its distributed products. All ranks must agree on it, so no device changes it.
Index pblas_block(char precision) noexcept;

// For ScaLAPACK's row swaps. With none they are left to ScaLAPACK.
Index row_swap_threads() noexcept;

}  // namespace tandem::api
