// What libtandem does for a problem that a grid of ranks may gather on one of them, the root. The messages are left to
// src/interfaces/scalapack. A reason is one of the log's words, and null if the problem should go ahead.
#pragma once

#include <functional>
#include <variant>

#include "core/eigenproblem.hpp"
#include "core/svd_problem.hpp"

namespace tandem::dispatch {

// In the root's memory. Until it is solved, only its shape counts.
using GatheredProblem = std::variant<Eigenproblem<float>, Eigenproblem<double>, Eigenproblem<std::complex<float>>,
                                     Eigenproblem<std::complex<double>>, SvdProblem<float>, SvdProblem<double>,
                                     SvdProblem<std::complex<float>>, SvdProblem<std::complex<double>>>;

// The node's other ranks are presumed to form grids like this one, which make the same calls at the same time.
struct GridPlace {
    Index ranks;
    Index ranks_on_node;  // the root's
    Index ordinal = 0;    // among the grids on that node
};

struct Judgement {
    const char* reason = nullptr;
    bool may_have_device = false;
};

struct Preparation {
    const char* reason = nullptr;
    int gpu = 0;
    Index tile_bytes = 0;  // in a message
};

struct Solution {
    const char* reason = nullptr;
    Index found = 0;  // eigenvalues or singular values
};

// One rank's line in the log.
struct GridCall {
    const char* symbol = nullptr;  // as it is exported; null if the call gets no line
    Index m = 0;
    Index n = 0;
    Index process_rows = 0;
    Index process_cols = 0;
    const char* reason = nullptr;
    int gpu = -1;  // only the root has one
};

struct Gathering {
    // If not, a rank sends no message of Tandem's, like one that lacks the library.
    bool (*is_on)() noexcept;

    // Whether PBLAS's block may differ from call to call. It may not beside ranks that lack the library, or if it is
    // set.
    bool (*may_vary_pblas_block)() noexcept;

    // On every rank, by its own settings. It does not start CUDA. The vectors' signs depend on its answer, so that
    // stays the same once CUDA has started.
    Judgement (*judge)(const GatheredProblem& problem, Index ranks) noexcept;

    // On the root, whose copies will take `host_bytes`. It starts CUDA if that is worth while.
    Preparation (*prepare)(const GatheredProblem& problem, const GridPlace& grid, Index host_bytes) noexcept;

    // On the root. There is no host path, since ScaLAPACK still has the matrices, whatever became of the copies.
    Solution (*solve)(const GatheredProblem& problem, const GridPlace& grid, int gpu) noexcept;

    // Makes the call, and logs it. The steps of ScaLAPACK's routine have lines only if they reach a GPU.
    void (*log)(const std::function<GridCall()>& call);
};

extern const Gathering gathering;

}  // namespace tandem::dispatch
